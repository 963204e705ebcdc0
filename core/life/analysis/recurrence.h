/*
 * Finds whether a whole pattern comes back, at the speed of the engines.
 *
 * It hashes n generations in a row, and then only every nth. One of those long strides lands less
 * than n past the period, on a shape that it has seen. So periods up to n * n cost 2n hashes.
 */
#pragma once

#include "core/life/analysis/motion.h"
#include "core/life/engine/run.h"

enum { RECURRENCE_STRIDE_MAX = 4096, RECURRENCE_PERIOD_MAX = 4096 * 4096 };

typedef struct {
    Run *run;
    const Pattern *running; /* The run's pattern. */
    const Pattern *start;   /* A copy of it. */
    int64_t longest_period;
    Wide effort; /* To spend on hashes, as shape_cost() counts. */
} RecurrenceSearch;

/*
 * Advances the run by at most the longest period. Gives the least period of `start`, confirmed on
 * the cells, or 0. On a finite grid, a shape that has moved has not come back.
 */
MUST_CHECK Status recurrence_find(Job *job, RecurrenceSearch search, Motion *motion);

/* Whether the pattern has its shape again after this period, and how far it has moved by then. */
MUST_CHECK Status recurrence_check(Job *job, const Pattern *pattern, int64_t period, bool *recurs,
                                   Point *shift);
