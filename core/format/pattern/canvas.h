/*
 * Where a reader puts cells. Those in the expected box go straight onto a board, which is the fast
 * way for a dense pattern. Any others, and all of a sparse pattern, go into a tree.
 * A zeroed Canvas is ready for use, and expects nothing.
 */
#pragma once

#include "core/life/cells/cells.h"

typedef struct {
    Cells expected;
    CellsBuilder *others;
    CellsBuilder *states;
} Canvas;

/* Call it first, or not at all. A box that would take more bytes than its text gets no board. */
MUST_CHECK Status canvas_expect(Job *job, Canvas *canvas, Rect box, size_t text_length);

MUST_CHECK Status canvas_add_run(Job *job, Canvas *canvas, Point start, int64_t length);
/* Bit i is the cell i places to the right of `start`. */
MUST_CHECK Status canvas_add_bits(Job *job, Canvas *canvas, Point start, uint64_t bits);

/* For a file with states, all of whose cells must then come this way. */
MUST_CHECK Status canvas_add_state(Job *job, Canvas *canvas, Point start, int64_t length,
                                   uint8_t state);

MUST_CHECK Status canvas_finish(Job *job, Canvas *canvas, Cells *cells);
/* Needed after finishing too. */
void canvas_free(Job *job, Canvas *canvas);
