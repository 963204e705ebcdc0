/* Which diagonals the cells of a node lie on. Cells that drift along a diagonal keep to it. */
#pragma once

#include "core/base/memo.h"
#include "core/life/cells/tree.h"

/* Along the first x - y stays the same, and along the second x + y. */
typedef enum { DIAGONAL_NW_SE, DIAGONAL_NE_SW, DIAGONALS } Diagonal;

typedef struct Lanes Lanes;

/* Notes on the nodes of one store, good until it is collected. A zeroed LaneBook is empty. */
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
