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

/*
 * Views, through which threads add nodes side by side. A view is a copy of the Tree whose room is a
 * run of ids that no other view has. A thread writes a new node there, and then publishes it in the
 * index with one compare-and-swap, so equal squares are still one node. While there are views, the
 * tree itself must not be used, and nothing grows or is collected.
 */
enum { LEAST_RUN = 1 << 13 };

/* It has no room yet. */
static inline Tree tree_view(const Tree *tree)
{
    Tree view = *tree;
    view.count = view.next_free = tree->capacity;
    return view;
}

/*
 * Gives a view a new run with at least so much room, or returns false. The last LEAST_RUN ids are
 * given to none.
 */
bool tree_take_run(Tree *tree, Tree *view, size_t views, size_t needed);
/* Call it for each view, once all threads have ended. */
void tree_end_view(Tree *tree, const Tree *view);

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

/* The node that an entry names is complete, whichever thread made it. */
static inline uint32_t tree_entry(const Tree *tree, size_t place)
{
    return __atomic_load_n(&tree->index[place], __ATOMIC_ACQUIRE);
}

/* Fills a free entry, unless another thread has just done so. */
static inline bool tree_fill_entry(Tree *tree, uint32_t place, uint32_t entry)
{
    uint32_t none = 0;
    return __atomic_compare_exchange_n(&tree->index[place], &none, entry, false, __ATOMIC_RELEASE,
                                       __ATOMIC_RELAXED);
}

/* The node that starts with these bytes, or EMPTY_NODE with the probe left at a free entry. */
static inline NodeId tree_find(const Tree *tree, Probe *probe, const void *content, size_t size)
{
    for (uint32_t entry = 0; (entry = tree_entry(tree, probe->place));
         probe->place = tree_next_place(tree, probe->place)) {
        NodeId id = entry ^ probe->tag;
        if (id <= tree->id_mask && memcmp(&tree->nodes[id], content, size) == 0)
            return id;
    }
    return EMPTY_NODE;
}

/* Returns EMPTY_NODE if another thread took the probe's entry first. */
static inline NodeId tree_add(Tree *tree, Probe probe, unsigned level, Node node)
{
    size_t id = tree->next_free;
    while (tree->levels[id] != LEVEL_FREE)
        id++;
    tree->nodes[id] = node;
    if (!tree_fill_entry(tree, probe.place, probe.tag | (NodeId)id))
        return EMPTY_NODE;
    tree->next_free = id + 1;
    tree->id_limit = MAX(tree->id_limit, id + 1);
    tree->count++;
    tree->levels[id] = (uint8_t)MIN(level, (unsigned)LEVEL_CAP);
    return (NodeId)id;
}

/* Each finds or makes a node that is not empty. The tree must have room for one more. */
static inline NodeId tree_intern_leaf(Tree *tree, Probe probe, const Leaf *leaf)
{
    NodeId id = EMPTY_NODE;
    while (id == EMPTY_NODE && (id = tree_find(tree, &probe, leaf, sizeof *leaf)) == EMPTY_NODE)
        id = tree_add(tree, probe, tree->leaf_level, (Node){.leaf = *leaf});
    return id;
}

static inline NodeId tree_intern_branch(Tree *tree, Probe probe, unsigned level,
                                        const NodeId children[QUADRANTS])
{
    Branch fresh = {.children = {children[NW], children[NE], children[SW], children[SE]},
                    .notes = {NOTE_UNKNOWN, NOTE_UNKNOWN}};
    NodeId id = EMPTY_NODE;
    while (id == EMPTY_NODE && (id = tree_find(tree, &probe, children, sizeof(Quad))) == EMPTY_NODE)
        id = tree_add(tree, probe, level, (Node){.branch = fresh});
    return id;
}
