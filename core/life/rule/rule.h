/*
 * A rule of any family. What differs between families is a row of the table in rule.c, and the
 * rest of Grove asks for it through the functions below.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/text.h"

typedef enum {
    RULE_LIFE_LIKE, /* Any rule of two states and range 1: B/S, Hensel, MAP and the like. */
    RULE_GENERATIONS,
    RULE_LARGER_THAN_LIFE,
    RULE_WIREWORLD,
    RULE_FROM_FILE, /* A table or a tree in Golly's rule format. */
} RuleFamily;

enum { STATES_MAX = 256, RANGE_MAX = 500 };

/* The bits of a neighbourhood, in the order of MAP rules. */
enum {
    NEIGHBOR_NW = 256,
    NEIGHBOR_N = 128,
    NEIGHBOR_NE = 64,
    NEIGHBOR_W = 32,
    NEIGHBOR_SELF = 16,
    NEIGHBOR_E = 8,
    NEIGHBOR_SW = 4,
    NEIGHBOR_S = 2,
    NEIGHBOR_SE = 1,
    NEIGHBORHOODS = 512,
};

/* Which cells within the range are counted. */
typedef enum { RANGE_SQUARE, RANGE_DIAMOND, RANGE_CIRCLE } RangeShape;

typedef struct {
    unsigned range; /* From 1 to RANGE_MAX. */
    RangeShape shape;
    bool counts_self;
    uint32_t survive_min, survive_max, birth_min, birth_max;
} LargerThanLife;

/* See rule_tree.h. It never changes, so threads may share it. */
typedef struct RuleTree RuleTree;

/* Plain data: it may be copied and dropped. A zeroed Rule is Life-like, and kills every cell. */
typedef struct {
    RuleFamily family;
    /*
     * In Generations and Larger than Life, a cell that does not survive passes through this many
     * states, from 2 upward, before it becomes 0. Only cells of state 1 count as neighbours.
     */
    unsigned dying_states;
    union {
        /* Life-like and Generations: for each neighbourhood, whether its cell is next alive. */
        uint64_t table[NEIGHBORHOODS / 64];
        LargerThanLife larger;
        const RuleTree *tree; /* From a file. Borrowed. */
    };
    char name[128]; /* Canonical spelling, without a grid suffix. */
    Text file; /* Of a table that came with the input, and must go with the output. Borrowed. */
} Rule;

/* How the kernels work out the next state of cells that take a byte each. */
typedef enum {
    STEP_BY_TABLE, /* They look up the rule's `table`. */
    STEP_BY_SUMS,  /* They count the neighbourhood of the rule's `larger`. */
    STEP_BY_TREE,  /* They walk the rule's decision tree. */
} StepMethod;

/* For a message, such as "Larger than Life". */
const char *rule_family_name(const Rule *rule);
/* From 2 to STATES_MAX. No cell may have a state as high. */
unsigned rule_states(const Rule *rule);
/* How far away a neighbour may lie. */
unsigned rule_range(const Rule *rule);
/* Whether empty space comes alive, which only a finite grid can show. */
bool rule_has_b0(const Rule *rule);
/* Whether it is known to stay the same when the grid is turned or mirrored. */
bool rule_is_isotropic(const Rule *rule);
/* Whether it is meant for a hexagonal grid, where a cell has no NE or SW neighbour. */
bool rule_is_hexagonal(const Rule *rule);
/* The colour of each state as 0xRRGGBB: a rule file's own, or else those usual for the family. */
void rule_colours(const Rule *rule, uint32_t colours[STATES_MAX]);
StepMethod rule_step_method(const Rule *rule);
/*
 * Whether it runs only on the plane, in a bounded grid, or on a torus that has no shift and whose
 * sides are at least twice its range.
 */
bool rule_needs_plain_grid(const Rule *rule);

/* Whether it can be had as a decision tree. Such a rule has a range of 1. */
bool rule_has_tree(const Rule *rule);
/* Builds that tree, for the caller to free. Gives NULL for a rule that brings its own as `tree`. */
MUST_CHECK Status rule_build_tree(Job *job, const Rule *rule, RuleTree **tree);

/* Only these rules run on cells of one bit, and only they can be analysed. */
static inline bool rule_is_life_like(const Rule *rule)
{
    return rule->family == RULE_LIFE_LIKE;
}

/* Refuses any other rule by its name. `work` is such as "Analysis". */
MUST_CHECK Status rule_require_life_like(Job *job, const Rule *rule, const char *work);

/* Looks up the table of a Life-like or Generations rule. */
static inline bool rule_next(const Rule *rule, unsigned neighborhood)
{
    return rule->table[neighborhood / 64] >> (neighborhood % 64) & 1;
}

/* B3/S23 */
const Rule *rule_conway(void);
bool rule_is_conway(const Rule *rule);

/* How many cells of a row lie in the neighbourhood on each side of the middle, `dy` rows away. */
unsigned larger_half_width(const LargerThanLife *larger, unsigned dy);
/* How many cells the neighbourhood has, with the middle one. */
uint32_t larger_size(const LargerThanLife *larger);
