#include "core/oranges/search/router.h"
#include "core/oranges/search/time_digits.h"
#include "core/oranges/terrain/clearance.h"
#include "tests/support/test_job.h"
#include "tests/support/threaded_job.h"
#include "tests/unit/oranges/any_setup.h"

#include <stdlib.h>

static const Moves octile = {{.diagonal = true, .sides_needed = 2}, .diagonal_length = M_SQRT2};

static Place any_place(Random *random, const Oranges *oranges)
{
    return (Place){(uint32_t)random_below(random, oranges->rows),
                   (uint32_t)random_below(random, oranges->cols)};
}

static size_t cell_of(const Setup *setup, Place place)
{
    return place.row * setup->oranges.cols + place.col;
}

/* Against an oracle */

enum { TARGETS = 12 };

/* The routes from one source to TARGETS targets, and what they should be. */
typedef struct {
    const Setup *setup;
    RouteBatch batch;
    const double *times; /* For each cell, as in a Spread. */
    const size_t *steps; /* For each cell, if the path must have the fewest; else NULL. */
    size_t checked;
} Trial;

/* The quickest legal step between two cells, or INFINITY. */
static double step_between(const Setup *setup, Place from, Place to)
{
    double least = INFINITY;
    for (int direction = 0; direction < 8; direction++) {
        size_t end = 0;
        double time = 0;
        if (plain_step(setup, cell_of(setup, from), direction, &end, &time) &&
            end == cell_of(setup, to))
            least = MIN(least, time);
    }
    return least;
}

static bool path_is_right(const Trial *trial, Place from, Place to, const Way *way)
{
    const Setup *setup = trial->setup;
    if (!way->path || cell_of(setup, way->path[0]) != cell_of(setup, from) ||
        cell_of(setup, way->path[way->length - 1]) != cell_of(setup, to))
        return false;
    double sum = 0;
    for (size_t i = 1; i < way->length; i++)
        sum += step_between(setup, way->path[i - 1], way->path[i]);
    return fabs(sum - way->minutes) <= 1e-12 * way->minutes &&
           (!trial->steps || way->length == trial->steps[cell_of(setup, to)] + 1);
}

static bool way_is_right(const Trial *trial, Place from, Place to, const Way *way)
{
    double time = trial->times[cell_of(trial->setup, to)];
    if (trial->setup->oranges.cells[cell_of(trial->setup, from)] == ORANGE_NONE)
        return way->outcome == WAY_EMPTY_START && !way->path;
    if (time < 0)
        return way->outcome == (time == SPREAD_EMPTY ? WAY_EMPTY_END : WAY_CUT_OFF) && !way->path;
    return way->outcome == WAY_FOUND && time_as_written(way->minutes) == time_as_written(time) &&
           (trial->batch.paths ? path_is_right(trial, from, to, way) : !way->path);
}

static Status check_ways(Job *job, size_t source, const Way *ways, void *context)
{
    (void)job;
    Trial *trial = context;
    const RouteBatch *batch = &trial->batch;
    for (size_t i = 0; i < batch_ways_per_source(batch); i++) {
        Place from = batch->sources[source], to = batch->targets[trial->checked++];
        if (!way_is_right(trial, from, to, &ways[i]))
            ck_abort_msg("method %d, %zu by %zu, from %u:%u to %u:%u: outcome %d after %.17g "
                         "minutes, where %.17g are right",
                         batch->method, trial->setup->oranges.rows, trial->setup->oranges.cols,
                         from.row, from.col, to.row, to.col, ways[i].outcome, ways[i].minutes,
                         trial->times[cell_of(trial->setup, to)]);
    }
    return STATUS_OK;
}

