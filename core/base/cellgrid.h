/* A grid of 0, 1 and 2 as a user sends it: one bit plane for the ones, and one for the twos. */
#pragma once

#include "core/base/bitgrid.h"

typedef enum {
    GRID_OF_LIFE,    /* 0 or 1, false or true. `twos` stays empty. */
    GRID_OF_ORANGES, /* 0, 1 or 2 */
} GridKind;

typedef struct {
    BitGrid ones, twos;
} CellGrid;

static inline void cellgrid_free(Job *job, CellGrid *grid)
{
    bitgrid_free(job, &grid->ones);
    bitgrid_free(job, &grid->twos);
}
