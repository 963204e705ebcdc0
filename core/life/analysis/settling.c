#include "core/life/analysis/settling.h"

#include "core/life/analysis/lone_ships.h"

/* Times are in steps of the tiles, unless they are called generations. */
enum {
    LOOK_INTERVAL = 2,
    LEAST_EVIDENCE = 6, /* For how long the population must have repeated. */
    CYCLE_MAX = 64,
    CLUSTERS_EVIDENCE_MAX = 32, /* After this long, a large object is the likelier reason. */
    FIRST_TREND_LOOK = 512,
    LEAST_SNAPSHOT_INTERVAL = 32,
    STEPS_MAX = 1 << 15,
    TILES_MAX = 1 << 15,

    /* Work, as job_poll() counts. A larger pattern is likely built, and so better for HashLife. */
    SOUP_POPULATION = 256,
    WORK_FOR_A_SOUP = 400000000,
    WORK_FOR_MORE = 10000000,

    /* Separation's effort, for each cell and generation of the longest period. */
    EFFORT_FACTOR = 16,
};

typedef struct {
    CellList cells;
    int64_t generation; /* 0 until it is taken. */
} Snapshot;

typedef struct {
    Job *job;
    const Pattern *start;
    SettlingSearch search;
    SmallTiles tiles;
    LoneShips ships;
    uint32_t *populations; /* After each step so far. */
    size_t capacity;
    size_t evidence, next_look, next_snapshot;
    Snapshot older, newer;
    CellList cells;
} Watch;

static int64_t generation_of(size_t step)
{
    return (int64_t)step * SMALL_TILES_STEP;
}

/* Whether each of the last `length` populations is that of a cycle before, plus the gain. */
static bool repeats(const Watch *watch, size_t cycle, uint32_t gain, size_t length)
{
    const uint32_t *now = watch->populations + watch->tiles.steps;
    for (size_t back = 0; back < length; back++, now--)
        if (*now != *(now - cycle) + gain)
            return false;
    return true;
}

/* For how long the population has repeated, if that is evidence enough, or else 0. */
static size_t find_repetition(const Watch *watch)
{
    size_t steps = watch->tiles.steps;
    for (size_t cycle = 1; cycle <= CYCLE_MAX; cycle++) {
        size_t length = MAX(watch->evidence, 2 * cycle + 2);
        if (length + cycle > steps + 1)
            break;
        if (repeats(watch, cycle, 0, length))
            return length;
    }
    return 0;
}

/* Whether the last half of the run was regular, in a way that HashLife would run far faster. */
static bool has_steady_trend(const Watch *watch)
{
    size_t steps = watch->tiles.steps;
    const uint32_t *now = watch->populations + steps;
    for (size_t cycle = 1; cycle <= steps / 4; cycle++)
        if (repeats(watch, cycle, *now - *(now - cycle), steps / 2 - cycle))
            return true;
    return false;
}

static Status take_snapshot(Watch *watch)
{
    size_t steps = watch->tiles.steps;
    Snapshot oldest = watch->older;
    watch->older = watch->newer;
    watch->newer = (Snapshot){oldest.cells, generation_of(steps)};
    watch->next_snapshot = steps + MAX(steps / 8, (size_t)LEAST_SNAPSHOT_INTERVAL);
    return lone_ships_list(watch->job, &watch->ships, &watch->tiles, &watch->newer.cells);
}

/* The generation after the last step whose population the objects do not predict. */
static Status after_last_surprise(const Watch *watch, const ObjectSet *objects, int64_t *generation)
{
    *generation = 0;
    for (size_t step = watch->tiles.steps; step-- > 0 && *generation == 0;) {
        if (object_set_population(objects, generation_of(step)) != watch->populations[step])
            *generation = generation_of(step) + 1;
        TRY(job_poll(watch->job, 10 * objects->count));
    }
    return STATUS_OK;
}

static Status accept(Watch *watch, const Separation *separation, Settling *settling)
{
    settling->outcome = SETTLING_PROVED;
    settling->objects = separation->objects;
    settling->latest = generation_of(watch->tiles.steps);
    if (settling->latest < watch->search.exact_from)
        return STATUS_OK;

    TRY(after_last_surprise(watch, &settling->objects, &settling->earliest));
    settling->earliest = MAX(settling->earliest, separation->collisions.last + 1);
    Snapshot *recent =
        watch->newer.generation <= settling->earliest ? &watch->newer : &watch->older;
    if (recent->generation == 0 || recent->generation > settling->earliest)
        return cell_list_collect(watch->job, &settling->recent, &watch->start->cells);
    settling->recent = recent->cells;
    settling->recent_generation = recent->generation;
    recent->cells = (CellList){0};
    return STATUS_OK;
}

