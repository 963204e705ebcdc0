#include "core/oranges/search/router.h"

#include "core/oranges/search/path.h"

enum {
    SAMPLE_SIZE = 16,
    /* A landmark costs one search of its whole graph, and saves a part of one on each route. */
    ROUTES_A_LANDMARK = 4,
    SUBGOAL_CELL_WORK = 5, /* Building the graph, for each cell of a usual map. */
    QUERY_WORK = 200,
};

/* One route */

static Place target_of(const RouteBatch *batch, size_t source, size_t index)
{
    return batch->targets[batch->is_matrix ? index : source];
}

static Status search(Job *job, const Atlas *atlas, Router *router, RouteQuery *query)
{
    const RouteMap *map = &atlas->map;
    TRY(route_query_spend(job, query, QUERY_WORK));
    if (!route_map_is_open(map, query->from) || !route_map_is_open(map, query->to)) {
        query->way.outcome = route_map_is_open(map, query->from) ? WAY_EMPTY_END : WAY_EMPTY_START;
        query->is_answered = true;
        return STATUS_OK;
    }
    /* Over cells of no cost, only a spread finds the quickest way that has the fewest steps. */
    if (atlas->batch->method == ROUTE_BY_SPREAD || (query->wants_path && map->least_cost == 0))
        return STATUS_OK;
    if (atlas->subgoals.map)
        TRY(subgoal_search(job, &atlas->subgoals, &router->over_subgoals, &router->links, query));
    if (query->is_answered || query->allowance < 0)
        return STATUS_OK;
    return astar_search(job, map, &atlas->guide, &router->over_cells, query);
}

/* The ways from one source */

static Status read_way(Job *job, const Spread *spread, Place target, bool wants_path, Way *way)
{
    way->minutes = spread_time(spread, graph_index(spread->graph, target));
    if (way->minutes < 0)
        way->outcome = way->minutes == SPREAD_EMPTY ? WAY_EMPTY_END : WAY_CUT_OFF;
    if (way->minutes < 0 || !wants_path)
        return job_poll(job, 10);
    TRY(path_measure(job, spread, target, &way->length));
    way->path = job_alloc(job, way->length, sizeof *way->path);
    return way->path ? path_trace(job, spread, target, way->length, way->path) : STATUS_NO_MEMORY;
}

/* Finds the ways from number `first` on. */
static Status flood(Job *job, const Atlas *atlas, size_t source, size_t first, Way *ways)
{
    const RouteBatch *batch = atlas->batch;
    Spread spread = {0};
    Status status = route_map_flood(job, &atlas->map, &(Source){batch->sources[source], 0}, 1,
                                    batch->paths, &spread);
    for (size_t i = first; i < batch_ways_per_source(batch) && status == STATUS_OK; i++)
        status = read_way(job, &spread, target_of(batch, source, i), batch->paths, &ways[i]);
    spread_free(job, &spread);
    return status;
}

static Status find_ways(Job *job, const Atlas *atlas, Router *router, size_t source, Way *ways)
{
    const RouteBatch *batch = atlas->batch;
    size_t count = batch_ways_per_source(batch);
    /* Half of it is paid out by the target, so that a row which is too costly shows it early. */
    double allowance = batch->method ? INFINITY : route_map_flood_work(&atlas->map) / 2;
    double left = allowance / 2;
    for (size_t i = 0; i < count; i++) {
        RouteQuery query = {batch->sources[source], target_of(batch, source, i), batch->paths,
                            .allowance = left + allowance / 2 / (double)count};
        Status status = search(job, atlas, router, &query);
        ways[i] = query.way;
        TRY(status);
        if (!query.is_answered)
            return flood(job, atlas, source, i, ways);
        left = query.allowance;
    }
    return STATUS_OK;
}

Status router_find_ways(Job *job, const Atlas *atlas, Router *router, size_t source, Way *ways)
{
    size_t count = batch_ways_per_source(atlas->batch);
    for (size_t i = 0; i < count; i++)
        ways[i] = (Way){0};
    Status status = find_ways(job, atlas, router, source, ways);
    if (status != STATUS_OK)
        ways_free_paths(job, ways, count);
    return status;
}

void ways_free_paths(Job *job, Way *ways, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        job_free(job, ways[i].path);
        ways[i].path = NULL;
    }
}

void router_free(Job *job, Router *router)
{
    frontier_free(job, &router->over_subgoals);
    frontier_free(job, &router->over_cells);
    job_free(job, router->links.items);
    *router = (Router){0};
}

