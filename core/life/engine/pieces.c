#include "core/life/engine/pieces.h"

#include <stdlib.h>

typedef struct {
    const Surface *surface;
    PieceVisitor *visit;
    void *context;
} Cutter;

static Status visit_moved(Job *job, const Cutter *cutter, Box at, int64_t dx, int64_t dy)
{
    Piece piece = {.at = at, .is_straight = true};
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
                                 &(Piece){at, source, is_straight, first, step});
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
