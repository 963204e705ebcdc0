/* The grid that a pattern lives on: its rectangle, and how the rectangle's edges are joined. */
#pragma once

#include "core/base/job.h"
#include "core/life/cells/box.h"

/* How a pair of opposite edges is joined. Zeroed, they meet as on a plain torus. */
typedef struct {
    bool twisted;  /* One edge is reversed. This is set only for one pair of a Klein bottle. */
    int64_t shift; /* Less than the edge's length either way. With a twist, it is 0 or 1. */
} Join;

/* At most one pair has a twist or a shift. */
typedef struct {
    Join top_bottom, left_right;
} Joins;

typedef struct {
    Topology topology;
    Rect grid; /* Unused on the infinite plane. A tube or a strip has one ENDLESS_SIDE. */
    Joins joins;
} Surface;

/* An endless side spans all coordinates. */
#define ENDLESS_SIDE (2 * COORDINATE_MAX + 1)

static inline bool surface_is_finite(const Surface *surface)
{
    return surface->topology != TOPOLOGY_INFINITE && surface->grid.width != ENDLESS_SIDE &&
           surface->grid.height != ENDLESS_SIDE;
}

/* Whether it is a finite box with dead edges, or a finite torus without a shift. */
static inline bool surface_is_plain(const Surface *surface)
{
    return surface_is_finite(surface) &&
           (surface->topology == TOPOLOGY_BOUNDED || surface->topology == TOPOLOGY_TORUS) &&
           !surface->joins.top_bottom.shift && !surface->joins.left_right.shift;
}

/* The grid as a box. Where it has no end, the box reaches well past every coordinate. */
Box surface_box(const Surface *surface);

/* For a message: "8x6 grid, whose top-left is (-4, -3)". */
typedef struct {
    char string[128];
} GridDescription;
GridDescription describe_grid(Rect grid);

/*
 * Finds the cell of the grid whose state shows at `place`, which lies in the grid or in the ring of
 * cells around it. On a torus it may lie further out. Returns false where the place is always dead.
 */
bool surface_source(const Surface *surface, Point place, Point *source);

/* A part of a box that shows cells of the grid, perhaps across a joined edge. */
typedef struct {
    Box at;
    Box source; /* On the grid. */
    /* Whether the source is only moved. If not, the piece is a line, turned or reversed. */
    bool is_straight;
    Point first, step; /* The source of its first cell, and the step to that of the next. */
} SurfacePiece;

/*
 * Cuts a box into such pieces. The box must touch the grid, and reach past it by no more than a
 * cell, or on a torus without a shift by no more than its side. What lies beyond a dead edge makes
 * no piece.
 */
typedef Status PieceVisitor(Job *job, void *context, const SurfacePiece *piece);
MUST_CHECK Status surface_visit_pieces(Job *job, const Surface *surface, Box box,
                                       PieceVisitor *visit, void *context);