/* Preparation */

typedef struct {
    bool has_subgoals, has_guide;
    size_t landmark_count;
} Plan;

/* Whether the batch would take less than this much work as it is, judged by a sample of it. */
static Status is_cheaper_than(Job *job, const Atlas *atlas, double work, bool *is_cheaper)
{
    const RouteBatch *batch = atlas->batch;
    size_t per_source = batch_ways_per_source(batch);
    double routes = (double)batch->source_count * (double)per_source;
    size_t samples = (size_t)MIN(routes, SAMPLE_SIZE);
    RouteQuery query = {.allowance = work * (double)samples / routes, .is_answered = true};
    Router router = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < samples && query.is_answered && status == STATUS_OK; i++) {
        size_t source = batch->source_count * (2 * i + 1) / (2 * samples);
        /* From the other end, since a matrix often has the same places along both sides. */
        Place target = target_of(batch, source, per_source * (samples - 1 - i) / samples);
        query = (RouteQuery){batch->sources[source], target, .allowance = query.allowance};
        status = search(job, atlas, &router, &query);
    }
    router_free(job, &router);
    *is_cheaper = query.is_answered;
    return status;
}

static Status choose_plan(Job *job, const Atlas *atlas, Plan *plan)
{
    const RouteBatch *batch = atlas->batch;
    const RouteMap *map = &atlas->map;
    *plan = (Plan){0};
    double routes = (double)batch->source_count * (double)batch_ways_per_source(batch);
    if (routes == 0 || (batch->paths && map->least_cost == 0))
        return STATUS_OK;
    bool by_subgoals = subgoals_apply(map);
    /* Over the cells, a row of a matrix never costs more than one spread. */
    double searches = by_subgoals ? routes : (double)batch->source_count;
    size_t landmarks = (size_t)MIN(searches / ROUTES_A_LANDMARK, LANDMARKS_MAX);
    double flood_work = route_map_flood_work(map);
    double work = by_subgoals ? (double)graph_size(map->graph) * SUBGOAL_CELL_WORK
                              : flood_work * (double)landmarks;
    if ((!by_subgoals && landmarks < LANDMARK_GROUP) ||
        work > flood_work * (double)batch->source_count)
        return STATUS_OK;
    bool is_cheaper = false;
    TRY(is_cheaper_than(job, atlas, work, &is_cheaper));
    if (!is_cheaper)
        *plan = (Plan){by_subgoals, !by_subgoals, landmarks};
    return STATUS_OK;
}

static Plan forced_plan(const Atlas *atlas)
{
    RouteMethod method = atlas->batch->method;
    bool has_subgoals = method == ROUTE_BY_SUBGOALS && subgoals_apply(&atlas->map);
    return (Plan){has_subgoals, method == ROUTE_BY_LANDMARKS, 2 * (size_t)LANDMARK_GROUP};
}

static void forget_preparation(Job *job, Atlas *atlas)
{
    subgoal_graph_free(job, &atlas->subgoals);
    cell_guide_free(job, &atlas->guide);
}

/* It only saves time. So it leaves half of the memory to the rest, and is dropped if that is too
 * little. */
static Status prepare(Job *job, Atlas *atlas, Plan plan)
{
    size_t limit = job->memory_limit;
    job->memory_limit -= (limit - job->memory_used) / 2;
    Status status = STATUS_OK;
    if (plan.has_subgoals)
        status = subgoal_graph_build(job, &atlas->map, plan.landmark_count, &atlas->subgoals);
    else if (plan.has_guide)
        status = cell_guide_build(job, &atlas->map, plan.landmark_count, &atlas->guide);
    job->memory_limit = limit;
    if (status != STATUS_NO_MEMORY)
        return status;
    forget_preparation(job, atlas);
    return STATUS_OK;
}

Status atlas_build(Job *job, const Terrain *terrain, const RouteBatch *batch, Atlas *atlas)
{
    *atlas = (Atlas){.batch = batch};
    TRY(route_map_init(job, &atlas->map, terrain, &batch->moves));
    Plan plan = forced_plan(atlas);
    if (batch->method == ROUTE_BY_CHOICE)
        TRY(choose_plan(job, atlas, &plan));
    return prepare(job, atlas, plan);
}

void atlas_free(Job *job, Atlas *atlas)
{
    forget_preparation(job, atlas);
    route_map_free(job, &atlas->map);
}
