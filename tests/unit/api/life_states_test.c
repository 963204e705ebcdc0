#include "tests/support/assert_call.h"
#include "tests/support/decoded.h"

#include <stdlib.h>

#define WIRE "x = 4, y = 1, rule = WireWorld\nBA2C!"
/* A lone cell of state 1 turns to 2, and back. */
#define BLINK_LINES(end)                                                                    \
    "@RULE Blink" end "@TABLE" end "n_states:3" end "neighborhood:vonNeumann" end           \
    "symmetries:none" end "1,0,0,0,0,2" end "2,0,0,0,0,1" end "@COLORS" end "0 0 0 255" end \
    "1 1 2 3" end "2 4 5 6" end
#define BLINK BLINK_LINES("\\n")

static Call life(const char *query, const char *body)
{
    return (Call){life_endpoint, query, .body = with_double_quotes(body)};
}

static const struct {
    const char *query, *body, *reply;
} answers[] = {
    {NULL, "{'board': [[2,1,3,3]], 'rule': 'WireWorld'}",
     "{'board': [[3,2,1,3]], 'population': 4, 'states': [1,1,2], 'topology': 'bounded'}"},
    {"rule=/2/3", "[[0,0],[1,1]]", "{'board': [[1,1],[2,2]], 'states': [2,2], 'rule': '/2/3'}"},
    {"rule=/2/200&origin=5,6", "[[0,9,0],[99,0,199]]",
     "{'board': [[0,10,0],[100,0,0]], 'origin': {'x': 5, 'y': 6}}"},
    {"rule=WireWorld", "2 1 3\n0 0 3\n", "{'board': [[3,2,1],[0,0,1]]}"},
    {"rule=WireWorld", "213\n003\n", "{'board': [[3,2,1],[0,0,1]]}"},
    {"rule=/2/30", "0,12\n29,3\n", "{'board': [[0,13],[0,4]]}"},
    {"rule=/2/3:T3,3&generations=0", "[[2]]", "{'board': [[0,0,0],[0,2,0],[0,0,0]]}"},
    {"rule=/2/3&topology=infinite", "[[2]]", "{'board': [], 'states': [0,0]}"},
    {NULL, "{'cells': [[0,0],[1,0,3],[-1,0,2],[5,5,0]], 'rule': 'WireWorld'}",
     "{'cells': [[-1,0,3],[0,0,2],[1,0,1]]}"},
    {"output=board&window=1,-1,2,2", WIRE, "{'board': [[0,0],[2,1]], 'states': [1,1,2]}"},
    {"output=macrocell&generations=0&window=0,0,2,1", WIRE,
     "{'pattern': '[M2] (grove)\\n#R WireWorld\\n1 0 0 2 1\\n2 0 0 1 0\\n3 0 2 0 0\\n'}"},
    {"rule=/2/30&output=cells", "H2.pB!", "{'cells': [[0,0,9],[3,0,27]]}"},
    {"rule=/2/3", "OO\n",
     "{'pattern': '#CXRLE Pos=0,-1 Gen=1\\nx = 2, y = 3, rule = /2/3\\n2A$2B$2A!\\n'}"},
    {"output=cells&generations=2&rule=W2", "o!", "{'cells': [[0,0],[-1,1],[-2,2]]}"},
    {NULL, "{'board': [[2]], 'rule_file': '" BLINK "'}",
     "{'board': [[1]], 'rule': 'Blink', 'rule_file': '" BLINK "'}"},
    {"output=cells", "{'pattern': 'o!', 'rule_file': '" BLINK "'}", "{'cells': [[0,0,2]]}"},
    {"output=summary&rule=Blink:K4*,4", "x = 1, y = 1\nA!\n" BLINK_LINES("\n"),
     "{'states': [0,1], 'rule': 'Blink:K4*,4', 'topology': 'klein'}"},
    {"rule=Life:T0,3&generations=0", "[[1,0,1]]",
     "{'board': [[0,0,0],[1,0,1],[0,0,0]], 'origin': {'x': -1, 'y': -1}, 'topology': 'torus'}"},
    {"rule=Life:S3&topology=sphere", "[[1]]", "{'population': 0, 'topology': 'sphere'}"},
};

TEST_EACH(each_form_has_states, COUNT_OF(answers))
{
    Call call = life(answers[_i].query, answers[_i].body);
    assert_reply_holds(&call, answers[_i].reply);
    assert_call_survives_every_fault(&call);
}

