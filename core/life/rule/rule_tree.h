/*
 * Any rule of range 1 as a decision tree, in which equal subtrees are one node.
 *
 * A node is a row of `next` with an entry for each state, and is known by where that row starts.
 * From the root, each input in turn picks an entry, which is the next node. The last input picks
 * the new state. So a cell costs one load for each input, whatever the rule.
 *
 * The cell itself is asked for first. Most rules treat each state in a way of its own, and a tree
 * that asked for it last would have to follow all those ways at once.
 */
#pragma once

#include "core/life/rule/automaton.h"

/* The inputs, in the order that a tree asks for them. One of four neighbours skips the corners. */
enum { INPUT_SELF, INPUT_NW, INPUT_NE, INPUT_SW, INPUT_SE, INPUT_N, INPUT_W, INPUT_E, INPUT_S };
enum { INPUTS = INPUT_S + 1, RULE_NAME_MAX = 100 };

struct RuleTree {
    char name[RULE_NAME_MAX + 1];
    unsigned states;
    bool has_corners;
    bool is_hexagonal;            /* Its table says so, which bears only on pictures. */
    uint32_t *next;               /* The root is its first row. */
    uint32_t colours[STATES_MAX]; /* As 0xRRGGBB. */
};

/* A tree without nodes or a name, in the colours that a rule file starts from. */
MUST_CHECK Status rule_tree_create(Job *job, unsigned states, RuleTree **tree);
void rule_tree_free(Job *job, RuleTree *tree);

static inline Automaton rule_tree_automaton(const RuleTree *tree)
{
    return (Automaton){.family = AUTOMATON_TREE, .states = tree->states, .tree = tree};
}

/* The tree of WireWorld or of a Generations rule. */
MUST_CHECK Status rule_tree_of_builtin(Job *job, const Automaton *automaton, RuleTree **tree);

/* The next state of a cell, in rows of bytes that lie `stride` apart. */
static inline uint8_t rule_tree_next(const uint32_t *next, bool has_corners, const uint8_t *cell,
                                     ptrdiff_t stride)
{
    uint32_t node = next[cell[0]];
    if (has_corners) {
        node = next[node + cell[-stride - 1]];
        node = next[node + cell[-stride + 1]];
        node = next[node + cell[stride - 1]];
        node = next[node + cell[stride + 1]];
    }
    node = next[node + cell[-stride]];
    node = next[node + cell[-1]];
    node = next[node + cell[1]];
    return (uint8_t)next[node + cell[stride]];
}
