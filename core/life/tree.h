/* A store of shared quadtree nodes: equal squares of cells are one node. */
#pragma once

#include "core/base/job.h"

/* A node of level k is a square of side 2^k. */
enum { LEAF_LEVEL = 4, LEAF_SIDE = 1 << LEAF_LEVEL };

typedef struct Tree Tree;

/* Means something only together with its level. */
typedef uint32_t NodeId;
enum { EMPTY_NODE = 0 }; /* At every level. */

enum { NW, NE, SW, SE, QUADRANTS };

/* Cell x of a row is bit x. */
typedef struct {
    uint16_t rows[LEAF_SIDE];
} Leaf;

MUST_CHECK Status tree_create(Job *job, Tree **tree);
void tree_free(Job *job, Tree *tree);

/* Each finds or makes a node. Neither collects garbage, so the ids in hand stay valid. */
MUST_CHECK Status tree_leaf(Job *job, Tree *tree, const Leaf *cells, NodeId *node);
MUST_CHECK Status tree_branch(Job *job, Tree *tree, unsigned level,
                              const NodeId children[QUADRANTS], NodeId *node);

Leaf tree_leaf_cells(const Tree *tree, NodeId leaf);
NodeId tree_child(const Tree *tree, NodeId branch, unsigned quadrant);
/* Every id is below this, so an array of this length can hold a note for each node. */
size_t tree_id_limit(const Tree *tree);
