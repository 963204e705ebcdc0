/* One generation's cells, each with its surroundings, to compare generations place by place. */
#pragma once

#include "core/life/analysis/cell_list.h"

/* The 5 by 5 cells around a live cell, a bit for each, in reading order. */
typedef uint32_t Surroundings;

enum {
    SURROUNDINGS_ALL = (1 << 25) - 1,
    SURROUNDINGS_TOUCHING = 0xE << 5 | 0xE << 10 | 0xE << 15,
};

#define SNAPSHOT_ABSENT SIZE_MAX

/* A zeroed one is empty. Each call that fills one replaces what it held. */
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

/* How far the parts of the pattern seem to have moved, the best attested first. One shift is 0. */
MUST_CHECK Status snapshot_shifts(Job *job, const Snapshot *before, const Snapshot *after,
                                  int64_t longest, Shifts *shifts);
