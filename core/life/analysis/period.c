#include "core/life/analysis/period.h"

#include "core/base/buffer.h"
#include "core/life/engine/run.h"

/* A pattern on the plane whose population has grown so much is taken never to come back. */
enum { GROWTH_FACTOR_MAX = 64, GROWTH_MAX = 1 << 14 };

/* A pattern's runs of cells, from the top-left of its bounds. */
typedef struct {
    Wide population;
    Rect bounds;
    Buffer runs;
} Snapshot;

static Status add_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    Snapshot *snapshot = context;
    int64_t run[] = {start.x - snapshot->bounds.x, start.y - snapshot->bounds.y, length, state};
    TRY(buffer_append(job, &snapshot->runs, run, sizeof run));
    return job_poll(job, 10);
}

static Status measure(Job *job, const Cells *cells, Snapshot *snapshot)
{
    TRY(cells_population(job, cells, &snapshot->population));
    return cells_bounds(job, cells, &snapshot->bounds);
}

static Status list_runs(Job *job, const Cells *cells, Snapshot *snapshot)
{
    snapshot->runs.length = 0;
    return cells_visit_runs(job, cells, snapshot->bounds, add_run, snapshot);
}

typedef struct {
    Pattern running;
    Run *run;
    Snapshot first, latest;
} Search;

static Status search_period(Job *job, Search *search, uint64_t longest, Motion *motion)
{
    const Cells *cells = &search->running.cells;
    Snapshot *first = &search->first, *latest = &search->latest;
    bool on_plane = search->running.surface.topology == TOPOLOGY_INFINITE;
    TRY(run_start(job, &search->running, ENGINE_AUTO, &search->run));
    TRY(measure(job, cells, first));
    TRY(list_runs(job, cells, first));
    for (uint64_t period = 1; period <= longest && first->population; period++) {
        TRY(run_advance(job, search->run, 1));
        TRY(measure(job, cells, latest));
        TRY(job_poll(job, 1000));
        if (on_plane && (latest->population - GROWTH_MAX) / GROWTH_FACTOR_MAX > first->population)
            break;
        Point shift = {latest->bounds.x - first->bounds.x, latest->bounds.y - first->bounds.y};
        if (latest->population != first->population || (!on_plane && (shift.x || shift.y)) ||
            !rect_equals(latest->bounds, rect_moved(first->bounds, shift)))
            continue;
        TRY(list_runs(job, cells, latest));
        if (latest->runs.length == first->runs.length &&
            memcmp(latest->runs.bytes, first->runs.bytes, first->runs.length) == 0) {
            *motion = (Motion){(int64_t)period, shift};
            break;
        }
    }
    return STATUS_OK;
}

Status period_find(Job *job, const Pattern *pattern, uint64_t longest, Motion *motion)
{
    *motion = (Motion){0};
    Search search = {.running = *pattern};
    TRY(cells_copy_as_tree(job, &pattern->cells, &search.running.cells));
    Status status = search_period(job, &search, longest, motion);
    run_free(job, search.run);
    pattern_free(job, &search.running);
    buffer_free(job, &search.first.runs);
    buffer_free(job, &search.latest.runs);
    return status;
}
