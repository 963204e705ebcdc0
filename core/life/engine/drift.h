/*
 * A square drifts if four generations only move it, by one cell along a diagonal or not at all, as
 * they do gliders and still lifes. That is asked of every cell that the square decides: all but a
 * border of four.
 */
#pragma once

#include "core/base/geometry.h"
#include "core/base/memo.h"
#include "core/life/kernel/kernel.h"

enum { DRIFT_PERIOD = 4 };

typedef enum { DRIFT_NW, DRIFT_NE, DRIFT_SW, DRIFT_SE, DRIFT_STILL, DRIFTS } Drift;

/* A bit for each. A square with cells only near its border may have several. */
typedef unsigned DriftSet;
enum { EVERY_DRIFT = (1 << DRIFTS) - 1 };

/* In one period. */
static inline Point drift_move(Drift drift)
{
    return drift == DRIFT_STILL ? (Point){0, 0} : (Point){drift % 2 ? 1 : -1, drift / 2 ? 1 : -1};
}

/* Each takes a node of LEAST_BRANCH_LEVEL. */
DriftSet drift_of_leaves(const Kernel *kernel, const Tree *tree, NodeId node);
/* The cells of its centre around which all drifts north. */
Leaf drift_northbound_cells(const Kernel *kernel, const Tree *tree, NodeId node);

/* Estimates what share of a store's nodes hold only gliders, of which some fly opposite ways. */
double drift_sample_store(const Kernel *kernel, const Tree *tree);

/* Cells that drift along a diagonal keep to it, so cells on distant diagonals never meet. */

/* Along the first x - y stays the same, and along the second x + y. */
typedef enum { DIAGONAL_NW_SE, DIAGONAL_NE_SW, DIAGONALS } Diagonal;

typedef struct Lanes Lanes;

/* The diagonals of a store's nodes, memoised until it is collected. A zeroed LaneBook is empty. */
typedef struct {
    Memo places;
    Lanes *lanes;
    size_t count, capacity;
} LaneBook;

/* Cells are apart if their diagonals differ by more than this. */
enum { LANES_CLEARANCE = 16 };

/*
 * Whether each cell of one node is apart from each of another, when they lie in one place. It may
 * say no when they are. Their level must be 8 or more.
 */
MUST_CHECK Status lanes_are_apart(Job *job, LaneBook *book, const Tree *tree, unsigned level,
                                  const NodeId nodes[2], Diagonal diagonal, bool *apart);
void lane_book_free(Job *job, LaneBook *book);
