/*
 * Building a tree from runs that come in any order.
 *
 * Shared nodes cannot change, so runs are drawn on a draft: a quadtree that shares nothing, and
 * grows outward from the origin. The path to the last leaf is kept, so a cell near the last one is
 * reached in a step or two. Finishing turns the draft into shared nodes, once.
 *
 * A long run would make the draft as large as itself. It goes straight into shared nodes instead,
 * where its whole middle takes one node a level, and the draft is laid over those at the end.
 */
#include "core/life/cells/square.h"

enum { LONG_RUN = 1 << 12, WORK_A_STEP = 20 };

/* An index into the draft's parts. The root is never a child, so a child of 0 means none. */
typedef uint32_t DraftId;
enum { DRAFT_ROOT = 0 };

/* Stands for the last leaf's column when there is none, so that the next path starts at the root.
 */
#define NOWHERE UINT64_MAX

typedef union {
    DraftId children[QUADRANTS];
    Leaf leaf;
} DraftPart;

struct CellsBuilder {
    LeafFormat format;
    DraftPart *parts;
    size_t count, capacity;
    unsigned level;
    DraftId path[PLANE_LEVEL + 1]; /* By level, down to the leaf that holds (column, row). */
    uint64_t column, row;          /* From the top-left of the root. */
    Tree *tree;
    NodeId long_runs; /* Of PLANE_LEVEL. */
};

static Status add_part(Job *job, CellsBuilder *builder, DraftId *id)
{
    if (builder->count == UINT32_MAX)
        return job_out_of_memory(job);
    DraftPart *parts =
        job_grow(job, builder->parts, &builder->capacity, builder->count + 1, sizeof *parts);
    if (!parts)
        return STATUS_NO_MEMORY;
    builder->parts = parts;
    memset(&parts[builder->count], 0, sizeof *parts);
    *id = (DraftId)builder->count++;
    return STATUS_OK;
}

Status cells_builder_create(Job *job, LeafFormat format, CellsBuilder **builder)
{
    CellsBuilder *made = *builder = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (CellsBuilder){.format = format, .level = leaf_level(format) + 1, .column = NOWHERE};
    Status status = add_part(job, made, &made->path[made->level]);
    if (status != STATUS_OK) {
        cells_builder_free(job, made);
        *builder = NULL;
    }
    return status;
}

void cells_builder_free(Job *job, CellsBuilder *builder)
{
    if (!builder)
        return;
    job_free(job, builder->parts);
    tree_free(job, builder->tree);
    job_free(job, builder);
}

static Status descend(Job *job, CellsBuilder *builder, unsigned from_level, unsigned to_level)
{
    for (unsigned level = from_level; level > to_level; level--) {
        unsigned quadrant =
            (builder->column >> (level - 1) & 1) + 2 * (builder->row >> (level - 1) & 1);
        DraftId parent = builder->path[level], child = builder->parts[parent].children[quadrant];
        if (!child) {
            TRY(add_part(job, builder, &child));
            builder->parts[parent].children[quadrant] = child;
        }
        builder->path[level - 1] = child;
    }
    return job_poll(job, (from_level - to_level) * WORK_A_STEP);
}

/* Doubles the draft's side, about its centre. */
static Status widen(Job *job, CellsBuilder *builder)
{
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        DraftId inner = builder->parts[DRAFT_ROOT].children[quadrant], outer = 0;
        if (!inner)
            continue;
        TRY(add_part(job, builder, &outer));
        builder->parts[outer].children[opposite_quadrant(quadrant)] = inner;
        builder->parts[DRAFT_ROOT].children[quadrant] = outer;
    }
    builder->path[++builder->level] = DRAFT_ROOT;
    builder->column = NOWHERE;
    return STATUS_OK;
}

