/*
 * The verdict. Most small patterns get theirs from settling.c, and collections of oscillators from
 * islands.c. The engines run all others, and stop at checkpoints that double to try two proofs.
 *
 * Separation (separation.h) takes a pattern apart into objects, so escaping ships do not hinder it.
 * Recurrence (period.h) looks for the return of the whole pattern, so it works on finite grids and
 * for vast oscillators. Once either succeeds, a bisection finds the first generation in which it
 * would have succeeded, and that is the lifespan.
 *
 * Each method may give up. Its allowance of effort keeps its cost near that of the run itself.
 */
#include "core/life/analysis/analysis.h"

#include "core/base/cause.h"
#include "core/life/analysis/period.h"
#include "core/life/analysis/replay.h"

enum {
    FIRST_CHECKPOINT = 32,
    LEAP_FACTOR = 64,
    LEAP_ALWAYS_FROM = 1 << 25,
    LEAP_IF_EXPLODING_FROM = 256,
    STEADY_RISE = 3,         /* A rise is steady after this many records in a row. */
    VAST_POPULATION = 30000, /* A burst to this size counts as a steady rise. */
    SPARSE_AREA_PER_CELL = 12,

    /* Allowances for separation, in cells stepped. */
    TOKEN_STEPS = 20000,
    BRIEF_STEPS = 1000000,
    THOROUGH_STEPS = 10000000,
    LEAST_STEPS_PER_CELL = 8,
    FIRST_STEPS_PER_CELL = 16, /* Enough for objects of periods up to 4. */
    STEPS_PER_CELL = 32,
    SEPARABLE_POPULATION = 1 << 22,

    /* Allowances for recurrence, as shape_cost() counts. */
    BRIEF_HASHING = 10000000,
    USUAL_HASHING = 100000000,
    THOROUGH_HASHING = 2000000000,
    LEAST_SAMPLES = 64,
    HASHABLE_COST = 1500000000,
};

/* The population or the extent of the pattern, from checkpoint to checkpoint. */
typedef struct {
    Wide now, record; /* The record is the highest value at an earlier checkpoint. */
    int records_in_a_row;
    bool is_unchanged; /* Since the checkpoint before. */
} Trend;

typedef struct {
    Job *job;
    int64_t horizon, longest_period;
    const AnalysisBatch *batch; /* NULL unless the pattern is one of a batch. */
    GrowthTest growth;
    Analysis *analysis;
    Pattern start;    /* Generation 0. */
    Pattern previous; /* The checkpoint before this one. */
    Pattern current;
    Pattern running; /* At or ahead of `current`. */
    Run *run;
    Rect bounds; /* Of `current`. */
    Trend population, extent;
} Analyst;

static bool is_at_horizon(const Analyst *analyst)
{
    return analyst->current.generation == analyst->horizon;
}

static void update_trend(Trend *trend, Wide value)
{
    trend->record = MAX(trend->record, trend->now);
    trend->is_unchanged = value == trend->now;
    trend->now = value;
    bool sets_record = trend->record > 0 && value > trend->record;
    trend->records_in_a_row = sets_record ? trend->records_in_a_row + 1 : 0;
}

/* Whether the value has more than tripled its record. */
static bool is_bursting(Trend trend)
{
    return trend.records_in_a_row > 0 && trend.now / 3 > trend.record;
}

/*
 * A periodic pattern soon stops setting records, so after a new record little effort is spent on
 * proofs. A wrong guess only delays the verdict to a later checkpoint. At the horizon there is no
 * later one, so more evidence is needed there.
 */
static bool is_rising(const Analyst *analyst, Trend trend)
{
    if (analyst->start.surface.topology != TOPOLOGY_INFINITE)
        return false;
    if (!is_at_horizon(analyst))
        return trend.records_in_a_row > 0;
    bool is_vast = analyst->population.now > VAST_POPULATION;
    return trend.records_in_a_row >= STEADY_RISE || (is_vast && is_bursting(trend));
}

static int64_t thorough_steps(Wide population)
{
    return THOROUGH_STEPS + 2 * STEPS_PER_CELL * (int64_t)population;
}

