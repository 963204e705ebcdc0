/*
 * Drawing cells as dots, at a cost that follows the picture and a tree's distinct nodes, never the
 * population.
 *
 * Where a dot is one cell, the runs are simply drawn. Zoomed out, a dot has an ink and a shade, and
 * each comes from a pass of its own.
 *
 * The ink is that of the first cell that a walk over the tree finds in the dot. The walk skips a
 * node if all the dots that its cells' bounds touch have an ink. Bounds have a cell on each edge,
 * so if they touch only one or two dots, opening the node is sure to ink those. A node is opened in
 * vain only around a corner between four dots, and there is one such node at each level.
 *
 * The shade shows how full the dot is. On a board, and for small dots, the cells are counted. For
 * larger dots the walk stops at nodes that are no larger than a dot, and shares each one's
 * population by area among the dots that it overlaps.
 */
#include "core/picture/life_view.h"

#include "core/life/cells/square.h"

#include <math.h>
#include <stdlib.h>

/* The palette */

enum {
    PALER_SHADES_MAX = 11,
    PALEST_PERCENT = 40, /* Of the way from the background, so that a lone cell still shows. */
    GRID_PERCENT = 16,
};

static Colour colour_of(uint32_t rgb)
{
    return (Colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
}

static int distance(Colour a, Colour b)
{
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue);
}

/* Finds or adds the colour. */
static uint8_t ink_for(Raster *raster, Colour colour)
{
    for (unsigned ink = raster_first_own_ink(raster); ink < raster->colours; ink++)
        if (distance(raster->palette[ink], colour) == 0)
            return (uint8_t)ink;
    return raster_add_colour(raster, colour);
}

/* Adds as many paler shades of each ink as the palette has room for. */
static void add_shades(LifeInks *inks, Raster *raster)
{
    unsigned room = (PALETTE_MAX - raster->colours) / inks->count;
    inks->paler_shades = MIN(room, (unsigned)PALER_SHADES_MAX);
    for (unsigned shade = 1; shade <= inks->paler_shades; shade++) {
        unsigned percent = 100 - (100 - PALEST_PERCENT) * shade / inks->paler_shades;
        for (unsigned ink = INK_FIRST_OWN; ink < INK_FIRST_OWN + inks->count; ink++)
            raster_add_colour(raster, colour_between(raster->palette[INK_BLANK],
                                                     raster->palette[ink], percent, 100));
    }
}

LifeInks life_view_set_palette(const Rule *rule, const PictureStyle *style, Raster *raster)
{
    uint32_t colours[STATES_MAX];
    rule_colours(rule, colours);
    memcpy(colours, style->colours, style->colour_count * sizeof *colours);

    Colour blank = colour_of(colours[0]), white = colour_of(0xFFFFFF);
    bool is_dark = distance(blank, white) > distance(blank, (Colour){0});
    raster->palette[INK_BLANK] = blank;
    raster->palette[INK_GRID] =
        colour_between(blank, is_dark ? white : (Colour){0}, GRID_PERCENT, 100);
    LifeInks inks = {0};
    for (unsigned state = 1; state < rule_states(rule); state++)
        inks.of_state[state] = ink_for(raster, colour_of(colours[state]));
    inks.count = raster->colours - raster_first_own_ink(raster);
    if (raster->layout.zoom > 1)
        add_shades(&inks, raster);
    return inks;
}

/* Inking the dots */

/* Smaller squares are as quick to open as to find the bounds of. */
enum { LEAST_MEASURED_LEVEL = 5 };

typedef struct {
    const Cells *cells; /* Zoomed out, all of a tree's cells lie in the viewport. */
    Rect viewport;
    const LifeInks *inks;
    Raster *raster;
    float *populations; /* Of each dot. */
    Memo bounds_memo, population_memo;
} View;

static uint8_t *dot_at(const View *view, int64_t column, int64_t row)
{
    return raster_row(view->raster, (size_t)row) + column;
}

/* Draws a run in a picture where a dot is one cell. */
static Status ink_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    const View *view = context;
    memset(dot_at(view, start.x - view->viewport.x, start.y - view->viewport.y),
           view->inks->of_state[state], (size_t)length);
    return job_poll(job, 16);
}

/* The dots that hold these cells, which must lie in the viewport. */
static Box dots_of(const View *view, Box cells)
{
    int64_t zoom = (int64_t)view->raster->layout.zoom, x = view->viewport.x, y = view->viewport.y;
    return (Box){(cells.left - x) / zoom, (cells.top - y) / zoom, (cells.right - x) / zoom,
                 (cells.bottom - y) / zoom};
}

/* The box must span at most two by two dots. */
static bool all_inked(const View *view, Box dots)
{
    return *dot_at(view, dots.left, dots.top) && *dot_at(view, dots.right, dots.top) &&
           *dot_at(view, dots.left, dots.bottom) && *dot_at(view, dots.right, dots.bottom);
}

