#include "core/oranges/search/path.h"
#include "core/oranges/search/regions.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/any_setup.h"
#include "tests/unit/oranges/plain_queue.h"

#include <stdlib.h>
#include <string.h>

/* The terrain needs freeing after a failure too. */
static Status run(Job *job, const Setup *setup, Terrain *terrain, Spread *spread)
{
    *spread = (Spread){0};
    TRY(setup_pack(job, setup, terrain));
    return spread_run(job, terrain, setup->options, spread);
}

static bool cells_agree(const Spread *spread, const CellGrid *grid, const PlainTimes *plain)
{
    for (uint32_t i = 0; i < graph_size(spread->graph); i++) {
        Place at = graph_place(spread->graph, i);
        if (spread_time(spread, i) != plain->times[i] ||
            (spread->nearest && spread->nearest[i] != plain->nearest[i]) ||
            bitgrid_get(&grid->ones, at.col, at.row) != (plain->times[i] == SPREAD_FRESH) ||
            bitgrid_get(&grid->twos, at.col, at.row) != (plain->times[i] >= 0))
            return false;
    }
    return true;
}

/* When the cell turns rotten by itself, if it does. */
static double own_minute(const Setup *setup, Place place)
{
    double minute =
        *oranges_at(&setup->oranges, place.row, place.col) == ORANGE_ROTTEN ? 0 : INFINITY;
    for (size_t i = 0; i < setup->options.source_count; i++) {
        Source source = setup->options.sources[i];
        if (source.place.row == place.row && source.place.col == place.col)
            minute = MIN(minute, source.minute);
    }
    return minute;
}

static bool sums_agree(const Setup *setup, const Spread *spread, const PlainTimes *plain)
{
    uint64_t fresh = 0, rotted = 0;
    double elapsed = 0;
    size_t length = 0, wrong = 0;
    int32_t *timeline = calloc(spread->timeline_length + 1, sizeof *timeline);
    for (size_t i = 0; i < size_of(setup); i++) {
        fresh += plain->times[i] == SPREAD_FRESH;
        if (plain->times[i] < 0 || own_minute(setup, graph_place(spread->graph, (uint32_t)i)) == 0)
            continue;
        rotted++;
        elapsed = MAX(elapsed, plain->times[i]);
        size_t minute =
            spread->timeline ? (size_t)MAX(ceil(round(plain->times[i] * 1e6) / 1e6), 1) : 0;
        length = MAX(length, minute);
        if (minute && minute <= spread->timeline_length)
            timeline[minute - 1]++;
    }
    for (size_t i = 0; spread->timeline && i < spread->timeline_length; i++)
        wrong += timeline[i] != spread->timeline[i];
    free(timeline);
    return !wrong && length == spread->timeline_length && fresh == spread->fresh &&
           rotted == spread->rotted && elapsed == spread->elapsed &&
           plain->finished == spread->finished;
}

/* Each step is allowed and is the reverse of the flow, and they add up to the arrival. */
static bool path_adds_up(const Setup *setup, const Spread *spread, const Place *path, size_t length)
{
    double sum = own_minute(setup, path[0]);
    size_t cell = graph_index(spread->graph, path[0]);
    for (size_t i = 1; i < length; i++) {
        size_t next = graph_index(spread->graph, path[i]);
        double time = 0;
        if (!plain_step(setup, cell, (spread->flow[next] + 4) % 8, &cell, &time) || cell != next)
            return false;
        sum += time;
    }
    return fabs(sum - spread_time(spread, cell)) <= 1e-12 * spread_time(spread, cell);
}

