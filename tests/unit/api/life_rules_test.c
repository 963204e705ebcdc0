/* History and Super, B0 and tables of two states, each with the other options. */
#include "core/format/rule/rule_text.h"
#include "tests/support/assert_call.h"

#include <stdio.h>
#include <stdlib.h>

#define MARKED_GLIDER "x = 3, y = 3, rule = LifeHistory\n.CD$2.A$3E!"
#define WALLED "x = 4, y = 2, rule = LifeHistory\n2A.F$2A!"
#define ANTILIFE "B0123478/S01234678"
/* A lone cell gives birth to its four neighbours, and a cell with three or four of them dies. */
#define CROSS                                                                             \
    "@RULE Cross\\n@TABLE\\nn_states:2\\nneighborhood:vonNeumann\\nsymmetries:permute\\n" \
    "0,1,0,0,0,1\\n1,1,1,1,0,0\\n1,1,1,1,1,0\\n@COLORS\\n1 1 2 3\\n"

static Call call_of(Endpoint *endpoint, const char *query, const char *body)
{
    return (Call){endpoint, query, .body = with_double_quotes(body)};
}

static const struct {
    Endpoint *endpoint;
    const char *query, *body, *reply;
} answers[] = {
    {life_endpoint, "rule=LifeHistory", "[[0,0,0],[1,3,5],[0,4,0]]",
     "{'board': [[0,1,0],[2,3,4],[0,3,0]], 'population': 3, 'states': [1,1,2,1,0,0]}"},
    {life_endpoint, "output=cells", WALLED,
     "{'cells': [[0,0,1],[1,0,1],[3,0,6],[0,1,1],[1,1,1]], 'population': 4}"},
    {life_endpoint, "rule=LifeSuper&generations=0", "{'cells': [[0,0,25],[2,0,24]]}",
     "{'population': 1, 'bounds': {'x': 0, 'y': 0, 'width': 3, 'height': 1}}"},
    {life_endpoint, "rule=LifeHistory", "OOO\n",
     "{'pattern': '#CXRLE Pos=0,-1 Gen=1\\nx = 3, y = 3, rule = LifeHistory\\n.A$BAB$.A!\\n'}"},
    {life_endpoint, "rule=B2/S&generations=0&output=cells",
     "x = 0, y = 0, rule = B36/S23Super\nBpAX!", "{'cells': [[1,0]], 'rule': 'B2/S'}"},
    {life_endpoint, "file_rule=ignore&generations=0&output=cells",
     "[M2]\n#R LifeHistory:T8,8\n1 1 2 4 3\n", "{'cells': [[-1,0],[0,1]], 'topology': 'infinite'}"},
    {life_endpoint, "file_rule=prefer&rule=B2/S&output=summary&generations=4", MARKED_GLIDER,
     "{'rule': 'LifeHistory', 'population': 5}"},
    {life_endpoint, "rule=LifeHistory&output=summary&generations=0",
     "{'parts': [{'pattern': 'blinker', 'generations': 1}, {'pattern': 'F!', 'x': 9}]}",
     "{'states': [3,2,0,0,0,1]}"},
    {life_endpoint, "rule=LifeHistory&include=setup&output=summary", "o!",
     "{'setup': {'rule': 'LifeHistory', 'suffix': '', 'file_names_rule': false, 'colors': "
     "['#303030','#00ff00','#000080','#d8ffd8','#ff0000','#ffff00','#606060']}}"},
    {life_endpoint, "rule=" ANTILIFE "History&output=summary", "3o!",
     "{'states': [3,2,0,0,0,0], 'background': 1}"},
    /* What is left of a cut reply, once the members that its refusal names are dropped. */
    {life_endpoint, "rule=LifeHistory", "{'cells': [[0,0,1]], 'states': [1,1,0,0,0,0]}",
     "{'states': [0,1,0,0,0,0]}"},
    {analyze_endpoint, NULL, MARKED_GLIDER, "{'name': 'glider', 'rule': 'B3/S23'}"},
    {analyze_endpoint, "rule=B2/S34HSuper", "[[2]]", "{'kind': 'extinct', 'rule': 'B2/S34H'}"},
    {analyze_endpoint, "rule=MAPQAAAAAAAAAAAAAAAAAAAAAHistory", "B!",
     "{'rule': 'MAPAAAAAIAAAAAAAAAAAAAAAA'}"},

    {life_endpoint, "rule=B0/S&generations=2", "{'cells': [[5,5]]}",
     "{'cells': [[5,5]], 'background': 0}"},
    {life_endpoint, "rule=B0/S&topology=infinite", "[[1]]",
     "{'board': [[1,1,1],[1,1,1],[1,1,1]], 'background': 1, 'population': 9}"},
    {life_endpoint, "rule=B0/S&background=1&output=cells", "3o$3o$3o!",
     "{'cells': [[1,1]], 'generation': 2}"},
    {life_endpoint, "output=plaintext&rule=B0/S", "o!",
     "{'pattern': '!Rule: B0/S\\n!Background: 1\\nOOO\\nOOO\\nOOO\\n'}"},
    {life_endpoint, "comments=true", "!Rule: B0/S\n! background:1\nOOO\nOOO\nOOO\n",
     "{'pattern': '!Rule: B0/S\\nO\\n', 'background': 0}"},
    {life_endpoint, "rule=" ANTILIFE "&size=3,2&topology=torus&generations=0&output=board", "o!",
     "{'board': [[0,1,1],[1,1,1]], 'population': 5}"},
    {life_endpoint, "rule=" ANTILIFE ":T3,3&center=true&generations=0&output=board", "o!",
     "{'board': [[1,1,1],[1,0,1],[1,1,1]]}"},
    {life_endpoint, "rule=" ANTILIFE "&topology=torus&generations=0&output=rle", "[[0,1,1]]",
     "{'pattern': '#CXRLE Pos=-1,0\\nx = 3, y = 1, rule = " ANTILIFE ":T3,1\\no!\\n', "
     "'population': 2, 'background': 1}"},
    {life_endpoint, "rule=B0/S:T1000000&generations=1000000000001&output=summary", "o!",
     "{'population': 999999999991}"},
    {life_endpoint, "rule=B0/S&generations=0&output=cells",
     "{'parts': [{'pattern': 'o!', 'generations': 2}]}", "{'cells': [[0,0]], 'background': 0}"},

    {life_endpoint, NULL, "{'cells': [[0,0]], 'rule_file': '" CROSS "'}",
     "{'cells': [[0,-1],[-1,0],[0,0],[1,0],[0,1]], 'rule': 'Cross'}"},
    {analyze_endpoint, NULL, "{'board': [[0,0,0],[0,1,0],[0,0,0]], 'rule_file': '" CROSS "'}",
     "{'kind': 'still-life', 'lifespan': 2, 'population': 4, 'rule': 'Cross'}"},
};

