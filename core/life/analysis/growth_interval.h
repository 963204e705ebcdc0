/*
 * Compares two generations of a growing pattern place by place, to tell the cells that have only
 * moved from those that have changed. Only the search for growth uses it.
 */
#pragma once

#include "core/life/analysis/object_set.h"
#include "core/life/cells/pattern.h"

/* The 5 by 5 cells around a live cell, a bit for each, in reading order. */
typedef uint32_t Surroundings;

enum {
    SURROUNDINGS_ALL = (1 << 25) - 1,
    SURROUNDINGS_TOUCHING = 0xE << 5 | 0xE << 10 | 0xE << 15, /* The middle 3 by 3. */
};

#define SNAPSHOT_ABSENT SIZE_MAX

/*
 * One generation's cells, each with its surroundings. A zeroed snapshot is empty, and each call
 * that fills one replaces what it held.
 */
typedef struct {
    CellList list;
    Surroundings *surroundings;
    size_t capacity;
} Snapshot;

MUST_CHECK Status snapshot_take(Job *job, const Cells *cells, Snapshot *snapshot);
MUST_CHECK Status snapshot_of_span(Job *job, CellSpan span, Snapshot *snapshot);
void snapshot_free(Job *job, Snapshot *snapshot);

/* Hashes which surroundings occur, but not where or how often: a trail's length does not show. */
MUST_CHECK Status snapshot_signature(Job *job, const Snapshot *snapshot, uint64_t *signature);

/* The index of the cell at this place, or SNAPSHOT_ABSENT. */
size_t snapshot_find(const Snapshot *snapshot, Point place);

/*
 * For each cell of `after`: whether `before`, moved by `shift`, has that cell too, with the same
 * surroundings as far as `mask` goes.
 */
MUST_CHECK Status snapshot_compare(Job *job, const Snapshot *before, const Snapshot *after,
                                   Point shift, Surroundings mask, bool *alike);

enum { SHIFTS_MAX = 8 };
typedef struct {
    Point shifts[SHIFTS_MAX];
    size_t count;
} Shifts;

/*
 * Guesses how far the parts of the pattern have moved, up to `longest` cells along each axis. The
 * likeliest shift comes first, and (0, 0) is always among them.
 */
MUST_CHECK Status snapshot_shifts(Job *job, const Snapshot *before, const Snapshot *after,
                                  int64_t longest, Shifts *shifts);

/* A pattern at the start and at the end of a supposed period. */
typedef struct {
    Job *job;
    const Rule *rule;
    int64_t *effort;    /* In cells handled. All work on the interval is taken from it. */
    int64_t period;     /* From `before` to `after`. */
    int64_t generation; /* Of `after`. */
    Snapshot before, after;
    Groups groups; /* Of the cells of `after` that act on each other. Made when first needed. */
    bool *alike;   /* For each cell of `after`, the result of the last snapshot_compare(). */
} Interval;

/* Runs a copy of the pattern for the period. Free the interval after a failure too. */
MUST_CHECK Status interval_init(Job *job, const Pattern *start, int64_t period, int64_t *effort,
                                Interval *interval);
void interval_free(Interval *interval);

/*
 * Tries to separate the cells of `after` that are not `alike`, together with all cells of their
 * groups, which it marks as unlike too. *settled says whether they are periodic objects that never
 * collide. If so, the caller owns *objects.
 */
MUST_CHECK Status interval_separate_unlike(Interval *interval, ObjectSet *objects, bool *settled);
