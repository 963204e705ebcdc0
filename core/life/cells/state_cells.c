/* Making StateCells, copying them, and walking their squares. */
#include "core/life/cells/state_square.h"

enum { WORK_A_SQUARE = 20 };

void state_cells_free(Job *job, StateCells *cells)
{
    tree_free(job, cells->tree);
    *cells = (StateCells){0};
}

/* The largest root overhangs the plane by its first column and its last row. */
static Status check_overhang(Job *job, const StateCells *cells)
{
    Wide all = 0, on_plane = 0;
    TRY(state_cells_count_squares(job, cells, 0, &all));
    TRY(state_cells_population(job, cells, WHOLE_PLANE, &on_plane));
    return all == on_plane ? STATUS_OK : cells_refuse_far_cell(job);
}

Status state_cells_set_root(Job *job, StateCells *cells, NodeId root, unsigned level)
{
    unsigned stored_level = level + STATE_LEVEL_OFFSET;
    TRY(tree_trim(job, cells->tree, &stored_level, &root));
    StateCells trimmed = {cells->tree, root, stored_level - STATE_LEVEL_OFFSET};
    if (trimmed.level > PLANE_LEVEL)
        return cells_refuse_far_cell(job);
    if (trimmed.level == PLANE_LEVEL)
        TRY(check_overhang(job, &trimmed));
    *cells = trimmed;
    return STATUS_OK;
}

/* Puts a lone leaf at the centre of a branch. */
static Status centre_leaf(Job *job, Tree *tree, NodeId *node)
{
    enum { SIDE = STATE_LEAF_SIDE, HALF = SIDE / 2 };
    StateLeaf centre = state_leaf_cells(tree, *node);
    NodeId children[QUADRANTS];
    for (size_t quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        StateLeaf part = {{{0}}};
        size_t left = quadrant % 2 * HALF, top = quadrant / 2 * HALF;
        for (size_t y = 0; y < HALF; y++)
            memcpy(&part.rows[HALF - top + y][HALF - left], &centre.rows[top + y][left], HALF);
        TRY(state_leaf(job, tree, &part, &children[quadrant]));
    }
    return state_branch(job, tree, STATE_BRANCH_LEVEL, children, node);
}

Status state_cells_from_tree(Job *job, Tree *tree, NodeId root, unsigned level, StateCells *cells)
{
    *cells = (StateCells){.tree = tree};
    Status status = level == STATE_LEAF_LEVEL ? centre_leaf(job, tree, &root) : STATUS_OK;
    if (status == STATUS_OK)
        status = state_cells_set_root(job, cells, root, MAX(level, (unsigned)STATE_BRANCH_LEVEL));
    if (status != STATUS_OK)
        state_cells_free(job, cells);
    return status;
}

typedef struct {
    const Tree *from;
    Tree *to;
    Box window;
    Memo copies;
} Cropper;

static Status crop_square(Job *job, Cropper *cropper, Square square, NodeId *copy)
{
    *copy = EMPTY_NODE;
    if (square.node == EMPTY_NODE || !square_touches(square, cropper->window))
        return STATUS_OK;
    if (square.level == STATE_LEAF_LEVEL) {
        StateLeaf leaf = state_leaf_in(cropper->from, square, cropper->window);
        return state_leaf(job, cropper->to, &leaf, copy);
    }
    unsigned cuts = square_cuts(square, cropper->window);
    Wide earlier = 0;
    if (memo_find(&cropper->copies, square.node, cuts, &earlier)) {
        *copy = (NodeId)earlier;
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(crop_square(job, cropper, square_child(cropper->from, square, i), &children[i]));
    TRY(state_branch(job, cropper->to, square.level, children, copy));
    return memo_add(job, &cropper->copies, square.node, cuts, *copy);
}

Status state_cells_crop(Job *job, const StateCells *cells, Rect window, StateCells *cropped)
{
    *cropped = (StateCells){0};
    Cropper cropper = {.from = cells->tree, .window = box_of(window)};
    TRY(tree_create(job, &cropper.to));
    Square square = state_root(cells);
    NodeId root = EMPTY_NODE;
    Status status = crop_square(job, &cropper, square, &root);
    memo_free(job, &cropper.copies);
    if (status == STATUS_OK)
        return state_cells_from_tree(job, cropper.to, root, square.level, cropped);
    tree_free(job, cropper.to);
    return status;
}

typedef struct {
    const Tree *tree;
    Box window;
    unsigned level;
    StateSquareVisitor *visit;
    void *context;
} SquareWalk;

static Status walk_squares(Job *job, const SquareWalk *walk, Square square)
{
    if (square.node == EMPTY_NODE || !square_touches(square, walk->window))
        return STATUS_OK;
    if (square.level <= walk->level)
        return walk->visit(job, walk->context, (Point){square.x, square.y}, square.node);
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(walk_squares(job, walk, square_child(walk->tree, square, quadrant)));
    return job_poll(job, QUADRANTS * WORK_A_SQUARE);
}

Status state_cells_visit_squares(Job *job, const StateCells *cells, Rect window, unsigned level,
                                 StateSquareVisitor *visit, void *context)
{
    SquareWalk walk = {cells->tree, box_of(window), level, visit, context};
    return walk_squares(job, &walk, state_root(cells));
}

typedef struct {
    const Tree *tree;
    Box window;
    uint8_t *bytes;
    size_t stride;
} Painting;

static Status paint_leaf(Job *job, void *context, Point corner, NodeId node)
{
    (void)job;
    const Painting *painting = context;
    StateLeaf leaf = state_leaf_cells(painting->tree, node);
    Box window = painting->window;
    Box part =
        box_intersection(square_box((Square){node, STATE_LEAF_LEVEL, corner.x, corner.y}), window);
    size_t width = (size_t)(part.right - part.left + 1);
    for (int64_t y = part.top; y <= part.bottom; y++) {
        uint8_t *to = painting->bytes + (size_t)(y - window.top) * painting->stride;
        to += part.left - window.left;
        if (width == STATE_LEAF_SIDE)
            memcpy(to, leaf.rows[y - corner.y], STATE_LEAF_SIDE);
        else
            memcpy(to, &leaf.rows[y - corner.y][part.left - corner.x], width);
    }
    return STATUS_OK;
}

Status state_cells_paint(Job *job, const StateCells *cells, Rect window, uint8_t *bytes,
                         size_t stride)
{
    Painting painting = {.tree = cells->tree, .window = box_of(window), .stride = stride};
    painting.bytes = bytes;
    return state_cells_visit_squares(job, cells, window, STATE_LEAF_LEVEL, paint_leaf, &painting);
}
