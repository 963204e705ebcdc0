/* Everything that decides a run: the cells, their rule, their grid and their age. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/rule.h"

typedef struct {
    Cells cells;
    Rule rule;
    Topology topology;
    Rect grid; /* Of a finite topology. No cell lies outside it. */
    Wide generation;
} Pattern;

static inline void pattern_free(Job *job, Pattern *pattern)
{
    cells_free(job, &pattern->cells);
}

/* Refuses cells outside a finite grid, and says how many there are. */
MUST_CHECK Status pattern_check_grid(Job *job, const Pattern *pattern);
