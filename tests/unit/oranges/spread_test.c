#include "core/oranges/search/spread.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_queue.h"

#include <string.h>

static bool grid_agrees(const CellGrid *grid, const int32_t *times)
{
    for (size_t y = 0; y < grid->ones.height; y++)
        for (size_t x = 0; x < grid->ones.width; x++, times++)
            if (bitgrid_get(&grid->ones, x, y) != (*times == SPREAD_FRESH) ||
                bitgrid_get(&grid->twos, x, y) != (*times >= 0))
                return false;
    return true;
}

static bool sources_agree(const Spread *spread, const int32_t *times)
{
    size_t count = 0;
    for (size_t i = 0; i < graph_size(spread->graph); i++)
        if (times[i] == 0 && (count == spread->source_count ||
                              graph_index(spread->graph, spread->sources[count++]) != i))
            return false;
    return count == spread->source_count;
}

/* An array must be there only if it was asked for. */
static bool array_agrees(bool wanted, const void *array, const void *expected, size_t count)
{
    return wanted ? array && memcmp(array, expected, count * sizeof(int32_t)) == 0 : !array;
}

static const char *first_difference(SpreadOptions options, const Spread *spread,
                                    const CellGrid *grid, const PlainSpread *plain)
{
    size_t size = graph_size(spread->graph);
    if (spread->elapsed != (double)plain->elapsed || spread->finished != plain->finished)
        return "end";
    if (spread->rotted != plain->rotted || spread->fresh != plain->fresh)
        return "counts";
    if (!grid_agrees(grid, plain->times))
        return "grid";
    if (!array_agrees(options.times, spread->times, plain->times, size))
        return "times";
    if (!array_agrees(options.nearest, spread->nearest, plain->nearest, size))
        return "nearest";
    if (!array_agrees(options.timeline, spread->timeline, plain->timeline, plain->elapsed))
        return "timeline";
    return options.nearest && !sources_agree(spread, plain->times) ? "sources" : NULL;
}

static Status run_and_compare(Job *job, const Oranges *oranges, SpreadOptions options,
                              const PlainSpread *plain)
{
    Terrain terrain = {0};
    Spread spread;
    TRY(oranges_pack(job, oranges, &terrain.cells));
    Status status = spread_run(job, &terrain, options, &spread);
    const char *difference =
        status ? NULL : first_difference(options, &spread, &terrain.cells, plain);
    if (difference)
        ck_abort_msg("%zu x %zu, %s: wrong %s", oranges->rows, oranges->cols, simd_name(job->simd),
                     difference);
    spread_free(job, &spread);
    terrain_free(job, &terrain);
    return status;
}

static void assert_agrees_with_queue(const Oranges *oranges, SpreadOptions options)
{
    Job *job = test_job();
    PlainSpread plain = plain_spread(oranges, options.moves.adjacency, options.until);
    for (job->simd = SIMD_PORTABLE; job->simd <= simd_best(); job->simd++)
        assert_ok(job, run_and_compare(job, oranges, options, &plain));
    plain_spread_free(&plain);
}

static SpreadOptions everything(Adjacency adjacency, double until)
{
    return (SpreadOptions){.moves.adjacency = adjacency,
                           .until = until,
                           .times = true,
                           .nearest = true,
                           .timeline = true};
}

TEST_EACH(every_option_agrees_with_a_plain_queue, ADJACENCIES)
{
    Random random = {(uint64_t)_i};
    for (unsigned round = 0; round < 240; round++) {
        Oranges oranges = any_oranges(&random);
        SpreadOptions options = {.moves.adjacency = nth_adjacency(_i),
                                 .until = SPREAD_FOREVER,
                                 .times = round & 1,
                                 .nearest = round & 2,
                                 .timeline = round & 4};
        if (round % 3 == 0)
            options.until = (double)random_below(&random, (size_t)2 << random_below(&random, 10));
        assert_agrees_with_queue(&oranges, options);
        oranges_free(&oranges);
    }
}

TEST_EACH(every_small_size_agrees_with_a_plain_queue, ADJACENCIES)
{
    Random random = {(uint64_t)_i};
    for (size_t rows = 0; rows <= 18; rows++)
        for (size_t cols = 0; cols <= 18; cols++) {
            Oranges oranges = oranges_random(&random, rows, cols, 0.25, 0.04);
            assert_agrees_with_queue(&oranges, everything(nth_adjacency(_i), SPREAD_FOREVER));
            oranges_free(&oranges);
        }
}

