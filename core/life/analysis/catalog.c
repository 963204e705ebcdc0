#include "core/life/analysis/catalog.h"

#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/neighborhoods.h"

#include <string.h>

enum {
    SPELLING_MAX = 100,
    OBJECT_EFFORT =
        200000, /* In cells stepped. No object of the catalog has as many in a period. */
};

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

static Status name_object(Stepper *stepper, CellSpan cells, ObjectSet *set, const char **name)
{
    bool is_periodic = false;
    TRY(object_set_add(stepper, set, cells, OBJECT_EFFORT, &is_periodic));
    if (!is_periodic)
        return STATUS_OK;
    Neighborhoods seen = {0};
    for (int64_t age = 0; age < set->objects->motion.period; age++)
        TRY(neighborhoods_add(stepper->job, &seen, object_set_phase(set, set->objects, age), NULL));
    if (!rules_agree_on(&seen, stepper->rule, rule_conway()))
        return STATUS_OK;
    Apgcode code;
    TRY(apgcode_write(stepper->job, set, set->objects, square_symmetries, &code));
    *name = catalog_name_of(code.string);
    return STATUS_OK;
}

Status catalog_name_under(Job *job, const Cells *cells, const Rule *rule, const char **name)
{
    *name = NULL;
    if (rule_has_b0(rule) || rule_is_hexagonal(rule))
        return STATUS_OK;
    Stepper stepper;
    stepper_init(&stepper, job, rule, OBJECT_EFFORT);
    CellList list = {0};
    ObjectSet set = {0};
    Status status = cell_list_collect(job, &list, cells);
    if (status == STATUS_OK)
        status = name_object(&stepper, cell_list_span(&list), &set, name);
    object_set_free(job, &set);
    cell_list_free(job, &list);
    stepper_free(&stepper);
    return status;
}

Status catalog_runs_alike(Job *job, CellSpan cells, const Rule *rule, bool *is_alike)
{
    *is_alike = !rule_has_b0(rule);
    if (!*is_alike || rule_is_conway(rule))
        return STATUS_OK;
    Stepper stepper;
    stepper_init(&stepper, job, rule, INT64_MAX);
    CellList list = {0};
    Neighborhoods seen = {0};
    Status status = cell_list_append(job, &list, cells, (Point){0});
    for (int age = 0; age < CATALOG_ALL_SEEN_BY && *is_alike && status == STATUS_OK; age++) {
        status = neighborhoods_add(job, &seen, cell_list_span(&list), NULL);
        *is_alike = rules_agree_on(&seen, rule, rule_conway());
        if (status == STATUS_OK)
            status = stepper_advance(&stepper, &list, NULL);
    }
    cell_list_free(job, &list);
    stepper_free(&stepper);
    return status;
}
