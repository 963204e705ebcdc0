/* Cutting a box that may reach past a grid's edges into pieces, each of which shows cells of it. */
#pragma once

#include "core/life/cells/square.h"
#include "core/life/cells/surface.h"

typedef struct {
    Box at;
    Box source; /* On the grid. */
    /* Whether it shows the source as it lies. If not, it is a line, turned or reversed: */
    bool is_straight;
    Point first, step; /* The source of its first cell, and the way from there to the next's. */
} Piece;

/*
 * The box must touch the grid, and reach past it by no more than a cell, or on a torus without a
 * shift by no more than its side. What lies beyond a dead edge makes no piece.
 */
typedef Status PieceVisitor(Job *job, void *context, const Piece *piece);
MUST_CHECK Status surface_visit_pieces(Job *job, const Surface *surface, Box box,
                                       PieceVisitor *visit, void *context);
