/* What the searches for a route share: the terrain as a weighted graph, and one question to it. */
#pragma once

#include "core/oranges/search/frontier.h"
#include "core/oranges/search/routes.h"
#include "core/oranges/search/spread.h"

typedef struct {
    const Terrain *terrain;
    Moves moves;
    GridGraph graph;
    BitGrid open; /* The cells that hold an orange of either kind. */
    StepCosts costs;
    double least_cost; /* Of an open cell. */
    /* No way is shorter than its steps at these lengths, even one that zigzags. */
    StepLengths least_lengths;
    bool steps_are_whole; /* Every sum of their times is exact. */
} RouteMap;

/* It needs freeing after a failure too. */
MUST_CHECK Status route_map_init(Job *job, RouteMap *map, const Terrain *terrain,
                                 const Moves *moves);
void route_map_free(Job *job, RouteMap *map);

/* False for a place off the grid. */
static inline bool route_map_is_open(const RouteMap *map, Place place)
{
    return graph_has(map->graph, place) && bitgrid_get(&map->open, place.col, place.row);
}

/* A spread from these sources alone, which leaves the terrain as it is. */
MUST_CHECK Status route_map_flood(Job *job, const RouteMap *map, const Source *sources,
                                  size_t count, bool paths, Spread *spread);
/* About how much work that is. */
double route_map_flood_work(const RouteMap *map);

static inline uint32_t distance_between(uint32_t one, uint32_t other)
{
    return one < other ? other - one : one - other;
}

/* The length of the shortest way over so many rows and columns of open squares. */
static inline double octile_distance(StepLengths lengths, uint32_t rows, uint32_t cols)
{
    uint32_t diagonals = MIN(rows, cols);
    return diagonals * lengths.diagonal + (rows - diagonals) * lengths.vertical +
           (cols - diagonals) * lengths.horizontal;
}

/* A question to a search, between two open cells, and its answer. */
typedef struct {
    Place from, to;
    bool wants_path;
    double allowance; /* The work that is left. A search that runs out of it gives up. */
    bool is_answered;
    Way way; /* The caller frees its path, after a failure too. */
} RouteQuery;

/* Polls, and takes the work from the query's allowance. */
MUST_CHECK static inline Status route_query_spend(Job *job, RouteQuery *query, uint64_t work)
{
    query->allowance -= (double)work;
    return job_poll(job, work);
}

/* INFINITY says that there is no way. */
static inline void route_query_answer(RouteQuery *query, double minutes)
{
    query->is_answered = true;
    query->way = (Way){minutes == INFINITY ? WAY_CUT_OFF : WAY_FOUND, .minutes = minutes};
}