static bool path_is_right(Job *job, const Setup *setup, const Spread *spread, uint32_t cell)
{
    Place target = graph_place(spread->graph, cell);
    size_t length = 0;
    if (path_measure(job, spread, target, &length) != STATUS_OK || length == 0)
        return spread_time(spread, cell) < 0 && spread->flow[cell] == spread_time(spread, cell);
    Place *path = malloc(length * sizeof *path);
    bool is_right = path_trace(job, spread, target, length, path) == STATUS_OK &&
                    path_adds_up(setup, spread, path, length) &&
                    memcmp(&path[length - 1], &target, sizeof target) == 0 &&
                    spread->flow[graph_index(spread->graph, path[0])] == SPREAD_FRESH &&
                    (!spread->nearest ||
                     memcmp(path, &spread->sources[spread->nearest[cell]], sizeof *path) == 0);
    free(path);
    return is_right;
}

static bool has_free_cell(const Setup *setup)
{
    for (size_t i = 0; setup->costs && i < size_of(setup); i++)
        if (setup->costs[i] == 0 && setup->oranges.cells[i] != ORANGE_NONE)
            return true;
    return false;
}

/* Hexagons prefer the first direction clockwise from north. */
static void order_directions(const Setup *setup, size_t cell, int order[static 8])
{
    memcpy(order, (int[]){0, 6, 2, 4, 7, 1, 5, 3}, 8 * sizeof *order);
    if (!setup->options.moves.adjacency.hex)
        return;
    int first = plain_step_offset(setup, cell, 0).east < 0;
    for (int i = 0; i < 8; i++)
        order[i] = (first + i) % 8;
}

/* The first direction, in the documented order, that leads back along a way of fewest steps. */
static int best_way_back(const Setup *setup, const PlainTimes *plain, size_t cell)
{
    int order[8];
    order_directions(setup, cell, order);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        size_t from = 0, to = 0;
        double time = 0;
        if (plain_step(setup, cell, order[i], &from, &time) &&
            plain_step(setup, from, (order[i] + 4) % 8, &to, &time) &&
            plain->nearest[from] == plain->nearest[cell] &&
            plain->steps[from] + 1 == plain->steps[cell] &&
            fabs(plain->times[from] + time - plain->times[cell]) <= 1e-14 * plain->times[cell])
            return order[i];
    }
    return SPREAD_FRESH;
}

static bool ways_are_shortest(const Setup *setup, const Spread *spread, const PlainTimes *plain)
{
    for (size_t i = 0; i < size_of(setup); i++)
        if (plain->times[i] >= 0 && spread->flow[i] != best_way_back(setup, plain, i))
            return false;
    return true;
}

static const char *first_difference(Job *job, const Setup *setup, const PlainTimes *plain)
{
    Terrain terrain;
    Spread spread;
    assert_ok(job, run(job, setup, &terrain, &spread));
    const char *difference = !cells_agree(&spread, &terrain.cells, plain) ? "cells"
                             : !sums_agree(setup, &spread, plain)         ? "sums"
                                                                          : NULL;
    for (uint32_t i = 0; !difference && setup->options.flow && i < size_of(setup); i++)
        difference = path_is_right(job, setup, &spread, i) ? NULL : "path";
    if (!difference && setup->options.flow && has_free_cell(setup))
        difference = ways_are_shortest(setup, &spread, plain) ? NULL : "tie";
    spread_free(job, &spread);
    terrain_free(job, &terrain);
    return difference;
}

/* Frees the setup. */
static void assert_agrees(Setup *setup, unsigned combination)
{
    PlainTimes plain = plain_dijkstra(setup);
    for (int records = 0; records < 6; records++) {
        test_job()->simd = records < 3 ? SIMD_PORTABLE : simd_best();
        setup->options.flow = records % 3 > 0;
        setup->options.nearest = records % 3 > 1;
        const char *difference = first_difference(test_job(), setup, &plain);
        if (difference)
            ck_abort_msg("combination %u, records %d: wrong %s", combination, records, difference);
    }
    free(plain.times);
    free(plain.nearest);
    free(plain.steps);
    setup_free(setup);
}

