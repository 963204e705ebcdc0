/*
 * Each way to join edges is a wallpaper pattern, which covers the plane with copies of the grid. A
 * torus moves them, a Klein bottle and a cross-surface mirror every other one, and a sphere turns
 * them about its corners. If the rule does not tell the copies apart, they stay copies for ever.
 */
#include "core/life/engine/unfolding.h"

#include "core/life/cells/mosaic.h"

/* A shifted row of images needs more than three to cover the three in the middle. */
enum { IMAGES_AWAY = 2, IMAGES_MAX = (2 * IMAGES_AWAY + 1) * (2 * IMAGES_AWAY + 1) };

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
    Rect near = {-MOSAIC_REACH / 2, -MOSAIC_REACH / 2, MOSAIC_REACH, MOSAIC_REACH};
    return pattern->topology != TOPOLOGY_BOUNDED && pattern->topology != TOPOLOGY_INFINITE &&
           rect_contains(near, pattern_extent(pattern, bounds)) &&
           rule_suits(&pattern->rule, pattern->topology);
}

static int64_t slip(Join join, int64_t crossings)
{
    return join.shift * (join.twisted ? crossings & 1 : crossings);
}

/* The image that lies so many grids across and down. */
static Placement place_image(const Pattern *pattern, Rect frame, int64_t across, int64_t down)
{
    Joins joins = pattern->joins;
    bool odd_column = across & 1, odd_row = down & 1;
    Flips flips = {.mirrored_x = odd_row && joins.top_bottom.twisted,
                   .mirrored_y = odd_column && joins.left_right.twisted};
    if (pattern->topology == TOPOLOGY_CROSS_SURFACE)
        flips = (Flips){.mirrored_x = odd_row, .mirrored_y = odd_column};
    if (pattern->topology == TOPOLOGY_SPHERE)
        flips = (Flips){odd_column != odd_row, odd_column, odd_row};
    return (Placement){flips,
                       {frame.x + across * frame.width - slip(joins.top_bottom, down),
                        frame.y + down * frame.height - slip(joins.left_right, across)}};
}

Status unfold(Job *job, const Pattern *pattern, Rect bounds, int64_t margin, Cells *unfolded)
{
    Rect frame = pattern_extent(pattern, bounds);
    bool endless_x = pattern->grid.width == ENDLESS_SIDE;
    bool endless_y = pattern->grid.height == ENDLESS_SIDE;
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
    return mosaic_make(job, &pattern->cells, frame, images, count, window, unfolded);
}
