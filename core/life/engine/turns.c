/*
 * A look at the cells does not tell which engine is best. A soup starts best in tiles, and ends in
 * HashLife once only gliders move; a machine may be HashLife's from the start.
 *
 * So the run goes in turns, each a fixed part of all the work so far. The engine that would finish
 * soonest at its last known cost leads. Every turn that it takes also earns the others an
 * allowance, which they spend on trials: real turns, whose generations count, and which show their
 * cost. A wrong leader is found out, and a right one loses no more than the allowances.
 *
 * HashLife starts slowly and then may win by any factor, so its allowance is the generous one. It
 * grows with how close HashLife came in its last trial, and with how much is still to be won. What
 * it must learn of a machine is the same however far the tiles have taken that, so it may also get
 * a head start. A soup is the opposite: the longer HashLife waits, the less chaos is left for it.
 * StreamLife gets none unless much of HashLife's work goes into streams of gliders.
 */
#include "core/life/engine/turns.h"

#include <math.h>

static const double LEAST_TURN = 50e3, FORCED_TURN = 100e3;
static const double TURN_SHARE = 0.25; /* Of all work so far. */
/* About an hour. If HashLife lacks the memory, a run that takes the others longer is refused. */
static const double ENDLESS_WORK = 3.6e12;
/* Another engine must be this many times as fast as the current one to take over. */
static const double LEAD_TO_TAKE_OVER = 1.1;

/* Allowances, as shares of the leader's turn. */
static const double TILES_SHARE = 1.0 / 16;
static const double LEAST_SHARE = 1.0 / 32, UNTRIED_SHARE = 0.25, MOST_SHARE = 4;

/* HashLife is close if it takes no more than this many times the leader's work. */
static const double CLOSE_COST = 2;
/* A horizon is the work to come, as a multiple of the work done. */
static const double NEAR_HORIZON = 4;
/* A head start is as long as so many of the tiles' generations. Less would not finish a step. */
static const double HEAD_START_MIN = 128, HEAD_START_MAX = 8192;
/*
 * A soup has settled once its cost falls more slowly than this power of its age, if that cost is
 * down to this part of its peak or the soup is this old. If it grows by this factor, it never will.
 */
static const double SOUP_DECAY = 0.7, SOUP_FALL = 0.4, SOUP_AGE = 4096, SOUP_GROWTH = 4;
/*
 * Ash that is rich in oscillators keeps the tiles awake, so its cost falls less far. But then it is
 * steady: below this part of its peak, it changes by less than this share from turn to turn.
 */
static const double RICH_ASH_FALL = 0.8, RICH_ASH_CHANGE = 0.02;
/* A leader that has become this many times as fast shows that the pattern has settled. */
static const double SETTLING = 4;

/* A first trial of StreamLife costs about all that has been spent, so much more must be to come. */
static const double STREAM_HORIZON = 8, STREAM_SHARE = 0.2, WORK_BETWEEN_SAMPLES = 10e6;
/* StreamLife must be this many times as fast to lead, since HashLife keeps speeding up. */
static const double STREAM_LEAD = 2;
/* An estimate of the tiles' cost may be this many times too high, since they may sleep. */
static const double TILES_DOUBT = 64;
/* If even that leaves them no hope, it stands until the work done has grown by this factor. */
static const double ESTIMATE_LIFE = 8;

enum { FIRST_STRIDE = 16, BOLD_STRIDE = 1 << 14 };
/* A short step costs StreamLife more than a long one, as it can move only small squares. */
enum { LEAST_STREAM_STRIDE = 1 << 14 };
#define LONGEST_STRIDE (UINT64_C(1) << 60)
/* If memory allows only steps so short that more than this many are left, the run is refused. */
enum { CRAMPED_STEPS_MAX = 1 << 12, SETBACKS_MAX = 4 };

void turns_init(Turns *turns, EngineChoice forced, Stakes stakes)
{
    *turns = (Turns){
        .engines[ENGINE_HASHLIFE] = {.cost_per_generation = INFINITY,
                                     .stride = {.length = FIRST_STRIDE,
                                                .length_max = LONGEST_STRIDE}},
        .engines[ENGINE_STREAMLIFE] = {.cost_per_generation = INFINITY,
                                       .stride = {.length = LEAST_STREAM_STRIDE,
                                                  .length_max = LONGEST_STRIDE}},
        .forced = forced,
        .stakes = stakes,
        .current = ENGINE_HASHLIFE,
    };
}

void turns_begin_advance(Turns *turns, uint64_t generations)
{
    turns->earlier_generations += (double)turns->goal;
    turns->goal = generations;
    turns->elapsed = turns->tree_elapsed = 0;
}

static double cost_of(const Turns *turns, EngineChoice engine)
{
    return turns->engines[engine].cost_per_generation;
}

