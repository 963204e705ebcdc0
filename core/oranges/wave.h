/*
 * The wave: a breadth-first search in progress. Its front is the cells that rotted last.
 *
 * It has two gaits, and changes between them as the front widens and narrows. In a corridor it
 * creeps, cell by cell, through a queue. In the open it surges, whole blocks of bits at a time.
 */
#pragma once

#include "core/oranges/orchard.h"
#include "core/oranges/spread.h"

typedef struct {
    Orchard orchard;
    uint64_t minute, until;
    Spot *queue; /* The front is queue[head..tail). */
    size_t head, tail, capacity;
    Spread *record; /* The wave fills in those of its arrays that exist. */
    size_t timeline_capacity;
} Wave;

static inline size_t wave_width(const Wave *wave)
{
    return wave->tail - wave->head;
}

static inline bool wave_is_moving(const Wave *wave)
{
    return wave_width(wave) > 0 && wave->minute < wave->until;
}

/* Makes room for `count` more cells at the queue's tail. It may move the front to the start. */
MUST_CHECK Status wave_reserve_cells(Job *job, Wave *wave, size_t count);
/* Makes room in the timeline, if there is one, for `count` more minutes. */
MUST_CHECK Status wave_reserve_minutes(Job *job, Wave *wave, size_t count);
