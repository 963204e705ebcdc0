#include "core/base/sort.h"

#include <string.h>

enum { BYTES_A_POLL = 1 << 20 };

typedef struct {
    Job *job;
    char *items, *spare;
    size_t size;
    Precedes *precedes;
} Sorter;

/* Merges the sorted ranges on either side of `middle`. All three are byte offsets. */
static Status merge(const Sorter *sorter, size_t start, size_t middle, size_t end)
{
    size_t size = sorter->size;
    char *out = sorter->items + start;
    const char *right = sorter->items + middle, *right_end = sorter->items + end;
    if (!sorter->precedes(right, right - size))
        return job_poll(sorter->job, 5);

    for (size_t done = 0; done < middle - start; done += BYTES_A_POLL) {
        size_t count = MIN(middle - start - done, (size_t)BYTES_A_POLL);
        memcpy(sorter->spare + done, out + done, count);
        TRY(job_poll(sorter->job, count / 4));
    }
    const char *left = sorter->spare;
    for (const char *left_end = left + (middle - start); left < left_end; out += size) {
        const char **from = right < right_end && sorter->precedes(right, left) ? &right : &left;
        memcpy(out, *from, size);
        *from += size;
        TRY(job_poll(sorter->job, 10));
    }
    return STATUS_OK;
}

static Status merge_all(const Sorter *sorter, size_t length)
{
    for (size_t run = sorter->size; run < length; run *= 2)
        for (size_t start = 0; start + run < length; start += 2 * run)
            TRY(merge(sorter, start, start + run, MIN(start + 2 * run, length)));
    return STATUS_OK;
}

Status sort(Job *job, void *items, size_t count, size_t size, Precedes *precedes)
{
    if (count < 2)
        return STATUS_OK;
    Sorter sorter = {job, items, job_alloc(job, count, size), size, precedes};
    if (!sorter.spare)
        return STATUS_NO_MEMORY;
    Status status = merge_all(&sorter, count * size);
    job_free(job, sorter.spare);
    return status;
}
