/*
 * The quick way to the objects that a small pattern settles into.
 *
 * Small tiles run the pattern, and give its population at no extra cost. When that has begun to
 * repeat, the pattern has most likely settled, and separation is asked for the proof. So a typical
 * soup is run once, to a few generations past its lifespan, and taken apart once.
 */
#include "core/life/analysis/separation.h"
#include "core/life/analysis/small_tiles.h"

/* Times are in steps of the tiles, unless they are called generations. */
enum {
    LOOK_INTERVAL = 8,
    LEAST_EVIDENCE = 6, /* How long the population must repeat before a proof is tried. */
    CYCLE_MAX = 64,
    CLUSTERS_EVIDENCE_MAX = 32, /* After a longer repetition, a proof by clusters is not tried. */
    FIRST_TREND_LOOK = 512,
    LEAST_CHECKPOINT_INTERVAL = 32,
    STEPS_MAX = 1 << 15,
    TILES_MAX = 1 << 15,

    /*
     * Limits on work, in the units of job_poll(). A pattern with more cells than a soup was
     * probably designed, and so suits HashLife better.
     */
    SOUP_POPULATION = 256,
    WORK_FOR_A_SOUP = 400000000,
    WORK_FOR_MORE = 10000000,

    /* Separation's effort, for each cell and each generation for which the population repeated. */
    EFFORT_FACTOR = 16,
};

/* The cells of an earlier generation, from which the bisection for the lifespan can start. */
typedef struct {
    CellList cells;
    int64_t generation; /* 0 until it is taken. */
} SettlingCheckpoint;

typedef struct {
    Job *job;
    const Pattern *start;
    SettlingSearch search;
    SmallTiles tiles;
    uint32_t *populations; /* After each step so far. */
    size_t capacity;
    size_t evidence; /* How long the population must repeat before the next proof. */
    size_t next_look, next_checkpoint;
    SettlingCheckpoint older, newer;
    CellList cells;
} SettlingRun;

static int64_t generation_of(size_t step)
{
    return (int64_t)step * SMALL_TILES_STEP;
}

/* Whether each of the last `length` populations is that of a cycle before, plus the gain. */
static bool repeats(const SettlingRun *run, size_t cycle, uint32_t gain, size_t length)
{
    const uint32_t *now = run->populations + run->tiles.steps;
    for (size_t back = 0; back < length; back++, now--)
        if (*now != *(now - cycle) + gain)
            return false;
    return true;
}

/* For how many steps the population has repeated, or 0 if that is too few to try a proof. */
static size_t find_repetition(const SettlingRun *run)
{
    size_t steps = run->tiles.steps;
    for (size_t cycle = 1; cycle <= CYCLE_MAX; cycle++) {
        size_t length = MAX(run->evidence, 2 * cycle + 2);
        if (length + cycle > steps + 1)
            break;
        if (repeats(run, cycle, 0, length))
            return length;
    }
    return 0;
}

/*
 * Whether the population grew periodically for the last half of the run. HashLife runs such a
 * pattern far faster.
 */
static bool has_steady_trend(const SettlingRun *run)
{
    size_t steps = run->tiles.steps;
    const uint32_t *now = run->populations + steps;
    for (size_t cycle = 1; cycle <= steps / 4; cycle++)
        if (repeats(run, cycle, *now - *(now - cycle), steps / 2 - cycle))
            return true;
    return false;
}

static Status take_checkpoint(SettlingRun *run)
{
    size_t steps = run->tiles.steps;
    SettlingCheckpoint oldest = run->older;
    run->older = run->newer;
    run->newer = (SettlingCheckpoint){oldest.cells, generation_of(steps)};
    run->next_checkpoint = steps + MAX(steps / 8, (size_t)LEAST_CHECKPOINT_INTERVAL);
    return small_tiles_list(run->job, &run->tiles, &run->newer.cells);
}

/* The generation after the last step whose population the objects do not predict. */
static Status after_last_mismatch(const SettlingRun *run, const ObjectSet *objects,
                                  int64_t *generation)
{
    *generation = 0;
    for (size_t step = run->tiles.steps; step-- > 0 && *generation == 0;) {
        if (object_set_population(objects, generation_of(step)) != run->populations[step])
            *generation = generation_of(step) + 1;
        TRY(job_poll(run->job, 10 * objects->count));
    }
    return STATUS_OK;
}

/* Takes ownership of the objects, and bounds the lifespan from both sides if that is wanted. */
static Status accept(SettlingRun *run, const Separation *separation, Settling *settling)
{
    settling->outcome = SETTLING_PROVED;
    settling->objects = separation->objects;
    settling->latest = generation_of(run->tiles.steps);
    if (settling->latest < run->search.exact_from)
        return STATUS_OK;

    TRY(after_last_mismatch(run, &settling->objects, &settling->earliest));
    settling->earliest = MAX(settling->earliest, separation->collisions.last + 1);
    settling->likely = settling->earliest + SMALL_TILES_STEP;
    SettlingCheckpoint *recent =
        run->newer.generation <= settling->earliest ? &run->newer : &run->older;
    if (recent->generation == 0 || recent->generation > settling->earliest)
        return cell_list_collect(run->job, &settling->recent, &run->start->cells);
    settling->recent = recent->cells;
    settling->recent_generation = recent->generation;
    recent->cells = (CellList){0};
    return STATUS_OK;
}

