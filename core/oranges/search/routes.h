/*
 * Routes: the quickest ways between many pairs of cells of one terrain. A rotten cell is just an
 * open one.
 *
 * A route's minutes have the same digits as the arrival of a spread from its start. Which of
 * several equally quick paths it takes depends on the whole batch, but never on the threads.
 */
#pragma once

#include "core/oranges/terrain/moves.h"

/* Tests may force one of the searches that router.h lists. Requests cannot. */
typedef enum {
    ROUTE_BY_CHOICE,
    ROUTE_BY_SUBGOALS, /* Where they apply. */
    ROUTE_BY_LANDMARKS,
    ROUTE_BY_PLAIN_ASTAR,
    ROUTE_BY_SPREAD,
    ROUTE_METHODS,
} RouteMethod;

typedef struct {
    Moves moves;
    const Place *sources, *targets; /* They lie on the grid, but perhaps on empty cells. */
    size_t source_count, target_count;
    /* From every source to every target. Else the counts are equal, and source i has target i. */
    bool is_matrix;
    bool paths; /* Not for a matrix. */
    RouteMethod method;
} RouteBatch;

typedef enum { WAY_FOUND, WAY_EMPTY_START, WAY_EMPTY_END, WAY_CUT_OFF } WayOutcome;

typedef struct {
    WayOutcome outcome;
    double minutes; /* If it was found. */
    Place *path;    /* If it was found, and paths were asked for: its cells, with both ends. */
    size_t length;
} Way;

/* Takes the ways from one source: one for a pair, or a row of the matrix. They last for the call.
 */
typedef Status WayVisitor(Job *job, size_t source, const Way *ways, void *context);

/*
 * Hands over each source's ways in order, on the calling thread. They come as they are found,
 * because all the paths together may be far larger than the grid. A visitor that fails ends it.
 */
MUST_CHECK Status routes_visit(Job *job, const Terrain *terrain, const RouteBatch *batch,
                               WayVisitor *visit, void *context);
