#include "server/api/life/life_names.h"

#include "core/format/pattern/apgcode_read.h"
#include "core/format/pattern/pattern_file.h"
#include "core/format/pattern/pattern_kind.h"
#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/catalog.h"
#include "server/api/advice.h"
#include "server/api/hint.h"

#include <strings.h>

/* Naming a find */

Status life_name_of_code(Job *job, const char *apgcode, const Rule *rule, const char **name)
{
    *name = apgcode ? catalog_name_of(apgcode) : NULL;
    /* Under a rule with fewer symmetries, a well-known object may have another code. */
    if (!apgcode || rule_is_conway(rule) || (!*name && rule_is_isotropic(rule)))
        return STATUS_OK;
    Cells cells;
    TRY(apgcode_read(job, text_of(apgcode), &cells));
    Status status = catalog_name_under(job, &cells, rule, name);
    cells_free(job, &cells);
    return status;
}

static Status match_entry(Job *job, const CatalogEntry *entry, const Pattern *pattern, bool *match)
{
    Pattern known;
    PatternFormat format;
    TRY(pattern_file_read(job, text_of(entry->rle), NULL, &known, &format));
    CellList a = {0}, b = {0};
    Status status = cell_list_collect(job, &a, &known.cells);
    if (status == STATUS_OK)
        status = cell_list_collect(job, &b, &pattern->cells);
    if (status == STATUS_OK)
        status = symmetries_match(job, &square_symmetries, cell_list_span(&a), cell_list_span(&b),
                                  match);
    if (status == STATUS_OK && *match)
        status = catalog_runs_alike(job, cell_list_span(&b), &pattern->rule, match);
    cell_list_free(job, &a);
    cell_list_free(job, &b);
    pattern_free(job, &known);
    return status;
}

Status life_name_of_cells(Job *job, const Pattern *pattern, const char **name)
{
    *name = NULL;
    if (pattern->surface.topology != TOPOLOGY_INFINITE)
        return STATUS_OK;
    Wide population = 0;
    TRY(cells_population(job, &pattern->cells, &population));
    for (const CatalogEntry *entry = catalog; entry->name && !*name; entry++) {
        bool match = false;
        if (!entry->apgcode && entry->population == population)
            TRY(match_entry(job, entry, pattern, &match));
        *name = match ? entry->name : NULL;
    }
    return STATUS_OK;
}

/* Unknown names */

enum { NAME_LENGTH_MAX = 40, PART_LENGTH_MIN = 3 };

static bool name_contains(const char *name, Text part)
{
    for (; strlen(name) >= part.length; name++)
        if (strncasecmp(name, part.bytes, part.length) == 0)
            return true;
    return false;
}

/* Finds a near spelling, or else the first name that contains the text. */
static const char *nearest_name(Text given)
{
    const char *names[CATALOG_NAMES_MAX + 1] = {0};
    size_t count = 0;
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        names[count++] = entry->name;
    for (const CatalogAlias *row = catalog_aliases; row->alias; row++)
        names[count++] = row->alias;
    const char *nearest = hint_nearest(given, names);
    for (size_t i = 0; i < count && !nearest && given.length >= PART_LENGTH_MIN; i++)
        if (name_contains(names[i], given))
            nearest = names[i];
    return nearest;
}

/*
 * One short line with a letter in it, such as Snark, Fx77 or 17c/45, that is no array and begins no
 * file. An O could also be a plaintext cell, but not without a dot.
 */
static bool looks_like_a_name(Text text)
{
    if (text.length > NAME_LENGTH_MAX)
        return false;
    bool has_letter = false;
    for (size_t i = 0; i < text.length; i++) {
        if (is_one_of(text.bytes[i], "\n\r[{"))
            return false;
        has_letter |= is_letter(text.bytes[i]);
    }
    Identity identity = pattern_identify(text);
    bool is_no_file = identity.kind == KIND_UNKNOWN ||
                      (identity.kind == KIND_PATTERN && identity.format == FORMAT_PLAINTEXT &&
                       !memchr(text.bytes, '.', text.length));
    return has_letter && is_no_file;
}

/* A row of cells with a slip in it is more often sent than a name that is far from any known. */
bool life_name_is_likely(Text text)
{
    Text given = text_trim(text);
    if (!looks_like_a_name(given))
        return false;
    bool is_one_word = true;
    for (size_t i = 0; i < given.length; i++)
        is_one_word &= !is_one_of(given.bytes[i], " \t,;=");
    return nearest_name(given) || (is_one_word && !is_one_of(given.bytes[0], "01"));
}

Status life_name_explain_unknown(Job *job, Text text)
{
    Text given = text_trim(text);
    if (!looks_like_a_name(given))
        return STATUS_MALFORMED;
    Position position = job->error.position;
    job_fail(job, STATUS_MALFORMED, "Grove knows no such name as %s, and it is no pattern file.%s",
             text_quote(given).string, hint_suggest(nearest_name(given)).string);
    job->error.position = position;
    return job_because(job, CAUSE_UNKNOWN_NAME);
}
