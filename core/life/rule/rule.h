/*
 * A rule. Life's kind has two states and range 1, and is a table of its 512 neighbourhoods. Any
 * other is an automaton, which only core/automata looks into.
 */
#pragma once

#include "core/base/text.h"
#include "core/life/rule/automaton.h"

#include <stdbool.h>
#include <stdint.h>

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

typedef enum { RULE_LIFE_LIKE, RULE_AUTOMATON } RuleKind;

typedef struct {
    RuleKind kind;
    union {
        uint64_t table[NEIGHBORHOODS / 64];
        Automaton automaton;
    };
    char name[128]; /* Canonical spelling, without a grid suffix. */
    Text file; /* Of a table that came with the input, and must go with the output. Borrowed. */
} Rule;

static inline unsigned rule_states(const Rule *rule)
{
    return rule->kind == RULE_AUTOMATON ? rule->automaton.states : 2;
}

/* For a rule of Life's kind. */
static inline bool rule_next(const Rule *rule, unsigned neighborhood)
{
    return rule->table[neighborhood / 64] >> (neighborhood % 64) & 1;
}

/* Whether empty space comes alive, which only a finite board can show. */
static inline bool rule_has_b0(const Rule *rule)
{
    return rule->kind == RULE_AUTOMATON ? automaton_has_b0(&rule->automaton) : rule_next(rule, 0);
}

/* Refuses any other kind by its name. `work` is such as "Analysis". */
MUST_CHECK Status rule_require_life_like(Job *job, const Rule *rule, const char *work);

/* One of Life's kind is Generations with two states. */
Automaton rule_as_automaton(const Rule *rule);

/* B3/S23 */
const Rule *rule_conway(void);
bool rule_is_conway(const Rule *rule);

/* Whether it heeds some corners, but never the north-east or the south-west. */
bool rule_is_hexagonal(const Rule *rule);
