/*
 * Cells of up to 256 states at absolute coordinates, held as a quadtree of shared nodes. The cost
 * of each call follows the cells and not the box that they span. State 0 is empty space. A zeroed
 * StateCells is empty, and a call that fails leaves its output so.
 */
#pragma once

#include "core/base/geometry.h"
#include "core/life/cells/state_tree.h"

typedef struct {
    /*
     * As in macrocell files, the root's top-left is (-2^(level-1), 1 - 2^(level-1)). With a tree,
     * its level is from STATE_BRANCH_LEVEL to 63.
     */
    Tree *tree;
    NodeId root;
    unsigned level;
} StateCells;

void state_cells_free(Job *job, StateCells *cells);

/*
 * Takes over the tree, also on failure. The root may be a leaf. Refuses one with cells beyond
 * COORDINATE_MAX.
 */
MUST_CHECK Status state_cells_from_tree(Job *job, Tree *tree, NodeId root, unsigned level,
                                        StateCells *cells);
/* Gives the cells a new root from the same store, with the same check, or leaves the old. */
MUST_CHECK Status state_cells_set_root(Job *job, StateCells *cells, NodeId root, unsigned level);
/* A copy of the cells inside the window, which may be WHOLE_PLANE. */
MUST_CHECK Status state_cells_crop(Job *job, const StateCells *cells, Rect window,
                                   StateCells *cropped);

/* How many cells in the window are not 0. */
MUST_CHECK Status state_cells_population(Job *job, const StateCells *cells, Rect window,
                                         Wide *population);
/* How many cells in the window have each state. The count of state 0 is left at 0. */
MUST_CHECK Status state_cells_census(Job *job, const StateCells *cells, Rect window,
                                     Wide counts[STATES_MAX]);
/* How many squares of the given level have any cells. */
MUST_CHECK Status state_cells_count_squares(Job *job, const StateCells *cells, unsigned level,
                                            Wide *count);
/* All zeros if there are no cells. */
MUST_CHECK Status state_cells_bounds(Job *job, const StateCells *cells, Rect *bounds);

/* Visits each longest run of one state other than 0 inside the window, by y and then by x. */
typedef Status StateRunVisitor(Job *job, void *context, Point start, int64_t length, uint8_t state);
MUST_CHECK Status state_cells_visit_runs(Job *job, const StateCells *cells, Rect window,
                                         StateRunVisitor *visit, void *context);

/*
 * Visits each square of the given level that has cells and touches the window, uncut and in no
 * stated order. The level is at least STATE_LEAF_LEVEL. A smaller root is visited as it is.
 */
typedef Status StateSquareVisitor(Job *job, void *context, Point corner, NodeId node);
MUST_CHECK Status state_cells_visit_squares(Job *job, const StateCells *cells, Rect window,
                                            unsigned level, StateSquareVisitor *visit,
                                            void *context);

/* Writes the window into rows of bytes, which lie `stride` apart and must start as zeros. */
MUST_CHECK Status state_cells_paint(Job *job, const StateCells *cells, Rect window, uint8_t *bytes,
                                    size_t stride);

/* Gathers cells, in any order, into a tree. It refuses a cell that is given two states. */
typedef struct StateBuilder StateBuilder;
MUST_CHECK Status state_builder_create(Job *job, StateBuilder **builder);
/*
 * Refuses a run that reaches beyond COORDINATE_MAX. A vast run is never walked cell by cell, and
 * one of state 0 adds nothing.
 */
MUST_CHECK Status state_builder_add(Job *job, StateBuilder *builder, Point start, int64_t length,
                                    uint8_t state);
/* Adds a rectangle of cells, from rows of bytes that lie `stride` apart. */
MUST_CHECK Status state_builder_add_block(Job *job, StateBuilder *builder, Rect block,
                                          const uint8_t *bytes, size_t stride);
MUST_CHECK Status state_builder_finish(Job *job, StateBuilder *builder, StateCells *cells);
/* Finishes into the store of other cells, and replaces them. Only blocks may have been added. */
MUST_CHECK Status state_builder_replace(Job *job, StateBuilder *builder, StateCells *cells);
/* Needed after finishing too. */
void state_builder_free(Job *job, StateBuilder *builder);
/* Records that a cell is given two states. */
Status state_refuse_two(Job *job, Point cell, uint8_t state, uint8_t other);
