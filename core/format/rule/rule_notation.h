/* The notations that spell out a rule's table, and its grid. `typed` is the user's text, for
 * errors. */
#pragma once

#include "core/format/rule/rule_text.h"

enum { SPELLING_MAX = 200 };

static inline void rule_add(Rule *rule, unsigned neighborhood)
{
    rule->table[neighborhood / 64] |= UINT64_C(1) << (neighborhood % 64);
}

/* b3/s23, 23/3, b2/s34h or b2-a/s12: in lower case, without spaces. */
MUST_CHECK Status rule_counts_read(Job *job, Text spelling, Text typed, Rule *rule);

/* Golly orders a hexagonal MAP's bits in one way with a count of states, and in another without. */
typedef enum { MAP_OF_LIFE, MAP_OF_GENERATIONS } MapOrder;

/* What follows the word MAP. */
MUST_CHECK Status rule_map_read(Job *job, Text digits, MapOrder order, Text typed, Rule *rule);
/* Spells a MAP rule's name anew from its table, with as many digits. */
void rule_map_respell(MapOrder order, Rule *rule);
/* The slash before a Generations rule's count of states, in what follows the word MAP; or NULL. */
const char *rule_map_states_mark(Text digits);

/* w110 */
MUST_CHECK Status rule_wolfram_read(Job *job, Text spelling, Text typed, Rule *rule);

/* t30,20 or k30*+1,20: what follows the colon. The infinite plane leaves *surface as it was. */
MUST_CHECK Status rule_grid_read(Job *job, Text spelling, Text typed, Surface *surface);
/* Writes the colon too. */
void rule_grid_write(const Surface *surface, char *out, size_t size);
