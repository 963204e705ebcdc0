/*
 * Nodes of many-state cells, kept in the same store as those of two-state cells.
 *
 * The store takes a leaf for 32 bytes and asks no more. Here those hold a square of 4 by 4 cells,
 * a byte each, where Life has 16 by 16. So a node stands two levels higher in the store than its
 * side would say. Outside this folder, a level always means a side of 2^level cells. Use
 * tree_create(), tree_free(), tree_child() and tree_id_limit() as they are.
 */
#pragma once

#include "core/life/cells/tree.h"
#include "core/life/rule/rule.h"

enum {
    STATE_LEAF_LEVEL = 2,
    STATE_LEAF_SIDE = 1 << STATE_LEAF_LEVEL,
    STATE_BRANCH_LEVEL = STATE_LEAF_LEVEL + 1, /* The least. */
    STATE_LEVEL_OFFSET = LEAF_LEVEL - STATE_LEAF_LEVEL,
};

typedef struct {
    uint8_t rows[STATE_LEAF_SIDE][STATE_LEAF_SIDE];
} StateLeaf;

static inline Leaf state_leaf_pack(const StateLeaf *cells)
{
    Leaf leaf = {{0}};
    memcpy(&leaf, cells, sizeof *cells);
    return leaf;
}

static inline StateLeaf state_leaf_cells(const Tree *tree, NodeId node)
{
    Leaf leaf = tree_leaf_cells(tree, node);
    StateLeaf cells;
    memcpy(&cells, &leaf, sizeof cells);
    return cells;
}

/* Each finds or makes a node, as tree_leaf() and tree_branch() do. */
MUST_CHECK static inline Status state_leaf(Job *job, Tree *tree, const StateLeaf *cells,
                                           NodeId *node)
{
    Leaf leaf = state_leaf_pack(cells);
    return tree_leaf(job, tree, &leaf, node);
}

MUST_CHECK static inline Status state_branch(Job *job, Tree *tree, unsigned level,
                                             const NodeId children[QUADRANTS], NodeId *node)
{
    return tree_branch(job, tree, level + STATE_LEVEL_OFFSET, children, node);
}