static const struct {
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {NULL, "{'board': [[0,2]], 'rule': 'HighLife'}", STATUS_INVALID, "/board/0/1", "0 (dead)"},
    {NULL, "{'board': [[2,3]], 'rule': '/2/3'}", STATUS_INVALID, "/board/0/1", "are 0 to 2"},
    {NULL, "{'board': [[2],[]], 'rule': '/2/3'}", STATUS_INVALID, "/board/1", "first row"},
    {"rule=/2/3", "2 0\n0 3\n", STATUS_INVALID, NULL, "Line 2"},
    {NULL, "{'cells': [[0,0,1]]}", STATUS_INVALID, "/cells/0", "a pair"},
    {"rule=/2/3", "{'cells': [[0,0,3]]}", STATUS_INVALID, "/cells/0/2", "from 0 to 2"},
    {"rule=/2/3", "{'cells': [[0,0,1,1]]}", STATUS_INVALID, "/cells/0", "[x, y, state]"},
    {"rule=/2/3", "{'cells': [[1,1,0],[5,-7,0],[5,-7,2]]}", STATUS_INVALID, "/cells",
     "(5, -7) is given two states, 0 and 2"},
    {"rule=Blink",
     "{'parts': [{'pattern': 'o!'}, {'pattern': 'o!\\n@RULE Blink\\n@TABLE\\nn_states:x'}]}",
     STATUS_MALFORMED, "/parts/1/pattern", "Line 4"},
    {"output=plaintext", WIRE, STATUS_UNSUPPORTED, "/output", "two states"},
    {NULL, "AB!", STATUS_MALFORMED, NULL, "'AB!'"},
    {"rule=Life:T0,1", "[[1],[1]]", STATUS_INVALID, NULL, "whose rows are 0 to 0"},
    {"rule=Life:P4,0&window=0,0,9,9", "[[1]]", STATUS_INVALID, "/window", "columns are -2 to 1"},
    {"rule=Codd", "o!", STATUS_UNSUPPORTED, "/rule", ".rule file"},
    {"rule=Life", "{'pattern': 'o!', 'rule_file': '" BLINK "'}", STATUS_AMBIGUOUS, "/rule_file",
     "defines Blink"},
    {NULL, "{'pattern': 'o!', 'rule_file': '@RULE A\\n@TABLE\\nn_states:x'}", STATUS_MALFORMED,
     "/rule_file", "Line 3"},
    {"topology=klein", "[[1]]", STATUS_INVALID, "/topology", "suffix"},
    {"rule=B0/S:P0,4", "[[1]]", STATUS_UNSUPPORTED, NULL, "endless"},
};

