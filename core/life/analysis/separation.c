/*
 * Separation runs a pattern while it joins the cells that act on each other into groups. Every so
 * often each group is run alone. If all are periodic and never collide, they are the pattern's
 * whole future.
 *
 * An object begins as many groups, so the stepper may guess that a harmless neighbour helps one of
 * them to prevent a birth. Whether it does depends on the phase. So after a guess the pattern is
 * separated again, with no guess until each object has had a period to come together.
 */
#include "core/life/analysis/separation.h"

#include "core/life/cells/box.h"

enum {
    FIRST_TRIAL = 4,      /* Generations before the groups are first tried. */
    LEAST_LAST_TRIAL = 16 /* Even a short period may leave sparks that take a while to die. */
};

typedef struct {
    Stepper stepper;
    int64_t longest_period, since;
    CellList cells;
    Groups groups;
    int64_t start, age;  /* The cells are those of generation start + age. */
    int64_t first_guess; /* The age before which the stepper must not guess. */
    CellList by_group;
} Separator;

/* Makes an object of each group, and stops at the first that is not periodic. */
static Status try_groups(Separator *separator, ObjectSet *objects, bool *all_periodic)
{
    Job *job = separator->stepper.job;
    CellList *list = &separator->by_group;
    list->count = 0;
    TRY(cell_list_append(job, list, cell_list_span(&separator->cells), (Point){0}));
    for (size_t i = 0; i < list->count; i++) {
        list->cells[i].group = groups_find(&separator->groups, list->cells[i].group);
        TRY(job_poll(job, 10));
    }
    TRY(cell_list_sort_by_group(job, list));

    object_set_free(job, objects);
    objects->epoch = separator->start + separator->age;
    int64_t longest_period = MIN(separator->age, separator->longest_period);
    *all_periodic = true;
    for (size_t start = 0; start < list->count && *all_periodic;) {
        CellSpan group = cell_list_group_at(list, start);
        TRY(object_set_add(&separator->stepper, objects, group, longest_period, all_periodic));
        start += group.count;
    }
    return STATUS_OK;
}

/*
 * Runs the cells, and tries the groups at ages that double. It stops when they are objects that
 * never collide, or whose next collision is too far off to wait for, or when the effort is spent.
 * It runs on through a near collision, which may be part of a larger object, such as a glider in a
 * loop of reflectors.
 */
static Status separate(Separator *separator, Separation *separation)
{
    Stepper *stepper = &separator->stepper;
    int64_t last_trial = separator->first_guess + MAX(separator->longest_period, LEAST_LAST_TRIAL);
    for (int64_t trial = FIRST_TRIAL; separator->age < last_trial; trial *= 2) {
        for (; separator->age < MIN(trial, last_trial); separator->age++) {
            if (stepper_is_spent(stepper))
                return STATUS_OK;
            stepper->must_not_guess = separator->age < separator->first_guess;
            TRY(stepper_advance(stepper, &separator->cells, &separator->groups));
        }
        bool all_periodic = false;
        TRY(try_groups(separator, &separation->objects, &all_periodic));
        if (!all_periodic)
            continue;
        Collisions collisions;
        TRY(collisions_find(stepper, &separation->objects, separator->since, COLLISIONS_ALL,
                            &collisions));
        if (stepper_is_spent(stepper))
            return STATUS_OK;
        int64_t affordable = stepper->effort / (int64_t)(separator->cells.count + 1);
        if (collisions.next - separation->objects.epoch >
            MIN(affordable, last_trial - separator->age)) {
            separation->collisions = collisions;
            return STATUS_OK;
        }
    }
    return STATUS_OK;
}

/* Whether the objects predict exactly these cells. The caller frees the `predicted` list. */
static Status predicts_cells(Job *job, const ObjectSet *objects, int64_t generation, CellSpan cells,
                             CellList *predicted, bool *predicts)
{
    TRY(object_set_predict(job, objects, generation, predicted));
    *predicts = cell_span_equals(cell_list_span(predicted), cells, (Point){0});
    return STATUS_OK;
}

