#include "tests/support/assert_call.h"

#define GLIDER "x = 3, y = 3\nbo$2bo$3o!"

static const struct {
    const char *query, *body, *expected;
} answers[] = {
    {NULL, "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
     "{'board':[[0,0,0],[1,0,1],[0,1,1],[0,1,0]],'origin':{'x':0,'y':0},'generation':1,"
     "'population':5,'bounds':{'x':0,'y':1,'width':3,'height':3},'rule':'B3/S23',"
     "'topology':'bounded'}"},
    {"topology=torus", "[[],[]]", "{'board':[[],[]],'bounds':null}"},
    {"topology=infinite", "[[]]", "{'board':[[]]}"},
    {"topology=infinite", "[[1]]", "{'board':[],'origin':{'x':0,'y':0},'population':0}"},
    {"rule=b0s", "[[0,0]]", "{'board':[[1,1]],'rule':'B0/S'}"},
    {"origin=10,20&output=cells", "[[1,1,1]]", "{'cells':[[11,20]]}"},
    {"window=1,0,1,2", "[[0,0,0],[1,1,1],[0,0,0]]",
     "{'board':[[1],[1]],'origin':{'x':1,'y':0},'population':3}"},
    {"rule=B3/S23:T5,3", "[[1,1,1]]",
     "{'board':[[0,0,1,0,0],[0,0,1,0,0],[0,0,1,0,0]],'origin':{'x':-2,'y':-1},"
     "'rule':'B3/S23:T5,3','topology':'torus'}"},
    {"rule=B36/S23", "x = 1, y = 1, rule = B3/S23:P4,4\no!", "{'rule':'B36/S23:P4,4'}"},
    {"generations=4e17&output=cells&window=100000000000000000,100000000000000000,3,1", GLIDER,
     "{'cells':[['100000000000000001','100000000000000000']],'population':5}"},
};

TEST_EACH(life_answers, COUNT_OF(answers))
{
    Call call = {life_endpoint, answers[_i].query, .body = answers[_i].body};
    assert_reply_holds(&call, answers[_i].expected);
}

static const struct {
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {"topology=torus", GLIDER, STATUS_INVALID, "/topology", "needs a size"},
    {"topology=infinite&rule=B3/S23:T8", GLIDER, STATUS_INVALID, "/topology", "says torus"},
    {"origin=1,1&rule=B3/S23:T8", "[[1]]", STATUS_INVALID, "/origin", "suffix"},
    {"origin=1,1", GLIDER, STATUS_INVALID, "/origin", "places a `board`"},
    {"origin=4611686018427387903,0", "[[1,1]]", STATUS_INVALID, "/origin", "past 2^62"},
    {"window=0,0,2,1", "[[1]]", STATUS_INVALID, "/window", "overhangs"},
    {"window=2,0,9223372036854775807,1", GLIDER, STATUS_INVALID, "/window", "past 2^62"},
    {"rule=B3/S23:P2,2", "[[1,1,1]]", STATUS_INVALID, NULL, "outside"},
    {"rule=/0/3&topology=infinite", "[[1]]", STATUS_UNSUPPORTED, NULL, "B0"},
    {"rule=B0/S&output=rle", "[[1]]", STATUS_UNSUPPORTED, "/output", "B0"},
    {"output=gif", "[[1]]", STATUS_INVALID, "/output", "/life/frames"},
    {"output=board&window=0,0,4e18,4e18", GLIDER, STATUS_TOO_LARGE, NULL, "`window`"},
};

TEST_EACH(life_refuses, COUNT_OF(refusals))
{
    Call call = {life_endpoint, refusals[_i].query, .body = refusals[_i].body};
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

static const struct {
    const char *body, *opening;
} forms[] = {
    {GLIDER, "#CXRLE"},
    {"#Life 1.06\n0 0\n1 0\n2 0\n", "#CXRLE"},
    {"xp2_7", "#CXRLE"},
    {"!blinker\nOOO\n", "O\nO\nO\n"},
    {"[M2]\n$$$$$$$***$\n4 0 1 0 0\n", "[M2]"},
};

TEST_EACH(a_file_comes_back_in_its_form_bare_or_in_json, COUNT_OF(forms))
{
    Job *job = test_job();
    Call call = {life_endpoint, .body = forms[_i].body};
    json_t *json = call_for_json(&call);
    Reply bare;
    call.prefers_text = true;
    assert_ok(job, call_endpoint(job, &call, &bare));
    Text file = buffer_text(&bare.body);
    ck_assert(text_equals(file, json_string_value(json_object_get(json, "pattern"))));
    ck_assert(text_starts_with(file, forms[_i].opening));
    ck_assert(text_starts_with(text_of(bare.content_type), "text/plain"));
    reply_free(job, &bare);
    json_decref(json);
}

TEST(a_result_over_the_limit_still_gives_its_summary)
{
    Job *job = test_job();
    Call call = {life_endpoint, "output=cells", GLIDER, .max_reply = 20};
    Reply reply;
    assert_status(job, call_endpoint(job, &call, &reply), STATUS_TOO_LARGE);
    Text members = buffer_text(&reply.problem_members);
    ck_assert_ptr_nonnull(memmem(members.bytes, members.length, "\"population\":5,", 15));
    reply_free(job, &reply);
}

static const Call faulted[] = {
    {life_endpoint, "window=0,0,2,2", .body = "{\"board\":[[1,1,1],[0,1,0]]}"},
    {life_endpoint, "output=cells", .body = "{\"cells\":[[0,0],[1,0],[2,0]]}"},
    {life_endpoint, NULL, .body = "{\"pattern\":\"3o!\"}"},
    {life_endpoint, NULL, .body = "[[1,1,],[1,0,]]"},
    {frames_endpoint, "generations=3&every=2", .body = GLIDER},
};

TEST_EACH(life_survives_every_fault, COUNT_OF(faulted))
{
    assert_call_survives_every_fault(&faulted[_i]);
}
