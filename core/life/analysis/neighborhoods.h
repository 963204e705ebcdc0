/*
 * Which 3×3 neighbourhoods occur in a run of two states. Two rules without B0 give the same run if,
 * and only if, they agree on all of those.
 */
#pragma once

#include "core/life/analysis/object_set.h"
#include "core/life/cells/surface.h"

/* A zeroed set is empty. The neighbourhood without a live cell is never noted. */
typedef struct {
    bool occurs[NEIGHBORHOODS];
} Neighborhoods;

/* Adds those of one generation. The surface is a finite grid, or the plane, which NULL also is. */
MUST_CHECK Status neighborhoods_add(Job *job, Neighborhoods *set, CellSpan cells,
                                    const Surface *surface);

/*
 * Adds those of every generation of objects that have one velocity and never collide. Only objects
 * that lie near each other are run together, so the period of the whole may be vast. The set is
 * incomplete if the stepper's effort is spent by the end.
 */
MUST_CHECK Status neighborhoods_add_objects(Stepper *stepper, Neighborhoods *set,
                                            const ObjectSet *objects);

bool rules_agree_on(const Neighborhoods *set, const Rule *a, const Rule *b);

/* The least and the greatest isotropic rule without B0 that give a run. They have no names. */
typedef struct {
    Rule min, max;
} RuleRange;

/* For the neighbourhoods of a run under an isotropic rule without B0. */
RuleRange rule_range_of(const Neighborhoods *set, const Rule *rule);
