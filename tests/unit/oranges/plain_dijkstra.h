/* The oracle for weighted spreads: Dijkstra's algorithm with a linear search, and no core code. */
#pragma once

#include "core/oranges/search/spread.h"
#include "tests/support/oranges.h"

enum { SETUP_CELL_WIDTH = 30 }; /* In the map's units. */

typedef struct {
    Oranges oranges;
    double *costs; /* NULL if all are 1. */
    SpreadOptions options;
    double cell_height; /* In cell widths; 0 for square cells. */
    /* For a map in degrees: the lengths of its steps, which moves_test.c holds to the geodesic. */
    const StepLengths *by_row;
} Setup;

typedef struct {
    double east, south;
} Offset;

/* Where a cell's centre is drawn, if a square's side or the way between two hexagons is 1. */
Offset plain_centre(HexLayout hex, long row, long col);
/* From the cell's centre to that of the cell one step away. */
Offset plain_step_offset(const Setup *setup, size_t from, int direction);

/* Where a step leads, and how long it takes. False if rot cannot take it. */
bool plain_step(const Setup *setup, size_t from, int direction, size_t *to, double *time);

/* As in a Spread. The caller frees the arrays. */
typedef struct {
    double *times;
    int32_t *nearest;
    size_t *steps; /* The fewest that a quickest way from the nearest source has. */
    bool finished;
} PlainTimes;

PlainTimes plain_dijkstra(const Setup *setup);
