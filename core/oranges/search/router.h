/*
 * Which search answers a route, and what a batch prepares for it.
 *
 * There are three searches, and each takes over where the one before does not apply or gives up:
 *
 * 1. A* over the subgoal graph, if the batch has built one.
 * 2. A* over the cells, with landmarks if the batch has built them.
 * 3. A spread over the whole map. It costs far less for each cell than A*, and serves all the
 *    targets of one source at once.
 *
 * The first two give up when they have done half of a spread's work. So no source costs much more
 * than a spread, however the map misleads them.
 *
 * Preparation costs several spreads. A batch first tries a sample of its routes without any, and
 * prepares only if the rest would cost more than that. All of these choices follow counted work,
 * and the workers have no part in them.
 */
#pragma once

#include "core/oranges/search/astar.h"
#include "core/oranges/search/subgoal_search.h"

/* What a batch knows of its map. Once it is built, any thread may read it. */
typedef struct {
    const RouteBatch *batch;
    RouteMap map;
    SubgoalGraph subgoals; /* Zeroed if there is none. */
    CellGuide guide;
} Atlas;

/* It needs freeing after a failure too. */
MUST_CHECK Status atlas_build(Job *job, const Terrain *terrain, const RouteBatch *batch,
                              Atlas *atlas);
void atlas_free(Job *job, Atlas *atlas);

/* The memory that one thread's searches use again and again. It starts zeroed. */
typedef struct {
    Frontier over_subgoals, over_cells;
    EdgeList links;
} Router;

void router_free(Job *job, Router *router);

static inline size_t batch_ways_per_source(const RouteBatch *batch)
{
    return batch->is_matrix ? batch->target_count : 1;
}

/* Finds the ways from one of the batch's sources. After a failure, they hold no paths. */
MUST_CHECK Status router_find_ways(Job *job, const Atlas *atlas, Router *router, size_t source,
                                   Way *ways);
void ways_free_paths(Job *job, Way *ways, size_t count);
