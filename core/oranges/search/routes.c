#include "core/oranges/search/routes.h"

#include "core/oranges/search/path.h"

typedef struct {
    const Terrain *terrain;
    const RouteBatch *batch;
    Terrain flooded; /* A spread rots its terrain, so it gets cells of its own. */
    Spread spread;
    Way *ways;
} Router;

static bool is_open(const Terrain *terrain, Place place)
{
    return bitgrid_get(&terrain->cells.ones, place.col, place.row) ||
           bitgrid_get(&terrain->cells.twos, place.col, place.row);
}

static Status flood_from(Job *job, Router *router, Place source)
{
    const CellGrid *cells = &router->terrain->cells;
    CellGrid *copy = &router->flooded.cells;
    TRY(bitgrid_copy(job, &cells->ones, &copy->ones));
    TRY(bitgrid_init(job, &copy->twos, cells->ones.width, cells->ones.height));
    for (size_t i = 0; i < bitgrid_word_count(&cells->twos); i++)
        copy->ones.words[i] |= cells->twos.words[i];
    SpreadOptions options = {.moves = router->batch->moves,
                             .until = SPREAD_FOREVER,
                             .times = true,
                             .paths = router->batch->paths,
                             .sources = &(Source){source, 0},
                             .source_count = 1};
    return spread_run(job, &router->flooded, options, &router->spread);
}

static Status read_way(Job *job, const Router *router, Place target, Way *way)
{
    const Spread *spread = &router->spread;
    way->minutes = spread_time(spread, graph_index(spread->graph, target));
    if (way->minutes < 0)
        way->outcome = way->minutes == SPREAD_EMPTY ? WAY_EMPTY_END : WAY_CUT_OFF;
    if (way->minutes < 0 || !router->batch->paths)
        return job_poll(job, 10);
    TRY(path_measure(job, spread, target, &way->length));
    way->path = job_alloc(job, way->length, sizeof *way->path);
    return way->path ? path_trace(job, spread, target, way->length, way->path) : STATUS_NO_MEMORY;
}

static Status find_ways(Job *job, Router *router, Place source, const Place *targets, size_t count)
{
    bool can_start = is_open(router->terrain, source);
    for (size_t i = 0; i < count; i++)
        router->ways[i] = (Way){.outcome = can_start ? WAY_FOUND : WAY_EMPTY_START};
    if (!can_start)
        return job_poll(job, 10 + count);
    TRY(flood_from(job, router, source));
    for (size_t i = 0; i < count; i++)
        TRY(read_way(job, router, targets[i], &router->ways[i]));
    return STATUS_OK;
}

Status routes_visit(Job *job, const Terrain *terrain, const RouteBatch *batch, WayVisitor *visit,
                    void *context)
{
    size_t count = batch->is_matrix ? batch->target_count : 1;
    Router router = {terrain, batch, *terrain, .ways = job_alloc(job, count, sizeof(Way))};
    Status status = router.ways ? STATUS_OK : STATUS_NO_MEMORY;
    for (size_t i = 0; i < batch->source_count && status == STATUS_OK; i++) {
        router.flooded.cells = (CellGrid){0};
        status = find_ways(job, &router, batch->sources[i],
                           batch->is_matrix ? batch->targets : &batch->targets[i], count);
        if (status == STATUS_OK)
            status = visit(job, i, router.ways, context);
        for (size_t j = 0; j < count; j++)
            job_free(job, router.ways[j].path);
        spread_free(job, &router.spread);
        cellgrid_free(job, &router.flooded.cells);
    }
    job_free(job, router.ways);
    return status;
}