static Status separate_cells(Separator *separator, CellSpan cells, Separation *separation)
{
    Job *job = separator->stepper.job;
    TRY(cell_list_append(job, &separator->cells, cells, (Point){0}));
    TRY(groups_init(job, &separator->groups, cells.count));
    TRY(separate(separator, separation));
    if (separation->collisions.next != NEVER)
        return STATUS_OK;
    /*
     * The objects must hold from the start. If the pattern settled only during this run, a group
     * may hold several objects that met and parted.
     */
    if (separation->collisions.last < separator->start)
        TRY(predicts_cells(job, &separation->objects, separator->start, cells, &separator->cells,
                           &separation->settled));
    if (!separation->settled)
        separation->collisions.next = 0;
    return STATUS_OK;
}

static Status separate_once(Job *job, SeparationSearch search, int64_t first_guess,
                            Separation *separation, bool *has_guessed)
{
    *separation = (Separation){0};
    Separator separator = {.longest_period = search.longest_period,
                           .since = search.since,
                           .start = search.generation,
                           .first_guess = first_guess};
    stepper_init(&separator.stepper, job, search.rule, search.effort);
    Status status = separate_cells(&separator, search.cells, separation);
    if (status != STATUS_OK || !separation->settled)
        object_set_free(job, &separation->objects);
    *has_guessed = separator.stepper.has_guessed;
    stepper_free(&separator.stepper);
    cell_list_free(job, &separator.cells);
    cell_list_free(job, &separator.by_group);
    groups_free(job, &separator.groups);
    return status;
}

Status separation_find_in(Job *job, SeparationSearch search, Separation *separation)
{
    bool has_guessed = false;
    TRY(separate_once(job, search, 0, separation, &has_guessed));
    if (!separation->settled || !has_guessed)
        return STATUS_OK;

    /* The age of the trial that succeeded is at least each object's period. */
    int64_t age = separation->objects.epoch - search.generation;
    search.effort *= 2; /* This may take one trial more. */
    Separation finer;
    Status status = separate_once(job, search, age, &finer, &has_guessed);
    if (status == STATUS_OK && !finer.settled)
        return STATUS_OK;
    object_set_free(job, &separation->objects);
    *separation = finer;
    return status;
}

Status separation_find(Job *job, const Pattern *pattern, int64_t longest_period, int64_t effort,
                       Separation *separation)
{
    *separation = (Separation){0};
    CellList cells = {0};
    Status status = cell_list_collect(job, &cells, &pattern->cells);
    SeparationSearch search = {&pattern->rule,
                               cell_list_span(&cells),
                               (int64_t)pattern->generation,
                               longest_period,
                               effort,
                               .since = 0};
    if (status == STATUS_OK)
        status = separation_find_in(job, search, separation);
    cell_list_free(job, &cells);
    return status;
}

Status separation_predicts(Job *job, const ObjectSet *objects, const Pattern *pattern,
                           bool *predicts)
{
    *predicts = false;
    Wide population = 0;
    TRY(cells_population(job, &pattern->cells, &population));
    TRY(job_poll(job, 30 * objects->count));
    if (population != object_set_population(objects, pattern->generation))
        return STATUS_OK;

    CellList predicted = {0}, actual = {0};
    Status status = cell_list_collect(job, &actual, &pattern->cells);
    if (status == STATUS_OK)
        status = predicts_cells(job, objects, (int64_t)pattern->generation, cell_list_span(&actual),
                                &predicted, predicts);
    cell_list_free(job, &predicted);
    cell_list_free(job, &actual);
    return status;
}

/*
 * Separation by table
 *
 * A cluster is a set of cells that are linked by shared neighbours. Ash is the same few clusters
 * over and over, so each shape is separated once, alone, and its objects are remembered. Clusters
 * whose objects come near in another phase are joined, and looked up again as one. What remains is
 * to show that no ship ever collides with an object that it passes.
 */

enum { KNOWN_CELLS_MAX = 1 << 16 };

/* The range of KnownClusters.objects that one shape separates into. */
typedef struct {
    size_t first, count;
} KnownShape;

/* A known object where the pattern has it. */
typedef struct {
    Box reach;         /* Its hull, with half of NEAR_DISTANCE around. */
    size_t known;      /* Its index in KnownClusters.objects. */
    size_t first_cell; /* Of its cluster. */
    bool is_still;
    int64_t lowest; /* The lowest row that this or any earlier object reaches. */
} PlacedObject;

