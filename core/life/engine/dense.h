/* The dense engine: every cell of a finite board, in place. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/kernel/kernel.h"

/* A board has one bit a cell, so it runs the rules that have a bit kernel. */
static inline bool dense_can_run(const Rule *rule)
{
    return leaf_format_for(rule) == LEAF_BITS;
}

/*
 * Advances a bounded board or a torus, of any size and under any such rule, B0 too. It needs spare
 * memory for a few rows. A long run also keeps a copy of the board, if there is room for one, to
 * notice a cycle and skip ahead. After a failure the cells mean nothing.
 */
MUST_CHECK Status dense_advance(Job *job, const Kernel *kernel, BitGrid *board, Topology topology,
                                uint64_t generations);
/* The same for a board that covers any finite surface. */
MUST_CHECK Status dense_advance_on(Job *job, const Kernel *kernel, BitGrid *board,
                                   const Surface *surface, uint64_t generations);
