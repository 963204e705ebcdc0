/*
 * A rule of any family. What differs between families is a row of the table in rule.c, and the
 * rest of Grove asks for it through the functions below.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/number.h"
#include "core/base/text.h"

typedef enum {
    RULE_LIFE_LIKE, /* Any rule of two states and range 1: B/S, Hensel, MAP and the like. */
    RULE_GENERATIONS,
    RULE_LARGER_THAN_LIFE,
    RULE_WIREWORLD,
    RULE_FROM_FILE, /* A table or a tree in Golly's rule format, of more than two states. */
    RULE_HISTORY,   /* This and the next add marks to a Life-like rule: see marks.h. */
    RULE_SUPER,
    RULE_STROBING, /* Only a run has such a rule: see rule_of_differences(). */
} RuleFamily;

enum { STATES_MAX = 256, RANGE_MAX = 500, INTERVALS_MAX = 32 };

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

/* Taken in turn, these two give all eight orientations of a neighbourhood. */
unsigned neighborhood_mirrored(unsigned neighborhood);
unsigned neighborhood_transposed(unsigned neighborhood);

/* Which cells within the range are counted. */
typedef enum { RANGE_SQUARE, RANGE_DIAMOND, RANGE_CIRCLE } RangeShape;

typedef struct {
    uint32_t least, most;
} CountInterval;

/* Counts of neighbours, in rising intervals. */
typedef struct {
    unsigned length;
    CountInterval intervals[INTERVALS_MAX];
} CountList;

typedef struct {
    unsigned range; /* From 1 to RANGE_MAX. */
    RangeShape shape;
    bool counts_self;
    CountList survival, birth;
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
    /* The NEIGHBOR_ bits that a hexagonal or von Neumann neighbourhood leaves out. */
    unsigned unseen;
    union {
        /* For each neighbourhood of live cells, whether its own cell is next alive. */
        uint64_t table[NEIGHBORHOODS / 64];
        LargerThanLife larger;
    };
    const RuleTree *tree; /* Of a rule from a file, also if that is Life-like. Borrowed. */
    char name[200];       /* Canonical spelling, without a grid suffix. */
    Text file; /* Of a table that came with the input, and must go with the output. Borrowed. */
} Rule;

/* How the kernels work out the next state of cells that take a byte each. */
typedef enum {
    STEP_BY_TABLE, /* They look up the rule's `table`. */
    STEP_BY_MARKS, /* The same for the odd states, and then they work out the marks. */
    STEP_BY_SUMS,  /* They count the neighbourhood of the rule's `larger`. */
    STEP_BY_TREE,  /* They walk the rule's decision tree. */
} StepMethod;

/* For a message, such as "Larger than Life". */
const char *rule_family_name(const Rule *rule);
/* From 2 to STATES_MAX. No cell may have a state as high. */
unsigned rule_states(const Rule *rule);
/* How far away a neighbour may lie. */
unsigned rule_range(const Rule *rule);
/* Whether empty space comes alive. */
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

/* Whether HashLife's leaves can be advanced under it. Such a rule has a range of 1. */
bool rule_steps_leaves(const Rule *rule);
/* Builds its decision tree, for the caller to free. Gives NULL unless its family builds one. */
MUST_CHECK Status rule_build_tree(Job *job, const Rule *rule, RuleTree **tree);
/* The rule of a rule file. One of two states is Life-like. It borrows the tree. */
Rule rule_of_tree(const RuleTree *tree);

/* History and Super. Under them only the odd states are alive, and under others all but 0. */
static inline bool rule_has_marks(const Rule *rule)
{
    return rule->family == RULE_HISTORY || rule->family == RULE_SUPER;
}

/*
 * B0 makes all of empty space come alive. So where space has no end, a pattern holds the cells that
 * differ from this background. If a live cell with all its neighbours survives, the background is
 * always alive. If not, it strobes: it is alive in odd generations.
 */

/* Whether the rule has B0, and can be run on such differences. */
bool rule_has_background(const Rule *rule);
/* Whether the background is alive. Without one, it is not. */
bool rule_background(const Rule *rule, Wide generation);
/*
 * The rule without B0 that the differences obey. If the background strobes, it has three states: a
 * cell that differs has state 1 in even generations, and state 2 in odd ones.
 */
Rule rule_of_differences(const Rule *rule);

/* Only these rules run on cells of one bit, and only they can be analysed. */
static inline bool rule_is_life_like(const Rule *rule)
{
    return rule->family == RULE_LIFE_LIKE;
}

/* Refuses any other rule by its name. `work` is such as "Analysis". */
MUST_CHECK Status rule_require_life_like(Job *job, const Rule *rule, const char *work);

/* Looks up the table of a rule that has one. */
static inline bool rule_next(const Rule *rule, unsigned neighborhood)
{
    return rule->table[neighborhood / 64] >> (neighborhood % 64) & 1;
}

/* Makes the middle cell of this neighbourhood live in the next generation. */
static inline void rule_add(Rule *rule, unsigned neighborhood)
{
    rule->table[neighborhood / 64] |= UINT64_C(1) << (neighborhood % 64);
}

/* B3/S23 */
const Rule *rule_conway(void);
bool rule_is_conway(const Rule *rule);

/* How many cells of a row lie in the neighbourhood on each side of the middle, `dy` rows away. */
unsigned larger_half_width(const LargerThanLife *larger, unsigned dy);
/* How many cells the neighbourhood has, with the middle one. */
uint32_t larger_size(const LargerThanLife *larger);
