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
    return rule_has_tree(rule) && !rule_has_b0(rule) &&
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
    Rect window = {frame.x - margin, frame.y - margin, frame.width + 2 * margin,
                   frame.height + 2 * margin};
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
