/*
 * What spread.c shares with the searches behind it.
 *
 * Before a search starts, spread.c has set the spread's graph and made the sources of minute 0
 * rotten in the grid. If the caller wants `nearest`, `flow` or paths, it has listed the `sources`.
 * If there are several, it has also started `nearest`, with each source's index in its cell. After
 * a failure, spread.c frees the spread.
 */
#pragma once

#include "core/oranges/search/relax.h"

/* A vector may be loaded or stored at the last cell, so this many numbers follow an array's end. */
enum { CELL_ARRAY_SLACK = 16 };

/* Makes an array with SPREAD_EMPTY, SPREAD_FRESH, or 0 for a rotten cell, for each cell. */
MUST_CHECK Status cell_array_create(Job *job, const CellGrid *grid, int32_t **array);

MUST_CHECK Status bfs_spread(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread);
MUST_CHECK Status dijkstra_spread(Job *job, Terrain *terrain, SpreadOptions options,
                                  Spread *spread);

/*
 * While Dijkstra's algorithm runs, a cell that it has not found has the time INFINITY. A cell's
 * `flow` is a Direction or FLOW_NO_PARENT, and FLOW_SETTLED is added once it can no longer change.
 */
enum { FLOW_NO_PARENT = NEIGHBORS_MAX, FLOW_SETTLED = 16 };

/* Gives a finished BFS its `flow`, which it does not keep as it goes. */
MUST_CHECK Status flow_from_levels(Job *job, Spread *spread);
/* Once Dijkstra's times are final, sets `flow` and any `nearest` by the ways of fewest steps. */
MUST_CHECK Status flow_from_tight_steps(Job *job, Relaxation relaxation,
                                        const SpreadOptions *options, Steps *steps, Spread *spread);

/* When the source with this index in a spread's `sources` turns rotten. */
static inline double source_minute(const SpreadOptions *options, size_t index)
{
    return index < options->source_count ? options->sources[index].minute : 0;
}

/* Whether a source is the nearest one of its own cell, which a repeated one is not. */
static inline bool spread_source_owns(const Spread *spread, size_t index)
{
    return !spread->nearest ||
           spread->nearest[graph_index(spread->graph, spread->sources[index])] == (int32_t)index;
}
