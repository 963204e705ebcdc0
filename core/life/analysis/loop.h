/* The generations that an endless animation of a pattern shows. */
#pragma once

#include "core/life/analysis/object_set.h"
#include "core/life/cells/pattern.h"

typedef struct {
    Motion motion; /* Of what is shown. The period is 0 if no loop was proved. */
    int64_t start; /* Its first generation, counted from the pattern as it was given. */
    /* The period that an analysis found for the whole pattern, or 0; and when that begins. */
    Wide period;
    int64_t lifespan;
} Loop;

/*
 * For a pattern that comes back within `longest` generations, under any rule, gives its least
 * period from generation 0. Failing that, and unless `window` is NULL, it gives the least period up
 * to `longest` of the cells in that window, from the first generation from which they repeat for
 * ever.
 */
MUST_CHECK Status loop_find(Job *job, const Pattern *pattern, const Rect *window, int64_t longest,
                            Loop *loop);
