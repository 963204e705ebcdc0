/*
 * The period of a collection of oscillators, which may be far too long to wait for.
 *
 * A short run shows the envelope: the cells that ever live. An island is a part of it that shares
 * no neighbour with the rest. Each is then run alone, on a board of its own, until it repeats. If
 * even their full envelopes share no neighbour, they never act on each other, and the pattern's
 * period is the least common multiple of theirs.
 */
#pragma once

#include "core/life/cells/pattern.h"

typedef struct {
    Wide period; /* The least. 0 if nothing was shown. */
    int64_t lifespan;
    int64_t longest_period; /* Of one island. */
} IslandCycle;

/*
 * The pattern counts as generation 0. Neither the lifespan nor an island's period may pass the
 * horizon. It gives up on a sparse pattern, and on one that is mostly a single island.
 */
MUST_CHECK Status islands_find_cycle(Job *job, const Pattern *pattern, int64_t horizon,
                                     IslandCycle *cycle);
