/* The statistics of a periodic pattern, which are gathered by running it for one period. */
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Effort counts cells handled. */
enum { EFFORT = 20000000, EFFORT_OF_A_PHASE = 200, POPULATION_MAX = 1 << 21 };

typedef struct {
    Job *job;
    Motion motion;
    Statistics *statistics;
    Pattern running;
    Run *run;
    Symmetries symmetries;
    Stepper stepper; /* For a finite grid: what would happen on the plane. */
    bool has_code;
    CellList first, previous, now;
    CellList ever; /* Every cell that has lived. Its `group` counts the phases in which it did. */
    CellList spare;
    Wide changes;
    int64_t effort;
} PhaseWalk;

static int compare_places(const LiveCell *a, const LiveCell *b)
{
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static Status count_changes(PhaseWalk *walk)
{
    const CellList *a = &walk->previous, *b = &walk->now;
    walk->changes += a->count + b->count;
    for (size_t i = 0, k = 0; i < a->count && k < b->count;) {
        int order = compare_places(&a->cells[i], &b->cells[k]);
        walk->changes -= order == 0 ? 2 : 0;
        i += order <= 0;
        k += order >= 0;
        TRY(job_poll(walk->job, 5));
    }
    return STATUS_OK;
}

static Status merge_into_ever(PhaseWalk *walk)
{
    const CellList *a = &walk->ever, *b = &walk->now;
    walk->spare.count = 0;
    TRY(cell_list_reserve(walk->job, &walk->spare, a->count + b->count + 1));
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        int order = i == a->count   ? 1
                    : k == b->count ? -1
                                    : compare_places(&a->cells[i], &b->cells[k]);
        LiveCell cell = order <= 0 ? a->cells[i] : (LiveCell){b->cells[k].x, b->cells[k].y, 0};
        cell.group += order >= 0;
        walk->spare.cells[walk->spare.count++] = cell;
        i += order <= 0;
        k += order >= 0;
        TRY(job_poll(walk->job, 5));
    }
    CellList old = walk->ever;
    walk->ever = walk->spare;
    walk->spare = old;
    walk->effort -= (int64_t)walk->ever.count / 8;
    return STATUS_OK;
}

/*
 * A pattern on a finite grid keeps its apgcode only while each generation is what the plane would
 * give. An edge may hold up what would fall apart on the plane, and a torus brings ships back.
 */
static Status compare_with_plane(PhaseWalk *walk)
{
    if (!walk->has_code || walk->running.surface.topology == TOPOLOGY_INFINITE)
        return STATUS_OK;
    TRY(stepper_advance(&walk->stepper, &walk->previous, NULL));
    walk->has_code =
        cell_span_equals(cell_list_span(&walk->previous), cell_list_span(&walk->now), (Point){0});
    return STATUS_OK;
}

static Status add_phase(PhaseWalk *walk, int64_t age)
{
    Statistics *statistics = walk->statistics;
    CellSpan phase = cell_list_span(&walk->now);
    int64_t population = (int64_t)phase.count;
    statistics->min_population = MIN(statistics->min_population, population);
    statistics->max_population = MAX(statistics->max_population, population);
    Rect bounds = cell_span_bounds(phase);
    statistics->width = MAX(statistics->width, bounds.width);
    statistics->height = MAX(statistics->height, bounds.height);
    if (motion_is_stationary(walk->motion))
        TRY(merge_into_ever(walk));
    TRY(count_changes(walk));
    TRY(compare_with_plane(walk));
    if (walk->has_code)
        TRY(apgcode_improve(walk->job, phase, walk->motion, &walk->symmetries,
                            &statistics->apgcode));
    bool is_back = age == walk->motion.period;
    if (!statistics->mod && !is_back && walk->motion.period % age == 0)
        TRY(symmetries_match(walk->job, &walk->symmetries, cell_list_span(&walk->first), phase,
                             &is_back));
    if (!statistics->mod && is_back)
        statistics->mod = age;
    return STATUS_OK;
}

