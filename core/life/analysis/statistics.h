/* The figures of a periodic pattern that are read off one period, as LifeWiki lists them. */
#pragma once

#include "core/life/analysis/apgcode.h"
#include "core/life/cells/pattern.h"

typedef struct {
    bool is_known; /* Not if the period has too many cells in it. Then the rest is empty. */
    int64_t min_population, max_population;
    /* Around all phases together; of a spaceship, the greatest that one phase has. */
    int64_t width, height;
    double heat;       /* Cells that change in a generation, on average. */
    double volatility; /* Of the cells that ever live, the share that do not always. */
    int64_t mod;       /* The first generation in which it is back, perhaps turned or reflected. */
    /* Empty if it is too large, and on a finite grid unless it would do the same on the plane. */
    Apgcode apgcode;
} Statistics;

/* For a pattern that has this motion from generation `lifespan` on, counted as it was given. */
MUST_CHECK Status statistics_take(Job *job, const Pattern *pattern, int64_t lifespan, Motion motion,
                                  Statistics *statistics);

typedef struct {
    char string[3 * DIGITS_MAX + sizeof "(,)c/ orthogonal"];
} Speed;

/* Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6". The motion is not stationary. */
Speed speed_of(Motion motion);
