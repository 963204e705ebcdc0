#include "core/life/analysis/catalog.h"
#include "tests/support/assert_call.h"

static Call summary_of(const char *body, const char *query)
{
    return (Call){.endpoint = life_endpoint, .body = with_double_quotes(body), .query = query};
}

static const struct {
    const char *body, *expected;
} spellings[] = {
    {"{'pattern':'glider'}", "{'population':5, 'bounds':{'x':0,'y':0,'width':3,'height':3}}"},
    {"{'pattern':' Gosper-Glider_GUN '}", "{'population':36}"},
    {"{'pattern':'Kok\xE2\x80\x99s\xC2\xA0galaxy'}", "{'population':48}"},
    {"{'pattern':'LWSS'}", "{'population':9}"},
    {"{'pattern':'$rats'}", "{'population':32}"},
    {"acorn\n", "{'population':7}"},
    {"{'pattern':'pulsar', 'rule':'B3/S23:T21,21'}",
     "{'bounds':{'x':-6,'y':-6,'width':13,'height':13}, 'topology':'torus'}"},
    /* A file under a title keeps its own cells. */
    {"{'pattern':'glider\\n.**\\n'}", "{'population':2}"},
};

TEST_EACH(a_name_gives_its_cells_however_it_is_spelt, COUNT_OF(spellings))
{
    Call call = summary_of(spellings[_i].body, "generations=0&output=summary");
    assert_reply_holds(&call, spellings[_i].expected);
}

TEST(every_name_works_as_a_body)
{
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        Call call = {.endpoint = life_endpoint, .body = entry->name, .query = "generations=0"};
        json_t *reply = call_for_json(&call);
        ck_assert_msg(json_integer_value(json_object_get(reply, "population")) == entry->population,
                      "%s", entry->name);
        json_decref(reply);
    }
}

static const struct {
    const char *body, *words;
} unknown[] = {
    {"{'pattern':'glidder'}", "Did you mean `glider`?"},
    {"{'pattern':'gosper glidr gun'}", "Did you mean `Gosper glider gun`?"},
    {"{'pattern':'gosper'}", "Did you mean `Gosper glider gun`?"},
    {"{'pattern':'hippopotamus'}", "knows no such name"},
    {"{'pattern':'glider\xE6\xBC\xA2'}", "knows no such name"},
    {"{'pattern':'Fx77'}", "knows no such name as 'Fx77'"},
    {"{'pattern':'17c/45'}", "knows no such name"},
    {"{'pattern':'p46 toaster 2'}", "knows no such name"},
    {"{'pattern':'101'}", "`board`"},
};

TEST_EACH(an_unknown_name_gets_the_nearest, COUNT_OF(unknown))
{
    Call call = summary_of(unknown[_i].body, NULL);
    assert_refused(&call, STATUS_MALFORMED, "/pattern", unknown[_i].words);
}

static const struct {
    const char *body, *words;
} raw[] = {
    {"glidder", "Did you mean `glider`?"},
    {"gosper glidr gun\n", "Did you mean `Gosper glider gun`?"},
    {"Fx77\n", "knows no such name"},
    {"0110x\n", "is not a cell"},
    {"hello world", "is not a cell"},
    {"glidder\nglidder\n", "is not a cell"},
};

TEST_EACH(a_raw_body_that_is_likely_a_name_is_told_so, COUNT_OF(raw))
{
    Call call = summary_of(raw[_i].body, NULL);
    assert_refused(&call, STATUS_MALFORMED, NULL, raw[_i].words);
}

TEST(reading_a_name_survives_every_fault)
{
    Call call = summary_of("{'pattern':'block'}", NULL);
    assert_call_survives_every_fault(&call);
}
