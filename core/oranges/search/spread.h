/*
 * How rot spreads: from the rotten oranges to the fresh ones beside them, a step at a time. Where
 * every step takes a minute, that is a breadth-first search (bfs.c). Costs, long diagonals, corner
 * rules and late sources make it Dijkstra's algorithm (dijkstra.c). Both give a Spread.
 */
#pragma once

#include "core/oranges/terrain/moves.h"

#include <math.h>

#define SPREAD_FOREVER ((double)INFINITY)

typedef struct {
    Moves moves;
    double until;                        /* The last minute to run, or SPREAD_FOREVER. */
    bool times, nearest, timeline, flow; /* What to record. */
    bool paths;                          /* Also record what path.h needs. */
    const Source *sources; /* Besides the grid's rotten cells. None lies on an empty cell. */
    size_t source_count;
} SpreadOptions;

/* What an array of cells holds for a cell that is empty, and for one that rot did not reach. */
enum { SPREAD_EMPTY = -2, SPREAD_FRESH = -1 };

typedef struct {
    GridGraph graph;
    Place origin;   /* Of the graph in the terrain: 0, 0 unless it comes from window.h. */
    double elapsed; /* When the last orange rotted. */
    uint64_t rotted, fresh;
    bool finished; /* Nothing more would have rotted. */

    /*
     * An array is NULL unless it was asked for, or was needed to make one that was. The arrays with
     * an item for each cell are in reading order.
     */
    int32_t *times;     /* Each cell's minute, 0 for a source, if each step takes a minute. */
    double *real_times; /* Used in place of `times` for any other spread. */
    int32_t *nearest;   /* Each cell's nearest source, as an index; a tie goes to the lowest. */
    int8_t *flow;       /* The Direction of each cell's parent; SPREAD_FRESH at a source. */
    Place *sources; /* With `nearest`: those of the options, then the grid's in reading order. */
    size_t source_count;
    int32_t *timeline; /* How many rotted in minute 1, in minute 2, and so on. */
    size_t timeline_length;
} Spread;

/* Makes rotten those of the options' sources that start at minute 0. spread_run() does so too. */
MUST_CHECK Status spread_place_sources(Job *job, const SpreadOptions *options, CellGrid *grid);

bool spread_has_late_sources(const SpreadOptions *options);

/* Whether the spread will have `times`, and not `real_times`. */
bool spread_has_unit_steps(const Terrain *terrain, const SpreadOptions *options);

/*
 * Runs the spread, and leaves the terrain's cells as they are at the end. On failure the terrain is
 * fit only to be freed, and the spread is empty.
 */
MUST_CHECK Status spread_run(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread);
void spread_free(Job *job, Spread *spread);

/* The minutes until no orange is fresh, or -1 if one stays so. */
static inline double spread_minutes(const Spread *spread)
{
    return spread->fresh ? -1 : spread->elapsed;
}

/* A cell's `flow` as a reply gives it: the graph_heading() of its parent, if it has one. */
static inline int spread_heading(const Spread *spread, size_t cell)
{
    int flow = (int)spread->flow[cell];
    if (flow < 0 || !spread->graph.adjacency.hex)
        return flow;
    return (int)graph_heading(spread->graph, graph_place(spread->graph, (uint32_t)cell),
                              (Direction)flow);
}

/* A cell's time, of either kind; or SPREAD_EMPTY or SPREAD_FRESH. */
static inline double spread_time(const Spread *spread, size_t cell)
{
    return spread->times ? spread->times[cell] : spread->real_times[cell];
}

/* The time at a place of the terrain, which must lie in the spread's window if it has one. */
static inline double spread_time_at(const Spread *spread, Place place)
{
    Place inside = {place.row - spread->origin.row, place.col - spread->origin.col};
    return spread_time(spread, graph_index(spread->graph, inside));
}
