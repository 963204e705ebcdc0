/* Brent's search for a cycle of a tree on a grid. On a torus, the cells may come back elsewhere. */
#pragma once

#include "core/life/cells/pattern.h"

/* It starts zeroed. */
typedef struct {
    Cells cells;
    Rect bounds;
    uint64_t generations_left, looks;
} Landmark;

/*
 * Looks at the pattern, which has so many generations to go. If whole cycles can be left out, it
 * takes them off the count. If those would have moved the cells, it gives the result as `moved`,
 * which is otherwise left zeroed.
 */
MUST_CHECK Status landmark_look(Job *job, Landmark *landmark, const Pattern *pattern,
                                uint64_t *generations_left, Cells *moved);

static inline void landmark_free(Job *job, Landmark *landmark)
{
    cells_free(job, &landmark->cells);
}
