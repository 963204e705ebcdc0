#include "core/life/analysis/object_set.h"

void object_set_free(Job *job, ObjectSet *set)
{
    job_free(job, set->objects);
    job_free(job, set->phase_ends);
    cell_list_free(job, &set->cells);
    *set = (ObjectSet){0};
}

/* Steps the list until it has the shape of `start`. The period is 0 if it never does in time. */
static Status find_motion(Stepper *stepper, CellSpan start, int64_t longest_period, CellList *list,
                          Motion *motion)
{
    for (int64_t age = 1; age <= longest_period && list->count; age++) {
        if (stepper_is_spent(stepper))
            break;
        TRY(stepper_advance(stepper, list, NULL));
        if (cell_span_same_shape(start, cell_list_span(list), &motion->shift)) {
            motion->period = age;
            return STATUS_OK;
        }
    }
    *motion = (Motion){0};
    return STATUS_OK;
}

/* Where a box that moves at the object's velocity must start, to cover `bounds` at this age. */
static Rect glide_back(Rect bounds, Motion motion, int64_t age)
{
    if (motion_is_stationary(motion))
        return bounds;
    Wide x = (Wide)motion.shift.x * age, y = (Wide)motion.shift.y * age;
    return (Rect){bounds.x - (int64_t)divide_up(x, motion.period),
                  bounds.y - (int64_t)divide_up(y, motion.period),
                  bounds.width + (x % motion.period != 0),
                  bounds.height + (y % motion.period != 0)};
}

/* Adds the next phase of an object that is being recorded. */
static Status add_phase(Job *job, ObjectSet *set, Object *object, CellSpan cells, Point offset)
{
    size_t *ends =
        job_grow(job, set->phase_ends, &set->phase_capacity, set->phase_count + 1, sizeof *ends);
    if (!ends)
        return STATUS_NO_MEMORY;
    set->phase_ends = ends;
    TRY(cell_list_append(job, &set->cells, cells, offset));

    Rect bounds = cell_span_bounds(cells);
    bounds.x += offset.x;
    bounds.y += offset.y;
    int64_t age = (int64_t)(set->phase_count - object->first_phase);
    object->hull = rect_union(object->hull, glide_back(bounds, object->motion, age));
    ends[set->phase_count++] = set->cells.count;
    return STATUS_OK;
}

static Status append_object(Job *job, ObjectSet *set, Object object)
{
    Object *objects = job_grow(job, set->objects, &set->capacity, set->count + 1, sizeof *objects);
    if (!objects)
        return STATUS_NO_MEMORY;
    set->objects = objects;
    objects[set->count++] = object;
    return STATUS_OK;
}

/* Records one period, from a list that is a period ahead of the epoch. */
static Status add_object(Stepper *stepper, ObjectSet *set, Motion motion, CellList *list)
{
    Object object = {.motion = motion, .first_phase = set->phase_count};
    Point back = {-motion.shift.x, -motion.shift.y};
    for (int64_t age = 0; age < motion.period; age++) {
        if (age > 0)
            TRY(stepper_advance(stepper, list, NULL));
        TRY(add_phase(stepper->job, set, &object, cell_list_span(list), back));
    }
    return append_object(stepper->job, set, object);
}

Status object_set_add_copy(Job *job, ObjectSet *set, const ObjectSet *from, size_t index,
                           Point offset)
{
    const Object *original = &from->objects[index];
    Object copy = {.motion = original->motion, .first_phase = set->phase_count};
    for (Wide generation = set->epoch; generation < set->epoch + copy.motion.period; generation++) {
        WidePoint travel = object_set_travel(from, original, generation);
        TRY(add_phase(job, set, &copy, object_set_phase(from, original, generation),
                      (Point){offset.x + (int64_t)travel.x, offset.y + (int64_t)travel.y}));
    }
    return append_object(job, set, copy);
}

