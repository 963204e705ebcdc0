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
 * A subgoal's edges are sorted by the sector into which they lead. A shortest way never turns
 * sharply, so of all those sectors a search follows only the few that lie ahead of it.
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

/* A bit for each Direction from which a shortest way may turn by a right angle at a subgoal. */
typedef struct {
    uint8_t left, right;
} SquareTurns;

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
    SquareTurns *turns;
    uint32_t *first_edges; /* Where each sector of each subgoal begins in `edges`; and one more. */
    EdgeList edges;
    int32_t *components;
    Landmarks landmarks;
} SubgoalGraph;

bool subgoals_apply(const RouteMap *map);

/* It needs freeing after a failure too. */
MUST_CHECK Status subgoal_graph_build(Job *job, const RouteMap *map, size_t landmark_count,
                                      SubgoalGraph *graph);
void subgoal_graph_free(Job *job, SubgoalGraph *graph);

/* Lists the subgoals by way of which a route leaves an open cell, or gets to it. */
MUST_CHECK Status subgoal_graph_link(Job *job, const SubgoalGraph *graph, Place place,
                                     EdgeList *links);

/* Steps and lengths */

/* A step along each axis: -1, 0 or 1. */
typedef struct {
    int down, right;
} Heading;

/* It may be off the grid. */
static inline Place place_after(Place place, Heading heading, uint32_t steps)
{
    return (Place){place.row + (uint32_t)heading.down * steps,
                   place.col + (uint32_t)heading.right * steps};
}

static inline bool can_step(const RouteMap *map, Place from, Heading heading)
{
    Place to = place_after(from, heading, 1);
    return route_map_is_open(map, to) && bitgrid_get(&map->open, to.col, from.row) &&
           bitgrid_get(&map->open, from.col, to.row);
}

typedef struct {
    uint64_t straight, diagonal;
} StepCounts;

/* Adds those of a shortest way over open ground. */
static inline void count_steps(Place one, Place other, StepCounts *counts)
{
    uint32_t rows = distance_between(one.row, other.row);
    uint32_t cols = distance_between(one.col, other.col), diagonals = MIN(rows, cols);
    counts->straight += rows + cols - 2 * diagonals;
    counts->diagonal += diagonals;
}

static inline uint32_t length_between(const SubgoalGraph *graph, Place one, Place other)
{
    StepCounts counts = {0};
    count_steps(one, other, &counts);
    return (uint32_t)(counts.straight * graph->steps.straight +
                      counts.diagonal * graph->steps.diagonal);
}

/* Sectors */

/* Sector 2d is the ray in Direction d, and sector 2d + 1 lies between that ray and the next. */
enum { SECTORS = 2 * NEIGHBORS_MAX };

/* It has no branch, since a search could not predict one. */
static inline unsigned sector_of(Place from, Place to)
{
    static const uint8_t by_quadrant[2][2][5] = {{{0, 1, 2, 3, 4}, {0, 15, 14, 13, 12}},
                                                 {{8, 7, 6, 5, 4}, {8, 9, 10, 11, 12}}};
    int rows = abs((int)to.row - (int)from.row), cols = abs((int)to.col - (int)from.col);
    int off_vertical = (cols > 0) + (cols >= rows) + (cols > rows) + (rows == 0);
    return by_quadrant[to.row > from.row][to.col < from.col][off_vertical];
}

/* Some neighbouring edges of a ring: they may go on from its end to its start. */
typedef struct {
    const Edge *ring;
    uint32_t size, first, count;
} Arc;

static inline Edge arc_edge(Arc arc, uint32_t index)
{
    index += arc.first;
    return arc.ring[index < arc.size ? index : index - arc.size];
}

/*
 * The edges by which a shortest way from `before` may go on from a subgoal. Within an edge, the two
 * kinds of step may come in any order. So each kind that enters the subgoal must be able to turn
 * into each kind that leaves it.
 */
static inline Arc onward_edges(const SubgoalGraph *graph, Place before, uint32_t vertex)
{
    Place at = graph->places[vertex];
    const uint32_t *firsts = graph->first_edges + (size_t)vertex * SECTORS;
    uint32_t size = firsts[SECTORS] - firsts[0];
    Arc arc = {graph->edges.items + firsts[0], size, 0, size};
    if (before.row == at.row && before.col == at.col)
        return arc;
    SquareTurns turns = graph->turns[vertex];
    unsigned sector = sector_of(before, at);
    unsigned left = sector / 2, right = (sector + 1) / 2 % NEIGHBORS_MAX;
    unsigned first = 2 * (right - 1 - (turns.left >> right & 1)) % SECTORS;
    unsigned last = 2 * (left + 1 + (turns.right >> left & 1)) % SECTORS;
    arc.first = firsts[first] - firsts[0];
    arc.count = firsts[last + 1] - firsts[first] + (last < first) * size;
    return arc;
}
