/* For walks over Cells: a square is a node at its place on the plane, and a window may cut it. */
#pragma once

#include "core/base/memo.h"
#include "core/life/cells/box.h"
#include "core/life/cells/cells.h"

typedef struct {
    NodeId node;
    unsigned level;
    int64_t x, y;
} Square;

/* The least rectangle around the cells of a square that has some. Calls may share a memo. */
MUST_CHECK Status square_bounds(Job *job, const Tree *tree, Memo *memo, Square square,
                                Rect *bounds);

/* Calls may share a memo. */
MUST_CHECK Status square_population(Job *job, const Tree *tree, Memo *memo, Square square,
                                    Wide *population);

static inline Square square_at_centre(NodeId node, unsigned level)
{
    int64_t half = INT64_C(1) << (level - 1);
    return (Square){node, level, -half, 1 - half};
}

static inline Square square_of_root(const Cells *cells)
{
    return square_at_centre(cells->root, cells->level);
}

static inline Square square_child(const Tree *tree, Square square, unsigned quadrant)
{
    int64_t half = INT64_C(1) << (square.level - 1);
    return (Square){tree_child(tree, square.node, quadrant), square.level - 1,
                    square.x + (quadrant % 2 ? half : 0), square.y + (quadrant / 2 ? half : 0)};
}

static inline Box square_box(Square square)
{
    int64_t last = INT64_MAX >> (PLANE_LEVEL - square.level);
    return (Box){square.x, square.y, square.x + last, square.y + last};
}

/* The level of the least root that holds the box, from `level` up to PLANE_LEVEL. */
static inline unsigned level_that_covers(unsigned level, Box box)
{
    while (level < PLANE_LEVEL && !box_holds(square_box(square_at_centre(EMPTY_NODE, level)), box))
        level++;
    return level;
}

static inline bool square_touches(Square square, Box window)
{
    return !box_is_empty(box_intersection(square_box(square), window));
}

/*
 * Which sides of the window pass through a square that it touches, a bit each. All squares of one
 * level that a side passes through are cut at the same offset. So the node and these bits decide
 * what the window holds, and a walk that is memoised on both is short however long the window is.
 */
static inline unsigned square_cuts(Square square, Box window)
{
    Box box = square_box(square);
    return (unsigned)((window.left > box.left) | (window.top > box.top) << 1 |
                      (window.right < box.right) << 2 | (window.bottom < box.bottom) << 3);
}

/* The part of a square that lies in a window which touches it, from the square's own top-left. */
static inline Rect square_part_in(Square square, Box window)
{
    Rect part = rect_of(box_intersection(square_box(square), window));
    return (Rect){part.x - square.x, part.y - square.y, part.width, part.height};
}

/* The cells of a leaf's square that lie in a window which touches it. */
static inline Leaf square_cells_in(const Tree *tree, Square square, Box window)
{
    Leaf leaf = tree_leaf_cells(tree, square.node);
    return square_cuts(square, window)
               ? leaf_cropped(tree->format, &leaf, square_part_in(square, window))
               : leaf;
}

/* The part of a board that lies in the window. */
static inline Box board_box_in(const Cells *cells, Rect window)
{
    Rect board = cells_board_rect(cells);
    return box_intersection(box_of(board), box_of(window));
}

/* Up to 64 cells of a board, from (x, y) to no further than `right`. Both must lie on it. */
static inline uint64_t board_word(const Cells *cells, int64_t x, int64_t y, int64_t right)
{
    size_t column = (size_t)(x - cells->origin.x);
    const uint64_t *words = bitgrid_row(&cells->board, (size_t)(y - cells->origin.y)) + column / 64;
    uint64_t word = words[0] >> column % 64 | words[1] << 1 << (63 - column % 64);
    return word & UINT64_MAX >> (63 - MIN(right - x, 63));
}