static Status ink_leaf(Job *job, const View *view, Square square)
{
    LeafFormat format = cells_format(view->cells);
    Leaf leaf = tree_leaf_cells(view->cells->tree, square.node);
    for (unsigned y = 0; y < leaf_side(format); y++)
        for (unsigned live = leaf_live_row(format, &leaf, y); live; live &= live - 1) {
            unsigned x = (unsigned)__builtin_ctz(live);
            Box dots = dots_of(view, (Box){square.x + x, square.y + y, square.x + x, square.y + y});
            uint8_t *dot = dot_at(view, dots.left, dots.top);
            if (*dot == INK_BLANK)
                *dot = view->inks->of_state[leaf_state(format, &leaf, x, y)];
        }
    return job_poll(job, 40 * leaf_side(format));
}

/* Tries to do without opening a branch that lies within two by two dots. */
static Status ink_by_bounds(Job *job, View *view, Square square, Box dots, bool *done)
{
    if (dots.left != dots.right || dots.top != dots.bottom) {
        Rect bounds;
        TRY(square_bounds(job, view->cells->tree, &view->bounds_memo, square, &bounds));
        dots = dots_of(view, box_of(bounds));
    }
    /* With only one ink, it is enough to know that a dot has some cell. */
    if (view->inks->count == 1 && (dots.left == dots.right || dots.top == dots.bottom))
        *dot_at(view, dots.left, dots.top) = *dot_at(view, dots.right, dots.bottom) = INK_FIRST_OWN;
    *done = all_inked(view, dots);
    return STATUS_OK;
}

static Status ink_square(Job *job, View *view, Square square)
{
    if (square.node == EMPTY_NODE)
        return STATUS_OK;
    TRY(job_poll(job, 100));
    const Tree *tree = view->cells->tree;
    Box dots = dots_of(view, box_intersection(square_box(square), box_of(view->viewport)));
    bool is_small = dots.right - dots.left <= 1 && dots.bottom - dots.top <= 1;
    if (is_small && all_inked(view, dots))
        return STATUS_OK;
    if (square.level == tree->leaf_level)
        return ink_leaf(job, view, square);
    bool done = false;
    if (is_small && square.level >= LEAST_MEASURED_LEVEL)
        TRY(ink_by_bounds(job, view, square, dots, &done));
    for (unsigned quadrant = 0; quadrant < QUADRANTS && !done; quadrant++)
        TRY(ink_square(job, view, square_child(tree, square, quadrant)));
    return STATUS_OK;
}

/* Counting each dot's cells */

/* In dots up to this side, or up to a leaf's, an estimate would be too coarse. */
enum { COUNTED_ZOOM_MAX = 7 };

static bool populations_are_exact(const View *view)
{
    const Tree *tree = view->cells->tree;
    return !tree ||
           view->raster->layout.zoom <= MAX(leaf_side(tree->format), (unsigned)COUNTED_ZOOM_MAX);
}

/* Counts up to 64 cells of a row. (x, y) is the first, from the viewport's top-left. */
static void count_word(const View *view, uint64_t x, uint64_t y, uint64_t word)
{
    const Layout *layout = &view->raster->layout;
    uint64_t zoom = layout->zoom;
    float *population = view->populations + y / zoom * layout->columns + x / zoom;
    for (uint64_t width = zoom - x % zoom; word; width = zoom) {
        *population++ += (float)count_bits(width < 64 ? word & ~(UINT64_MAX << width) : word);
        word = width < 64 ? word >> width : 0;
    }
}

static Status count_board(Job *job, const View *view)
{
    Box part = board_box_in(view->cells, view->viewport);
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++) {
        for (int64_t x = part.left; x <= part.right; x += 64)
            count_word(view, (uint64_t)(x - view->viewport.x), (uint64_t)(y - view->viewport.y),
                       board_word(view->cells, x, y, part.right));
        TRY(job_poll(job, 32 + (uint64_t)(part.right - part.left)));
    }
    return STATUS_OK;
}

static Status count_leaf(Job *job, void *context, Point corner, const Leaf *leaf)
{
    const View *view = context;
    LeafFormat format = cells_format(view->cells);
    int64_t x = corner.x - view->viewport.x, y = corner.y - view->viewport.y;
    int64_t overhang = MAX(-x, 0);
    for (unsigned row = 0; row < leaf_side(format); row++) {
        unsigned live = leaf_live_row(format, leaf, row);
        if (live)
            count_word(view, (uint64_t)(x + overhang), (uint64_t)(y + row), live >> overhang);
    }
    return job_poll(job, 25 * leaf_side(format));
}

/* How a span of cells, which is no longer than a dot, falls into one dot and the next. */
typedef struct {
    size_t dot;
    float shares[2];
} Split;

static Split split_span(int64_t first, int64_t last, uint64_t zoom)
{
    uint64_t length = (uint64_t)(last - first) + 1;
    uint64_t in_first = MIN(length, zoom - (uint64_t)first % zoom);
    return (Split){(uint64_t)first / zoom,
                   {(float)in_first / (float)length, (float)(length - in_first) / (float)length}};
}

