/*
 * Tries a supposed period of growth on the cells.
 *
 * The pattern is first explained as one engine and loose objects, none of which will disturb the
 * engine or its streams. That makes it a gun, a rake or a puffer. Failing that, it is explained as
 * several parts that draw apart, which is GROWTH_OTHER.
 */
#include "core/life/analysis/growth.h"
#include "core/life/analysis/growth_interval.h"
#include "core/life/analysis/replay.h"

#include <math.h>

/*
 * One engine, and what it emits
 *
 * Seen from a gun or a puffer, one period changes nothing nearby: the engine is as it was, and
 * each object that it made has taken the place of the one before. So the loose objects form chains,
 * in which each is what the next will be a period later, and only the chains' ends show as changes.
 * Followed back from its end, a chain either leads to the engine, and is a stream, or begins in the
 * open, and is debris from the pattern's start. The engine emits one object for each stream.
 */

typedef struct {
    Object end;
    int64_t length; /* How many objects it had at the start of the interval. */
    bool is_stream;
} Chain;

/* A zeroed one is empty. */
typedef struct {
    Motion motion;      /* Of the engine. The period is 0 if none was found. */
    int64_t generation; /* The generation that the other members describe. */
    Wide population;
    ObjectSet objects; /* Holds the phases of the chains' ends. */
    Chain *chains;
    size_t count;
    CellList engine; /* The cells of no chain: the engine, and all that keeps pace with it. */
} Emission;

static void emission_free(Job *job, Emission *emission)
{
    object_set_free(job, &emission->objects);
    job_free(job, emission->chains);
    cell_list_free(job, &emission->engine);
    *emission = (Emission){0};
}

typedef struct {
    Interval *interval;
    Emission *emission;
    Snapshot shape; /* The cells of the link that was loaded last. */
    bool *chained;  /* For each cell of `before`: whether it belongs to a chain. */
} ChainTracer;

/*
 * A link of a chain: an object as it is `periods` periods from now, moved back by as many of the
 * engine's shifts. With negative `periods`, that is a place nearer the chain's start.
 */
typedef struct {
    const Object *object;
    int64_t periods;
    Point offset; /* Where its phase lies. Set by load_link(). */
} ChainLink;

static Status load_link(ChainTracer *tracer, ChainLink *link)
{
    const Emission *emission = tracer->emission;
    Motion motion = emission->motion;
    Wide generation = emission->generation + (Wide)link->periods * motion.period;
    WidePoint travel = object_set_travel(&emission->objects, link->object, generation);
    link->offset = (Point){(int64_t)travel.x - link->periods * motion.shift.x,
                           (int64_t)travel.y - link->periods * motion.shift.y};
    CellSpan phase = object_set_phase(&emission->objects, link->object, generation);
    TRY(job_poll(tracer->interval->job, 100 * phase.count));
    return snapshot_of_span(tracer->interval->job, phase, &tracer->shape);
}

static size_t find_cell(const ChainTracer *tracer, const Snapshot *in, Point offset, size_t index)
{
    LiveCell cell = tracer->shape.list.cells[index];
    return snapshot_find(in, (Point){cell.x + offset.x, cell.y + offset.y});
}

/* Whether the loaded object is there, and touches nothing else. */
static bool is_at(const ChainTracer *tracer, const Snapshot *in, Point offset)
{
    for (size_t i = 0; i < tracer->shape.list.count; i++) {
        size_t found = find_cell(tracer, in, offset, i);
        if (found == SNAPSHOT_ABSENT ||
            (in->surroundings[found] ^ tracer->shape.surroundings[i]) & SURROUNDINGS_TOUCHING)
            return false;
    }
    return true;
}

static Point offset_before(const ChainTracer *tracer, ChainLink link)
{
    Point shift = tracer->emission->motion.shift;
    return (Point){link.offset.x - shift.x, link.offset.y - shift.y};
}

