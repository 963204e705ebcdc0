/*
 * Finds when the objects of a set collide, to the end of time.
 *
 * Arithmetic first finds each approach: two objects, and the generations in which they are near
 * enough to share a neighbour. For those generations the cells of all the objects around are put
 * together and stepped. So a ship that grazes another object without harm is no collision, and a
 * birth that takes three objects at once is one.
 */
#include "core/base/sort.h"
#include "core/life/analysis/object_set.h"

/*
 * Which objects come near each other, and when
 *
 * Objects are sorted by velocity. Seen from the objects of one velocity, those of another slide
 * along parallel lanes, and only objects whose lanes overlap can meet. So a sweep across the lanes
 * finds the pairs without trying them all.
 */

typedef struct {
    size_t a, b;      /* Indices of objects. */
    Wide first, last; /* Generations. Objects of one velocity are near from -NEVER to NEVER. */
} Approach;

typedef Status ApproachVisitor(void *context, Approach approach);

typedef struct {
    size_t index;
    const Object *object;
    Wide lane_start, lane_end;
} LaneEntry;

typedef struct {
    LaneEntry *entries;
    size_t count;
} LaneEntries;

typedef struct {
    Stepper *stepper;
    const ObjectSet *set;
    ApproachVisitor *visit;
    void *context;
} PairSearch;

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

static Status try_pair(const PairSearch *search, const LaneEntry *one, const LaneEntry *other)
{
    search->stepper->effort--;
    TRY(job_poll(search->stepper->job, 50));
    Passage near = passage_of(search->set, one->object, other->object, NEAR_DISTANCE);
    if (near.first > near.last)
        return STATUS_OK;
    return search->visit(search->context,
                         (Approach){one->index, other->index, near.first, near.last});
}

static bool lane_starts_before(const void *a, const void *b)
{
    return ((const LaneEntry *)a)->lane_start < ((const LaneEntry *)b)->lane_start;
}

/*
 * An object's lane is the strip that its hull, widened by half of NEAR_DISTANCE, sweeps along
 * `direction`. Its edges are measured at right angles to that.
 */
static Status sort_by_lane(const PairSearch *search, LaneEntries alike, WidePoint direction)
{
    for (LaneEntry *entry = alike.entries; entry < alike.entries + alike.count; entry++) {
        Rect hull = entry->object->hull;
        Wide corner =
            direction.y * (hull.x - NEAR_DISTANCE / 2) - direction.x * (hull.y - NEAR_DISTANCE / 2);
        Wide across = direction.y * (hull.width - 1 + NEAR_DISTANCE);
        Wide down = -direction.x * (hull.height - 1 + NEAR_DISTANCE);
        entry->lane_start = corner + MIN(across, 0) + MIN(down, 0);
        entry->lane_end = corner + MAX(across, 0) + MAX(down, 0);
        TRY(job_poll(search->stepper->job, 20));
    }
    search->stepper->effort -= (int64_t)alike.count;
    return sort(search->stepper->job, alike.entries, alike.count, sizeof *alike.entries,
                lane_starts_before);
}

/* Tries the entry with each of the rest whose lane starts within its own. */
static Status try_overlapping(const PairSearch *search, const LaneEntry *entry, LaneEntries rest)
{
    for (size_t i = 0; i < rest.count && rest.entries[i].lane_start <= entry->lane_end; i++) {
        if (stepper_is_spent(search->stepper))
            break;
        TRY(try_pair(search, entry, &rest.entries[i]));
    }
    return job_poll(search->stepper->job, 5);
}

static const LaneEntry *take_first(LaneEntries *alike)
{
    alike->count--;
    return alike->entries++;
}

static Status sweep_within(const PairSearch *search, LaneEntries alike)
{
    /* These objects keep pace, so any direction will do. Few patterns line up along this one. */
    TRY(sort_by_lane(search, alike, (WidePoint){21, 34}));
    while (alike.count) {
        const LaneEntry *entry = take_first(&alike);
        TRY(try_overlapping(search, entry, alike));
    }
    return STATUS_OK;
}

static Status sweep_between(const PairSearch *search, LaneEntries a, LaneEntries b)
{
    WidePoint direction = motion_relative(a.entries->object->motion, b.entries->object->motion);
    TRY(sort_by_lane(search, a, direction));
    TRY(sort_by_lane(search, b, direction));
    while (a.count && b.count) {
        if (lane_starts_before(a.entries, b.entries))
            TRY(try_overlapping(search, take_first(&a), b));
        else
            TRY(try_overlapping(search, take_first(&b), a));
    }
    return STATUS_OK;
}

static bool is_slower(const void *a, const void *b)
{
    WidePoint relative = motion_relative(((const LaneEntry *)a)->object->motion,
                                         ((const LaneEntry *)b)->object->motion);
    return relative.x ? relative.x < 0 : relative.y < 0;
}

/* From entries that are sorted by velocity, takes all those with the first velocity. */
static LaneEntries take_velocity(LaneEntries *all)
{
    LaneEntries alike = {all->entries, 0};
    for (; all->count && !is_slower(alike.entries, all->entries); alike.count++)
        take_first(all);
    return alike;
}

static Status sweep_all(const PairSearch *search, LaneEntries all)
{
    for (size_t i = 0; i < all.count; i++) {
        all.entries[i] = (LaneEntry){.index = i, .object = &search->set->objects[i]};
        TRY(job_poll(search->stepper->job, 20));
    }
    TRY(sort(search->stepper->job, all.entries, all.count, sizeof *all.entries, is_slower));
    while (all.count && !stepper_is_spent(search->stepper)) {
        LaneEntries alike = take_velocity(&all);
        TRY(sweep_within(search, alike));
        for (LaneEntries rest = all; rest.count && !stepper_is_spent(search->stepper);)
            TRY(sweep_between(search, alike, take_velocity(&rest)));
    }
    return STATUS_OK;
}

