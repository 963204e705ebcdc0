/* Everything that decides a run: the cells, their rule, their grid and their age. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/rule/rule.h"

typedef struct {
    Cells cells; /* Under B0 and without a finite grid, those that differ from the background. */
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

/* Whether the cells that it does not list are alive. */
static inline bool pattern_background(const Pattern *pattern)
{
    return rule_background(&pattern->rule, pattern->generation) &&
           !surface_is_finite(&pattern->surface);
}

/* How many cells are alive. Under History and Super, that leaves out the even states. */
MUST_CHECK Status pattern_population(Job *job, const Pattern *pattern, Wide *population);

/*
 * Keeps only the live cells of a pattern under History or Super, and gives it a rule of two states.
 * Refuses boundary cells, which would have changed its run.
 */
MUST_CHECK Status pattern_drop_marks(Job *job, Pattern *pattern, const Rule *plain);