static Status estimate_square(Job *job, View *view, Square square)
{
    if (square.node == EMPTY_NODE)
        return STATUS_OK;
    TRY(job_poll(job, 100));
    const Layout *layout = &view->raster->layout;
    const Tree *tree = view->cells->tree;
    uint64_t zoom = layout->zoom;
    if (UINT64_C(1) << square.level > zoom) {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(estimate_square(job, view, square_child(tree, square, quadrant)));
        return STATUS_OK;
    }
    Wide population = 0;
    TRY(square_population(job, tree, &view->population_memo, square, &population));
    Box part = box_intersection(square_box(square), box_of(view->viewport));
    Split across = split_span(part.left - view->viewport.x, part.right - view->viewport.x, zoom);
    Split down = split_span(part.top - view->viewport.y, part.bottom - view->viewport.y, zoom);
    for (size_t y = 0; y < 2 && down.shares[y] > 0; y++)
        for (size_t x = 0; x < 2 && across.shares[x] > 0; x++)
            view->populations[(down.dot + y) * layout->columns + across.dot + x] +=
                (float)population * down.shares[y] * across.shares[x];
    return STATUS_OK;
}

/* Shading */

/* The square root spreads out the low densities, which are the usual ones in Life. */
static uint8_t shaded(const LifeInks *inks, unsigned ink, float density)
{
    float paleness = 1.F - sqrtf(fminf(density, 1.F));
    unsigned shade = (unsigned)lroundf(paleness * (float)inks->paler_shades);
    return (uint8_t)(ink + shade * inks->count);
}

/* If the dots have not been inked, each one with a population takes the ink of state 1. */
static Status shade_dots(Job *job, const View *view, bool are_inked)
{
    const Layout *layout = &view->raster->layout;
    size_t columns = layout->columns;
    float area = (float)layout->zoom * (float)layout->zoom;
    for (size_t row = 0; row < layout->rows; row++) {
        const float *populations = view->populations + row * columns;
        uint8_t *dots = raster_row(view->raster, row);
        for (size_t i = 0; i < columns; i++)
            if (are_inked ? dots[i] != INK_BLANK : populations[i] > 0)
                dots[i] = shaded(view->inks, are_inked ? dots[i] : view->inks->of_state[1],
                                 populations[i] / area);
        TRY(job_poll(job, 4 * columns));
    }
    return STATUS_OK;
}

static Status ink_and_shade(Job *job, View *view)
{
    const Cells *cells = view->cells;
    bool is_exact = populations_are_exact(view);
    /* Exact populations tell which dots have cells, which is all that a single ink needs. */
    bool needs_inking = cells->tree && (!is_exact || view->inks->count > 1);
    if (needs_inking)
        TRY(ink_square(job, view, square_of_root(cells)));
    if (!cells->tree)
        TRY(count_board(job, view));
    else if (is_exact)
        TRY(cells_visit_leaves(job, cells, view->viewport, count_leaf, view));
    else
        TRY(estimate_square(job, view, square_of_root(cells)));
    return shade_dots(job, view, needs_inking);
}

static Status draw_zoomed_out(Job *job, View view)
{
    const Layout *layout = &view.raster->layout;
    view.populations = job_alloc_zeroed(job, layout->rows * layout->columns, sizeof(float));
    Status status = view.populations ? ink_and_shade(job, &view) : STATUS_NO_MEMORY;
    memo_free(job, &view.bounds_memo);
    memo_free(job, &view.population_memo);
    job_free(job, view.populations);
    return status;
}

/* The walks over a tree need every cell to lie in the viewport. */
static Status crop_and_draw(Job *job, View view)
{
    Rect bounds = {0};
    if (view.cells->tree)
        TRY(cells_bounds(job, view.cells, &bounds));
    if (rect_is_empty(bounds) || box_holds(box_of(view.viewport), box_of(bounds)))
        return draw_zoomed_out(job, view);
    Cells cropped;
    TRY(cells_crop(job, view.cells, view.viewport, &cropped));
    view.cells = &cropped;
    Status status = draw_zoomed_out(job, view);
    cells_free(job, &cropped);
    return status;
}

Status life_view_draw(Job *job, const Cells *cells, Rect viewport, const LifeInks *inks,
                      Raster *raster)
{
    for (size_t row = 0; row < raster->layout.rows; row++) {
        memset(raster_row(raster, row), INK_BLANK, raster->layout.columns);
        TRY(job_poll(job, raster->layout.columns));
    }
    View view = {.raster = raster, .viewport = viewport, .cells = cells, .inks = inks};
    if (rect_is_empty(viewport))
        return STATUS_OK;
    if (raster->layout.zoom > 1)
        return crop_and_draw(job, view);
    return cells_visit_runs(job, cells, viewport, ink_run, &view);
}