/* The effort that a pattern earns, however young it is, by looking as if it had settled. */
static Wide effort_on_sight(const Analyst *analyst)
{
    Wide population = analyst->population.now;
    if (analyst->population.is_unchanged)
        return STEPS_PER_CELL * population;
    /* A sparse start may be ash or a flock, which takes longer to run than to separate. */
    Wide area = (Wide)analyst->bounds.width * analyst->bounds.height;
    bool is_sparse_start =
        analyst->current.generation == 0 && area >= SPARSE_AREA_PER_CELL * population;
    return is_sparse_start ? FIRST_STEPS_PER_CELL * population : 0;
}

static int64_t separation_effort(const Analyst *analyst)
{
    Wide population = analyst->population.now;
    if (analyst->start.surface.topology != TOPOLOGY_INFINITE || population > SEPARABLE_POPULATION)
        return 0;
    if (is_at_horizon(analyst))
        return is_rising(analyst, analyst->population) ? BRIEF_STEPS : thorough_steps(population);
    if (is_rising(analyst, analyst->population))
        return 0;
    Wide share_of_run = population * analyst->current.generation / 128;
    Wide earned = MAX(share_of_run, effort_on_sight(analyst));
    return TOKEN_STEPS + (int64_t)MIN(earned, BRIEF_STEPS + STEPS_PER_CELL * population);
}

static Wide recurrence_effort(const Analyst *analyst)
{
    Wide cost = shape_cost(analyst->population.now, analyst->bounds);
    if (cost > HASHABLE_COST)
        return 0;
    if (is_rising(analyst, analyst->population) || is_rising(analyst, analyst->extent))
        return is_at_horizon(analyst) ? BRIEF_HASHING : 0;
    return (is_at_horizon(analyst) ? THOROUGH_HASHING : USUAL_HASHING) + LEAST_SAMPLES * cost;
}

static AnalysisKind periodic_kind(Motion motion)
{
    if (!motion_is_stationary(motion))
        return KIND_SPACESHIP;
    return motion.period == 1 ? KIND_STILL_LIFE : KIND_OSCILLATOR;
}

static Status describe(Job *job, const Pattern *settled, Motion motion, Analysis *analysis)
{
    analysis->lifespan = (int64_t)settled->generation;
    TRY(cells_population(job, &settled->cells, &analysis->population));
    if (motion.period <= 1 && analysis->population == 0) {
        analysis->kind = KIND_EXTINCT;
        return STATUS_OK;
    }
    analysis->kind = motion.period ? periodic_kind(motion) : KIND_ASH;
    analysis->motion = motion;
    analysis->period = motion.period;
    return STATUS_OK;
}

/* Fills in the verdict. The lifespan may lie past the horizon. For ash, motion.period is 0. */
static Status conclude(Analyst *analyst, Condition settled, Motion motion)
{
    Pattern first;
    TRY(replay_find_first(analyst->job, &analyst->start, &analyst->previous, settled, &first));
    Status status = describe(analyst->job, &first, motion, analyst->analysis);
    pattern_free(analyst->job, &first);
    return status;
}

static Status is_predicted(Job *job, const void *objects, const Pattern *pattern, bool *holds)
{
    return separation_predicts(job, objects, pattern, holds);
}

static Status is_in_cycle(Job *job, const void *period, const Pattern *pattern, bool *holds)
{
    Point shift;
    return recurrence_check(job, pattern, *(const int64_t *)period, holds, &shift);
}

/*
 * Gives the verdict from objects that begin to predict the pattern at some generation within the
 * condition's bounds. It takes ownership of them.
 */
static Status conclude_from_objects(Analyst *analyst, ObjectSet *found, Condition settled)
{
    ObjectSet *objects = &analyst->analysis->objects;
    *objects = *found;
    *found = (ObjectSet){0};
    Motion motion = {0};
    if (objects->count > 0 && object_set_is_rigid(objects)) {
        TRY(object_set_motion(analyst->job, objects, GENERATIONS_MAX, &motion));
        if (motion.period == 0) {
            object_set_free(analyst->job, objects);
            return STATUS_OK;
        }
    }
    settled.test = is_predicted;
    settled.context = objects;
    return conclude(analyst, settled, motion);
}