TEST_EACH(each_option_goes_with_these_rules, COUNT_OF(answers))
{
    Call call = call_of(answers[_i].endpoint, answers[_i].query, answers[_i].body);
    assert_reply_holds(&call, answers[_i].reply);
    if (!answers[_i].query || !strstr(answers[_i].query, "T1000000"))
        assert_call_survives_every_fault(&call);
}
END_TEST

static const struct {
    Endpoint *endpoint;
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {life_endpoint, "rule=Life", WALLED, STATUS_UNSUPPORTED, NULL, "1x1 box at (3, 0)"},
    {analyze_endpoint, NULL, WALLED, STATUS_UNSUPPORTED, NULL, "state 6"},
    {life_endpoint, "rule=LifeHistory", "G!", STATUS_INVALID, NULL, "end at 6"},
    {life_endpoint, "output=plaintext", WALLED, STATUS_UNSUPPORTED, "/output", "two states"},
    {life_endpoint, NULL, "[M2]\n1 1 0 0 0\n#R LifeHistory\n1 2 0 0 0\n2 1 2 0 0\n",
     STATUS_MALFORMED, NULL, "above the first node"},
    {life_endpoint, "rule=LifeHistory",
     "{'cells': [[0,0,1]], 'generation': 1, 'population': 1, 'states': [1,1,0,0,0,0]}",
     STATUS_AMBIGUOUS, "/states", "adds up to 2"},
    {frames_endpoint, "output=gif&loop=true&generations=9", MARKED_GLIDER, STATUS_INVALID, "/loop",
     "does not come back"},

    {life_endpoint, "rule=B0/SHistory", "{'cells': []}", STATUS_UNSUPPORTED, NULL, "History rules"},
    {life_endpoint, "rule=" ANTILIFE "Super:T9,9", "o!", STATUS_UNSUPPORTED, NULL, "its marks"},
    {life_endpoint, "rule=/0/3", "{'cells': []}", STATUS_UNSUPPORTED, NULL, "Generations rules"},
    {life_endpoint, "rule=/0/3:T9,9", "o!", STATUS_UNSUPPORTED, NULL, "Golly has none"},
    {life_endpoint, "rule=R1,C0,M0,S1..2,B0..1,NM", "o!", STATUS_UNSUPPORTED, NULL, "Larger than"},
    {life_endpoint, "rule=B0/S&size=9,9", "o!", STATUS_UNSUPPORTED, NULL, "bounded grid"},
    {life_endpoint, "rule=B0/S&output=plaintext", "[[1]]", STATUS_UNSUPPORTED, "/output",
     "bounded grid"},
    {analyze_endpoint, "rule=" ANTILIFE, "o!", STATUS_UNSUPPORTED, NULL, "finite grid"},
    {life_endpoint, "rule=B0/S", "{'parts': [{'pattern': 'o!', 'generations': 1}]}", STATUS_INVALID,
     "/parts/0", "odd generation"},
    {life_endpoint, "background=1", "o!", STATUS_AMBIGUOUS, "/background", "it is 0"},
    {life_endpoint, "rule=B0/S", "{'cells': [], 'generation': 2, 'population': 0, 'background': 1}",
     STATUS_AMBIGUOUS, "/background", "at generation 2"},
    {life_endpoint, "rule=" ANTILIFE ":T4,4",
     "{'pattern': 'o!', 'generation': 0, 'population': 14}", STATUS_AMBIGUOUS, "/population",
     "dead cells number 2, but only 1"},
    {life_endpoint, "rule=" ANTILIFE ":T4,4",
     "{'pattern': 'O.\\n..\\n', 'generation': 0, 'population': 15}", STATUS_AMBIGUOUS, "/pattern",
     "lost their place"},
    {life_endpoint, "rule=B0/S&background=1", "[[1]]", STATUS_AMBIGUOUS, "/background", "finite"},
};

