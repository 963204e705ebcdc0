/*
 * Compiling a list of transitions, of which the first that fits decides, to a decision tree.
 *
 * Each transition is a small tree that decides only what it fits. They are merged in pairs, and the
 * pairs in pairs, so that a large tree is seldom rebuilt for the sake of a small one.
 */
#pragma once

#include "core/life/rule/rule_tree.h"

enum { NEIGHBOURS_MAX = INPUTS - 1 };

/* The inputs that a table lists after the cell itself, in their order around it. */
typedef struct {
    unsigned count;
    uint8_t inputs[NEIGHBOURS_MAX];
    bool has_corners;
} NeighbourRing;

/* In which other orders a transition's neighbours fit. */
typedef struct {
    unsigned rotations; /* How many turns of the ring fit, from 1 up. 0 if every order does. */
    bool reflects;      /* Each may also be mirrored. */
} RingSymmetry;

typedef struct {
    StateSet self, neighbours[NEIGHBOURS_MAX];
    unsigned outcome;
} Transition;

/* It starts zeroed but for the first three members. */
typedef struct {
    Decisions decisions;
    NeighbourRing ring;
    RingSymmetry symmetry;
    uint64_t count;
    Decision merged[64]; /* Entry n holds 2^n transitions, if bit n of the count is set. */
} Transitions;

MUST_CHECK Status transitions_add(Job *job, Transitions *all, const Transition *transition);
/* A cell that no transition fits keeps its state. */
MUST_CHECK Status transitions_finish(Job *job, Transitions *all, RuleTree *tree);
