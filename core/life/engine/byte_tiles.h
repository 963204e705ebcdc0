/* Any automaton on any surface, at a cost that follows the cells that change. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/engine/tiles.h"
#include "core/life/kernel/byte_kernel.h"

typedef struct ByteTiles ByteTiles;

/* Borrows the rule and the surface, and copies the cells. They must be freed, also on failure. */
MUST_CHECK Status byte_tiles_create(Job *job, const ByteKernel *rule, const Surface *surface,
                                    const Cells *cells, ByteTiles **tiles);
void byte_tiles_free(Job *job, ByteTiles *tiles);

/*
 * Advances by at least one generation, and stops early once the work is done. After a failure, the
 * tiles can only be freed.
 */
MUST_CHECK Status byte_tiles_advance(Job *job, ByteTiles *tiles, uint64_t generations,
                                     uint64_t work_limit, TilesSlice *slice);
/* Replaces the cells with those of the tiles, in the store that they have. */
MUST_CHECK Status byte_tiles_copy_to(Job *job, const ByteTiles *tiles, Cells *cells);
