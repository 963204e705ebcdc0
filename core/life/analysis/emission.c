#include "core/life/analysis/emission.h"

typedef struct {
    Interval *interval;
    Emission *emission;
    Snapshot shape; /* Of one object. */
    bool *chained;  /* For each cell of `before`. */
} Tracer;

/* An object as it will be some periods from now, or was, moved back by as many shifts. */
typedef struct {
    const Object *object;
    int64_t periods;
    Point offset; /* Of its phase, once that is loaded. */
} Link;

static Status load(Tracer *tracer, Link *link)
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

static size_t find_cell(const Tracer *tracer, const Snapshot *in, Point offset, size_t index)
{
    LiveCell cell = tracer->shape.list.cells[index];
    return snapshot_find(in, (Point){cell.x + offset.x, cell.y + offset.y});
}

/* Whether the loaded object is there, and touches nothing else. */
static bool is_at(const Tracer *tracer, const Snapshot *in, Point offset)
{
    for (size_t i = 0; i < tracer->shape.list.count; i++) {
        size_t found = find_cell(tracer, in, offset, i);
        if (found == SNAPSHOT_ABSENT ||
            (in->surroundings[found] ^ tracer->shape.surroundings[i]) & SURROUNDINGS_TOUCHING)
            return false;
    }
    return true;
}

static Point offset_before(const Tracer *tracer, Link link)
{
    Point shift = tracer->emission->motion.shift;
    return (Point){link.offset.x - shift.x, link.offset.y - shift.y};
}

/* Returns false if a cell already belongs to a chain. */
static bool claim_cells(Tracer *tracer, Point offset)
{
    for (size_t i = 0; i < tracer->shape.list.count; i++) {
        bool *chained = &tracer->chained[find_cell(tracer, &tracer->interval->before, offset, i)];
        if (*chained)
            return false;
        *chained = true;
    }
    return true;
}

static Status follow_back(Tracer *tracer, Chain *chain, bool *fits)
{
    const Interval *interval = tracer->interval;
    for (Link link = {&chain->end, .periods = -1};; link.periods--) {
        TRY(load(tracer, &link));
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

/* An object that only touches a change may be in the middle of a chain. */
static Status trace(Tracer *tracer, const Object *object, bool *fits)
{
    const Interval *interval = tracer->interval;
    Link link = {object, .periods = 1};
    TRY(load(tracer, &link));
    if (is_at(tracer, &interval->after, link.offset)) {
        link.periods = 0;
        TRY(load(tracer, &link));
        *fits = is_at(tracer, &interval->before, offset_before(tracer, link));
        return STATUS_OK;
    }
    Chain *chain = &tracer->emission->chains[tracer->emission->count++];
    *chain = (Chain){.end = *object};
    return follow_back(tracer, chain, fits);
}

/* Whatever is in no chain must have come back. */
static Status gather_engine(Tracer *tracer, bool *fits)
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

static Status trace_all(Tracer *tracer, bool *fits)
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

Status emission_find(Interval *interval, Point shift, Emission *emission)
{
    *emission = (Emission){.motion = {interval->period, shift},
                           .generation = interval->generation,
                           .population = interval->after.list.count};
    Tracer tracer = {.interval = interval, .emission = emission};
    bool fits = false;
    Status status = trace_all(&tracer, &fits);
    snapshot_free(interval->job, &tracer.shape);
    job_free(interval->job, tracer.chained);
    if (status != STATUS_OK || !fits)
        emission_free(interval->job, emission);
    return status;
}

void emission_free(Job *job, Emission *emission)
{
    object_set_free(job, &emission->objects);
    job_free(job, emission->chains);
    cell_list_free(job, &emission->engine);
    *emission = (Emission){0};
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

Status emission_predict(Job *job, const Emission *emission, int64_t periods, Wide *population)
{
    *population = emission->population;
    for (const Chain *chain = emission->chains; chain < emission->chains + emission->count;
         chain++) {
        /* Each period adds a link at the end. Debris also loses its first. */
        *population += sum_cells(emission, &chain->end, 1, periods);
        if (!chain->is_stream)
            *population -= sum_cells(emission, &chain->end, 1 - chain->length, periods);
        TRY(job_poll(job, 100 * (uint64_t)chain->end.motion.period));
    }
    return STATUS_OK;
}
