/* Everything that decides a run: the cells, their rule, their grid and their age. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/rule/rule.h"

typedef struct {
    Cells cells;
    Rule rule;
    Surface surface; /* No cell lies outside its grid. */
    Wide generation;
    bool names_rule; /* Its file named a rule. A reader says so even if it then fails. */
    Text comments;   /* Borrowed, for the writers of files. */
} Pattern;

/* The rectangle to show: the grid, but the cells' bounds in each direction that has no end. */
Rect pattern_extent(const Pattern *pattern, Rect bounds);

static inline void pattern_free(Job *job, Pattern *pattern)
{
    cells_free(job, &pattern->cells);
}

/* Refuses cells outside a finite grid, and says how many there are. */
MUST_CHECK Status pattern_check_grid(Job *job, const Pattern *pattern);
