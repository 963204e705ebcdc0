/*
 * Hashing, interning and collecting a tree's nodes, for the store itself and for HashLife's inner
 * loop. The head of tree.h describes the layout.
 */
#pragma once

#include "core/base/number.h"
#include "core/life/cells/tree.h"

#include <string.h>

/* The children of a branch that may not exist yet. */
typedef struct {
    NodeId children[QUADRANTS];
} Quad;

/* A node's byte in `levels`. Higher levels are stored as LEVEL_CAP. */
enum { LEVEL_FREE = 0, LEVEL_CAP = 127, LEVEL_MARK = 128 };

enum {
    INDEX_ENTRIES_A_NODE = 2,
    BYTES_A_NODE = sizeof(Node) + 1 + INDEX_ENTRIES_A_NODE * sizeof(uint32_t),
};

/* Where a search of the index starts, and the tag that it looks for. */
typedef struct {
    uint32_t place, tag;
} Probe;

/* Leaves the tree as it was if the memory is refused. */
MUST_CHECK Status tree_grow(Job *job, Tree *tree, size_t capacity);

/* What a collection keeps. Each includes those before it. */
typedef enum {
    KEEP_CELLS,   /* The roots and their descendants. */
    KEEP_RESULTS, /* The results of all that is kept. */
    KEEP_REUSED,  /* Any branch whose result was reused since the last collection. */
} Keep;

MUST_CHECK Status tree_collect(Job *job, Tree *tree, const NodeId *roots, size_t count, Keep keep);

/* Each finds or makes many nodes, empty or not. The tree must have room for them all. */
void tree_intern_leaves(Tree *tree, const Leaf *leaves, size_t count, NodeId *nodes);
void tree_intern_branches(Tree *tree, unsigned level, const Quad *quads, size_t count,
                          NodeId *nodes);

static inline size_t tree_room(const Tree *tree)
{
    return tree->capacity - tree->count;
}

static inline bool quads_equal(const NodeId *a, const NodeId *b)
{
    uint64_t x[2], y[2];
    memcpy(x, a, sizeof x);
    memcpy(y, b, sizeof y);
    return !((x[0] ^ y[0]) | (x[1] ^ y[1]));
}

static inline uint64_t tree_mix(const Tree *tree, uint64_t a, uint64_t b)
{
    __extension__ typedef unsigned __int128 Product;
    a ^= tree->seeds[0];
    b ^= tree->seeds[1];
    return a * b ^ (uint64_t)((Product)a * b >> 64);
}

static inline Probe tree_probe(const Tree *tree, uint64_t hash, bool is_leaf)
{
    /* No search starts at the last entry, so the one after its start can always be read. */
    return (Probe){
        .place = (uint32_t)((hash >> 32) * (tree->index_size - 1) >> 32),
        .tag = ((uint32_t)hash & (INT32_MAX & ~tree->id_mask)) | (uint32_t)is_leaf << 31,
    };
}

static inline Probe tree_probe_leaf(const Tree *tree, const Leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    uint64_t top = tree_mix(tree, words[0], words[1]), bottom = tree_mix(tree, words[2], words[3]);
    return tree_probe(tree, top + (bottom << 31 | bottom >> 33), true);
}

static inline Probe tree_probe_branch(const Tree *tree, const NodeId children[QUADRANTS])
{
    uint64_t north = children[NW] | (uint64_t)children[NE] << 32;
    uint64_t south = children[SW] | (uint64_t)children[SE] << 32;
    return tree_probe(tree, tree_mix(tree, north, south), false);
}

static inline uint32_t tree_next_place(const Tree *tree, uint32_t place)
{
    return place + 1 < tree->index_size ? place + 1 : 0;
}

/* The node that starts with these bytes, or EMPTY_NODE with the probe left at a free entry. */
static inline NodeId tree_find(const Tree *tree, Probe *probe, const void *content, size_t size)
{
    for (; tree->index[probe->place]; probe->place = tree_next_place(tree, probe->place)) {
        NodeId id = tree->index[probe->place] ^ probe->tag;
        if (id <= tree->id_mask && memcmp(&tree->nodes[id], content, size) == 0)
            return id;
    }
    return EMPTY_NODE;
}

static inline NodeId tree_claim(Tree *tree, Probe probe, unsigned level)
{
    size_t id = tree->next_free;
    while (tree->levels[id] != LEVEL_FREE)
        id++;
    tree->next_free = id + 1;
    tree->id_limit = MAX(tree->id_limit, id + 1);
    tree->count++;
    tree->index[probe.place] = probe.tag | (NodeId)id;
    tree->levels[id] = (uint8_t)MIN(level, (unsigned)LEVEL_CAP);
    return (NodeId)id;
}

/* Each finds or makes a node that is not empty. The tree must have room for one more. */
static inline NodeId tree_intern_leaf(Tree *tree, Probe probe, const Leaf *leaf)
{
    NodeId id = tree_find(tree, &probe, leaf, sizeof *leaf);
    if (id == EMPTY_NODE) {
        id = tree_claim(tree, probe, tree->leaf_level);
        tree->nodes[id].leaf = *leaf;
    }
    return id;
}

static inline NodeId tree_intern_branch(Tree *tree, Probe probe, unsigned level,
                                        const NodeId children[QUADRANTS])
{
    NodeId id = tree_find(tree, &probe, children, QUADRANTS * sizeof *children);
    if (id == EMPTY_NODE) {
        id = tree_claim(tree, probe, level);
        tree->nodes[id].branch = (Branch){
            .children = {children[NW], children[NE], children[SW], children[SE]},
            .notes = {NOTE_UNKNOWN, NOTE_UNKNOWN},
        };
    }
    return id;
}
