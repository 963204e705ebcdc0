/*
 * Building StateCells from cells that come in any order.
 *
 * Cells are drawn on patches: loose leaves, each with its place. The next row mostly finds the
 * patch that the last one began, and if it does not, a place just gets two. Finishing parts the
 * patches by quadrant, as a quicksort would, and so makes each node once.
 *
 * A long run goes straight into shared nodes, where its whole middle takes one node a level.
 */
#include "core/life/cells/state_square.h"

#include <inttypes.h>

enum { LONG_RUN = 1 << 12, RECENT_COLUMNS = 1 << 10, WORK_A_PATCH = 10 };

typedef struct {
    Point corner;
    StateLeaf leaf;
} Patch;

struct StateBuilder {
    Patch *patches;
    size_t count, capacity;
    Box box; /* Around the origin and the patches' corners. */
    Tree *tree;
    NodeId long_runs;              /* Of PLANE_LEVEL. */
    size_t recent[RECENT_COLUMNS]; /* The last patch in each column of leaves. */
};

Status state_builder_create(Job *job, StateBuilder **builder)
{
    *builder = job_alloc_zeroed(job, 1, sizeof **builder);
    return *builder ? STATUS_OK : STATUS_NO_MEMORY;
}

void state_builder_free(Job *job, StateBuilder *builder)
{
    if (builder) {
        tree_free(job, builder->tree);
        job_free(job, builder->patches);
    }
    job_free(job, builder);
}

static inline Status set_cell(Job *job, StateLeaf *leaf, Point corner, Point cell, uint8_t state)
{
    uint8_t *held = &leaf->rows[cell.y - corner.y][cell.x - corner.x];
    if (*held && *held != state)
        return state_refuse_two(job, cell, *held, state);
    *held = state;
    return STATUS_OK;
}

static Point leaf_corner(Point cell)
{
    return (Point){cell.x & -STATE_LEAF_SIDE, ((cell.y - 1) & -STATE_LEAF_SIDE) + 1};
}

static Status add_patch(Job *job, StateBuilder *builder, Point corner, const StateLeaf *leaf)
{
    if (builder->count == builder->capacity) {
        Patch *patches = job_grow(job, builder->patches, &builder->capacity, builder->count + 1,
                                  sizeof *patches);
        if (!patches)
            return STATUS_NO_MEMORY;
        builder->patches = patches;
    }
    builder->patches[builder->count++] = (Patch){corner, *leaf};
    builder->box = box_around(builder->box, (Box){corner.x, corner.y, corner.x, corner.y});
    return STATUS_OK;
}

static Status add_cell(Job *job, StateBuilder *builder, Point cell, uint8_t state)
{
    Point corner = leaf_corner(cell);
    size_t *recent = &builder->recent[(uint64_t)corner.x / STATE_LEAF_SIDE % RECENT_COLUMNS];
    if (!builder->count || builder->patches[*recent].corner.x != corner.x ||
        builder->patches[*recent].corner.y != corner.y) {
        TRY(add_patch(job, builder, corner, &(StateLeaf){{{0}}}));
        *recent = builder->count - 1;
    }
    return set_cell(job, &builder->patches[*recent].leaf, corner, cell, state);
}

typedef struct {
    Tree *tree;
    Box cells;
    uint8_t state;
    /* By level, the last node that the run crossed from side to side, and what became of it. */
    struct {
        NodeId before, after;
    } crossings[PLANE_LEVEL + 1];
} Stroke;

