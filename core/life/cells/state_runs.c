/*
 * Reading StateCells row by row.
 *
 * A band lists, from left to right, the squares of one level that lie side by side and have cells.
 * Its upper halves make a band of the next level, and then its lower halves do, down to leaves.
 * Equal neighbours are one span, so neither empty space nor a vast run is walked.
 */
#include "core/life/cells/state_square.h"

enum { WORK_A_SPAN = 20 };

typedef struct {
    NodeId node;
    int64_t x, copies;
} Span;

typedef struct {
    const Tree *tree;
    Span *spans; /* Of each band on the way down from the root. */
    size_t count, capacity;

    StateRunVisitor *visit;
    void *context;
    /* The run that may yet grow. */
    Point start;
    int64_t length;
    uint8_t state;
} BandReader;

static Status end_run(Job *job, BandReader *reader)
{
    int64_t length = reader->length;
    reader->length = 0;
    return length ? reader->visit(job, reader->context, reader->start, length, reader->state)
                  : STATUS_OK;
}

static inline Status extend_run(Job *job, BandReader *reader, Point cell, int64_t length,
                                uint8_t state)
{
    if (state != reader->state || cell.x != reader->start.x + reader->length ||
        cell.y != reader->start.y) {
        TRY(end_run(job, reader));
        reader->start = cell;
        reader->state = state;
    }
    reader->length += length;
    return STATUS_OK;
}

static Status read_span(Job *job, BandReader *reader, Span span, int64_t y, const uint8_t *row)
{
    if (memcmp(row, row + 1, STATE_LEAF_SIDE - 1) == 0) {
        if (row[0])
            TRY(extend_run(job, reader, (Point){span.x, y}, span.copies * STATE_LEAF_SIDE, row[0]));
        return job_poll(job, WORK_A_SPAN);
    }
    for (int64_t i = 0, x = span.x; i < span.copies; i++) {
        for (size_t column = 0; column < STATE_LEAF_SIDE; column++, x++)
            if (row[column])
                TRY(extend_run(job, reader, (Point){x, y}, 1, row[column]));
        TRY(job_poll(job, WORK_A_SPAN));
    }
    return STATUS_OK;
}

/* Adds to the band that starts at `first`. */
static Status add_span(Job *job, BandReader *reader, size_t first, unsigned level, Span span)
{
    if (span.node == EMPTY_NODE)
        return STATUS_OK;
    if (reader->count > first) {
        Span *previous = &reader->spans[reader->count - 1];
        if (previous->node == span.node && previous->x + (previous->copies << level) == span.x) {
            previous->copies += span.copies;
            return STATUS_OK;
        }
    }
    Span *spans = job_grow(job, reader->spans, &reader->capacity, reader->count + 1, sizeof span);
    if (!spans)
        return STATUS_NO_MEMORY;
    reader->spans = spans;
    spans[reader->count++] = span;
    return job_poll(job, WORK_A_SPAN);
}

/* Adds the band of the given level whose west halves are that quadrant of the last band's spans. */
static Status add_band(Job *job, BandReader *reader, size_t first, unsigned level, unsigned west)
{
    for (size_t i = first, end = reader->count; i < end; i++) {
        Span span = reader->spans[i];
        NodeId halves[] = {tree_child(reader->tree, span.node, west),
                           tree_child(reader->tree, span.node, west + 1)};
        int64_t copies = halves[0] == halves[1] ? 2 * span.copies : 1;
        for (int64_t done = 0; done < 2 * span.copies; done += copies)
            TRY(add_span(job, reader, end, level,
                         (Span){halves[done % 2], span.x + (done << level), copies}));
    }
    return STATUS_OK;
}

static Status read_band(Job *job, BandReader *reader, size_t first, unsigned level, int64_t top)
{
    size_t end = reader->count;
    if (level == STATE_LEAF_LEVEL) {
        for (int64_t y = 0; y < STATE_LEAF_SIDE; y++)
            for (size_t i = first; i < end; i++) {
                StateLeaf leaf = state_leaf_cells(reader->tree, reader->spans[i].node);
                TRY(read_span(job, reader, reader->spans[i], top + y, leaf.rows[y]));
            }
        return STATUS_OK;
    }
    for (int64_t half = 0; half < 2 && first < end; half++) {
        TRY(add_band(job, reader, first, level - 1, half ? SW : NW));
        TRY(read_band(job, reader, end, level - 1, top + (half << (level - 1))));
        reader->count = end;
    }
    return STATUS_OK;
}

static Status read_cells(Job *job, BandReader *reader, const StateCells *cells)
{
    Square root = state_root(cells);
    reader->tree = cells->tree;
    TRY(add_span(job, reader, 0, root.level, (Span){root.node, root.x, 1}));
    TRY(read_band(job, reader, 0, root.level, root.y));
    return end_run(job, reader);
}

Status state_cells_visit_runs(Job *job, const StateCells *cells, Rect window,
                              StateRunVisitor *visit, void *context)
{
    /* Once cropped, every span has cells to show for its cost. */
    StateCells cropped = {0};
    bool is_cut = !box_holds(box_of(window), square_box(state_root(cells)));
    if (is_cut)
        TRY(state_cells_crop(job, cells, window, &cropped));
    BandReader reader = {.visit = visit, .context = context};
    Status status = read_cells(job, &reader, is_cut ? &cropped : cells);
    job_free(job, reader.spans);
    state_cells_free(job, &cropped);
    return status;
}
