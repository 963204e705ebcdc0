/* How requests are read, seen through /life. */
#include "server/api/options.h"
#include "tests/support/assert_call.h"

#include <string.h>

static const struct {
    const char *query, *body, *expected;
} readings[] = {
    {NULL, "{'generations':2.0,'board':[[1,1,1]]}", "{'generation':2}"},
    {NULL, "{'board':[[1]],'generations':'2e0'}", "{'generation':2}"},
    {NULL, "{'board':[[1]],'generations':'\\u0032'}", "{'generation':2}"},
    {NULL, "{'cells':[],'generations':9007199254740993}", "{'generation':'9007199254740993'}"},
    {NULL, "{'cells':[],'generations':9007199254740991}", "{'generation':9007199254740991}"},
    {"generations=1e 3", "[[1]]", "{'generation':1000}"},
    {"generations=0", "[[1.0,'1',true,false,-0,10e-1]]", "{'board':[[1,1,1,0,0,1]]}"},
    {NULL, " {\n 'b\\u006fard' :\t[ [ 1 ,\r\n1 ] ] }\n", "{'board':[[0,0]]}"},
    {NULL, "\xEF\xBB\xBF{'board':[[1]]}", "{'board':[[0]]}"},
    {NULL, "{'board':'0 1 0\\n0 1 0\\n0 1 0'}", "{'board':[[0,0,0],[1,1,1],[0,0,0]]}"},
    {NULL, "[[1,1,],[1,0,],]", "{'board':[[1,1],[1,1]]}"},
    {"cells=[[0,0],[1,0],[2,0]]&window=[1,-1,1,1]", "", "{'cells':[[1,-1]]}"},
    {"topology=TORUS", "{'board':[[1]],'origin':[3,4]}",
     "{'topology':'torus','origin':{'x':3,'y':4}}"},
    {"pattern=3o!&output=cells", "", "{'cells':[[1,-1],[1,0],[1,1]]}"},
    {"origin=-5, 7&window=-5,7,1,1", "[[1,1],[1,1]]", "{'board':[[1]],'origin':{'x':-5,'y':7}}"},
};

TEST_EACH(options_are_read_in_each_spelling, COUNT_OF(readings))
{
    Call call = {life_endpoint, readings[_i].query, .body = with_double_quotes(readings[_i].body)};
    assert_reply_holds(&call, readings[_i].expected);
}

static const struct {
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {NULL, "", STATUS_MALFORMED, "", "is empty"},
    {NULL, "{}", STATUS_INVALID, "", "needs one of `board`"},
    {NULL, "{'board':[[1]]} x", STATUS_MALFORMED, "", "column 17"},
    {NULL, "{'board':[[1]],}", STATUS_MALFORMED, "", "trailing comma"},
    {NULL, "{'bord':[[2]],'rule'}", STATUS_MALFORMED, "", "':'"},
    {NULL, "{'bord':[[1]]}", STATUS_INVALID, "/bord", "Did you mean `board`?"},
    {NULL, "{'a/b~':1}", STATUS_INVALID, "/a~1b~0", "unknown member"},
    {"Generations=1", "[[1]]", STATUS_INVALID, "/Generations", "Did you mean `generations`?"},
    {"\xFF\n=1", "[[1]]", STATUS_INVALID, "", "'\\xFF\\x0A'"},
    {NULL, "{'board':[[1]],'board':[[1]]}", STATUS_INVALID, "/board", "twice"},
    {"rule=B3/S23", "{'cells':[],'rule':'B3/S23'}", STATUS_INVALID, "/rule", "twice"},
    {NULL, "{'board':[[1]],'cells':[]}", STATUS_INVALID, "/cells", "on top of `board`"},
    {"pattern=o!", "[[1]]", STATUS_INVALID, "/pattern", "given twice"},
    {"generations=1.5", "[[1]]", STATUS_INVALID, "/generations", "not '1.5'"},
    {"generations=", "[[1]]", STATUS_INVALID, "/generations", "whole number"},
    {"generations=1000000000000000001", "[[1]]", STATUS_INVALID, "/generations", "from 0 to"},
    {NULL, "{'generations':1e999}", STATUS_INVALID, "/generations", "whole number"},
    {NULL, "{'generations':null}", STATUS_INVALID, "/generations", "not 'null'"},
    {NULL, "{'output':'rel'}", STATUS_INVALID, "/output", "Did you mean `rle`?"},
    {NULL, "{'topology':3}", STATUS_INVALID, "/topology", "`torus` or `infinite`"},
    {NULL, "{'rule':['B3']}", STATUS_INVALID, "/rule", "must be a string"},
    {NULL, "{'origin':7}", STATUS_INVALID, "/origin", "an object {x, y}"},
    {NULL, "{'origin':[1]}", STATUS_INVALID, "/origin", "must be [x,y]"},
    {NULL, "{'origin':[1,2,3]}", STATUS_INVALID, "/origin", "must be [x,y]"},
    {"cells=[[1,2]", "", STATUS_MALFORMED, "/cells", "cut short"},
    {NULL, "{'grid':[[1]]}", STATUS_INVALID, "/grid", "Did you mean `board`?"},
    {NULL, "{'Steps':2}", STATUS_INVALID, "/Steps", "Did you mean `generations`?"},
    {NULL, "{'speed':2}", STATUS_INVALID, "/speed", "'speed'. It takes"},
    {NULL, "{'output':'jpg'}", STATUS_INVALID, "/output", "`png` or `svg`, not"},
    {NULL, "{'origin':{'x':1}}", STATUS_INVALID, "/origin", "lacks `y`"},
    {NULL, "{'origin':{'x':1,'z':1}}", STATUS_INVALID, "/origin/z", "unknown member"},
    {NULL, "{'origin':{'x':1,'y':0.5}}", STATUS_INVALID, "/origin/y", "`origin.y`"},
    {"window=1,2,3", "[[1]]", STATUS_INVALID, "/window", "x,y,width,height"},
    {"window=1,2,3,4,", "[[1]]", STATUS_INVALID, "/window", "x,y,width,height"},
    {NULL, "{'board':'bo$2bo$3o!'}", STATUS_MALFORMED, "/board", "send it as `pattern`"},
    {NULL, "{'board':7}", STATUS_INVALID, "/board", "an array of rows"},
    {NULL, "{'board':[0,1]}", STATUS_INVALID, "/board/0", "a row"},
    {NULL, "{'board':[[],[1]]}", STATUS_INVALID, "/board/1", "has 1 cell, but"},
    {NULL, "{'board':[[1,1.0000000000000000001]]}", STATUS_INVALID, "/board/0/1", "a cell must"},
    {NULL, "{'board':[['01']]}", STATUS_INVALID, "/board/0/0", "a cell must"},
    {NULL, "{'board':[['],',1]]}", STATUS_INVALID, "/board/0/0", "a cell must"},
    {NULL, "[[0,1],[1,null]]", STATUS_INVALID, "/1/1", "is 'null'"},
    {NULL, "{'cells':[[1,2],[3]]}", STATUS_INVALID, "/cells/1", "[x, y]"},
    {NULL, "{'cells':[[1,2,3]]}", STATUS_INVALID, "/cells/0", "[x, y]"},
    {NULL, "{'cells':[[0,4611686018427387904]]}", STATUS_INVALID, "/cells/0/1", "whole number"},
    {NULL, "{'pattern':'3o$?!'}", STATUS_MALFORMED, "/pattern", "Line 1"},
};

