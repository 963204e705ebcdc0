/* Runs copies of a pattern: to one generation, or to the first in which a condition holds. */
#pragma once

#include "core/life/cells/pattern.h"

/* A copy of the pattern, this many generations on. After a failure it is empty. */
MUST_CHECK Status replay_copy(Job *job, const Pattern *pattern, uint64_t generations,
                              Pattern *copy);

/* Something that, once it holds for a generation, holds for all that follow. */
typedef struct {
    Status (*test)(Job *job, const void *context, const Pattern *pattern, bool *holds);
    const void *context;
    int64_t earliest; /* Nothing before this generation is tested. */
    int64_t latest;   /* It is known to hold here. */
} Condition;

/*
 * Bisects the run, and leaves the first generation for which the condition holds in *first.
 * `start` is generation 0, and `recent` any generation up to `latest`, to save going back so far.
 */
MUST_CHECK Status replay_find_first(Job *job, const Pattern *start, const Pattern *recent,
                                    Condition condition, Pattern *first);
