/* A scanline flood fill. It takes a span of fresh cells in a row at once, a word at a time. */
#include "core/oranges/search/regions.h"

#include "core/oranges/search/search.h"

typedef struct {
    uint32_t row, left, end;
} Span;

typedef struct {
    GridGraph graph;
    const CellGrid *grid;
    BitGrid rest; /* The fresh cells that no region has taken. */
    Span *stack;  /* Spans that are taken, but whose neighbours have not been looked at. */
    size_t depth, capacity;
    Region region;
    int32_t *labels; /* May be NULL. */
    int32_t label;   /* That of the region being taken. */
} FloodFill;

/* The first column from `col` on whose bit is `wanted`, or `end` if there is none. */
static size_t find_right(const uint64_t *row, size_t col, size_t end, bool wanted)
{
    for (; col < end; col += 64 - col % 64) {
        uint64_t hits = (wanted ? row[col / 64] : ~row[col / 64]) >> col % 64;
        if (hits)
            return MIN(col + (size_t)__builtin_ctzll(hits), end);
    }
    return end;
}

/* Where the span of set bits around `col` begins. */
static size_t find_left(const uint64_t *row, size_t col)
{
    size_t word = col / 64;
    uint64_t gaps = ~row[word] & ((UINT64_C(1) << col % 64) - 1);
    while (!gaps && word > 0)
        gaps = ~row[--word];
    return gaps ? word * 64 + 64 - (size_t)__builtin_clzll(gaps) : 0;
}

static void clear_span(uint64_t *row, size_t col, size_t end)
{
    while (col < end) {
        size_t count = MIN(end - col, 64 - col % 64);
        row[col / 64] &= ~(UINT64_MAX >> (64 - count) << col % 64);
        col += count;
    }
}

/* Adds to the region every span of the row that has a cell from `col` up to `end`. */
static Status take_spans(Job *job, FloodFill *flood, uint32_t row, size_t col, size_t end)
{
    uint64_t *words = bitgrid_row(&flood->rest, row);
    while ((col = find_right(words, col, end, true)) < end) {
        size_t left = find_left(words, col);
        col = find_right(words, col, flood->graph.cols, false);
        clear_span(words, left, col);
        Span *stack =
            job_grow(job, flood->stack, &flood->capacity, flood->depth + 1, sizeof *stack);
        if (!stack)
            return STATUS_NO_MEMORY;
        flood->stack = stack;
        stack[flood->depth++] = (Span){row, (uint32_t)left, (uint32_t)col};
        TRY(job_poll(job, 40 + (col - left) / 8));
    }
    return STATUS_OK;
}

/* Takes the span in `row` that starts one column beyond `end`, if a step leads there. */
static Status take_beyond(Job *job, FloodFill *flood, Place end, uint32_t row, int right)
{
    GridGraph graph = flood->graph;
    uint32_t col = step_along_axis(end.col, right, graph.cols, graph.adjacency.torus);
    if (col == graph.cols)
        return STATUS_OK;
    if (row != end.row && graph.adjacency.sides_needed > 0 &&
        !corner_is_passable(graph.adjacency, place_has_orange(flood->grid, (Place){end.row, col}),
                            place_has_orange(flood->grid, (Place){row, end.col})))
        return STATUS_OK;
    return take_spans(job, flood, row, col, col + 1);
}

/* Whether a hexagon has the neighbour that is one row and one column away. */
static bool hex_has_diagonal(HexLayout hex, Place place, int down, int right)
{
    return hex_is_shifted(hex, place) == ((hex_shifts_rows(hex) ? right : down) > 0);
}

/* Takes the spans that touch `span` from its own row or the next. */
static Status take_near(Job *job, FloodFill *flood, Span span, int down)
{
    GridGraph graph = flood->graph;
    uint32_t row = step_along_axis(span.row, down, graph.rows, graph.adjacency.torus);
    if (row == graph.rows)
        return STATUS_OK;
    HexLayout hex = graph.adjacency.hex;
    Place first = {span.row, span.left}, last = {span.row, span.end - 1};
    bool always = down == 0 || graph.adjacency.diagonal;
    if (always || (hex && hex_has_diagonal(hex, first, down, -1)))
        TRY(take_beyond(job, flood, first, row, -1));
    if (always || (hex && hex_has_diagonal(hex, last, down, 1)))
        TRY(take_beyond(job, flood, last, row, 1));
    return take_spans(job, flood, row, span.left, span.end);
}

static void label_span(const FloodFill *flood, Span span)
{
    int32_t *row = flood->labels + (size_t)span.row * flood->graph.cols, label = flood->label;
    for (size_t col = span.left; col < span.end; col++)
        row[col] = label;
}

static Status take_region(Job *job, FloodFill *flood, Place first)
{
    Region *region = &flood->region;
    *region = (Region){.first = first};
    TRY(take_spans(job, flood, first.row, first.col, first.col + 1));
    while (flood->depth > 0) {
        Span span = flood->stack[--flood->depth];
        if (flood->labels)
            label_span(flood, span);
        region->size += span.end - span.left;
        region->bounds =
            rect_union(region->bounds, (Rect){span.left, span.row, span.end - span.left, 1});
        TRY(take_near(job, flood, span, -1));
        TRY(take_near(job, flood, span, 1));
        if (flood->graph.adjacency.torus)
            TRY(take_near(job, flood, span, 0));
        TRY(job_poll(job, 20));
    }
    return STATUS_OK;
}

static Status visit_each(Job *job, FloodFill *flood, RegionVisitor *visit, void *context)
{
    for (Place first = {0};; flood->label++) {
        TRY(place_find_next(job, &flood->rest, &first));
        if (first.row == flood->graph.rows)
            return STATUS_OK;
        TRY(take_region(job, flood, first));
        if (visit)
            TRY(visit(job, &flood->region, context));
    }
}

static Status fill(Job *job, FloodFill *flood, Adjacency adjacency, RegionVisitor *visit,
                   void *context)
{
    TRY(graph_of(job, &flood->grid->ones, adjacency, &flood->graph));
    TRY(bitgrid_copy(job, &flood->grid->ones, &flood->rest));
    Status status = visit_each(job, flood, visit, context);
    job_free(job, flood->stack);
    bitgrid_free(job, &flood->rest);
    return status;
}

Status regions_visit(Job *job, const CellGrid *grid, Adjacency adjacency, RegionVisitor *visit,
                     void *context)
{
    return fill(job, &(FloodFill){.grid = grid}, adjacency, visit, context);
}

Status regions_label(Job *job, const CellGrid *grid, Adjacency adjacency, int32_t **labels)
{
    TRY(cell_array_create(job, grid, labels));
    size_t width = grid->ones.width;
    for (size_t row = 0; row < grid->ones.height; row++) {
        int32_t *cells = *labels + row * width;
        for (size_t col = 0; col < width; col++)
            cells[col] = MIN(cells[col], -1);
        TRY(job_poll(job, 1 + width));
    }
    return fill(job, &(FloodFill){.grid = grid, .labels = *labels}, adjacency, NULL, NULL);
}
