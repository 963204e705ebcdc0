#include "core/life/analysis/confirm.h"

#include "core/life/analysis/crossings.h"
#include "core/life/analysis/parts.h"
#include "core/life/analysis/replay.h"

enum {
    SHIFTS_TRIED = 3,
    PHASES_TRIED = 1024,
};

typedef struct {
    Job *job;
    Pattern start; /* A whole number of periods from the horizon. */
    Horizon horizon;
    int64_t *effort;
    Emission emission;
} Trial;

/* The engine's shift leaves only the chains' ends unlike, so the fewest are tried first. */
static Status find_engine(Interval *interval, const Shifts *shifts, Emission *emission)
{
    size_t alike[SHIFTS_MAX] = {0};
    for (size_t k = 0; k < shifts->count; k++) {
        TRY(snapshot_compare(interval->job, &interval->before, &interval->after, shifts->shifts[k],
                             SURROUNDINGS_TOUCHING, interval->alike));
        for (size_t i = 0; i < interval->after.list.count; i++)
            alike[k] += interval->alike[i];
    }
    for (int tried = 0; tried < SHIFTS_TRIED && !emission->motion.period; tried++) {
        size_t best = 0;
        for (size_t k = 1; k < shifts->count; k++)
            best = alike[k] > alike[best] ? k : best;
        if (!alike[best])
            break;
        alike[best] = 0;
        TRY(emission_find(interval, shifts->shifts[best], emission));
    }
    return STATUS_OK;
}

/* Whether the growth also has the period divided by a prime. */
typedef Status DivisorTest(Trial *trial, int64_t period, int64_t prime, bool *holds);

static Status shorten(Trial *trial, DivisorTest *test, int64_t *period)
{
    for (int64_t prime = 2, unfactored = *period; unfactored > 1; prime++) {
        for (bool holds = true; unfactored % prime == 0; unfactored /= prime) {
            if (holds)
                TRY(test(trial, *period, prime, &holds));
            *period /= holds ? prime : 1;
        }
        TRY(job_poll(trial->job, 10));
    }
    return STATUS_OK;
}

/* If so, it becomes the trial's emission. */
static Status engine_recurs_sooner(Trial *trial, int64_t period, int64_t prime, bool *holds)
{
    Point shift = trial->emission.motion.shift;
    *holds = shift.x % prime == 0 && shift.y % prime == 0;
    if (!*holds)
        return STATUS_OK;
    Interval interval;
    Emission sooner = {0};
    Status status =
        interval_init(trial->job, &trial->start, period / prime, trial->effort, &interval);
    if (status == STATUS_OK)
        status = emission_find(&interval, (Point){shift.x / prime, shift.y / prime}, &sooner);
    interval_free(&interval);
    *holds = sooner.motion.period > 0;
    if (*holds) {
        emission_free(trial->job, &trial->emission);
        trial->emission = sooner;
    }
    return status;
}

static Status parts_recur_sooner(Trial *trial, int64_t period, int64_t prime, bool *holds)
{
    Interval interval;
    Shifts shifts;
    Status status =
        interval_init(trial->job, &trial->start, period / prime, trial->effort, &interval);
    if (status == STATUS_OK)
        status = snapshot_shifts(trial->job, &interval.before, &interval.after, interval.period,
                                 &shifts);
    if (status == STATUS_OK)
        status = parts_recur(&interval, &shifts, holds);
    interval_free(&interval);
    return status;
}

/* The gain varies with the phases of what is emitted. This finds the least. */
static Status find_least_gain(Job *job, Growth *growth)
{
    const ObjectSet *set = &growth->emitted;
    int64_t cycle = 1;
    for (size_t i = 0; i < set->count; i++)
        cycle = common_period(cycle, set->objects[i].motion.period, PHASES_TRIED);
    for (int64_t generation = 0; generation < (cycle ? cycle : PHASES_TRIED); generation++) {
        Wide cells = 0;
        for (size_t i = 0; i < set->count; i++)
            cells += object_set_phase(set, &set->objects[i], generation).count;
        if (generation == 0 || cells < growth->cells) {
            growth->cells = cells;
            growth->generation = generation;
        }
        TRY(job_poll(job, 50 * set->count));
    }
    return STATUS_OK;
}

