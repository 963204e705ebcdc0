#include "core/life/engine/universe.h"

enum { LEAF = STATE_LEAF_SIDE, SIDE = SQUARE_SIDE, WORK_AN_INPUT = 9, WORK_A_LOOK_UP = 1 };

/* Two squares, which take turns as now and next, with slack around them. */
enum { SQUARE_BYTES = SIDE * SIDE, FIRST_SQUARE = BLOCK_SLACK };
enum { SCRATCH_BYTES = 2 * (SQUARE_BYTES + BLOCK_SLACK) };

static inline void step_cells(const uint32_t *tree, bool has_corners, const uint8_t *cells,
                              size_t margin, uint8_t *next)
{
    for (size_t y = margin; y < SIDE - margin; y++)
        for (size_t x = margin; x < SIDE - margin; x++)
            next[y * SIDE + x] = rule_tree_next(tree, has_corners, cells + y * SIDE + x, SIDE);
}

/* Advances the cells that lie `margin` or more from the square's edges. */
static inline void step_within(const BlockRule *rule, const uint8_t *cells, size_t margin,
                               uint8_t *next)
{
    if (rule->byte_tree.count)
        rule->kernels->square(&rule->byte_tree, cells, margin, next);
    else if (rule->tree->has_corners)
        step_cells(rule->tree->next, true, cells, margin, next);
    else
        step_cells(rule->tree->next, false, cells, margin, next);
}

static Leaf step_leaves(const void *rule, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    uint8_t scratch[SCRATCH_BYTES] = {0};
    uint8_t *squares[] = {scratch + FIRST_SQUARE, scratch + FIRST_SQUARE + SQUARE_BYTES};
    for (size_t quadrant = 0; quadrant < QUADRANTS; quadrant++)
        for (size_t y = 0; y < LEAF; y++)
            memcpy(squares[0] + (quadrant / 2 * LEAF + y) * SIDE + quadrant % 2 * LEAF,
                   (const uint8_t *)quadrants[quadrant] + y * LEAF, LEAF);
    if (generations == 2) {
        step_within(rule, squares[0], 1, squares[1]);
        step_within(rule, squares[1], 2, squares[0]);
    } else if (generations == 1) {
        step_within(rule, squares[0], 2, squares[1]);
    }
    StateLeaf centre;
    for (size_t y = 0; y < LEAF; y++)
        memcpy(centre.rows[y], squares[generations % 2] + (LEAF / 2 + y) * SIDE + LEAF / 2, LEAF);
    return state_leaf_pack(&centre);
}

static Status set_state_root(Job *job, void *cells, NodeId root, unsigned level)
{
    return state_cells_set_root(job, cells, root, level);
}

Universe state_universe(const BlockRule *rule, StateCells *cells)
{
    return (Universe){
        .cells = cells,
        .tree = cells->tree,
        .root = &cells->root,
        .level = &cells->level,
        .level_offset = STATE_LEVEL_OFFSET,
        .set_root = set_state_root,
        .rule = rule,
        .step_leaves = step_leaves,
        .leaf_work = rule->byte_tree.count
                         ? WORK_A_LOOK_UP * rule->byte_tree.parts
                         : WORK_AN_INPUT * (rule->tree->has_corners ? INPUTS : INPUTS - 4),
    };
}