/* Makes the path lead to the leaf that holds the cell, which a root of PLANE_LEVEL must cover. */
static inline Status move_to(Job *job, CellsBuilder *builder, LeafFormat format, Point cell)
{
    for (;;) {
        Square root = square_at_centre(EMPTY_NODE, builder->level);
        uint64_t column = (uint64_t)(cell.x - root.x), row = (uint64_t)(cell.y - root.y);
        if ((column | row) >> builder->level) {
            TRY(widen(job, builder));
            continue;
        }
        uint64_t changed = (column ^ builder->column) | (row ^ builder->row);
        builder->column = column;
        builder->row = row;
        if (changed < leaf_side(format))
            return STATUS_OK;
        unsigned shared_level = MIN(64U - (unsigned)__builtin_clzll(changed), builder->level);
        return descend(job, builder, shared_level, leaf_level(format));
    }
}

static Leaf *current_leaf(const CellsBuilder *builder, LeafFormat format)
{
    return &builder->parts[builder->path[leaf_level(format)]].leaf;
}

typedef struct {
    Tree *tree;
    Box run;
    uint8_t state;
    /* By level, the last node that the run crossed from side to side, and what became of it. */
    NodeId before[PLANE_LEVEL + 1], after[PLANE_LEVEL + 1];
} LongRun;

