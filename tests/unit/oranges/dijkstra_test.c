#include "core/oranges/search/path.h"
#include "core/oranges/search/regions.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_dijkstra.h"
#include "tests/unit/oranges/plain_queue.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    COSTS_NONE,
    COSTS_DIGITS,
    COSTS_TENTHS, /* Whose sums tie on paper, but not as doubles. */
    COSTS_TINY,
    COSTS_WITH_ZEROS,
    COSTS_MOSTLY_ZERO,
    COSTS_OF_ANY_SIZE,
    COSTS_WITH_WALLS,
    COSTS_PAST_PRECISION, /* Where adding a step no longer changes a time. */
    COST_KINDS,
} CostKind;

static double any_cost(Random *random, CostKind kind)
{
    double digit = (double)(1 + random_below(random, 9));
    switch (kind) {
    case COSTS_TENTHS:
        return digit / 10;
    case COSTS_TINY:
        return digit * 1e-8;
    case COSTS_WITH_ZEROS:
        return (double)random_below(random, 4);
    case COSTS_MOSTLY_ZERO:
        return random_chance(random, 0.6) ? 0 : 1;
    case COSTS_OF_ANY_SIZE:
        return pow(10, (double)random_below(random, 6001) / 1000 - 3);
    case COSTS_WITH_WALLS:
        return random_chance(random, 0.35) ? 1e6 : digit;
    case COSTS_PAST_PRECISION:
        return random_chance(random, 0.35) ? 1e30 : digit;
    default:
        return digit;
    }
}

enum { SOURCES_MAX = 6 };

static size_t size_of(const Setup *setup)
{
    return setup->oranges.rows * setup->oranges.cols;
}

/* Some of them repeat a place, and some lie on the grid's own. */
static void add_sources(Random *random, Setup *setup, Source sources[SOURCES_MAX])
{
    static const double minutes[] = {0, 0, 0, 0, 0.5, 1, 2, 3, 7, 20, 5000};
    size_t choices = random_chance(random, 0.3) ? 1 : COUNT_OF(minutes);
    Place place = {0};
    setup->options.sources = sources;
    for (size_t i = 1 + random_below(random, SOURCES_MAX); i > 0; i--) {
        if (random_chance(random, 0.8))
            place = (Place){(uint32_t)random_below(random, setup->oranges.rows),
                            (uint32_t)random_below(random, setup->oranges.cols)};
        if (*oranges_at(&setup->oranges, place.row, place.col) != ORANGE_NONE)
            sources[setup->options.source_count++] =
                (Source){place, minutes[random_below(random, choices)]};
    }
}

/* Takes the next digit, in the given base, of a number that stands for a combination. */
static unsigned take(unsigned *combination, unsigned choices)
{
    unsigned choice = *combination % choices;
    *combination /= choices;
    return choice;
}

enum { COMBINATIONS = ADJACENCIES * 3 * 3 * 2 * 2 * 2 };

static Setup any_setup(Random *random, CostKind kind, unsigned combination,
                       Source sources[SOURCES_MAX])
{
    static const double diagonals[] = {0, M_SQRT2, 2.5}, empty[] = {0, 0.15, 0.4};
    static const double heights[] = {0x1p-10, 0.625, 3};
    size_t rows = 1 + random_below(random, 18), cols = 1 + random_below(random, 18);
    if (random_chance(random, 0.05))
        cols += 55;
    Setup setup = {.oranges = oranges_random(random, rows, cols, empty[random_below(random, 3)],
                                             random_chance(random, 0.5) ? 0.03 : 0)};
    setup.oranges.cells[random_below(random, rows * cols)] = ORANGE_ROTTEN;
    setup.costs = kind == COSTS_NONE ? NULL : malloc(rows * cols * sizeof(double));
    for (size_t i = 0; setup.costs && i < rows * cols; i++)
        setup.costs[i] = any_cost(random, kind);

    SpreadOptions *options = &setup.options;
    options->moves.adjacency = nth_adjacency((int)take(&combination, ADJACENCIES));
    options->moves.adjacency.sides_needed = (uint8_t)take(&combination, 3);
    options->moves.diagonal_length = diagonals[take(&combination, 3)];
    options->moves.step = take(&combination, 2) ? STEP_MEAN : STEP_ENTER;
    options->until = take(&combination, 2) ? (double)random_below(random, 25) / 2 : SPREAD_FOREVER;
    if (take(&combination, 2))
        add_sources(random, &setup, sources);
    if (kind == COSTS_TINY && options->until != SPREAD_FOREVER)
        options->until = 2 * options->until / 1e8;
    if (random_chance(random, 0.3))
        setup.cell_height = heights[random_below(random, COUNT_OF(heights))];
    options->times = true;
    options->timeline = kind < COSTS_WITH_WALLS;
    return setup;
}

static void setup_free(Setup *setup)
{
    oranges_free(&setup->oranges);
    free(setup->costs);
}

static Georeference map_of(const Setup *setup)
{
    if (setup->by_row)
        return (Georeference){.cell_width = 2, .cell_height = 3, .top = 80, .degrees = true};
    double aspect = setup->cell_height ? setup->cell_height : 1;
    return (Georeference){.cell_width = SETUP_CELL_WIDTH, .cell_height = SETUP_CELL_WIDTH * aspect};
}

/* The terrain needs freeing after a failure too. */
static Status run(Job *job, const Setup *setup, Terrain *terrain, Spread *spread)
{
    *terrain = (Terrain){0};
    *spread = (Spread){0};
    TRY(oranges_pack(job, &setup->oranges, &terrain->cells));
    if (setup->costs) {
        terrain->costs = job_alloc(job, size_of(setup), sizeof(double));
        if (!terrain->costs)
            return STATUS_NO_MEMORY;
        memcpy(terrain->costs, setup->costs, size_of(setup) * sizeof(double));
    }
    terrain->georeference = map_of(setup);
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

/* A torus where one fits, every other time. */
static Adjacency any_hexagons(Random *random, const Oranges *oranges)
{
    HexLayout hex = (HexLayout)(HEX_ODD_R + random_below(random, 4));
    size_t lines = hex <= HEX_EVEN_R ? oranges->rows : oranges->cols;
    return (Adjacency){.torus = lines % 2 == 0 && random_chance(random, 0.5), .hex = (uint8_t)hex};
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

static StepCosts lay_on_earth(Setup *setup)
{
    Moves *moves = &setup->options.moves;
    moves->unit = UNIT_MAP;
    moves->adjacency.torus = setup->options.timeline = false;
    Terrain terrain = {.cells.ones.height = setup->oranges.rows,
                       .georeference = map_of(&(Setup){.by_row = &(StepLengths){0}})};
    StepCosts costs;
    assert_ok(test_job(), step_costs_of(test_job(), &terrain, moves, &costs));
    setup->by_row = costs.by_row;
    return costs;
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
