/* The two notations that spell out a rule's table. `typed` is the user's text, for errors. */
#pragma once

#include "core/base/job.h"
#include "core/base/text.h"
#include "core/life/rule.h"

static inline void rule_add(Rule *rule, unsigned neighborhood)
{
    rule->table[neighborhood / 64] |= UINT64_C(1) << (neighborhood % 64);
}

/* b3/s23, 23/3, b2/s34h or b2-a/s12: in lower case, without spaces. */
MUST_CHECK Status rule_counts_read(Job *job, Text spelling, Text typed, Rule *rule);

/* What follows the word MAP. */
MUST_CHECK Status rule_map_read(Job *job, Text digits, Text typed, Rule *rule);
