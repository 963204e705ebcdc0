/*
 * A sweep carries some rows of a board through several generations, in place.
 *
 * It cuts its rows into bands, and each band into strips of about 2,000 cells. One such block at a
 * time is copied out with a margin on every side, advanced while it sits in the cache, and copied
 * back. The margin wears away by a cell a generation, which bounds the depth of a pass. A bounded
 * board that is one strip wide needs none at its sides.
 *
 * A block's margins must be old cells, yet the blocks above it and to its west are already new. So
 * the sweep keeps the old rows above its band and the old columns west of its strip. It also keeps
 * the rows just outside it, which lets other sweeps work on the same board at the same time.
 */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/kernel/kernel.h"

enum { PASS_DEPTH_MAX = 16 };

/* What all sweeps of a board share. */
typedef struct {
    const Kernel *kernel;
    BitGrid *board; /* Neither side is 0. */
    bool wraps;
    unsigned depth; /* Generations in this pass. It may fall once sweeps exist, but not rise. */
} Pass;

typedef struct Sweep Sweep;

/* Borrows the pass. */
MUST_CHECK Status sweep_create(Job *job, const Pass *pass, Sweep **sweep);
void sweep_free(Job *job, Sweep *sweep);

/* Takes on the rows from `top` up to `bottom`. All of a pass's sweeps start before any runs. */
MUST_CHECK Status sweep_start(Job *job, Sweep *sweep, size_t top, size_t bottom);
/* Goes on until it is done or has done this much work, and returns how much it did. */
uint64_t sweep_run(Sweep *sweep, uint64_t work_limit);
bool sweep_is_done(const Sweep *sweep);
