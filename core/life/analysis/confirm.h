/* Tries a supposed period of growth on the cells. */
#pragma once

#include "core/life/analysis/growth.h"

typedef struct {
    Growth growth;
    /* If not 0, an engine has this period, but what will become of it has not been seen yet. */
    int64_t pending_period;
} Confirmation;

/*
 * The period may be a multiple of the true one. `effort` counts cells handled, and the work is
 * taken from it. After a failure *confirmation is empty.
 */
MUST_CHECK Status confirm_growth(Job *job, const Pattern *pattern, int64_t period, Horizon horizon,
                                 int64_t *effort, Confirmation *confirmation);