TEST_EACH(a_large_grid_agrees_with_a_plain_queue, 2 * ADJACENCIES)
{
    Random random = {(uint64_t)_i};
    Oranges oranges = oranges_random(&random, 590, 610, 0.3, _i < ADJACENCIES ? 0.00002 : 0.2);
    assert_agrees_with_queue(&oranges, everything(nth_adjacency(_i), SPREAD_FOREVER));
    oranges_free(&oranges);
}

TEST_EACH(a_spread_can_stop_at_every_minute, ADJACENCIES)
{
    Random random = {7};
    Oranges oranges = oranges_maze(&random, 61, 71);
    memset(oranges.cells, ORANGE_FRESH, 40 * oranges.cols);
    oranges.cells[0] = *oranges_at(&oranges, 60, 20) = ORANGE_ROTTEN;
    PlainSpread whole = plain_spread(&oranges, nth_adjacency(_i), SPREAD_FOREVER);
    for (uint32_t until = 0; until <= whole.elapsed + 1; until++) {
        assert_agrees_with_queue(&oranges, everything(nth_adjacency(_i), until));
        assert_agrees_with_queue(
            &oranges,
            (SpreadOptions){.moves.adjacency = nth_adjacency(_i), .until = until, .times = true});
    }
    plain_spread_free(&whole);
    oranges_free(&oranges);
}

static Spread run(Job *job, const Oranges *oranges, SpreadOptions options)
{
    Terrain terrain = {0};
    Spread spread;
    assert_ok(job, oranges_pack(job, oranges, &terrain.cells));
    assert_ok(job, spread_run(job, &terrain, options, &spread));
    terrain_free(job, &terrain);
    return spread;
}

TEST(a_serpentine_takes_eight_million_minutes)
{
    Oranges oranges = oranges_serpentine(4096, 4096, false);
    oranges.cells[0] = ORANGE_ROTTEN;
    Spread spread = run(test_job(), &oranges, (SpreadOptions){.until = SPREAD_FOREVER});
    ck_assert_int_eq((int)spread_minutes(&spread), 2048 * 4097 - 1);
    ck_assert_uint_eq(spread.rotted, 2048 * 4097 - 1);
    spread_free(test_job(), &spread);
    oranges_free(&oranges);
}

TEST(a_single_row_costs_less_than_a_byte_a_cell)
{
    enum { LENGTH = 1000000 };
    Job *job = test_job();
    job->memory_limit = LENGTH;
    Oranges oranges = oranges_serpentine(1, LENGTH, false);
    oranges.cells[5] = ORANGE_ROTTEN;
    Spread spread =
        run(job, &oranges, (SpreadOptions){.moves.adjacency.torus = true, .until = SPREAD_FOREVER});
    ck_assert_int_eq((int)spread_minutes(&spread), LENGTH / 2);
    spread_free(job, &spread);
    oranges_free(&oranges);
}

TEST(a_grid_full_of_sources_costs_less_than_a_byte_a_cell)
{
    enum { SIDE = 1000 };
    Job *job = test_job();
    job->memory_limit = SIDE * SIDE;
    Random random = {1};
    Oranges oranges = oranges_random(&random, SIDE, SIDE, 0, 0.9999);
    Spread spread = run(job, &oranges, (SpreadOptions){.until = 0});
    ck_assert(!spread.finished);
    spread_free(job, &spread);
    oranges_free(&oranges);
}

TEST_EACH(a_grid_too_large_to_number_is_refused, 2)
{
    Job *job = test_job();
    static const BitGrid sizes[] = {{.width = 1 << 16, .height = 1 << 15},
                                    {.width = 1, .height = 1 << 28}};
    Terrain terrain = {.cells.ones = sizes[_i]};
    Spread spread;
    assert_status(job, spread_run(job, &terrain, (SpreadOptions){0}, &spread), STATUS_UNSUPPORTED);
    assert_detail_has(job, "too large");
}

typedef struct {
    Oranges oranges;
    SpreadOptions options;
    PlainSpread plain;
} Trial;

static Status run_trial(Job *job, const void *argument)
{
    const Trial *trial = argument;
    return run_and_compare(job, &trial->oranges, trial->options, &trial->plain);
}

TEST_EACH(a_spread_survives_every_fault, 2 * ADJACENCIES)
{
    Random random = {3};
    Trial trial = {.oranges = oranges_random(&random, 19, 35, 0.3, 0.02),
                   .options = everything(nth_adjacency(_i), _i % 2 ? 4 : SPREAD_FOREVER)};
    trial.options.nearest = _i < ADJACENCIES;
    trial.plain = plain_spread(&trial.oranges, trial.options.moves.adjacency, trial.options.until);
    assert_survives_every_fault(run_trial, &trial);
    plain_spread_free(&trial.plain);
    oranges_free(&trial.oranges);
}
