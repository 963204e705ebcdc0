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

/* An index into the draft's parts. The root is no one's child, so there it means none. */
typedef uint32_t DraftId;
enum { DRAFT_ROOT = 0 };

/* A column that shares no part of its path with any other. */
#define NOWHERE UINT64_MAX

typedef union {
    DraftId children[QUADRANTS];
    Leaf leaf;
} DraftPart;

struct CellsBuilder {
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

Status cells_builder_create(Job *job, CellsBuilder **builder)
{
    CellsBuilder *made = *builder = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (CellsBuilder){.level = LEAST_BRANCH_LEVEL, .column = NOWHERE};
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

static Status descend(Job *job, CellsBuilder *builder, unsigned from_level)
{
    for (unsigned level = from_level; level > LEAF_LEVEL; level--) {
        unsigned quadrant =
            (builder->column >> (level - 1) & 1) + 2 * (builder->row >> (level - 1) & 1);
        DraftId parent = builder->path[level], child = builder->parts[parent].children[quadrant];
        if (!child) {
            TRY(add_part(job, builder, &child));
            builder->parts[parent].children[quadrant] = child;
        }
        builder->path[level - 1] = child;
    }
    return job_poll(job, (from_level - LEAF_LEVEL) * WORK_A_STEP);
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
static inline Status move_to(Job *job, CellsBuilder *builder, Point cell)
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
        if (changed < LEAF_SIDE)
            return STATUS_OK;
        return descend(job, builder, MIN(64U - (unsigned)__builtin_clzll(changed), builder->level));
    }
}

static Leaf *current_leaf(const CellsBuilder *builder)
{
    return &builder->parts[builder->path[LEAF_LEVEL]].leaf;
}

static void merge_leaf(Leaf *into, const Leaf *from)
{
    for (unsigned y = 0; y < LEAF_SIDE; y++)
        into->rows[y] |= from->rows[y];
}

typedef struct {
    Tree *tree;
    Box run;
    /* By level, the last node that the run crossed from side to side, and what became of it. */
    NodeId before[PLANE_LEVEL + 1], after[PLANE_LEVEL + 1];
} LongRun;

static Status draw_long_run(Job *job, LongRun *line, Square square, NodeId *drawn)
{
    *drawn = square.node;
    if (!square_touches(square, line->run))
        return STATUS_OK;
    if (square.level == LEAF_LEVEL) {
        Leaf leaf = tree_leaf_cells(line->tree, square.node), mask = square_mask(square, line->run);
        merge_leaf(&leaf, &mask);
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
    return builder->tree ? STATUS_OK : tree_create(job, &builder->tree);
}

static Status add_long_run(Job *job, CellsBuilder *builder, Point start, int64_t length)
{
    TRY(need_tree(job, builder));
    LongRun line = {.tree = builder->tree, .run = box_of((Rect){start.x, start.y, length, 1})};
    Square plane = square_at_centre(builder->long_runs, PLANE_LEVEL);
    return draw_long_run(job, &line, plane, &builder->long_runs);
}

Status cells_builder_add(Job *job, CellsBuilder *builder, Point start, int64_t length)
{
    if (length <= 0)
        return STATUS_OK;
    if (!coordinate_fits(start.x) || !coordinate_fits(start.y) ||
        length - 1 > COORDINATE_MAX - start.x)
        return cells_refuse_far_cell(job);
    if (length >= LONG_RUN)
        return add_long_run(job, builder, start, length);
    while (length) {
        TRY(move_to(job, builder, start));
        unsigned x = builder->column % LEAF_SIDE;
        int64_t count = MIN(length, LEAF_SIDE - x);
        current_leaf(builder)->rows[builder->row % LEAF_SIDE] |= ((1U << count) - 1) << x;
        start.x += count;
        length -= count;
    }
    return job_poll(job, WORK_A_STEP);
}

Status cells_builder_add_leaf(Job *job, CellsBuilder *builder, Point corner, const Leaf *leaf)
{
    if (leaf_is_empty(leaf))
        return STATUS_OK;
    Square plane = square_at_centre(EMPTY_NODE, PLANE_LEVEL);
    if (!square_touches(plane, (Box){corner.x, corner.y, corner.x, corner.y}))
        return cells_refuse_far_cell(job);
    TRY(move_to(job, builder, corner));
    merge_leaf(current_leaf(builder), leaf);
    return STATUS_OK;
}

/* Lays a part of the draft over a node. */
static Status lay_over(Job *job, const DraftPart *parts, DraftId id, Tree *tree, unsigned level,
                       NodeId *node)
{
    if (level == LEAF_LEVEL) {
        Leaf leaf = tree_leaf_cells(tree, *node);
        merge_leaf(&leaf, &parts[id].leaf);
        return tree_leaf(job, tree, &leaf, node);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        DraftId child = parts[id].children[quadrant];
        children[quadrant] = tree_child(tree, *node, quadrant);
        if (child)
            TRY(lay_over(job, parts, child, tree, level - 1, &children[quadrant]));
    }
    return tree_branch(job, tree, level, children, node);
}

Status cells_builder_finish(Job *job, CellsBuilder *builder, Cells *cells)
{
    *cells = (Cells){0};
    TRY(need_tree(job, builder));
    Tree *tree = builder->tree;
    NodeId root = builder->long_runs;
    while (root != EMPTY_NODE && builder->level < PLANE_LEVEL)
        TRY(widen(job, builder));
    TRY(lay_over(job, builder->parts, DRAFT_ROOT, tree, builder->level, &root));
    builder->tree = NULL;
    return cells_from_tree(job, tree, root, builder->level, cells);
}

Status cells_builder_replace(Job *job, const CellsBuilder *builder, Cells *cells)
{
    NodeId root = EMPTY_NODE;
    TRY(lay_over(job, builder->parts, DRAFT_ROOT, cells->tree, builder->level, &root));
    return cells_set_root(job, cells, root, builder->level);
}
