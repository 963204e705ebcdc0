#include "server/api/hint.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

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

/* Counts letters added, dropped, replaced or swapped (optimal string alignment), ignoring case. */
static size_t edit_distance(Text given, const char *name)
{
    size_t rows[3][COMPARED_MAX + 1], j = 0;
    for (size_t i = 0; i <= given.length; i++)
        rows[0][i] = i;
    for (; name[j]; j++) {
        const size_t *older = rows[(j + 2) % 3], *old = rows[j % 3];
        size_t *row = rows[(j + 1) % 3];
        row[0] = j + 1;
        for (size_t i = 1; i <= given.length; i++) {
            char letter = to_lower(given.bytes[i - 1]);
            row[i] = MIN(old[i - 1] + (letter != to_lower(name[j])), MIN(old[i], row[i - 1]) + 1);
            if (i > 1 && j > 0 && letter == to_lower(name[j - 1]) &&
                to_lower(given.bytes[i - 2]) == to_lower(name[j]))
                row[i] = MIN(row[i], older[i - 2] + 1);
        }
    }
    return rows[j % 3][given.length];
}

const char *hint_nearest(Text given, const char *const names[])
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; names[i] && given.length <= COMPARED_MAX; i++) {
        size_t distance = edit_distance(given, names[i]);
        /* About one letter in four may be wrong. */
        size_t longer = MAX(given.length, strlen(names[i]));
        if (distance < least && distance <= (longer + 1) / 4) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

bool hint_is_synonym(Text given, const char *synonyms)
{
    Text rest = synonyms ? text_of(synonyms) : (Text){0}, word;
    while (text_take_field(&rest, ' ', &word))
        if (word.length == given.length && strncasecmp(word.bytes, given.bytes, word.length) == 0)
            return true;
    return false;
}

Hint hint_suggest(const char *name)
{
    Hint hint = {""};
    if (name)
        snprintf(hint.string, sizeof hint.string, " Did you mean `%s`?", name);
    return hint;
}