/* Moves `now` to `previous` and lists the running pattern in it, unless that costs too much. */
static Status collect(PhaseWalk *walk, bool *is_affordable)
{
    Wide population = 0;
    TRY(cells_population(walk->job, &walk->running.cells, &population));
    *is_affordable = population <= POPULATION_MAX && walk->effort > 0 &&
                     (population + EFFORT_OF_A_PHASE) * walk->motion.period <= EFFORT;
    if (!*is_affordable)
        return STATUS_OK;
    CellList old = walk->previous;
    walk->previous = walk->now;
    walk->now = old;
    walk->now.count = 0;
    return cell_list_collect(walk->job, &walk->now, &walk->running.cells);
}

static void sum_up(PhaseWalk *walk)
{
    Statistics *statistics = walk->statistics;
    statistics->heat = (double)walk->changes / (double)walk->motion.period;
    if (!walk->has_code)
        statistics->apgcode.string[0] = '\0';
    if (!walk->ever.count)
        return;
    Rect bounds = cell_span_bounds(cell_list_span(&walk->ever));
    statistics->width = bounds.width;
    statistics->height = bounds.height;
    size_t rotor = 0;
    for (size_t i = 0; i < walk->ever.count; i++)
        rotor += (int64_t)walk->ever.cells[i].group < walk->motion.period;
    statistics->volatility = (double)rotor / (double)walk->ever.count;
}

static Status run_one_period(PhaseWalk *walk)
{
    Job *job = walk->job;
    bool *is_known = &walk->statistics->is_known;
    TRY(collect(walk, is_known));
    if (!*is_known)
        return STATUS_OK;
    TRY(cell_list_append(job, &walk->first, cell_list_span(&walk->now), (Point){0}));
    TRY(run_start(job, &walk->running, ENGINE_AUTO, &walk->run));
    for (int64_t age = 1; age <= walk->motion.period; age++) {
        TRY(run_advance(job, walk->run, 1));
        TRY(collect(walk, is_known));
        if (!*is_known)
            return STATUS_OK;
        TRY(add_phase(walk, age));
    }
    sum_up(walk);
    return STATUS_OK;
}

Status statistics_take(Job *job, const Pattern *pattern, int64_t lifespan, Motion motion,
                       Statistics *statistics)
{
    *statistics = (Statistics){0};
    if (!rule_is_life_like(&pattern->rule) || motion.period > EFFORT / EFFORT_OF_A_PHASE)
        return STATUS_OK;
    PhaseWalk walk = {.job = job,
                      .motion = motion,
                      .statistics = statistics,
                      .symmetries = symmetries_of(&pattern->rule),
                      .has_code = !rule_has_b0(&pattern->rule),
                      .effort = EFFORT};
    TRY(replay_copy(job, pattern, (uint64_t)lifespan, &walk.running));
    walk.running.generation = 0;
    stepper_init(&walk.stepper, job, &pattern->rule, INT64_MAX);
    statistics->min_population = INT64_MAX;
    Status status = run_one_period(&walk);
    if (status != STATUS_OK || !statistics->is_known)
        *statistics = (Statistics){0};
    run_free(job, walk.run);
    pattern_free(job, &walk.running);
    stepper_free(&walk.stepper);
    CellList *lists[] = {&walk.first, &walk.previous, &walk.now, &walk.ever, &walk.spare};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        cell_list_free(job, lists[i]);
    return status;
}

Speed speed_of(Motion motion)
{
    int64_t x = llabs(motion.shift.x), y = llabs(motion.shift.y);
    int64_t divisor = common_divisor(common_divisor(x, y), motion.period);
    int64_t major = MAX(x, y) / divisor, minor = MIN(x, y) / divisor;
    int64_t period = motion.period / divisor;

    char cells[2 * DIGITS_MAX + sizeof "(,)"] = "", generations[DIGITS_MAX + sizeof "/"] = "";
    const char *direction = minor == 0 ? " orthogonal" : minor == major ? " diagonal" : "";
    if (!*direction)
        snprintf(cells, sizeof cells, "(%" PRId64 ",%" PRId64 ")", major, minor);
    else if (major > 1)
        snprintf(cells, sizeof cells, "%" PRId64, major);
    if (period > 1)
        snprintf(generations, sizeof generations, "/%" PRId64, period);
    Speed speed;
    snprintf(speed.string, sizeof speed.string, "%sc%s%s", cells, generations, direction);
    return speed;
}