static Status try_to_prove(Watch *watch, size_t repeated_for, Settling *settling)
{
    TRY(lone_ships_list(watch->job, &watch->ships, &watch->tiles, &watch->cells));
    int64_t now = generation_of(watch->tiles.steps), span = generation_of(repeated_for);
    SeparationSearch search = {
        .rule = &watch->start->rule,
        .cells = cell_list_span(&watch->cells),
        .generation = now,
        .longest_period = MIN(span, watch->search.longest_period),
        .effort = EFFORT_FACTOR * span * (int64_t)(watch->cells.count + 1),
        .since = now < watch->search.exact_from ? now : 0,
    };
    Separation separation = {0};
    if (repeated_for <= CLUSTERS_EVIDENCE_MAX)
        TRY(clusters_separate(watch->job, watch->search.known, search, &separation));
    if (separation.collisions.next == 0)
        TRY(separation_find_in(watch->job, search, &separation));
    if (separation.settled)
        return accept(watch, &separation, settling);

    /* The proof's steps are far dearer than the tiles', so they count against the limit too. */
    watch->tiles.work += (uint64_t)search.effort;
    watch->evidence = 2 * repeated_for;
    Wide collision = MIN(separation.collisions.next / SMALL_TILES_STEP, STEPS_MAX);
    watch->next_look = MAX(watch->tiles.steps + repeated_for, (size_t)collision + LEAST_EVIDENCE);
    return STATUS_OK;
}

static Status record_population(Watch *watch)
{
    size_t steps = watch->tiles.steps;
    if (steps == watch->capacity) {
        uint32_t *grown = job_grow(watch->job, watch->populations, &watch->capacity,
                                   steps + FIRST_TREND_LOOK, sizeof *grown);
        if (!grown)
            return STATUS_NO_MEMORY;
        watch->populations = grown;
    }
    watch->populations[steps] = watch->tiles.population + watch->ships.population;
    return STATUS_OK;
}

static Status look(Watch *watch, Settling *settling)
{
    size_t steps = watch->tiles.steps;
    TRY(record_population(watch));
    if (watch->populations[steps] > SETTLING_POPULATION_MAX) {
        settling->outcome = SETTLING_OVERGROWN;
        return STATUS_OK;
    }
    if (steps >= watch->next_snapshot)
        TRY(take_snapshot(watch));
    if (steps < watch->next_look)
        return STATUS_OK;
    watch->next_look = steps + LOOK_INTERVAL;
    size_t repeated_for = find_repetition(watch);
    return repeated_for ? try_to_prove(watch, repeated_for, settling) : STATUS_OK;
}

static bool should_give_up(const Watch *watch)
{
    const SmallTiles *tiles = &watch->tiles;
    uint64_t work_limit =
        watch->populations[0] <= SOUP_POPULATION ? WORK_FOR_A_SOUP : WORK_FOR_MORE;
    if (tiles->steps == STEPS_MAX || tiles->count > TILES_MAX || tiles->work > work_limit ||
        generation_of(tiles->steps + 1) > watch->search.last_generation)
        return true;
    return tiles->steps >= FIRST_TREND_LOOK && tiles->steps % FIRST_TREND_LOOK == 0 &&
           has_steady_trend(watch);
}

static Status watch_pattern(Watch *watch, Settling *settling)
{
    Job *job = watch->job;
    TRY(cell_list_collect(job, &watch->cells, &watch->start->cells));
    TRY(small_tiles_init(job, &watch->tiles, watch->search.kernel));
    TRY(small_tiles_add(job, &watch->tiles, cell_list_span(&watch->cells), (Point){0}));
    for (;;) {
        TRY(look(watch, settling));
        if (settling->outcome != SETTLING_UNKNOWN || should_give_up(watch))
            return STATUS_OK;
        TRY(lone_ships_step(job, &watch->ships, &watch->tiles));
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
    Watch watch = {
        .job = job,
        .start = pattern,
        .search = search,
        .evidence = LEAST_EVIDENCE,
        .next_snapshot = MAX(first_of_interest / 8 * 7, (size_t)LEAST_SNAPSHOT_INTERVAL),
    };
    Status status = watch_pattern(&watch, settling);
    small_tiles_free(job, &watch.tiles);
    lone_ships_free(job, &watch.ships);
    job_free(job, watch.populations);
    cell_list_free(job, &watch.older.cells);
    cell_list_free(job, &watch.newer.cells);
    cell_list_free(job, &watch.cells);
    return status;
}

void settling_free(Job *job, Settling *settling)
{
    object_set_free(job, &settling->objects);
    cell_list_free(job, &settling->recent);
}
