/*
 * Cells at absolute coordinates. A cell lives unless its state is 0.
 *
 * They are held as a board of bits, or as a quadtree whose leaves have one of two formats (leaf.h).
 * Every call here takes any of these, unless it says that it needs a tree, and on a tree its cost
 * follows the distinct nodes and not the box that they span. So a caller names a format only when
 * it makes new cells, or hands them to a kernel.
 *
 * A zeroed Cells is an empty board, and a call that fails leaves its output so.
 */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/cells/tree.h"
#include "core/life/rule/rule.h"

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
     * The root is a branch, of at most PLANE_LEVEL.
     */
    Tree *tree;
    NodeId root;
    unsigned level;
} Cells;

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

/* The cells' own board, if they are held as one of exactly this rectangle. Otherwise NULL. */
static inline const BitGrid *cells_board_at(const Cells *cells, Rect rect)
{
    return !cells->tree && rect_equals(cells_board_rect(cells), rect) ? &cells->board : NULL;
}

/* The format in which to make cells that are like these. A board counts as bits. */
static inline LeafFormat cells_format(const Cells *cells)
{
    return cells->tree ? cells->tree->format : LEAF_BITS;
}

/* The format in which a rule's cells run. */
static inline LeafFormat leaf_format_for(const Rule *rule)
{
    return rule_is_life_like(rule) ? LEAF_BITS : LEAF_BYTES;
}

/* Making and copying: cells.c */

/* An empty tree. */
MUST_CHECK Status cells_create(Job *job, LeafFormat format, Cells *cells);
/*
 * Takes over the tree, also on failure. The root may be a leaf. Refuses one with cells beyond
 * COORDINATE_MAX.
 */
MUST_CHECK Status cells_from_tree(Job *job, Tree *tree, NodeId root, unsigned level, Cells *cells);
/* Gives a tree's cells a new root from the same store, with the same check, or leaves the old. */
MUST_CHECK Status cells_set_root(Job *job, Cells *cells, NodeId root, unsigned level);
/* Replaces a tree's cells with a copy of others of its format, made in the store that it has. */
MUST_CHECK Status cells_assign(Job *job, Cells *to, const Cells *from);
/* Records that a cell lies beyond COORDINATE_MAX. */
Status cells_refuse_far_cell(Job *job);
void cells_free(Job *job, Cells *cells);

/* Each makes a tree of the same format: of all the cells, or of those inside the window. */
MUST_CHECK Status cells_copy_as_tree(Job *job, const Cells *cells, Cells *copy);
MUST_CHECK Status cells_crop(Job *job, const Cells *cells, Rect window, Cells *cropped);

/* A new board of the window's size, with a bit set for each live cell. */
MUST_CHECK Status cells_to_board(Job *job, const Cells *cells, Rect window, BitGrid *board);
/* Writes the window's states into rows of bytes, which lie `stride` apart and start as zeros. */
MUST_CHECK Status cells_to_bytes(Job *job, const Cells *cells, Rect window, uint8_t *bytes,
                                 size_t stride);

/*
 * Visits each square of a tree that is of the given level, has cells and touches the window. They
 * come uncut and in no stated order. The level is at least a leaf's. A smaller root is visited as
 * it is.
 */
typedef Status SquareVisitor(Job *job, void *context, Point corner, NodeId node);
MUST_CHECK Status cells_visit_squares(Job *job, const Cells *cells, Rect window, unsigned level,
                                      SquareVisitor *visit, void *context);
/* Visits a tree's leaves in the same way. */
typedef Status LeafVisitor(Job *job, void *context, Point corner, const Leaf *leaf);
MUST_CHECK Status cells_visit_leaves(Job *job, const Cells *cells, Rect window, LeafVisitor *visit,
                                     void *context);

/* Changing states and formats: recolour.c */

typedef struct {
    uint8_t to[STATES_MAX]; /* What becomes of each state. */
} StateMap;

/* Crops into a tree of the given format, and changes each state inside the window, 0 too. */
MUST_CHECK Status cells_recolour(Job *job, const Cells *cells, Rect window, const StateMap *map,
                                 LeafFormat format, Cells *result);
/* The same, but the states stay as they are. */
MUST_CHECK Status cells_crop_as(Job *job, const Cells *cells, Rect window, LeafFormat format,
                                Cells *cropped);
/* Makes the cells a tree of the given format, unless they are one. A failure leaves them alone. */
MUST_CHECK Status cells_convert(Job *job, Cells *cells, LeafFormat format);

/* Measuring: measure.c */

MUST_CHECK Status cells_population(Job *job, const Cells *cells, Wide *population);
MUST_CHECK Status cells_population_in(Job *job, const Cells *cells, Rect window, Wide *population);
/* How many cells have each state from 1 up. The count of state 0 is left at 0. */
MUST_CHECK Status cells_count_states(Job *job, const Cells *cells, Wide counts[STATES_MAX]);
/* How many of a tree's squares of the given level, which is at least a leaf's, have any cells. */
MUST_CHECK Status cells_count_squares(Job *job, const Cells *cells, unsigned level, Wide *count);
/* The least rectangle around the live cells; all zeros if there are none. */
MUST_CHECK Status cells_bounds(Job *job, const Cells *cells, Rect *bounds);
/* Both must be trees of one format. */
MUST_CHECK Status cells_equal(Job *job, const Cells *a, const Cells *b, bool *equal);

/* Reading row by row: runs.c */

/*
 * Visits each longest run of one state other than 0 inside the window, by y and then by x. Cells
 * that are held as bits have state 1.
 */
typedef Status RunVisitor(Job *job, void *context, Point start, int64_t length, uint8_t state);
MUST_CHECK Status cells_visit_runs(Job *job, const Cells *cells, Rect window, RunVisitor *visit,
                                   void *context);

/* Building: builder.c */

/*
 * Gathers cells into a tree, in any order and overlapping or not. It refuses a cell that lies
 * beyond COORDINATE_MAX, or is given two states. State 0 adds nothing, and as bits every other
 * state becomes 1.
 */
typedef struct CellsBuilder CellsBuilder;
MUST_CHECK Status cells_builder_create(Job *job, LeafFormat format, CellsBuilder **builder);
/* Adds a run. A vast one is never walked cell by cell. */
MUST_CHECK Status cells_builder_add(Job *job, CellsBuilder *builder, Point start, int64_t length,
                                    uint8_t state);
/* The leaf must have the builder's format, and the corner must be that of a leaf (leaf.h). */
MUST_CHECK Status cells_builder_add_leaf(Job *job, CellsBuilder *builder, Point corner,
                                         const Leaf *leaf);
/* Adds a rectangle of states, from rows of bytes that lie `stride` apart. */
MUST_CHECK Status cells_builder_add_block(Job *job, CellsBuilder *builder, Rect block,
                                          const uint8_t *bytes, size_t stride);
MUST_CHECK Status cells_builder_finish(Job *job, CellsBuilder *builder, Cells *cells);
/*
 * Finishes into the store of a tree of the same format, and replaces its cells. Only leaves and
 * blocks may have been added.
 */
MUST_CHECK Status cells_builder_replace(Job *job, const CellsBuilder *builder, Cells *cells);
/* Needed after finishing too. */
void cells_builder_free(Job *job, CellsBuilder *builder);