static Status draw_stroke(Job *job, Stroke *stroke, Square square, NodeId *node)
{
    *node = square.node;
    Box part = box_intersection(square_box(square), stroke->cells);
    if (box_is_empty(part))
        return STATUS_OK;
    if (square.level == STATE_LEAF_LEVEL) {
        StateLeaf leaf = state_leaf_cells(stroke->tree, square.node);
        for (int64_t x = part.left; x <= part.right; x++)
            TRY(set_cell(job, &leaf, (Point){square.x, square.y}, (Point){x, part.top},
                         stroke->state));
        return state_leaf(job, stroke->tree, &leaf, node);
    }
    bool crosses = part.left == square.x && part.right == square_box(square).right;
    NodeId *before = &stroke->crossings[square.level].before;
    NodeId *after = &stroke->crossings[square.level].after;
    if (crosses && *after && *before == square.node) {
        *node = *after;
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(draw_stroke(job, stroke, square_child(stroke->tree, square, i), &children[i]));
    TRY(state_branch(job, stroke->tree, square.level, children, node));
    if (crosses) {
        *before = square.node;
        *after = *node;
    }
    return STATUS_OK;
}

Status state_builder_add(Job *job, StateBuilder *builder, Point start, int64_t length,
                         uint8_t state)
{
    if (length <= 0 || !state)
        return STATUS_OK;
    if (!coordinate_fits(start.x) || !coordinate_fits(start.y) ||
        !coordinate_fits((Wide)start.x + length - 1))
        return cells_refuse_far_cell(job);
    if (length < LONG_RUN) {
        for (int64_t i = 0; i < length; i++)
            TRY(add_cell(job, builder, (Point){start.x + i, start.y}, state));
        return job_poll(job, (uint64_t)length * WORK_A_PATCH);
    }
    if (!builder->tree)
        TRY(tree_create(job, &builder->tree));
    Stroke stroke = {.tree = builder->tree, .state = state};
    stroke.cells = box_of((Rect){start.x, start.y, length, 1});
    Square plane = square_at_centre(builder->long_runs, PLANE_LEVEL);
    return draw_stroke(job, &stroke, plane, &builder->long_runs);
}

static StateLeaf cut_leaf(Rect block, const uint8_t *bytes, size_t stride, Point corner)
{
    Box part = box_intersection(box_of(block),
                                square_box((Square){0, STATE_LEAF_LEVEL, corner.x, corner.y}));
    size_t width = (size_t)(part.right - part.left + 1);
    StateLeaf leaf = {{{0}}};
    for (int64_t y = part.top; y <= part.bottom; y++) {
        const uint8_t *from = bytes + (size_t)(y - block.y) * stride + (part.left - block.x);
        if (width == STATE_LEAF_SIDE)
            memcpy(leaf.rows[y - corner.y], from, STATE_LEAF_SIDE);
        else
            memcpy(&leaf.rows[y - corner.y][part.left - corner.x], from, width);
    }
    return leaf;
}

Status state_builder_add_block(Job *job, StateBuilder *builder, Rect block, const uint8_t *bytes,
                               size_t stride)
{
    static const StateLeaf empty;
    if (rect_is_empty(block))
        return STATUS_OK;
    Box plane = square_box(square_at_centre(EMPTY_NODE, PLANE_LEVEL));
    Point first = leaf_corner((Point){block.x, block.y});
    for (int64_t y = first.y; y < block.y + block.height; y += STATE_LEAF_SIDE) {
        for (int64_t x = first.x; x < block.x + block.width; x += STATE_LEAF_SIDE) {
            StateLeaf leaf = cut_leaf(block, bytes, stride, (Point){x, y});
            if (memcmp(&leaf, &empty, sizeof leaf) == 0)
                continue;
            if (!box_holds(plane, (Box){x, y, x, y}))
                return cells_refuse_far_cell(job);
            TRY(add_patch(job, builder, (Point){x, y}, &leaf));
        }
        TRY(job_poll(job, (uint64_t)block.width * 2));
    }
    return STATUS_OK;
}

/* Moves to the front the patches that lie above the line, or to its left, and counts them. */
static Status part_patches(Job *job, Patch *patches, size_t count, bool by_row, int64_t line,
                           size_t *front)
{
    enum { BATCH = 1 << 12 };
    size_t moved = 0;
    for (size_t i = 0; i < count; i++) {
        Patch patch = patches[i];
        if ((by_row ? patch.corner.y : patch.corner.x) < line) {
            patches[i] = patches[moved];
            patches[moved++] = patch;
        }
        if (i % BATCH == BATCH - 1)
            TRY(job_poll(job, BATCH * 4));
    }
    *front = moved;
    return STATUS_OK;
}

static Status merge_patch(Job *job, StateLeaf *leaf, const Patch *patch)
{
    Point corner = patch->corner;
    for (int64_t y = 0; y < STATE_LEAF_SIDE; y++)
        for (int64_t x = 0; x < STATE_LEAF_SIDE; x++)
            if (patch->leaf.rows[y][x])
                TRY(set_cell(job, leaf, corner, (Point){corner.x + x, corner.y + y},
                             patch->leaf.rows[y][x]));
    return job_poll(job, WORK_A_PATCH);
}

/* Lays patches over the square in which they all lie. */
static Status lay_patches(Job *job, Tree *tree, Square square, Patch *patches, size_t count,
                          NodeId *node)
{
    *node = square.node;
    if (!count)
        return STATUS_OK;
    if (square.level == STATE_LEAF_LEVEL) {
        bool bare = square.node == EMPTY_NODE;
        StateLeaf leaf = bare ? patches[0].leaf : state_leaf_cells(tree, square.node);
        for (size_t i = bare; i < count; i++)
            TRY(merge_patch(job, &leaf, &patches[i]));
        return state_leaf(job, tree, &leaf, node);
    }
    Square last = square_child(tree, square, SE);
    size_t north = 0, north_west = 0, south_west = 0;
    TRY(part_patches(job, patches, count, true, last.y, &north));
    TRY(part_patches(job, patches, north, false, last.x, &north_west));
    TRY(part_patches(job, patches + north, count - north, false, last.x, &south_west));
    size_t starts[QUADRANTS + 1] = {0, north_west, north, north + south_west, count};
    NodeId children[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(lay_patches(job, tree, square_child(tree, square, i), patches + starts[i],
                        starts[i + 1] - starts[i], &children[i]));
    return state_branch(job, tree, square.level, children, node);
}

Status state_builder_replace(Job *job, StateBuilder *builder, StateCells *cells)
{
    unsigned level = builder->long_runs ? PLANE_LEVEL : STATE_BRANCH_LEVEL;
    while (level < PLANE_LEVEL &&
           !box_holds(square_box(square_at_centre(EMPTY_NODE, level)), builder->box))
        level++;
    NodeId root = EMPTY_NODE;
    TRY(lay_patches(job, cells->tree, square_at_centre(builder->long_runs, level), builder->patches,
                    builder->count, &root));
    return state_cells_set_root(job, cells, root, level);
}

Status state_builder_finish(Job *job, StateBuilder *builder, StateCells *cells)
{
    *cells = (StateCells){.tree = builder->tree};
    builder->tree = NULL;
    Status status = cells->tree ? STATUS_OK : tree_create(job, &cells->tree);
    if (status == STATUS_OK)
        status = state_builder_replace(job, builder, cells);
    if (status != STATUS_OK)
        state_cells_free(job, cells);
    return status;
}

Status state_refuse_two(Job *job, Point cell, uint8_t state, uint8_t other)
{
    return job_fail(job, STATUS_INVALID,
                    "The cell at (%" PRId64 ", %" PRId64 ") is given two states, %d and %d.",
                    cell.x, cell.y, MIN(state, other), MAX(state, other));
}
