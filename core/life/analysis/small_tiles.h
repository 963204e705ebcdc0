/*
 * A lean engine for short runs of small patterns on the infinite plane, such as soups. It is exact,
 * starts at once, and knows the population after every step.
 */
#pragma once

#include "core/life/analysis/cell_list.h"
#include "core/life/kernel/kernel.h"

enum {
    SMALL_TILES_STEP = SMALL_TILE_MARGIN, /* The generations in a step. */
    SMALL_TILES_BUCKETS = 512,
};

/* The cells must stay this close to (0, 0). */
#define SMALL_TILES_REACH (INT64_C(1) << 32)

typedef struct SmallTile SmallTile;
typedef struct LoneShip LoneShip;

/* Spaceships that have been taken off the tiles, and are moved by arithmetic. */
typedef struct {
    LoneShip *all;
    size_t count, capacity;
    uint32_t population;
} LoneShips;

typedef struct {
    const Kernel *kernel; /* Of a rule without B0. */
    uint32_t steps;
    uint32_t population; /* Without the lone ships. */
    uint64_t work;       /* So far, in the units of job_poll(). */

    SmallTile **all; /* The first stays empty, and stands in for those that do not exist. */
    size_t count, capacity;
    Rect area;              /* A box around all the tiles. */
    SmallTileCells **awake; /* Those of the tiles that the next step begins with. */
    size_t awake_count;
    SmallTile *buckets[SMALL_TILES_BUCKETS]; /* A hash table of the tiles, by place. */
    LoneShips ships;
} SmallTiles;

/* Borrows the kernel. After a failure of any call here, the tiles can only be freed. */
MUST_CHECK Status small_tiles_init(Job *job, SmallTiles *tiles, const Kernel *kernel);
void small_tiles_free(Job *job, SmallTiles *tiles);

/* Adds live cells, moved by `offset`. Their places must be empty. */
MUST_CHECK Status small_tiles_add(Job *job, SmallTiles *tiles, CellSpan cells, Point offset);

MUST_CHECK Status small_tiles_step(Job *job, SmallTiles *tiles);

static inline uint32_t small_tiles_population(const SmallTiles *tiles)
{
    return tiles->population + tiles->ships.population;
}

/* Replaces the list with the live cells, as cell_list_collect() would give them. */
MUST_CHECK Status small_tiles_list(Job *job, const SmallTiles *tiles, CellList *list);