TEST_EACH(what_cannot_go_with_them_is_named, COUNT_OF(refusals))
{
    Call call = call_of(refusals[_i].endpoint, refusals[_i].query, refusals[_i].body);
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}
END_TEST

static const char *const setups[] = {
    "rule=LifeHistory&topology=infinite",
    "rule=LifeHistory&origin=7,-9",
    "rule=B36/S23Super:K9*,8",
    "rule=" ANTILIFE "History&topology=infinite",
    /* Plaintext can hold the rest. */
    "rule=B013568/S01&topology=infinite",
    "rule=B013568/S01&topology=torus&origin=7,-9",
    "rule=B013568/S01:T9,8",
    "rule=B013568/S01:S9",
    "rule=B013568/S01:T0,8",
    "rule=" ANTILIFE "&topology=infinite",
    "rule=" ANTILIFE "&topology=torus",
    "rule=R2,C2,S4,6-9,B3,7-8&topology=infinite",
};
enum { SETUPS_WITH_MARKS = 4 };

static json_t *ask(const char *query, const char *form, int generations, const char *body)
{
    char whole[200];
    snprintf(whole, sizeof whole, "%s%soutput=%s&generations=%d", query, *query ? "&" : "", form,
             generations);
    return call_for_json(&(Call){life_endpoint, whole, .body = body});
}

TEST_EACH(a_reply_of_any_form_continues_the_run, COUNT_OF(setups))
{
    static const char *const forms[] = {"board", "cells", "rle", "macrocell", "plaintext"};
    static const char board[] = "[[0,1,1,0,0,0],[1,1,0,0,0,1],[0,1,0,0,0,0],[0,0,0,1,0,0]]";
    json_t *expected = ask(setups[_i], "cells", 7, board);
    for (size_t i = 0; i < 2 * (COUNT_OF(forms) - (_i < SETUPS_WITH_MARKS)); i++) {
        int first = 2 + (int)(i % 2);
        json_t *reply = ask(setups[_i], forms[i / 2], first, board);
        char *body = json_dumps(reply, 0);
        json_t *continued = ask("", "cells", 7 - first, body);
        ck_assert_msg(json_equal(continued, expected), "From %s", body);
        free(body);
        json_decref(reply);
        json_decref(continued);
    }
    json_decref(expected);
}
END_TEST

TEST(a_loaded_table_yields_only_to_a_canonical_name_with_marks)
{
    static const char *const names[] = {"B36S23History", "HighLifeSuper", "LifeHistory"};
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char file[200];
        snprintf(file, sizeof file,
                 "@RULE %s\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n", names[i]);
        RuleLibrary library = {0};
        RuleSpec spec;
        assert_ok(job, rule_library_add(job, &library, text_of(file)));
        assert_ok(job, rule_text_read_in(job, &(RuleBook){.library = &library}, text_of(names[i]),
                                         &spec));
        ck_assert_uint_eq(rule_states(&spec.rule), i < 2 ? 3 : 7);
        rule_library_free(job, &library);
    }
}
END_TEST

TEST(soups_run_under_the_plain_rule)
{
    json_t *marked =
        call_for_json(&(Call){soups_endpoint, "seed=a&count=2&rule=LifeSuper", .body = ""});
    json_t *plain = call_for_json(&(Call){soups_endpoint, "seed=a&count=2", .body = ""});
    ck_assert(json_equal(marked, plain));
    json_decref(marked);
    json_decref(plain);
}
END_TEST

/* These cells are the same at every generation, but their background is not. */
TEST(a_loop_waits_for_the_background)
{
    Call call = call_of(frames_endpoint, "rule=B018/S&output=gif&loop=true&every=3", "o!");
    assert_refused(&call, STATUS_INVALID, "/every", "which is 2");
}
END_TEST
