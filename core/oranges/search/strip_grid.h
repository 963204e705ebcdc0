/*
 * A bit for each cell, in upright strips that are 16 cells wide.
 *
 * A word holds one row of a strip, and a strip's words follow each other. So one vector holds a
 * square block of cells, which suits a frontier that runs in any direction, and a cache line holds
 * all that a corridor will need for a while, whichever way it turns.
 *
 * No step needs a bounds check, because nothing outside the grid is ever fresh: each strip ends
 * in a spare row, which also fences the next strip's top, and a spare strip lies on either side.
 */
#pragma once

#include "core/oranges/terrain/moves.h"

#include <string.h>

enum { STRIP_WIDTH = 16, BLOCK_ROWS = 16 };

typedef struct {
    GridGraph graph;
    uint16_t *fresh; /* A plane: a bit for each cell, laid out in strips. */
    /* Words from a strip to the next: whole blocks, unless the grid is lower than one. */
    size_t stride;
    size_t words; /* In a plane, without its spare strips. */
} StripGrid;

MUST_CHECK Status strip_grid_init(Job *job, StripGrid *strips, const BitGrid *fresh,
                                  Adjacency adjacency);
void strip_grid_free(Job *job, StripGrid *strips);

/* Turns rotten those cells of the grid that are no longer fresh in the strips. */
MUST_CHECK Status strip_grid_store(Job *job, const StripGrid *strips, CellGrid *grid);

/* Makes a clear plane, and points to its top-left word. It needs freeing after a failure too. */
MUST_CHECK Status strip_grid_create_plane(Job *job, const StripGrid *strips, uint16_t **plane);
MUST_CHECK Status strip_grid_load_plane(Job *job, const StripGrid *strips, const BitGrid *bits,
                                        uint16_t *plane);
void strip_grid_free_plane(Job *job, const StripGrid *strips, uint16_t *plane);

/* The spare words at each end of a plane: a strip, and a block for the grid's corner. */
static inline size_t strip_grid_margin(const StripGrid *strips)
{
    return strips->stride + BLOCK_ROWS;
}

/* A cell's address in a plane and in an array, so that a step from it is two additions. */
typedef struct {
    uint32_t bit;   /* In a plane. */
    uint32_t index; /* In reading order. */
} CellAddress;

static inline CellAddress strip_grid_address(const StripGrid *strips, Place place)
{
    size_t word = place.col / STRIP_WIDTH * strips->stride + place.row;
    return (CellAddress){(uint32_t)(word * STRIP_WIDTH + place.col % STRIP_WIDTH),
                         (uint32_t)graph_index(strips->graph, place)};
}

/*
 * A single bit is read in a 64-bit word, which a CPU tests and flips in one instruction. A bit in
 * the spare strip on the left has a negative address, so its word is found by a shift, which rounds
 * down.
 */
static inline bool plane_has(const uint16_t *plane, ptrdiff_t bit)
{
    uint64_t bits = 0;
    memcpy(&bits, plane + (bit >> 6) * 4, sizeof bits);
    return bits >> (bit & 63) & 1;
}

static inline void plane_flip(uint16_t *plane, ptrdiff_t bit)
{
    uint64_t bits = 0;
    memcpy(&bits, plane + (bit >> 6) * 4, sizeof bits);
    bits ^= UINT64_C(1) << (bit & 63);
    memcpy(plane + (bit >> 6) * 4, &bits, sizeof bits);
}

/* The first cell of a word. */
static inline Place strip_grid_place(const StripGrid *strips, size_t word)
{
    uint32_t index = (uint32_t)word, stride = (uint32_t)strips->stride;
    return (Place){index % stride, index / stride * STRIP_WIDTH};
}
