/* What walks over StateCells share, beside all that they share with walks over Cells. */
#pragma once

#include "core/life/cells/square.h"
#include "core/life/cells/state_cells.h"

/* Calls may share a memo. */
MUST_CHECK Status state_square_population(Job *job, const Tree *tree, Memo *memo, Square square,
                                          Wide *population);

/* Around any box, it gives that. */
static const Box NO_CELLS = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

static inline Box box_around(Box a, Box b)
{
    return (Box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

static inline Square state_root(const StateCells *cells)
{
    return square_at_centre(cells->root, MAX(cells->level, (unsigned)STATE_BRANCH_LEVEL));
}

/* The cells of a leaf's square that lie in the window. */
static inline StateLeaf state_leaf_in(const Tree *tree, Square square, Box window)
{
    StateLeaf leaf = state_leaf_cells(tree, square.node);
    if (!square_cuts(square, window))
        return leaf;
    for (int64_t y = 0; y < STATE_LEAF_SIDE; y++)
        for (int64_t x = 0; x < STATE_LEAF_SIDE; x++)
            if (!box_holds(window, (Box){square.x + x, square.y + y, square.x + x, square.y + y}))
                leaf.rows[y][x] = 0;
    return leaf;
}
