#include "core/base/job.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Stands before each block, so that callers need not remember sizes. */
typedef union {
    size_t size;
    char padding[JOB_ALIGNMENT];
} BlockHeader;

void job_init(Job *job, const JobHost *host, void *context, size_t memory_limit)
{
    *job = (Job){
        .host = host,
        .context = context,
        .simd = simd_best(),
        .memory_limit = memory_limit,
        .memory_share = memory_limit,
        .poll_interval = JOB_POLL_INTERVAL,
    };
}

void *job_resize(Job *job, void *block, size_t count, size_t size)
{
    BlockHeader *header = block ? (BlockHeader *)block - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    size_t new_size = 0;
    size_t total = 0;
    bool fits = !__builtin_mul_overflow(count, size, &new_size) &&
                !__builtin_add_overflow(new_size, sizeof *header, &new_size) &&
                !__builtin_add_overflow(job->memory_used - old_size, new_size, &total) &&
                total <= job->memory_limit;
    header = fits ? job->host->resize(job->context, header, old_size, new_size) : NULL;
    if (!header) {
        job_out_of_memory(job);
        return NULL;
    }
    header->size = new_size;
    job->memory_used = total;
    return header + 1;
}

void *job_alloc(Job *job, size_t count, size_t size)
{
    return job_resize(job, NULL, count, size);
}

void *job_alloc_zeroed(Job *job, size_t count, size_t size)
{
    void *block = job_alloc(job, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *job_grow(Job *job, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    size_t roomy = *capacity + *capacity / 2 + 16;
    size_t count = MAX(needed, roomy);
    items = job_resize(job, items, count, size);
    if (items)
        *capacity = count;
    return items;
}

void job_free(Job *job, void *block)
{
    if (!block)
        return;
    BlockHeader *header = (BlockHeader *)block - 1;
    job->memory_used -= header->size;
    job->host->resize(job->context, header, header->size, 0);
}

static Status record(Job *job, Status status, Position at, const char *format, va_list arguments)
{
    /* The error is built in a copy, because an argument may be the detail that it replaces. */
    Error error = {.status = status, .position = at};
    int used = 0;
    if (at.line && at.column)
        used = snprintf(error.detail, sizeof error.detail, "Line %" PRIu64 ", column %" PRIu64 ": ",
                        at.line, at.column);
    else if (at.line)
        used = snprintf(error.detail, sizeof error.detail, "Line %" PRIu64 ": ", at.line);
    vsnprintf(error.detail + used, sizeof error.detail - (size_t)used, format, arguments);
    job->error = error;
    return status;
}

Status job_fail(Job *job, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(job, status, (Position){0}, format, arguments);
    va_end(arguments);
    return status;
}

Status job_fail_at(Job *job, Status status, Position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(job, status, at, format, arguments);
    va_end(arguments);
    return status;
}

Status job_out_of_memory(Job *job)
{
    return job_fail(job, STATUS_NO_MEMORY, "The work needs more memory than it may use.");
}

Status job_point_at(Job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->error.pointer, sizeof job->error.pointer, format, arguments);
    va_end(arguments);
    return job->error.status;
}

Status job_ask_host(Job *job)
{
    job->work_since_poll = 0;
    if (job->host->should_stop(job->context))
        return job_fail(job, STATUS_STOPPED, "The work was stopped.");
    return STATUS_OK;
}

unsigned job_threads(const Job *job)
{
    return job->host->threads ? job->host->threads(job->context) : 1;
}

void job_parallel_for(Job *job, size_t count, JobTask *task, void *argument)
{
    if (count > 1 && job->host->parallel_for) {
        job->host->parallel_for(job->context, count, task, argument);
        return;
    }
    for (size_t i = 0; i < count; i++)
        task(argument, i);
}
