#include "core/oranges/search/time_digits.h"
#include "server/api/oranges/spread_text.h"
#include "tests/support/assert_call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Call oranges_call(const char *query, const char *body)
{
    return (Call){oranges_endpoint, query, .body = with_double_quotes(body)};
}

/* Whole replies, so that nothing comes unasked. */
static const struct {
    const char *query, *body, *reply;
} answers[] = {
    {NULL, "{'grid': [[2,1,1],[1,1,0],[0,1,1]]}", "{'minutes':4,'elapsed':4,'rotted':6,'fresh':0}"},
    {NULL, "[[2,1,0,1],[1,1,0,1]]", "{'minutes':-1,'elapsed':2,'rotted':3,'fresh':2}"},
    {NULL, "{'grid': '211\\n110'}", "{'minutes':2,'elapsed':2,'rotted':4,'fresh':0}"},
    {"neighbors=8", "[[2,0],[0,1]]", "{'minutes':1,'elapsed':1,'rotted':1,'fresh':0}"},
    {NULL, "{'neighbors': '4', 'topology': 'torus', 'grid': [[2,1,1,1,1]]}",
     "{'minutes':2,'elapsed':2,'rotted':4,'fresh':0}"},
    {"sources=0:3,0:3,0:0", "[[2,1,1,1]]", "{'minutes':1,'elapsed':1,'rotted':2,'fresh':0}"},
    {"until=2", "[[2,1,1]]", "{'minutes':2,'elapsed':2,'rotted':2,'fresh':0,'finished':true}"},
    {"until=0", "[[2,1]]", "{'minutes':-1,'elapsed':0,'rotted':0,'fresh':1,'finished':false}"},
    {"until=1&include=regions,timeline,times,grid&targets=0:1,0:2,1:0", "[[2,1,1,1],[0,0,0,1]]",
     "{'minutes':-1,'elapsed':1,'rotted':1,'fresh':3,'finished':false,"
     "'grid':[[2,2,1,1],[0,0,0,1]],'times':[[0,1,-1,-1],[null,null,null,-1]],'timeline':[1],"
     "'regions':[{'size':3,'first':{'row':0,'col':2},'bounds':{'row':0,'col':2,'rows':2,'cols':2}}]"
     ","
     "'arrivals':[1,null,null],'paths':[[{'row':0,'col':0},{'row':0,'col':1}],null,null]}"},
    {NULL,
     "{'sources': [{'col': 0, 'row': 0}], 'grid': [[1,1,2,0,1]], 'include': ['nearest'],"
     " 'targets': [{'row': 0, 'col': 1}, {'row': 0, 'col': 2}]}",
     "{'minutes':-1,'elapsed':1,'rotted':1,'fresh':1,'nearest':[[0,0,1,null,-1]],"
     "'sources':[{'row':0,'col':0},{'row':0,'col':2}],'arrivals':[1,0],"
     "'paths':[[{'row':0,'col':0},{'row':0,'col':1}],[{'row':0,'col':2}]]}"},
    {"include=grid,times,nearest,timeline,regions&targets=", "[]",
     "{'minutes':0,'elapsed':0,'rotted':0,'fresh':0,'grid':[],'times':[],'nearest':[],"
     "'sources':[],'timeline':[],'regions':[],'paths':[]}"},
    {"paths=false&targets=0:1", "['S.E']",
     "{'minutes':2,'elapsed':2,'rotted':2,'fresh':0,'arrivals':[1,2]}"},
    {"paths=false&legend=S:rotten,.:2.5,E:target", "['S.E']",
     "{'minutes':3.5,'elapsed':3.5,'rotted':2,'fresh':0,'arrivals':[3.5]}"},
    {"include=flow&targets=-1:-1,-1:0", "[[2,1],[0,0],[1,0]]",
     "{'minutes':-1,'elapsed':1,'rotted':1,'fresh':1,'flow':[[-1,6],[null,null],[-1,null]],"
     "'arrivals':[null,null],'paths':[null,null]}"},
    {"neighbors=8&diagonal=SQRT2&include=times,timeline,flow&until=1.5&targets=1:1",
     "[[2,1,1],[0,1,1]]",
     "{'minutes':-1,'elapsed':1.414214,'rotted':2,'fresh':2,'finished':false,"
     "'times':[[0,1,-1],[null,1.414214,-1]],'timeline':[1,1],'flow':[[-1,6,-1],[null,7,-1]],"
     "'arrivals':[1.414214],'paths':[[{'row':0,'col':0},{'row':1,'col':1}]]}"},
    {"neighbors=8&corners=1&include=regions", "[[1,0],[0,1]]",
     "{'minutes':-1,'elapsed':0,'rotted':0,'fresh':2,'regions':["
     "{'size':1,'first':{'row':0,'col':0},'bounds':{'row':0,'col':0,'rows':1,'cols':1}},"
     "{'size':1,'first':{'row':1,'col':1},'bounds':{'row':1,'col':1,'rows':1,'cols':1}}]}"},
    {"sources=0:-1:0.25,0:1:7&include=times,nearest", "[[2,1,1,1]]",
     "{'minutes':1.25,'elapsed':1.25,'rotted':3,'fresh':0,'times':[[0,1,1.25,0.25]],"
     "'nearest':[[2,2,0,0]],'sources':[{'row':0,'col':3},{'row':0,'col':1},{'row':0,'col':0}]}"},
    {"sources=0:2,0:2,0:0&include=nearest,flow", "[[2,1,1]]",
     "{'minutes':1,'elapsed':1,'rotted':1,'fresh':0,'nearest':[[2,0,0]],'sources':[{'row':0,"
     "'col':2},{'row':0,'col':2},{'row':0,'col':0},{'row':0,'col':0}],'flow':[[-1,2,-1]]}"},
    {"costs&sources=0:0&until=2e-7&include=times,timeline", "[[1,1e-7,1e-7,1e-7]]",
     "{'minutes':-1,'elapsed':0.0000002,'rotted':2,'fresh':1,'finished':false,"
     "'times':[[0,0.0000001,0.0000002,-1]],'timeline':[2]}"},
    {"costs&sources=0:0&until=0", "[[1,0,1e-30]]",
     "{'minutes':-1,'elapsed':0,'rotted':1,'fresh':1,'finished':false}"},
    {"costs&sources=0:0&until=0.3", "[[1,0.1,0.2,1e-7]]",
     "{'minutes':-1,'elapsed':0.3,'rotted':2,'fresh':1,'finished':false}"},
    {"neighbors=8&diagonal=sqrt2&until=1.4142131", "[[2,0],[0,1]]",
     "{'minutes':-1,'elapsed':0,'rotted':0,'fresh':1,'finished':false}"},
    {"costs&cell_size=30,20&sources=0:0&neighbors=8&diagonal=sqrt2&include=times", "[[1,1],[1,1]]",
     "{'minutes':1.20185,'elapsed':1.20185,'rotted':3,'fresh':0,"
     "'times':[[0,1],[0.6666667,1.20185]]}"},
    {NULL, "{'grid': [[2],[1]], 'cell_size': [1, 3], 'neighbors': 4, 'diagonal': 2}",
     "{'minutes':1,'elapsed':1,'rotted':1,'fresh':0}"},
    {"include=input", "{'grid': [[1,1]], 'cell_size': 0.5, 'sources': [[0,1,2],[0,0]]}",
     "{'minutes':1,'elapsed':1,'rotted':1,'fresh':0,'input':{'neighbors':4,'topology':'bounded',"
     "'diagonal':1,'corners':2,'step':'enter','cell_size':[0.5,0.5],'lower_left':{'x':0,'y':0},"
     "'sources':[{'row':0,'col':1,'minute':2},{'row':0,'col':0,'minute':0}],"
     "'late_sources':[{'row':0,'col':1,'minute':2}],'targets':[],'grid':[[2,1]]}}"},
    {NULL, "{'grid': [[1,0,1]], 'sources': [[0,0,2], {'minute': 1e30, 'row': 0, 'col': 2}]}",
     "{'minutes':1e+30,'elapsed':1e+30,'rotted':2,'fresh':0}"},
    {"radius=1&snap=1&paths=turns&until=2&include=reached,labels&targets=0:4", "[[0,2,1,1,1,1]]",
     "{'minutes':-1,'elapsed':2,'rotted':2,'fresh':1,'finished':false,'reached':["
     "{'row':0,'col':2,'minute':0},{'row':0,'col':3,'minute':1},{'row':0,'col':4,'minute':2}],"
     "'labels':[[null,null,-1,-1,-1,0]],'arrivals':[2],"
     "'paths':[[{'row':0,'col':2},{'row':0,'col':4}]]}"},
    {"neighbors=6&include=flow,input", "[[2],[1]]",
     "{'minutes':1,'elapsed':1,'rotted':1,'fresh':0,'flow':[[-1],[5]],'input':{'neighbors':6,"
     "'topology':'bounded','hex':'odd-r','step':'enter','sources':[],'late_sources':[],"
     "'targets':[],'grid':[[2],[1]]}}"},
    {"include=grid,times,regions&topology=torus", "[[]]",
     "{'minutes':0,'elapsed':0,'rotted':0,'fresh':0,'grid':[[]],'times':[[]],'regions':[]}"},
};

