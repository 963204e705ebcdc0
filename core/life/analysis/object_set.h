/*
 * Periodic objects, each with all the phases that it has when it runs alone.
 *
 * An object set is a prediction: it gives the cells of any generation, future or past, on the
 * assumption that the objects leave each other alone. collisions_find() says when they do not.
 */
#pragma once

#include "core/life/analysis/cell_list.h"

/* Motion, in exact arithmetic */

/* After `period` generations an object has its shape again, moved by `shift`. */
typedef struct {
    int64_t period;
    Point shift;
} Motion;

/* Slow ships meet at times and places far beyond 64 bits. */
typedef struct {
    Wide x, y;
} WidePoint;

static inline bool motion_is_stationary(Motion motion)
{
    return motion.shift.x == 0 && motion.shift.y == 0;
}

/* The velocity of `a` as `b` sees it, multiplied by both periods. */
static inline WidePoint motion_relative(Motion a, Motion b)
{
    return (WidePoint){(Wide)a.shift.x * b.period - (Wide)b.shift.x * a.period,
                       (Wide)a.shift.y * b.period - (Wide)b.shift.y * a.period};
}

/* Whether the two have the same velocity. */
static inline bool motion_keeps_pace(Motion a, Motion b)
{
    WidePoint relative = motion_relative(a, b);
    return relative.x == 0 && relative.y == 0;
}

/* Division that rounds down or up, whatever the dividend's sign. The divisor is positive. */
static inline Wide divide_down(Wide dividend, Wide divisor)
{
    return (dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor;
}

static inline Wide divide_up(Wide dividend, Wide divisor)
{
    return -divide_down(-dividend, divisor);
}

static inline int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* The least common multiple, or 0 if that is above `limit` or either period is 0. */
static inline int64_t common_period(int64_t a, int64_t b, int64_t limit)
{
    if (a == 0 || b == 0)
        return 0;
    Wide multiple = (Wide)(a / common_divisor(a, b)) * b;
    return multiple <= limit ? (int64_t)multiple : 0;
}

/* Objects */

typedef struct {
    Motion motion;      /* With its least period. */
    Rect hull;          /* At the epoch. Moved at the object's velocity, it holds every phase. */
    size_t first_phase; /* Its index in the set's `phase_ends`. */
} Object;

/* A zeroed one is empty. */
typedef struct {
    int64_t epoch; /* The generation in which each object is in its first phase. */
    Object *objects;
    size_t count, capacity;
    CellList cells;     /* Of every phase of every object, one phase after another. */
    size_t *phase_ends; /* For each phase, the index in `cells` at which it ends. */
    size_t phase_count, phase_capacity;
} ObjectSet;

void object_set_free(Job *job, ObjectSet *set);

/* Adds the cells as an object if, run alone, they regain their shape by `longest_period`. */
MUST_CHECK Status object_set_add(Stepper *stepper, ObjectSet *set, CellSpan cells,
                                 int64_t longest_period, bool *added);

/* Adds an object of another set, as it is at this set's epoch, moved by `offset`. */
MUST_CHECK Status object_set_add_copy(Job *job, ObjectSet *set, const ObjectSet *from, size_t index,
                                      Point offset);

/* The object's phase in a generation, placed as in the first period from the epoch. */
CellSpan object_set_phase(const ObjectSet *set, const Object *object, Wide generation);
/* How far that phase must be moved to give the cells of that generation. */
WidePoint object_set_travel(const ObjectSet *set, const Object *object, Wide generation);

/* How many cells all the objects have in a generation. */
size_t object_set_population(const ObjectSet *set, Wide generation);

/* Appends the object's cells in a generation, with `origin` moved to (0, 0). */
MUST_CHECK Status object_set_place(Job *job, const ObjectSet *set, const Object *object,
                                   Wide generation, WidePoint origin, CellList *list);
/* Replaces the list with the cells of all the objects, in reading order. */
MUST_CHECK Status object_set_predict(Job *job, const ObjectSet *set, int64_t generation,
                                     CellList *list);

/* Whether all the objects have one velocity. */
bool object_set_is_rigid(const ObjectSet *set);
/* The motion of a rigid, non-empty set as a whole. Its least period is 0 if above `limit`. */
MUST_CHECK Status object_set_motion(Job *job, const ObjectSet *set, int64_t limit, Motion *motion);

/* Collisions: collisions.c */

/* A generation later than any in which objects can meet. */
#define NEVER ((Wide)1 << 120)

/*
 * A collision is a generation in which the prediction breaks the rule: objects overlap in it, or
 * its cells do not lead to those predicted for the next.
 */
typedef struct {
    Wide next;    /* The first collision from the epoch on, or NEVER. */
    int64_t last; /* If `next` is NEVER: the last collision before the epoch, or -1. */
} Collisions;

typedef enum {
    COLLISIONS_ALL,
    COLLISIONS_IN_PASSING, /* Objects of one velocity are known to leave each other alone. */
} CollisionScope;

/*
 * Looks to the end of time, and back to generation `since`: without a collision from then to the
 * epoch, `last` is since - 1. The answer means nothing if the stepper's effort is spent by the end.
 */
MUST_CHECK Status collisions_find(Stepper *stepper, const ObjectSet *set, int64_t since,
                                  CollisionScope scope, Collisions *collisions);

typedef struct {
    size_t object, cluster;
} ClusterMember;

/* Objects that have one velocity, and are linked by hulls near enough to share a neighbour. */
typedef struct {
    const ClusterMember *members;
    size_t count;
    int64_t period; /* Common to them all, or 0 if that is beyond 64 bits. */
} Cluster;

/* Clusters may come in pieces if the stepper's effort is spent. */
typedef Status ClusterVisitor(void *context, Cluster cluster);
MUST_CHECK Status clusters_visit(Stepper *stepper, const ObjectSet *set, ClusterVisitor *visit,
                                 void *context);

/* Generations. There are none if the first is past the last. For ever is from -NEVER to NEVER. */
typedef struct {
    Wide first, last;
} Passage;

/* When the object's hull overlaps an area that stands still. */
Passage object_set_passage(const ObjectSet *set, const Object *object, Rect area);
