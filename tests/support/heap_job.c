#include "tests/support/heap_job.h"

#include <stdlib.h>
#include <string.h>

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    HeapJob *heap = context;
    void *moved = NULL;
    if (new_size) {
        if (++heap->allocations == heap->failing_allocation ||
            posix_memalign(&moved, JOB_ALIGNMENT, new_size) != 0)
            return NULL;
        if (block)
            memcpy(moved, block, MIN(old_size, new_size));
        heap->memory_peak = MAX(heap->memory_peak, heap->job.memory_used - old_size + new_size);
    }
    free(block);
    return moved;
}

static bool should_stop(void *context)
{
    HeapJob *heap = context;
    heap->polls++;
    return heap->stopping_poll && heap->polls >= heap->stopping_poll;
}

Job *heap_job_init(HeapJob *heap)
{
    static const JobHost host = {.resize = resize, .should_stop = should_stop};
    *heap = (HeapJob){0};
    job_init(&heap->job, &host, heap, (size_t)2 << 30);
    return &heap->job;
}
