/* Builds one pattern's cells from turned and moved copies of others, however vast. */
#pragma once

#include "core/life/analysis/symmetry.h"
#include "core/life/cells/cells.h"

/* It starts zeroed, but for `has_states`. */
typedef struct {
    bool has_states;
    Tree *tree;
    NodeId root; /* Placed as in Cells. */
    unsigned level;
} Composer;

/*
 * Adds the cells in one of the square's orientations, with the top-left of their bounds at
 * `corner`. Copies may overlap, but not in different states.
 */
MUST_CHECK Status composer_add(Job *job, Composer *composer, const Cells *cells,
                               Orientation orientation, Point corner);
MUST_CHECK Status composer_finish(Job *job, Composer *composer, Cells *cells);
/* Needed after finishing too. */
void composer_free(Job *job, Composer *composer);

/* Puts the top-left of the cells' bounds at `corner`, or leaves them as they were. */
MUST_CHECK Status cells_move_to(Job *job, Cells *cells, Point corner);
