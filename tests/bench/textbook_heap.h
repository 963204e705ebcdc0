/* The binary heap of the textbook searches. Its owner gives it room for all that is pushed. */
#pragma once

#include <stddef.h>

typedef struct {
    double time;
    int row, col;
} Entry;

typedef struct {
    Entry *entries;
    size_t count;
} Heap;

static inline void push(Heap *heap, Entry entry)
{
    size_t at = heap->count++;
    for (; at > 0 && entry.time < heap->entries[(at - 1) / 2].time; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline Entry pop(Heap *heap)
{
    Entry *entries = heap->entries, first = entries[0], last = entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && entries[child + 1].time < entries[child].time)
            child++;
        if (last.time <= entries[child].time)
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return first;
}
