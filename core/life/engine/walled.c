/*
 * A node does not know where it lies, so for HashLife the walls must be cells. They live in a store
 * of their own, whose leaves have half the side and two bits for a cell: whether it lives, and
 * whether it is wall. All of the root that lies outside the grid is wall, which takes a few nodes a
 * level.
 *
 * The cells are copied into that store before each step, and back when it is done. Equal cells get
 * the same nodes again, and so find the results of earlier steps.
 */
#include "core/life/engine/walled.h"

#include "core/life/cells/square.h"
#include "core/life/engine/hashlife.h"

enum { SIDE = BIT_LEAF_SIDE / 2, LEVEL_OFFSET = 1, WORK_PER_GENERATION = 50 };

/* A walled leaf's rows are the low bytes of a Leaf's: first the cells, then the walls. */
enum { CELL_ROWS = 0, WALL_ROWS = SIDE };

struct Walled {
    Cells *cells;
    Box grid;
    Tree *tree;
    NodeId root;
    unsigned level;
    Cache cache;
    HashLife *hashlife;
    Memo copies; /* During a copy. */
};

static Leaf join_quarters(const Leaf *const quadrants[QUADRANTS], size_t first_row)
{
    Leaf whole;
    for (size_t y = 0; y < SIDE; y++) {
        size_t row = first_row + y;
        whole.rows[y] = (uint16_t)(quadrants[NW]->rows[row] | quadrants[NE]->rows[row] << SIDE);
        whole.rows[SIDE + y] =
            (uint16_t)(quadrants[SW]->rows[row] | quadrants[SE]->rows[row] << SIDE);
    }
    return whole;
}

static Leaf cut_quarter(const Leaf *cells, const Leaf *walls, size_t left, size_t top)
{
    Leaf quarter;
    for (size_t y = 0; y < SIDE; y++) {
        quarter.rows[CELL_ROWS + y] = cells->rows[top + y] >> left & UINT8_MAX;
        quarter.rows[WALL_ROWS + y] = walls->rows[top + y] >> left & UINT8_MAX;
    }
    return quarter;
}

/* Advances a leaf with dead cells around it. */
static Leaf step_alone(const Kernel *kernel, const Leaf *cells, unsigned generations)
{
    Leaf around[QUADRANTS] = {0};
    for (size_t y = 0; y < SIDE; y++) {
        around[NW].rows[SIDE + y] = (uint16_t)(cells->rows[y] << SIDE);
        around[NE].rows[SIDE + y] = cells->rows[y] >> SIDE;
        around[SW].rows[y] = (uint16_t)(cells->rows[SIDE + y] << SIDE);
        around[SE].rows[y] = cells->rows[SIDE + y] >> SIDE;
    }
    const Leaf *quadrants[] = {&around[NW], &around[NE], &around[SW], &around[SE]};
    return kernel_step_leaves(kernel, quadrants, generations);
}

static Leaf step_square(const void *kernel, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    Leaf cells = join_quarters(quadrants, CELL_ROWS), walls = join_quarters(quadrants, WALL_ROWS);
    unsigned step = leaf_is_empty(&walls) ? generations : 1;
    for (; generations && !leaf_is_empty(&cells); generations -= step) {
        cells = step_alone(kernel, &cells, step);
        for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
            cells.rows[y] &= (uint16_t)~walls.rows[y];
    }
    return cut_quarter(&cells, &walls, SIDE / 2, SIDE / 2);
}

static void step_leaves(const void *kernel, const LeafSquare *squares, size_t count,
                        unsigned generations, Leaf *centres)
{
    for (size_t i = 0; i < count; i++)
        centres[i] = step_square(kernel, squares[i].quadrants, generations);
}

static Status split_leaf(Job *job, Walled *walled, Square square, NodeId quarters[QUADRANTS])
{
    Leaf cells = tree_leaf_cells(walled->cells->tree, square.node), walls = {{0}};
    if (square_touches(square, walled->grid)) {
        memset(&walls, 0xFF, sizeof walls);
        walls = leaf_cropped(LEAF_BITS, &walls, square_part_in(square, walled->grid));
    }
    for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
        walls.rows[y] ^= UINT16_MAX;
    for (size_t quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Leaf quarter = cut_quarter(&cells, &walls, quadrant % 2 * SIDE, quadrant / 2 * SIDE);
        TRY(tree_leaf(job, walled->tree, &quarter, &quarters[quadrant]));
    }
    return STATUS_OK;
}