static Status try_to_prove(SettlingRun *run, size_t repeated_for, Settling *settling)
{
    TRY(small_tiles_list(run->job, &run->tiles, &run->cells));
    int64_t now = generation_of(run->tiles.steps), span = generation_of(repeated_for);
    SeparationSearch search = {
        .rule = &run->start->rule,
        .cells = cell_list_span(&run->cells),
        .generation = now,
        .longest_period = span,
        .effort = EFFORT_FACTOR * span * (int64_t)(run->cells.count + 1),
        .since = now < run->search.exact_from ? now : 0,
    };
    Separation separation = {0};
    if (repeated_for <= CLUSTERS_EVIDENCE_MAX)
        TRY(clusters_separate(run->job, run->search.known, search, &separation));
    if (separation.collisions.next == 0)
        TRY(separation_find_in(run->job, search, &separation));
    if (separation.settled)
        return accept(run, &separation, settling);

    /* A failed proof costs far more than steps of the tiles, so it counts against their limit. */
    run->tiles.work += (uint64_t)search.effort;
    run->evidence = 2 * repeated_for;
    Wide collision = MIN(separation.collisions.next / SMALL_TILES_STEP, STEPS_MAX);
    run->next_look = MAX(run->tiles.steps + repeated_for, (size_t)collision + LEAST_EVIDENCE);
    return STATUS_OK;
}

static Status record_population(SettlingRun *run)
{
    size_t steps = run->tiles.steps;
    if (steps == run->capacity) {
        uint32_t *grown = job_grow(run->job, run->populations, &run->capacity,
                                   steps + FIRST_TREND_LOOK, sizeof *grown);
        if (!grown)
            return STATUS_NO_MEMORY;
        run->populations = grown;
    }
    run->populations[steps] = small_tiles_population(&run->tiles);
    return STATUS_OK;
}

static Status look(SettlingRun *run, Settling *settling)
{
    size_t steps = run->tiles.steps;
    TRY(record_population(run));
    if (run->populations[steps] > SETTLING_POPULATION_MAX) {
        settling->outcome = SETTLING_OVERGROWN;
        return STATUS_OK;
    }
    if (steps >= run->next_checkpoint)
        TRY(take_checkpoint(run));
    if (steps < run->next_look)
        return STATUS_OK;
    run->next_look = steps + LOOK_INTERVAL;
    size_t repeated_for = find_repetition(run);
    return repeated_for ? try_to_prove(run, repeated_for, settling) : STATUS_OK;
}

static bool should_give_up(const SettlingRun *run)
{
    const SmallTiles *tiles = &run->tiles;
    bool is_soup = run->search.is_soup || run->populations[0] <= SOUP_POPULATION;
    uint64_t work_limit = is_soup ? WORK_FOR_A_SOUP : WORK_FOR_MORE;
    if (tiles->steps == STEPS_MAX || tiles->count > TILES_MAX || tiles->work > work_limit ||
        generation_of(tiles->steps + 1) > run->search.last_generation)
        return true;
    return tiles->steps >= FIRST_TREND_LOOK && tiles->steps % FIRST_TREND_LOOK == 0 &&
           has_steady_trend(run);
}

static Status run_until_settled(SettlingRun *run, Settling *settling)
{
    Job *job = run->job;
    TRY(cell_list_collect(job, &run->cells, &run->start->cells));
    TRY(small_tiles_init(job, &run->tiles, run->search.kernel));
    TRY(small_tiles_add(job, &run->tiles, cell_list_span(&run->cells), (Point){0}));
    for (;;) {
        TRY(look(run, settling));
        if (settling->outcome != SETTLING_UNKNOWN || should_give_up(run))
            return STATUS_OK;
        TRY(small_tiles_step(job, &run->tiles));
        job->progress.done = generation_of(run->tiles.steps);
    }
}

static Status is_suitable(Job *job, const Pattern *pattern, bool *suitable)
{
    const int64_t reach = SMALL_TILES_REACH / 2;
    *suitable = false;
    if (pattern->surface.topology != TOPOLOGY_INFINITE || rule_has_b0(&pattern->rule))
        return STATUS_OK;
    Wide population = 0;
    Rect bounds;
    TRY(cells_population(job, &pattern->cells, &population));
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    *suitable = population <= SETTLING_POPULATION_MAX &&
                rect_contains((Rect){-reach, -reach, 2 * reach, 2 * reach}, bounds);
    return STATUS_OK;
}

Status settling_find(Job *job, const Pattern *pattern, SettlingSearch search, Settling *settling)
{
    *settling = (Settling){0};
    bool suitable = false;
    TRY(is_suitable(job, pattern, &suitable));
    if (!suitable)
        return STATUS_OK;

    size_t first_of_interest = (size_t)(search.exact_from / SMALL_TILES_STEP);
    SettlingRun run = {
        .job = job,
        .start = pattern,
        .search = search,
        .evidence = LEAST_EVIDENCE,
        .next_checkpoint = MAX(first_of_interest / 8 * 7, (size_t)LEAST_CHECKPOINT_INTERVAL),
    };
    Status status = run_until_settled(&run, settling);
    small_tiles_free(job, &run.tiles);
    job_free(job, run.populations);
    cell_list_free(job, &run.older.cells);
    cell_list_free(job, &run.newer.cells);
    cell_list_free(job, &run.cells);
    return status;
}

void settling_free(Job *job, Settling *settling)
{
    object_set_free(job, &settling->objects);
    cell_list_free(job, &settling->recent);
}
