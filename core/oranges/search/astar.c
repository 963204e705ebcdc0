#include "core/oranges/search/astar.h"

#include "core/oranges/search/regions.h"

enum { EXPANSION_WORK = 120, PATH_CELL_WORK = 10 };

/* The guide */

static Status copy_times(Job *job, const Spread *spread, double *times)
{
    for (size_t cell = 0; cell < graph_size(spread->graph); cell++) {
        times[cell] = spread_time(spread, cell);
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

static Status measure_cells(Job *job, const void *graph, const uint32_t *cells, size_t count,
                            double *times)
{
    const RouteMap *map = graph;
    Source *sources = job_alloc(job, count, sizeof *sources);
    if (!sources)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        sources[i] = (Source){graph_place(map->graph, cells[i]), 0};
    Spread spread = {0};
    Status status = route_map_flood(job, map, sources, count, false, &spread);
    if (status == STATUS_OK)
        status = copy_times(job, &spread, times);
    spread_free(job, &spread);
    job_free(job, sources);
    return status;
}

static Status label_components(Job *job, const RouteMap *map, CellGuide *guide)
{
    CellGrid cells = {.ones = map->open};
    TRY(bitgrid_init(job, &cells.twos, map->open.width, map->open.height));
    Status status = regions_label(job, &cells, map->graph.adjacency, &guide->components);
    bitgrid_free(job, &cells.twos);
    return status;
}

Status cell_guide_build(Job *job, const RouteMap *map, size_t landmark_count, CellGuide *guide)
{
    TRY(label_components(job, map, guide));
    LandmarkGraph graph = {map,
                           measure_cells,
                           graph_size(map->graph),
                           guide->components,
                           .is_symmetric = !map->costs.cells || map->moves.step == STEP_MEAN,
                           .steps_are_whole = map->steps_are_whole};
    return landmarks_build(job, graph, landmark_count, &guide->landmarks);
}

void cell_guide_free(Job *job, CellGuide *guide)
{
    job_free(job, guide->components);
    landmarks_free(job, &guide->landmarks);
    *guide = (CellGuide){0};
}

/* Estimates */

typedef struct {
    Job *job;
    const RouteMap *map;
    const Landmarks *landmarks;
    Frontier *frontier;
    Place goal;
    LandmarkRow goal_row;
} CellSearch;

/* On a torus, the shorter way round. */
static uint64_t distance_around(uint64_t one, uint64_t other, uint64_t side, bool torus)
{
    uint64_t distance = one < other ? other - one : one - other;
    return torus ? MIN(distance, side - distance) : distance;
}

/* A step to the next line of hexagons also goes half a cell along it. */
static double hex_distance(GridGraph graph, Place one, Place other)
{
    HexLayout hex = graph.adjacency.hex;
    bool torus = graph.adjacency.torus, is_shifted = hex_is_shifted(hex, one);
    bool other_is_shifted = hex_is_shifted(hex, other);
    if (!hex_shifts_rows(hex)) {
        one = (Place){one.col, one.row};
        other = (Place){other.col, other.row};
        graph = (GridGraph){graph.cols, graph.rows, graph.adjacency};
    }
    uint64_t lines = distance_around(one.row, other.row, graph.rows, torus);
    uint64_t halves = distance_around(2 * (uint64_t)one.col + is_shifted,
                                      2 * (uint64_t)other.col + other_is_shifted,
                                      2 * (uint64_t)graph.cols, torus);
    return (double)(lines + MAX(halves, lines)) / 2;
}

/* The length of the way, if no cell were empty. */
static double open_distance(const RouteMap *map, Place one, Place other)
{
    GridGraph graph = map->graph;
    if (graph.adjacency.hex)
        return hex_distance(graph, one, other);
    bool torus = graph.adjacency.torus;
    return octile_distance(map->least_lengths,
                           (uint32_t)distance_around(one.row, other.row, graph.rows, torus),
                           (uint32_t)distance_around(one.col, other.col, graph.cols, torus));
}

static void estimate(const CellSearch *search, const Place *places, Advances *advances)
{
    /* Near the least double, a rounding can take most of a step's time. */
    double cost = search->map->least_cost < 1e-200 ? 0 : search->map->least_cost;
    for (size_t i = 0; i < advances->count; i++)
        advances->estimates[i] = cost * open_distance(search->map, places[i], search->goal);
    landmarks_raise(search->landmarks, &search->goal_row, advances->vertices, advances->count,
                    advances->estimates);
}

/* The search */

static bool passes_corner(const RouteMap *map, Place from, Place to)
{
    return corner_is_passable(map->graph.adjacency, bitgrid_get(&map->open, to.col, from.row),
                              bitgrid_get(&map->open, from.col, to.row));
}

static Status expand(CellSearch *search, uint32_t cell)
{
    const RouteMap *map = search->map;
    const StepCosts *costs = &map->costs;
    GridGraph graph = map->graph;
    Place from = graph_place(graph, cell);
    const uint8_t *directions = graph_directions(graph, from);
    double now = frontier_label(search->frontier, cell)->time;
    double left = costs->cells ? costs->cells[cell] : 1;
    Place places[NEIGHBORS_MAX];
    Advances advances;
    advances_start(&advances, cell);
    for (size_t i = 0; i < graph_direction_count(graph); i++) {
        Direction direction = directions[i];
        Place to = places[advances.count] = graph_move(graph, from, direction);
        if (!route_map_is_open(map, to) || (direction % 2 && !passes_corner(map, from, to)))
            continue;
        uint32_t next = (uint32_t)graph_index(graph, to);
        double entered = costs->cells ? costs->cells[next] : 1;
        double length = step_length(costs, from.row, direction);
        frontier_try(search->frontier, &advances, next,
                     now + step_time(costs, left, entered, length));
    }
    estimate(search, places, &advances);
    return frontier_advance(search->job, search->frontier, &advances);
}

static Status trace(Job *job, GridGraph graph, const Frontier *frontier, Way *way)
{
    for (uint32_t cell = frontier->last; cell != NO_VERTEX; way->length++) {
        cell = frontier_label(frontier, cell)->parent;
        TRY(job_poll(job, PATH_CELL_WORK));
    }
    way->path = job_alloc(job, way->length, sizeof *way->path);
    if (!way->path)
        return STATUS_NO_MEMORY;
    uint32_t cell = frontier->last;
    for (size_t i = way->length; i-- > 0; cell = frontier_label(frontier, cell)->parent) {
        way->path[i] = graph_place(graph, cell);
        TRY(job_poll(job, PATH_CELL_WORK));
    }
    return STATUS_OK;
}

Status astar_search(Job *job, const RouteMap *map, const CellGuide *guide, Frontier *frontier,
                    RouteQuery *query)
{
    uint32_t start = (uint32_t)graph_index(map->graph, query->from);
    uint32_t goal = (uint32_t)graph_index(map->graph, query->to);
    if (guide->components && guide->components[start] != guide->components[goal]) {
        route_query_answer(query, INFINITY);
        return STATUS_OK;
    }
    CellSearch search = {job, map, &guide->landmarks, frontier, query->to, landmarks_far_row()};
    landmarks_lead_to(&guide->landmarks, goal, 0, &search.goal_row);
    TRY(frontier_start(job, frontier, graph_size(map->graph), map->steps_are_whole));
    TRY(frontier_advance(job, frontier, &(Advances){NO_VERTEX, 1, .vertices = {start}}));
    for (uint32_t cell; (cell = frontier_next(frontier)) != NO_VERTEX;) {
        if (query->allowance < 0)
            return STATUS_OK;
        if (cell == goal)
            frontier_arrive(frontier, goal, frontier_label(frontier, goal)->time);
        else
            TRY(expand(&search, cell));
        TRY(route_query_spend(job, query, EXPANSION_WORK));
    }
    route_query_answer(query, frontier->best);
    bool has_path = query->wants_path && query->way.outcome == WAY_FOUND;
    return has_path ? trace(job, map->graph, frontier, &query->way) : STATUS_OK;
}
