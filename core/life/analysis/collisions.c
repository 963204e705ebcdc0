/*
 * Finds when the objects of a set collide, to the end of time.
 *
 * Arithmetic first finds each approach: two objects, and the generations in which they are near
 * enough to share a neighbour. For those generations the cells of all the objects around are put
 * together and stepped. So a ship that grazes another object without harm is no collision, and a
 * birth that takes three objects at once is one.
 */
#include "core/base/sort.h"
#include "core/life/analysis/box_index.h"
#include "core/life/analysis/object_set.h"

/* When two objects are near */

/*
 * Narrows the passage to the times, counted from the epoch, at which something that moves `speed /
 * scale` cells a generation along one axis has moved between `least` and `most` cells.
 */
static void narrow_passage(Passage *passage, Wide speed, Wide scale, Wide least, Wide most)
{
    if (speed == 0) {
        if (least > 0 || most < 0)
            passage->last = -NEVER - 1;
        return;
    }
    Wide first = divide_up((speed > 0 ? least : -most) * scale, speed > 0 ? speed : -speed);
    Wide last = divide_down((speed > 0 ? most : -least) * scale, speed > 0 ? speed : -speed);
    passage->first = MAX(passage->first, first);
    passage->last = MIN(passage->last, last);
}

/* When the hull of `one` is at most `distance` from that of `other`. */
static Passage passage_of(const ObjectSet *set, const Object *one, const Object *other,
                          int64_t distance)
{
    Rect a = one->hull, b = other->hull;
    WidePoint speed = motion_relative(one->motion, other->motion);
    Wide scale = (Wide)one->motion.period * other->motion.period;
    Wide dx = (Wide)b.x - a.x, dy = (Wide)b.y - a.y;

    Passage passage = {-NEVER, NEVER};
    narrow_passage(&passage, speed.x, scale, dx - (a.width - 1) - distance,
                   dx + (b.width - 1) + distance);
    narrow_passage(&passage, speed.y, scale, dy - (a.height - 1) - distance,
                   dy + (b.height - 1) + distance);
    if (passage.last == NEVER)
        return passage;
    return (Passage){passage.first + set->epoch, passage.last + set->epoch};
}

Passage object_set_passage(const ObjectSet *set, const Object *object, Rect area)
{
    return passage_of(set, object, &(Object){.motion.period = 1, .hull = area}, 0);
}

/* Fleets */

/* All the objects of one velocity. They never move against each other, so one index serves. */
typedef struct {
    Motion motion;  /* That of one of them. */
    BoxIndex hulls; /* At the epoch. An id is an object's index. */
} Fleet;

typedef struct {
    Fleet *all;
    size_t count, capacity;
    IndexedBox *hulls; /* Fleet by fleet. */
} Fleets;

static void fleets_free(Job *job, Fleets *fleets)
{
    for (size_t i = 0; i < fleets->count; i++)
        box_index_free(job, &fleets->all[i].hulls);
    job_free(job, fleets->all);
    job_free(job, fleets->hulls);
}

static WideBox hull_of(const Object *object)
{
    Rect hull = object->hull;
    return (WideBox){hull.x, hull.y, (Wide)hull.x + hull.width - 1, (Wide)hull.y + hull.height - 1};
}

