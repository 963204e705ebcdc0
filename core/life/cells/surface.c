/*
 * Joined edges. A place outside the grid shows the state of some cell inside it, which is its
 * source. surface_source() is the one statement of that map for every topology. An engine that
 * fills a halo wants it for whole boxes, so surface_visit_pieces() cuts a box into parts within
 * which the map is a plain move, or a line that is turned or reversed.
 */
#include "core/life/cells/surface.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/*
 * Where a place lies along a pair of joined edges, once it has crossed them often enough to bring
 * its other coordinate, `across`, onto the grid. `depth` is the distance between the edges.
 */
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

typedef struct {
    const Surface *surface;
    PieceVisitor *visit;
    void *context;
} Cutter;

static Status visit_moved(Job *job, const Cutter *cutter, Box at, int64_t dx, int64_t dy)
{
    SurfacePiece piece = {.at = at, .is_straight = true};
    piece.source = (Box){at.left + dx, at.top + dy, at.right + dx, at.bottom + dy};
    return cutter->visit(job, cutter->context, &piece);
}

/*
 * A line just outside an edge maps to one line of the grid, or to two if a shift wraps it around.
 * Bisection finds the break.
 */
static Status visit_line(Job *job, const Cutter *cutter, Box at)
{
    Point along = {at.right > at.left, at.bottom > at.top}, first, second, last;
    int64_t steps = at.right - at.left + at.bottom - at.top;
    if (surface_source(cutter->surface, (Point){at.left, at.top}, &first) &&
        surface_source(cutter->surface, (Point){at.left + along.x, at.top + along.y}, &second) &&
        surface_source(cutter->surface, (Point){at.right, at.bottom}, &last)) {
        Point step = {second.x - first.x, second.y - first.y};
        if (llabs(step.x) <= 1 && llabs(step.y) <= 1 && last.x == first.x + steps * step.x &&
            last.y == first.y + steps * step.y) {
            Box source = {MIN(first.x, last.x), MIN(first.y, last.y), MAX(first.x, last.x),
                          MAX(first.y, last.y)};
            bool is_straight = step.x == along.x && step.y == along.y;
            return cutter->visit(job, cutter->context,
                                 &(SurfacePiece){at, source, is_straight, first, step});
        }
    }
    if (!steps)
        return STATUS_OK;
    Point middle = {at.left + along.x * (steps / 2), at.top + along.y * (steps / 2)};
    TRY(visit_line(job, cutter, (Box){at.left, at.top, middle.x, middle.y}));
    return visit_line(job, cutter,
                      (Box){middle.x + along.x, middle.y + along.y, at.right, at.bottom});
}

Status surface_visit_pieces(Job *job, const Surface *surface, Box box, PieceVisitor *visit,
                            void *context)
{
    Cutter cutter = {surface, visit, context};
    Box grid = surface_box(surface);
    TRY(visit_moved(job, &cutter, box_intersection(box, grid), 0, 0));
    if (box_holds(grid, box) || surface->topology == TOPOLOGY_BOUNDED)
        return STATUS_OK;
    bool is_plain_torus = surface->topology == TOPOLOGY_TORUS && !surface->joins.top_bottom.shift &&
                          !surface->joins.left_right.shift;
    const int64_t columns[] = {box.left, grid.left, grid.right + 1, box.right + 1};
    const int64_t rows[] = {box.top, grid.top, grid.bottom + 1, box.bottom + 1};
    for (int64_t j = 0; j < 3; j++)
        for (int64_t i = 0; i < 3; i++) {
            Box part = box_intersection(
                box, (Box){columns[i], rows[j], columns[i + 1] - 1, rows[j + 1] - 1});
            if (box_is_empty(part) || (i == 1 && j == 1))
                continue;
            TRY(is_plain_torus ? visit_moved(job, &cutter, part, (1 - i) * surface->grid.width,
                                             (1 - j) * surface->grid.height)
                               : visit_line(job, &cutter, part));
        }
    return STATUS_OK;
}
