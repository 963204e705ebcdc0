/*
 * One request's small blocks, packed into chunks of pages that it shares with no other.
 *
 * malloc would mix the blocks of many requests, and keep freed ones resident where no budget sees
 * them. Here a request pays for whole chunks, gaps included, and a chunk leaves as soon as it is
 * empty. Blocks have boundary tags, so that free neighbours merge, and free ones wait in a list for
 * each power of two. One thread uses a heap at a time.
 */
#pragma once

#include "server/runtime/pages.h"

enum { HEAP_BLOCK_MAX = 64 << 10, HEAP_LISTS = 16 };

typedef struct Tag Tag;

/* All zeros is an empty heap. */
typedef struct {
    Tag *free[HEAP_LISTS];
    size_t size; /* Of all its chunks. */
} Heap;

/* Returns a block aligned to JOB_ALIGNMENT, or NULL if the heap needs another chunk. */
void *heap_take(Heap *heap, size_t size);

/* How large the next chunk should be, if it is to hold a block of this size. */
size_t heap_chunk_size(const Heap *heap, size_t size);
void heap_add_chunk(Heap *heap, Extent chunk);

/* Returns the block's chunk if that is now empty, and else an extent of no size. */
Extent heap_give_back(Heap *heap, void *block);
