/*
 * A board's cells are counted, and so are a tree's while a dot is no larger than a leaf. Further
 * out, the walk stops at nodes no larger than a dot, and shares each one's population among the
 * dots that it overlaps, by area. So the cost follows the picture, however vast the pattern.
 */
#include "core/picture/shading.h"

#include "core/life/cells/square.h"
#include "core/picture/life_palette.h"

#include <math.h>

typedef struct {
    const Cells *cells;
    Rect viewport;
    Layout layout;
    float *counts; /* Of each dot's live cells. */
    Memo populations;
} Tally;

bool shading_is_estimated(const Cells *cells, uint64_t zoom)
{
    return cells_format(cells) == LEAF_BYTES || (cells->tree && zoom > LEAF_SIDE);
}

/* Adds up to 64 cells of a row, counted from the viewport's corner. */
static void count_word(const Tally *tally, uint64_t x, uint64_t y, uint64_t word)
{
    uint64_t zoom = tally->layout.zoom;
    float *count = tally->counts + y / zoom * tally->layout.columns + x / zoom;
    for (uint64_t width = zoom - x % zoom; word; width = zoom) {
        *count++ += (float)count_bits(width < 64 ? word & ~(UINT64_MAX << width) : word);
        word = width < 64 ? word >> width : 0;
    }
}

static Status count_board(Job *job, const Tally *tally)
{
    Box part = board_box_in(tally->cells, tally->viewport);
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++) {
        for (int64_t x = part.left; x <= part.right; x += 64)
            count_word(tally, (uint64_t)(x - tally->viewport.x), (uint64_t)(y - tally->viewport.y),
                       board_word(tally->cells, x, y, part.right));
        TRY(job_poll(job, 32 + (uint64_t)(part.right - part.left)));
    }
    return STATUS_OK;
}

static Status count_leaf(Job *job, void *context, Point corner, const Leaf *leaf)
{
    const Tally *tally = context;
    int64_t x = corner.x - tally->viewport.x, y = corner.y - tally->viewport.y;
    int64_t overhang = MAX(-x, 0);
    for (int64_t row = 0; row < LEAF_SIDE; row++)
        if (leaf->rows[row])
            count_word(tally, (uint64_t)(x + overhang), (uint64_t)(y + row),
                       leaf->rows[row] >> overhang);
    return job_poll(job, 400);
}

static void count_state_leaf(const Tally *tally, Square square)
{
    Leaf leaf = tree_leaf_cells(tally->cells->tree, square.node);
    for (int64_t y = 0; y < BYTE_LEAF_SIDE; y++)
        for (int64_t x = 0; x < BYTE_LEAF_SIDE; x++)
            if (leaf.states[y][x])
                count_word(tally, (uint64_t)(square.x + x - tally->viewport.x),
                           (uint64_t)(square.y + y - tally->viewport.y), 1);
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

static Status share_square(Job *job, Tally *tally, Square square)
{
    if (square.node == EMPTY_NODE)
        return STATUS_OK;
    TRY(job_poll(job, 100));
    uint64_t zoom = tally->layout.zoom;
    const Tree *tree = tally->cells->tree;
    bool has_states = cells_format(tally->cells) == LEAF_BYTES;
    if (has_states && square.level == BYTE_LEAF_LEVEL) {
        count_state_leaf(tally, square);
        return STATUS_OK;
    }
    if (UINT64_C(1) << square.level > zoom) {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(share_square(job, tally, square_child(tree, square, quadrant)));
        return STATUS_OK;
    }
    Wide population = 0;
    TRY(square_population(job, tree, &tally->populations, square, &population));
    Box part = box_intersection(square_box(square), box_of(tally->viewport));
    Split across = split_span(part.left - tally->viewport.x, part.right - tally->viewport.x, zoom);
    Split down = split_span(part.top - tally->viewport.y, part.bottom - tally->viewport.y, zoom);
    for (size_t y = 0; y < 2 && down.shares[y] > 0; y++)
        for (size_t x = 0; x < 2 && across.shares[x] > 0; x++)
            tally->counts[(down.dot + y) * tally->layout.columns + across.dot + x] +=
                (float)population * down.shares[y] * across.shares[x];
    return STATUS_OK;
}

/* The square root spreads out the low densities, which are the usual ones in Life. */
static uint8_t shaded(const Raster *raster, unsigned ink, float density)
{
    float paleness = 1.F - sqrtf(fminf(density, 1.F));
    unsigned shade = (unsigned)lroundf(paleness * (float)raster->paler_shades);
    return (uint8_t)(ink + shade * raster->shade_stride);
}

static Status count_and_draw(Job *job, Tally *tally, Raster *raster)
{
    const Cells *cells = tally->cells;
    const Layout *layout = &tally->layout;
    bool is_estimated = shading_is_estimated(cells, layout->zoom);
    TRY(is_estimated  ? share_square(job, tally, square_of_root(cells))
        : cells->tree ? cells_visit_leaves(job, cells, tally->viewport, count_leaf, tally)
                      : count_board(job, tally));
    float area = (float)layout->zoom * (float)layout->zoom;
    for (size_t row = 0; row < layout->rows; row++) {
        const float *counts = tally->counts + row * layout->columns;
        uint8_t *dots = raster_row(raster, row);
        for (size_t i = 0; i < layout->columns; i++)
            if (is_estimated ? dots[i] != INK_BLANK : counts[i] > 0)
                dots[i] = shaded(raster, is_estimated ? dots[i] : INK_ALIVE, counts[i] / area);
        TRY(job_poll(job, 4 * layout->columns));
    }
    return STATUS_OK;
}

Status shading_draw(Job *job, const Cells *cells, Rect viewport, Raster *raster)
{
    Tally tally = {.cells = cells, .viewport = viewport, .layout = raster->layout};
    tally.counts = job_alloc_zeroed(job, tally.layout.rows * tally.layout.columns, sizeof(float));
    Status status = tally.counts ? count_and_draw(job, &tally, raster) : STATUS_NO_MEMORY;
    memo_free(job, &tally.populations);
    job_free(job, tally.counts);
    return status;
}
