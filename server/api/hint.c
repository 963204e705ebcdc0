#include "server/api/hint.h"

#include <stdio.h>
#include <string.h>

enum { COMPARED_MAX = 32 };

Hint hint_list(const char *const names[])
{
    Hint hint = {""};
    for (size_t i = 0; names[i]; i++) {
        const char *joint = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        size_t used = strlen(hint.string);
        snprintf(hint.string + used, sizeof hint.string - used, "%s`%s`", joint, names[i]);
    }
    return hint;
}

/* Levenshtein's distance, blind to case. */
static size_t edit_distance(Text given, const char *name)
{
    size_t row[COMPARED_MAX + 1];
    for (size_t i = 0; i <= given.length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= given.length; i++) {
            size_t replacing = diagonal + (to_lower(given.bytes[i - 1]) != *name);
            size_t skipping = MIN(row[i], row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = MIN(replacing, skipping);
        }
    }
    return row[given.length];
}

Hint hint_nearest(Text given, const char *const names[])
{
    Hint hint = {""};
    size_t least = SIZE_MAX;
    for (size_t i = 0; names[i] && given.length <= COMPARED_MAX; i++) {
        size_t distance = edit_distance(given, names[i]);
        size_t longer = MAX(given.length, strlen(names[i]));
        if (distance < least && 4 * distance < 3 * longer) {
            least = distance;
            snprintf(hint.string, sizeof hint.string, " Did you mean `%s`?", names[i]);
        }
    }
    return hint;
}
