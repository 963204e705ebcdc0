/*
 * Finding many nodes at once. A search is two cache misses, one after the other: the index, and
 * then the node. Done in passes over a batch, the misses of all its searches overlap.
 */
#include "core/life/cells/tree_store.h"

enum { PASS = 64 }; /* A bit of a word for each. */

static inline NodeId candidate_at(const Tree *tree, uint32_t place, uint32_t tag, NodeId otherwise)
{
    NodeId id = tree->index[place] ^ tag;
    NodeId matches = -(NodeId)(id <= tree->id_mask);
    return (id & matches) | (otherwise & ~matches);
}

/* The node that a search will most likely find, picked without a branch, or EMPTY_NODE. */
static inline NodeId guess(const Tree *tree, Probe probe)
{
    NodeId second = candidate_at(tree, probe.place + 1, probe.tag, EMPTY_NODE);
    NodeId id = candidate_at(tree, probe.place, probe.tag, second);
    __builtin_prefetch(&tree->nodes[id]);
    return id;
}

static void join_pass(Tree *tree, unsigned level, const Quad *quads, size_t count, NodeId *nodes)
{
    const Tree view = *tree; /* No store to an id can alias a copy. */
    Probe probes[PASS];
    for (size_t i = 0; i < count; i++) {
        probes[i] = tree_probe_branch(&view, quads[i].children);
        __builtin_prefetch(&view.index[probes[i].place]);
    }
    for (size_t i = 0; i < count; i++)
        nodes[i] = guess(&view, probes[i]);
    uint64_t missed = 0;
    for (size_t i = count; i--;)
        missed = 2 * missed + !quads_equal(view.nodes[nodes[i]].branch.children, quads[i].children);
    for (; missed; missed &= missed - 1) {
        int i = __builtin_ctzll(missed);
        nodes[i] = all_empty(quads[i].children)
                       ? EMPTY_NODE
                       : tree_intern_branch(tree, probes[i], level, quads[i].children);
    }
}

void tree_intern_branches(Tree *tree, unsigned level, const Quad *quads, size_t count,
                          NodeId *nodes)
{
    for (size_t done = 0; done < count; done += PASS)
        join_pass(tree, level, quads + done, MIN(count - done, (size_t)PASS), nodes + done);
}

void tree_intern_leaves(Tree *tree, const Leaf *leaves, size_t count, NodeId *nodes)
{
    for (size_t done = 0; done < count; done += PASS) {
        size_t end = MIN(count, done + PASS);
        Probe probes[PASS];
        for (size_t i = done; i < end; i++) {
            probes[i - done] = tree_probe_leaf(tree, &leaves[i]);
            __builtin_prefetch(&tree->index[probes[i - done].place]);
        }
        for (size_t i = done; i < end; i++)
            guess(tree, probes[i - done]);
        for (size_t i = done; i < end; i++)
            nodes[i] = leaf_is_empty(&leaves[i])
                           ? EMPTY_NODE
                           : tree_intern_leaf(tree, probes[i - done], &leaves[i]);
    }
}
