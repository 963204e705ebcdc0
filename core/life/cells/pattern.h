/* Everything that decides a run: the cells, their rule, their grid and their age. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/rule/rule.h"

typedef struct {
    Cells cells;
    Rule rule;
    Topology topology;
    Rect grid; /* Unless the topology is infinite. No cell lies outside it. */
    Joins joins;
    Wide generation;
    Text comments; /* Borrowed, for the writers of files. */
} Pattern;

static inline Surface pattern_surface(const Pattern *pattern)
{
    return (Surface){pattern->topology, pattern->grid, pattern->joins};
}

/* The rectangle that shows it all: the grid, but only the cells' bounds along an endless side. */
Rect pattern_extent(const Pattern *pattern, Rect bounds);

static inline void pattern_free(Job *job, Pattern *pattern)
{
    cells_free(job, &pattern->cells);
}

/* Refuses cells outside a finite grid, and says how many there are. */
MUST_CHECK Status pattern_check_grid(Job *job, const Pattern *pattern);