TEST_EACH(a_reply_holds_what_was_asked_for, COUNT_OF(answers))
{
    Job *job = test_job();
    Call call = oranges_call(answers[_i].query, answers[_i].body);
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    Text body = text_trim(buffer_text(&reply.body));
    ck_assert_msg(text_equals(body, with_double_quotes(answers[_i].reply)), "the reply is %.*s",
                  (int)body.length, body.bytes);
    ck_assert_str_eq(reply.content_type, "application/json");
    reply_free(job, &reply);
}

TEST_EACH(a_reply_may_fill_its_limit_but_not_pass_it, COUNT_OF(answers))
{
    Call call = oranges_call(answers[_i].query, answers[_i].body);
    size_t length = strlen(answers[_i].reply) + strlen("\n");
    for (call.max_reply = 1; call.max_reply < length; call.max_reply++)
        assert_refused(&call, STATUS_TOO_LARGE, NULL, "`include`");
    json_decref(call_for_json(&call));
}

TEST_EACH(a_call_survives_every_fault, COUNT_OF(answers))
{
    Call call = oranges_call(answers[_i].query, answers[_i].body);
    assert_call_survives_every_fault(&call);
}

static const struct {
    const char *query, *body, *pointer, *words;
} refusals[] = {
    {NULL, "{'until': 3}", NULL, "`grid`"},
    {"grid=21", "[[2,1]]", "/grid", "twice"},
    {"sources=0:0,0:0,0:2", "[[2,1,0]]", "/sources/2", "empty cell"},
    {"sources=1:0", "[[2,1,0]]", "/sources/0", "outside the grid of 1 by 3"},
    {"sources=0:0", "[]", "/sources/0", "outside"},
    {"targets=0:0,0:3", "[[2,1,0]]", "/targets/1", "outside"},
    {"targets=0,1", "[[2,1,0]]", "/targets/0", "row:col"},
    {NULL, "{'grid': [[1]], 'sources': [0, 0]}", "/sources/0", "{row, col}"},
    {NULL, "{'grid': [[1]], 'targets': [{'row': 0, 'col': 0.5}]}", "/targets/0/col", "whole"},
    {"neighbors=5", "[[1]]", "/neighbors", "4, 6 or 8"},
    {NULL, "{'grid': [[1]], 'neighbors': true}", "/neighbors", "4, 6 or 8"},
    {"neighbours=8", "[[1]]", "/neighbours", "neighbors"},
    {"topology=infinite", "[[1]]", "/topology", "torus"},
    {"until=-1", "[[1]]", "/until", "from 0"},
    {"until=1.5", "[[1]]", "/until", "whole number"},
    {"targets=-2:0", "[[2,1]]", "/targets/0", "at row -2 and column 0, lies outside"},
    {"targets=0:0:1", "[[2,1]]", "/targets/0", "row:col"},
    {"sources=0:0:-1", "[[2,1]]", "/sources/0/minute", "from 0"},
    {"sources=0:0:1:2", "[[2,1]]", "/sources/0/minute", "number"},
    {"sources=0:1:5", "[[2,0]]", "/sources/0", "empty cell"},
    {NULL, "{'grid': [[1]], 'sources': [[0, 0, 1, 2]]}", "/sources/0", "row,col"},
    {NULL, "{'grid': [[1]], 'sources': [{'row': 0, 'minute': 1}]}", "/sources/0", "lacks `col`"},
    {"diagonal=0.9", "[[1]]", "/diagonal", "sqrt2"},
    {"diagonal=1e999", "[[1]]", "/diagonal", "sqrt2"},
    {"cell_size=0", "[[1]]", "/cell_size/0", "number"},
    {"cell_size=1,2,3", "[[1]]", "/cell_size/2", "too many"},
    {"cell_size=2", "ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n", "/cell_size",
     "states the size"},
    {"corners=3", "[[1]]", "/corners", "0 to 2"},
    {"step=average", "[[1]]", "/step", "mean"},
    {"output=asc&include=flow", "[[1]]", "/include", "table"},
    {"include=grid,time", "[[1]]", "/include/1", "times"},
    {"output=png&include=times", "[[1]]", "/include", "picture"},
    {"output=csv&targets=0:0", "[[1]]", "/targets", "table"},
    {"output=png&scale=0", "[[1]]", "/scale", "whole number"},
};