typedef struct {
    Job *job;
    KnownClusters *known;
    SeparationSearch search;
    Groups clusters;
    size_t *next_cell; /* For each cell, the next of its cluster, or 0 after the last. */
    CellList cluster;
    Buffer shape;
    PlacedObject *placed;
    size_t placed_count, placed_capacity;
    bool has_unsettled, has_joined; /* Of the latest pass over the clusters. */
} ClusterLookup;

void known_clusters_free(Job *job, KnownClusters *known)
{
    key_table_free(job, &known->shapes);
    object_set_free(job, &known->objects);
}

/* Links the cells of each cluster into a list in reading order, through `next_cell`. */
static void link_clusters(ClusterLookup *lookup)
{
    size_t count = lookup->search.cells.count, *next = lookup->next_cell;
    memset(next, 0, count * sizeof *next);
    for (size_t cell = count; cell-- > 0;) {
        size_t first = groups_find(&lookup->clusters, cell);
        size_t second = next[first];
        next[first] = cell;
        next[cell] = second; /* For the first cell itself, this undoes the line above. */
    }
}

/* Lists a cluster with its first cell moved to (0, 0), and writes the key of its shape. */
static Status list_cluster(ClusterLookup *lookup, size_t first)
{
    const LiveCell *cells = lookup->search.cells.cells;
    CellList *list = &lookup->cluster;
    list->count = 0;
    size_t cell = first;
    do {
        list->cells[list->count] =
            (LiveCell){cells[cell].x - cells[first].x, cells[cell].y - cells[first].y, list->count};
        list->count++;
        cell = lookup->next_cell[cell];
    } while (cell != 0);
    return cell_span_write_shape(lookup->job, cell_list_span(list), &lookup->shape);
}

static Status remember(ClusterLookup *lookup, const ObjectSet *objects, size_t *entry)
{
    KnownClusters *known = lookup->known;
    KnownShape shape = {known->objects.count, objects->count};
    for (size_t i = 0; i < objects->count; i++)
        TRY(object_set_add_copy(lookup->job, &known->objects, objects, i, (Point){0}));
    *entry = known->shapes.count;
    TRY(key_table_add(lookup->job, &known->shapes, buffer_text(&lookup->shape), sizeof shape));
    *(KnownShape *)key_table_value(&known->shapes, *entry) = shape;
    return STATUS_OK;
}

/* Separates a new shape alone. If it has settled, it is remembered and *entry is set. */
static Status learn_cluster(ClusterLookup *lookup, size_t *entry)
{
    SeparationSearch alone = lookup->search;
    alone.cells = cell_list_span(&lookup->cluster);
    alone.generation = alone.since = 0;
    Separation separation;
    TRY(separation_find_in(lookup->job, alone, &separation));
    Status status = separation.settled ? remember(lookup, &separation.objects, entry) : STATUS_OK;
    object_set_free(lookup->job, &separation.objects);
    return status;
}

/* Appends to `placed`, which has room. */
static const PlacedObject *place_object(ClusterLookup *lookup, size_t known, size_t first_cell)
{
    const Object *object = &lookup->known->objects.objects[known];
    Rect hull = object->hull;
    hull.x += lookup->search.cells.cells[first_cell].x;
    hull.y += lookup->search.cells.cells[first_cell].y;
    Box reach = box_with_margin(box_of(hull), NEAR_DISTANCE / 2);
    bool is_still = object->motion.period == 1 && motion_is_stationary(object->motion);
    PlacedObject *placed = &lookup->placed[lookup->placed_count++];
    *placed = (PlacedObject){reach, known, first_cell, is_still, reach.bottom};
    if (placed > lookup->placed)
        placed->lowest = MAX(placed->lowest, placed[-1].lowest);
    return placed;
}

/* Joins the object's cluster to that of each of the first `count` objects that it may come near. */
static Status join_near_clusters(ClusterLookup *lookup, const PlacedObject *object, size_t count)
{
    size_t left = count;
    for (; left > 0 && lookup->placed[left - 1].lowest >= object->reach.top; left--) {
        const PlacedObject *other = &lookup->placed[left - 1];
        /* Two still lifes of different clusters are not near now, and so never will be. */
        if (box_is_empty(box_intersection(object->reach, other->reach)) ||
            (object->is_still && other->is_still))
            continue;
        groups_join(&lookup->clusters, object->first_cell, other->first_cell);
        lookup->has_joined = true;
    }
    return job_poll(lookup->job, 10 + 2 * (count - left));
}