static uint64_t power_of_two_below(double limit)
{
    return UINT64_C(1) << (limit < 1 ? 0 : MIN(ilogb(limit), 60));
}

/* Choosing the next turn */

static bool tiles_have_hope(const Turns *turns)
{
    return turns->engines[ENGINE_HASHLIFE].barred ||
           cost_of(turns, ENGINE_TILES) <= TILES_DOUBT * cost_of(turns, turns->current);
}

bool turns_need_estimates(const Turns *turns)
{
    if (turns->forced != ENGINE_AUTO || !engine_works_in_tree(turns->current) || turns->unfinished)
        return false;
    return tiles_have_hope(turns) || turns->spent >= ESTIMATE_LIFE * turns->estimated_at;
}

/* ENGINE_AUTO if none can finish. */
static EngineChoice soonest_to_finish(const Turns *turns, double generations)
{
    EngineChoice best = ENGINE_AUTO;
    double least = turns->engines[ENGINE_HASHLIFE].barred ? ENDLESS_WORK : INFINITY;
    for (EngineChoice engine = ENGINE_TILES; engine <= ENGINE_STREAMLIFE; engine++) {
        const Standing *standing = &turns->engines[engine];
        double cost = standing->cost_per_generation;
        double work = cost * generations * (engine == ENGINE_STREAMLIFE ? STREAM_LEAD : 1);
        if (engine != turns->current)
            work = work * LEAD_TO_TAKE_OVER + standing->transfer_cost;
        bool untried = engine == ENGINE_STREAMLIFE && isinf(cost);
        if (!standing->barred && !untried && work <= least && !isinf(standing->transfer_cost)) {
            best = engine;
            least = work;
        }
    }
    return best;
}

static double hashlife_share(const Turns *turns, double horizon)
{
    if (turns->soup.is_settling)
        return 0;
    double cost = cost_of(turns, ENGINE_HASHLIFE);
    if (isinf(cost) && turns->is_repetitive)
        return MOST_SHARE;
    double urgency = fmin(horizon / turns->stakes.far_horizon, 1);
    double least = fmax(urgency / 2, LEAST_SHARE);
    if (isinf(cost))
        return fmax(UNTRIED_SHARE * fmin(horizon / NEAR_HORIZON, 1), least);
    double closeness = fmin(CLOSE_COST * cost_of(turns, turns->leader) / cost, 1);
    return fmax(fmin(closeness * closeness * (1 + 2 * MOST_SHARE * urgency), MOST_SHARE), least);
}

static double streamlife_share(const Turns *turns)
{
    double cost = cost_of(turns, ENGINE_STREAMLIFE);
    if (!turns->has_streams)
        return 0;
    if (isinf(cost))
        return MOST_SHARE;
    double closeness = fmin(cost_of(turns, turns->leader) / cost / STREAM_LEAD, 1);
    return fmax(closeness * closeness, LEAST_SHARE);
}

static void forget_trials(Standing *standing)
{
    standing->cost_per_generation = INFINITY;
    standing->last_trial_work = standing->leader_cost_at_trial = 0;
}

static void grant_allowances(Turns *turns, double work, double to_come)
{
    Standing *leader = &turns->engines[turns->leader];
    Standing *hashlife = &turns->engines[ENGINE_HASHLIFE];
    if (!engine_works_in_tree(turns->leader) &&
        SETTLING * leader->cost_per_generation < hashlife->leader_cost_at_trial)
        forget_trials(hashlife);
    double horizon = to_come / (turns->spent + work);
    work = fmin(work, to_come / 2);
    hashlife->allowance += work * hashlife_share(turns, horizon);
    turns->engines[ENGINE_STREAMLIFE].allowance += work * streamlife_share(turns);
    double tiles_hope = TILES_DOUBT * leader->cost_per_generation / cost_of(turns, ENGINE_TILES);
    turns->engines[ENGINE_TILES].allowance += work * TILES_SHARE * fmin(tiles_hope, 1);
    leader->allowance = leader->last_trial_work = 0;
}

/* A trial must be worth moving the cells for, and be twice as long as the last one. */
static bool trial_is_due(const Turns *turns, EngineChoice engine)
{
    const Standing *standing = &turns->engines[engine];
    /* Since an old estimate, the cells may have spread beyond all memory. */
    if (engine == ENGINE_TILES && !tiles_have_hope(turns) && turns->estimated_at < turns->spent)
        return false;
    double moving = standing->transfer_cost + turns->engines[turns->current].transfer_cost;
    return !standing->barred && standing->allowance >= fmax(LEAST_TURN, moving) &&
           standing->allowance >= 2 * standing->last_trial_work;
}

