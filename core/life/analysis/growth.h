/*
 * Linear growth: guns, rakes, puffers and whatever else gains the same cells in each period.
 *
 * Here an engine is the part of such a pattern that still reacts, as in "switch engine". Growth is
 * proved for one period and checked against the horizon; docs/internals/analysis.md says how far
 * that goes. Finding none proves nothing.
 */
#pragma once

#include "core/life/analysis/object_set.h"
#include "core/life/cells/pattern.h"

typedef enum {
    GROWTH_NONE, /* None was shown. */
    GROWTH_GUN,
    GROWTH_RAKE,
    GROWTH_PUFFER,
    GROWTH_OTHER,
} GrowthKind;

typedef struct {
    GrowthKind kind;
    Motion motion; /* The engine's, with its least period. GROWTH_OTHER has only the period. */
    Wide cells;    /* Gained in a period, or 0 if that is not known. */
    /* What is made in a period, except for GROWTH_OTHER. It has `cells` cells in `generation`. */
    ObjectSet emitted;
    int64_t generation;
} Growth;

/* A generation, counted from the pattern as it was given, and the population that it has. */
typedef struct {
    int64_t generation;
    Wide population;
} Horizon;

/*
 * Finds only growth that accounts for the population at the horizon, and none under a rule that is
 * not Life-like or on a finite grid. After a failure *growth is empty.
 */
MUST_CHECK Status growth_find(Job *job, const Pattern *pattern, Horizon horizon, Growth *growth);
void growth_free(Job *job, Growth *growth);

typedef struct {
    Growth growth;
    /* If not 0, an engine has this period, but something may still disturb it. */
    int64_t pending_period;
} Confirmation;

/*
 * The second half of growth_find(): tries one period, which may be a multiple of the true one.
 * `effort` counts cells handled, and the work is taken from it. After a failure *confirmation is
 * empty.
 */
MUST_CHECK Status growth_confirm(Job *job, const Pattern *pattern, int64_t period, Horizon horizon,
                                 int64_t *effort, Confirmation *confirmation);
