/*
 * A lean tile engine for the first life of a small pattern, which knows its population after every
 * step.
 *
 * It sleeps and wakes as core/life/engine/tiles.c does. But a soup is a few specks of activity, so
 * tiles of half the side compute less than half as many cells. And it starts in well under a
 * microsecond, because it never drops a tile and never meets a quadtree. It is for short runs.
 */
#pragma once

#include "core/life/analysis/cell_list.h"
#include "core/life/kernel/kernel.h"

enum {
    SMALL_TILES_STEP = SMALL_TILE_MARGIN, /* Generations. */
    SMALL_TILES_BUCKETS = 1024,
};

/* The cells must stay this close to (0, 0). */
#define SMALL_TILES_REACH (INT64_C(1) << 32)

typedef struct SmallTile SmallTile;

typedef struct {
    const Kernel *kernel; /* Of a rule without B0. */
    uint32_t steps, population;
    uint64_t work; /* So far, in the units of job_poll(). */

    SmallTile *all; /* The first stays empty, and stands in for those that do not exist. */
    size_t count, capacity;
    Rect area;                  /* Holds them all. */
    uint32_t *awake, *stepping; /* Those that the next step computes, and that this one does. */
    size_t awake_count;
    uint32_t buckets[SMALL_TILES_BUCKETS];
} SmallTiles;

/* Borrows the kernel. After any failure, this call's too, the tiles can only be freed. */
MUST_CHECK Status small_tiles_init(Job *job, SmallTiles *tiles, const Kernel *kernel);
void small_tiles_free(Job *job, SmallTiles *tiles);

/* Brings dead cells to life, moved by `offset`. */
MUST_CHECK Status small_tiles_add(Job *job, SmallTiles *tiles, CellSpan cells, Point offset);

MUST_CHECK Status small_tiles_step(Job *job, SmallTiles *tiles);

/* Replaces the list with the live cells, as cell_list_collect() would give them. */
MUST_CHECK Status small_tiles_list(Job *job, const SmallTiles *tiles, CellList *list);

/* Whether nothing lives in any tile that the rectangle touches. */
bool small_tiles_are_clear(SmallTiles *tiles, Rect rect);

enum { LONE_CELLS_MAX = 20 };

typedef struct {
    LiveCell cells[LONE_CELLS_MAX];
    size_t count;
} LoneCells;

/*
 * Reads a tile's cells before and after the step just taken, if they are few and as many as they
 * were, and nothing lived in the tiles around at either time.
 */
bool small_tiles_read_lone(const SmallTiles *tiles, uint32_t index, LoneCells *before,
                           LoneCells *after);
/* Empties a tile that could be read so. */
void small_tiles_clear_lone(SmallTiles *tiles, uint32_t index);