/* By every method, both as pairs and as a matrix. */
static void assert_routes_agree(Random *random, const Terrain *terrain, Place source, Trial trial)
{
    Job *job = test_job();
    Place sources[TARGETS], targets[TARGETS];
    for (size_t i = 0; i < TARGETS; i++) {
        sources[i] = source;
        targets[i] = any_place(random, &trial.setup->oranges);
    }
    job->simd = random_chance(random, 0.5) ? SIMD_PORTABLE : simd_best();
    for (unsigned round = 0; round < 2 * ROUTE_METHODS; round++) {
        bool is_matrix = round % 2;
        trial.batch = (RouteBatch){trial.setup->options.moves,
                                   sources,
                                   targets,
                                   is_matrix ? 1 : TARGETS,
                                   TARGETS,
                                   is_matrix,
                                   !is_matrix,
                                   round / 2};
        trial.checked = 0;
        assert_ok(job, routes_visit(job, terrain, &trial.batch, check_ways, &trial));
        if (trial.checked != TARGETS)
            ck_abort_msg("%zu ways were handed over", trial.checked);
    }
}

/* The oracle gets the cells that the radius leaves, and one source in place of the rotten ones. */
static void assert_agrees_with_plain(Random *random, Setup *setup, bool has_fewest_steps)
{
    Job *job = test_job();
    Terrain terrain;
    assert_ok(job, setup_pack(job, setup, &terrain));
    assert_ok(job, terrain_apply_radius(job, &terrain, &setup->options.moves));
    for (size_t i = 0; i < size_of(setup); i++) {
        Place place = {(uint32_t)(i / setup->oranges.cols), (uint32_t)(i % setup->oranges.cols)};
        setup->oranges.cells[i] =
            place_has_orange(&terrain.cells, place) ? ORANGE_FRESH : ORANGE_NONE;
    }
    Source source = {any_place(random, &setup->oranges), 0};
    setup->options = (SpreadOptions){setup->options.moves, SPREAD_FOREVER, .sources = &source,
                                     .source_count = 1};
    PlainTimes plain = plain_dijkstra(setup);
    Trial trial = {setup, .times = plain.times, .steps = has_fewest_steps ? plain.steps : NULL};
    assert_routes_agree(random, &terrain, source.place, trial);
    free(plain.times);
    free(plain.nearest);
    free(plain.steps);
    terrain_free(job, &terrain);
    setup_free(setup);
}

typedef enum { ON_SQUARES, ON_HEXAGONS, IN_MAP_UNITS, IN_DEGREES, WITH_RADIUS, GROUNDS } Ground;

TEST_EACH(routes_and_matrices_agree_with_a_plain_dijkstra, COST_KINDS)
{
    Random random = {(uint64_t)_i};
    for (unsigned round = 0; round < GROUNDS * COMBINATIONS / 4; round++) {
        Source unused[SOURCES_MAX];
        Setup setup = any_setup(&random, (CostKind)_i, round / GROUNDS, unused);
        Moves *moves = &setup.options.moves;
        Ground ground = round % GROUNDS;
        if (ground == ON_HEXAGONS) {
            moves->adjacency = any_hexagons(&random, &setup.oranges);
            setup.cell_height = 0;
        }
        moves->unit = ground == IN_MAP_UNITS ? UNIT_MAP : UNIT_CELL;
        moves->radius = ground == WITH_RADIUS ? 0.6 : 0;
        StepCosts costs = ground == IN_DEGREES ? lay_on_earth(&setup) : (StepCosts){0};
        bool has_free_cell = false;
        for (size_t i = 0; setup.costs && i < size_of(&setup); i++)
            has_free_cell |= setup.costs[i] == 0 && setup.oranges.cells[i] != ORANGE_NONE;
        assert_agrees_with_plain(&random, &setup, has_free_cell && ground != WITH_RADIUS);
        step_costs_free(test_job(), &costs);
    }
}