static void give_head_start(Turns *turns, double generations)
{
    Standing *hashlife = &turns->engines[ENGINE_HASHLIFE];
    double head_start = fmin(turns->stakes.head_start * generations, HEAD_START_MAX);
    forget_trials(hashlife);
    if (head_start >= HEAD_START_MIN)
        hashlife->allowance = head_start * cost_of(turns, ENGINE_TILES);
}

/* HashLife's head start comes at once, or else when the soup has settled. */
static void open_run(Turns *turns, double generations)
{
    const Standing *tiles = &turns->engines[ENGINE_TILES];
    turns->soup = (SoupWatch){.is_settling = turns->is_soup && isfinite(tiles->transfer_cost),
                              .first_cost = tiles->cost_per_generation};
    if (!turns->soup.is_settling)
        give_head_start(turns, generations);
}

static bool is_ash(const SoupWatch *soup, double cost, double age)
{
    bool is_steady = fabs(cost - soup->last_cost) < RICH_ASH_CHANGE * cost;
    if (is_steady && cost < RICH_ASH_FALL * soup->peak_cost)
        return true;
    bool is_level = cost >= soup->last_cost * pow(soup->last_age / fmax(age, 1), SOUP_DECAY);
    return is_level && (cost < SOUP_FALL * soup->peak_cost || age >= SOUP_AGE);
}

static void watch_soup(Turns *turns, double generations)
{
    SoupWatch *soup = &turns->soup;
    double cost = cost_of(turns, ENGINE_TILES);
    double age = turns->earlier_generations + (double)turns->elapsed;
    bool has_settled = is_ash(soup, cost, age);
    soup->peak_cost = fmax(soup->peak_cost, cost);
    soup->last_cost = cost;
    soup->last_age = age;
    soup->is_settling =
        turns->current == ENGINE_TILES && !has_settled && cost < SOUP_GROWTH * soup->first_cost;
    if (has_settled)
        give_head_start(turns, generations);
}

static Turn next_turn(Turns *turns, double generations)
{
    if (turns->spent == 0)
        open_run(turns, generations);
    else if (turns->soup.is_settling)
        watch_soup(turns, generations);
    EngineChoice leader = turns->leader = soonest_to_finish(turns, generations);
    double transfer = leader == turns->current ? 0 : turns->engines[leader].transfer_cost;
    double work =
        fmax(LEAST_TURN + 2 * transfer + 4 * turns->estimate_work, turns->spent * TURN_SHARE);
    grant_allowances(turns, work, transfer + cost_of(turns, leader) * generations);
    for (EngineChoice engine = ENGINE_STREAMLIFE; engine >= ENGINE_TILES; engine--) {
        Standing *standing = &turns->engines[engine];
        if (trial_is_due(turns, engine)) {
            standing->last_trial_work = standing->allowance;
            standing->leader_cost_at_trial = cost_of(turns, leader);
            standing->allowance = 0;
            return (Turn){engine, standing->last_trial_work, true};
        }
    }
    return (Turn){leader, work, false};
}

static uint64_t trial_stride(const Turns *turns)
{
    double by_leader = turns->turn.work / cost_of(turns, turns->leader);
    if (turns->turn.engine == ENGINE_STREAMLIFE)
        return power_of_two_below(fmax(by_leader, LEAST_STREAM_STRIDE));
    /* The first step should end even if HashLife is several times slower than the leader. */
    double stride = fmax(by_leader / 8, FIRST_STRIDE);
    /* But each step visits all of a large tree, so working up from short steps would cost more. */
    if (turns->is_repetitive && turns->spent == 0)
        stride = fmax(stride, fmin((double)turns_remaining(turns) / 16, BOLD_STRIDE));
    return power_of_two_below(stride);
}

Status turns_choose_next(Job *job, Turns *turns)
{
    if (turns->forced != ENGINE_AUTO) {
        turns->turn = (Turn){turns->forced, FORCED_TURN + turns->spent * TURN_SHARE, false};
        return STATUS_OK;
    }
    /* A run that has been advanced before is likely to go as far again. */
    turns->turn = next_turn(turns, (double)turns_remaining(turns) + turns->earlier_generations);
    if (turns->turn.engine == ENGINE_AUTO)
        return job_out_of_memory(job);
    Stride *stride = &turns->engines[turns->turn.engine].stride;
    if (engine_works_in_tree(turns->turn.engine) && turns->turn.is_trial)
        stride->length = MIN(trial_stride(turns), stride->length_max);
    return STATUS_OK;
}

void turns_hand_over(Turns *turns)
{
    EngineChoice engine = turns->turn.engine;
    turns->work_left = turns->turn.work;
    if (engine == turns->current)
        return;
    /* The cost is infinite if a later estimate finds no room for the cells. It may still try. */
    turns->spent += fmin(turns->engines[engine].transfer_cost, turns->turn.work);
    turns->current = engine;
    turns->unfinished = 0;
}

