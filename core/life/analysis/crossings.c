#include "core/life/analysis/crossings.h"

#include <math.h>

enum {
    LEAST_MARGIN = 4,
    /* A signal that comes round once a period, at c/2, gets no further from a reflector. */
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
} Path;

static Vector seen_from_engine(const Emission *emission, Wide x, Wide y)
{
    const LiveCell *origin = emission->engine.cells;
    return (Vector){(double)(x - origin->x), (double)(y - origin->y)};
}

static Path path_of(const Emission *emission, const Chain *chain)
{
    const Object *end = &chain->end;
    const LiveCell *cell = object_set_phase(&emission->objects, end, emission->generation).cells;
    WidePoint travel = object_set_travel(&emission->objects, end, emission->generation);
    WidePoint relative = motion_relative(end->motion, emission->motion);
    double period = (double)end->motion.period;
    return (Path){chain,
                  seen_from_engine(emission, cell->x + travel.x, cell->y + travel.y),
                  {(double)relative.x / period, (double)relative.y / period},
                  (double)MAX(end->hull.width, end->hull.height)};
}

typedef struct {
    double first, last;
} Times;

/* Narrows the times to those at which a point is from `low` to `high`. */
static void narrow(Times *times, double place, double speed, double low, double high)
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

static bool comes_near(const Emission *emission, const Path *path, Rect area)
{
    double margin =
        path->radius + LEAST_MARGIN + (double)emission->motion.period / PERIODS_PER_MARGIN;
    Vector low = seen_from_engine(emission, area.x, area.y);
    Times times = {0, INFINITY};
    narrow(&times, path->place.x, path->velocity.x, low.x - margin,
           low.x + (double)area.width + margin);
    narrow(&times, path->place.y, path->velocity.y, low.y - margin,
           low.y + (double)area.height + margin);
    return times.first <= times.last;
}

static Status nears_engine(Job *job, const Emission *emission, const Path *path, Rect bounds,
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
 * For an object that stays as far from a stream as it is. The stream's end may miss it by its
 * timing alone, so enough objects must have passed to meet it in each of its phases.
 */
static bool is_still_to_be_passed(const Emission *emission, const Path *path, const Path *stream)
{
    Motion motion = path->chain->end.motion;
    if (motion_keeps_pace(motion, stream->chain->end.motion))
        return false;
    int64_t phases = motion.period / common_divisor(motion.period, emission->motion.period);
    double reach = path->radius + stream->radius + LEAST_MARGIN;
    Times times = {-(double)phases, INFINITY};
    narrow(&times, stream->place.x - path->place.x, stream->velocity.x - path->velocity.x, -reach,
           reach);
    narrow(&times, stream->place.y - path->place.y, stream->velocity.y - path->velocity.y, -reach,
           reach);
    return times.first <= times.last;
}

static bool crosses(const Emission *emission, const Path *path, const Path *stream)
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

static Status check_paths(Job *job, const Emission *emission, Path *paths, bool *remain)
{
    size_t count = emission->count;
    for (size_t i = 0; i < count; i++) {
        paths[i] = path_of(emission, &emission->chains[i]);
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

Status crossings_remain(Job *job, const Emission *emission, bool *remain)
{
    *remain = emission->engine.count == 0;
    if (*remain)
        return STATUS_OK;
    Path *paths = job_alloc(job, emission->count, sizeof *paths);
    if (!paths)
        return STATUS_NO_MEMORY;
    Status status = check_paths(job, emission, paths, remain);
    job_free(job, paths);
    return status;
}