/* Open ground, with a few blocks and slanting walls or with many. */
static Oranges any_town(Random *random, size_t rows, size_t cols)
{
    static const double litter[] = {0, 0, 0.002, 0.05, 0.35};
    Oranges town = oranges_random(random, rows, cols, litter[random_below(random, 5)], 0.01);
    for (size_t walls = random_below(random, 25); walls > 0; walls--) {
        Place corner = any_place(random, &town);
        size_t height = random_below(random, 60), width = 1 + random_below(random, 20);
        long slant = (long)random_below(random, 9) - 4;
        for (size_t row = corner.row; row < MIN(corner.row + height, rows); row++)
            for (size_t i = 0; i < width; i++) {
                size_t col = corner.col + i + (size_t)(slant * (long)(row - corner.row) / 3);
                if (col < cols)
                    *oranges_at(&town, row, col) = ORANGE_NONE;
            }
    }
    return town;
}

/* With 1.4142135, many lengths lie halfway between two millionths. 0 stands for no diagonals. */
static const double diagonals[] = {M_SQRT2, 1, 1.4, 1.4142135, 1.000001, 2, 2.5, 0};

/* On maps too large for the plain search, whose rows and columns take several words. */
TEST_EACH(subgoals_give_the_digits_of_a_spread, COUNT_OF(diagonals))
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 40; round++) {
        size_t rows = MIN(random_side(&random), 129U), cols = random_side(&random);
        Setup setup = {round % 8 ? any_town(&random, rows, cols)
                                 : oranges_maze(&random, rows, cols),
                       .options.moves = octile};
        setup.options.moves.diagonal_length = diagonals[_i];
        setup.options.moves.adjacency.diagonal = diagonals[_i] > 0;
        Terrain terrain;
        RouteMap map;
        assert_ok(job, setup_pack(job, &setup, &terrain));
        assert_ok(job, route_map_init(job, &map, &terrain, &setup.options.moves));
        ck_assert(subgoals_apply(&map));
        Source source = {any_place(&random, &setup.oranges), 0};
        Spread spread;
        assert_ok(job, route_map_flood(job, &map, &source, route_map_is_open(&map, source.place),
                                       false, &spread));
        double *times = calloc(size_of(&setup), sizeof *times);
        for (size_t i = 0; i < size_of(&setup); i++)
            times[i] = spread_time(&spread, i);
        assert_routes_agree(&random, &terrain, source.place, (Trial){&setup, .times = times});
        free(times);
        spread_free(job, &spread);
        route_map_free(job, &map);
        terrain_free(job, &terrain);
        setup_free(&setup);
    }
}

/* Whole batches */

enum { PAIRS = 1200 };

typedef struct {
    Setup setup;
    Terrain terrain;
    Place sources[PAIRS], targets[PAIRS];
    RouteBatch batch;
} Batch;

/* A tenth of the cells are walls. Each route goes at most `reach` rows and columns. */
static void batch_start(Batch *made, size_t side, bool has_costs, size_t count, uint32_t reach)
{
    Random random = {side};
    Setup *setup = &made->setup;
    *setup = (Setup){.oranges = oranges_random(&random, side, side, 0.1, 0)};
    setup->costs = has_costs ? calloc(side * side, sizeof(double)) : NULL;
    for (size_t i = 0; has_costs && i < side * side; i++)
        setup->costs[i] = (double)(1 + random_below(&random, 9));
    for (size_t i = 0; i < count; i++) {
        Place from = made->sources[i] = any_place(&random, &setup->oranges);
        made->targets[i] =
            (Place){from.row - (uint32_t)random_below(&random, MIN(from.row, reach) + 1),
                    from.col - (uint32_t)random_below(&random, MIN(from.col, reach) + 1)};
    }
    assert_ok(test_job(), setup_pack(test_job(), setup, &made->terrain));
    made->batch = (RouteBatch){octile, made->sources, made->targets, count, count, .paths = true};
}

static void batch_free(Batch *made)
{
    terrain_free(test_job(), &made->terrain);
    setup_free(&made->setup);
}

typedef struct {
    const RouteBatch *batch;
    uint64_t minutes, paths;
} Digest;