static WideBox with_margin(WideBox box, Wide margin)
{
    return (WideBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

/* Makes a fleet of the object at *start and the later ones of its velocity, and moves past them. */
static Status add_fleet(Job *job, const ObjectSet *set, Fleets *fleets, size_t *start)
{
    Fleet *all = job_grow(job, fleets->all, &fleets->capacity, fleets->count + 1, sizeof *all);
    if (!all)
        return STATUS_NO_MEMORY;
    fleets->all = all;
    IndexedBox *hulls = fleets->hulls + *start;
    Motion motion = set->objects[hulls->id].motion;
    size_t count = 0;
    for (size_t i = 0; i < set->count - *start; i++) {
        size_t id = hulls[i].id;
        if (motion_keeps_pace(motion, set->objects[id].motion)) {
            hulls[i].id = hulls[count].id;
            hulls[count++] = (IndexedBox){hull_of(&set->objects[id]), id};
        }
        TRY(job_poll(job, 10));
    }
    *start += count;
    all[fleets->count].motion = motion;
    return box_index_init(job, &all[fleets->count++].hulls, hulls, count);
}

/* Takes zeroed fleets. Free them after a failure too. */
static Status fleets_init(Job *job, const ObjectSet *set, Fleets *fleets)
{
    fleets->hulls = job_alloc(job, set->count, sizeof *fleets->hulls);
    if (!fleets->hulls)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < set->count; i++) {
        fleets->hulls[i].id = i;
        TRY(job_poll(job, 5));
    }
    for (size_t start = 0; start < set->count;)
        TRY(add_fleet(job, set, fleets, &start));
    return STATUS_OK;
}

/* Objects that stay near each other */

static bool in_earlier_cluster(const void *a, const void *b)
{
    return ((const ClusterMember *)a)->cluster < ((const ClusterMember *)b)->cluster;
}

/* Visits each group of objects as a cluster. `members` has room for every object. */
static Status visit_groups(Job *job, const ObjectSet *set, Groups *groups, ClusterMember *members,
                           ClusterVisitor *visit, void *context)
{
    for (size_t i = 0; i < set->count; i++) {
        members[i] = (ClusterMember){i, groups_find(groups, i)};
        TRY(job_poll(job, 10));
    }
    TRY(sort(job, members, set->count, sizeof *members, in_earlier_cluster));

    for (size_t start = 0, end = 0; start < set->count; start = end) {
        int64_t period = 1;
        for (; end < set->count && members[end].cluster == members[start].cluster; end++)
            period =
                common_period(period, set->objects[members[end].object].motion.period, INT64_MAX);
        TRY(job_poll(job, 30 * (end - start)));
        TRY(visit(context, (Cluster){members + start, end - start, period}));
    }
    return STATUS_OK;
}

typedef struct {
    Stepper *stepper;
    Groups groups;
    size_t object; /* The one whose neighbours are sought. */
} ClusterSearch;

static Status join_neighbour(void *context, size_t neighbour)
{
    ClusterSearch *search = context;
    search->stepper->effort -= neighbour <= search->object;
    groups_join(&search->groups, search->object, neighbour);
    return job_poll(search->stepper->job, 10);
}

static Status join_neighbours(ClusterSearch *search, const BoxIndex *hulls)
{
    for (size_t i = 0; i < hulls->count && !stepper_is_spent(search->stepper); i++) {
        search->object = hulls->boxes[i].id;
        WideBox near = with_margin(hulls->boxes[i].box, NEAR_DISTANCE);
        TRY(box_index_visit(search->stepper->job, hulls, near, join_neighbour, search));
    }
    return STATUS_OK;
}

static Status visit_clusters(Stepper *stepper, const ObjectSet *set, const Fleets *fleets,
                             ClusterVisitor *visit, void *context)
{
    Job *job = stepper->job;
    ClusterSearch search = {.stepper = stepper};
    ClusterMember *members = job_alloc(job, set->count, sizeof *members);
    Status status = members ? groups_init(job, &search.groups, set->count) : STATUS_NO_MEMORY;
    for (size_t i = 0; i < fleets->count && status == STATUS_OK; i++)
        status = join_neighbours(&search, &fleets->all[i].hulls);
    if (status == STATUS_OK)
        status = visit_groups(job, set, &search.groups, members, visit, context);
    groups_free(job, &search.groups);
    job_free(job, members);
    return status;
}

Status clusters_visit(Stepper *stepper, const ObjectSet *set, ClusterVisitor *visit, void *context)
{
    Fleets fleets = {0};
    Status status = fleets_init(stepper->job, set, &fleets);
    if (status == STATUS_OK)
        status = visit_clusters(stepper, set, &fleets, visit, context);
    fleets_free(stepper->job, &fleets);
    return status;
}

/* What happens when they are near */

enum { STRETCH = 64 }; /* Generations that are simulated with one choice of nearby objects. */

/* Some objects to simulate, and a window whose cells no other object can affect. */
typedef struct {
    const ClusterMember *members;
    size_t count;
    WidePoint origin;   /* Keeps the coordinates of a distant approach small. */
    const Rect *window; /* NULL for everywhere. */
} Subset;

typedef struct {
    Stepper *stepper;
    const ObjectSet *set;
    Collisions *collisions;
    Fleets fleets;
    ClusterMember *nearby; /* Those around an approach. It has room for every object. */
    size_t nearby_count;
    CellList now, next;
} CollisionSearch;

static Status place_subset(CollisionSearch *search, const Subset *subset, Wide generation,
                           CellList *list)
{
    Job *job = search->stepper->job;
    list->count = 0;
    for (size_t i = 0; i < subset->count; i++) {
        const Object *object = &search->set->objects[subset->members[i].object];
        TRY(object_set_place(job, search->set, object, generation, subset->origin, list));
    }
    search->stepper->effort -= (int64_t)list->count;
    return cell_list_sort(job, list);
}

static bool has_overlap(const CellList *list)
{
    for (size_t i = 1; i < list->count; i++)
        if (list->cells[i].x == list->cells[i - 1].x && list->cells[i].y == list->cells[i - 1].y)
            return true;
    return false;
}

static void keep_inside(CellList *list, Rect window)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (rect_contains(window, (Rect){list->cells[i].x, list->cells[i].y, 1, 1}))
            list->cells[kept++] = list->cells[i];
    list->count = kept;
}

