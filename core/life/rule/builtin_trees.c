/* The decision trees of WireWorld and of Generations, in which only state 1 counts. */
#include "core/life/rule/decisions.h"
#include "core/life/rule/rule.h"

enum { EMPTY, HEAD, TAIL, WIRE };

static const unsigned input_bits[INPUTS] = {
    [INPUT_NW] = NEIGHBOR_NW, [INPUT_N] = NEIGHBOR_N,   [INPUT_NE] = NEIGHBOR_NE,
    [INPUT_W] = NEIGHBOR_W,   [INPUT_E] = NEIGHBOR_E,   [INPUT_SW] = NEIGHBOR_SW,
    [INPUT_S] = NEIGHBOR_S,   [INPUT_SE] = NEIGHBOR_SE,
};

static bool heeds_neighbours(const Automaton *automaton, unsigned state)
{
    return automaton->family == AUTOMATON_WIREWORLD ? state == WIRE : state <= 1;
}

/* `ones` has the bit of each neighbour in state 1. */
static unsigned next_state(const Automaton *automaton, unsigned state, unsigned ones)
{
    if (automaton->family == AUTOMATON_WIREWORLD) {
        int heads = __builtin_popcount(ones);
        if (state == WIRE)
            return heads == 1 || heads == 2 ? HEAD : WIRE;
        return state == EMPTY ? EMPTY : state + 1;
    }
    unsigned square = ones | (state ? NEIGHBOR_SELF : 0);
    if (state <= 1 && automaton->table[square / 64] >> square % 64 & 1)
        return 1;
    return state ? (state + 1) % automaton->states : 0;
}

static Status decide_neighbours(Job *job, Decisions *decisions, const Automaton *automaton,
                                unsigned state, unsigned input, unsigned ones, Decision *node)
{
    if (input == INPUTS) {
        *node = decision_of_state(next_state(automaton, state, ones));
        return STATUS_OK;
    }
    Decision outcomes[STATES_MAX];
    TRY(decide_neighbours(job, decisions, automaton, state, input + 1, ones, &outcomes[0]));
    if (!heeds_neighbours(automaton, state))
        return decide_if(job, decisions, NULL, outcomes[0], node);
    TRY(decide_neighbours(job, decisions, automaton, state, input + 1, ones | input_bits[input],
                          &outcomes[1]));
    for (unsigned other = 2; other < automaton->states; other++)
        outcomes[other] = outcomes[0];
    return decide_by_state(job, decisions, outcomes, node);
}

static Status build(Job *job, Decisions *decisions, const Automaton *automaton, RuleTree *tree)
{
    Decision outcomes[STATES_MAX], root = UNDECIDED;
    for (unsigned state = 0; state < automaton->states; state++)
        TRY(decide_neighbours(job, decisions, automaton, state, INPUT_NW, 0, &outcomes[state]));
    TRY(decide_by_state(job, decisions, outcomes, &root));
    tree->has_corners = true;
    return decisions_finish(job, decisions, root, tree);
}

Status rule_tree_of_builtin(Job *job, const Automaton *automaton, RuleTree **tree)
{
    TRY(rule_tree_create(job, automaton->states, tree));
    Decisions decisions = {.states = automaton->states};
    Status status = build(job, &decisions, automaton, *tree);
    decisions_free(job, &decisions);
    if (status != STATUS_OK) {
        rule_tree_free(job, *tree);
        *tree = NULL;
    }
    return status;
}