/* Visits each pair whose hulls ever come near, in the future or past, until the effort is spent. */
static Status approaches_visit(Stepper *stepper, const ObjectSet *set, ApproachVisitor *visit,
                               void *context)
{
    LaneEntry *entries = job_alloc(stepper->job, set->count, sizeof *entries);
    if (!entries)
        return STATUS_NO_MEMORY;
    PairSearch search = {stepper, set, visit, context};
    Status status = sweep_all(&search, (LaneEntries){entries, set->count});
    job_free(stepper->job, entries);
    return status;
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

static Status join_if_lasting(void *groups, Approach approach)
{
    if (approach.last == NEVER)
        groups_join(groups, approach.a, approach.b);
    return STATUS_OK;
}

Status clusters_visit(Stepper *stepper, const ObjectSet *set, ClusterVisitor *visit, void *context)
{
    Job *job = stepper->job;
    Groups groups = {0};
    ClusterMember *members = job_alloc(job, set->count, sizeof *members);
    Status status = members ? groups_init(job, &groups, set->count) : STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        status = approaches_visit(stepper, set, join_if_lasting, &groups);
    if (status == STATUS_OK)
        status = visit_groups(job, set, &groups, members, visit, context);
    groups_free(job, &groups);
    job_free(job, members);
    return status;
}

/* What happens when they are near */

enum {
    STRETCH = 64,            /* Generations that are simulated with one choice of nearby objects. */
    OBJECTS_PER_EFFORT = 16, /* Testing this many for nearness costs as much as stepping a cell. */
};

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
    Groups clusters;        /* Objects that stay near each other for ever share a group. */
    ClusterMember *members; /* Room for every object. */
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

/* Whether a collision in this generation would change the answer. */
static bool matters(const CollisionSearch *search, Wide generation)
{
    const Collisions *collisions = search->collisions;
    if (stepper_is_spent(search->stepper))
        return false;
    if (generation >= search->set->epoch)
        return generation < collisions->next;
    return collisions->next == NEVER && generation > collisions->last;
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

typedef struct {
    Wide left, top, right, bottom;
} WideRect;

/* A box around the object's cells and their neighbours, in all generations from `from` to `to`. */
static WideRect reach(const ObjectSet *set, const Object *object, Wide from, Wide to)
{
    Rect hull = object->hull;
    WideRect area = {hull.x - 1, hull.y - 1, hull.x + hull.width, hull.y + hull.height};
    if (motion_is_stationary(object->motion))
        return area;
    WidePoint start = object_set_travel(set, object, from);
    WidePoint end = object_set_travel(set, object, to + object->motion.period);
    return (WideRect){area.left + MIN(start.x, end.x), area.top + MIN(start.y, end.y),
                      area.right + MAX(start.x, end.x), area.bottom + MAX(start.y, end.y)};
}

static bool overlaps(WideRect a, WideRect b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* Simulates what happens around one object, with every object that can affect it. */
static Status simulate_around(CollisionSearch *search, const Object *watched, Wide generation,
                              int step, Wide count)
{
    const ObjectSet *set = search->set;
    Wide from = step > 0 ? generation : generation - count + 1, to = from + count;
    WideRect area = reach(set, watched, from, to);
    Rect window = {0, 0, (int64_t)(area.right - area.left + 1),
                   (int64_t)(area.bottom - area.top + 1)};
    Subset subset = {
        .members = search->members, .origin = {area.left, area.top}, .window = &window};
    for (size_t i = 0; i < set->count; i++)
        if (overlaps(area, reach(set, &set->objects[i], from, to)))
            search->members[subset.count++].object = i;
    search->stepper->effort -= (int64_t)(set->count / OBJECTS_PER_EFFORT);
    TRY(job_poll(search->stepper->job, 5 * set->count));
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

static Status check_approach(void *context, Approach approach)
{
    CollisionSearch *search = context;
    if (approach.last == NEVER)
        return join_if_lasting(&search->clusters, approach);
    /* A cell that both affect is next to each of them, so it is enough to watch the smaller. */
    const Object *a = &search->set->objects[approach.a];
    const Object *b = &search->set->objects[approach.b];
    bool a_is_smaller = (Wide)a->hull.width * a->hull.height < (Wide)b->hull.width * b->hull.height;
    const Object *watched = a_is_smaller ? a : b;

    Wide epoch = search->set->epoch;
    Wide future = MAX(approach.first, epoch), past = MIN(approach.last, epoch - 1);
    TRY(follow(search, watched, future, +1, approach.last - future + 1));
    return follow(search, watched, past, -1, past - approach.first + 1);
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

static Status search_all(CollisionSearch *search)
{
    Job *job = search->stepper->job;
    size_t count = search->set->count;
    search->members = job_alloc(job, count, sizeof *search->members);
    if (!search->members)
        return STATUS_NO_MEMORY;
    TRY(groups_init(job, &search->clusters, count));
    TRY(approaches_visit(search->stepper, search->set, check_approach, search));
    return visit_groups(job, search->set, &search->clusters, search->members, check_cluster,
                        search);
}

Status collisions_find(Stepper *stepper, const ObjectSet *set, int64_t since,
                       Collisions *collisions)
{
    *collisions = (Collisions){.next = NEVER, .last = since - 1};
    CollisionSearch search = {.stepper = stepper, .set = set, .collisions = collisions};
    Status status = search_all(&search);
    job_free(stepper->job, search.members);
    groups_free(stepper->job, &search.clusters);
    cell_list_free(stepper->job, &search.now);
    cell_list_free(stepper->job, &search.next);
    return status;
}