TEST_EACH(every_combination_agrees_with_a_plain_dijkstra, COST_KINDS)
{
    Random random = {(uint64_t)_i};
    for (unsigned combination = 0; combination < COMBINATIONS; combination++) {
        Source sources[SOURCES_MAX];
        Setup setup = any_setup(&random, (CostKind)_i, combination, sources);
        assert_agrees(&setup, combination);
    }
}

TEST_EACH(hexagons_agree_with_a_plain_dijkstra, COST_KINDS)
{
    Random random = {(uint64_t)_i};
    for (unsigned combination = 0; combination < COMBINATIONS; combination += _i ? 3 : 1) {
        Source sources[SOURCES_MAX];
        Setup setup = any_setup(&random, (CostKind)_i, combination, sources);
        setup.options.moves.adjacency = any_hexagons(&random, &setup.oranges);
        setup.cell_height = 0;
        assert_agrees(&setup, combination);
    }
}

TEST_EACH(map_units_agree_with_a_plain_dijkstra, COST_KINDS)
{
    Random random = {(uint64_t)_i};
    for (unsigned combination = 0; combination < COMBINATIONS; combination += 5) {
        Source sources[SOURCES_MAX];
        Setup setup = any_setup(&random, (CostKind)_i, combination, sources);
        setup.options.moves.unit = UNIT_MAP;
        setup.options.timeline = false;
        assert_agrees(&setup, combination);
    }
}

TEST_EACH(lengths_that_differ_by_row_agree_with_a_plain_dijkstra, COST_KINDS)
{
    Random random = {(uint64_t)_i};
    for (unsigned combination = 0; combination < COMBINATIONS; combination += 5) {
        Source sources[SOURCES_MAX];
        Setup setup = any_setup(&random, (CostKind)_i, combination, sources);
        StepCosts costs = lay_on_earth(&setup);
        assert_agrees(&setup, combination);
        step_costs_free(test_job(), &costs);
    }
}

/* On grids too large for the plain search, whose buckets fill many chunks. */
TEST_EACH(costs_of_one_give_what_the_bfs_gives, ADJACENCIES + 2)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        Setup setup = {any_oranges(&random), NULL,
                       .options = {.moves.adjacency = nth_adjacency(_i),
                                   .until = SPREAD_FOREVER,
                                   .nearest = true,
                                   .flow = true}};
        if (_i >= ADJACENCIES)
            setup.options.moves.adjacency = any_hexagons(&random, &setup.oranges);
        size_t size = size_of(&setup);
        Source sources[SOURCES_MAX];
        add_sources(&random, &setup, sources);
        for (size_t i = 0; i < setup.options.source_count; i++)
            sources[i].minute = 0;
        Terrain terrains[2];
        Spread bfs, dijkstra;
        assert_ok(job, run(job, &setup, &terrains[0], &bfs));
        setup.costs = malloc(size * sizeof(double));
        for (size_t i = 0; i < size; i++)
            setup.costs[i] = 1;
        assert_ok(job, run(job, &setup, &terrains[1], &dijkstra));
        for (size_t i = 0; i < size; i++)
            if (bfs.times[i] != dijkstra.real_times[i] || bfs.nearest[i] != dijkstra.nearest[i] ||
                bfs.flow[i] != dijkstra.flow[i])
                ck_abort_msg("round %d: cell %zu differs", round, i);
        spread_free(job, &bfs);
        spread_free(job, &dijkstra);
        terrain_free(job, &terrains[0]);
        terrain_free(job, &terrains[1]);
        setup_free(&setup);
    }
}

TEST(a_path_over_free_ground_makes_no_detour)
{
    enum { SIDE = 30 };
    Job *job = test_job();
    Setup setup = {oranges_random(&(Random){1}, SIDE, SIDE, 0, 0),
                   calloc(SIDE * SIDE, sizeof(double)),
                   .options = {.until = SPREAD_FOREVER, .paths = true}};
    setup.oranges.cells[0] = ORANGE_ROTTEN;
    Terrain terrain;
    Spread spread;
    size_t length = 0;
    assert_ok(job, run(job, &setup, &terrain, &spread));
    assert_ok(job, path_measure(job, &spread, (Place){20, 7}, &length));
    ck_assert_uint_eq(length, 28);
    spread_free(job, &spread);
    terrain_free(job, &terrain);
    setup_free(&setup);
}

