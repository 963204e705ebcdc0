/*
 * Lays turned and moved copies of cells onto a tree, however vast they are. Copies may overlap, but
 * a cell that would get two states is refused.
 */
#pragma once

#include "core/life/cells/cells.h"

typedef struct {
    Orientation orientation; /* One of the square's eight. */
    Point corner;            /* Where the top-left of the turned rectangle comes to lie. */
} Placement;

/*
 * Adds a copy of the cells to another tree, in that tree's format. The rectangle that is placed is
 * the cells' bounds. Refuses a copy that reaches beyond COORDINATE_MAX.
 */
MUST_CHECK Status cells_place(Job *job, Cells *onto, const Cells *cells, Placement placement);

/*
 * Makes a new tree of what several copies of a tree's cells show inside the window, which must lie
 * on the plane. The rectangle that is placed is `frame`.
 */
MUST_CHECK Status cells_place_copies(Job *job, const Cells *cells, Rect frame,
                                     const Placement *placements, size_t count, Rect window,
                                     Cells *copies);

/* Puts the top-left of the cells' bounds at `corner`. A failure leaves them as they were. */
MUST_CHECK Status cells_move_to(Job *job, Cells *cells, Point corner);
