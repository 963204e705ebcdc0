/*
 * Zoomed out, the tree is never expanded: the walk skips each node whose cells lie in dots that
 * already have a colour. So the cost follows the picture, and not the population.
 */
#include "core/picture/state_view.h"

#include "core/life/cells/square.h"

/* Smaller squares are as quick to open as to measure. */
enum { MEASURED_LEVEL = 6 };

typedef struct {
    Raster *raster;
    Rect viewport;
    Tree *tree;
} View;

/* The dots that hold these cells, as far as they lie in the viewport. */
static Box dots_of(const View *view, Box cells)
{
    int64_t zoom = (int64_t)view->raster->layout.zoom, x = view->viewport.x, y = view->viewport.y;
    Box part = box_intersection(cells, box_of(view->viewport));
    return (Box){(part.left - x) / zoom, (part.top - y) / zoom, (part.right - x) / zoom,
                 (part.bottom - y) / zoom};
}

static uint8_t *dot_at(const View *view, int64_t column, int64_t row)
{
    return raster_row(view->raster, (size_t)row) + column;
}

static Status draw_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    const View *view = context;
    memset(dot_at(view, start.x - view->viewport.x, start.y - view->viewport.y),
           view->raster->state_inks[state], (size_t)length);
    return job_poll(job, 16);
}

static bool all_drawn(const View *view, Box dots)
{
    return *dot_at(view, dots.left, dots.top) && *dot_at(view, dots.right, dots.top) &&
           *dot_at(view, dots.left, dots.bottom) && *dot_at(view, dots.right, dots.bottom);
}

static void draw_leaf(const View *view, Square square)
{
    Leaf leaf = tree_leaf_cells(view->tree, square.node);
    for (int64_t y = 0; y < BYTE_LEAF_SIDE; y++) {
        for (int64_t x = 0; x < BYTE_LEAF_SIDE; x++) {
            if (!leaf.states[y][x])
                continue;
            Box dots = dots_of(view, box_of((Rect){square.x + x, square.y + y, 1, 1}));
            uint8_t *dot = dot_at(view, dots.left, dots.top);
            *dot = *dot ? *dot : view->raster->state_inks[leaf.states[y][x]];
        }
    }
}

/* Narrows a square's dots to those that its cells' bounds touch. */
static Status narrow(Job *job, const View *view, Square square, Box *dots)
{
    Rect bounds;
    Square centred = square_at_centre(square.node, square.level);
    TRY(cells_bounds(job, &(Cells){.tree = view->tree, square.node, square.level}, &bounds));
    bounds.x = square.x + (bounds.x - centred.x);
    bounds.y = square.y + (bounds.y - centred.y);
    *dots = dots_of(view, box_of(bounds));
    return STATUS_OK;
}

static Status draw_square(Job *job, const View *view, Square square)
{
    if (square.node == EMPTY_NODE)
        return STATUS_OK;
    TRY(job_poll(job, 200));
    Box dots = dots_of(view, square_box(square));
    bool small = dots.right - dots.left <= 1 && dots.bottom - dots.top <= 1;
    if (small && !all_drawn(view, dots) && square.level >= MEASURED_LEVEL &&
        (dots.left != dots.right || dots.top != dots.bottom))
        TRY(narrow(job, view, square, &dots));
    if (small && all_drawn(view, dots))
        return STATUS_OK;
    if (square.level == BYTE_LEAF_LEVEL) {
        draw_leaf(view, square);
        return STATUS_OK;
    }
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(draw_square(job, view, square_child(view->tree, square, quadrant)));
    return STATUS_OK;
}

Status state_view_draw(Job *job, const Cells *cells, Rect viewport, Raster *raster)
{
    View view = {raster, viewport, cells->tree};
    if (raster->layout.zoom == 1)
        return cells_visit_runs(job, cells, viewport, draw_run, &view);
    return draw_square(job, &view, square_of_root(cells));
}