/* Returns false if a cell already belongs to a chain. */
static bool claim_cells(ChainTracer *tracer, Point offset)
{
    for (size_t i = 0; i < tracer->shape.list.count; i++) {
        bool *chained = &tracer->chained[find_cell(tracer, &tracer->interval->before, offset, i)];
        if (*chained)
            return false;
        *chained = true;
    }
    return true;
}

/*
 * Walks from a chain's end to its start. It is a stream if the first link's place is filled again.
 */
static Status follow_back(ChainTracer *tracer, Chain *chain, bool *fits)
{
    const Interval *interval = tracer->interval;
    for (ChainLink link = {&chain->end, .periods = -1};; link.periods--) {
        TRY(load_link(tracer, &link));
        if (!is_at(tracer, &interval->before, offset_before(tracer, link)))
            break;
        *fits = claim_cells(tracer, offset_before(tracer, link));
        if (!*fits)
            return STATUS_OK;
        chain->length++;
        chain->is_stream = is_at(tracer, &interval->after, link.offset);
    }
    *fits = chain->length > 0;
    return STATUS_OK;
}

/*
 * Starts a chain from an object that has changed. One that has a link beyond it is no chain's end:
 * it is in the middle of a chain, and was taken only because it touches a change.
 */
static Status trace(ChainTracer *tracer, const Object *object, bool *fits)
{
    const Interval *interval = tracer->interval;
    ChainLink link = {object, .periods = 1};
    TRY(load_link(tracer, &link));
    if (is_at(tracer, &interval->after, link.offset)) {
        link.periods = 0;
        TRY(load_link(tracer, &link));
        *fits = is_at(tracer, &interval->before, offset_before(tracer, link));
        return STATUS_OK;
    }
    Chain *chain = &tracer->emission->chains[tracer->emission->count++];
    *chain = (Chain){.end = *object};
    return follow_back(tracer, chain, fits);
}

/* The engine is the cells that are in no chain. Each of them must be back after the period. */
static Status gather_engine(ChainTracer *tracer, bool *fits)
{
    const Interval *interval = tracer->interval;
    Point shift = tracer->emission->motion.shift;
    for (size_t i = 0; i < interval->before.list.count && *fits; i++) {
        const LiveCell *cell = &interval->before.list.cells[i];
        TRY(job_poll(interval->job, 50));
        if (tracer->chained[i])
            continue;
        Point place = {cell->x + shift.x, cell->y + shift.y};
        *fits = snapshot_find(&interval->after, place) != SNAPSHOT_ABSENT;
        TRY(cell_list_append(interval->job, &tracer->emission->engine, (CellSpan){cell, 1}, shift));
    }
    return STATUS_OK;
}

static Status trace_all(ChainTracer *tracer, bool *fits)
{
    Interval *interval = tracer->interval;
    Emission *emission = tracer->emission;
    Job *job = interval->job;
    TRY(snapshot_compare(job, &interval->before, &interval->after, emission->motion.shift,
                         SURROUNDINGS_TOUCHING, interval->alike));
    TRY(interval_separate_unlike(interval, &emission->objects, fits));
    if (!*fits)
        return STATUS_OK;
    emission->chains = job_alloc(job, emission->objects.count + 1, sizeof *emission->chains);
    tracer->chained = job_alloc_zeroed(job, interval->before.list.count + 1, sizeof(bool));
    if (!emission->chains || !tracer->chained)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < emission->objects.count && *fits; i++)
        TRY(trace(tracer, &emission->objects.objects[i], fits));
    *interval->effort -= 2 * (int64_t)interval->before.list.count;

    bool has_stream = false;
    for (size_t i = 0; i < emission->count; i++)
        has_stream |= emission->chains[i].is_stream;
    *fits &= has_stream;
    return gather_engine(tracer, fits);
}

