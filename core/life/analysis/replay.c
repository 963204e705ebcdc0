#include "core/life/analysis/replay.h"

Status replay_copy(Job *job, const Pattern *pattern, uint64_t generations, Pattern *copy)
{
    *copy = *pattern;
    copy->cells = (Cells){.origin = pattern->cells.origin};
    Status status = pattern->cells.tree
                        ? cells_copy_as_tree(job, &pattern->cells, &copy->cells)
                        : bitgrid_copy(job, &pattern->cells.board, &copy->cells.board);
    if (status == STATUS_OK && generations > 0)
        status = run_once(job, copy, ENGINE_AUTO, generations);
    if (status != STATUS_OK)
        pattern_free(job, copy);
    return status;
}

Status replay_advance_leading(Job *job, Run *run, const Pattern *running, uint64_t generations)
{
    Progress progress = job->progress;
    job->progress = (Progress){PROGRESS_RUN, running->generation, progress.goal};
    Status status = run_advance(job, run, generations);
    /* Settling may have got further, and the search for a period goes past the horizon. */
    progress.done = MIN(MAX(progress.done, job->progress.done), progress.goal);
    job->progress = progress;
    return status;
}

typedef struct {
    Job *job;
    Condition condition; /* Its `earliest` and `latest` close in on the answer. */
    const Pattern *base; /* The latest pattern at hand that is not past `earliest`. */
    Pattern kept;        /* Owns the base, once the base is a probe. */
} Bisection;

/* Tests the pattern, and narrows the search to one side of it. */
static Status narrow(Bisection *bisection, const Pattern *pattern)
{
    Condition *condition = &bisection->condition;
    bool holds = false;
    if (pattern->generation >= condition->earliest)
        TRY(condition->test(bisection->job, condition->context, pattern, &holds));
    if (holds) {
        condition->latest = (int64_t)pattern->generation;
    } else {
        condition->earliest = MAX(condition->earliest, (int64_t)pattern->generation + 1);
        bisection->base = pattern;
    }
    return STATUS_OK;
}

static Status copy_at(const Bisection *bisection, int64_t generation, Pattern *copy)
{
    uint64_t generations = (uint64_t)(generation - bisection->base->generation);
    return replay_copy(bisection->job, bisection->base, generations, copy);
}

static Status probe(Bisection *bisection, int64_t generation)
{
    Pattern pattern;
    TRY(copy_at(bisection, generation, &pattern));
    Status status = narrow(bisection, &pattern);
    if (bisection->base == &pattern) {
        pattern_free(bisection->job, &bisection->kept);
        bisection->kept = pattern;
        bisection->base = &bisection->kept;
    } else {
        pattern_free(bisection->job, &pattern);
    }
    return status;
}

static Status bisect(Bisection *bisection, const Pattern *recent, Pattern *first)
{
    const Condition *condition = &bisection->condition;
    if (recent->generation < condition->latest)
        TRY(narrow(bisection, recent));
    /* Try the earliest first: it is often the answer, and if not, later probes start from it. */
    if (condition->earliest < condition->latest)
        TRY(probe(bisection, condition->earliest));
    if (condition->earliest <= condition->likely && condition->likely < condition->latest)
        TRY(probe(bisection, condition->likely));
    while (condition->earliest < condition->latest)
        TRY(probe(bisection, condition->earliest + (condition->latest - condition->earliest) / 2));
    return copy_at(bisection, condition->latest, first);
}

Status replay_find_first(Job *job, const Pattern *start, const Pattern *recent, Condition condition,
                         Pattern *first)
{
    *first = (Pattern){0};
    Bisection bisection = {.job = job, .condition = condition, .base = start};
    Status status = bisect(&bisection, recent, first);
    pattern_free(job, &bisection.kept);
    return status;
}
