/*
 * What becomes of a pattern under a two-state rule of range 1, and when: the verdict, the census of
 * the objects that it leaves, and the statistics of its period.
 *
 * Every kind but KIND_UNSETTLED is proved on the cells. Each search has an allowance of counted
 * work, so the result never depends on a clock, and a search that runs out claims nothing.
 * docs/internals/analysis.md is the guide to this folder.
 */
#pragma once

#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/neighborhoods.h"
#include "core/life/analysis/separation.h"

/* The verdict: analysis.c */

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
    Motion motion;    /* The period and its shift. All 0 if the period is above GENERATIONS_MAX. */
    /* What it settles into, on the infinite plane. Empty if that is too large to take apart. */
    ObjectSet objects;
    /* If islands gave the verdict: those of its IslandCycle. */
    Neighborhoods neighborhoods;
    bool has_neighborhoods;
} Analysis;

/*
 * Finds a kind that holds from `horizon` or earlier. It runs past the horizon only to confirm a
 * period, and looks for none that is longer than the horizon. After a failure *analysis is empty.
 */
MUST_CHECK Status analysis_run(Job *job, const Pattern *pattern, uint64_t horizon,
                               Analysis *analysis);

/* Given the population at the horizon, says whether the pattern is known to grow for ever. */
typedef struct {
    Status (*test)(Job *job, void *context, Wide population, bool *grows);
    void *context;
    Wide population_max; /* Unless it is 0, a pattern that is seen to pass this is taken to grow. */
} GrowthTest;

/*
 * As analysis_run(). But if the population is still rising at the horizon, it asks the test first,
 * and leaves a pattern that grows unsettled without the last, costly searches. One that passes
 * `population_max` is left unsettled at once, with the population that it then had.
 */
MUST_CHECK Status analysis_run_unless(Job *job, const Pattern *pattern, uint64_t horizon,
                                      GrowthTest growth, Analysis *analysis);

/* What many small patterns on the infinite plane share, such as the soups of a search. */
typedef struct {
    const Kernel *kernel; /* Of their rule. */
    KnownClusters *known; /* Under that rule. It learns from each pattern. */
    uint64_t horizon;
    int64_t exact_from; /* A shorter lifespan need not be exact. */
} AnalysisBatch;

/*
 * As analysis_run(), but it saves time by leaving out what a soup search does not need:
 * - A pattern that passes SETTLING_POPULATION_MAX is KIND_UNSETTLED.
 * - For an unsettled pattern, only `kind` is meaningful.
 * - A lifespan below `exact_from` may be only an upper bound. Then `kind` is KIND_ASH whatever the
 *   pattern became, and `objects` is the only other member that is set.
 */
MUST_CHECK Status analysis_run_in_batch(Job *job, const Pattern *pattern,
                                        const AnalysisBatch *batch, Analysis *analysis);

void analysis_free(Job *job, Analysis *analysis);

/* The census: census.c */

typedef struct {
    const char *apgcode; /* NULL for an object too large for one, which is then listed alone. */
    size_t count;
    Wide cells; /* The population of all `count` objects together. */
} CensusEntry;

/* Commonest first, and then by apgcode. Those without one come last, the largest first. */
typedef struct {
    CensusEntry *entries;
    size_t count;
    Buffer codes; /* Each object's code in turn, perhaps empty. The entries point into it. */
} Census;

/* For a pattern that settled on the infinite plane. After a failure the census is empty. */
MUST_CHECK Status census_take(Job *job, const Analysis *analysis, const Rule *rule, Census *census);
/* The census of any set of objects, with their populations in this generation. */
MUST_CHECK Status census_of_objects(Job *job, const ObjectSet *objects, int64_t generation,
                                    const Rule *rule, Census *census);
void census_free(Job *job, Census *census);

/* Statistics: statistics.c */

/* The figures of a periodic pattern, as LifeWiki lists them. */
typedef struct {
    bool is_known; /* False if one period has too many cells to run. Then the rest is empty. */
    int64_t min_population, max_population;
    /* Of the box around all phases together. For a spaceship, the greatest that one phase has. */
    int64_t width, height;
    double heat; /* Cells that change in a generation, on average. */
    int64_t mod; /* The first generation in which it is back, perhaps turned or reflected. */
    /* The cells that ever live, unless it moves: those that always do, and those that change. */
    int64_t stator, rotor;
    int64_t strict_rotor;   /* Those of the rotor whose own period is the whole period. */
    SymmetryGroup symmetry; /* Of the first phase. Its order is 0 unless the rule is isotropic. */
    Neighborhoods neighborhoods;
    /* Empty if the pattern is too large, or is on a finite grid and would differ on the plane. */
    Apgcode apgcode;
} Statistics;

/* For a pattern that has this motion from generation `lifespan` on, counted as it was given. */
MUST_CHECK Status statistics_take(Job *job, const Pattern *pattern, int64_t lifespan, Motion motion,
                                  Statistics *statistics);

/*
 * The rules in which the cycle of a periodic pattern runs just the same. They are not known under a
 * rule that has B0 or is not isotropic, or if the statistics, the islands and the objects all cost
 * too much.
 */
MUST_CHECK Status statistics_rule_range(Job *job, const Statistics *statistics,
                                        const Analysis *analysis, const Rule *rule,
                                        RuleRange *range, bool *is_known);

typedef struct {
    char string[3 * DIGITS_MAX + sizeof "(,)c/ orthogonal"];
} Speed;

/* Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6". The motion is not stationary. */
Speed speed_of(Motion motion);
