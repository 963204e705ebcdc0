/* A pattern now and one supposed period later, with what is needed to compare the two. */
#pragma once

#include "core/life/analysis/object_set.h"
#include "core/life/analysis/snapshot.h"
#include "core/life/cells/pattern.h"

typedef struct {
    Job *job;
    const Rule *rule;
    int64_t *effort;    /* In cells handled. All work on the interval is taken from it. */
    int64_t period;     /* From `before` to `after`. */
    int64_t generation; /* Of `after`. */
    Snapshot before, after;
    Groups groups; /* Of the cells of `after` that act on each other. Made when first needed. */
    bool *alike;   /* Room for snapshot_compare(). */
} Interval;

/* Runs a copy of the pattern for the period. Free the interval after a failure too. */
MUST_CHECK Status interval_init(Job *job, const Pattern *start, int64_t period, int64_t *effort,
                                Interval *interval);
void interval_free(Interval *interval);

/*
 * Takes the cells of `after` that are not `alike`, with all that they belong to. If those are
 * periodic objects that never collide, it gives them, and leaves only the other cells `alike`.
 */
MUST_CHECK Status interval_separate_unlike(Interval *interval, ObjectSet *objects, bool *settled);