TEST_EACH(a_mistake_with_states_is_named, COUNT_OF(refusals))
{
    Call call = life(refusals[_i].query, refusals[_i].body);
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

TEST(a_table_below_a_part_wins_over_the_nickname_in_rule)
{
    Call call =
        life("rule=Maze&output=summary",
             "{'parts': [{'pattern': 'o!', 'x': 9}, {'pattern': 'o!\\n@RULE Maze\\n@TABLE\\n"
             "n_states:2\\nneighborhood:Moore\\nsymmetries:none\\n'}]}");
    json_t *reply = call_for_json(&call);
    ck_assert_str_eq(json_string_value(json_object_get(reply, "rule")), "Maze");
    ck_assert_int_eq(json_integer_value(json_object_get(reply, "population")), 2);
    json_decref(reply);
}

static const char *const first_requests[] = {
    "{'board': [[2,1,3,3,3]], 'rule': 'WireWorld', 'topology': 'torus', 'origin': [7,7]}",
    "{'board': [[1,1,2],[0,3,1]], 'rule': '345/2/4:K6*+1,5'}",
    "{'board': [[1,1,2],[0,3,1]], 'rule': '345/2/4:T0,5'}",
    "{'cells': [[0,0,1],[1,0,1]], 'rule': '/2/3:S6'}",
    "{'cells': [[0,0,1],[4,0,2]], 'rule_file': '" BLINK "'}",
    "{'pattern': 'A3.B!', 'rule_file': '" BLINK "'}",
    "{'pattern': 'A3.B!', 'rule_file': '" BLINK "', 'output': 'macrocell'}",
    "{'parts':[{'pattern':'AB$AB!'},{'pattern':'AB$AB!','x':9,'rotate':90}],'rule':'/2/3'}",
};

TEST_EACH(a_reply_with_states_continues_the_run, COUNT_OF(first_requests))
{
    Call first = life("generations=2", first_requests[_i]);
    Call whole = life("generations=5", first_requests[_i]);
    json_t *reply = call_for_json(&first), *expected = call_for_json(&whole);
    char *body = json_dumps(reply, 0);
    json_t *continued = call_for_json(&(Call){life_endpoint, "generations=3", .body = body});
    ck_assert_msg(json_equal(continued, expected), "From %s", body);
    free(body);
    json_decref(reply);
    json_decref(expected);
    json_decref(continued);
}

#define REMARKED_BLINK "# A remark\\n\\n" BLINK

TEST_EACH(a_file_written_under_a_sent_table_reads_back_with_it_or_without, 2)
{
    json_t *reply = call_for_json(&(Call){
        life_endpoint, _i ? "output=macrocell&comments" : "output=rle&comments",
        .body = with_double_quotes("{'pattern': 'A3.B!', 'rule_file': '" REMARKED_BLINK "'}")});
    const char *file = json_string_value(json_object_get(reply, "pattern"));
    const char *expected = "{'cells': [[0,0,1],[4,0,2]], 'generation': 2}";
    assert_reply_holds(&(Call){life_endpoint, "output=cells", .body = file}, expected);
    json_t *table = json_loads("\"" REMARKED_BLINK "\"", JSON_DECODE_ANY, NULL);
    json_object_set_new(reply, "rule_file", table);
    char *body = json_dumps(reply, 0);
    assert_reply_holds(&(Call){life_endpoint, "output=cells", .body = body}, expected);
    free(body);
    json_decref(reply);
}

TEST(frames_show_states_or_are_refused_before_the_first)
{
    Job *job = test_job();
    Reply reply;
    Call call = {frames_endpoint, "generations=1&output=cells&window=2,0,1,1", .body = WIRE};
    assert_ok(job, call_endpoint(job, &call, &reply));
    assert_ok(job, buffer_append(job, &reply.body, "", 1));
    ck_assert_ptr_nonnull(strstr(reply.body.bytes, "{\"cells\":[[2,0,3]],\"generation\":0,"));
    ck_assert_ptr_nonnull(strstr(reply.body.bytes, "{\"cells\":[[2,0,1]],\"generation\":1,"));
    reply_free(job, &reply);
    assert_call_survives_every_fault(&call);
    assert_refused(&(Call){frames_endpoint, "rule=Bosco:S40&generations=0", .body = "o!"},
                   STATUS_UNSUPPORTED, NULL, "Larger than Life");
}

TEST(analysis_names_what_it_cannot_judge)
{
    assert_refused(&(Call){analyze_endpoint, "rule=/2/3", .body = "o!"}, STATUS_UNSUPPORTED, NULL,
                   "Generations");
    assert_refused(&(Call){analyze_endpoint, "rule=Life:T0,9", .body = "o!"}, STATUS_UNSUPPORTED,
                   NULL, "tube");
    assert_reply_holds(&(Call){analyze_endpoint, "rule=Life:K8*,8", .body = "bo$2bo$3o!"},
                       "{'kind': 'oscillator', 'period': 64}");
}

static Decoded picture_of(Call call, Decoded (*decode)(Text))
{
    Job *job = test_job();
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    Decoded picture = decode(buffer_text(&reply.body));
    reply_free(job, &reply);
    assert_call_survives_every_fault(&call);
    return picture;
}

TEST(pictures_are_in_the_colours_of_the_rule)
{
    const char *file = "x = 4, y = 1, rule = Blink\nA2.B!\n" BLINK_LINES("\n");
    Decoded gif = picture_of(
        (Call){frames_endpoint, "output=gif&scale=1&generations=1&window=0,0,4,1", .body = file},
        decode_gif);
    static const uint32_t frames[] = {0x010203, 0xFF, 0xFF, 0x040506,
                                      0x040506, 0xFF, 0xFF, 0x010203};
    ck_assert_mem_eq(gif.pixels, frames, sizeof frames);
    free(gif.pixels);
}

TEST(a_lone_cell_with_a_state_shows_from_afar)
{
    const char *file = "x = 0, y = 0, rule = Blink\nA1000000000$1000000000.B!\n" BLINK_LINES("\n");
    Decoded png =
        picture_of((Call){life_endpoint, "output=png&generations=0", .body = file}, decode_png);
    size_t drawn = 0;
    for (size_t i = 0; i < png.width * png.height; i++)
        drawn += png.pixels[i] != 0xFF;
    ck_assert_uint_eq(drawn, 2);
    free(png.pixels);
}
