/* Tiles of bytes: any rule on any surface, at a cost that follows the cells that change. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/byte_kernel.h"

typedef struct ByteTiles ByteTiles;

/*
 * Borrows the kernel and the surface, and copies the cells, which must be a tree. The tiles must be
 * freed, also on failure.
 */
MUST_CHECK Status byte_tiles_create(Job *job, const ByteKernel *kernel, const Surface *surface,
                                    const Cells *cells, ByteTiles **tiles);
void byte_tiles_free(Job *job, ByteTiles *tiles);

/*
 * Advances by `generations`, or stops short, after at least one, once the work has reached its
 * limit. After a failure the tiles can only be freed.
 */
MUST_CHECK Status byte_tiles_advance(Job *job, ByteTiles *tiles, uint64_t generations,
                                     uint64_t work_limit, TilesSlice *slice);
/* Adds the cells to a builder, a tile at a time. */
MUST_CHECK Status byte_tiles_draw(Job *job, const ByteTiles *tiles, CellsBuilder *builder);
