/* What becomes of a pattern, and when. Every kind but the first is proved. */
#pragma once

#include "core/life/analysis/clusters.h"
#include "core/life/cells/pattern.h"
#include "core/life/kernel/kernel.h"

enum { ANALYSIS_DEFAULT_HORIZON = 100000 };

typedef enum {
    KIND_UNSETTLED,
    KIND_EXTINCT,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_ASH, /* Periodic objects of several velocities that never meet again. */
} AnalysisKind;

typedef struct {
    AnalysisKind kind;
    int64_t lifespan; /* Counted from the pattern as it was given. If unsettled, the horizon. */
    Wide population;  /* In that generation. */
    Wide period;      /* Of a still life, an oscillator or a spaceship; else 0. */
    Motion motion;    /* The same with its shift, unless the period is above GENERATIONS_MAX. */
    /* What it settles into, on the infinite plane. Empty if that is too large to take apart. */
    ObjectSet objects;
} Analysis;

/*
 * Finds a kind that holds from `horizon` or earlier. It runs past the horizon only to confirm a
 * period, and looks for none that is longer than the horizon. After a failure *analysis is empty.
 */
MUST_CHECK Status analysis_run(Job *job, const Pattern *pattern, uint64_t horizon,
                               Analysis *analysis);

/* Given the population at the horizon, says whether the pattern is known never to settle. */
typedef struct {
    Status (*test)(Job *job, void *context, Wide population, bool *grows);
    void *context;
} GrowthTest;

/* The same. A pattern that is rising at the horizon is tested first, to spare the last searches. */
MUST_CHECK Status analysis_run_unless(Job *job, const Pattern *pattern, uint64_t horizon,
                                      GrowthTest growth, Analysis *analysis);

/* For one of many small patterns on the infinite plane, of which few will be looked at closely. */
typedef struct {
    const Kernel *kernel; /* Of their rule. */
    KnownClusters *known; /* Under that rule. It learns from each pattern. */
    uint64_t horizon;
    int64_t exact_from;
} Survey;

/*
 * The same analysis, with less said. What is unsettled has only its kind, and so has what outgrows
 * SETTLING_POPULATION_MAX. A lifespan below `exact_from` may be too high, and then the objects are
 * all else that is known: the kind is ash.
 */
MUST_CHECK Status analysis_survey(Job *job, const Pattern *pattern, const Survey *survey,
                                  Analysis *analysis);

void analysis_free(Job *job, Analysis *analysis);
