/*
 * Takes a pattern on the infinite plane apart into periodic objects.
 *
 * The pattern is run while cells that act on each other are joined into groups. Every so often
 * each group is tried alone. If all are periodic and never collide, they are the pattern's future.
 */
#pragma once

#include "core/life/analysis/collisions.h"
#include "core/life/cells/pattern.h"

typedef struct {
    /* Whether the objects predict the pattern as it was given, and every later generation. */
    bool settled;
    ObjectSet objects; /* Empty unless settled. */
    /* If settled, the last collision. Otherwise `next` is one that is to come, or 0. */
    Collisions collisions;
} Separation;

/* `effort` counts cells stepped. With too little of it, the pattern is not shown to be settled. */
MUST_CHECK Status separation_find(Job *job, const Pattern *pattern, int64_t longest_period,
                                  int64_t effort, Separation *separation);

/* The same for cells that are at hand as a list. */
typedef struct {
    const Rule *rule;
    CellSpan cells; /* Each in a group of its own, as from cell_list_collect(). */
    int64_t generation, longest_period, effort;
    int64_t since; /* No collision is sought before this generation, which is at most theirs. */
} SeparationSearch;
MUST_CHECK Status separation_find_in(Job *job, SeparationSearch search, Separation *separation);

/* Whether the objects predict exactly the pattern's cells for its generation. */
MUST_CHECK Status separation_predicts(Job *job, const ObjectSet *objects, const Pattern *pattern,
                                      bool *predicts);
