#include "core/oranges/terrain/moves.h"

#include "core/oranges/terrain/ruler.h"

#include <math.h>

bool moves_are_uniform(const Moves *moves, const Terrain *terrain)
{
    bool plain_diagonals = moves->diagonal_length <= 1 && moves->adjacency.sides_needed == 0;
    return !terrain->costs && moves->unit == UNIT_CELL &&
           (plain_diagonals || !moves->adjacency.diagonal);
}

Status graph_fail_size(Job *job, const BitGrid *grid)
{
    return job_fail(job, STATUS_UNSUPPORTED,
                    "A grid of %zu rows and %zu columns is too large to search. Send a smaller "
                    "one.",
                    grid->height, grid->width);
}

Status graph_of(Job *job, const BitGrid *grid, Adjacency adjacency, GridGraph *graph)
{
    if ((Wide)MAX(grid->height, 1) * MAX(grid->width, 1) > PLACES_MAX)
        return graph_fail_size(job, grid);
    bool of_rows = hex_shifts_rows(adjacency.hex);
    size_t lines = of_rows ? grid->height : grid->width;
    if (adjacency.hex && adjacency.torus && lines % 2)
        return job_fail(job, STATUS_INVALID,
                        "Every other %s of hexagons is shifted, so a torus needs an even number of "
                        "them, not %zu.",
                        of_rows ? "row" : "column", lines);
    *graph = (GridGraph){(uint32_t)grid->height, (uint32_t)grid->width, adjacency};
    return STATUS_OK;
}

size_t graph_neighbors(GridGraph graph, Place place, Place neighbors[static NEIGHBORS_MAX])
{
    const uint8_t *directions = graph_directions(graph, place);
    size_t count = 0;
    for (size_t i = 0; i < graph_direction_count(graph); i++) {
        Place to = graph_move(graph, place, directions[i]);
        if (graph_has(graph, to))
            neighbors[count++] = to;
    }
    return count;
}

bool hex_prefers(const GridGraph *graph, uint32_t cell, Direction one, Direction other)
{
    Place place = graph_place(*graph, cell);
    return graph_heading(*graph, place, one) < graph_heading(*graph, place, other);
}

static StepLengths lengths_in_row(const Ruler *ruler, uint32_t row, double diagonal)
{
    if (!ruler->is_geodesic && ruler->width == ruler->height)
        return (StepLengths){ruler->width, ruler->width, ruler->width * diagonal};
    return (StepLengths){ruler_distance(ruler, row, 0, 1), ruler_distance(ruler, row, -1, 0),
                         ruler_distance(ruler, row, -1, 1) * (diagonal / M_SQRT2)};
}

static Status measure_rows(Job *job, const Ruler *ruler, size_t rows, double diagonal,
                           StepCosts *costs)
{
    costs->by_row = job_alloc(job, rows + 1, sizeof *costs->by_row);
    if (!costs->by_row)
        return STATUS_NO_MEMORY;
    StepLengths *least = &costs->lengths;
    *least = costs->by_row[rows] = lengths_in_row(ruler, 0, diagonal);
    for (size_t row = 0; row < rows; row++) {
        StepLengths lengths = costs->by_row[row] = lengths_in_row(ruler, (uint32_t)row, diagonal);
        least->horizontal = MIN(least->horizontal, lengths.horizontal);
        least->vertical = MIN(least->vertical, lengths.vertical);
        least->diagonal = MIN(least->diagonal, lengths.diagonal);
        TRY(job_poll(job, 400));
    }
    return STATUS_OK;
}

Status step_costs_of(Job *job, const Terrain *terrain, const Moves *moves, StepCosts *costs)
{
    double diagonal = moves->adjacency.hex ? 1 : MAX(moves->diagonal_length, 1);
    *costs = (StepCosts){terrain->costs, moves->step == STEP_MEAN ? 0.5 : 1,
                         .lengths = {1, 1, diagonal}};
    if (moves->adjacency.hex || (!terrain->costs && moves->unit == UNIT_CELL))
        return STATUS_OK;
    Ruler ruler;
    TRY(ruler_of(job, terrain, moves, &ruler));
    if (!ruler.is_geodesic) {
        costs->lengths = lengths_in_row(&ruler, 0, diagonal);
        return STATUS_OK;
    }
    Status status = measure_rows(job, &ruler, terrain->cells.ones.height, diagonal, costs);
    if (status != STATUS_OK)
        step_costs_free(job, costs);
    return status;
}

void step_costs_free(Job *job, StepCosts *costs)
{
    job_free(job, costs->by_row);
    costs->by_row = NULL;
}