/* If it finds a collision to come, *next_event is its generation: no verdict can come before it. */
static Status try_separation(Analyst *analyst, Wide *next_event)
{
    Job *job = analyst->job;
    int64_t effort = separation_effort(analyst);
    if (effort / LEAST_STEPS_PER_CELL <= analyst->population.now)
        return STATUS_OK;
    Separation separation;
    TRY(separation_find(job, &analyst->current, analyst->longest_period, effort, &separation));
    if (!separation.settled) {
        *next_event = separation.collisions.next;
        return STATUS_OK;
    }
    /* Before its last collision, the prediction could come true for a while by chance. */
    Condition settled = {.earliest = separation.collisions.last + 1,
                         .latest = (int64_t)analyst->current.generation};
    return conclude_from_objects(analyst, &separation.objects, settled);
}

static Status move_to(Analyst *analyst, int64_t checkpoint)
{
    Job *job = analyst->job;
    uint64_t generations = (uint64_t)(checkpoint - analyst->running.generation);
    TRY(replay_advance_leading(job, analyst->run, &analyst->running, generations));
    pattern_free(job, &analyst->previous);
    analyst->previous = analyst->current;
    TRY(replay_copy(job, &analyst->running, 0, &analyst->current));

    Wide population = 0;
    TRY(cells_population(job, &analyst->current.cells, &population));
    TRY(cells_bounds(job, &analyst->current.cells, &analyst->bounds));
    update_trend(&analyst->population, population);
    update_trend(&analyst->extent, (Wide)analyst->bounds.width + analyst->bounds.height);
    return STATUS_OK;
}

/* Separates a pattern that is already known to be periodic, so that it gets a census. */
static Status take_apart(Analyst *analyst, int64_t period)
{
    Wide population = analyst->population.now;
    if (analyst->start.surface.topology != TOPOLOGY_INFINITE || population > SEPARABLE_POPULATION)
        return STATUS_OK;
    Separation separation;
    TRY(separation_find(analyst->job, &analyst->current, 2 * period, thorough_steps(population),
                        &separation));
    analyst->analysis->objects = separation.objects;
    return STATUS_OK;
}

static Status try_recurrence(Analyst *analyst, int64_t longest_period)
{
    RecurrenceSearch search = {analyst->run, &analyst->running, &analyst->current, longest_period,
                               recurrence_effort(analyst)};
    Motion motion = {0};
    if (search.effort > 0)
        TRY(recurrence_find(analyst->job, search, &motion));
    if (motion.period == 0)
        return STATUS_OK;
    TRY(take_apart(analyst, motion.period));
    Condition in_cycle = {is_in_cycle, &motion.period,
                          .latest = (int64_t)analyst->current.generation};
    return conclude(analyst, in_cycle, motion);
}

/* Called only at generation 0. */
static Status try_islands(Analyst *analyst)
{
    Analysis *analysis = analyst->analysis;
    IslandCycle cycle;
    TRY(islands_find_cycle(analyst->job, &analyst->start, analyst->horizon, &cycle));
    if (cycle.period == 0)
        return STATUS_OK;
    TRY(move_to(analyst, cycle.lifespan));
    analysis->neighborhoods = cycle.neighborhoods;
    analysis->has_neighborhoods = cycle.has_neighborhoods;
    bool is_vast = cycle.period > GENERATIONS_MAX;
    Wide population = analyst->population.now;
    /* Skip the census if separation could not afford to run the slowest island for a period. */
    if (!is_vast || population * cycle.longest_period < thorough_steps(population))
        TRY(take_apart(analyst, is_vast ? cycle.longest_period : (int64_t)cycle.period));
    if (!is_vast)
        return describe(analyst->job, &analyst->current, (Motion){.period = (int64_t)cycle.period},
                        analysis);
    analysis->kind = KIND_OSCILLATOR;
    analysis->lifespan = cycle.lifespan;
    analysis->population = population;
    analysis->period = cycle.period;
    return STATUS_OK;
}

