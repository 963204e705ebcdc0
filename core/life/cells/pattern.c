#include "core/life/cells/pattern.h"

#include "core/base/cause.h"
#include "core/life/rule/marks.h"

#include <inttypes.h>

Rect pattern_extent(const Pattern *pattern, Rect bounds)
{
    Rect grid = pattern->surface.grid;
    if (pattern->surface.topology == TOPOLOGY_INFINITE)
        return bounds;
    if (grid.width == ENDLESS_SIDE)
        return (Rect){bounds.x, grid.y, bounds.width, grid.height};
    return grid.height == ENDLESS_SIDE ? (Rect){grid.x, bounds.y, grid.width, bounds.height} : grid;
}

Status pattern_check_grid(Job *job, const Pattern *pattern)
{
    if (pattern->surface.topology == TOPOLOGY_INFINITE)
        return STATUS_OK;
    Rect grid = pattern->surface.grid, bounds;
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    if (rect_is_empty(bounds) || rect_contains(grid, bounds))
        return STATUS_OK;
    Wide all = 0, inside = 0;
    TRY(cells_population(job, &pattern->cells, &all));
    TRY(cells_population_in(job, &pattern->cells, grid, &inside));
    job_fail(job, STATUS_INVALID,
             "%s live %s outside the %s. The pattern is %" PRId64 "x%" PRId64 ", from (%" PRId64
             ", %" PRId64 ").",
             decimal(all - inside).string, all - inside == 1 ? "cell lies" : "cells lie",
             describe_grid(grid).string, bounds.width, bounds.height, bounds.x, bounds.y);
    return job_because(job, CAUSE_CELLS_OUTSIDE_GRID);
}

Status pattern_population(Job *job, const Pattern *pattern, Wide *population)
{
    if (!rule_has_marks(&pattern->rule))
        return cells_population(job, &pattern->cells, population);
    Wide counts[STATES_MAX];
    TRY(cells_count_states(job, &pattern->cells, counts));
    *population = 0;
    for (unsigned state = 1; state < SUPER_STATES; state += 2)
        *population += counts[state];
    return STATUS_OK;
}

static Status check_no_boundary(Job *job, const Pattern *pattern)
{
    Cells boundary;
    Rect place;
    TRY(cells_recolour(job, &pattern->cells, WHOLE_PLANE, &(StateMap){{[BOUNDARY_STATE] = 1}},
                       LEAF_BITS, &boundary));
    Status status = cells_bounds(job, &boundary, &place);
    cells_free(job, &boundary);
    if (status != STATUS_OK || rect_is_empty(place))
        return status;
    return job_fail(job, STATUS_UNSUPPORTED,
                    "The pattern has boundary cells, state 6 of %s, in the %" PRId64 "x%" PRId64
                    " box at (%" PRId64 ", %" PRId64 "). They kill their neighbours, which two "
                    "states cannot show. Erase them, or run it under its own rule.",
                    pattern->rule.name, place.width, place.height, place.x, place.y);
}

Status pattern_drop_marks(Job *job, Pattern *pattern, const Rule *plain)
{
    TRY(check_no_boundary(job, pattern));
    StateMap parity;
    for (unsigned state = 0; state < STATES_MAX; state++)
        parity.to[state] = state % 2;
    Cells live;
    TRY(cells_recolour(job, &pattern->cells, WHOLE_PLANE, &parity, leaf_format_for(plain), &live));
    cells_free(job, &pattern->cells);
    pattern->cells = live;
    pattern->rule = *plain;
    return STATUS_OK;
}
