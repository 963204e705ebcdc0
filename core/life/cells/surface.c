#include "core/life/cells/surface.h"

#include <inttypes.h>
#include <stdio.h>

/* Where a place along an edge comes to lie, after `across` has been brought onto the grid. */
static Wide cross(Join join, Wide along, int64_t edge_length, int64_t across, int64_t depth)
{
    Wide crossings = (across - (Wide)floor_mod(across, depth)) / depth;
    /* A twisted edge is shifted as bgolly 3.3 does it. Golly's help draws the other direction. */
    if (join.twisted && crossings % 2)
        return edge_length - 1 - along - join.shift;
    return join.twisted ? along : along + crossings * join.shift;
}

static Point on_torus_or_klein_bottle(Joins joins, int64_t width, int64_t height, Point place)
{
    return (Point){floor_mod(cross(joins.top_bottom, place.x, width, place.y, height), width),
                   floor_mod(cross(joins.left_right, place.y, height, place.x, width), height)};
}

bool surface_source(const Surface *surface, Point place, Point *source)
{
    Rect grid = surface->grid;
    *source = place;
    if (surface->topology == TOPOLOGY_INFINITE)
        return true;
    if (!coordinate_fits(place.x) || !coordinate_fits(place.y))
        return false;
    Point at = {place.x - grid.x, place.y - grid.y};
    Point nearest = {MIN(MAX(at.x, 0), grid.width - 1), MIN(MAX(at.y, 0), grid.height - 1)};
    bool beside = at.x != nearest.x, above_or_below = at.y != nearest.y;
    if (!beside && !above_or_below)
        return true;
    if (surface->topology == TOPOLOGY_BOUNDED)
        return false;
    if (surface->topology == TOPOLOGY_TORUS || surface->topology == TOPOLOGY_KLEIN)
        at = on_torus_or_klein_bottle(surface->joins, grid.width, grid.height, at);
    else if (beside && above_or_below)
        at = nearest;
    else if (surface->topology == TOPOLOGY_CROSS_SURFACE)
        at = (Point){grid.width - 1 - nearest.x, grid.height - 1 - nearest.y};
    else /* A sphere joins its top to its left, and its right to its bottom. */
        at = (Point){nearest.y, nearest.x};
    *source = (Point){grid.x + at.x, grid.y + at.y};
    return true;
}

Box surface_box(const Surface *surface)
{
    const int64_t far = COORDINATE_MAX + COORDINATE_MAX / 2;
    Box box = {-far, -far, far, far}, grid = box_of(surface->grid);
    if (surface->topology == TOPOLOGY_INFINITE)
        return box;
    bool across = surface->grid.width != ENDLESS_SIDE, down = surface->grid.height != ENDLESS_SIDE;
    return (Box){across ? grid.left : -far, down ? grid.top : -far, across ? grid.right : far,
                 down ? grid.bottom : far};
}

GridDescription describe_grid(Rect grid)
{
    GridDescription text;
    if (grid.width == ENDLESS_SIDE)
        snprintf(text.string, sizeof text.string, "grid, whose rows are %" PRId64 " to %" PRId64,
                 grid.y, grid.y + grid.height - 1);
    else if (grid.height == ENDLESS_SIDE)
        snprintf(text.string, sizeof text.string, "grid, whose columns are %" PRId64 " to %" PRId64,
                 grid.x, grid.x + grid.width - 1);
    else
        snprintf(text.string, sizeof text.string,
                 "%" PRId64 "x%" PRId64 " grid, whose top-left is (%" PRId64 ", %" PRId64 ")",
                 grid.width, grid.height, grid.x, grid.y);
    return text;
}
