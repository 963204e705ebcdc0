/* A rule of up to 256 states, as the engines need it. Plain data: it may be copied and dropped. */
#pragma once

#include "core/base/job.h"

/* A table or a tree from a rule file, compiled. It never changes, so threads may share it. */
typedef struct RuleTree RuleTree;

typedef enum {
    AUTOMATON_GENERATIONS,
    AUTOMATON_LARGER_THAN_LIFE,
    AUTOMATON_WIREWORLD,
    AUTOMATON_TREE,
} AutomatonFamily;

enum { STATES_MAX = 256, WIREWORLD_STATES = 4, RANGE_MAX = 500 };

/* Which cells within the range are counted. */
typedef enum { RANGE_SQUARE, RANGE_DIAMOND, RANGE_CIRCLE } RangeShape;

typedef struct {
    unsigned range; /* From 1 to RANGE_MAX. */
    RangeShape shape;
    bool counts_self;
    uint32_t survive_min, survive_max, birth_min, birth_max;
} LargerThanLife;

/*
 * In Generations and Larger than Life, only cells of state 1 count as neighbours. One that does not
 * survive goes through each higher state in turn, and then to 0.
 */
typedef struct {
    AutomatonFamily family;
    unsigned states; /* From 2 to STATES_MAX. No cell may have a state as high. */
    union {
        uint64_t table[8]; /* Of Generations: births and survivals, as in a Rule. */
        LargerThanLife larger;
        const RuleTree *tree; /* Borrowed. */
    };
} Automaton;

/* Whether empty space comes alive, which only a finite grid can show. */
bool automaton_has_b0(const Automaton *automaton);

/* How many cells of a row lie in the neighbourhood on each side of the middle, `dy` rows away. */
unsigned larger_half_width(const LargerThanLife *larger, unsigned dy);
/* How many cells the neighbourhood has, with the middle one. */
uint32_t larger_size(const LargerThanLife *larger);

/* The colour of each state as 0xRRGGBB: a rule file's own, or else those usual for the family. */
void automaton_colours(const Automaton *automaton, uint32_t colours[STATES_MAX]);
