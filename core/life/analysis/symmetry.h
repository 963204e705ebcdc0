/* The turns and reflections under which a rule stays the same: of the square, or of the hexagon. */
#pragma once

#include "core/life/analysis/cell_list.h"
#include "core/life/rule/rule.h"

enum { SYMMETRIES_MAX = 12 };

typedef struct {
    Orientation orientations[SYMMETRIES_MAX]; /* The first changes nothing. */
    size_t count;
} Symmetries;

Symmetries symmetries_of(const Rule *rule);

/* Whether `to` is `from` in one of the orientations, wherever it stands. */
MUST_CHECK Status symmetries_match(Job *job, const Symmetries *symmetries, CellSpan from,
                                   CellSpan to, bool *match);
