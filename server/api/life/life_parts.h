/* The input `parts`: patterns that are each advanced, flipped, turned and placed, and then joined.
 */
#pragma once

#include "core/format/pattern/pattern_file.h"

/*
 * `json` is the option's value. `rule`, unless NULL, replaces each part's own, and gives the
 * pattern its grid.
 */
MUST_CHECK Status life_parts_read(Job *job, RuleBook *book, Text json, const RuleSpec *rule,
                                  Pattern *pattern);

/* Puts into the book the table that `rule` names, if a part's pattern holds it. */
MUST_CHECK Status life_parts_take_table(Job *job, RuleBook *book, Text json, Text rule);
