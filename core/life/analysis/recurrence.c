#include "core/life/analysis/recurrence.h"

#include "core/life/analysis/replay.h"
#include "core/life/analysis/shape.h"

static Status compare(Job *job, const Pattern *before, const Pattern *after, Shape shapes[2],
                      bool *recurs, Point *shift)
{
    Wide cost = 0, later_cost = 0;
    TRY(shape_take(job, &before->cells, INT64_MAX, &shapes[0], &cost));
    TRY(shape_take(job, &after->cells, cost, &shapes[1], &later_cost));
    Rect from = shapes[0].bounds, to = shapes[1].bounds;
    *shift = (Point){to.x - from.x, to.y - from.y};
    *recurs = cost <= INT64_MAX && cost == later_cost && shape_equals(&shapes[0], &shapes[1]) &&
              (before->surface.topology == TOPOLOGY_INFINITE || rect_equals(from, to));
    return STATUS_OK;
}

Status recurrence_check(Job *job, const Pattern *pattern, int64_t period, bool *recurs,
                        Point *shift)
{
    Pattern later;
    TRY(replay_copy(job, pattern, (uint64_t)period, &later));
    Shape shapes[2] = {0};
    Status status = compare(job, pattern, &later, shapes, recurs, shift);
    shape_free(job, &shapes[0]);
    shape_free(job, &shapes[1]);
    pattern_free(job, &later);
    return status;
}

/* Hashes the running pattern, unless that would take the effort below zero. */
static Status sample(Job *job, RecurrenceSearch *search, uint64_t *hash)
{
    Shape shape;
    Wide cost = 0;
    Status status = shape_take(job, &search->running->cells, search->effort, &shape, &cost);
    search->effort -= cost;
    if (status == STATUS_OK)
        status =
            shape_hash(job, &shape, search->running->surface.topology != TOPOLOGY_INFINITE, hash);
    shape_free(job, &shape);
    return status;
}

/* A power of two, which suits HashLife, that leaves half of the effort for the long strides. */
static int64_t choose_stride(int64_t longest_period, Wide samples)
{
    int64_t stride = 1;
    while (stride < RECURRENCE_STRIDE_MAX && stride * stride < longest_period &&
           4 * stride <= samples)
        stride *= 2;
    return stride;
}

/* The generations between the first two samples that hash alike, or 0. */
static Status find_match(Job *job, RecurrenceSearch search, uint64_t *hashes, int64_t *period)
{
    Wide effort = search.effort;
    TRY(sample(job, &search, &hashes[0]));
    int64_t stride = choose_stride(search.longest_period, effort / (effort - search.effort));
    int64_t last_age = MIN(search.longest_period, stride * (stride + 1));

    for (int64_t age = 0, known = 1; age < last_age && search.effort > 0;) {
        int64_t step = known < stride ? 1 : MIN(stride, last_age - age);
        TRY(run_advance(job, search.run, (uint64_t)step));
        age += step;
        uint64_t hash = 0;
        TRY(sample(job, &search, &hash));
        for (int64_t earlier = known - 1; earlier >= 0 && search.effort >= 0; earlier--) {
            if (hashes[earlier] == hash) {
                *period = age - earlier;
                return STATUS_OK;
            }
        }
        if (known < stride)
            hashes[known++] = hash;
    }
    return STATUS_OK;
}

Status recurrence_find(Job *job, RecurrenceSearch search, Motion *motion)
{
    *motion = (Motion){0};
    uint64_t *hashes = job_alloc(job, RECURRENCE_STRIDE_MAX, sizeof *hashes);
    if (!hashes)
        return STATUS_NO_MEMORY;
    int64_t period = 0;
    Status status = find_match(job, search, hashes, &period);
    job_free(job, hashes);
    if (status != STATUS_OK || period == 0)
        return status;

    /* This also fails if the cycle began just after `start`. A later search will find it. */
    bool recurs = false;
    Point shift;
    TRY(recurrence_check(job, search.start, period, &recurs, &shift));
    if (recurs)
        *motion = (Motion){period, shift};
    return STATUS_OK;
}
