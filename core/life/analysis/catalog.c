#include "core/life/analysis/catalog.h"

#include <string.h>

enum { SPELLING_MAX = 100 };

#define NO_BREAK_SPACE "\xC2\xA0"

/* Takes the next character that is no space or punctuation, in lower case. Gives -1 at the end. */
static int take_significant(Text *text)
{
    while (text->length) {
        if (text_take_prefix(text, NO_BREAK_SPACE))
            continue;
        /* U+2000 to U+203F are the typographer's spaces, dashes and quotes. */
        if (text_character_length(*text) == 3 && text_take_prefix(text, "\xE2\x80")) {
            *text = text_between(text->bytes + 1, text_end(*text));
            continue;
        }
        char c = *text->bytes;
        *text = text_between(text->bytes + 1, text_end(*text));
        bool is_space_or_punctuation =
            c == '\t' || (c >= ' ' && c <= '~' && !is_letter(c) && !is_digit(c));
        if (!is_space_or_punctuation)
            return (unsigned char)to_lower(c);
    }
    return -1;
}

static bool spells(Text given, const char *string)
{
    Text name = text_of(string);
    for (int c = 0; c >= 0;) {
        c = take_significant(&name);
        if (take_significant(&given) != c)
            return false;
    }
    return true;
}

const CatalogEntry *catalog_find(Text name)
{
    if (name.length > SPELLING_MAX)
        return NULL;
    name = text_trim(text_without_bom(name));
    for (const CatalogAlias *row = catalog_aliases; row->alias; row++)
        if (spells(name, row->alias))
            name = text_of(row->name);
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        if (spells(name, entry->name))
            return entry;
    return NULL;
}

const char *catalog_name_of(const char *apgcode)
{
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        if (entry->apgcode && strcmp(entry->apgcode, apgcode) == 0)
            return entry->name;
    return NULL;
}