Status object_set_add(Stepper *stepper, ObjectSet *set, CellSpan cells, int64_t longest_period,
                      bool *added)
{
    CellList list = {0};
    Motion motion = {0};
    Status status = cell_list_append(stepper->job, &list, cells, (Point){0});
    if (status == STATUS_OK)
        status = find_motion(stepper, cells, longest_period, &list, &motion);
    *added = motion.period > 0;
    if (status == STATUS_OK && *added)
        status = add_object(stepper, set, motion, &list);
    cell_list_free(stepper->job, &list);
    return status;
}

/* How many whole periods of the object lie between the epoch and the generation. */
static Wide periods_since_epoch(const ObjectSet *set, const Object *object, Wide generation)
{
    Wide age = generation - set->epoch;
    /* Most calls are for the first period, and a wide division is slow. */
    return age >= 0 && age < object->motion.period ? 0 : divide_down(age, object->motion.period);
}

CellSpan object_set_phase(const ObjectSet *set, const Object *object, Wide generation)
{
    Wide period_start =
        set->epoch + periods_since_epoch(set, object, generation) * object->motion.period;
    size_t phase = object->first_phase + (size_t)(generation - period_start);
    size_t start = phase ? set->phase_ends[phase - 1] : 0;
    return (CellSpan){set->cells.cells + start, set->phase_ends[phase] - start};
}

WidePoint object_set_travel(const ObjectSet *set, const Object *object, Wide generation)
{
    if (motion_is_stationary(object->motion))
        return (WidePoint){0};
    Wide count = periods_since_epoch(set, object, generation);
    return (WidePoint){count * object->motion.shift.x, count * object->motion.shift.y};
}

size_t object_set_population(const ObjectSet *set, Wide generation)
{
    size_t population = 0;
    for (size_t i = 0; i < set->count; i++)
        population += object_set_phase(set, &set->objects[i], generation).count;
    return population;
}

Status object_set_place(Job *job, const ObjectSet *set, const Object *object, Wide generation,
                        WidePoint origin, CellList *list)
{
    WidePoint travel = object_set_travel(set, object, generation);
    Point offset = {(int64_t)(travel.x - origin.x), (int64_t)(travel.y - origin.y)};
    return cell_list_append(job, list, object_set_phase(set, object, generation), offset);
}

Status object_set_predict(Job *job, const ObjectSet *set, int64_t generation, CellList *list)
{
    list->count = 0;
    for (size_t i = 0; i < set->count; i++)
        TRY(object_set_place(job, set, &set->objects[i], generation, (WidePoint){0}, list));
    return cell_list_sort(job, list);
}

bool object_set_is_rigid(const ObjectSet *set)
{
    for (size_t i = 1; i < set->count; i++)
        if (!motion_keeps_pace(set->objects[0].motion, set->objects[i].motion))
            return false;
    return true;
}

/* Objects that share one track can trade places, so the whole may repeat before they all do. */
static Status shorten_period(Job *job, const ObjectSet *set, CellList lists[2], Motion *motion)
{
    TRY(object_set_predict(job, set, set->epoch, &lists[0]));
    PrimeFactors factors = prime_factors(motion->period);
    for (size_t i = 0; i < factors.count; i++) {
        Motion shorter = {.period = motion->period / factors.primes[i]};
        TRY(object_set_predict(job, set, set->epoch + shorter.period, &lists[1]));
        if (cell_span_same_shape(cell_list_span(&lists[0]), cell_list_span(&lists[1]),
                                 &shorter.shift))
            *motion = shorter;
    }
    return STATUS_OK;
}

Status object_set_motion(Job *job, const ObjectSet *set, int64_t limit, Motion *motion)
{
    int64_t period = 1;
    for (size_t i = 0; i < set->count; i++) {
        period = common_period(period, set->objects[i].motion.period, limit);
        TRY(job_poll(job, 30));
    }
    Motion first = set->objects[0].motion;
    int64_t count = period / first.period;
    *motion = (Motion){period, {count * first.shift.x, count * first.shift.y}};

    CellList lists[2] = {0};
    Status status = shorten_period(job, set, lists, motion);
    cell_list_free(job, &lists[0]);
    cell_list_free(job, &lists[1]);
    return status;
}
