/*
 * A decision tree while it is being built, which may leave some neighbourhoods undecided.
 *
 * Equal nodes are one, as in a binary decision diagram. A node lists ranges of states, each with
 * what follows from it, so one that tests for a single state is small however many states there
 * are. Every path asks for every input, so a node's depth needs no note.
 */
#pragma once

#include "core/life/cells/memo.h"
#include "core/life/rule/rule_tree.h"

/* No outcome, a new state, or a node. */
typedef uint32_t Decision;
enum { UNDECIDED = 0 };

static inline Decision decision_of_state(unsigned state)
{
    return state + 1;
}

typedef struct {
    uint64_t words[STATES_MAX / 64];
} StateSet;

static inline void state_set_add(StateSet *set, unsigned state)
{
    set->words[state / 64] |= UINT64_C(1) << state % 64;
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

/* Gives a tree its nodes, from a root that leaves nothing undecided. Only freeing may follow. */
MUST_CHECK Status decisions_finish(Job *job, Decisions *decisions, Decision root, RuleTree *tree);