static Status simulate_once(CollisionSearch *search, const Subset *subset, Wide generation,
                            bool *collision)
{
    TRY(place_subset(search, subset, generation, &search->now));
    *collision = has_overlap(&search->now);
    if (*collision)
        return STATUS_OK;
    TRY(stepper_advance(search->stepper, &search->now, NULL));
    TRY(place_subset(search, subset, generation + 1, &search->next));
    if (subset->window) {
        keep_inside(&search->now, *subset->window);
        keep_inside(&search->next, *subset->window);
    }
    *collision =
        !cell_span_equals(cell_list_span(&search->now), cell_list_span(&search->next), (Point){0});
    return STATUS_OK;
}

/* The generations in which a collision would change the answer. */
static Passage open_generations(const CollisionSearch *search)
{
    const Collisions *found = search->collisions;
    return found->next == NEVER ? (Passage){(Wide)found->last + 1, NEVER}
                                : (Passage){search->set->epoch, found->next - 1};
}

static bool matters(const CollisionSearch *search, Wide generation)
{
    Passage open = open_generations(search);
    return generation >= open.first && generation <= open.last &&
           !stepper_is_spent(search->stepper);
}

/* Simulates up to `count` generations, moving away from the epoch by `step`. */
static Status simulate(CollisionSearch *search, const Subset *subset, Wide generation, int step,
                       Wide count)
{
    for (; count > 0 && matters(search, generation); count--, generation += step) {
        bool collision = false;
        TRY(simulate_once(search, subset, generation, &collision));
        if (collision && step > 0)
            search->collisions->next = generation;
        else if (collision)
            search->collisions->last = (int64_t)generation;
    }
    return STATUS_OK;
}

/* A box around every offset that this motion gives a hull, in the generations `from` to `to`. */
static WideBox travel_of(const ObjectSet *set, Motion motion, Wide from, Wide to)
{
    Wide first = divide_down(from - set->epoch, motion.period);
    Wide last = divide_up(to - set->epoch, motion.period);
    WidePoint start = {first * motion.shift.x, first * motion.shift.y};
    WidePoint end = {last * motion.shift.x, last * motion.shift.y};
    return (WideBox){MIN(start.x, end.x), MIN(start.y, end.y), MAX(start.x, end.x),
                     MAX(start.y, end.y)};
}

static Status add_nearby(void *context, size_t object)
{
    CollisionSearch *search = context;
    search->nearby[search->nearby_count++].object = object;
    return STATUS_OK;
}

