#include "core/life/rule/transitions.h"

#include <string.h>

static unsigned first_neighbour(const Transitions *all)
{
    return all->ring.has_corners ? INPUT_NW : INPUT_N;
}

/* Fits the neighbours that lie in their sets, where an input without one may have any state. */
static Status decide_each(Job *job, Transitions *all, const StateSet *const sets[INPUTS],
                          unsigned outcome, Decision *node)
{
    *node = decision_of_state(outcome);
    for (unsigned input = INPUTS; input-- > first_neighbour(all);)
        TRY(decide_if(job, &all->decisions, sets[input], *node, node));
    return STATUS_OK;
}

static Status decide_turned(Job *job, Transitions *all, const Transition *transition,
                            Decision *node)
{
    unsigned count = all->ring.count;
    *node = UNDECIDED;
    for (unsigned turn = 0; turn < count; turn += count / all->symmetry.rotations) {
        for (unsigned mirrored = 0; mirrored <= all->symmetry.reflects; mirrored++) {
            const StateSet *sets[INPUTS] = {0};
            for (unsigned i = 0; i < count; i++)
                sets[all->ring.inputs[i]] =
                    &transition->neighbours[(turn + (mirrored ? count - i : i)) % count];
            Decision image = UNDECIDED;
            TRY(decide_each(job, all, sets, transition->outcome, &image));
            TRY(decide_first(job, &all->decisions, *node, image, node));
        }
    }
    return STATUS_OK;
}

/*
 * What is left of a transition in any order depends only on which of its sets have been taken. So
 * eight neighbours make 256 cases, and not 40,320.
 */
typedef struct {
    const Transition *transition;
    Decision known[INPUTS + 1][1 << NEIGHBOURS_MAX]; /* By input and by the sets taken. */
} Permutations;

/* Of equal sets, only the first that is left need be tried. */
static bool is_next_of_its_kind(const StateSet *sets, unsigned taken, unsigned set)
{
    for (unsigned i = 0; i < set; i++)
        if (!(taken >> i & 1) && memcmp(&sets[i], &sets[set], sizeof *sets) == 0)
            return false;
    return !(taken >> set & 1);
}

static Status decide_permuted(Job *job, Transitions *all, Permutations *cases, unsigned input,
                              unsigned taken, Decision *node)
{
    const StateSet *sets = cases->transition->neighbours;
    *node = input == INPUTS ? decision_of_state(cases->transition->outcome)
                            : cases->known[input][taken];
    if (*node != UNDECIDED)
        return STATUS_OK;
    Decision rest = UNDECIDED;
    if (!memchr(all->ring.inputs, (int)input, all->ring.count)) {
        TRY(decide_permuted(job, all, cases, input + 1, taken, &rest));
        return decide_if(job, &all->decisions, NULL, rest, node);
    }
    for (unsigned set = 0; set < all->ring.count; set++) {
        if (!is_next_of_its_kind(sets, taken, set))
            continue;
        TRY(decide_permuted(job, all, cases, input + 1, taken | 1U << set, &rest));
        TRY(decide_if(job, &all->decisions, &sets[set], rest, &rest));
        TRY(decide_first(job, &all->decisions, *node, rest, node));
    }
    cases->known[input][taken] = *node;
    return STATUS_OK;
}

Status transitions_add(Job *job, Transitions *all, const Transition *transition)
{
    Decision node = UNDECIDED;
    if (all->symmetry.rotations) {
        TRY(decide_turned(job, all, transition, &node));
    } else {
        Permutations cases = {.transition = transition};
        TRY(decide_permuted(job, all, &cases, first_neighbour(all), 0, &node));
    }
    TRY(decide_if(job, &all->decisions, &transition->self, node, &node));
    unsigned bit = 0;
    for (; all->count >> bit & 1; bit++)
        TRY(decide_first(job, &all->decisions, all->merged[bit], node, &node));
    all->merged[bit] = node;
    all->count++;
    return STATUS_OK;
}

Status transitions_finish(Job *job, Transitions *all, RuleTree *tree)
{
    static const StateSet *const anything[INPUTS];
    Decision unchanged[STATES_MAX], root = UNDECIDED;
    for (unsigned state = 0; state < all->decisions.states; state++)
        TRY(decide_each(job, all, anything, state, &unchanged[state]));
    TRY(decide_by_state(job, &all->decisions, unchanged, &root));
    for (unsigned bit = 0; bit < COUNT_OF(all->merged); bit++)
        if (all->count >> bit & 1)
            TRY(decide_first(job, &all->decisions, all->merged[bit], root, &root));
    tree->has_corners = all->ring.has_corners;
    tree->is_hexagonal = all->ring.count == 6;
    return decisions_finish(job, &all->decisions, root, tree);
}
