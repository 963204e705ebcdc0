#include "core/oranges/search/priority_queue.h"

Status bucket_queue_init(Job *job, BucketQueue *queue, const double *times, double width)
{
    /* Chunk 0 is never used, so that 0 can end a chain. */
    *queue =
        (BucketQueue){times, width, 1 / width, .window_end = NEAR_LISTS * width, .chunk_count = 1};
    queue->ends = job_alloc_zeroed(job, BUCKET_LISTS, sizeof *queue->ends);
    return queue->ends ? STATUS_OK : STATUS_NO_MEMORY;
}

void bucket_queue_free(Job *job, BucketQueue *queue)
{
    job_free(job, queue->ends);
    job_free(job, queue->slots);
    *queue = (BucketQueue){0};
}

Status bucket_queue_add_chunk(Job *job, BucketQueue *queue, size_t list)
{
    size_t chunk = queue->spare;
    if (chunk) {
        queue->spare = queue->slots[chunk * CHUNK_SLOTS];
    } else {
        uint32_t *slots = job_grow(job, queue->slots, &queue->chunk_capacity,
                                   queue->chunk_count + 1, CHUNK_SLOTS * sizeof *slots);
        if (!slots)
            return STATUS_NO_MEMORY;
        queue->slots = slots;
        chunk = queue->chunk_count++;
    }
    size_t end = queue->ends[list];
    queue->slots[chunk * CHUNK_SLOTS] = end ? (uint32_t)(end / CHUNK_SLOTS - 1) : 0;
    queue->ends[list] = chunk * CHUNK_SLOTS + 1;
    queue->occupied[list / 64] |= UINT64_C(1) << list % 64;
    return STATUS_OK;
}

static size_t list_of(const BucketQueue *queue, double time)
{
    uint64_t bucket = (uint64_t)bucket_of(queue, time);
    uint64_t difference = bucket ^ (uint64_t)queue->current;
    return difference < NEAR_LISTS ? bucket % NEAR_LISTS
                                   : BUCKET_LISTS - 1 - (size_t)__builtin_clzll(difference);
}

DecreaseKey bucket_queue_prepare_far(const BucketQueue *queue, uint32_t cell, double before,
                                     double time)
{
    size_t list = list_of(queue, time);
    return (DecreaseKey){cell, (uint16_t)list,
                         before == INFINITY || list != list_of(queue, before)};
}

/*
 * Empties the list's newest chunk, and gives its cells. It drops stale entries, whose cells have
 * moved to an earlier bucket.
 */
static size_t take_chunk(BucketQueue *queue, size_t list, uint32_t cells[static CHUNK_CELLS])
{
    size_t end = queue->ends[list], chunk = (end - 1) / CHUNK_SLOTS, count = 0;
    double start = (double)queue->current * queue->width;
    for (size_t slot = chunk * CHUNK_SLOTS + 1; slot < end; slot++) {
        uint32_t cell = cells[count] = queue->slots[slot];
        count += queue->times[cell] >= start;
    }
    size_t next = queue->slots[chunk * CHUNK_SLOTS];
    queue->ends[list] = next ? (next + 1) * CHUNK_SLOTS : 0;
    if (!next)
        queue->occupied[list / 64] &= ~(UINT64_C(1) << list % 64);
    queue->slots[chunk * CHUNK_SLOTS] = queue->spare;
    queue->spare = (uint32_t)chunk;
    return count;
}

size_t bucket_queue_take(BucketQueue *queue, uint32_t cells[static CHUNK_CELLS])
{
    size_t list = (size_t)queue->current % NEAR_LISTS, count = 0;
    while (count == 0 && queue->ends[list])
        count = take_chunk(queue, list, cells);
    return count;
}

/* Moves on to the first bucket that a far list covers, and sorts its cells into nearer lists. */
static Status redistribute(Job *job, BucketQueue *queue, size_t list)
{
    size_t bit = list - NEAR_LISTS;
    queue->current = (queue->current >> bit | 1) << bit;
    queue->window_end = (double)MIN(queue->current + NEAR_LISTS, LAST_BUCKET) * queue->width;
    while (queue->ends[list]) {
        uint32_t cells[CHUNK_CELLS] = {0};
        size_t count = take_chunk(queue, list, cells);
        for (size_t i = 0; i < count; i++)
            TRY(bucket_queue_decrease_key(job, queue, cells[i], INFINITY, queue->times[cells[i]]));
        TRY(job_poll(job, 20 + 10 * count));
    }
    return STATUS_OK;
}

/* The first list that has entries, or BUCKET_LISTS if all are empty. */
static size_t first_occupied(const BucketQueue *queue)
{
    for (size_t i = (size_t)queue->current % NEAR_LISTS / 64; i < COUNT_OF(queue->occupied); i++)
        if (queue->occupied[i])
            return i * 64 + (size_t)__builtin_ctzll(queue->occupied[i]);
    return BUCKET_LISTS;
}

Status bucket_queue_advance(Job *job, BucketQueue *queue, bool *found)
{
    size_t list = first_occupied(queue);
    for (; list >= NEAR_LISTS && list < BUCKET_LISTS; list = first_occupied(queue))
        TRY(redistribute(job, queue, list));
    *found = list < NEAR_LISTS;
    if (*found)
        queue->current += (int64_t)list - queue->current % NEAR_LISTS;
    return job_poll(job, 20);
}

static bool precedes(HeapEntry a, HeapEntry b)
{
    return (a.time < b.time) | ((a.time == b.time) & (a.source < b.source));
}

Status cell_heap_push(Job *job, CellHeap *heap, HeapEntry entry)
{
    HeapEntry *entries = heap->entries;
    if (heap->count == heap->capacity)
        entries = job_grow(job, entries, &heap->capacity, heap->count + 1, sizeof *entries);
    if (!entries)
        return STATUS_NO_MEMORY;
    heap->entries = entries;
    size_t hole = heap->count++;
    for (; hole > 0 && precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
    return STATUS_OK;
}

HeapEntry cell_heap_pop(CellHeap *heap)
{
    HeapEntry *entries = heap->entries, first = entries[0], last = entries[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        /* The right child may be `last`, which is still in the array. */
        child += precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], last))
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return first;
}