/* Simulates what happens around one object, with every object that can affect it. */
static Status simulate_around(CollisionSearch *search, const Object *watched, Wide generation,
                              int step, Wide count)
{
    Wide from = step > 0 ? generation : generation - count + 1, to = from + count;
    WideBox hull = with_margin(hull_of(watched), 1);
    WideBox travel = travel_of(search->set, watched->motion, from, to);
    WideBox area = {hull.left + travel.left, hull.top + travel.top, hull.right + travel.right,
                    hull.bottom + travel.bottom};
    search->nearby_count = 0;
    for (size_t i = 0; i < search->fleets.count; i++) {
        const Fleet *fleet = &search->fleets.all[i];
        travel = travel_of(search->set, fleet->motion, from, to);
        WideBox starts = {area.left - travel.right, area.top - travel.bottom,
                          area.right - travel.left, area.bottom - travel.top};
        TRY(box_index_visit(search->stepper->job, &fleet->hulls, with_margin(starts, 1), add_nearby,
                            search));
    }
    search->stepper->effort -= (int64_t)search->fleets.count;
    Rect window = {0, 0, (int64_t)(area.right - area.left + 1),
                   (int64_t)(area.bottom - area.top + 1)};
    Subset subset = {search->nearby, search->nearby_count, {area.left, area.top}, &window};
    return simulate(search, &subset, generation, step, count);
}

static Status follow(CollisionSearch *search, const Object *watched, Wide generation, int step,
                     Wide count)
{
    for (; count > 0 && matters(search, generation); count -= STRETCH) {
        TRY(simulate_around(search, watched, generation, step, MIN(count, STRETCH)));
        generation += step * STRETCH;
    }
    return STATUS_OK;
}

/* A cluster repeats with the common period of its objects, so simulating one period is enough. */
static Status check_cluster(void *context, Cluster cluster)
{
    CollisionSearch *search = context;
    if (cluster.count == 1)
        return STATUS_OK;
    Subset subset = {.members = cluster.members, .count = cluster.count};
    return simulate(search, &subset, search->set->epoch, +1,
                    cluster.period ? cluster.period : NEVER);
}

/*
 * Fleets that pass each other
 *
 * Seen from one fleet, the objects of another slide along parallel lanes. In coordinates that run
 * along and across those lanes, an object's path through the open generations is a box. So an index
 * finds the pairs that meet, and those that would have met before the search began cost nothing.
 */

typedef struct {
    CollisionSearch *search;
    WidePoint along, across; /* The axes. */
    Wide speed;              /* Along the first of them, in a generation. */
    const Object *passing;   /* The object whose approaches are sought. */
} LaneSearch;

static LaneSearch lanes_of(CollisionSearch *search, Motion passing, Motion passed)
{
    WidePoint velocity = motion_relative(passing, passed);
    Wide scale = (Wide)passing.period * passed.period;
    LaneSearch lanes = {.search = search, .across = {velocity.y, -velocity.x}};
    Wide speed_x = MAX(velocity.x, -velocity.x), speed_y = MAX(velocity.y, -velocity.y);
    if (speed_x >= speed_y)
        lanes.along.x = velocity.x > 0 ? scale : -scale;
    else
        lanes.along.y = velocity.y > 0 ? scale : -scale;
    lanes.speed = MAX(speed_x, speed_y);
    return lanes;
}

/* The least product of the axis and a point of the box. */
static Wide least_on_axis(WideBox box, WidePoint axis)
{
    return axis.x * (axis.x > 0 ? box.left : box.right) +
           axis.y * (axis.y > 0 ? box.top : box.bottom);
}

static Wide most_on_axis(WideBox box, WidePoint axis)
{
    return -least_on_axis(box, (WidePoint){-axis.x, -axis.y});
}

/* Two of these boxes overlap if the hulls are near. */
static WideBox in_lanes(const LaneSearch *lanes, WideBox hull)
{
    WideBox box = with_margin(hull, NEAR_DISTANCE / 2);
    return (WideBox){least_on_axis(box, lanes->along), least_on_axis(box, lanes->across),
                     most_on_axis(box, lanes->along), most_on_axis(box, lanes->across)};
}

