/*
 * The quick way to the objects that a small pattern settles into.
 *
 * Small tiles run the pattern and give its population for nothing. When that has begun to repeat,
 * the pattern has most likely settled, and separation is asked for the proof. So a typical soup
 * is run once, a few generations past its lifespan, and taken apart once.
 */
#pragma once

#include "core/life/analysis/clusters.h"
#include "core/life/cells/pattern.h"
#include "core/life/kernel/kernel.h"

enum { SETTLING_POPULATION_MAX = 10000 };

typedef struct {
    const Kernel *kernel; /* Of the pattern's rule. */
    KnownClusters *known; /* Under that rule. It learns from each pattern. */
    int64_t last_generation, longest_period;
    int64_t exact_from; /* Of a lifespan below this, an upper bound is enough. */
} SettlingSearch;

typedef enum {
    SETTLING_UNKNOWN,   /* It is too large or too slow for this method, or it grows steadily. */
    SETTLING_OVERGROWN, /* Its population has passed SETTLING_POPULATION_MAX. */
    SETTLING_PROVED,
} SettlingOutcome;

typedef struct {
    SettlingOutcome outcome;
    /* The rest is set only with a proof. */
    ObjectSet objects;
    int64_t latest; /* The lifespan is at most this. Below `exact_from`, nothing more is set. */
    int64_t earliest;
    CellList recent; /* The cells of a generation up to `earliest`, to replay from. */
    int64_t recent_generation;
} Settling;

/* The pattern counts as generation 0. Free the result after a failure too. */
MUST_CHECK Status settling_find(Job *job, const Pattern *pattern, SettlingSearch search,
                                Settling *settling);
void settling_free(Job *job, Settling *settling);
