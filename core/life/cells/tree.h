/* A store of shared quadtree nodes: equal squares of cells are one node. */
#pragma once

#include "core/base/job.h"

#include <string.h>

/* A node of level k is a square of side 2^k. */
enum { LEAF_LEVEL = 4, LEAF_SIDE = 1 << LEAF_LEVEL, LEAST_BRANCH_LEVEL = LEAF_LEVEL + 1 };

typedef struct Tree Tree;

/* Means something only together with its level. */
typedef uint32_t NodeId;
enum { EMPTY_NODE = 0 }; /* At every level. */

enum { NW, NE, SW, SE, QUADRANTS };

static inline unsigned opposite_quadrant(unsigned quadrant)
{
    return SE - quadrant;
}

/* Cell x of a row is bit x. */
typedef struct {
    uint16_t rows[LEAF_SIDE];
} Leaf;

static inline bool leaf_is_empty(const Leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    return !(words[0] | words[1] | words[2] | words[3]);
}

static inline bool all_empty(const NodeId nodes[QUADRANTS])
{
    return !(nodes[NW] | nodes[NE] | nodes[SW] | nodes[SE]);
}

MUST_CHECK Status tree_create(Job *job, Tree **tree);
void tree_free(Job *job, Tree *tree);

/*
 * Each finds or makes a node. Neither collects garbage, so the ids in hand stay valid. A tree
 * whose job was stopped in one of them can only be freed.
 */
MUST_CHECK Status tree_leaf(Job *job, Tree *tree, const Leaf *cells, NodeId *node);
MUST_CHECK Status tree_branch(Job *job, Tree *tree, unsigned level,
                              const NodeId children[QUADRANTS], NodeId *node);

Leaf tree_leaf_cells(const Tree *tree, NodeId leaf);
NodeId tree_child(const Tree *tree, NodeId branch, unsigned quadrant);
/* Every id is below this, so an array of this length can hold a note for each node. */
size_t tree_id_limit(const Tree *tree);

/* The node of the next level that has this branch at its centre. */
MUST_CHECK Status tree_surround(Job *job, Tree *tree, unsigned level, NodeId *node);
/* Strips empty borders from a node, about its centre, but leaves it a branch. */
MUST_CHECK Status tree_trim(Job *job, Tree *tree, unsigned *level, NodeId *node);
/* Whether all cells of a node lie in its central quarter. Its children must be branches. */
bool tree_has_empty_border(const Tree *tree, NodeId node);
