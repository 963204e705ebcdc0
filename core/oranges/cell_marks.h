/* The arrays of a Spread, as they stand before a search. */
#pragma once

#include "core/oranges/spread.h"

/* A vector may be loaded or stored at the last cell, so this many marks follow it. */
enum { MARKS_SLACK = 16 };

/* Makes an array of SPREAD_EMPTY, SPREAD_FRESH, and 0 for a rotten cell. */
MUST_CHECK Status cell_marks_create(Job *job, const CellGrid *grid, int32_t **marks);
