/*
 * Changing the states of cells, and the format of their leaves. Both formats have squares of 16 by
 * 16 cells at the same places, so each distinct one is unpacked to bytes, changed and packed again.
 */
#include "core/life/cells/square.h"

enum { SIDE = BIT_LEAF_SIDE, WORK_A_SQUARE = 500 };

static size_t quadrant_offset(unsigned level, unsigned quadrant)
{
    size_t half = (size_t)1 << (level - 1);
    return quadrant / 2 * half * SIDE + quadrant % 2 * half;
}

static void unpack(const Tree *tree, NodeId node, unsigned level, uint8_t *bytes)
{
    if (node == EMPTY_NODE)
        return;
    if (level == tree->leaf_level) {
        Leaf leaf = tree_leaf_cells(tree, node);
        leaf_to_bytes(tree->format, &leaf, (Rect){0, 0, 1 << level, 1 << level}, bytes, SIDE);
        return;
    }
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        unpack(tree, tree_child(tree, node, quadrant), level - 1,
               bytes + quadrant_offset(level, quadrant));
}

static Status pack(Job *job, Tree *tree, const uint8_t *bytes, unsigned level, NodeId *node)
{
    if (level == tree->leaf_level) {
        Leaf leaf =
            leaf_from_bytes(tree->format, (Rect){0, 0, 1 << level, 1 << level}, bytes, SIDE);
        return tree_leaf(job, tree, &leaf, node);
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(pack(job, tree, bytes + quadrant_offset(level, quadrant), level - 1,
                 &children[quadrant]));
    return tree_branch(job, tree, level, children, node);
}

typedef struct {
    const Tree *from;
    Tree *to;
    Box window;
    const StateMap *map;
    Memo copies;
} Recolouring;

static Status recolour_bytes(Job *job, const Recolouring *work, Square square, NodeId *copy)
{
    uint8_t before[SIDE * SIDE] = {0}, after[SIDE * SIDE] = {0};
    unpack(work->from, square.node, square.level, before);
    Rect part = square_part_in(square, work->window);
    for (int64_t y = part.y; y < part.y + part.height; y++)
        for (int64_t x = part.x; x < part.x + part.width; x++)
            after[y * SIDE + x] = work->map->to[before[y * SIDE + x]];
    TRY(job_poll(job, WORK_A_SQUARE));
    return pack(job, work->to, after, square.level, copy);
}

static Status recolour_square(Job *job, Recolouring *work, Square square, NodeId *copy)
{
    *copy = EMPTY_NODE;
    if ((square.node == EMPTY_NODE && !work->map->to[0]) || !square_touches(square, work->window))
        return STATUS_OK;
    /* The empty node has every level, and an id that is no key. */
    uint32_t key = square.node == EMPTY_NODE ? UINT32_MAX - square.level : square.node;
    unsigned cuts = square_cuts(square, work->window);
    Wide known = 0;
    if (memo_find(&work->copies, key, cuts, &known)) {
        *copy = (NodeId)known;
        return STATUS_OK;
    }
    if (square.level == BIT_LEAF_LEVEL) {
        TRY(recolour_bytes(job, work, square, copy));
    } else {
        NodeId children[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(recolour_square(job, work, square_child(work->from, square, quadrant),
                                &children[quadrant]));
        TRY(tree_branch(job, work->to, square.level, children, copy));
    }
    return memo_add(job, &work->copies, key, cuts, *copy);
}

static Status recolour_tree(Job *job, const Cells *cells, Rect window, const StateMap *map,
                            Cells *result)
{
    Recolouring work = {cells->tree, result->tree, box_of(window), .map = map};
    NodeId root = EMPTY_NODE;
    Status status = recolour_square(job, &work, square_of_root(cells), &root);
    memo_free(job, &work.copies);
    TRY(status);
    return cells_set_root(job, result, root, cells->level);
}

/* Copies the cells into a tree whose root has at least this level. */
static Status copy_with_root(Job *job, const Cells *cells, Rect window, unsigned level, Cells *copy)
{
    TRY(cells_crop(job, cells, window, copy));
    for (; copy->level < level; copy->level++)
        TRY(tree_surround(job, copy->tree, copy->level, &copy->root));
    return STATUS_OK;
}

Status cells_recolour(Job *job, const Cells *cells, Rect window, const StateMap *map,
                      LeafFormat format, Cells *result)
{
    unsigned level = LEAST_BRANCH_LEVEL;
    if (map->to[0])
        level = level_that_covers(level, box_of(window));
    Cells copy = {0};
    Status status = cells_create(job, format, result);
    if (status == STATUS_OK && (!cells->tree || cells->level < level)) {
        status = copy_with_root(job, cells, window, level, &copy);
        cells = &copy;
    }
    if (status == STATUS_OK)
        status = recolour_tree(job, cells, window, map, result);
    cells_free(job, &copy);
    if (status != STATUS_OK)
        cells_free(job, result);
    return status;
}

Status cells_crop_as(Job *job, const Cells *cells, Rect window, LeafFormat format, Cells *cropped)
{
    if (format == cells_format(cells))
        return cells_crop(job, cells, window, cropped);
    StateMap same;
    for (unsigned state = 0; state < STATES_MAX; state++)
        same.to[state] = (uint8_t)state;
    return cells_recolour(job, cells, window, &same, format, cropped);
}

Status cells_convert(Job *job, Cells *cells, LeafFormat format)
{
    if (cells->tree && cells->tree->format == format)
        return STATUS_OK;
    Cells converted;
    TRY(cells_crop_as(job, cells, WHOLE_PLANE, format, &converted));
    cells_free(job, cells);
    *cells = converted;
    return STATUS_OK;
}
