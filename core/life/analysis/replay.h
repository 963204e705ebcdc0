/* Runs copies of a pattern: to one generation, or to the first in which a condition holds. */
#pragma once

#include "core/life/engine/run.h"

/* A copy of the pattern, this many generations on. After a failure it is empty. */
MUST_CHECK Status replay_copy(Job *job, const Pattern *pattern, uint64_t generations,
                              Pattern *copy);

/*
 * As run_advance(), for the run that leads an analysis, whose pattern is `running`. Its generation
 * is the job's progress, even if the job stops midway. Replays are not counted.
 */
MUST_CHECK Status replay_advance_leading(Job *job, Run *run, const Pattern *running,
                                         uint64_t generations);

/* Something that, once it holds for a generation, holds for all that follow. */
typedef struct {
    Status (*test)(Job *job, const void *context, const Pattern *pattern, bool *holds);
    const void *context;
    int64_t earliest; /* Nothing before this generation is tested. */
    int64_t latest;   /* It is known to hold here. */
    int64_t likely;   /* A guess at a generation where it already holds, or 0. */
} Condition;

/*
 * Bisects the run, and leaves the first generation for which the condition holds in *first.
 * `start` is generation 0, and `recent` any generation up to `latest`, to save going back so far.
 */
MUST_CHECK Status replay_find_first(Job *job, const Pattern *start, const Pattern *recent,
                                    Condition condition, Pattern *first);
