#include "core/life/analysis/interval.h"

#include "core/life/analysis/replay.h"
#include "core/life/analysis/separation.h"

enum {
    GROUPING_GENERATIONS = 4,
    LONGEST_OBJECT_PERIOD = 1024,
    COMMON_MULTIPLE = 480, /* Of the periods of nearly all objects, Corderships among them. */
    /* Allowances for separation, in cells stepped. */
    TOKEN_STEPS_PER_GENERATION = 32, /* What is young holds no long period. */
    TOKEN_STEPS_MAX = 100000,
    STEPS_PER_CELL = 32,
    GENEROUS_STEPS_PER_CELL = 1500,
};

Status interval_init(Job *job, const Pattern *start, int64_t period, int64_t *effort,
                     Interval *interval)
{
    *interval = (Interval){.job = job,
                           .rule = &start->rule,
                           .effort = effort,
                           .period = period,
                           .generation = (int64_t)start->generation + period};
    TRY(snapshot_take(job, &start->cells, &interval->before));
    Pattern end;
    TRY(replay_copy(job, start, (uint64_t)period, &end));
    Status status = snapshot_take(job, &end.cells, &interval->after);
    pattern_free(job, &end);
    TRY(status);
    *effort -= (int64_t)(interval->before.list.count + interval->after.list.count);
    interval->alike = job_alloc(job, interval->after.list.count + 1, sizeof *interval->alike);
    return interval->alike ? STATUS_OK : STATUS_NO_MEMORY;
}

void interval_free(Interval *interval)
{
    snapshot_free(interval->job, &interval->before);
    snapshot_free(interval->job, &interval->after);
    groups_free(interval->job, &interval->groups);
    job_free(interval->job, interval->alike);
}

static Status find_groups(Interval *interval)
{
    Job *job = interval->job;
    CellSpan cells = cell_list_span(&interval->after.list);
    TRY(groups_init(job, &interval->groups, cells.count));
    Stepper stepper;
    stepper_init(&stepper, job, interval->rule, INT64_MAX);
    CellList list = {0};
    Status status = cell_list_append(job, &list, cells, (Point){0});
    for (int age = 0; age < GROUPING_GENERATIONS && status == STATUS_OK; age++)
        status = stepper_advance(&stepper, &list, &interval->groups);
    *interval->effort -= (int64_t)cells.count * GROUPING_GENERATIONS;
    cell_list_free(job, &list);
    stepper_free(&stepper);
    return status;
}

/* A group is alike only if all its cells are. Its least member speaks for it. */
static Status gather_unlike(Interval *interval, CellsBuilder *builder, int64_t *count)
{
    const CellList *list = &interval->after.list;
    bool *alike = interval->alike;
    for (size_t i = 0; i < list->count; i++) {
        alike[groups_find(&interval->groups, i)] &= alike[i];
        TRY(job_poll(interval->job, 5));
    }
    for (size_t i = 0; i < list->count; i++) {
        alike[i] = alike[groups_find(&interval->groups, i)];
        Point place = {list->cells[i].x, list->cells[i].y};
        if (!alike[i])
            TRY(cells_builder_add(interval->job, builder, place, 1, 1));
        *count += !alike[i];
        TRY(job_poll(interval->job, 5));
    }
    return STATUS_OK;
}

/* A wrong guess leaves an engine among the cells, which would use up any allowance. */
static Status choose_allowance(Job *job, const Pattern *unlike, int64_t count, int64_t *steps)
{
    int64_t token = (int64_t)MIN(TOKEN_STEPS_PER_GENERATION * unlike->generation, TOKEN_STEPS_MAX);
    *steps = token + STEPS_PER_CELL * count;
    if (GENEROUS_STEPS_PER_CELL * count <= *steps)
        return STATUS_OK;
    Pattern later;
    Wide population = 0;
    TRY(replay_copy(job, unlike, COMMON_MULTIPLE, &later));
    Status status = cells_population(job, &later.cells, &population);
    pattern_free(job, &later);
    if (population == count)
        *steps = GENEROUS_STEPS_PER_CELL * count;
    return status;
}

static Status separate(Interval *interval, CellsBuilder *builder, Separation *separation)
{
    Job *job = interval->job;
    int64_t count = 0, steps = 0;
    TRY(gather_unlike(interval, builder, &count));
    if (STEPS_PER_CELL * count > *interval->effort)
        return STATUS_OK;
    Pattern unlike = {.rule = *interval->rule,
                      .surface.topology = TOPOLOGY_INFINITE,
                      .generation = interval->generation};
    TRY(cells_builder_finish(job, builder, &unlike.cells));
    Status status = choose_allowance(job, &unlike, count, &steps);
    steps = MIN(steps, *interval->effort);
    if (status == STATUS_OK)
        status = separation_find(job, &unlike, LONGEST_OBJECT_PERIOD, steps, separation);
    *interval->effort -=
        separation->settled || separation->collisions.next ? STEPS_PER_CELL * count : steps;
    pattern_free(job, &unlike);
    return status;
}

Status interval_separate_unlike(Interval *interval, ObjectSet *objects, bool *settled)
{
    if (!interval->groups.parents)
        TRY(find_groups(interval));
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(interval->job, LEAF_BITS, &builder));
    Separation separation = {0};
    Status status = separate(interval, builder, &separation);
    cells_builder_free(interval->job, builder);
    *objects = separation.objects;
    *settled = separation.settled;
    return status;
}
