/* Phrases that help with a misspelt name. Each list of names ends in NULL. */
#pragma once

#include "core/base/text.h"

typedef struct {
    char string[400];
} Hint;

/* Joins the names as "`a`, `b` or `c`". */
Hint hint_list(const char *const names[]);

/* The name that `given` is a near spelling of, or NULL. */
const char *hint_nearest(Text given, const char *const names[]);

/* `synonyms` are words between spaces, or NULL. */
bool hint_is_synonym(Text given, const char *synonyms);

/* Gives " Did you mean `name`?", or an empty string for NULL. */
Hint hint_suggest(const char *name);