/*
 * Places the objects of the cluster that begins with cell `first`, and joins it to each earlier
 * cluster that they come near.
 */
static Status place_cluster(ClusterLookup *lookup, size_t first)
{
    KnownClusters *known = lookup->known;
    TRY(list_cluster(lookup, first));
    size_t entry = key_table_find(&known->shapes, buffer_text(&lookup->shape));
    if (entry == NO_ENTRY)
        TRY(learn_cluster(lookup, &entry));
    lookup->has_unsettled = entry == NO_ENTRY;
    if (lookup->has_unsettled)
        return STATUS_OK;

    const KnownShape *shape = key_table_value(&known->shapes, entry);
    size_t earlier = lookup->placed_count;
    PlacedObject *placed = job_grow(lookup->job, lookup->placed, &lookup->placed_capacity,
                                    earlier + shape->count, sizeof *placed);
    if (!placed)
        return STATUS_NO_MEMORY;
    lookup->placed = placed;
    for (size_t i = shape->first; i < shape->first + shape->count; i++)
        TRY(join_near_clusters(lookup, place_object(lookup, i, first), earlier));
    return STATUS_OK;
}

/* Goes over the clusters until they all keep apart, or one has not settled. */
static Status place_clusters(ClusterLookup *lookup)
{
    CellSpan cells = lookup->search.cells;
    TRY(groups_init(lookup->job, &lookup->clusters, cells.count));
    TRY(cell_span_join_near(lookup->job, cells, &lookup->clusters));
    TRY(cell_list_reserve(lookup->job, &lookup->cluster, cells.count));
    lookup->next_cell = job_alloc(lookup->job, cells.count, sizeof *lookup->next_cell);
    if (!lookup->next_cell)
        return STATUS_NO_MEMORY;
    do {
        link_clusters(lookup);
        lookup->placed_count = 0;
        lookup->has_joined = false;
        for (size_t cell = 0; cell < cells.count && !lookup->has_unsettled; cell++)
            if (groups_is_least(&lookup->clusters, cell))
                TRY(place_cluster(lookup, cell));
    } while (lookup->has_joined && !lookup->has_unsettled);
    return STATUS_OK;
}

static Status look_up(ClusterLookup *lookup, Separation *separation)
{
    SeparationSearch search = lookup->search;
    TRY(place_clusters(lookup));
    if (lookup->has_unsettled)
        return STATUS_OK;
    for (size_t i = 0; i < lookup->placed_count; i++) {
        LiveCell place = search.cells.cells[lookup->placed[i].first_cell];
        TRY(object_set_add_copy(lookup->job, &separation->objects, &lookup->known->objects,
                                lookup->placed[i].known, (Point){place.x, place.y}));
    }
    separation->objects.epoch = search.generation; /* The known objects were copied at epoch 0. */

    Stepper stepper;
    stepper_init(&stepper, lookup->job, search.rule, search.effort);
    Collisions collisions;
    Status status = collisions_find(&stepper, &separation->objects, search.since,
                                    COLLISIONS_IN_PASSING, &collisions);
    if (status == STATUS_OK && !stepper_is_spent(&stepper)) {
        separation->collisions = collisions;
        separation->settled = collisions.next == NEVER;
    }
    stepper_free(&stepper);
    return status;
}

Status clusters_separate(Job *job, KnownClusters *known, SeparationSearch search,
                         Separation *separation)
{
    *separation = (Separation){0};
    if (known->objects.cells.count > KNOWN_CELLS_MAX)
        known_clusters_free(job, known);
    ClusterLookup lookup = {.job = job, .known = known, .search = search};
    Status status = look_up(&lookup, separation);
    if (status != STATUS_OK || !separation->settled)
        object_set_free(job, &separation->objects);
    groups_free(job, &lookup.clusters);
    job_free(job, lookup.next_cell);
    cell_list_free(job, &lookup.cluster);
    buffer_free(job, &lookup.shape);
    job_free(job, lookup.placed);
    return status;
}