TEST_EACH(a_wrong_member_is_pointed_at, COUNT_OF(refusals))
{
    Call call = oranges_call(refusals[_i].query, refusals[_i].body);
    assert_refused(&call, STATUS_INVALID, refusals[_i].pointer, refusals[_i].words);
}

TEST(an_option_for_diagonals_needs_a_choice_of_neighbors)
{
    Call call = oranges_call("diagonal=sqrt2", "[[2,1]]");
    assert_refused(&call, STATUS_AMBIGUOUS, "/diagonal", "`neighbors`");
    call.query = "corners=0";
    assert_refused(&call, STATUS_AMBIGUOUS, "/corners", "`neighbors`");
}

TEST(cells_of_no_real_shape_are_refused)
{
    Call call = oranges_call("costs&cell_size=1,1e30", "[[2,1]]");
    assert_refused(&call, STATUS_UNSUPPORTED, NULL, "one side");
}

static const struct {
    const char *query, *content_type, *magic;
} pictures[] = {
    {"output=png", "image/png", "\x89PNG"},
    {"output=png&targets=0:0&paths=false", "image/png", "\x89PNG"},
    {"output=gif&scale=3&until=2", "image/gif", "GIF89a"},
};

TEST_EACH(a_picture_is_sent_as_its_file, COUNT_OF(pictures))
{
    Job *job = test_job();
    Call call = oranges_call(pictures[_i].query, "[[2,1,1],[1,1,0],[0,1,1]]");
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    ck_assert_str_eq(reply.content_type, pictures[_i].content_type);
    ck_assert(text_starts_with(buffer_text(&reply.body), pictures[_i].magic));
    reply_free(job, &reply);
}

