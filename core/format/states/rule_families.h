/*
 * The spellings of rules with more states or a longer range. A `spelling` is in lower case and has
 * no spaces. `typed` is the user's text.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/text.h"
#include "core/life/rule/rule.h"

/* 345/2/4, b2/s345/c4 or g4b2s345. With two states it is a rule of Life's kind. */
MUST_CHECK Status rule_generations_read(Job *job, Text spelling, Text typed, Rule *rule);
/* Turns a MAP rule into Generations. `count` is the text after its last slash. */
MUST_CHECK Status rule_generations_of_map(Job *job, Text count, Text typed, Rule *rule);

/* r5,c0,m1,s34..58,b34..45,nm or r5,c2,s33-57,b34-45 or 5,34,45,34,58 */
MUST_CHECK Status rule_larger_read(Job *job, Text spelling, Text typed, Rule *rule);

static inline Rule rule_wireworld(void)
{
    return (Rule){.family = RULE_WIREWORLD, .name = "WireWorld"};
}
