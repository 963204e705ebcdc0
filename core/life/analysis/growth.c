/*
 * The search for a period of growth, which is repeated at checkpoints that double.
 *
 * A growing pattern never comes back, but its signature does. That is a hash of which 5×5
 * surroundings occur in it, and a longer trail has none that the shorter one lacked. As in
 * recurrence_find(), n generations in a row are sampled, and then every nth (baby steps and giant
 * steps). Two samples with one signature, of which the later has more cells, suggest a period.
 * growth_confirm.c then tries that period on the cells.
 */
#include "core/life/analysis/growth.h"

#include "core/life/analysis/growth_interval.h"
#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"

enum {
    FIRST_CHECKPOINT = 32,
    LAST_CHECKPOINT = 1 << 20,
    LEAST_STRIDE = 4,
    BABY_STEPS_MAX = 512,
    PERIODS_TRIED = 8, /* From one checkpoint. */
    MULTIPLES_TRIED = 2,
    POPULATION_MAX = 2000000,
    SMALL_POPULATION = 1000,
    /* A young gun can look like GROWTH_OTHER, so the search goes on for this many checkpoints. */
    CHECKPOINTS_AFTER_OTHER = 2,

    /* Effort, in cells handled. A search that finds nothing spends it all. */
    EFFORT_FOR_A_GENERATION_OF_HORIZON = 120,
    EFFORT_MIN = 12000000,
    EFFORT_MAX = 48000000,
    EFFORT_AFTER_OTHER = 3000000,
    EFFORT_OF_A_SAMPLE = 300,
    EFFORT_OF_SHORT_STEPS = 1000000,
    /* The cost of running the pattern, in the same unit. */
    EFFORT_OF_A_GENERATION = 20,
    CELL_GENERATIONS_PER_EFFORT = 2048,
};

typedef struct {
    uint64_t signature;
    int64_t generation;
    Wide population;
    bool is_idle; /* Its signature came back without the growth, so it suggests no period. */
} Sample;

typedef struct {
    Wide population, extent;
} PatternSize;

typedef struct {
    Job *job;
    Horizon horizon;
    int64_t effort;
    Pattern running;
    Run *run;
    Snapshot snapshot;
    Sample *babies;
    size_t baby_count;
    int64_t tried[PERIODS_TRIED];
    size_t tried_count, multiples;
    int64_t pending_period;
    Growth *growth;
} GrowthSearch;

static bool has_engine(const GrowthSearch *search)
{
    return search->growth->kind != GROWTH_NONE && search->growth->kind != GROWTH_OTHER;
}

static bool may_try(GrowthSearch *search, int64_t period)
{
    /* A signature can repeat before the engine does, but seldom many times. */
    bool is_multiple = false;
    for (size_t i = 0; i < search->tried_count; i++) {
        if (search->tried[i] == period)
            return false;
        is_multiple |= period % search->tried[i] == 0;
    }
    if (is_multiple && ++search->multiples > MULTIPLES_TRIED)
        return false;
    return search->tried_count < PERIODS_TRIED && search->effort > 0;
}

static Status try_period(GrowthSearch *search, int64_t period)
{
    search->tried[search->tried_count++] = period;
    Confirmation confirmation;
    TRY(growth_confirm(search->job, &search->running, period, search->horizon, &search->effort,
                       &confirmation));
    search->pending_period = confirmation.pending_period;
    if (confirmation.growth.kind != GROWTH_NONE || confirmation.pending_period) {
        *search->growth = confirmation.growth;
        search->tried_count = PERIODS_TRIED; /* Ends the search at this checkpoint. */
    }
    return STATUS_OK;
}

static Status advance(GrowthSearch *search, int64_t generations, Wide *population)
{
    TRY(run_advance(search->job, search->run, (uint64_t)generations));
    TRY(cells_population(search->job, &search->running.cells, population));
    if (*population > POPULATION_MAX)
        search->effort = 0;
    else
        search->effort -= (int64_t)*population * generations / CELL_GENERATIONS_PER_EFFORT;
    return STATUS_OK;
}