static Status check_approach(void *context, size_t passed)
{
    const LaneSearch *lanes = context;
    CollisionSearch *search = lanes->search;
    const Object *a = lanes->passing, *b = &search->set->objects[passed];
    search->stepper->effort--;
    TRY(job_poll(search->stepper->job, 50));
    Passage near = passage_of(search->set, a, b, NEAR_DISTANCE);
    /* A cell that both affect is next to each of them, so it is enough to watch the smaller. */
    bool a_is_smaller = (Wide)a->hull.width * a->hull.height < (Wide)b->hull.width * b->hull.height;
    const Object *watched = a_is_smaller ? a : b;

    Wide epoch = search->set->epoch;
    Wide future = MAX(near.first, epoch), past = MIN(near.last, epoch - 1);
    TRY(follow(search, watched, future, +1, near.last - future + 1));
    return follow(search, watched, past, -1, past - near.first + 1);
}

static Status check_paths(LaneSearch *lanes, const BoxIndex *passing, const BoxIndex *passed)
{
    CollisionSearch *search = lanes->search;
    for (size_t i = 0; i < passing->count && !stepper_is_spent(search->stepper); i++) {
        Passage open = open_generations(search);
        Wide first = open.first - search->set->epoch, last = open.last - search->set->epoch;
        WideBox path = in_lanes(lanes, passing->boxes[i].box);
        path.left += lanes->speed * first;
        path.right = last < INT64_MAX ? path.right + lanes->speed * last : NEVER;
        lanes->passing = &search->set->objects[passing->boxes[i].id];
        search->stepper->effort--;
        TRY(box_index_visit(search->stepper->job, passed, path, check_approach, lanes));
    }
    return STATUS_OK;
}

/* The fleet that is passed gets an index, so it should be the smaller. */
static Status check_passing(CollisionSearch *search, const Fleet *passing, const Fleet *passed)
{
    Job *job = search->stepper->job;
    size_t count = passed->hulls.count;
    IndexedBox *boxes = job_alloc(job, count, sizeof *boxes);
    if (!boxes)
        return STATUS_NO_MEMORY;
    LaneSearch lanes = lanes_of(search, passing->motion, passed->motion);
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        IndexedBox hull = passed->hulls.boxes[i];
        boxes[i] = (IndexedBox){in_lanes(&lanes, hull.box), hull.id};
        status = job_poll(job, 20);
    }
    BoxIndex index = {0};
    if (status == STATUS_OK)
        status = box_index_init(job, &index, boxes, count);
    if (status == STATUS_OK)
        status = check_paths(&lanes, &passing->hulls, &index);
    box_index_free(job, &index);
    job_free(job, boxes);
    return status;
}

static Status search_all(CollisionSearch *search, CollisionScope scope)
{
    Stepper *stepper = search->stepper;
    const Fleets *fleets = &search->fleets;
    search->nearby = job_alloc(stepper->job, search->set->count, sizeof *search->nearby);
    if (!search->nearby)
        return STATUS_NO_MEMORY;
    TRY(fleets_init(stepper->job, search->set, &search->fleets));
    for (size_t i = 0; i < fleets->count; i++) {
        for (size_t j = 0; j < i && !stepper_is_spent(stepper); j++) {
            const Fleet *a = &fleets->all[i], *b = &fleets->all[j];
            bool a_is_larger = a->hulls.count > b->hulls.count;
            TRY(check_passing(search, a_is_larger ? a : b, a_is_larger ? b : a));
        }
    }
    if (scope == COLLISIONS_IN_PASSING)
        return STATUS_OK;
    return visit_clusters(stepper, search->set, fleets, check_cluster, search);
}

Status collisions_find(Stepper *stepper, const ObjectSet *set, int64_t since, CollisionScope scope,
                       Collisions *collisions)
{
    *collisions = (Collisions){.next = NEVER, .last = since - 1};
    CollisionSearch search = {.stepper = stepper, .set = set, .collisions = collisions};
    Status status = search_all(&search, scope);
    job_free(stepper->job, search.nearby);
    fleets_free(stepper->job, &search.fleets);
    cell_list_free(stepper->job, &search.now);
    cell_list_free(stepper->job, &search.next);
    return status;
}
