#include "tests/unit/oranges/any_setup.h"

#include "tests/support/test_job.h"

#include <stdlib.h>
#include <string.h>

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

void add_sources(Random *random, Setup *setup, Source sources[SOURCES_MAX])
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

Setup any_setup(Random *random, CostKind kind, unsigned combination, Source sources[SOURCES_MAX])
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

void setup_free(Setup *setup)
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

Status setup_pack(Job *job, const Setup *setup, Terrain *terrain)
{
    *terrain = (Terrain){0};
    TRY(oranges_pack(job, &setup->oranges, &terrain->cells));
    if (setup->costs) {
        terrain->costs = job_alloc(job, size_of(setup), sizeof(double));
        if (!terrain->costs)
            return STATUS_NO_MEMORY;
        memcpy(terrain->costs, setup->costs, size_of(setup) * sizeof(double));
    }
    terrain->georeference = map_of(setup);
    return STATUS_OK;
}

Adjacency any_hexagons(Random *random, const Oranges *oranges)
{
    HexLayout hex = (HexLayout)(HEX_ODD_R + random_below(random, 4));
    size_t lines = hex <= HEX_EVEN_R ? oranges->rows : oranges->cols;
    return (Adjacency){.torus = lines % 2 == 0 && random_chance(random, 0.5), .hex = (uint8_t)hex};
}

StepCosts lay_on_earth(Setup *setup)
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