/*
 * Whether to space the checkpoints far more widely. Only HashLife reaches late generations or keeps
 * up with quadratic growth, and it is fast only in long advances.
 */
static bool should_leap(const Analyst *analyst)
{
    /* A leap would overshoot a limit on the population by far. */
    bool is_exploding = !analyst->growth.population_max &&
                        analyst->start.surface.topology == TOPOLOGY_INFINITE &&
                        is_bursting(analyst->population);
    return analyst->current.generation >=
           (is_exploding ? LEAP_IF_EXPLODING_FROM : LEAP_ALWAYS_FROM);
}

/*
 * The next checkpoint lies past the next event. One that would fall just short of the horizon is
 * moved to it, because growth would not show in a short last gap.
 */
static int64_t next_checkpoint(const Analyst *analyst, Wide next_event)
{
    Wide now = analyst->current.generation;
    Wide next = MAX(now * (should_leap(analyst) ? LEAP_FACTOR : 2), FIRST_CHECKPOINT);
    next = MAX(next, next_event + next_event / 2);
    return next + next / 2 > analyst->horizon ? analyst->horizon : (int64_t)next;
}

static Status run_checkpoints(Analyst *analyst)
{
    Analysis *analysis = analyst->analysis;
    TRY(replay_copy(analyst->job, &analyst->start, 0, &analyst->running));
    TRY(run_start(analyst->job, &analyst->running, ENGINE_AUTO, &analyst->run));
    for (int64_t now = 0, next = 0; analysis->kind == KIND_UNSETTLED; now = next) {
        TRY(move_to(analyst, now));
        analysis->lifespan = now;
        analysis->population = analyst->population.now;
        if (analyst->growth.population_max && analysis->population > analyst->growth.population_max)
            break;
        bool grows = false;
        if (analyst->growth.test && is_at_horizon(analyst) &&
            is_rising(analyst, analyst->population))
            TRY(analyst->growth.test(analyst->job, analyst->growth.context, analysis->population,
                                     &grows));
        if (grows)
            break;

        Wide next_event = 0;
        TRY(try_separation(analyst, &next_event));
        if (analysis->kind == KIND_UNSETTLED && now == 0)
            TRY(try_islands(analyst));
        next = next_checkpoint(analyst, next_event);
        int64_t room = is_at_horizon(analyst) ? analyst->longest_period : next - now;
        int64_t longest_period = MIN(room, RECURRENCE_PERIOD_MAX);
        if (analysis->kind == KIND_UNSETTLED && next_event < now + longest_period)
            TRY(try_recurrence(analyst, longest_period));
        if (is_at_horizon(analyst))
            break;
    }
    return STATUS_OK;
}

static bool has_period_above(const ObjectSet *objects, int64_t limit)
{
    for (size_t i = 0; i < objects->count; i++)
        if (objects->objects[i].motion.period > limit)
            return true;
    return false;
}

static Status conclude_from_settling(Analyst *analyst, Settling *settling)
{
    Analysis *analysis = analyst->analysis;
    if (has_period_above(&settling->objects, analyst->longest_period))
        return STATUS_OK;
    if (analyst->batch && settling->latest < analyst->batch->exact_from &&
        settling->latest <= analyst->horizon) {
        *analysis = (Analysis){KIND_ASH, settling->latest, .objects = settling->objects};
        settling->objects = (ObjectSet){0};
        return STATUS_OK;
    }
    if (settling->earliest > analyst->horizon)
        return STATUS_OK;

    analyst->previous = analyst->start;
    analyst->previous.cells = (Cells){0};
    analyst->previous.generation = settling->recent_generation;
    TRY(cell_span_to_cells(analyst->job, cell_list_span(&settling->recent),
                           &analyst->previous.cells));
    Condition settled = {
        .earliest = settling->earliest, .latest = settling->latest, .likely = settling->likely};
    TRY(conclude_from_objects(analyst, &settling->objects, settled));
    if (analysis->lifespan > analyst->horizon)
        analysis_free(analyst->job, analysis);
    return STATUS_OK;
}

