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

#include "core/base/memo.h"
#include "core/life/rule/rule.h"

/* The inputs, in the order that a tree asks for them. A von Neumann tree skips the corners. */
enum { INPUT_SELF, INPUT_NW, INPUT_NE, INPUT_SW, INPUT_SE, INPUT_N, INPUT_W, INPUT_E, INPUT_S };
enum { INPUTS = INPUT_S + 1, RULE_NAME_MAX = 100 };

struct RuleTree {
    char name[RULE_NAME_MAX + 1];
    unsigned states;
    bool has_corners;
    bool is_hexagonal;            /* As its table says. Only pictures depend on it. */
    uint32_t *next;               /* The root is its first row. */
    uint32_t colours[STATES_MAX]; /* As 0xRRGGBB. */
};

enum { DARK_GREY = 0x303030, PURE_RED = 0xFF0000, PURE_YELLOW = 0xFFFF00 };

/* Gives state 1 the first colour, the last state the last, and the others even steps between. */
void colours_grade(uint32_t *colours, unsigned states, uint32_t first, uint32_t last);

/* A tree without nodes or a name, in the colours that a rule file starts from. */
MUST_CHECK Status rule_tree_create(Job *job, unsigned states, RuleTree **tree);
void rule_tree_free(Job *job, RuleTree *tree);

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

typedef struct {
    uint64_t words[STATES_MAX / 64];
} StateSet;

static inline void state_set_add(StateSet *set, unsigned state)
{
    set->words[state / 64] |= UINT64_C(1) << state % 64;
}

typedef struct {
    unsigned places; /* The NEIGHBOR_ bit of each. */
    unsigned state;  /* That of the first of them, or 0. */
} LiveNeighbors;

typedef unsigned NextState(const Rule *rule, unsigned state, LiveNeighbors live);
/*
 * The tree of such a function, whose answer depends on the neighbours only in the `sensitive`
 * states. A neighbour lives if its state is from 1 to `last_live`.
 */
MUST_CHECK Status rule_tree_from_function(Job *job, const Rule *rule, NextState *next,
                                          const StateSet *sensitive, unsigned last_live,
                                          RuleTree **tree);

/*
 * A decision tree while it is being built, which may leave some neighbourhoods undecided.
 *
 * Equal nodes are one, as in a binary decision diagram. A node lists ranges of states, each with
 * what follows from it, so one that tests for a single state is small however many states there
 * are. Every path asks for every input, so a node need not store its depth.
 */

/* No outcome, a new state, or a node. */
typedef uint32_t Decision;
enum { UNDECIDED = 0 };

static inline Decision decision_of_state(unsigned state)
{
    return state + 1;
}

/* It starts zeroed but for `states`. */
typedef struct {
    unsigned states;
    uint32_t *words; /* The nodes, one after another. */
    size_t count, capacity;
    Decision *index; /* Finds a node by its content. It is at most half full. */
    size_t nodes, index_size;
    Memo merges;
} Decisions;

void decisions_free(Job *job, Decisions *decisions);

/* The node with this outcome for each state. */
MUST_CHECK Status decide_by_state(Job *job, Decisions *decisions, const Decision *outcomes,
                                  Decision *node);
/* The node that goes on to `then` for the states in the set, or for all if that is NULL. */
MUST_CHECK Status decide_if(Job *job, Decisions *decisions, const StateSet *set, Decision then,
                            Decision *node);
/* What `first` decides, and where that is nothing, what `second` does. They have one depth. */
MUST_CHECK Status decide_first(Job *job, Decisions *decisions, Decision first, Decision second,
                               Decision *node);

/* Gives a tree its nodes, from a root that leaves nothing undecided. The decisions are spent. */
MUST_CHECK Status decisions_finish(Job *job, Decisions *decisions, Decision root, RuleTree *tree);
