#include "core/life/analysis/catalog.h"
#include "tests/support/assert_call.h"

static const char *const kinds[] = {
    [CATALOG_STILL_LIFE] = "still-life", [CATALOG_OSCILLATOR] = "oscillator",
    [CATALOG_SPACESHIP] = "spaceship",   [CATALOG_GUN] = "gun",
    [CATALOG_PUFFER] = "puffer",         [CATALOG_RAKE] = "rake",
    [CATALOG_METHUSELAH] = "methuselah",
};

static void require_string(const CatalogEntry *entry, const json_t *object, const char *member,
                           const char *expected)
{
    const char *found = json_string_value(json_object_get(object, member));
    ck_assert_msg(found && strcmp(found, expected) == 0, "%s has the %s %s", entry->name, member,
                  found ? found : "null");
}

static json_int_t integer_at(const json_t *object, const char *member)
{
    return json_integer_value(json_object_get(object, member));
}

static void check_entry(const CatalogEntry *entry)
{
    bool is_soon_regular = entry->kind == CATALOG_GUN || entry->kind == CATALOG_RAKE;
    Call call = {.endpoint = analyze_endpoint,
                 .body = entry->rle,
                 .query = is_soon_regular ? "generations=4000" : "generations=30000"};
    json_t *reply = call_for_json(&call);
    const json_t *verdict = entry->apgcode ? reply : json_object_get(reply, "growth");
    if (entry->kind == CATALOG_METHUSELAH) {
        ck_assert_msg(integer_at(reply, "lifespan") > 60, "%s settles soon", entry->name);
    } else {
        require_string(entry, verdict, "kind", kinds[entry->kind]);
        require_string(entry, reply, "name", entry->name);
        ck_assert_msg(integer_at(verdict, "period") == entry->period, "%s's period", entry->name);
    }
    if (entry->apgcode) {
        require_string(entry, reply, "apgcode", entry->apgcode);
        ck_assert_msg(integer_at(reply, "lifespan") == 0, "%s is a predecessor", entry->name);
    }
    json_decref(reply);
}

TEST_EACH(the_analysis_confirms_each_entry, COUNT_OF(kinds))
{
    size_t count = 0;
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        if (entry->kind == (CatalogKind)_i) {
            check_entry(entry);
            count++;
        }
    }
    ck_assert_uint_gt(count, 0);
}

TEST(each_name_and_alias_means_one_entry)
{
    size_t count = 0;
    for (const CatalogEntry *entry = catalog; entry->name; entry++, count++)
        ck_assert_msg(catalog_find(text_of(entry->name)) == entry, "%s", entry->name);
    for (const CatalogAlias *row = catalog_aliases; row->alias; row++, count++) {
        const CatalogEntry *entry = catalog_find(text_of(row->alias));
        ck_assert_msg(entry && strcmp(entry->name, row->name) == 0, "%s", row->alias);
    }
    ck_assert_uint_le(count, CATALOG_NAMES_MAX);
}