static Status take_signature(GrowthSearch *search, const Pattern *pattern, uint64_t *signature)
{
    TRY(snapshot_take(search->job, &pattern->cells, &search->snapshot));
    search->effort -= (int64_t)search->snapshot.list.count + EFFORT_OF_A_SAMPLE;
    return snapshot_signature(search->job, &search->snapshot, signature);
}

/*
 * Tries the period only if the signature comes back a second time. It can come back once by chance,
 * as when a signal passes two equal reflectors.
 */
static Status try_if_repeated(GrowthSearch *search, const Sample *sample, int64_t period)
{
    Pattern later;
    uint64_t signature = 0;
    TRY(replay_copy(search->job, &search->running, (uint64_t)period, &later));
    Status status = take_signature(search, &later, &signature);
    pattern_free(search->job, &later);
    TRY(status);
    search->effort -= (int64_t)sample->population * period / CELL_GENERATIONS_PER_EFFORT +
                      EFFORT_OF_A_GENERATION * period;
    return signature == sample->signature ? try_period(search, period) : STATUS_OK;
}

/* Whether growing at the rate between the samples would give roughly the horizon's population. */
static bool is_plausible_gain(const GrowthSearch *search, const Sample *from, const Sample *to)
{
    Wide gain = to->population - from->population, final = search->horizon.population;
    int64_t left = search->horizon.generation - to->generation;
    if (gain <= 0 || left <= 0)
        return gain > 0;
    Wide expected = to->population + gain * left / (to->generation - from->generation);
    return expected / 2 <= final && final / 2 <= expected;
}

/* Compares a sample with the baby steps, the latest first. */
static Status match_baby_steps(GrowthSearch *search, Sample *sample, bool *is_new)
{
    *is_new = true;
    for (size_t i = search->baby_count; i-- > 0;) {
        Sample *baby = &search->babies[i];
        if (baby->signature != sample->signature)
            continue;
        *is_new = false;
        int64_t period = sample->generation - baby->generation;
        if (baby->is_idle || !is_plausible_gain(search, baby, sample))
            baby->is_idle = sample->is_idle = true;
        else if (may_try(search, period))
            TRY(try_if_repeated(search, sample, period));
    }
    return job_poll(search->job, search->baby_count);
}

/* Most samples of a long loop are idle: all those in which its glider is between reflectors. */
static size_t count_idle(const GrowthSearch *search)
{
    size_t count = 0;
    for (size_t i = 0; i < search->baby_count; i++)
        count += search->babies[i].is_idle;
    return count;
}

/*
 * The generations to the next sample. If many baby steps were idle, a giant step could jump over
 * the few generations that show the period, so it is shortened as far as is affordable.
 */
static int64_t next_step(const GrowthSearch *search, size_t stride, int64_t longest_period)
{
    if (search->baby_count < stride)
        return 1;
    int64_t step = (int64_t)stride;
    int64_t cost = (int64_t)search->snapshot.list.count + EFFORT_OF_A_SAMPLE;
    if (count_idle(search) > stride / 4)
        while (step > LEAST_STRIDE && longest_period / step * cost < EFFORT_OF_SHORT_STEPS)
            step /= 2;
    return step;
}

static Status search_from_here(GrowthSearch *search, Wide population, int64_t longest_period)
{
    size_t stride = LEAST_STRIDE;
    while (stride < BABY_STEPS_MAX && 2 * (int64_t)(stride * stride) < longest_period)
        stride *= 2;
    if (population * stride > search->effort) /* Not even the baby steps could be paid for. */
        return STATUS_OK;
    int64_t end = (int64_t)search->running.generation + longest_period + (int64_t)stride;
    search->baby_count = 0;
    while (search->running.generation < end && search->tried_count < PERIODS_TRIED) {
        Sample sample = {0};
        bool is_new = false;
        TRY(advance(search, next_step(search, stride, longest_period), &sample.population));
        if (search->effort <= 0)
            break;
        sample.generation = (int64_t)search->running.generation;
        TRY(take_signature(search, &search->running, &sample.signature));
        TRY(match_baby_steps(search, &sample, &is_new));
        /* If every baby step was idle, take them again now that something happens. */
        if (search->baby_count == stride && is_new && count_idle(search) == stride)
            search->baby_count = 0;
        if (search->baby_count < stride)
            search->babies[search->baby_count++] = sample;
    }
    return STATUS_OK;
}

