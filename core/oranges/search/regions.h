/* The connected groups of fresh oranges. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/oranges/terrain/moves.h"

typedef struct {
    uint64_t size;
    Place first; /* Its first cell, in reading order. */
    Rect bounds; /* It never wraps: a region that crosses a seam of a torus spans the grid. */
} Region;

typedef Status RegionVisitor(Job *job, const Region *region, void *context);

/*
 * Hands over each region as it is found, in reading order of `first`, because a list of them could
 * be far larger than the grid. A visitor that fails ends the search.
 */
MUST_CHECK Status regions_visit(Job *job, const CellGrid *grid, Adjacency adjacency,
                                RegionVisitor *visit, void *context);

/*
 * Makes an array with each fresh cell's region, counted in that order. An empty cell has
 * SPREAD_EMPTY, and a rotten one -1. The caller frees it, after a failure too.
 */
MUST_CHECK Status regions_label(Job *job, const CellGrid *grid, Adjacency adjacency,
                                int32_t **labels);