/* Finds an engine that moves by `shift` in the interval. Without one, *emission is left empty. */
static Status emission_find(Interval *interval, Point shift, Emission *emission)
{
    *emission = (Emission){.motion = {interval->period, shift},
                           .generation = interval->generation,
                           .population = interval->after.list.count};
    ChainTracer tracer = {.interval = interval, .emission = emission};
    bool fits = false;
    Status status = trace_all(&tracer, &fits);
    snapshot_free(interval->job, &tracer.shape);
    job_free(interval->job, tracer.chained);
    if (status != STATUS_OK || !fits)
        emission_free(interval->job, emission);
    return status;
}

/* The cells of a chain's end in `count` successive periods, from `first` periods on. */
static Wide sum_cells(const Emission *emission, const Object *end, int64_t first, int64_t count)
{
    Wide sum = 0;
    int64_t cycle = end->motion.period;
    for (int64_t i = 0; i < MIN(count, cycle); i++) {
        Wide generation = emission->generation + (Wide)(first + i) * emission->motion.period;
        sum += object_set_phase(&emission->objects, end, generation).count *
               divide_up(count - i, cycle);
    }
    return sum;
}

/* The population a whole number of periods later, if nothing is disturbed until then. */
static Status emission_predict(Job *job, const Emission *emission, int64_t periods,
                               Wide *population)
{
    *population = emission->population;
    for (const Chain *chain = emission->chains; chain < emission->chains + emission->count;
         chain++) {
        /* Each period adds a link at a chain's end. A chain of debris also loses its first link. */
        *population += sum_cells(emission, &chain->end, 1, periods);
        if (!chain->is_stream)
            *population -= sum_cells(emission, &chain->end, 1 - chain->length, periods);
        TRY(job_poll(job, 100 * (uint64_t)chain->end.motion.period));
    }
    return STATUS_OK;
}

/*
 * Whether the engine and its streams will be left alone
 *
 * Seen from the engine, each stream is a fixed ray, and each chain's end travels along a straight
 * line. While such a line still leads near the engine, across a ray or past an object, what will
 * happen there has not been seen. The margins are wide, because a false alarm only delays the
 * verdict.
 */

enum {
    LEAST_MARGIN = 4,
    /*
     * A signal at c/2 that returns once a period gets at most a quarter of a period's cells away.
     */
    PERIODS_PER_MARGIN = 4,
};

typedef struct {
    double x, y;
} Vector;

/* A chain's end as the engine sees it. Time counts in periods. */
typedef struct {
    const Chain *chain;
    Vector place, velocity;
    double radius;
} Trajectory;

static Vector seen_from_engine(const Emission *emission, Wide x, Wide y)
{
    const LiveCell *origin = emission->engine.cells;
    return (Vector){(double)(x - origin->x), (double)(y - origin->y)};
}

static Trajectory trajectory_of(const Emission *emission, const Chain *chain)
{
    const Object *end = &chain->end;
    const LiveCell *cell = object_set_phase(&emission->objects, end, emission->generation).cells;
    WidePoint travel = object_set_travel(&emission->objects, end, emission->generation);
    WidePoint relative = motion_relative(end->motion, emission->motion);
    double period = (double)end->motion.period;
    return (Trajectory){chain,
                        seen_from_engine(emission, cell->x + travel.x, cell->y + travel.y),
                        {(double)relative.x / period, (double)relative.y / period},
                        (double)MAX(end->hull.width, end->hull.height)};
}

typedef struct {
    double first, last;
} TimeRange;

/* Narrows the times to those at which a point that moves along one axis is from `low` to `high`. */
static void narrow_times(TimeRange *times, double place, double speed, double low, double high)
{
    if (speed == 0) {
        if (place < low || place > high)
            times->last = -INFINITY;
        return;
    }
    double a = (low - place) / speed, b = (high - place) / speed;
    times->first = fmax(times->first, fmin(a, b));
    times->last = fmin(times->last, fmax(a, b));
}

