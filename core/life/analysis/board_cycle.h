/* Runs a board as a piece of the infinite plane, one generation at a time, until it repeats. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/kernel/kernel.h"

/* The caller fills in `start` and leaves the rest zeroed. */
typedef struct {
    BitGrid start;
    BitGrid envelope;    /* Every cell that has lived. */
    int64_t generations; /* How many were run. */
    bool has_escaped;    /* A cell reached the edge, past which the board is not the plane. */
    int64_t period;      /* The least, or 0. */
    int64_t lifespan;
    BitGrid now, earlier;
} BoardCycle;

void board_cycle_free(Job *job, BoardCycle *cycle);

/* Looks for a repetition within so many generations, under a rule without B0. */
MUST_CHECK Status board_cycle_find(Job *job, const Kernel *kernel, int64_t generations,
                                   BoardCycle *cycle);
