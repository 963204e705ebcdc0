/* Places in a grid of oranges, and the sources that lie on them. */
#pragma once

#include "core/base/cellgrid.h"

typedef struct {
    uint32_t row, col;
} Place;

/* The most cells in a grid, so that a cell's index, a minute and a source's index fit 32 bits. */
enum { PLACES_MAX = INT32_MAX };

static inline bool place_has_orange(const CellGrid *grid, Place place)
{
    return bitgrid_get(&grid->ones, place.col, place.row) ||
           bitgrid_get(&grid->twos, place.col, place.row);
}

/* An orange that turns rotten at a minute from 0 to COST_MAX, unless rot gets there first. */
typedef struct {
    Place place;
    double minute;
} Source;

/*
 * Moves the place on to the first set bit at or after it, in reading order. It may start just past
 * the end of a row. If there is no such bit, its row becomes the grid's height.
 */
MUST_CHECK static inline Status place_find_next(Job *job, const BitGrid *grid, Place *place)
{
    for (; place->row < grid->height; *place = (Place){place->row + 1, 0})
        for (; place->col < grid->width; place->col += 64 - place->col % 64) {
            TRY(job_poll(job, 2));
            uint64_t rest = bitgrid_row(grid, place->row)[place->col / 64] >> place->col % 64;
            if (rest) {
                place->col += (uint32_t)__builtin_ctzll(rest);
                return STATUS_OK;
            }
        }
    return STATUS_OK;
}
