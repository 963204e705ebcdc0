/*
 * A tree of cells on a grid whose edges are joined. It is laid out on the plane among the images
 * that its edges show, and is watched for a cycle.
 */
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

/* Brent's search for a cycle. On a torus, the cells may come back elsewhere. It starts zeroed. */
typedef struct {
    Cells cells;
    Rect bounds;
    uint64_t generations_left, comparisons;
} CycleCheckpoint;

/*
 * Compares the pattern, which has so many generations to go, with the checkpoint. If whole cycles
 * can be left out, it takes them off the count. If those would have moved the cells, it gives the
 * result as `moved`, which is otherwise left zeroed.
 */
MUST_CHECK Status cycle_checkpoint_compare(Job *job, CycleCheckpoint *checkpoint,
                                           const Pattern *pattern, uint64_t *generations_left,
                                           Cells *moved);

static inline void cycle_checkpoint_free(Job *job, CycleCheckpoint *checkpoint)
{
    cells_free(job, &checkpoint->cells);
}
