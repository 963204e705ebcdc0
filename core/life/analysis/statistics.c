/* The statistics of a periodic pattern, which are gathered by running it for one period. */
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Effort counts cells handled. */
enum {
    EFFORT = 20000000,
    EFFORT_OF_A_PHASE = 200,
    POPULATION_MAX = 1 << 21,
    HISTORY_BITS_MAX = 16 * EFFORT,
};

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
    CellList ever;     /* Every cell that has lived. Its `group` is its row of `histories`. */
    BitGrid histories; /* A column for each phase, with a bit for each cell that lived in it. */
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

static Status merge_into_ever(PhaseWalk *walk, size_t phase)
{
    const CellList *a = &walk->ever, *b = &walk->now;
    size_t rows = a->count;
    if (walk->histories.height < rows + b->count)
        TRY(bitgrid_set_height(walk->job, &walk->histories, rows + rows / 4 + b->count));
    walk->spare.count = 0;
    TRY(cell_list_reserve(walk->job, &walk->spare, a->count + b->count + 1));
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        int order = i == a->count   ? 1
                    : k == b->count ? -1
                                    : compare_places(&a->cells[i], &b->cells[k]);
        LiveCell cell = order <= 0 ? a->cells[i] : (LiveCell){b->cells[k].x, b->cells[k].y, rows++};
        if (order >= 0)
            bitgrid_set(&walk->histories, phase, cell.group);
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
        TRY(merge_into_ever(walk, (size_t)age - 1));
    TRY(count_changes(walk));
    TRY(neighborhoods_add(walk->job, &statistics->neighborhoods, phase, &walk->running.surface));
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
                     (Wide)walk->ever.count * walk->motion.period <= HISTORY_BITS_MAX &&
                     (population + EFFORT_OF_A_PHASE) * walk->motion.period <= EFFORT;
    if (!*is_affordable)
        return STATUS_OK;
    CellList old = walk->previous;
    walk->previous = walk->now;
    walk->now = old;
    walk->now.count = 0;
    return cell_list_collect(walk->job, &walk->now, &walk->running.cells);
}

/* Whether each bit of a history equals the one `lag` phases later. */
static bool repeats_after(const uint64_t *history, size_t phases, size_t lag)
{
    const uint64_t *later = history + lag / 64;
    for (size_t i = 0; 64 * i < phases - lag; i++) {
        uint64_t shifted = later[i] >> lag % 64 | later[i + 1] << 1 << (63 - lag % 64);
        uint64_t unlike = history[i] ^ shifted;
        size_t left = phases - lag - 64 * i;
        if (left < 64 ? unlike << (64 - left) : unlike)
            return false;
    }
    return true;
}

/* A cell has a shorter period if it repeats after the whole period divided by some prime. */
static Status classify_cells(PhaseWalk *walk)
{
    Statistics *statistics = walk->statistics;
    size_t period = (size_t)walk->motion.period;
    PrimeFactors factors = prime_factors(walk->motion.period);
    for (size_t row = 0; row < walk->ever.count; row++) {
        const uint64_t *history = bitgrid_row(&walk->histories, row);
        bool changes = !repeats_after(history, period, 1), is_strict = changes;
        for (size_t i = 0; i < factors.count && is_strict; i++)
            is_strict = !repeats_after(history, period, period / (size_t)factors.primes[i]);
        statistics->stator += !changes;
        statistics->rotor += changes;
        statistics->strict_rotor += is_strict;
        TRY(job_poll(walk->job, 10 + period / 16));
    }
    return STATUS_OK;
}

static Status sum_up(PhaseWalk *walk)
{
    Statistics *statistics = walk->statistics;
    statistics->heat = (double)walk->changes / (double)walk->motion.period;
    if (!walk->has_code)
        statistics->apgcode.string[0] = '\0';
    if (!walk->ever.count)
        return STATUS_OK;
    Rect bounds = cell_span_bounds(cell_list_span(&walk->ever));
    statistics->width = bounds.width;
    statistics->height = bounds.height;
    return classify_cells(walk);
}

static Status run_one_period(PhaseWalk *walk)
{
    Job *job = walk->job;
    bool *is_known = &walk->statistics->is_known;
    TRY(collect(walk, is_known));
    if (!*is_known)
        return STATUS_OK;
    TRY(cell_list_append(job, &walk->first, cell_list_span(&walk->now), (Point){0}));
    if (rule_is_isotropic(&walk->running.rule))
        TRY(symmetry_group_of(job, cell_list_span(&walk->first), &walk->statistics->symmetry));
    TRY(bitgrid_init(job, &walk->histories, (size_t)walk->motion.period, 0));
    TRY(run_start(job, &walk->running, ENGINE_AUTO, &walk->run));
    for (int64_t age = 1; age <= walk->motion.period; age++) {
        TRY(run_advance(job, walk->run, 1));
        TRY(collect(walk, is_known));
        if (!*is_known)
            return STATUS_OK;
        TRY(add_phase(walk, age));
    }
    return sum_up(walk);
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
    bitgrid_free(job, &walk.histories);
    CellList *lists[] = {&walk.first, &walk.previous, &walk.now, &walk.ever, &walk.spare};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        cell_list_free(job, lists[i]);
    return status;
}

Status statistics_rule_range(Job *job, const Statistics *statistics, const Analysis *analysis,
                             const Rule *rule, RuleRange *range, bool *is_known)
{
    bool has_seen_all = statistics->is_known || analysis->has_neighborhoods;
    *is_known = analysis->period > 0 && (has_seen_all || analysis->objects.count > 0) &&
                !rule_has_b0(rule) && rule_is_isotropic(rule);
    if (!*is_known)
        return STATUS_OK;
    Neighborhoods seen = statistics->is_known ? statistics->neighborhoods : analysis->neighborhoods;
    if (!has_seen_all) {
        Stepper stepper;
        stepper_init(&stepper, job, rule, EFFORT);
        Status status = neighborhoods_add_objects(&stepper, &seen, &analysis->objects);
        *is_known = !stepper_is_spent(&stepper);
        stepper_free(&stepper);
        TRY(status);
    }
    *range = rule_range_of(&seen, rule);
    return STATUS_OK;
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
