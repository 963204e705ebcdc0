/* A job on the plain heap, for tests, fuzz targets and benchmarks. It can inject faults. */
#pragma once

#include "core/base/job.h"

typedef struct {
    Job job;
    uint64_t allocations, polls;
    uint64_t failing_allocation; /* Counted from 1; 0 fails none. */
    uint64_t stopping_poll;      /* Likewise. Every later poll stops too. */
    size_t memory_peak;
} HeapJob;

/* Returns &heap->job, with a limit of 2 GiB and one thread. */
Job *heap_job_init(HeapJob *heap);