/*
 * Tries settling first, and then the checkpoints. A batch needs no population at the horizon, so
 * its settling may run on past it: finding a late lifespan or a long period shows that the pattern
 * is unsettled at the horizon far sooner than the checkpoints would.
 */
static Status find_verdict(Analyst *analyst, SettlingSearch search, Settling *settling)
{
    const AnalysisBatch *batch = analyst->batch;
    search.last_generation = batch ? INT64_MAX : analyst->horizon;
    search.exact_from = batch ? MIN(batch->exact_from, analyst->horizon) : 0;
    TRY(settling_find(analyst->job, &analyst->start, search, settling));
    if (settling->outcome == SETTLING_PROVED)
        TRY(conclude_from_settling(analyst, settling));
    bool is_decided =
        batch ? settling->outcome != SETTLING_UNKNOWN : analyst->analysis->kind != KIND_UNSETTLED;
    return is_decided ? STATUS_OK : run_checkpoints(analyst);
}

static Status analyze(Job *job, const Pattern *pattern, uint64_t horizon, SettlingSearch tools,
                      const AnalysisBatch *batch, GrowthTest growth, Analysis *analysis)
{
    *analysis = (Analysis){0};
    Analyst analyst = {
        .job = job,
        .horizon = (int64_t)horizon,
        .longest_period = MAX((int64_t)horizon, 1),
        .batch = batch,
        .growth = growth,
        .analysis = analysis,
        .start = *pattern, /* Its cells are only borrowed. */
    };
    analyst.start.generation = 0;
    job->progress = (Progress){PROGRESS_ANALYSIS, 0, horizon};
    Settling settling;
    Status status = find_verdict(&analyst, tools, &settling);
    settling_free(job, &settling);
    run_free(job, analyst.run);
    pattern_free(job, &analyst.running);
    pattern_free(job, &analyst.current);
    pattern_free(job, &analyst.previous);
    if (status != STATUS_OK)
        analysis_free(job, analysis);
    return status;
}

Status analysis_run(Job *job, const Pattern *pattern, uint64_t horizon, Analysis *analysis)
{
    return analysis_run_unless(job, pattern, horizon, (GrowthTest){0}, analysis);
}

Status analysis_run_unless(Job *job, const Pattern *pattern, uint64_t horizon, GrowthTest growth,
                           Analysis *analysis)
{
    *analysis = (Analysis){0};
    TRY(rule_require_life_like(job, &pattern->rule, "Analysis"));
    Surface surface = pattern->surface;
    if (surface.topology != TOPOLOGY_INFINITE && !surface_is_finite(&surface))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "Analysis needs the plane or a finite grid, and not a tube or a strip.");
    if (surface.topology == TOPOLOGY_INFINITE && rule_has_b0(&pattern->rule)) {
        job_fail(job, STATUS_UNSUPPORTED, "%s has B0, under which analysis needs a finite grid.",
                 pattern->rule.name);
        return job_because(job, CAUSE_B0_ON_PLANE);
    }
    Kernel kernel;
    kernel_init(&kernel, &pattern->rule, job->simd);
    KnownClusters known = {0};
    SettlingSearch tools = {.kernel = &kernel, .known = &known};
    Status status = analyze(job, pattern, horizon, tools, NULL, growth, analysis);
    known_clusters_free(job, &known);
    return status;
}

Status analysis_run_in_batch(Job *job, const Pattern *pattern, const AnalysisBatch *batch,
                             Analysis *analysis)
{
    SettlingSearch tools = {.kernel = batch->kernel, .known = batch->known, .is_soup = true};
    GrowthTest growth = {.population_max = SETTLING_POPULATION_MAX};
    return analyze(job, pattern, batch->horizon, tools, batch, growth, analysis);
}

void analysis_free(Job *job, Analysis *analysis)
{
    object_set_free(job, &analysis->objects);
    *analysis = (Analysis){0};
}