static bool comes_near(const Emission *emission, const Trajectory *path, Rect area)
{
    double margin =
        path->radius + LEAST_MARGIN + (double)emission->motion.period / PERIODS_PER_MARGIN;
    Vector low = seen_from_engine(emission, area.x, area.y);
    TimeRange times = {0, INFINITY};
    narrow_times(&times, path->place.x, path->velocity.x, low.x - margin,
                 low.x + (double)area.width + margin);
    narrow_times(&times, path->place.y, path->velocity.y, low.y - margin,
                 low.y + (double)area.height + margin);
    return times.first <= times.last;
}

static Status nears_engine(Job *job, const Emission *emission, const Trajectory *path, Rect bounds,
                           bool *nears)
{
    if (!comes_near(emission, path, bounds))
        return STATUS_OK;
    for (size_t i = 0; i < emission->engine.count && !*nears; i++) {
        LiveCell cell = emission->engine.cells[i];
        *nears = comes_near(emission, path, (Rect){cell.x, cell.y, 1, 1});
        TRY(job_poll(job, 30));
    }
    return STATUS_OK;
}

static double cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

/*
 * For an object whose path is parallel to a stream. The stream's end may miss it by lucky timing
 * alone, so enough of the stream must have passed to meet the object in each of its phases.
 */
static bool is_still_to_be_passed(const Emission *emission, const Trajectory *path,
                                  const Trajectory *stream)
{
    Motion motion = path->chain->end.motion;
    if (motion_keeps_pace(motion, stream->chain->end.motion))
        return false;
    int64_t phases = motion.period / common_divisor(motion.period, emission->motion.period);
    double reach = path->radius + stream->radius + LEAST_MARGIN;
    TimeRange times = {-(double)phases, INFINITY};
    narrow_times(&times, stream->place.x - path->place.x, stream->velocity.x - path->velocity.x,
                 -reach, reach);
    narrow_times(&times, stream->place.y - path->place.y, stream->velocity.y - path->velocity.y,
                 -reach, reach);
    return times.first <= times.last;
}

static bool crosses(const Emission *emission, const Trajectory *path, const Trajectory *stream)
{
    WidePoint a = motion_relative(path->chain->end.motion, emission->motion);
    WidePoint b = motion_relative(stream->chain->end.motion, emission->motion);
    if (a.x * b.y == a.y * b.x)
        return is_still_to_be_passed(emission, path, stream);
    Vector gap = {stream->place.x - path->place.x, stream->place.y - path->place.y};
    Vector v = path->velocity, w = stream->velocity;
    double skew = cross(v, w);
    double blur = (path->radius + stream->radius + LEAST_MARGIN) / fabs(skew);
    /* The last times at which each end is near the point where the lines meet. */
    double path_time = cross(gap, w) / skew + blur * (fabs(w.x) + fabs(w.y));
    double stream_time = cross(gap, v) / skew + blur * (fabs(v.x) + fabs(v.y));
    return path_time >= 0 && stream_time >= -(double)stream->chain->length - 1;
}

static Status check_paths(Job *job, const Emission *emission, Trajectory *paths, bool *remain)
{
    size_t count = emission->count;
    for (size_t i = 0; i < count; i++) {
        paths[i] = trajectory_of(emission, &emission->chains[i]);
        TRY(job_poll(job, 100));
    }
    Rect bounds = cell_span_bounds(cell_list_span(&emission->engine));
    for (size_t i = 0; i < count && !*remain; i++) {
        if (!motion_keeps_pace(paths[i].chain->end.motion, emission->motion))
            TRY(nears_engine(job, emission, &paths[i], bounds, remain));
        if (!paths[i].chain->is_stream)
            continue;
        for (size_t k = 0; k < count && !*remain; k++)
            *remain = crosses(emission, &paths[k], &paths[i]);
        TRY(job_poll(job, 20 * count));
    }
    return STATUS_OK;
}

