/* The parser of each rule family, and that of a grid suffix. Only this folder calls them. */
#pragma once

#include "core/format/rule/rule_text.h"

enum { SPELLING_MAX = 255 };

/* `typed` is the user's text, and `spelling` is the same in lower case and without spaces. */
typedef Status RuleParser(Job *job, Text spelling, Text typed, Rule *rule);

/* b3/s23, 23/3, b2/s34h or b2-a/s12 */
MUST_CHECK RuleParser rule_counts_read;
/* MAP and its digits, perhaps followed by a slash and a count of states. */
MUST_CHECK RuleParser rule_map_read;
/* The same without a count, where History or Super follows. */
MUST_CHECK RuleParser rule_marked_map_read;
/* Names a Life-like rule that rule_marked_map_read() gave as rule_map_read() would. */
void rule_map_respell(Rule *rule);
/* w110 */
MUST_CHECK RuleParser rule_wolfram_read;
/* 345/2/4, b2/s345/c4 or g4b2s345. With two states it gives a Life-like rule. */
MUST_CHECK RuleParser rule_generations_read;
/* r5,c0,m1,s34..58,b34..45,nm or r2,c2,s6-9,11,b7-8 or 5,34,45,34,58 */
MUST_CHECK RuleParser rule_larger_read;

/* Reads a Generations rule's count of states. */
MUST_CHECK Status rule_read_state_count(Job *job, Text count, Text typed, unsigned *states);

/* Makes a Life-like rule a Generations rule, if `states` is more than 2. It keeps its name. */
static inline void rule_set_state_count(Rule *rule, unsigned states)
{
    rule->family = states > 2 ? RULE_GENERATIONS : RULE_LIFE_LIKE;
    rule->dying_states = states - 2;
}

/* Reads what follows the colon, such as t30,20. The infinite plane leaves *surface as it was. */
MUST_CHECK Status rule_grid_read(Job *job, Text spelling, Text typed, Surface *surface);
/* Writes the suffix with its colon. */
void rule_grid_write(const Surface *surface, char *out, size_t size);
