/* Phrases that help with a misspelt name. Each list of names ends in NULL. */
#pragma once

#include "core/base/text.h"

typedef struct {
    char string[200];
} Hint;

/* "`a`, `b` or `c`" */
Hint hint_list(const char *const names[]);

/* " Did you mean `b`?", or nothing if no name is near. */
Hint hint_nearest(Text given, const char *const names[]);
