/*
 * Every thread runs the whole recursion from the root, over one store. It passes over the squares
 * that another has claimed, and so the threads part high in the tree. One that has nothing else
 * left joins a claimed square: it computes that too, and finds unclaimed work inside it. No thread
 * ever waits for another, and any one of them would finish alone. Chess programs search this way,
 * under the name ABDADA (Jean-Christophe Weill, 1996).
 *
 * A team can end at any moment, since all that it has finished is memoised. It does so when a
 * worker must go back, or the store must grow. The job's own thread then sees to that, and starts
 * again from the root.
 *
 * A machine that is active in one spot has few squares to compute at a time. Its threads would all
 * compute the same ones, and only slow each other down. So a team begins only where one thread's
 * batches are large, and it ends if its threads join each other too often.
 */
#include "core/life/engine/team.h"

#include "core/base/subjob.h"

#include <stdatomic.h>

enum {
    WIDE_BATCH = 12,    /* A team begins if batches have this many nodes on average. */
    NODES_A_JOINED = 6, /* It ends if more than one node in this many was joined. */
    BACKOFF_MAX = 256,
};

/* A square to advance. */
typedef struct {
    Algorithm algorithm;
    unsigned level;
    NodeId root;
    uint64_t generations;
} Goal;

typedef struct {
    _Alignas(JOB_ALIGNMENT) Tree view;
    uint64_t work;
    Finished finished;
} Member;

struct Team {
    const HashLife *leader;
    Goal goal;
    size_t size;
    atomic_bool lacks_room;
    _Alignas(JOB_ALIGNMENT) atomic_uint company[LEVEL_CAP]; /* By level. */
    Member members[];
};

/* Within a team */

void team_join(const HashLife *life, unsigned level)
{
    if (life->team)
        atomic_fetch_add_explicit(&life->team->company[level], 1, memory_order_relaxed);
}

void team_leave(const HashLife *life, unsigned level)
{
    if (life->team)
        atomic_fetch_sub_explicit(&life->team->company[level], 1, memory_order_relaxed);
}

unsigned team_company(const Team *team, unsigned level)
{
    return atomic_load_explicit(&team->company[level], memory_order_relaxed);
}

Status team_find_room(HashLife *life, size_t needed)
{
    Team *team = life->team;
    if (tree_take_run(team->leader->tree, life->tree, team->size, needed))
        return STATUS_OK;
    team->lacks_room = true;
    return STATUS_STOPPED;
}

static Status take_part(Job *job, HashLife *life)
{
    const Goal *goal = &life->team->goal;
    TRY(hashlife_reserve_stack(job, life, life->team->leader->stack_levels));
    life->top = life->stack;
    NodeId *root = hashlife_push(life, 1);
    *root = goal->root;
    return hashlife_advance_by(job, life, goal->algorithm, goal->level, root, 1, goal->generations);
}

static Status run_member(Job *job, void *argument, size_t index)
{
    Team *team = argument;
    Member *member = &team->members[index];
    const HashLife *leader = team->leader;
    HashLife *life = job_alloc(job, 1, sizeof *life);
    if (!life)
        return STATUS_NO_MEMORY;
    *life = (HashLife){
        .universe = leader->universe,
        .rule = leader->rule,
        .tree = &member->view,
        .team = team,
        .batch = leader->batch,
        .work_limit = (leader->work_limit - leader->work) / team->size + 1,
    };
    Status status = take_part(job, life);
    member->work = life->work;
    member->finished = life->teamwork.own;
    hashlife_free(job, life);
    return status;
}

/* Whether to have one */

static bool is_crowded(Finished finished)
{
    return finished.joined_nodes * NODES_A_JOINED > finished.nodes;
}

/* Teams double while they pay, and else halve. If two threads are too many, the next must wait. */
static void review_teams(Teamwork *teamwork, size_t size)
{
    if (teamwork->in_teams.nodes < NODES_A_REVIEW)
        return;
    if (!is_crowded(teamwork->in_teams)) {
        teamwork->doublings += size == (size_t)2 << teamwork->doublings;
        teamwork->backoff /= 2;
    } else if (size > 2 && teamwork->doublings) {
        teamwork->doublings--;
    } else {
        teamwork->is_wanted = false;
        teamwork->pause = teamwork->backoff;
        teamwork->backoff = MIN(2 * teamwork->backoff + 1, (unsigned)BACKOFF_MAX);
    }
    teamwork->in_teams = (Finished){0};
}

