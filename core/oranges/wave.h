/*
 * The wave: a breadth-first search over an orchard, a tile's worth of cells at a time.
 *
 * The front is a list of patches, each some cells of one tile that rotted in the same minute. A few
 * shifts give all their neighbours, in that tile and the ones around it. There are two gaits:
 *
 * - A wide front sweeps. Every patch closes its neighbours without a single branch, and then each
 *   tile that changed yields one new patch. Nothing is mispredicted, however ragged the front.
 * - A narrow front creeps, as in a corridor, where a minute is a cell or two and the overhead is
 *   all. It looks only at the tiles that a patch borders, and runs many minutes in one go.
 *
 * Patches stay sorted by source, and those of different sources never merge. So the lowest source
 * gets to a contested cell first, which is the tie rule.
 */
#pragma once

#include "core/oranges/orchard.h"

typedef struct {
    uint64_t cells;
    int32_t tile;
    int32_t source;
    int32_t minute;
} Patch;

typedef struct {
    Patch *items;
    size_t count, capacity;
} PatchList;

typedef struct {
    Orchard orchard;
    PatchList news;  /* All that rotted in the last advance, minute by minute; or else the seeds. */
    size_t front;    /* Where in the news the wave's own minute begins. */
    uint64_t minute; /* The last in which something rotted. */
    bool wraps_rows, wraps_cols;

    PatchList spare;
    int32_t *changed; /* The tiles that a sweep has changed, some more than once. */
    size_t changed_count, changed_capacity;
} Wave;

MUST_CHECK Status wave_init(Job *job, Wave *wave, const BitGrid *fresh, Adjacency adjacency);
void wave_free(Job *job, Wave *wave);

/* Forgets the front and the minute. What has rotted stays so. */
void wave_restart(Wave *wave);
/* Makes cells rotten at minute 0. Sources must come in ascending order. */
MUST_CHECK Status wave_seed(Job *job, Wave *wave, int32_t tile, uint64_t cells, int32_t source);

static inline bool wave_is_spent(const Wave *wave)
{
    return wave->front == wave->news.count;
}

/* Runs one minute or more, but none past `until`, which must lie ahead. */
MUST_CHECK Status wave_advance(Job *job, Wave *wave, uint64_t until);

/* Tells whether another minute would rot anything. After this, the orchard can only be stored. */
MUST_CHECK Status wave_would_advance(Job *job, Wave *wave, bool *would);
