/* The inside of HashLife: its recursion and the stages of a result, which StreamLife shares. */
#pragma once

#include "core/life/cells/tree_store.h"
#include "core/life/engine/hashlife.h"

enum {
    BATCH_MAX = 128,
    /* The first phase takes a node's own children, and the five squares between them. */
    BETWEENS = 5,
    FIRST_PHASE = QUADRANTS + BETWEENS,
};

typedef struct Team Team;

/* Batches that a thread has finished. It joined those that another thread had claimed. */
typedef struct {
    size_t batches, nodes, joined_nodes;
} Finished;

/* What team.c knows of whether more threads would help. */
typedef struct {
    Finished own, in_teams; /* Of late. */
    bool is_wanted;
    bool unwinds;            /* The recursion is being unwound, so that a team can begin. */
    unsigned doublings;      /* A team has at most two threads, doubled so many times. */
    unsigned pause, backoff; /* Reviews until the next team, and after the next that fails. */
} Teamwork;

/* One thread's recursion. */
struct HashLife {
    Universe universe;
    LeafRule rule;
    Cache *cache;
    Tree *tree;           /* The cache's, or in a team a view of it. */
    Team *team;           /* NULL for the job's own thread, when it works alone. */
    unsigned collections; /* In this step, since the store last grew. */

    /*
     * The ids that the recursion is using. A collection keeps them all. Each
     * level has room for 2 * FIRST_PHASE batches.
     */
    NodeId *stack, *top;
    unsigned stack_levels;
    size_t batch;

    uint64_t work, work_limit;
    bool out_of_work;

    Teamwork teamwork;

    /* Scratch, good until the next call. */
    Quad quads[FIRST_PHASE * BATCH_MAX];
    Leaf leaves[BATCH_MAX];
    NodeId results[BATCH_MAX];
};

MUST_CHECK Status hashlife_reserve_stack(Job *job, HashLife *life, unsigned levels);
/* Doubles the store, or grows it as far as the budget allows if that is worth a new index. */
MUST_CHECK Status hashlife_grow_store(Job *job, HashLife *life, size_t budget);
/* Fails for lack of memory also if one step has had to forget so much that it may never end. */
MUST_CHECK Status hashlife_find_room(Job *job, HashLife *life, size_t needed);

/* Makes room for so many more nodes. It may collect garbage, as may every call here that takes a
 * job. */
MUST_CHECK static inline Status hashlife_make_room(Job *job, HashLife *life, size_t needed)
{
    return tree_room(life->tree) >= needed ? STATUS_OK : hashlife_find_room(job, life, needed);
}

/* Running out of work unwinds the recursion as a stop would. */
MUST_CHECK static inline Status hashlife_spend(Job *job, HashLife *life, uint64_t work)
{
    life->out_of_work = life->work >= life->work_limit;
    life->work += work;
    return life->out_of_work ? STATUS_STOPPED : job_poll(job, work);
}

/* Puts empty nodes on the stack. The caller takes them off by setting the top to the first. */
static inline NodeId *hashlife_push(HashLife *life, size_t count)
{
    NodeId *first = memset(life->top, 0, count * sizeof *first);
    life->top += count;
    return first;
}

static inline uint64_t hashlife_full_step(const HashLife *life, unsigned level)
{
    return UINT64_C(1) << (level - life->universe.level_offset - 2);
}

/* How many of a node's generations its first phase takes. */
static inline uint64_t hashlife_first_phase(const HashLife *life, unsigned level,
                                            uint64_t generations)
{
    uint64_t most = hashlife_full_step(life, level - 1);
    return generations > most ? most : 0;
}

/*
 * The stages, each for `count` nodes of `level`. The first gives nine squares for each: whole, or
 * else their centres. The second makes four squares of their results, and the third one of theirs.
 * Those two may write over what they read.
 */
MUST_CHECK Status hashlife_split(Job *job, HashLife *life, unsigned level, const NodeId *nodes,
                                 size_t count, bool whole, NodeId *squares);
MUST_CHECK Status hashlife_regroup(Job *job, HashLife *life, unsigned level, const NodeId *results,
                                   size_t count, NodeId *squares);
MUST_CHECK Status hashlife_join(Job *job, HashLife *life, unsigned level, const NodeId *results,
                                size_t count, NodeId *centres);

/* A way to work out the results of up to `batch` nodes, which it leaves in life->results. */
typedef struct {
    Status (*compute)(Job *job, HashLife *life, void *context, unsigned level, const NodeId *nodes,
                      size_t count, uint64_t generations);
    /* Called before a team begins, whose threads must not change the context. It may be NULL. */
    Status (*prepare)(Job *job, HashLife *life, void *context);
    void *context;
    size_t batch;
} Algorithm;

/* Notes are read and written whole, since the threads of a team share them. */
static inline Note note_read(const Branch *branch, NoteKind kind)
{
    return __atomic_load_n(&branch->notes[kind], __ATOMIC_ACQUIRE);
}

static inline void note_write(Branch *branch, NoteKind kind, Note note)
{
    __atomic_store_n(&branch->notes[kind], note, __ATOMIC_RELEASE);
}

/*
 * A question is a node that memoises some other function of nodes. It is marked by a child of
 * NOTE_UNKNOWN, which no branch has and no collection follows. The first call puts it on the stack,
 * and gives its answer or NOTE_UNKNOWN.
 */
MUST_CHECK Status hashlife_ask(Job *job, HashLife *life, Quad question, NodeId *answer);

static inline void hashlife_answer(HashLife *life, NodeId question, NodeId answer)
{
    note_write(&life->tree->nodes[question].branch, NOTE_FULL, answer);
}

/* Each replaces squares that lie on the stack with their results, and memoises those. */
MUST_CHECK Status hashlife_advance(Job *job, HashLife *life, unsigned level, NodeId *squares,
                                   size_t count, uint64_t generations);
MUST_CHECK Status hashlife_advance_by(Job *job, HashLife *life, Algorithm algorithm, unsigned level,
                                      NodeId *squares, size_t count, uint64_t generations);

/* Puts a node that lies on the stack at the centre of one of the top level. */
MUST_CHECK Status hashlife_surround(Job *job, HashLife *life, unsigned level, unsigned top_level,
                                    NodeId *root);

/* Surrounds the root, and replaces it with its result. */
typedef Status RootStep(Job *job, HashLife *life, void *context, unsigned level, unsigned top_level,
                        NodeId *root, uint64_t generations);
/* As hashlife_step(). */
MUST_CHECK Status hashlife_step_by(Job *job, HashLife *life, RootStep *root_step, void *context,
                                   TreeStep *step);
