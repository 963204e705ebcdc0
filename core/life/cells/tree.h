/*
 * A store of quadtree nodes. They are hash-consed: equal squares of cells are one node, so a node's
 * id stands for its content, and a repetitive pattern takes few nodes however large it is.
 *
 * A node of level k is a square of side 2^k. All leaves of a store have one format (leaf.h), which
 * decides their level. The store itself never looks inside a leaf.
 *
 * Leaves and branches both take 32 bytes, so they share one array, and an id is an index into it.
 * A node keeps its id until it is collected, and nodes made together lie together. A branch has
 * room beside its children for the results that HashLife memoises.
 *
 * An open-addressed index, at most half full, finds a node by its content. An id needs only the low
 * bits of an entry. The rest hold a tag: the kind of node and some bits of its hash. So a search
 * seldom reads a node other than the one it wants, and a search for a new node reads none.
 *
 * Nodes, levels and index lie in one block, in that order. Growing is then one resize, which
 * either happens or does not, and the memory of the old index goes on to hold nodes.
 *
 * Several threads may add nodes at once, each through a view of its own (tree_store.h).
 */
#pragma once

#include "core/life/cells/leaf.h"

/* Of a tree of bits. */
enum { LEAST_BRANCH_LEVEL = BIT_LEAF_LEVEL + 1 };

/* An id does not tell its node's level, so callers carry that along. */
typedef uint32_t NodeId;
enum { EMPTY_NODE = 0 }; /* At every level. */

/* HashLife's note of a result: its id or NOTE_UNKNOWN, with a bit for whether it was asked for. */
typedef uint32_t Note;
#define NOTE_UNKNOWN UINT32_C(0x7FFFFFFF)
#define NOTE_ASKED UINT32_C(0x80000000)

/* After the longest step that the node's level allows, or after a shorter one. */
typedef enum { NOTE_FULL, NOTE_PARTIAL, NOTE_KINDS } NoteKind;

typedef struct {
    NodeId children[QUADRANTS];
    Note notes[NOTE_KINDS];
    uint64_t partial_generations;
} Branch;

typedef union {
    Leaf leaf;
    Branch branch;
} Node;

/* Anyone may read the first two members. The others are for tree_store.h and those who use it. */
typedef struct {
    LeafFormat format;
    unsigned leaf_level;

    Node *nodes;
    uint8_t *levels;
    uint32_t *index;
    size_t capacity, count; /* Of nodes. */
    size_t index_size;
    size_t id_limit;
    size_t next_free; /* No free node lies below it. */
    uint32_t id_mask;
    uint64_t seeds[2];
    uint64_t collections; /* Ids that are kept outside the store are valid until this changes. */
    bool has_notes;
} Tree;

static inline unsigned opposite_quadrant(unsigned quadrant)
{
    return SE - quadrant;
}

static inline bool all_empty(const NodeId nodes[QUADRANTS])
{
    return !(nodes[NW] | nodes[NE] | nodes[SW] | nodes[SE]);
}

MUST_CHECK Status tree_create(Job *job, LeafFormat format, Tree **tree);
void tree_free(Job *job, Tree *tree);

/*
 * Each finds or makes a node. Neither collects garbage, so the ids in hand stay valid. A tree
 * whose job was stopped in one of them can only be freed.
 */
MUST_CHECK Status tree_leaf(Job *job, Tree *tree, const Leaf *cells, NodeId *node);
MUST_CHECK Status tree_branch(Job *job, Tree *tree, unsigned level,
                              const NodeId children[QUADRANTS], NodeId *node);

/* A copy, because making a node may move the array. */
static inline Leaf tree_leaf_cells(const Tree *tree, NodeId leaf)
{
    return tree->nodes[leaf].leaf;
}

static inline NodeId tree_child(const Tree *tree, NodeId branch, unsigned quadrant)
{
    return tree->nodes[branch].branch.children[quadrant];
}

/* Every id is below this, so an array of this length can hold a value for each node. */
static inline size_t tree_id_limit(const Tree *tree)
{
    return tree->id_limit;
}

/* Replaces a node of the given level with the one of the next level that has it at its centre. */
MUST_CHECK Status tree_surround(Job *job, Tree *tree, unsigned level, NodeId *node);
/* Strips empty borders from a branch, about its centre, but leaves it a branch. */
MUST_CHECK Status tree_trim(Job *job, Tree *tree, unsigned *level, NodeId *node);