/* Whether the pattern may be growing steadily from here to the horizon. Small ones always may. */
static bool is_worth_a_search(const GrowthSearch *search, PatternSize now, PatternSize earlier)
{
    Wide generation = search->running.generation, final = search->horizon.population;
    if (generation <= search->horizon.generation / 2 &&
        final / 16 / (search->horizon.generation / generation) > now.population)
        return false;
    if (now.population <= SMALL_POPULATION)
        return true;
    bool is_spreading = now.extent > earlier.extent + generation / 64 + 16;
    return now.population < 3 * earlier.population &&
           (is_spreading || now.population > earlier.population + earlier.population / 4);
}

static Status visit_checkpoint(GrowthSearch *search, int64_t checkpoint, PatternSize *size)
{
    PatternSize earlier = *size;
    Rect bounds;
    TRY(advance(search, MAX(checkpoint - (int64_t)search->running.generation, 0),
                &size->population));
    TRY(cells_bounds(search->job, &search->running.cells, &bounds));
    size->extent = (Wide)bounds.width + bounds.height;
    if (search->effort <= 0 || !is_worth_a_search(search, *size, earlier))
        return STATUS_OK;
    search->tried_count = search->multiples = 0;
    if (search->pending_period)
        TRY(try_period(search, search->pending_period));
    return search_from_here(search, size->population, checkpoint / 2);
}

static Status run_checkpoints(GrowthSearch *search, const Pattern *start)
{
    Job *job = search->job;
    search->babies = job_alloc(job, BABY_STEPS_MAX, sizeof *search->babies);
    if (!search->babies)
        return STATUS_NO_MEMORY;
    TRY(replay_copy(job, start, 0, &search->running));
    search->running.generation = 0;
    TRY(run_start(job, &search->running, ENGINE_AUTO, &search->run));
    int64_t last = MIN(search->horizon.generation, LAST_CHECKPOINT);
    PatternSize size = {0};
    for (int64_t next = FIRST_CHECKPOINT, others = 0; search->effort > 0; next *= 2) {
        TRY(visit_checkpoint(search, MIN(next, last), &size));
        others += search->growth->kind == GROWTH_OTHER;
        if (next >= last || has_engine(search) || others > CHECKPOINTS_AFTER_OTHER)
            break;
        if (others > 0)
            search->effort = MIN(search->effort, EFFORT_AFTER_OTHER);
    }
    return STATUS_OK;
}

/* Whoever asks for a far horizon is willing to wait. */
static int64_t effort_for(Horizon horizon)
{
    Wide effort = (Wide)horizon.generation * EFFORT_FOR_A_GENERATION_OF_HORIZON;
    return (int64_t)MIN(MAX(effort, EFFORT_MIN), EFFORT_MAX);
}

Status growth_find(Job *job, const Pattern *pattern, Horizon horizon, Growth *growth)
{
    *growth = (Growth){0};
    if (pattern->surface.topology != TOPOLOGY_INFINITE || !rule_is_life_like(&pattern->rule) ||
        horizon.generation < FIRST_CHECKPOINT)
        return STATUS_OK;
    GrowthSearch search = {
        .job = job, .horizon = horizon, .effort = effort_for(horizon), .growth = growth};
    Status status = run_checkpoints(&search, pattern);
    run_free(job, search.run);
    pattern_free(job, &search.running);
    snapshot_free(job, &search.snapshot);
    job_free(job, search.babies);
    if (status != STATUS_OK)
        growth_free(job, growth);
    return status;
}

void growth_free(Job *job, Growth *growth)
{
    object_set_free(job, &growth->emitted);
    *growth = (Growth){0};
}
