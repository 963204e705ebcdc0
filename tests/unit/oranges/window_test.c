#include "core/oranges/search/window.h"
#include "tests/support/oranges.h"
#include "tests/support/test_job.h"

enum { ROWS = 180, COLS = 1000 };

typedef struct {
    Oranges oranges;
    bool has_costs;
    Source source;
    SpreadOptions options;
} Range;

/* Half of them lie near an edge. */
static uint32_t any_position(Random *random, uint32_t side)
{
    uint64_t position = random_chance(random, 0.5) ? random_below(random, side)
                                                   : side - 12 + random_below(random, 24);
    return (uint32_t)(position % side);
}

static void fill_range(Random *random, Range *range)
{
    Place place = {any_position(random, ROWS), any_position(random, COLS)};
    *range = (Range){oranges_random(random, ROWS, COLS, 0.15, 0),
                     random_chance(random, 0.4),
                     {place, random_chance(random, 0.3) ? 3 : 0},
                     {.until = (double)random_below(random, 30),
                      .times = true,

                      .sources = &range->source,
                      .source_count = 1}};
    *oranges_at(&range->oranges, place.row, place.col) = ORANGE_FRESH;
    if (random_chance(random, 0.3))
        *oranges_at(&range->oranges, place.row ^ 1, place.col ^ 5) = ORANGE_ROTTEN;
    Adjacency *adjacency = &range->options.moves.adjacency;
    adjacency->torus = random_chance(random, 0.3);
    adjacency->hex =
        random_chance(random, 0.4) ? (uint8_t)(HEX_ODD_R + random_below(random, 4)) : 0;
    adjacency->diagonal = !adjacency->hex && random_chance(random, 0.6);
    adjacency->sides_needed = adjacency->diagonal ? (uint8_t)random_below(random, 3) : 0;
}

static Status make_terrain(Job *job, const Range *range, Terrain *terrain)
{
    *terrain = (Terrain){0};
    TRY(oranges_pack(job, &range->oranges, &terrain->cells));
    if (!range->has_costs)
        return STATUS_OK;
    size_t size = range->oranges.rows * range->oranges.cols;
    terrain->costs = job_alloc(job, size, sizeof *terrain->costs);
    for (size_t i = 0; terrain->costs && i < size; i++)
        terrain->costs[i] = (double)(i % 7) / 2;
    return terrain->costs ? STATUS_OK : STATUS_NO_MEMORY;
}

static bool times_agree(const Spread *part, const Spread *whole)
{
    for (uint32_t i = 0; i < graph_size(whole->graph); i++)
        if (spread_time(whole, i) >= 0 &&
            spread_time(whole, i) != spread_time_at(part, graph_place(whole->graph, i)))
            return false;
    return true;
}

TEST(a_window_gives_what_the_whole_grid_gives)
{
    Job *job = test_job();
    Random random = {1};
    int windows = 0;
    for (int round = 0; round < 100; round++) {
        Range range;
        Terrain terrains[2];
        Spread part, whole;
        fill_range(&random, &range);
        assert_ok(job, make_terrain(job, &range, &terrains[0]));
        assert_ok(job, make_terrain(job, &range, &terrains[1]));
        assert_ok(job, spread_run_in_window(job, &terrains[0], range.options, &part));
        assert_ok(job, spread_run(job, &terrains[1], range.options, &whole));
        windows += graph_size(part.graph) < graph_size(whole.graph);
        ck_assert(bitgrid_equals(&terrains[0].cells.ones, &terrains[1].cells.ones));
        ck_assert(bitgrid_equals(&terrains[0].cells.twos, &terrains[1].cells.twos));
        ck_assert(part.elapsed == whole.elapsed && part.finished == whole.finished);
        ck_assert(part.fresh == whole.fresh && part.rotted == whole.rotted);
        ck_assert(times_agree(&part, &whole));
        spread_free(job, &part);
        spread_free(job, &whole);
        terrain_free(job, &terrains[0]);
        terrain_free(job, &terrains[1]);
        oranges_free(&range.oranges);
    }
    ck_assert(windows > 20 && windows < 80);
}

static Status run_in_window(Job *job, const void *argument)
{
    const Range *range = argument;
    Terrain terrain;
    Spread spread = {0};
    Status status = make_terrain(job, range, &terrain);
    if (status == STATUS_OK)
        status = spread_run_in_window(job, &terrain, range->options, &spread);
    spread_free(job, &spread);
    terrain_free(job, &terrain);
    return status;
}

TEST(a_window_survives_every_fault)
{
    Range range = {oranges_random(&(Random){1}, 2, 1100, 0, 0), true,
                   .options = {.until = 2, .times = true}};
    range.oranges.cells[0] = ORANGE_ROTTEN;
    assert_survives_every_fault(run_in_window, &range);
    oranges_free(&range.oranges);
}