static Status digest_ways(Job *job, size_t source, const Way *ways, void *context)
{
    (void)job;
    Digest *digest = context;
    for (const Way *way = ways; way < ways + batch_ways_per_source(digest->batch); way++) {
        double minutes = way->outcome == WAY_FOUND ? time_as_written(way->minutes) : -1;
        digest->minutes = digest->minutes * 31 + (uint64_t)(int64_t)(minutes * 1e6) + source;
        for (size_t i = 0; i < way->length; i++)
            digest->paths = (digest->paths * 31 + way->path[i].row) * 31 + way->path[i].col;
    }
    return STATUS_OK;
}

static Digest digest_of(Job *job, const Batch *made)
{
    Digest digest = {&made->batch, 0, 0};
    assert_ok(job, routes_visit(job, &made->terrain, &made->batch, digest_ways, &digest));
    ck_assert_uint_eq(job->memory_used, 0);
    return digest;
}

TEST_EACH(any_workers_give_the_same_ways_even_if_they_are_called_away, 4)
{
    static Batch made;
    batch_start(&made, 60, _i % 2, _i < 2 ? PAIRS : 40, 60);
    made.batch.is_matrix = _i >= 2;
    made.batch.paths = !made.batch.is_matrix;
    HeapJob heap;
    Digest alone = digest_of(heap_job_init(&heap), &made);
    for (unsigned threads = 2; threads <= 4; threads++) {
        ThreadedJob threaded;
        Job *job = threaded_job_start(&threaded, threads);
        threaded.yield_interval = threads == 2 ? 0 : threads;
        Digest shared = digest_of(job, &made);
        ck_assert_uint_eq(shared.minutes, alone.minutes);
        ck_assert_uint_eq(shared.paths, alone.paths);
        ck_assert_uint_gt(threaded.loops, threads > 2);
        threaded_job_stop(&threaded);
    }
    batch_free(&made);
}

static const struct {
    size_t count;
    uint32_t reach;
    bool has_costs, has_subgoals, has_landmarks;
} plans[] = {
    {1, 3, false, false, false}, {20, 3, false, false, false}, {200, 300, false, true, false},
    {20, 3, true, false, false}, {3, 300, true, false, false}, {200, 300, true, false, true},
};

TEST_EACH(only_a_batch_that_gains_by_it_prepares, COUNT_OF(plans))
{
    static Batch made;
    batch_start(&made, 300, plans[_i].has_costs, plans[_i].count, plans[_i].reach);
    Atlas atlas;
    assert_ok(test_job(), atlas_build(test_job(), &made.terrain, &made.batch, &atlas));
    ck_assert_int_eq(atlas.subgoals.count > 0, plans[_i].has_subgoals);
    ck_assert_int_eq(atlas.guide.landmarks.count > 0, plans[_i].has_landmarks);
    atlas_free(test_job(), &atlas);
    batch_free(&made);
}

TEST(short_routes_take_less_than_a_byte_for_each_cell)
{
    enum { SIDE = 1000 };
    static Batch made;
    batch_start(&made, SIDE, false, 5, 10);
    HeapJob heap;
    digest_of(heap_job_init(&heap), &made);
    ck_assert_uint_lt(heap.memory_peak, (size_t)SIDE * SIDE);
    batch_free(&made);
}

TEST_EACH(a_batch_does_without_what_does_not_fit_its_memory, 2)
{
    static Batch made;
    batch_start(&made, 200, _i, 64, 200);
    HeapJob roomy, tight;
    Digest expected = digest_of(heap_job_init(&roomy), &made);
    heap_job_init(&tight)->memory_limit = roomy.memory_peak * 3 / 4;
    ck_assert_uint_eq(digest_of(&tight.job, &made).minutes, expected.minutes);
    batch_free(&made);
}

static Status find_all(Job *job, const void *argument)
{
    const Batch *made = argument;
    return routes_visit(job, &made->terrain, &made->batch, digest_ways,
                        &(Digest){&made->batch, 0, 0});
}

TEST_EACH(every_method_survives_every_fault, 2 * ROUTE_METHODS)
{
    static Batch made;
    batch_start(&made, 7, _i % 2, 4, 7);
    made.batch.method = (RouteMethod)(_i / 2);
    assert_survives_every_fault(find_all, &made);
    batch_free(&made);
}