TEST_EACH(a_wrong_request_is_told_what_and_where, COUNT_OF(refusals))
{
    Call call = {life_endpoint, refusals[_i].query, .body = with_double_quotes(refusals[_i].body)};
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

TEST(a_utf16_body_is_read_like_any_other)
{
    static const char body[] = "\xFF\xFE[\0[\0\x31\0]\0]\0";
    Call call = {life_endpoint, "generations=0", body, .body_length = sizeof body - 1};
    assert_reply_holds(&call, "{'board':[[1]]}");
    assert_call_survives_every_fault(&call);
}

static const RouteOptions *const routes[] = {life_options,  frames_options,  analyze_options,
                                             soups_options, oranges_options, routes_options};

TEST_EACH(every_row_has_its_own_name_and_what_the_help_needs, COUNT_OF(routes))
{
    OptionSet set;
    option_set_init(&set, routes[_i]);
    ck_assert_uint_gt(set.count, 0);
    for (size_t i = 0; i < set.count; i++) {
        const Option *option = set.slots[i].option;
        ck_assert_ptr_eq(option_set_find(&set, text_of(option->name)), option);
        if (option->traits & OPTION_ECHO)
            continue;
        ck_assert_msg(option->meaning, "%s has no meaning", option->name);
        ck_assert_msg(!option->placeholder == (option->value.type == TYPE_SWITCH),
                      "%s must have a placeholder, unless it is a switch", option->name);
    }
}

typedef struct {
    bool has_small;
    int32_t small, beside;
    uint64_t large;
} Wholes;

static Status read_parameter(Job *job, const Option *option, const char *text, Wholes *wholes)
{
    Value value = {job, FROM_QUERY, .text = text_of(text)};
    return option_read(option, &value, wholes);
}

TEST(a_row_stores_its_own_member_and_nothing_beside_it)
{
    static const Option small = {"small", AS_MULTIPLE(Wholes, small, -4, 4, 2, "even"),
                                 .given = SETS(Wholes, has_small)};
    static const Option large = {"large", .value = AS_WHOLE(Wholes, large, 0, INT64_MAX)};
    Job *job = test_job();
    Wholes wholes = {.beside = 7};
    assert_ok(job, read_parameter(job, &large, "4294967297", &wholes));
    ck_assert(wholes.large == 4294967297 && !wholes.has_small);
    assert_ok(job, read_parameter(job, &small, "-4", &wholes));
    ck_assert(wholes.small == -4 && wholes.has_small && wholes.beside == 7);
    ck_assert_int_eq(read_parameter(job, &small, "3", &wholes), STATUS_INVALID);
    ck_assert_int_eq(read_parameter(job, &small, "6", &wholes), STATUS_INVALID);
    ck_assert_ptr_nonnull(strstr(job->error.detail, "must be even, not '6'"));
}
