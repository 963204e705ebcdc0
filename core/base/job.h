/*
 * The job: the one context that every call that can fail takes.
 *
 * The core has no allocator, clock or thread of its own. It borrows them from the job's host, so
 * a host can bound and cancel any work, and a test can fail any allocation or poll.
 * One thread uses a job at a time.
 */
#pragma once

#include "core/base/number.h"
#include "core/base/simd.h"
#include "core/base/status.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    JOB_ALIGNMENT = 64,
    JOB_POLL_INTERVAL = 100000, /* Units of work between two questions to the host. */
};

/* One task of a parallel loop. It must not touch the job: no allocation, poll or failure. */
typedef void JobTask(void *argument, size_t index);

typedef struct {
    /*
     * Allocates (block is NULL), resizes, or frees (new_size is 0) a block aligned to
     * JOB_ALIGNMENT. Returns NULL to refuse, and then leaves the block as it was.
     */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    bool (*should_stop)(void *context);
    /* Optional: how many threads a parallel loop would get now, the caller's included. */
    unsigned (*threads)(void *context);
    /* Optional: runs task(argument, 0..count-1) in any order, and returns when all are done. */
    void (*parallel_for)(void *context, size_t count, JobTask *task, void *argument);
    /*
     * Optional: whether a parallel loop should end now, because the job must stop or another job
     * waits for a worker. Any thread of the loop may ask, and it never waits. See subjob.h.
     */
    bool (*should_yield)(void *context);
} JobHost;

typedef enum {
    PROGRESS_NONE,
    PROGRESS_RUN, /* Counts generations, as the engines run them. */
    /* Counts generations. The analysis sets the count, since it makes many runs. */
    PROGRESS_ANALYSIS,
    PROGRESS_SOUPS,
    PROGRESS_CELLS, /* Counts the cells that a search has settled. */
} ProgressUnit;

/* How far a job has got, for its host to show, and to report if it stops the job. */
typedef struct {
    ProgressUnit unit;
    Wide done, goal;
} Progress;

/* An engine reports its generations here: a negative number if it goes back to an earlier one. */
static inline void progress_count_generations(Progress *progress, Wide generations)
{
    if (progress->unit == PROGRESS_RUN)
        progress->done += generations;
}

/* A search may scan a cell twice, so the count stops at its goal. */
static inline void progress_count_cells(Progress *progress, size_t cells)
{
    if (progress->unit == PROGRESS_CELLS)
        progress->done = MIN(progress->done + (Wide)cells, progress->goal);
}

static inline const char *progress_unit_name(ProgressUnit unit)
{
    return unit == PROGRESS_SOUPS ? "soup" : unit == PROGRESS_CELLS ? "cell" : "generation";
}

typedef struct {
    const JobHost *host;
    void *context;
    SimdLevel simd;
    size_t memory_limit; /* The job never holds more. */
    size_t memory_share; /* Caches stay below this while they can, to leave room for other jobs. */
    size_t memory_used;
    uint64_t poll_interval;
    uint64_t work_since_poll;
    Progress progress;
    Error error; /* The latest failure. */
} Job;

void job_init(Job *job, const JobHost *host, void *context, size_t memory_limit);

/* Memory. Each returns NULL, with STATUS_NO_MEMORY recorded, on overflow or refusal. */
MUST_CHECK void *job_alloc(Job *job, size_t count, size_t size);
MUST_CHECK void *job_alloc_zeroed(Job *job, size_t count, size_t size);
/* Like realloc: block may be NULL, and stays valid on failure. */
MUST_CHECK void *job_resize(Job *job, void *block, size_t count, size_t size);
/* Makes an array hold at least `needed` items, growing it geometrically. */
MUST_CHECK void *job_grow(Job *job, void *items, size_t *capacity, size_t needed, size_t size);
void job_free(Job *job, void *block);

/* Each records a failure and returns its status. User text goes in through text_quote(). */
PRINTF_LIKE(3) Status job_fail(Job *job, Status status, const char *format, ...);
/* Also opens the detail with "Line 3, column 7: ", so the message starts in lower case. */
PRINTF_LIKE(4) Status job_fail_at(Job *job, Status status, Position at, const char *format, ...);
Status job_out_of_memory(Job *job);
/* Adds a JSON Pointer to the latest failure, and returns that failure's status. */
PRINTF_LIKE(2) Status job_point_at(Job *job, const char *format, ...);

MUST_CHECK Status job_ask_host(Job *job);

/*
 * Reports work done, and returns STATUS_STOPPED if the host wants no more. A unit is very roughly
 * a nanosecond. Every long loop calls this, at least once in a few milliseconds.
 */
MUST_CHECK static inline Status job_poll(Job *job, uint64_t work)
{
    job->work_since_poll += work;
    return job->work_since_poll < job->poll_interval ? STATUS_OK : job_ask_host(job);
}

unsigned job_threads(const Job *job);
/* Tasks cannot poll, so keep one loop to a few milliseconds. They may all run on this thread. */
void job_parallel_for(Job *job, size_t count, JobTask *task, void *argument);