static const struct {
    const char *query, *body, *file;
} tables[] = {
    {"output=csv", "[[2,1,0,1],[0,1,0,0]]", "0,1,,-1\n,2,,\n"},
    {"output=csv&include=times", "[[2],[0],[1]]", "0\n\"\"\n-1\n"},
    {"output=asc&neighbors=8&diagonal=1.5", "[[2,0,0,1],[0,1,0,0]]",
     "ncols 4\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n"
     "0 -9999 -9999 -9999\n-9999 1.5 -9999 -9999\n"},
    {"output=asc&costs&sources=0:0&cell_size=0.1,3", "[[1,16777216]]",
     "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 0.1\ndy 3\nNODATA_value -9999\n0 16777216\n"},
    /* GDAL would match no cell with the first mark, and the source's 0 with the second. */
    {"output=asc", "ncols 2\nnrows 1\nNODATA_value -1.798e+308\n2 0\n",
     "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n0 -9999\n"},
    {"output=asc", "ncols 2\nnrows 1\nNODATA_value -1e-50\n2 0\n",
     "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n0 -9999\n"},
    /* With this mark GDAL reads doubles. With -9999 it would read -1294967295. */
    {"output=asc&costs&sources=0:0&legend=7:empty", "[[1,3000000001,7]]",
     "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1e+99\n"
     "0 3000000001 -1e+99\n"},
};

