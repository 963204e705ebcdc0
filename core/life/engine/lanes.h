/* Cells that drift along a diagonal keep to it, so cells on distant diagonals never meet. */
#pragma once

#include "core/life/engine/hashlife.h"

/* Along the first x - y stays the same, and along the second x + y. */
typedef enum { DIAGONAL_NW_SE, DIAGONAL_NE_SW, DIAGONALS } Diagonal;

/* Cells are apart if their diagonals differ by more than this. */
enum { LANES_CLEARANCE = 16 };

/*
 * Whether each cell of one node is apart from each of another, when they lie in one place. It may
 * say no when they are. Their level must be 8 or more, and they must lie on HashLife's stack.
 */
MUST_CHECK Status lanes_are_apart(Job *job, HashLife *life, unsigned level, const NodeId nodes[2],
                                  Diagonal diagonal, bool *apart);
