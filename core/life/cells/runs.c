/*
 * Reading Cells row by row.
 *
 * A tree is read in strips. A strip lists, from left to right, the nodes of one level that lie side
 * by side and are not empty. It splits into an upper and a lower strip of the next level, and so on
 * down to leaves, so empty space costs nothing. Equal neighbours are listed once, with a count, so
 * a run of 10^18 cells costs little too.
 */
#include "core/life/cells/square.h"

enum { WORK_A_STRETCH = 20, WORK_A_RUN = 10 };

/* Joins runs of one state that touch, and hands them on. */
typedef struct {
    RunVisitor *visit;
    void *context;
    /* The run that may yet grow. */
    Point start;
    int64_t length;
    uint8_t state;
} Joiner;

static Status flush_run(Job *job, Joiner *joiner)
{
    if (!joiner->length)
        return STATUS_OK;
    TRY(joiner->visit(job, joiner->context, joiner->start, joiner->length, joiner->state));
    return job_poll(job, WORK_A_RUN);
}

static inline Status add_run(Job *job, Joiner *joiner, Point start, int64_t length, uint8_t state)
{
    if (start.x != joiner->start.x + joiner->length || start.y != joiner->start.y ||
        state != joiner->state) {
        TRY(flush_run(job, joiner));
        joiner->start = start;
        joiner->length = 0;
        joiner->state = state;
    }
    joiner->length += length;
    return STATUS_OK;
}

static inline Status add_word(Job *job, Joiner *joiner, Point start, uint64_t word)
{
    uint64_t firsts = word & ~(word << 1), lasts = word & ~(word >> 1);
    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        int first = __builtin_ctzll(firsts), last = __builtin_ctzll(lasts);
        TRY(add_run(job, joiner, (Point){start.x + first, start.y}, last - first + 1, 1));
    }
    return STATUS_OK;
}

static Status read_board(Job *job, const Cells *cells, Box part, Joiner *joiner)
{
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++) {
        for (int64_t x = part.left; x <= part.right; x += 64)
            TRY(add_word(job, joiner, (Point){x, y}, board_word(cells, x, y, part.right)));
        TRY(job_poll(job, 4 + (uint64_t)(part.right - part.left) / 16));
    }
    return STATUS_OK;
}

/* One node, repeated side by side in a strip. */
typedef struct {
    int64_t x, repeats;
    NodeId node;
} NodeStretch;

typedef struct {
    const Tree *tree;
    Joiner *joiner;
    /* A stack of strips. The one being read or made is always the last. */
    NodeStretch *stretches;
    size_t count, capacity;
} Strips;

static Status push_stretch(Job *job, Strips *strips, size_t first, unsigned level,
                           NodeStretch stretch)
{
    if (stretch.node == EMPTY_NODE)
        return STATUS_OK;
    NodeStretch *last = strips->count > first ? &strips->stretches[strips->count - 1] : NULL;
    if (last && last->node == stretch.node && (stretch.x - last->x) >> level == last->repeats) {
        last->repeats += stretch.repeats;
        return STATUS_OK;
    }
    NodeStretch *stretches =
        job_grow(job, strips->stretches, &strips->capacity, strips->count + 1, sizeof *stretches);
    if (!stretches)
        return STATUS_NO_MEMORY;
    strips->stretches = stretches;
    stretches[strips->count++] = stretch;
    return job_poll(job, WORK_A_STRETCH);
}

/* Adds a stretch's upper or lower children, which are of the given level, to the last strip. */
static Status push_children(Job *job, Strips *strips, size_t first, unsigned level,
                            NodeStretch parent, bool lower)
{
    NodeId west = tree_child(strips->tree, parent.node, lower ? SW : NW);
    NodeId east = tree_child(strips->tree, parent.node, lower ? SE : NE);
    if (west == east)
        return push_stretch(job, strips, first, level,
                            (NodeStretch){parent.x, 2 * parent.repeats, west});
    for (int64_t i = 0; i < 2 * parent.repeats; i++)
        TRY(push_stretch(job, strips, first, level,
                         (NodeStretch){parent.x + (i << level), 1, i % 2 ? east : west}));
    return STATUS_OK;
}

