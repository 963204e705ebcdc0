/* The tile engine: the plane or a walled grid, at a cost that follows the changing cells. */
#pragma once

#include "core/life/cells/square.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/kernel.h"

typedef struct Tiles Tiles;

/*
 * Copies the kernel, whose rule must not have B0, and the cells, which must be a tree. That takes
 * about 1 KiB for each tile that holds a cell, so look at its size first. With `walls`, no cell
 * lives outside that box.
 */
MUST_CHECK Status tiles_create(Job *job, const Kernel *kernel, const Cells *cells, const Box *walls,
                               Tiles **tiles);
void tiles_free(Job *job, Tiles *tiles);

/*
 * Advances by `generations`, or stops short, after at least one step, once the work has reached
 * its limit. A step is TILE_MARGIN generations or what is left over. One that differs in length
 * from the last wakes every tile. Refuses to carry a cell beyond COORDINATE_MAX. After a failure
 * the tiles can only be freed.
 */
MUST_CHECK Status tiles_advance(Job *job, Tiles *tiles, uint64_t generations, uint64_t work_limit,
                                TilesSlice *slice);

/* Adds the live cells to a builder, a leaf at a time. */
MUST_CHECK Status tiles_draw(Job *job, const Tiles *tiles, CellsBuilder *builder);