/* How many threads should work now. It grows the store until that has room for them. */
static Status choose_size(Job *job, HashLife *life, bool lacks_room, size_t *size)
{
    enum { ROOM_A_THREAD = 2 * LEAST_RUN };
    *size = 1;
    if (!life->teamwork.is_wanted || life->work >= life->work_limit)
        return STATUS_OK;
    size_t available = subjobs_available(job);
    *size = MIN(available, (size_t)2 << life->teamwork.doublings);
    while (*size > 1 && (lacks_room || tree_room(life->tree) < *size * ROOM_A_THREAD)) {
        Status status = hashlife_grow_store(job, life, job->memory_share);
        if (status == STATUS_NO_MEMORY)
            *size = lacks_room ? 1 : *size / 2;
        else
            TRY(status);
        lacks_room = false;
    }
    return STATUS_OK;
}

Status team_review(Job *job, HashLife *life)
{
    Teamwork *teamwork = &life->teamwork;
    Finished own = teamwork->own;
    if (life->team) {
        teamwork->own = (Finished){own.batches / 2, own.nodes / 2, own.joined_nodes / 2};
        return is_crowded(own) ? STATUS_STOPPED : STATUS_OK;
    }
    teamwork->own = (Finished){0};
    teamwork->is_wanted = !teamwork->pause && own.nodes >= WIDE_BATCH * own.batches;
    teamwork->pause -= teamwork->pause > 0;
    size_t size = 1;
    TRY(choose_size(job, life, false, &size));
    teamwork->unwinds = size > 1;
    return teamwork->unwinds ? STATUS_STOPPED : STATUS_OK;
}

/* Running one */

static Status run_team(Job *job, HashLife *life, Team *team)
{
    Algorithm algorithm = team->goal.algorithm;
    if (algorithm.prepare)
        TRY(algorithm.prepare(job, life, algorithm.context));
    Subjobs *subjobs = NULL;
    TRY(subjobs_create(job, team->size, &subjobs));
    for (size_t i = 0; i < team->size; i++)
        team->members[i] = (Member){.view = tree_view(life->tree)};
    Status status = subjobs_run(subjobs, run_member, team);
    subjobs_free(subjobs);
    for (const Member *member = team->members; member < team->members + team->size; member++) {
        tree_end_view(life->tree, &member->view);
        life->work += member->work;
        life->teamwork.in_teams.nodes += member->finished.nodes;
        life->teamwork.in_teams.joined_nodes += member->finished.joined_nodes;
    }
    review_teams(&life->teamwork, team->size);
    return status;
}

/* Leaves what it has finished in the store's notes. */
static Status work_in_teams(Job *job, HashLife *life, Goal goal)
{
    for (bool lacks_room = false;;) {
        size_t size = 1;
        TRY(choose_size(job, life, lacks_room, &size));
        if (size == 1)
            return STATUS_OK;
        Team *team = job_alloc(job, 1, sizeof *team + size * sizeof(Member));
        if (!team)
            return STATUS_NO_MEMORY;
        *team = (Team){.leader = life, .goal = goal, .size = size};
        Status status = run_team(job, life, team);
        lacks_room = team->lacks_room;
        job_free(job, team);
        if (status != STATUS_OK || !lacks_room)
            return status;
    }
}

Status team_advance(Job *job, HashLife *life, Algorithm algorithm, unsigned level, NodeId *root,
                    uint64_t generations)
{
    NodeId *top = life->top;
    Status status = STATUS_OK;
    do {
        life->top = top;
        life->teamwork.unwinds = false;
        status = work_in_teams(job, life, (Goal){algorithm, level, *root, generations});
        /* Without the memory for a team, one thread may still do. */
        if (status == STATUS_OK || status == STATUS_NO_MEMORY)
            status = hashlife_advance_by(job, life, algorithm, level, root, 1, generations);
    } while (life->teamwork.unwinds);
    return status;
}
