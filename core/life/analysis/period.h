/*
 * Three ways to find the period of a whole pattern. Each gives the least period, proved on the
 * cells, or 0 if it found none. On a finite grid, a shape that has moved has not come back.
 */
#pragma once

#include "core/life/analysis/neighborhoods.h"
#include "core/life/engine/run.h"

/* Generation by generation, for a small pattern under any rule */

/* A pattern on the plane that passes this is taken never to come back to the given population. */
static inline Wide period_population_max(Wide population)
{
    return 64 * MIN(population, (Wide)1 << 120) + (1 << 14);
}

/* Whether `after` has in the area the states of `before`, moved by `shift`. */
MUST_CHECK Status cells_match_in(Job *job, const Cells *before, const Cells *after, Rect area,
                                 Point shift, bool *match);

/* Finds a period up to `longest` after which the pattern has its shape and its states again. */
MUST_CHECK Status period_find(Job *job, const Pattern *pattern, uint64_t longest, Motion *motion);

/* By hashes, at the speed of the engines, for two states */

/* Roughly the nanoseconds that hashing such cells takes, which is the unit of job_poll(). */
Wide shape_cost(Wide population, Rect bounds);

enum { RECURRENCE_STRIDE_MAX = 4096, RECURRENCE_PERIOD_MAX = 4096 * 4096 };

typedef struct {
    Run *run;
    const Pattern *running; /* The run's pattern. */
    const Pattern *start;   /* A copy of that, which stays as it is. */
    int64_t longest_period;
    Wide effort; /* To spend on hashes, as shape_cost() counts. */
} RecurrenceSearch;

/* Finds the motion of `start`. It advances the run by at most `longest_period`. */
MUST_CHECK Status recurrence_find(Job *job, RecurrenceSearch search, Motion *motion);

/* Whether the pattern has its shape again after this period, and how far it has moved by then. */
MUST_CHECK Status recurrence_check(Job *job, const Pattern *pattern, int64_t period, bool *recurs,
                                   Point *shift);

/* Island by island, for a collection of oscillators: islands.c */

typedef struct {
    Wide period; /* It may be far too long to run. */
    int64_t lifespan;
    int64_t longest_period; /* The longest that any one island has. */
    /* Under an isotropic rule, enough of those that occur in the cycle to give its range of rules.
     */
    Neighborhoods neighborhoods;
    bool has_neighborhoods; /* False if that cost too much. */
} IslandCycle;

/*
 * The pattern counts as generation 0. Neither the lifespan nor an island's period may pass the
 * horizon. It gives up on a sparse pattern, and on one that is mostly a single island.
 */
MUST_CHECK Status islands_find_cycle(Job *job, const Pattern *pattern, int64_t horizon,
                                     IslandCycle *cycle);
