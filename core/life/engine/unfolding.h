/* A grid whose edges are joined, laid out on the plane among the images that its edges show. */
#pragma once

#include "core/life/cells/pattern.h"

/* The shortest distance from an edge to the one opposite. */
int64_t unfolding_lap(const Surface *surface);

/* Whether the pattern's cells, which have these bounds, can be unfolded. */
bool unfolding_is_exact(const Pattern *pattern, Rect bounds);

/*
 * Makes a tree of the cells, which must be one, and of their images within a margin of at most a
 * lap. For that many generations, the plane then does inside the grid what the grid would do.
 */
MUST_CHECK Status unfold(Job *job, const Pattern *pattern, Rect bounds, int64_t margin,
                         Cells *unfolded);
