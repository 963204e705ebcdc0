/*
 * The orchard: a field cut into tiles of 8x8 cells, a word each, with a row in each byte.
 *
 * A front of rot mostly runs on the slant. It would cross a word of 64x1 cells in a single cell,
 * but it crosses a square one in several, and those then move together.
 *
 * Tiles lie in reading order, in bands. No step needs a bounds check, because whatever lies outside
 * the field is closed to rot: the last tile of a band has a spare column, which also fences the
 * next band on the left, and spare bands lie above and below. A field that is lower than a tile
 * does without those, as its own spare last row can stand for both.
 */
#pragma once

#include "core/base/cellgrid.h"
#include "core/oranges/field.h"

enum { TILE_SIDE = 8 };

#define TILE_FIRST_ROW UINT64_C(0xFF)
#define TILE_LAST_ROW (TILE_FIRST_ROW << 56)
#define TILE_FIRST_COL UINT64_C(0x0101010101010101)
#define TILE_LAST_COL (TILE_FIRST_COL << 7)

typedef struct {
    uint64_t closed;  /* The cells that are not fresh. */
    uint64_t settled; /* The same, without those that are rotting just now. */
} OrchardTile;

typedef struct {
    OrangeField field;
    OrchardTile *tiles; /* The top-left tile. Spare ones come before it. */
    uint32_t bands;
    uint32_t across; /* Tiles in a band. */
    int32_t down;    /* From a tile to the one below it. */
} Orchard;

MUST_CHECK Status orchard_init(Job *job, Orchard *orchard, const BitGrid *fresh,
                               Adjacency adjacency);
void orchard_free(Job *job, Orchard *orchard);

/* Turns rotten the fresh cells of the grid that the orchard has closed. */
MUST_CHECK Status orchard_store(Job *job, const Orchard *orchard, CellGrid *grid);

/* Cuts the eight tiles that one word of each row of a band holds. */
void orchard_cut(const BitGrid *grid, size_t band, size_t word, uint64_t tiles[static TILE_SIDE]);

static inline int32_t orchard_tile_at(const Orchard *orchard, Place place)
{
    return (int32_t)(place.row / TILE_SIDE * orchard->across + place.col / TILE_SIDE);
}

/* The place of the tile's top-left cell. */
static inline Place orchard_corner(const Orchard *orchard, int32_t tile)
{
    return (Place){(uint32_t)tile / orchard->across * TILE_SIDE,
                   (uint32_t)tile % orchard->across * TILE_SIDE};
}

static inline uint64_t tile_cell_at(Place place)
{
    return UINT64_C(1) << (place.row % TILE_SIDE * TILE_SIDE + place.col % TILE_SIDE);
}

/* The first of some cells, in reading order. */
static inline Place tile_first_place(Place corner, uint64_t cells)
{
    uint32_t bit = (uint32_t)__builtin_ctzll(cells);
    return (Place){corner.row + bit / TILE_SIDE, corner.col + bit % TILE_SIDE};
}
