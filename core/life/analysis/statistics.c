#include "core/life/analysis/statistics.h"

#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* In cells handled. */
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
    CellList ever, spare; /* Each cell's `group` counts the phases in which it lives. */
    Wide changes;
    int64_t effort;
} Tally;

static int compare_places(const LiveCell *a, const LiveCell *b)
{
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static Status count_changes(Tally *tally)
{
    const CellList *a = &tally->previous, *b = &tally->now;
    tally->changes += a->count + b->count;
    for (size_t i = 0, k = 0; i < a->count && k < b->count;) {
        int order = compare_places(&a->cells[i], &b->cells[k]);
        tally->changes -= order == 0 ? 2 : 0;
        i += order <= 0;
        k += order >= 0;
        TRY(job_poll(tally->job, 5));
    }
    return STATUS_OK;
}

static Status merge_into_ever(Tally *tally)
{
    const CellList *a = &tally->ever, *b = &tally->now;
    tally->spare.count = 0;
    TRY(cell_list_reserve(tally->job, &tally->spare, a->count + b->count + 1));
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        int order = i == a->count   ? 1
                    : k == b->count ? -1
                                    : compare_places(&a->cells[i], &b->cells[k]);
        LiveCell cell = order <= 0 ? a->cells[i] : (LiveCell){b->cells[k].x, b->cells[k].y, 0};
        cell.group += order >= 0;
        tally->spare.cells[tally->spare.count++] = cell;
        i += order <= 0;
        k += order >= 0;
        TRY(job_poll(tally->job, 5));
    }
    CellList old = tally->ever;
    tally->ever = tally->spare;
    tally->spare = old;
    tally->effort -= (int64_t)tally->ever.count / 8;
    return STATUS_OK;
}

/* An edge may hold up what would fall apart on the plane, and a torus brings ships back. */
static Status compare_with_plane(Tally *tally)
{
    if (!tally->has_code || tally->running.surface.topology == TOPOLOGY_INFINITE)
        return STATUS_OK;
    TRY(stepper_advance(&tally->stepper, &tally->previous, NULL));
    tally->has_code =
        cell_span_equals(cell_list_span(&tally->previous), cell_list_span(&tally->now), (Point){0});
    return STATUS_OK;
}

static Status add_phase(Tally *tally, int64_t age)
{
    Statistics *statistics = tally->statistics;
    CellSpan phase = cell_list_span(&tally->now);
    int64_t population = (int64_t)phase.count;
    statistics->min_population = MIN(statistics->min_population, population);
    statistics->max_population = MAX(statistics->max_population, population);
    Rect bounds = cell_span_bounds(phase);
    statistics->width = MAX(statistics->width, bounds.width);
    statistics->height = MAX(statistics->height, bounds.height);
    if (motion_is_stationary(tally->motion))
        TRY(merge_into_ever(tally));
    TRY(count_changes(tally));
    TRY(compare_with_plane(tally));
    if (tally->has_code)
        TRY(apgcode_improve(tally->job, phase, tally->motion, &tally->symmetries,
                            &statistics->apgcode));
    bool is_back = age == tally->motion.period;
    if (!statistics->mod && !is_back && tally->motion.period % age == 0)
        TRY(symmetries_match(tally->job, &tally->symmetries, cell_list_span(&tally->first), phase,
                             &is_back));
    if (!statistics->mod && is_back)
        statistics->mod = age;
    return STATUS_OK;
}

/* Makes the running pattern's cells `now`, unless the rest of the period would cost too much. */
static Status collect(Tally *tally, bool *is_affordable)
{
    Wide population = 0;
    TRY(cells_population(tally->job, &tally->running.cells, &population));
    *is_affordable = population <= POPULATION_MAX && tally->effort > 0 &&
                     (population + EFFORT_OF_A_PHASE) * tally->motion.period <= EFFORT;
    if (!*is_affordable)
        return STATUS_OK;
    CellList old = tally->previous;
    tally->previous = tally->now;
    tally->now = old;
    tally->now.count = 0;
    return cell_list_collect(tally->job, &tally->now, &tally->running.cells);
}

static void sum_up(Tally *tally)
{
    Statistics *statistics = tally->statistics;
    statistics->heat = (double)tally->changes / (double)tally->motion.period;
    if (!tally->has_code)
        statistics->apgcode.string[0] = '\0';
    if (!tally->ever.count)
        return;
    Rect bounds = cell_span_bounds(cell_list_span(&tally->ever));
    statistics->width = bounds.width;
    statistics->height = bounds.height;
    size_t rotor = 0;
    for (size_t i = 0; i < tally->ever.count; i++)
        rotor += (int64_t)tally->ever.cells[i].group < tally->motion.period;
    statistics->volatility = (double)rotor / (double)tally->ever.count;
}

static Status run_one_period(Tally *tally)
{
    Job *job = tally->job;
    bool *is_known = &tally->statistics->is_known;
    TRY(collect(tally, is_known));
    if (!*is_known)
        return STATUS_OK;
    TRY(cell_list_append(job, &tally->first, cell_list_span(&tally->now), (Point){0}));
    TRY(run_start(job, &tally->running, ENGINE_AUTO, &tally->run));
    for (int64_t age = 1; age <= tally->motion.period; age++) {
        TRY(run_advance(job, tally->run, 1));
        TRY(collect(tally, is_known));
        if (!*is_known)
            return STATUS_OK;
        TRY(add_phase(tally, age));
    }
    sum_up(tally);
    return STATUS_OK;
}

Status statistics_take(Job *job, const Pattern *pattern, int64_t lifespan, Motion motion,
                       Statistics *statistics)
{
    *statistics = (Statistics){0};
    if (!rule_is_life_like(&pattern->rule) || motion.period > EFFORT / EFFORT_OF_A_PHASE)
        return STATUS_OK;
    Tally tally = {.job = job,
                   .motion = motion,
                   .statistics = statistics,
                   .symmetries = symmetries_of(&pattern->rule),
                   .has_code = !rule_has_b0(&pattern->rule),
                   .effort = EFFORT};
    TRY(replay_copy(job, pattern, (uint64_t)lifespan, &tally.running));
    tally.running.generation = 0;
    stepper_init(&tally.stepper, job, &pattern->rule, INT64_MAX);
    statistics->min_population = INT64_MAX;
    Status status = run_one_period(&tally);
    if (status != STATUS_OK || !statistics->is_known)
        *statistics = (Statistics){0};
    run_free(job, tally.run);
    pattern_free(job, &tally.running);
    stepper_free(&tally.stepper);
    CellList *lists[] = {&tally.first, &tally.previous, &tally.now, &tally.ever, &tally.spare};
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
