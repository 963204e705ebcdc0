#include "core/life/cells/pattern.h"

#include "core/base/cause.h"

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
