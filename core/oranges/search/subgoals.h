/*
 * A subgoal graph (Uras, Koenig and Hernández, 2013), for maps of squares without costs.
 *
 * Across open ground there are countless equally short ways, and A* wastes its time on them. But a
 * shortest way needs to bend only where it goes round a corner of a wall. The cells beside such
 * corners are the subgoals. Two of them share an edge if every shortest way between them is clear
 * of walls and of other subgoals. A route joins its two ends to that graph in the same way, and
 * searches there with landmarks: it then visits hundreds of vertices where A* visits 100,000 cells.
 *
 * This needs diagonal steps that cut no corner. Four neighbours are such moves too: their diagonal
 * is just two straight steps.
 *
 * Many ways through the graph tie as well. With rounded sums a search could not tell a tie from a
 * narrow win, and would have to follow them all. So its lengths are whole numbers: the diagonal is
 * replaced by a fraction so near to it that no two paths change places.
 */
#pragma once

#include "core/oranges/search/landmarks.h"
#include "core/oranges/search/route_map.h"

typedef struct {
    uint32_t to, length;
} Edge;

typedef struct {
    Edge *items;
    size_t count, capacity;
} EdgeList;

/* Whole lengths for the two kinds of step, which rank paths just as the true lengths do. */
typedef struct {
    uint32_t straight, diagonal;
    double valid_below; /* The length of path up to which that is certain. */
} WholeSteps;

/* The subgoals are numbered in reading order. */
typedef struct {
    const RouteMap *map;
    WholeSteps steps;
    BitGrid corners; /* The subgoals. */
    uint32_t *ranks; /* For each word of `corners`, how many come before it. */
    /* The open cells that are no subgoals, and the same with rows and columns swapped. */
    BitGrid plain, plain_transposed;
    size_t count;
    Place *places;
    size_t *first_edges; /* Where each subgoal's neighbours begin in `edges`, and one more. */
    EdgeList edges;
    int32_t *components;
    Landmarks landmarks;
} SubgoalGraph;

bool subgoals_apply(const RouteMap *map);

/* It needs freeing after a failure too. */
MUST_CHECK Status subgoals_build(Job *job, const RouteMap *map, size_t landmark_count,
                                 SubgoalGraph *graph);
void subgoals_free(Job *job, SubgoalGraph *graph);

/*
 * It adds up a path's length in another order than a spread does. So it also gives up in the rare
 * case that the difference could show in the digits of the minutes. `links` is room to work in.
 */
MUST_CHECK Status subgoals_search(Job *job, const SubgoalGraph *graph, Frontier *frontier,
                                  EdgeList *links, RouteQuery *query);
