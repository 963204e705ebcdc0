#include "server/api/life/pattern_name.h"

#include "core/format/pattern/pattern_kind.h"
#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/catalog.h"
#include "server/api/advice.h"
#include "server/api/hint.h"

#include <strings.h>

enum { NAME_LENGTH_MAX = 40, LEAST_PART = 3 };

static bool holds_part(const char *name, Text part)
{
    for (; strlen(name) >= part.length; name++)
        if (strncasecmp(name, part.bytes, part.length) == 0)
            return true;
    return false;
}

/* A near spelling, or else the first name that holds the text. */
static const char *nearest_name(Text given)
{
    const char *names[CATALOG_NAMES_MAX + 1] = {0};
    size_t count = 0;
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        names[count++] = entry->name;
    for (const CatalogAlias *row = catalog_aliases; row->alias; row++)
        names[count++] = row->alias;
    const char *nearest = hint_nearest(given, names);
    for (size_t i = 0; i < count && !nearest && given.length >= LEAST_PART; i++)
        if (holds_part(names[i], given))
            nearest = names[i];
    return nearest;
}

/* A few words, which begin no file. A capital O alone makes no picture. */
static bool looks_like_a_name(Text text)
{
    if (text.length > NAME_LENGTH_MAX)
        return false;
    size_t letters = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '\n' || text.bytes[i] == '\r')
            return false;
        letters += is_letter(text.bytes[i]);
    }
    Identity identity = pattern_identify(text);
    bool is_no_file = identity.kind == KIND_UNKNOWN ||
                      (identity.kind == KIND_PATTERN && identity.format == FORMAT_PLAINTEXT &&
                       !memchr(text.bytes, '.', text.length));
    return 2 * letters > text.length && is_no_file;
}

bool pattern_name_is_misspelt(Text text)
{
    Text given = text_trim(text);
    return looks_like_a_name(given) && nearest_name(given);
}

Status pattern_name_refuse(Job *job, Text text)
{
    Text given = text_trim(text);
    if (!looks_like_a_name(given))
        return STATUS_MALFORMED;
    Position position = job->error.position;
    job_fail(job, STATUS_MALFORMED, "%s is neither a pattern file nor a well-known name.%s",
             text_quote(given).string, hint_suggest(nearest_name(given)).string);
    job->error.position = position;
    return job_because(job, CAUSE_UNKNOWN_NAME);
}

static Status match_entry(Job *job, const CatalogEntry *entry, const Cells *cells, bool *match)
{
    Pattern known;
    PatternFormat format;
    TRY(pattern_file_read(job, text_of(entry->rle), NULL, &known, &format));
    Symmetries symmetries = symmetries_of(&known.rule);
    CellList a = {0}, b = {0};
    Status status = cell_list_collect(job, &a, &known.cells);
    if (status == STATUS_OK)
        status = cell_list_collect(job, &b, cells);
    if (status == STATUS_OK)
        status = symmetries_match(job, &symmetries, cell_list_span(&a), cell_list_span(&b), match);
    cell_list_free(job, &a);
    cell_list_free(job, &b);
    pattern_free(job, &known);
    return status;
}

Status pattern_name_of(Job *job, const Cells *cells, const char **name)
{
    *name = NULL;
    Wide population = 0;
    TRY(cells_population(job, cells, &population));
    for (const CatalogEntry *entry = catalog; entry->name && !*name; entry++) {
        bool match = false;
        if (!entry->apgcode && entry->population == population)
            TRY(match_entry(job, entry, cells, &match));
        *name = match ? entry->name : NULL;
    }
    return STATUS_OK;
}
