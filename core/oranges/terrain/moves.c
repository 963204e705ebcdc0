#include "core/oranges/terrain/moves.h"

#include <math.h>

bool moves_are_uniform(const Moves *moves, const Terrain *terrain)
{
    bool plain_diagonals = moves->diagonal_length <= 1 && moves->adjacency.sides_needed == 0;
    return !terrain->costs && (plain_diagonals || !moves->adjacency.diagonal);
}

Status graph_fail_size(Job *job, const BitGrid *grid)
{
    return job_fail(job, STATUS_UNSUPPORTED,
                    "A grid of %zu rows and %zu columns is too large to spread rot in. Send a "
                    "smaller one.",
                    grid->height, grid->width);
}

Status graph_of(Job *job, const BitGrid *grid, Adjacency adjacency, GridGraph *graph)
{
    if ((Wide)MAX(grid->height, 1) * MAX(grid->width, 1) > PLACES_MAX)
        return graph_fail_size(job, grid);
    *graph = (GridGraph){(uint32_t)grid->height, (uint32_t)grid->width, adjacency};
    return STATUS_OK;
}

size_t graph_neighbors(GridGraph graph, Place place, Place neighbors[static NEIGHBORS_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < graph_direction_count(graph); i++) {
        Place to = graph_move(graph, place, preferred_directions[i]);
        if (graph_has(graph, to))
            neighbors[count++] = to;
    }
    return count;
}

Status step_costs_of(Job *job, const Terrain *terrain, const Moves *moves, StepCosts *costs)
{
    double width = terrain->georeference.cell_width, height = terrain->georeference.cell_height;
    double diagonal = MAX(moves->diagonal_length, 1);
    *costs = (StepCosts){terrain->costs, moves->step == STEP_MEAN ? 0.5 : 1, {1, diagonal}};
    if (!terrain->costs || height == width)
        return STATUS_OK;
    double aspect = height / width;
    if (!(aspect >= 1 / CELL_ASPECT_MAX && aspect <= CELL_ASPECT_MAX))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The cells are %g wide and %g high, but one side may be at most %g times "
                        "the other.",
                        width, height, CELL_ASPECT_MAX);
    costs->lengths = (StepLengths){aspect, sqrt(1 + aspect * aspect) * (diagonal / M_SQRT2)};
    return STATUS_OK;
}
