#include "core/life/engine/landmark.h"

#include "core/life/cells/placer.h"
#include "core/life/engine/unfolding.h"

/* Only a torus without a shift looks the same from everywhere, in a way that is simple to follow.
 */
static bool may_drift(const Pattern *pattern, Rect bounds)
{
    return pattern->surface.topology == TOPOLOGY_TORUS &&
           !pattern->surface.joins.top_bottom.shift && !pattern->surface.joins.left_right.shift &&
           unfolding_is_exact(pattern, bounds);
}

static Status has_returned(Job *job, const Landmark *landmark, const Pattern *pattern, Rect bounds,
                           bool *returned)
{
    Rect then = landmark->bounds;
    *returned = false;
    if (rect_equals(then, bounds))
        return cells_equal(job, &pattern->cells, &landmark->cells, returned);
    if (then.width != bounds.width || then.height != bounds.height || !may_drift(pattern, then) ||
        !may_drift(pattern, bounds))
        return STATUS_OK;
    Cells moved;
    Placement here = {UPRIGHT, {bounds.x, bounds.y}};
    TRY(cells_place_copies(job, &landmark->cells, then, &here, 1, bounds, &moved));
    Status status = cells_equal(job, &pattern->cells, &moved, returned);
    cells_free(job, &moved);
    return status;
}

/* The way that is left after all whole turns, going forward. */
static int64_t wrap_way(Wide way, int64_t side)
{
    return side == ENDLESS_SIDE ? (int64_t)way : floor_mod(way, side);
}

/* What leaves the grid on the right or at the bottom comes in at the other side. */
static Status move_round(Job *job, const Pattern *pattern, Rect bounds, Point way, Cells *moved)
{
    Rect grid = pattern->surface.grid,
         there = {bounds.x + way.x, bounds.y + way.y, bounds.width, bounds.height};
    Placement copies[QUADRANTS];
    size_t count = 0;
    for (int64_t up = 0; up <= (grid.height != ENDLESS_SIDE); up++)
        for (int64_t left = 0; left <= (grid.width != ENDLESS_SIDE); left++)
            copies[count++] =
                (Placement){UPRIGHT, {there.x - left * grid.width, there.y - up * grid.height}};
    return cells_place_copies(job, &pattern->cells, bounds, copies, count,
                              pattern_extent(pattern, there), moved);
}

static Status skip_cycles(Job *job, const Landmark *landmark, const Pattern *pattern, Rect bounds,
                          uint64_t *generations_left, Cells *moved)
{
    uint64_t period = landmark->generations_left - *generations_left;
    Wide cycles = *generations_left / period;
    *generations_left %= period;
    Point way = {wrap_way(cycles * (bounds.x - landmark->bounds.x), pattern->surface.grid.width),
                 wrap_way(cycles * (bounds.y - landmark->bounds.y), pattern->surface.grid.height)};
    return way.x || way.y ? move_round(job, pattern, bounds, way, moved) : STATUS_OK;
}

Status landmark_look(Job *job, Landmark *landmark, const Pattern *pattern,
                     uint64_t *generations_left, Cells *moved)
{
    *moved = (Cells){0};
    Rect bounds;
    bool returned = false;
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    if (landmark->looks)
        TRY(has_returned(job, landmark, pattern, bounds, &returned));
    if (returned) {
        landmark->looks = 0;
        return skip_cycles(job, landmark, pattern, bounds, generations_left, moved);
    }
    landmark->looks++;
    if (landmark->looks & (landmark->looks - 1))
        return STATUS_OK;
    landmark_free(job, landmark);
    landmark->bounds = bounds;
    landmark->generations_left = *generations_left;
    return cells_copy_as_tree(job, &pattern->cells, &landmark->cells);
}