TEST_EACH(a_table_holds_the_times, COUNT_OF(tables))
{
    Job *job = test_job();
    Call call = oranges_call(tables[_i].query, tables[_i].body);
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    Text body = buffer_text(&reply.body);
    ck_assert_msg(text_equals(body, tables[_i].file), "it is %.*s", (int)body.length, body.bytes);
    reply_free(job, &reply);
    assert_call_survives_every_fault(&call);
}

/* Alone, and as the one cell of a table. */
static bool is_written_as(double time, Text expected)
{
    Job *job = test_job();
    Buffer out = {0};
    Writer writer = writer_start(job, &out);
    Spread spread = {.graph = {.rows = 1, .cols = 1}, .real_times = &time};
    bool agrees = write_time(&writer, NULL, time) == STATUS_OK &&
                  write_layer_csv(job, &spread, LAYER_TIMES, &out) == STATUS_OK &&
                  out.length == 2 * expected.length + 1 &&
                  memcmp(out.bytes, expected.bytes, expected.length) == 0 &&
                  memcmp(out.bytes + expected.length, expected.bytes, expected.length) == 0;
    buffer_free(job, &out);
    return agrees;
}

TEST(a_time_is_rounded_to_six_decimals_as_printf_would)
{
    static const double fractions[] = {0, 1e-7, 1e-6, 0.05, 0.1234564, 0.3, M_SQRT1_2, 0.9999996};
    for (int64_t whole = 1; whole < 1000000000000; whole += 1 + whole / 50)
        for (size_t i = 0; i < COUNT_OF(fractions); i++) {
            double time = (double)whole + fractions[i];
            char digits[32];
            Text expected = {digits, (size_t)snprintf(digits, sizeof digits, "%.6f", time)};
            while (digits[expected.length - 1] == '0')
                expected.length--;
            expected.length -= digits[expected.length - 1] == '.';
            if (!is_written_as(time, expected))
                ck_abort_msg("%s is written wrongly", digits);
        }
}

TEST(a_time_below_one_has_seven_significant_digits)
{
    static const double significands[] = {1, 1.0000004, 1.2345676, 2.5, M_PI, 9.999999, 9.9999996};
    for (int exponent = -1; exponent > -30; exponent--)
        for (size_t i = 0; i < COUNT_OF(significands); i++) {
            double time = significands[i] * pow(10, exponent);
            char digits[64];
            Text expected = {digits, (size_t)snprintf(digits, sizeof digits, "%.7g", time)};
            if (time >= 1e-15) {
                expected.length =
                    (size_t)snprintf(digits, sizeof digits, "%.*f", 6 - exponent, time);
                while (digits[expected.length - 1] == '0')
                    expected.length--;
                expected.length -= digits[expected.length - 1] == '.';
            }
            if (!is_written_as(time, expected) || time_as_written(time) != strtod(digits, NULL))
                ck_abort_msg("%s is written wrongly", digits);
        }
}

TEST(numbers_of_every_length_are_written_as_printf_would)
{
    Job *job = test_job();
    for (int64_t value = 0; value <= INT32_MAX; value += 1 + value / 5000) {
        int32_t number = (int32_t)value;
        char expected[16];
        snprintf(expected, sizeof expected, "[%d]", number);
        Buffer out = {.limit = strlen(expected)};
        Writer writer = writer_start(job, &out);
        assert_ok(job, write_numbers(&writer, NULL, &number, 1));
        if (!text_equals(buffer_text(&out), expected))
            ck_abort_msg("%s is written wrongly", expected);
        buffer_free(job, &out);
    }
}