static Status read_row_of_bits(Job *job, Joiner *joiner, NodeStretch stretch, int64_t y,
                               uint16_t row)
{
    if (row == UINT16_MAX)
        return add_run(job, joiner, (Point){stretch.x, y}, stretch.repeats * BIT_LEAF_SIDE, 1);
    for (int64_t i = 0; row && i < stretch.repeats; i++)
        TRY(add_word(job, joiner, (Point){stretch.x + i * BIT_LEAF_SIDE, y}, row));
    return STATUS_OK;
}

static Status read_row_of_bytes(Job *job, Joiner *joiner, NodeStretch stretch, int64_t y,
                                const uint8_t row[BYTE_LEAF_SIDE])
{
    int64_t length = stretch.repeats * BYTE_LEAF_SIDE;
    if (memcmp(row, row + 1, BYTE_LEAF_SIDE - 1) == 0)
        return row[0] ? add_run(job, joiner, (Point){stretch.x, y}, length, row[0]) : STATUS_OK;
    for (int64_t x = stretch.x; x - stretch.x < length; x += BYTE_LEAF_SIDE)
        for (unsigned i = 0; i < BYTE_LEAF_SIDE; i++)
            if (row[i])
                TRY(add_run(job, joiner, (Point){x + i, y}, 1, row[i]));
    return STATUS_OK;
}

static Status read_leaves(Job *job, const Strips *strips, size_t first, int64_t top)
{
    LeafFormat format = strips->tree->format;
    for (unsigned y = 0; y < leaf_side(format); y++) {
        for (size_t i = first; i < strips->count; i++) {
            NodeStretch stretch = strips->stretches[i];
            Leaf leaf = tree_leaf_cells(strips->tree, stretch.node);
            TRY(format == LEAF_BITS
                    ? read_row_of_bits(job, strips->joiner, stretch, top + y, leaf.rows[y])
                    : read_row_of_bytes(job, strips->joiner, stretch, top + y, leaf.states[y]));
        }
        TRY(job_poll(job, (strips->count - first) * WORK_A_RUN));
    }
    return STATUS_OK;
}

static Status read_strip(Job *job, Strips *strips, size_t first, unsigned level, int64_t top)
{
    size_t end = strips->count;
    if (first == end)
        return STATUS_OK;
    if (level == strips->tree->leaf_level)
        return read_leaves(job, strips, first, top);
    for (int64_t lower = 0; lower < 2; lower++) {
        for (size_t i = first; i < end; i++)
            TRY(push_children(job, strips, end, level - 1, strips->stretches[i], lower));
        TRY(read_strip(job, strips, end, level - 1, top + (lower << (level - 1))));
        strips->count = end;
    }
    return STATUS_OK;
}

static Status read_tree(Job *job, const Cells *cells, Joiner *joiner)
{
    Square root = square_of_root(cells);
    Strips strips = {.tree = cells->tree, .joiner = joiner};
    Status status = push_stretch(job, &strips, 0, root.level, (NodeStretch){root.x, 1, root.node});
    if (status == STATUS_OK)
        status = read_strip(job, &strips, 0, root.level, root.y);
    job_free(job, strips.stretches);
    return status;
}

/* Crops first, so that no time goes into strips whose cells all lie outside the window. */
static Status read_tree_window(Job *job, const Cells *cells, Rect window, Joiner *joiner)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (box_holds(box_of(window), box_of(bounds)))
        return read_tree(job, cells, joiner);
    Cells cropped;
    TRY(cells_crop(job, cells, window, &cropped));
    Status status = read_tree(job, &cropped, joiner);
    cells_free(job, &cropped);
    return status;
}

Status cells_visit_runs(Job *job, const Cells *cells, Rect window, RunVisitor *visit, void *context)
{
    Joiner joiner = {.visit = visit, .context = context};
    if (cells->tree)
        TRY(read_tree_window(job, cells, window, &joiner));
    else
        TRY(read_board(job, cells, board_box_in(cells, window), &joiner));
    return flush_run(job, &joiner);
}
