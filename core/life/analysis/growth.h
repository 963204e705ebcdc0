/* Guns, rakes, puffers and whatever else grows by the same amount for ever. */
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