bool turns_fall_back(Turns *turns)
{
    Standing *standing = &turns->engines[turns->current];
    if (turns->forced != ENGINE_AUTO || standing->barred)
        return false;
    standing->barred = true;
    turns->current = ENGINE_HASHLIFE;
    turns->elapsed = turns->tree_elapsed;
    turns->work_left = 0;
    return true;
}

/* Within a turn */

static void charge(Turns *turns, double work)
{
    turns->spent += work;
    turns->work_left -= work;
}

uint64_t turns_next_stop(const Turns *turns, uint64_t stride)
{
    uint64_t remaining = turns_remaining(turns);
    return remaining <= stride ? remaining : stride - turns->elapsed % stride;
}

/* Tiles that have no rival aim at the goal, so that they skip all of their cycles at once. */
uint64_t turns_tiles_stop(const Turns *turns, uint64_t least_stride)
{
    if (turns->forced != ENGINE_AUTO)
        return turns_remaining(turns);
    double generations = turns->turn.work / cost_of(turns, ENGINE_TILES);
    return turns_next_stop(turns, MAX(power_of_two_below(generations), least_stride));
}

/* They then stop only to report their progress. */
uint64_t turns_tiles_work(const Turns *turns)
{
    return turns->forced != ENGINE_AUTO ? JOB_POLL_INTERVAL : (uint64_t)(4 * turns->turn.work);
}

void turns_record_slice(Turns *turns, uint64_t generations, double work)
{
    Standing *standing = &turns->engines[turns->current];
    turns->elapsed += generations;
    /* A slice that is a whole advance, as a frame may be, also pays for copying to the tree. */
    if (generations == turns->goal && isfinite(standing->transfer_cost))
        work += standing->transfer_cost / 4;
    standing->cost_per_generation = work / (double)generations;
    charge(turns, work);
}

TreeStep turns_plan_step(const Turns *turns)
{
    double grace = turns->turn.work / 2; /* A step that is cut short may be wasted. */
    uint64_t stride = turns->engines[turns->current].stride.length;
    return (TreeStep){.generations = turns_next_stop(turns, stride),
                      .work_limit = (uint64_t)(turns->work_left + grace)};
}

/* After the first few setbacks steps may grow again, since chaos that needs much room dies down. */
static Status shorten_steps(Job *job, Turns *turns, uint64_t too_long)
{
    Stride *stride = &turns->engines[turns->current].stride;
    stride->length = power_of_two_below((double)too_long / 4);
    if (++stride->setbacks >= SETBACKS_MAX)
        stride->length_max = stride->length;
    bool hopeless =
        too_long == 1 || turns_remaining(turns) / stride->length_max > CRAMPED_STEPS_MAX;
    return hopeless ? job_out_of_memory(job) : STATUS_OK;
}

Status turns_record_step(Job *job, Turns *turns, TreeStep step)
{
    uint64_t generations = step.generations;
    double work = (double)step.work + turns->unfinished;
    Standing *standing = &turns->engines[turns->current];
    charge(turns, (double)step.work);
    /* After another engine's turn, StreamLife must sort the cells anew: about a step's work. */
    if (turns->current == ENGINE_STREAMLIFE)
        standing->transfer_cost = work;
    turns->unfinished = step.end == STEP_OUT_OF_WORK ? work : 0;
    if (step.end != STEP_DONE) {
        double known = standing->cost_per_generation, if_half_done = 2 * work / (double)generations;
        standing->cost_per_generation = isinf(known) ? if_half_done : fmax(known, if_half_done);
        return step.end == STEP_OUT_OF_ROOM ? shorten_steps(job, turns, generations) : STATUS_OK;
    }
    standing->cost_per_generation = work / (double)generations;
    turns->tree_elapsed = turns->elapsed += generations;
    /* Steps double for as long as they take only a small part of a turn. */
    Stride *stride = &standing->stride;
    if (generations == stride->length && work < turns->turn.work / 3)
        stride->length = MIN(2 * generations, stride->length_max);
    return STATUS_OK;
}

bool turns_want_stream_sample(const Turns *turns)
{
    uint64_t generations = turns_remaining(turns);
    double to_come = cost_of(turns, ENGINE_HASHLIFE) * (double)generations;
    return !turns->engines[ENGINE_STREAMLIFE].barred && !turns->has_streams &&
           generations / 4 >= LEAST_STREAM_STRIDE && to_come >= STREAM_HORIZON * turns->spent &&
           turns->spent >= (1 + TURN_SHARE) * turns->sampled_at + WORK_BETWEEN_SAMPLES;
}

void turns_record_stream_sample(Turns *turns, double share)
{
    turns->sampled_at = turns->spent;
    turns->has_streams = share >= STREAM_SHARE;
    /* One turn of HashLife may be long enough for the whole run, so finding streams ends it. */
    if (turns->has_streams)
        turns->work_left = 0;
}