/* Takes the emission's objects. */
static Status describe_engine(Job *job, Emission *emission, Growth *growth)
{
    *growth = (Growth){GROWTH_RAKE, emission->motion, .emitted = emission->objects};
    emission->objects = (ObjectSet){0};
    growth->emitted.count = 0;
    for (size_t i = 0; i < emission->count; i++) {
        const Chain *chain = &emission->chains[i];
        if (!chain->is_stream)
            continue;
        growth->emitted.objects[growth->emitted.count++] = chain->end;
        if (motion_is_stationary(chain->end.motion))
            growth->kind = GROWTH_PUFFER;
    }
    if (motion_is_stationary(growth->motion))
        growth->kind = GROWTH_GUN;
    return find_least_gain(job, growth);
}

static Status confirm_engine(Trial *trial, Confirmation *confirmation)
{
    Emission *emission = &trial->emission;
    int64_t period = emission->motion.period;
    TRY(shorten(trial, engine_recurs_sooner, &period));
    int64_t periods = MAX(trial->horizon.generation - emission->generation, 0) / period;
    Wide predicted = 0;
    bool is_pending = false;
    TRY(emission_predict(trial->job, emission, periods, &predicted));
    TRY(crossings_remain(trial->job, emission, &is_pending));
    if (!is_pending && (periods == 0 || predicted == trial->horizon.population))
        return describe_engine(trial->job, emission, &confirmation->growth);
    confirmation->pending_period = period;
    return STATUS_OK;
}

/* The same gain must lead to the horizon from at least halfway. */
static Status confirm_parts(Trial *trial, Interval *interval, const Shifts *shifts, Growth *growth)
{
    Wide population = interval->after.list.count, gain = population - interval->before.list.count;
    int64_t period = interval->period, left = trial->horizon.generation - interval->generation;
    bool recur = gain > 0 && left >= interval->generation &&
                 population + left / period * gain == trial->horizon.population;
    if (recur)
        TRY(parts_recur(interval, shifts, &recur));
    if (!recur)
        return STATUS_OK;
    TRY(shorten(trial, parts_recur_sooner, &period));
    int64_t laps = interval->period / period;
    *growth = (Growth){GROWTH_OTHER, {.period = period}, .cells = gain % laps ? 0 : gain / laps};
    return STATUS_OK;
}

static Status examine(Trial *trial, Interval *interval, Confirmation *confirmation)
{
    Shifts shifts;
    TRY(snapshot_shifts(trial->job, &interval->before, &interval->after, interval->period,
                        &shifts));
    TRY(find_engine(interval, &shifts, &trial->emission));
    if (trial->emission.motion.period)
        return confirm_engine(trial, confirmation);
    return confirm_parts(trial, interval, &shifts, &confirmation->growth);
}

Status confirm_growth(Job *job, const Pattern *pattern, int64_t period, Horizon horizon,
                      int64_t *effort, Confirmation *confirmation)
{
    *confirmation = (Confirmation){0};
    Trial trial = {.job = job, .horizon = horizon, .effort = effort};
    int64_t left = MAX(horizon.generation - (int64_t)pattern->generation, 0);
    TRY(replay_copy(job, pattern, (uint64_t)(left % period), &trial.start));
    Interval interval;
    Status status = interval_init(job, &trial.start, period, effort, &interval);
    if (status == STATUS_OK)
        status = examine(&trial, &interval, confirmation);
    interval_free(&interval);
    emission_free(job, &trial.emission);
    pattern_free(job, &trial.start);
    if (status != STATUS_OK)
        growth_free(job, &confirmation->growth);
    return status;
}
