/*
 * A priority queue of cells, whose times never go back. It sorts them only into buckets of one
 * width, which costs a multiplication where a heap costs a dozen comparisons.
 *
 * Buckets come in aligned windows of NEAR_LISTS, and each bucket of the current window has a list
 * (Dial's algorithm). A later bucket shares a list with all those whose numbers first differ from
 * the current one in the same bit, and that list is redistributed when its turn comes (a radix
 * heap). So a wall that costs a billion, or a source that starts late, does not widen the buckets.
 *
 * An entry is the cell's index alone. When a cell's time falls, its old entry stays behind, and is
 * dropped once it is found in a list where it no longer belongs.
 *
 * A list is a chain of chunks from one pool, so memory follows the entries that wait at one time.
 */
#pragma once

#include "core/base/job.h"

#include <math.h>

enum {
    NEAR_LISTS = 4096,
    BUCKET_LISTS = NEAR_LISTS + 64,
    CHUNK_SLOTS = 128, /* A chunk's first slot holds the number of the list's next chunk, or 0. */
    CHUNK_CELLS = CHUNK_SLOTS - 1,
};

/*
 * This bucket holds all later times too, because beyond it adding a bucket's width to a time would
 * not be exact.
 */
#define LAST_BUCKET (INT64_C(1) << 50)

typedef struct {
    const double *times; /* The time of each cell, which is its key. */
    double width, per_minute;
    int64_t current;
    double window_end; /* The time at which the far lists begin. */
    size_t *ends;      /* For each list, the slot after its last entry; 0 if it is empty. */
    uint64_t occupied[BUCKET_LISTS / 64];
    uint32_t *slots;
    size_t chunk_count, chunk_capacity;
    uint32_t spare; /* The first of a chain of unused chunks. */
} BucketQueue;

/* The width is a power of two, so that no rounding moves a time to another bucket. */
MUST_CHECK Status bucket_queue_init(Job *job, BucketQueue *queue, const double *times,
                                    double width);
void bucket_queue_free(Job *job, BucketQueue *queue);

static inline int64_t bucket_of(const BucketQueue *queue, double time)
{
    return (int64_t)MIN(time * queue->per_minute, (double)LAST_BUCKET);
}

/* A decrease-key operation that has been worked out, but not yet applied to the queue. */
typedef struct {
    uint32_t cell;
    uint16_t list;
    bool is_new; /* The cell is not in that list yet. */
} DecreaseKey;

/* The slow paths of bucket_queue_prepare() and bucket_queue_apply(). */
DecreaseKey bucket_queue_prepare_far(const BucketQueue *queue, uint32_t cell, double before,
                                     double time);
MUST_CHECK Status bucket_queue_add_chunk(Job *job, BucketQueue *queue, size_t list);

/* Prepares the fall of a cell's time from `before`, which is INFINITY if it is not yet queued. */
static inline DecreaseKey bucket_queue_prepare(const BucketQueue *queue, uint32_t cell,
                                               double before, double time)
{
    if (time >= queue->window_end)
        return bucket_queue_prepare_far(queue, cell, before, time);
    int64_t bucket = (int64_t)(time * queue->per_minute);
    return (DecreaseKey){cell, (uint16_t)((uint64_t)bucket % NEAR_LISTS),
                         before * queue->per_minute >= (double)(bucket + 1)};
}

/* The entry is always written, and counted only if it is new, so that no branch is needed. */
MUST_CHECK static inline Status bucket_queue_apply(Job *job, BucketQueue *queue,
                                                   DecreaseKey decrease)
{
    size_t *end = &queue->ends[decrease.list];
    if (*end % CHUNK_SLOTS == 0)
        TRY(bucket_queue_add_chunk(job, queue, decrease.list));
    queue->slots[*end] = decrease.cell;
    *end += decrease.is_new;
    return STATUS_OK;
}

/*
 * Prepares and applies. For many cells it is quicker to prepare them all first, so that the CPU
 * overlaps the work.
 */
MUST_CHECK static inline Status bucket_queue_decrease_key(Job *job, BucketQueue *queue,
                                                          uint32_t cell, double before, double time)
{
    return bucket_queue_apply(job, queue, bucket_queue_prepare(queue, cell, before, time));
}

/* Makes `current` the earliest bucket that has entries, if there is one. */
MUST_CHECK Status bucket_queue_advance(Job *job, BucketQueue *queue, bool *found);
/* Takes some cells of the current bucket, and returns how many; 0 when none is left. */
size_t bucket_queue_take(BucketQueue *queue, uint32_t cells[static CHUNK_CELLS]);

/*
 * A binary heap of cells, to put one bucket in order: the earliest first, and the lowest source
 * among those of one time.
 */
typedef struct {
    double time;
    int32_t source;
    uint32_t cell;
} HeapEntry;

/* A zeroed one is empty. */
typedef struct {
    HeapEntry *entries;
    size_t count, capacity;
} CellHeap;

MUST_CHECK Status cell_heap_push(Job *job, CellHeap *heap, HeapEntry entry);
/* The heap must not be empty. */
HeapEntry cell_heap_pop(CellHeap *heap);