static Status note_region(Job *job, const Region *region, void *sizes)
{
    (void)job;
    ((uint64_t(*)[80])sizes)[region->first.row][region->first.col] = region->size;
    return STATUS_OK;
}

/* Empties the region in `rest`, and returns its size. */
static uint64_t take_region(const Setup *setup, uint8_t *rest, size_t cell)
{
    if (rest[cell] != ORANGE_FRESH)
        return 0;
    rest[cell] = ORANGE_NONE;
    uint64_t size = 1;
    for (int direction = 0; direction < 8; direction++) {
        size_t to = 0;
        double time = 0;
        if (plain_step(setup, cell, direction, &to, &time))
            size += take_region(setup, rest, to);
    }
    return size;
}

TEST(regions_obey_corner_rules_and_hexagons)
{
    Job *job = test_job();
    Random random = {1};
    for (unsigned round = 0; round < 480; round++) {
        size_t rows = 1 + random_below(&random, 12), cols = 1 + random_below(&random, 80);
        Setup setup = {.oranges = oranges_random(&random, rows, cols, 0.3, 0.3)};
        setup.options.moves.adjacency =
            (Adjacency){true, round % 2, .sides_needed = (uint8_t)(round % 3)};
        if (round >= 240)
            setup.options.moves.adjacency = any_hexagons(&random, &setup.oranges);
        CellGrid grid;
        uint64_t sizes[12][80] = {0};
        uint8_t rest[12 * 80];
        memcpy(rest, setup.oranges.cells, rows * cols);
        assert_ok(job, oranges_pack(job, &setup.oranges, &grid));
        assert_ok(job,
                  regions_visit(job, &grid, setup.options.moves.adjacency, note_region, sizes));
        for (size_t i = 0; i < rows * cols; i++)
            if (take_region(&setup, rest, i) != sizes[i / cols][i % cols])
                ck_abort_msg("round %u: the region at cell %zu is wrong", round, i);
        cellgrid_free(job, &grid);
        setup_free(&setup);
    }
}

TEST(a_timeline_of_too_many_minutes_is_refused)
{
    Setup setup = {{(uint8_t[]){ORANGE_ROTTEN, ORANGE_FRESH}, 1, 2},
                   (double[]){1, 1e9},
                   .options = {.until = SPREAD_FOREVER, .timeline = true}};
    Terrain terrain;
    Spread spread;
    assert_status(test_job(), run(test_job(), &setup, &terrain, &spread), STATUS_UNSUPPORTED);
    assert_detail_has(test_job(), "1000000000 minutes");
    terrain_free(test_job(), &terrain);
}

static Status run_and_free(Job *job, const void *setup)
{
    Terrain terrain;
    Spread spread;
    Status status = run(job, setup, &terrain, &spread);
    spread_free(job, &spread);
    terrain_free(job, &terrain);
    return status;
}

TEST_EACH(a_weighted_spread_survives_every_fault, COST_KINDS)
{
    Source sources[SOURCES_MAX];
    Setup setup = any_setup(&(Random){2}, (CostKind)_i, COMBINATIONS / 2 + 13, sources);
    setup.options.nearest = true;
    assert_survives_every_fault(run_and_free, &setup);
    setup_free(&setup);
}

TEST(a_spread_in_degrees_survives_every_fault)
{
    Source sources[SOURCES_MAX];
    Setup setup = any_setup(&(Random){2}, COSTS_DIGITS, 1, sources);
    StepCosts costs = lay_on_earth(&setup);
    assert_survives_every_fault(run_and_free, &setup);
    step_costs_free(test_job(), &costs);
    setup_free(&setup);
}