static Status add_walls(Job *job, Walled *walled, Square square, NodeId *copy)
{
    enum { ALL_WALL = 16, KINDS_OF_CUT };
    unsigned cuts =
        square_touches(square, walled->grid) ? square_cuts(square, walled->grid) : ALL_WALL;
    /* An empty square has walls too, but a memo takes no empty node. */
    NodeId key = square.node + 1;
    unsigned variant = square.level * KINDS_OF_CUT + cuts;
    Wide known = EMPTY_NODE;
    if ((square.node == EMPTY_NODE && !cuts) || memo_find(&walled->copies, key, variant, &known)) {
        *copy = (NodeId)known;
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    if (square.level == BIT_LEAF_LEVEL)
        TRY(split_leaf(job, walled, square, children));
    else
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(add_walls(job, walled, square_child(walled->cells->tree, square, quadrant),
                          &children[quadrant]));
    TRY(tree_branch(job, walled->tree, square.level + LEVEL_OFFSET, children, copy));
    return memo_add(job, &walled->copies, key, variant, *copy);
}

static Status strip_walls(Job *job, Walled *walled, unsigned level, NodeId node, NodeId *copy)
{
    Wide known = EMPTY_NODE;
    if (node == EMPTY_NODE || memo_find(&walled->copies, node, 0, &known)) {
        *copy = (NodeId)known;
        return STATUS_OK;
    }
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        children[quadrant] = tree_child(walled->tree, node, quadrant);
    if (level == BIT_LEAF_LEVEL) {
        Leaf parts[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            parts[quadrant] = tree_leaf_cells(walled->tree, children[quadrant]);
        Leaf cells = join_quarters((const Leaf *[]){&parts[NW], &parts[NE], &parts[SW], &parts[SE]},
                                   CELL_ROWS);
        TRY(tree_leaf(job, walled->cells->tree, &cells, copy));
    } else {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(strip_walls(job, walled, level - 1, children[quadrant], &children[quadrant]));
        TRY(tree_branch(job, walled->cells->tree, level, children, copy));
    }
    return memo_add(job, &walled->copies, node, 0, *copy);
}

static Status copy_back(Job *job, void *context, NodeId root, unsigned level)
{
    Walled *walled = context;
    Status status = strip_walls(job, walled, level, root, &root);
    memo_free(job, &walled->copies);
    TRY(status);
    return cells_set_root(job, walled->cells, root, level);
}

static Status copy_in(Job *job, Walled *walled)
{
    Square root = square_of_root(walled->cells);
    for (; root.level < walled->level; root.level++)
        TRY(tree_surround(job, walled->cells->tree, root.level, &root.node));
    Status status = add_walls(job, walled, square_at_centre(root.node, root.level), &walled->root);
    memo_free(job, &walled->copies);
    return status;
}

Status walled_step(Job *job, Walled *walled, TreeStep *step)
{
    TRY(cache_tidy(job, &walled->cache));
    Status status = copy_in(job, walled);
    if (status == STATUS_NO_MEMORY) {
        TRY(cache_clear(job, &walled->cache));
        status = copy_in(job, walled);
    }
    TRY(status);
    return hashlife_step(job, walled->hashlife, step);
}

static Status start(Job *job, const Kernel *kernel, Walled *made)
{
    TRY(tree_create(job, LEAF_BITS, &made->tree));
    made->cache = cache_of(made->tree, &made->root);
    Universe universe = {made, copy_back, &made->level, LEVEL_OFFSET};
    LeafRule rule = {kernel, step_leaves, .work = WORK_PER_GENERATION + kernel->cost / 4};
    return hashlife_create(job, universe, &made->cache, rule, &made->hashlife);
}

Status walled_create(Job *job, const Kernel *kernel, Cells *cells, Box grid, Walled **walled)
{
    Walled *made = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    Box ring = {grid.left - 1, grid.top - 1, grid.right + 1, grid.bottom + 1};
    *made = (Walled){
        .cells = cells, .grid = grid, .level = level_that_covers(LEAST_BRANCH_LEVEL, ring)};
    Status status = start(job, kernel, made);
    if (status == STATUS_OK)
        *walled = made;
    else
        walled_free(job, made);
    return status;
}

void walled_free(Job *job, Walled *walled)
{
    if (walled) {
        hashlife_free(job, walled->hashlife);
        tree_free(job, walled->tree);
    }
    job_free(job, walled);
}
