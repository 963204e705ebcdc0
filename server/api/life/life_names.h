/* The names of well-known patterns: which one a find has, and what to say of an unknown one. */
#pragma once

#include "core/life/cells/pattern.h"

/*
 * The name of the object that has this apgcode under the rule, if it runs just as it does in
 * B3/S23. Otherwise NULL, as for a code that is NULL.
 */
MUST_CHECK Status life_name_of_code(Job *job, const char *apgcode, const Rule *rule,
                                    const char **name);

/* The same for a gun, a puffer, a rake or a methuselah, which is known by its cells. */
MUST_CHECK Status life_name_of_cells(Job *job, const Pattern *pattern, const char **name);

/* Whether a text that is no board may have been meant as a name. */
bool life_name_is_likely(Text text);

/* For a text that was found malformed. If it looks like a name, the failure now says so. */
Status life_name_explain_unknown(Job *job, Text text);