/* Whether some chain's end is still to come near the engine, or to cross a stream. */
static Status crossings_remain(Job *job, const Emission *emission, bool *remain)
{
    *remain = emission->engine.count == 0;
    if (*remain)
        return STATUS_OK;
    Trajectory *paths = job_alloc(job, emission->count, sizeof *paths);
    if (!paths)
        return STATUS_NO_MEMORY;
    Status status = check_paths(job, emission, paths, remain);
    job_free(job, paths);
    return status;
}

/*
 * Several parts that draw apart
 *
 * This is linear growth such as a wick that is stretched, a fuse that burns behind a puffer, or
 * engines of several velocities. The pattern has a few parts that each repeat with a shift of their
 * own, and between them trails that suit the shifts of both ends. It goes on so only if the parts
 * are drawing apart, and none has anything of another still ahead of it.
 */

/* A part, or a loose object. */
typedef struct {
    Motion motion;
    Rect bounds;
} MovingPart;

/* Gives each cell a bit for each shift that suits it, skipping shifts that explain nothing new. */
static Status match_shifts(Interval *interval, const Shifts *shifts, uint8_t *suited)
{
    size_t count = interval->after.list.count;
    for (size_t k = 0; k < shifts->count; k++) {
        TRY(snapshot_compare(interval->job, &interval->before, &interval->after, shifts->shifts[k],
                             SURROUNDINGS_ALL, interval->alike));
        bool is_needed = false;
        for (size_t i = 0; i < count; i++)
            is_needed |= interval->alike[i] && !suited[i];
        for (size_t i = 0; i < count && is_needed; i++)
            suited[i] |= interval->alike[i] << k;
    }
    for (size_t i = 0; i < count; i++)
        interval->alike[i] = suited[i];
    *interval->effort -= (int64_t)count;
    return STATUS_OK;
}

/* Finds each part's bounds from the cells that suit its shift alone. A trail's cells suit two. */
static Status locate_parts(const Interval *interval, const uint8_t *suited, MovingPart *parts)
{
    for (size_t i = 0; i < interval->after.list.count; i++) {
        TRY(job_poll(interval->job, 10));
        if (!interval->alike[i] || suited[i] & (suited[i] - 1))
            continue;
        MovingPart *part = &parts[__builtin_ctz(suited[i])];
        LiveCell cell = interval->after.list.cells[i];
        part->bounds = rect_union(part->bounds, (Rect){cell.x, cell.y, 1, 1});
    }
    return STATUS_OK;
}

/* The least dot product of the direction with any cell of the rectangle. */
static Wide rearmost(Rect rect, WidePoint direction)
{
    return direction.x * (direction.x < 0 ? rect.x + rect.width - 1 : rect.x) +
           direction.y * (direction.y < 0 ? rect.y + rect.height - 1 : rect.y);
}

/*
 * Whether all of one part has passed all of the other, along their relative velocity. Comparing
 * their centres would miss an obstacle that lies far ahead.
 */
static bool draw_apart(const MovingPart *a, const MovingPart *b)
{
    if (rect_is_empty(a->bounds) || rect_is_empty(b->bounds) ||
        motion_keeps_pace(a->motion, b->motion))
        return true;
    return rearmost(a->bounds, motion_relative(a->motion, b->motion)) >
           -rearmost(b->bounds, motion_relative(b->motion, a->motion));
}

static Status check_parts(Interval *interval, const Shifts *shifts, uint8_t *suited,
                          ObjectSet *loose, bool *recur)
{
    TRY(match_shifts(interval, shifts, suited));
    TRY(interval_separate_unlike(interval, loose, recur));
    MovingPart parts[SHIFTS_MAX] = {0};
    for (size_t k = 0; k < shifts->count; k++)
        parts[k].motion = (Motion){interval->period, shifts->shifts[k]};
    TRY(locate_parts(interval, suited, parts));
    for (size_t k = 0; k < shifts->count && *recur; k++) {
        for (size_t other = 0; other < k; other++)
            *recur &= draw_apart(&parts[k], &parts[other]);
        for (size_t i = 0; i < loose->count; i++) {
            MovingPart part = {loose->objects[i].motion, loose->objects[i].hull};
            *recur &= draw_apart(&parts[k], &part);
        }
        TRY(job_poll(interval->job, 100 * loose->count));
    }
    return STATUS_OK;
}