static Status draw_long_run(Job *job, LongRun *line, Square square, NodeId *drawn)
{
    *drawn = square.node;
    if (!square_touches(square, line->run))
        return STATUS_OK;
    if (square.level == line->tree->leaf_level) {
        Leaf leaf = tree_leaf_cells(line->tree, square.node);
        Rect part = rect_of(box_intersection(square_box(square), line->run));
        TRY(leaf_draw_run(job, line->tree->format, &leaf, (Point){part.x, part.y},
                          (unsigned)part.width, line->state));
        return tree_leaf(job, line->tree, &leaf, drawn);
    }
    bool crossed = line->run.left <= square.x && line->run.right >= square_box(square).right;
    if (crossed && line->after[square.level] && line->before[square.level] == square.node) {
        *drawn = line->after[square.level];
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(draw_long_run(job, line, square_child(line->tree, square, quadrant),
                          &children[quadrant]));
    TRY(tree_branch(job, line->tree, square.level, children, drawn));
    if (crossed) {
        line->before[square.level] = square.node;
        line->after[square.level] = *drawn;
    }
    return STATUS_OK;
}

static Status need_tree(Job *job, CellsBuilder *builder)
{
    return builder->tree ? STATUS_OK : tree_create(job, builder->format, &builder->tree);
}

static Status add_long_run(Job *job, CellsBuilder *builder, Point start, int64_t length,
                           uint8_t state)
{
    TRY(need_tree(job, builder));
    LongRun line = {
        .tree = builder->tree, .run = box_of((Rect){start.x, start.y, length, 1}), .state = state};
    Square plane = square_at_centre(builder->long_runs, PLANE_LEVEL);
    return draw_long_run(job, &line, plane, &builder->long_runs);
}

__attribute__((always_inline)) static inline Status add_short_run(Job *job, CellsBuilder *builder,
                                                                  LeafFormat format, Point start,
                                                                  int64_t length, uint8_t state)
{
    unsigned side = leaf_side(format);
    while (length) {
        TRY(move_to(job, builder, format, start));
        unsigned count = (unsigned)MIN((uint64_t)length, side - (uint64_t)start.x % side);
        TRY(leaf_draw_run(job, format, current_leaf(builder, format), start, count, state));
        start.x += count;
        length -= count;
    }
    return job_poll(job, WORK_A_STEP);
}

Status cells_builder_add(Job *job, CellsBuilder *builder, Point start, int64_t length,
                         uint8_t state)
{
    if (length <= 0 || state == 0)
        return STATUS_OK;
    if (!coordinate_fits(start.x) || !coordinate_fits(start.y) ||
        length - 1 > COORDINATE_MAX - start.x)
        return cells_refuse_far_cell(job);
    if (length >= LONG_RUN)
        return add_long_run(job, builder, start, length, state);
    /* Readers spend much of their time here, so each format gets a copy with its sizes fixed. */
    return builder->format == LEAF_BITS
               ? add_short_run(job, builder, LEAF_BITS, start, length, state)
               : add_short_run(job, builder, LEAF_BYTES, start, length, state);
}

Status cells_builder_add_leaf(Job *job, CellsBuilder *builder, Point corner, const Leaf *leaf)
{
    if (leaf_is_empty(leaf))
        return STATUS_OK;
    Square plane = square_at_centre(EMPTY_NODE, PLANE_LEVEL);
    if (!square_touches(plane, (Box){corner.x, corner.y, corner.x, corner.y}))
        return cells_refuse_far_cell(job);
    LeafFormat format = builder->format;
    TRY(move_to(job, builder, format, corner));
    return leaf_merge(job, format, current_leaf(builder, format), corner, leaf);
}

static bool all_zero(const uint8_t *bytes, size_t stride, size_t width, size_t height)
{
    uint8_t any = 0;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            any |= bytes[y * stride + x];
    return !any;
}

/* Adds the rows of a block that lie in the one row of leaves whose top is `top`. */
static Status add_leaf_row(Job *job, CellsBuilder *builder, int64_t top, Box rows,
                           const uint8_t *bytes, size_t stride)
{
    int64_t side = leaf_side(builder->format), height = rows.bottom - rows.top + 1;
    /* Much of an engine's tile is empty, and a scan is far quicker than cutting out leaves. */
    if (all_zero(bytes, stride, box_width(rows), (size_t)height))
        return STATUS_OK;
    for (int64_t x = rows.left & -side; x <= rows.right; x += side) {
        int64_t left = MAX(x, rows.left), right = MIN(x + side - 1, rows.right);
        Rect part = {left - x, rows.top - top, right - left + 1, height};
        Leaf leaf = leaf_from_bytes(builder->format, part, bytes + (left - rows.left), stride);
        TRY(cells_builder_add_leaf(job, builder, (Point){x, top}, &leaf));
    }
    return STATUS_OK;
}

Status cells_builder_add_block(Job *job, CellsBuilder *builder, Rect block, const uint8_t *bytes,
                               size_t stride)
{
    if (rect_is_empty(block))
        return STATUS_OK;
    Box box = box_of(block);
    int64_t side = leaf_side(builder->format);
    for (int64_t y = ((box.top - 1) & -side) + 1; y <= box.bottom; y += side) {
        Box rows = {box.left, MAX(y, box.top), box.right, MIN(y + side - 1, box.bottom)};
        TRY(add_leaf_row(job, builder, y, rows, bytes + (size_t)(rows.top - box.top) * stride,
                         stride));
        TRY(job_poll(job, (uint64_t)block.width * 2));
    }
    return STATUS_OK;
}

/* Lays a part of the draft over the square that is at its place. */
static Status lay_over(Job *job, const DraftPart *parts, DraftId id, Tree *tree, Square square,
                       NodeId *node)
{
    if (square.level == tree->leaf_level) {
        if (square.node == EMPTY_NODE)
            return tree_leaf(job, tree, &parts[id].leaf, node);
        Leaf leaf = tree_leaf_cells(tree, square.node);
        TRY(leaf_merge(job, tree->format, &leaf, (Point){square.x, square.y}, &parts[id].leaf));
        return tree_leaf(job, tree, &leaf, node);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Square child = square_child(tree, square, quadrant);
        DraftId part = parts[id].children[quadrant];
        children[quadrant] = child.node;
        if (part)
            TRY(lay_over(job, parts, part, tree, child, &children[quadrant]));
    }
    return tree_branch(job, tree, square.level, children, node);
}

Status cells_builder_finish(Job *job, CellsBuilder *builder, Cells *cells)
{
    *cells = (Cells){0};
    TRY(need_tree(job, builder));
    Tree *tree = builder->tree;
    NodeId root = builder->long_runs;
    while (root != EMPTY_NODE && builder->level < PLANE_LEVEL)
        TRY(widen(job, builder));
    TRY(lay_over(job, builder->parts, DRAFT_ROOT, tree, square_at_centre(root, builder->level),
                 &root));
    builder->tree = NULL;
    return cells_from_tree(job, tree, root, builder->level, cells);
}

Status cells_builder_replace(Job *job, const CellsBuilder *builder, Cells *cells)
{
    NodeId root = EMPTY_NODE;
    TRY(lay_over(job, builder->parts, DRAFT_ROOT, cells->tree,
                 square_at_centre(root, builder->level), &root));
    return cells_set_root(job, cells, root, builder->level);
}
