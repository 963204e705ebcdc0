/*
 * Live cells at absolute coordinates, held as a board or as a quadtree. Readers, writers and
 * pictures go through these calls, whose cost follows the cells and not the box that they span.
 * A zeroed Cells is empty, and a call that fails leaves its output so.
 *
 * Rules other than Life's kind keep their cells in a third form, with a state each. A cell then
 * lives unless its state is 0. Only the last calls in this file tell states apart.
 */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/cells/state_cells.h"
#include "core/life/cells/tree.h"

/* A root of this level covers every coordinate. */
enum { PLANE_LEVEL = 63 };
#define WHOLE_PLANE \
    ((Rect){-COORDINATE_MAX, -COORDINATE_MAX, 2 * COORDINATE_MAX + 1, 2 * COORDINATE_MAX + 1})

typedef struct {
    /* Without a tree: a board, and the place of its top-left cell. */
    BitGrid board;
    Point origin;
    /*
     * With one: as in macrocell files, the root's top-left is (-2^(level-1), 1 - 2^(level-1)).
     * Its level is from LEAST_BRANCH_LEVEL to PLANE_LEVEL.
     */
    Tree *tree;
    NodeId root;
    unsigned level;
    StateCells states; /* If these have a tree, all above is empty. */
} Cells;

static inline bool cells_have_states(const Cells *cells)
{
    return cells->states.tree != NULL;
}

/* Takes over the board. */
static inline Cells cells_of_board(BitGrid board, Point origin)
{
    return (Cells){.board = board, .origin = origin};
}

/* Where the board lies, for cells without a tree. */
static inline Rect cells_board_rect(const Cells *cells)
{
    return (Rect){cells->origin.x, cells->origin.y, (int64_t)cells->board.width,
                  (int64_t)cells->board.height};
}

/* The cells as they are held, if that is as a board of just this rectangle. Otherwise NULL. */
static inline const BitGrid *cells_board_at(const Cells *cells, Rect rect)
{
    bool is_board = !cells->tree && !cells_have_states(cells);
    return is_board && rect_equals(cells_board_rect(cells), rect) ? &cells->board : NULL;
}

void cells_free(Job *job, Cells *cells);

/* Takes over the tree, also on failure. Refuses a root with cells beyond COORDINATE_MAX. */
MUST_CHECK Status cells_from_tree(Job *job, Tree *tree, NodeId root, unsigned level, Cells *cells);
/* Gives a tree's cells a new root from the same store, with the same check, or leaves the old. */
MUST_CHECK Status cells_set_root(Job *job, Cells *cells, NodeId root, unsigned level);
/* Replaces a tree's cells with a copy of others, made in the store that it has. */
MUST_CHECK Status cells_assign(Job *job, Cells *to, const Cells *from);
/* Records that a cell lies beyond COORDINATE_MAX. */
Status cells_refuse_far_cell(Job *job);
/* A copy that is held as a tree. */
MUST_CHECK Status cells_copy_as_tree(Job *job, const Cells *cells, Cells *copy);
/* A copy of the cells inside the window, held as a tree. A tree is never expanded for it. */
MUST_CHECK Status cells_crop(Job *job, const Cells *cells, Rect window, Cells *cropped);
/* A new board of the window's size. */
MUST_CHECK Status cells_to_board(Job *job, const Cells *cells, Rect window, BitGrid *board);

MUST_CHECK Status cells_population(Job *job, const Cells *cells, Wide *population);
MUST_CHECK Status cells_population_in(Job *job, const Cells *cells, Rect window, Wide *population);
/* How many of a tree's squares of the given level, which is that of a branch, have any cells. */
MUST_CHECK Status cells_count_squares(Job *job, const Cells *cells, unsigned level, Wide *count);
/* Of two trees, both with states or both without. */
MUST_CHECK Status cells_equal(Job *job, const Cells *a, const Cells *b, bool *equal);
/* All zeros if nothing lives. */
MUST_CHECK Status cells_bounds(Job *job, const Cells *cells, Rect *bounds);

/* Visits each longest run of live cells inside the window, by y and then by x. */
typedef Status RunVisitor(Job *job, void *context, Point start, int64_t length);
MUST_CHECK Status cells_visit_runs(Job *job, const Cells *cells, Rect window, RunVisitor *visit,
                                   void *context);

/*
 * Visits each leaf of a tree that has cells and touches the window, uncut and in no stated order.
 * A leaf's corner has an x of 0 and a y of 1, modulo LEAF_SIDE.
 */
typedef Status LeafVisitor(Job *job, void *context, Point corner, const Leaf *leaf);
MUST_CHECK Status cells_visit_leaves(Job *job, const Cells *cells, Rect window, LeafVisitor *visit,
                                     void *context);

/* Gathers runs, in any order and overlapping or not, into a tree. */
typedef struct CellsBuilder CellsBuilder;
MUST_CHECK Status cells_builder_create(Job *job, CellsBuilder **builder);
/* Refuses a run that reaches beyond COORDINATE_MAX. A vast run is never walked cell by cell. */
MUST_CHECK Status cells_builder_add(Job *job, CellsBuilder *builder, Point start, int64_t length);
/* The corner must be that of a leaf, as above. */
MUST_CHECK Status cells_builder_add_leaf(Job *job, CellsBuilder *builder, Point corner,
                                         const Leaf *leaf);
MUST_CHECK Status cells_builder_finish(Job *job, CellsBuilder *builder, Cells *cells);
/* Finishes into the store of a tree, whose cells it replaces. Only leaves may have been added. */
MUST_CHECK Status cells_builder_replace(Job *job, const CellsBuilder *builder, Cells *cells);
/* Needed after finishing too. */
void cells_builder_free(Job *job, CellsBuilder *builder);

/* As cells_visit_runs(), but a run has one state. Two-state cells are in state 1. */
MUST_CHECK Status cells_visit_states(Job *job, const Cells *cells, Rect window,
                                     StateRunVisitor *visit, void *context);
/* How many cells have each state from 1 up. */
MUST_CHECK Status cells_count_states(Job *job, const Cells *cells, Wide counts[STATES_MAX]);
/* Brings the cells into the form with states, or leaves them as they were. */
MUST_CHECK Status cells_give_states(Job *job, Cells *cells);
/* Each copies the window's cells into the form that it names. The shift must not overflow. */
MUST_CHECK Status cells_copy_with_states(Job *job, const Cells *cells, Rect window, Point shift,
                                         Cells *copy);
MUST_CHECK Status cells_copy_without_states(Job *job, const Cells *cells, Rect window, Cells *copy);