/* Whether each cell of `after` is in a loose object or in a part, and all these draw apart. */
static Status parts_recur(Interval *interval, const Shifts *shifts, bool *recur)
{
    _Static_assert(SHIFTS_MAX <= 8, "a byte has a bit for each shift");
    uint8_t *suited = job_alloc_zeroed(interval->job, interval->after.list.count + 1, 1);
    if (!suited)
        return STATUS_NO_MEMORY;
    ObjectSet loose = {0};
    Status status = check_parts(interval, shifts, suited, &loose, recur);
    object_set_free(interval->job, &loose);
    job_free(interval->job, suited);
    return status;
}

/* The trial of a period */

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
} GrowthTrial;

/*
 * The engine's true shift leaves only the chains' ends unlike. So the shifts that leave the fewest
 * cells unlike are tried first.
 */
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
typedef Status DivisorTest(GrowthTrial *trial, int64_t period, int64_t prime, bool *holds);

/* Divides the period by each of its prime factors for as long as the test holds. */
static Status shorten(GrowthTrial *trial, DivisorTest *test, int64_t *period)
{
    PrimeFactors factors = prime_factors(*period);
    int64_t needed = 0;
    for (size_t i = 0; i < factors.count; i++) {
        int64_t prime = factors.primes[i];
        bool holds = prime != needed;
        if (holds)
            TRY(test(trial, *period, prime, &holds));
        if (holds)
            *period /= prime;
        else
            needed = prime;
    }
    return STATUS_OK;
}

/* A DivisorTest. If it holds, the emission of the shorter period replaces the trial's. */
static Status engine_recurs_sooner(GrowthTrial *trial, int64_t period, int64_t prime, bool *holds)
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

static Status parts_recur_sooner(GrowthTrial *trial, int64_t period, int64_t prime, bool *holds)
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
        Wide cells = object_set_population(set, generation);
        if (generation == 0 || cells < growth->cells) {
            growth->cells = cells;
            growth->generation = generation;
        }
        TRY(job_poll(job, 50 * set->count));
    }
    return STATUS_OK;
}

/* Names the kind of engine, and takes ownership of the emission's objects. */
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

static Status confirm_engine(GrowthTrial *trial, Confirmation *confirmation)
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

/*
 * The gain of this period, kept up, must give exactly the horizon's population, and the horizon
 * must be at least twice as late as this period.
 */
static Status confirm_parts(GrowthTrial *trial, Interval *interval, const Shifts *shifts,
                            Growth *growth)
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
    int64_t repeats = interval->period / period;
    *growth =
        (Growth){GROWTH_OTHER, {.period = period}, .cells = gain % repeats ? 0 : gain / repeats};
    return STATUS_OK;
}

static Status examine(GrowthTrial *trial, Interval *interval, Confirmation *confirmation)
{
    Shifts shifts;
    TRY(snapshot_shifts(trial->job, &interval->before, &interval->after, interval->period,
                        &shifts));
    TRY(find_engine(interval, &shifts, &trial->emission));
    if (trial->emission.motion.period)
        return confirm_engine(trial, confirmation);
    return confirm_parts(trial, interval, &shifts, &confirmation->growth);
}

Status growth_confirm(Job *job, const Pattern *pattern, int64_t period, Horizon horizon,
                      int64_t *effort, Confirmation *confirmation)
{
    *confirmation = (Confirmation){0};
    GrowthTrial trial = {.job = job, .horizon = horizon, .effort = effort};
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
