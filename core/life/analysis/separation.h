/*
 * Takes a pattern on the infinite plane apart into periodic objects that never collide.
 *
 * A success is a proof that the pattern has settled. A failure shows nothing, because each function
 * gives up when its effort is spent.
 */
#pragma once

#include "core/base/key_table.h"
#include "core/life/analysis/object_set.h"
#include "core/life/cells/pattern.h"
#include "core/life/kernel/kernel.h"

typedef struct {
    /* Whether the objects predict the pattern as it was given, and every later generation. */
    bool settled;
    ObjectSet objects; /* Empty unless settled. */
    /* If settled, `last` is the last collision. If not, `next` is a collision to come, or 0. */
    Collisions collisions;
} Separation;

/* Finds no object with a period above `longest_period`. `effort` counts cells stepped. */
MUST_CHECK Status separation_find(Job *job, const Pattern *pattern, int64_t longest_period,
                                  int64_t effort, Separation *separation);

typedef struct {
    const Rule *rule;
    CellSpan cells; /* Each in a group of its own, as from cell_list_collect(). */
    int64_t generation, longest_period, effort;
    int64_t since; /* No collision is sought before this. It is at most `generation`. */
} SeparationSearch;

/* As separation_find(), for cells that are already in a list. */
MUST_CHECK Status separation_find_in(Job *job, SeparationSearch search, Separation *separation);

/* Whether the objects predict exactly the pattern's cells for its generation. */
MUST_CHECK Status separation_predicts(Job *job, const ObjectSet *objects, const Pattern *pattern,
                                      bool *predicts);

/* Separation by table */

/*
 * A cache, for one rule, of the objects that each cluster of near cells separates into. Its size is
 * bounded. A zeroed one is empty, and after a failure it can only be freed.
 */
typedef struct {
    KeyTable shapes;
    ObjectSet objects; /* Those of each shape, whose first cell is at (0, 0) in generation 0. */
} KnownClusters;

void known_clusters_free(Job *job, KnownClusters *known);

/*
 * A quicker separation_find_in(), which takes each cluster alone. Where one object spans several
 * clusters, it may find nothing, or report a collision that is really part of that object.
 */
MUST_CHECK Status clusters_separate(Job *job, KnownClusters *known, SeparationSearch search,
                                    Separation *separation);

/* Running a small pattern until it separates: settling.c */

enum { SETTLING_POPULATION_MAX = 10000 };

typedef struct {
    const Kernel *kernel; /* Of the pattern's rule. */
    KnownClusters *known; /* Under that rule. It learns from each pattern. */
    int64_t last_generation;
    int64_t exact_from; /* For a lifespan below this, an upper bound is enough. */
    bool is_soup;       /* It is known to be random, however many cells it has. */
} SettlingSearch;

typedef enum {
    SETTLING_UNKNOWN,   /* The pattern is too large or slow for this, or grows steadily. */
    SETTLING_OVERGROWN, /* Its population has passed SETTLING_POPULATION_MAX. */
    SETTLING_PROVED,
} SettlingOutcome;

typedef struct {
    SettlingOutcome outcome;
    /* The rest is set only with a proof. */
    ObjectSet objects;
    int64_t latest;   /* The lifespan is at most this. Below `exact_from`, the rest is unset. */
    int64_t earliest; /* The lifespan is at least this. */
    int64_t likely;   /* It is seldom more than this. */
    CellList recent;  /* The cells of a generation up to `earliest`, to replay from. */
    int64_t recent_generation;
} Settling;

/* Runs a pattern from generation 0 until it settles. Free the result after a failure too. */
MUST_CHECK Status settling_find(Job *job, const Pattern *pattern, SettlingSearch search,
                                Settling *settling);
void settling_free(Job *job, Settling *settling);
