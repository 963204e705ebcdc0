/*
 * Each way to join edges is a wallpaper pattern, which covers the plane with copies of the grid. A
 * torus moves them, a Klein bottle and a cross-surface mirror every other one, and a sphere turns
 * them about its corners. If the rule does not tell the copies apart, they stay copies for ever.
 */
#include "core/life/engine/unfolding.h"

#include "core/life/cells/placer.h"

/* A shifted row of images needs more than three to cover the three in the middle. */
enum { IMAGES_AWAY = 2, IMAGES_MAX = (2 * IMAGES_AWAY + 1) * (2 * IMAGES_AWAY + 1) };

/* A grid must lie in a square of this side about the origin, for its images to fit the plane. */
#define NEAR_SIDE (INT64_C(1) << 61)

int64_t unfolding_lap(const Surface *surface)
{
    return MIN(surface->grid.width, surface->grid.height);
}

static bool rule_suits(const Rule *rule, Topology topology)
{
    return rule_steps_leaves(rule) && !rule_has_b0(rule) &&
           (topology == TOPOLOGY_TORUS || rule_is_isotropic(rule));
}

bool unfolding_is_exact(const Pattern *pattern, Rect bounds)
{
    Rect near = {-NEAR_SIDE / 2, -NEAR_SIDE / 2, NEAR_SIDE, NEAR_SIDE};
    return pattern->surface.topology != TOPOLOGY_BOUNDED &&
           pattern->surface.topology != TOPOLOGY_INFINITE &&
           rect_contains(near, pattern_extent(pattern, bounds)) &&
           rule_suits(&pattern->rule, pattern->surface.topology);
}

static int64_t slip(Join join, int64_t crossings)
{
    return join.shift * (join.twisted ? crossings & 1 : crossings);
}

/* The image that lies so many grids across and down. */
static Placement place_image(const Pattern *pattern, Rect frame, int64_t across, int64_t down)
{
    Joins joins = pattern->surface.joins;
    bool odd_column = across & 1, odd_row = down & 1;
    bool mirrors_all = pattern->surface.topology == TOPOLOGY_CROSS_SURFACE ||
                       pattern->surface.topology == TOPOLOGY_SPHERE;
    int8_t x = odd_row && (mirrors_all || joins.top_bottom.twisted) ? -1 : 1;
    int8_t y = odd_column && (mirrors_all || joins.left_right.twisted) ? -1 : 1;
    Orientation orientation = {.xx = x, .yy = y};
    if (pattern->surface.topology == TOPOLOGY_SPHERE && odd_column != odd_row)
        orientation = (Orientation){.xy = y, .yx = x};
    return (Placement){orientation,
                       {frame.x + across * frame.width - slip(joins.top_bottom, down),
                        frame.y + down * frame.height - slip(joins.left_right, across)}};
}

Status unfold(Job *job, const Pattern *pattern, Rect bounds, int64_t margin, Cells *unfolded)
{
    Rect frame = pattern_extent(pattern, bounds);
    bool endless_x = pattern->surface.grid.width == ENDLESS_SIDE;
    bool endless_y = pattern->surface.grid.height == ENDLESS_SIDE;
    Rect window = rect_with_margin(frame, margin);
    Placement images[IMAGES_MAX];
    size_t count = 0;
    int64_t columns = endless_x ? 0 : IMAGES_AWAY, rows = endless_y ? 0 : IMAGES_AWAY;
    for (int64_t down = -rows; down <= rows; down++)
        for (int64_t across = -columns; across <= columns; across++) {
            Placement image = place_image(pattern, frame, across, down);
            Rect covered = {image.corner.x, image.corner.y, frame.width, frame.height};
            if (!box_is_empty(box_intersection(box_of(covered), box_of(window))))
                images[count++] = image;
        }
    return cells_place_copies(job, &pattern->cells, frame, images, count, window, unfolded);
}

/* The search for a cycle */

/* Only a torus without a shift looks the same from every place. */
static bool may_drift(const Pattern *pattern, Rect bounds)
{
    return pattern->surface.topology == TOPOLOGY_TORUS &&
           !pattern->surface.joins.top_bottom.shift && !pattern->surface.joins.left_right.shift &&
           unfolding_is_exact(pattern, bounds);
}

static Status has_returned(Job *job, const CycleCheckpoint *checkpoint, const Pattern *pattern,
                           Rect bounds, bool *returned)
{
    Rect then = checkpoint->bounds;
    *returned = false;
    if (rect_equals(then, bounds))
        return cells_equal(job, &pattern->cells, &checkpoint->cells, returned);
    if (then.width != bounds.width || then.height != bounds.height || !may_drift(pattern, then) ||
        !may_drift(pattern, bounds))
        return STATUS_OK;
    Cells moved;
    Placement here = {UPRIGHT, {bounds.x, bounds.y}};
    TRY(cells_place_copies(job, &checkpoint->cells, then, &here, 1, bounds, &moved));
    Status status = cells_equal(job, &pattern->cells, &moved, returned);
    cells_free(job, &moved);
    return status;
}

/* What is left of a shift after all whole laps, going forward. */
static int64_t wrap_shift(Wide shift, int64_t side)
{
    return side == ENDLESS_SIDE ? (int64_t)shift : floor_mod(shift, side);
}

/* What leaves the grid on the right or at the bottom comes in at the other side. */
static Status move_round(Job *job, const Pattern *pattern, Rect bounds, Point shift, Cells *moved)
{
    Rect grid = pattern->surface.grid,
         there = {bounds.x + shift.x, bounds.y + shift.y, bounds.width, bounds.height};
    Placement copies[QUADRANTS];
    size_t count = 0;
    for (int64_t up = 0; up <= (grid.height != ENDLESS_SIDE); up++)
        for (int64_t left = 0; left <= (grid.width != ENDLESS_SIDE); left++)
            copies[count++] =
                (Placement){UPRIGHT, {there.x - left * grid.width, there.y - up * grid.height}};
    return cells_place_copies(job, &pattern->cells, bounds, copies, count,
                              pattern_extent(pattern, there), moved);
}

static Status skip_cycles(Job *job, const CycleCheckpoint *checkpoint, const Pattern *pattern,
                          Rect bounds, uint64_t *generations_left, Cells *moved)
{
    uint64_t period = checkpoint->generations_left - *generations_left;
    Wide cycles = *generations_left / period;
    *generations_left %= period;
    Point shift = {
        wrap_shift(cycles * (bounds.x - checkpoint->bounds.x), pattern->surface.grid.width),
        wrap_shift(cycles * (bounds.y - checkpoint->bounds.y), pattern->surface.grid.height)};
    return shift.x || shift.y ? move_round(job, pattern, bounds, shift, moved) : STATUS_OK;
}

Status cycle_checkpoint_compare(Job *job, CycleCheckpoint *checkpoint, const Pattern *pattern,
                                uint64_t *generations_left, Cells *moved)
{
    *moved = (Cells){0};
    Rect bounds;
    bool returned = false;
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    if (checkpoint->comparisons)
        TRY(has_returned(job, checkpoint, pattern, bounds, &returned));
    if (returned) {
        checkpoint->comparisons = 0;
        return skip_cycles(job, checkpoint, pattern, bounds, generations_left, moved);
    }
    checkpoint->comparisons++;
    if (checkpoint->comparisons & (checkpoint->comparisons - 1))
        return STATUS_OK;
    cycle_checkpoint_free(job, checkpoint);
    checkpoint->bounds = bounds;
    checkpoint->generations_left = *generations_left;
    return cells_copy_as_tree(job, &pattern->cells, &checkpoint->cells);
}
