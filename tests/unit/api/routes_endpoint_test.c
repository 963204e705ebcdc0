#include "server/api/advice.h"
#include "tests/support/assert_call.h"
#include "tests/support/json_lines.h"

#define YARD "1,1,0,1\n0,1,0,1\n"

static Call call_of(const char *query, const char *body)
{
    return (Call){routes_endpoint, query, .body = with_double_quotes(body)};
}

static const struct {
    const char *query, *body, *reply;
} answers[] = {
    {"pairs=0:0:1:1&pairs=-1:-1:0:3", YARD,
     "{'routes':[{'minutes':2},{'from':{'row':1,'col':3},'to':{'row':0,'col':3},'minutes':1}]}"},
    {"pairs=[[[0,0],[1,1]]]", YARD, "{'routes':[{'minutes':2}]}"},
    {NULL, "{'grid':[[2,2,1]],'pairs':[{'to':[0,0],'from':{'row':0,'col':2}}]}",
     "{'routes':[{'minutes':2,'to':{'col':0}}]}"},
    {"pairs=0:2:1:0", YARD, "{'routes':[{'minutes':null,'path':null,'why':'empty-start'}]}"},
    {"pairs=0:0:0:3&topology=torus", YARD, "{'routes':[{'minutes':1}]}"},
    {"costs&sources=0:0,0:2&targets=0:0,0:2", "1,2,4\n", "{'matrix':[[0,6],[3,0]]}"},
    {"sources=0:2,0:0&targets=0:2,0:1&paths=false", YARD, "{'matrix':[[null,null],[null,1]]}"},
    {NULL, "{'grid':[[1]],'pairs':[]}", "{'routes':[]}"},
    {NULL, "{'grid':[],'pairs':[]}", "{'routes':[]}"},
    {NULL, "{'grid':[[1]],'sources':[[0,0]],'targets':[]}", "{'matrix':[[]]}"},
    {NULL, "{'grid':[[1]],'sources':[],'targets':[[0,0]]}", "{'matrix':[]}"},
};

TEST_EACH(routes_are_answered, COUNT_OF(answers))
{
    Call call = call_of(answers[_i].query, answers[_i].body);
    json_t *reply = call_for_json(&call);
    json_t *expected = json_loads(with_double_quotes(answers[_i].reply), 0, NULL);
    ck_assert(expected && json_holds(reply, expected, 0));
    json_decref(expected);
    json_decref(reply);
    assert_call_survives_every_fault(&call);
}

TEST(without_paths_a_route_has_no_such_member)
{
    Call call = call_of("pairs=0:0:1:1,0:0:0:3&paths=false", YARD);
    json_t *reply = call_for_json(&call), *routes = json_object_get(reply, "routes");
    ck_assert_uint_eq(json_array_size(routes), 2);
    for (size_t i = 0; i < 2; i++)
        ck_assert_ptr_null(json_object_get(json_array_get(routes, i), "path"));
    json_decref(reply);
}

static const struct {
    const char *query, *pointer, *words;
} refusals[] = {
    {"pairs=0:0:1:1,0:0:2:1", "/pairs/1/to", "`pairs[1].to`, at row 2 and column 1, lies outside"},
    {"pairs=0:-5:1:1", "/pairs/0/from", "`pairs[0].from`"},
    {"sources=0:0&targets=0:0,0:4", "/targets/1", "`targets[1]`"},
    {"pairs=0:0", "/pairs/0", "two places"},
    {"pairs=0:0:1", "/pairs/0/to", "row:col"},
    {"pairs=[{\"from\":[0,0]}]", "/pairs/0", "lacks `to`"},
    {"sources=0:0:3&targets=0:0", "/sources/0", "row:col"},
    {NULL, NULL, "needs `pairs`"},
    {"sources=0:0", "/sources", "both"},
    {"pairs=0:0:1:1&targets=0:0", "/targets", "either"},
    {"sources=0:0&targets=0:0&paths=true", "/paths", "no paths"},
};

TEST_EACH(a_refusal_names_its_place, COUNT_OF(refusals))
{
    Call call = call_of(refusals[_i].query, YARD);
    assert_refused(&call, STATUS_INVALID, refusals[_i].pointer, refusals[_i].words);
}

TEST(paths_past_the_limit_of_a_reply_have_their_own_advice)
{
    Call call = call_of("pairs=0:0:1:1,1:1:0:0", YARD);
    call.max_reply = 150;
    Reply reply;
    assert_status(test_job(), call_endpoint(test_job(), &call, &reply), STATUS_TOO_LARGE);
    ck_assert_str_eq(cause_name(test_job()->error.cause), "routes-too-large");
    reply_free(test_job(), &reply);
}
