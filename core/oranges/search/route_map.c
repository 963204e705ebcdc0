#include "core/oranges/search/route_map.h"

static Status find_open_cells(Job *job, RouteMap *map)
{
    const CellGrid *cells = &map->terrain->cells;
    TRY(bitgrid_copy(job, &cells->ones, &map->open));
    for (size_t i = 0; i < bitgrid_word_count(&map->open); i++)
        map->open.words[i] |= cells->twos.words[i];
    return job_poll(job, bitgrid_word_count(&map->open));
}

static Status find_least_cost(Job *job, RouteMap *map)
{
    double least = COST_MAX;
    for (size_t y = 0; y < map->graph.rows; y++)
        for (size_t x = 0; x < map->graph.cols; x += 64) {
            const double *costs = map->costs.cells + y * map->graph.cols + x;
            for (uint64_t rest = bitgrid_row(&map->open, y)[x / 64]; rest; rest &= rest - 1)
                least = MIN(costs[__builtin_ctzll(rest)], least);
            TRY(job_poll(job, 64));
        }
    map->least_cost = least;
    return STATUS_OK;
}

static StepLengths least_lengths(StepLengths lengths, Adjacency adjacency)
{
    if (adjacency.hex)
        return lengths;
    double diagonal = adjacency.diagonal ? lengths.diagonal : INFINITY;
    double horizontal = MIN(lengths.horizontal, diagonal);
    double vertical = MIN(lengths.vertical, diagonal);
    return (StepLengths){horizontal, vertical, MIN(diagonal, horizontal + vertical)};
}

/* Small enough that no path over PLACES_MAX cells outgrows a double's digits. */
static bool is_small_and_whole(double length)
{
    return length <= 1 << 20 && length == floor(length);
}

static bool steps_are_whole(const StepCosts *costs, Adjacency adjacency)
{
    return !costs->cells && !costs->by_row && is_small_and_whole(costs->lengths.horizontal) &&
           is_small_and_whole(costs->lengths.vertical) &&
           (!adjacency.diagonal || is_small_and_whole(costs->lengths.diagonal));
}

Status route_map_init(Job *job, RouteMap *map, const Terrain *terrain, const Moves *moves)
{
    *map = (RouteMap){terrain, *moves, .least_cost = 1};
    TRY(graph_of(job, &terrain->cells.ones, moves->adjacency, &map->graph));
    TRY(step_costs_of(job, terrain, moves, &map->costs));
    map->least_lengths = least_lengths(map->costs.lengths, moves->adjacency);
    map->steps_are_whole = steps_are_whole(&map->costs, moves->adjacency);
    TRY(find_open_cells(job, map));
    return map->costs.cells ? find_least_cost(job, map) : STATUS_OK;
}

void route_map_free(Job *job, RouteMap *map)
{
    bitgrid_free(job, &map->open);
    step_costs_free(job, &map->costs);
}

Status route_map_flood(Job *job, const RouteMap *map, const Source *sources, size_t count,
                       bool paths, Spread *spread)
{
    SpreadOptions options = {.moves = map->moves,
                             .until = SPREAD_FOREVER,
                             .times = true,
                             .paths = paths,
                             .sources = sources,
                             .source_count = count};
    /* A spread rots its terrain, so it gets cells of its own. */
    Terrain terrain = *map->terrain;
    terrain.cells = (CellGrid){0};
    Status status = bitgrid_copy(job, &map->open, &terrain.cells.ones);
    if (status == STATUS_OK)
        status = bitgrid_init(job, &terrain.cells.twos, map->open.width, map->open.height);
    if (status == STATUS_OK)
        status = spread_run(job, &terrain, options, spread);
    cellgrid_free(job, &terrain.cells);
    return status;
}

double route_map_flood_work(const RouteMap *map)
{
    enum { SETUP_WORK = 10000, BFS_CELL_WORK = 3, DIJKSTRA_CELL_WORK = 20 };
    bool is_bfs = moves_are_uniform(&map->moves, map->terrain);
    return SETUP_WORK +
           (double)graph_size(map->graph) * (is_bfs ? BFS_CELL_WORK : DIJKSTRA_CELL_WORK);
}
