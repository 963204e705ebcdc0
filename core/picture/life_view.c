/*
 * Zoomed out, a tree is never expanded. The walk stops at a node whose cells lie in one dot, or
 * in two that are side by side: a node's bounds have a cell on each edge, so both dots are dark.
 * Only nodes around a corner between dots are opened further, and there is one such at each level.
 * So the cost follows the picture and the distinct nodes, never the population.
 */
#include "core/picture/life_view.h"

#include "core/base/memo.h"
#include "core/life/cells/square.h"
#include "core/picture/life_palette.h"
#include "core/picture/shading.h"
#include "core/picture/state_view.h"

typedef struct {
    Raster *raster;
    Rect viewport;
    const Cells *cells;
    Memo margins;
} View;

/* The dots that hold these cells, which must lie in the viewport. */
static Box dots_of(const View *view, Box cells)
{
    int64_t zoom = (int64_t)view->raster->layout.zoom, x = view->viewport.x, y = view->viewport.y;
    Box dots = {cells.left - x, cells.top - y, cells.right - x, cells.bottom - y};
    return zoom == 1
               ? dots
               : (Box){dots.left / zoom, dots.top / zoom, dots.right / zoom, dots.bottom / zoom};
}

static void darken(const View *view, Box dots)
{
    for (int64_t row = dots.top; row <= dots.bottom; row++)
        memset(raster_row(view->raster, (size_t)row) + dots.left, INK_ALIVE,
               (size_t)(dots.right - dots.left + 1));
}

static bool all_dark(const View *view, Box dots)
{
    for (int64_t row = dots.top; row <= dots.bottom; row++)
        for (int64_t column = dots.left; column <= dots.right; column++)
            if (raster_row(view->raster, (size_t)row)[column] != INK_ALIVE)
                return false;
    return true;
}

static Status draw_run(Job *job, void *view, Point start, int64_t length, uint8_t state)
{
    (void)state;
    darken(view, dots_of(view, (Box){start.x, start.y, start.x + length - 1, start.y}));
    return job_poll(job, 16);
}

static Status draw_leaf(Job *job, View *view, Square square)
{
    Leaf leaf = tree_leaf_cells(view->cells->tree, square.node);
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        for (unsigned row = leaf.rows[y]; row; row &= row - 1)
            TRY(draw_run(job, view, (Point){square.x + __builtin_ctz(row), square.y + y}, 1, 1));
    return STATUS_OK;
}

static Status draw_square(Job *job, View *view, Square square)
{
    if (square.node == EMPTY_NODE)
        return STATUS_OK;
    TRY(job_poll(job, 100));
    Box dots = dots_of(view, box_intersection(square_box(square), box_of(view->viewport)));
    bool small = dots.right - dots.left <= 1 && dots.bottom - dots.top <= 1;
    if (small && all_dark(view, dots))
        return STATUS_OK;
    if (square.level == LEAF_LEVEL)
        return draw_leaf(job, view, square);
    if (small) {
        Rect bounds;
        TRY(square_bounds(job, view->cells->tree, &view->margins, square, &bounds));
        dots = dots_of(view, box_of(bounds));
        if (dots.left == dots.right || dots.top == dots.bottom) {
            darken(view, dots);
            return STATUS_OK;
        }
    }
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(draw_square(job, view, square_child(view->cells->tree, square, quadrant)));
    return STATUS_OK;
}

static Status draw_tree(Job *job, View *view)
{
    Status status = draw_square(job, view, square_of_root(view->cells));
    memo_free(job, &view->margins);
    return status;
}

static Status draw_zoomed_out(Job *job, View *view)
{
    const Cells *cells = view->cells;
    if (cells_format(cells) == LEAF_BYTES)
        TRY(state_view_draw(job, cells, view->viewport, view->raster));
    else if (shading_is_estimated(cells, view->raster->layout.zoom))
        TRY(draw_tree(job, view));
    return shading_draw(job, cells, view->viewport, view->raster);
}

/* The walks over a tree need every cell to lie in the viewport. */
static Status crop_and_draw(Job *job, View view)
{
    Rect bounds = {0};
    if (view.cells->tree)
        TRY(cells_bounds(job, view.cells, &bounds));
    if (rect_is_empty(bounds) || box_holds(box_of(view.viewport), box_of(bounds)))
        return draw_zoomed_out(job, &view);
    Cells cropped;
    TRY(cells_crop(job, view.cells, view.viewport, &cropped));
    view.cells = &cropped;
    Status status = draw_zoomed_out(job, &view);
    cells_free(job, &cropped);
    return status;
}

Status life_view_draw(Job *job, const Cells *cells, Rect viewport, Raster *raster)
{
    for (size_t row = 0; row < raster->layout.rows; row++) {
        memset(raster_row(raster, row), INK_BLANK, raster->layout.columns);
        TRY(job_poll(job, raster->layout.columns));
    }
    View view = {.raster = raster, .viewport = viewport, .cells = cells};
    if (rect_is_empty(viewport))
        return STATUS_OK;
    if (raster->layout.zoom > 1)
        return crop_and_draw(job, view);
    return cells_format(cells) == LEAF_BYTES
               ? state_view_draw(job, cells, viewport, raster)
               : cells_visit_runs(job, cells, viewport, draw_run, &view);
}
