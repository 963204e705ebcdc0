/*
 * Distances in a straight line over a terrain, in the unit that its moves count in. They give the
 * lengths of steps, and measure `radius` and `snap`.
 */
#pragma once

#include "core/oranges/terrain/moves.h"

/* A cell is at most this many times as high as wide, or as wide as high. */
#define CELL_ASPECT_MAX 1e9

typedef struct {
    /* Cells are in degrees, so distances are metres along the ellipsoid of WGS 84. */
    bool is_geodesic;
    double width, height; /* From a column or a row to the next. In radians, if geodesic. */
    double latitude;      /* If geodesic: of the centres of row 0. */
    HexLayout hex;
} Ruler;

/* Refuses a terrain that cannot be measured in the moves' unit. */
MUST_CHECK Status ruler_of(Job *job, const Terrain *terrain, const Moves *moves, Ruler *ruler);

/* From the centre of a cell in `row` to the point so many rows down and columns to the right. */
double ruler_distance(const Ruler *ruler, uint32_t row, double down, double right);

/* The `right` at which ruler_distance() gets to `distance`: perhaps infinite, and 0 if none is. */
double ruler_reach(const Ruler *ruler, uint32_t row, double down, double distance);

/* Between the centres of two cells, which may be hexagons. The second may lie across a seam. */
double ruler_between_cells(const Ruler *ruler, Place from, int64_t down, int64_t right);
