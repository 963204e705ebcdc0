/* Titles, pictures, rows as strings and legends, as the routes take them. */
#include "core/base/cause.h"
#include "tests/support/assert_call.h"

#define BLINKER "0,1,0\n0,1,0\n0,1,0\n"
#define CRATE "2,0\n0,1\n"

static const struct {
    Endpoint *endpoint;
    const char *query, *body, *expected;
} readings[] = {
    /* Titles that change nothing */
    {life_endpoint, NULL, "Pattern: blinker\nSize: large\nGeneration: 7\n" BLINKER,
     "{'generation':1}"},
    {life_endpoint, NULL, "Rule: 23/3, topology = Bounded, origin: 0,0 by Conway\n" BLINKER,
     "{'population':3}"},
    {life_endpoint, NULL, "Rule: Life\nRule: none\n3o!", "{'population':3}"},
    {life_endpoint, NULL, "Rule: B3/S23\ngenerations = 1\n3o!", "{'population':3}"},
    {life_endpoint, NULL, "Rule: HighLife\nx = 3, y = 1, rule = B36/S23:T9\n3o!",
     "{'population':3}"},
    {life_endpoint, "rule=B2/S&generations=0", "Rule: b2s\nGenerations: 0e0\n.O\n",
     "{'population':1}"},
    {life_endpoint, NULL, "# scale: 8\nIt moves every 4 generations\n/* rule: B2/S */\n" BLINKER,
     "{'population':3}"},
    {oranges_endpoint, NULL, "neighbors: 4, corners: 2, diagonal: 1, costs: false\n" CRATE,
     "{'minutes':-1}"},
    {oranges_endpoint, "sources=-1:-1", "sources: -1:-1\nrule: B2/S\n" CRATE, "{'minutes':0}"},
    {oranges_endpoint, NULL, "{'grid':'neighbors: 8\\n2 0\\n0 1','neighbors':8}", "{'minutes':1}"},
    {life_endpoint, NULL, "output: board\nSize: 3, 3\nmargin: 0\npixels: 512\n" BLINKER,
     "{'population':3}"},
    {life_endpoint, NULL,
     "Output: RLE\nsize: 9,8\nwindow: -4,-4,9,8\nx=3,y=1,rule=B3/S23:T9,8\n3o!",
     "{'population':3}"},
    {oranges_endpoint, NULL, "Legend: 2:rotten,1:fresh,0:empty\ngridlines: false\n" CRATE,
     "{'minutes':-1}"},
    {oranges_endpoint, NULL,
     "{'grid':'sources: -1:-1\\ntargets: -2:-2\\nlegend: 2:rotten,0..1:fresh\\n2,0\\n0,1',"
     "'sources':[[-1,-1]],'targets':[[-2,-2]],'legend':{'0..1':'fresh','2':'rotten'}}",
     "{'minutes':1}"},
    /* Pictures, and rows as strings */
    {life_endpoint, NULL, "{'board':'.X.\\n.x.\\n.X.'}", "{'board':[[0,0,0],[1,1,1],[0,0,0]]}"},
    {life_endpoint, "generations=0", "{'board':['.*','O.']}", "{'board':[[0,1],[1,0]]}"},
    {life_endpoint, "generations=0", "['#.','##']", "{'board':[[1,0],[1,1]]}"},
    {life_endpoint, "generations=0", "[['#','.']]", "{'board':[[1,0]]}"},
    {life_endpoint, "generations=0", "{'board':['0 1','1,1']}", "{'board':[[0,1],[1,1]]}"},
    {life_endpoint, "topology=bounded&output=board", "!Name: edge\nOOO\n...\n",
     "{'board':[[0,1,0],[0,1,0]],'topology':'bounded'}"},
    {oranges_endpoint, NULL, "{'grid':['21','01']}", "{'minutes':2}"},
    {oranges_endpoint, NULL, "{'grid':['#S','.E']}", "{'arrivals':[1]}"},
    /* A legend, wherever it stands */
    {oranges_endpoint, NULL, "{'legend':{'0':'rotten','1..2':3},'grid':[[0,1,2]]}",
     "{'minutes':6}"},
    {oranges_endpoint, NULL, "{'grid':[[0,1,2]],'legend':{'0':'rotten','1..2':3}}",
     "{'minutes':6}"},
    {oranges_endpoint, NULL, "{'grid':[[0,7,'8']],'costs':true,'legend':'0:rotten'}",
     "{'minutes':15}"},
    {oranges_endpoint, "grid=ab&legend=a:rotten&legend=b:4", "", "{'minutes':4}"},
    {oranges_endpoint, "legend={\"0\":\"rotten\",\"other\":\"empty\"}", "[[0,null]]",
     "{'minutes':0}"},
    {oranges_endpoint, NULL,
     "{'grid':['\\u2588@.'],'legend':{'\\u2588':'empty','@':'rotten','.':2}}", "{'minutes':2}"},
    /* `skip`, wherever it stands */
    {oranges_endpoint, NULL, "{'grid':'2 2\\n2 1\\n1 1','skip':0}", "{'minutes':2,'rotted':3}"},
    {oranges_endpoint, "skip=1", "neighbors: 8\n" CRATE, "{'minutes':-1}"},
    {oranges_endpoint, "skip=1", ",a,b\n0,2,1\n1,1,1\n", "{'rotted':3}"},
    {oranges_endpoint, "skip=1", "a,b\n0,2,1\n1,1,1\n", "{'rotted':4}"},
    {oranges_endpoint, "skip=0&costs&sources=0:0", "0.5 1.5 1\n1.5 1.5 1\n0.5 0.5 1\n1.5 0.5 1\n",
     "{'rotted':11}"},
    {life_endpoint, "skip=1", "O.O\n" BLINKER, "{'population':3}"},
    {analyze_endpoint, "skip=1", "1,1,1\n" BLINKER, "{'period':2}"},
    /* Blank edges that move no place */
    {oranges_endpoint, "costs&sources=0:0", "5,2,\n3,4,\n,,\n", "{'minutes':6}"},
    {oranges_endpoint, "sources=-1:-1", ",,,\n,1,1,\n,,,\n", "{'minutes':1}"},
    {oranges_endpoint, "costs&cell_size=1,3", "S\n.\n", "{'minutes':3}"},
    /* One row that is no flattened array */
    {oranges_endpoint, "grid=2111", "", "{'minutes':3}"},
    {oranges_endpoint, NULL, "{'grid':'2 1 1'}", "{'minutes':2}"},
    {oranges_endpoint, NULL, "2", "{'minutes':0}"},
    /* States, whether the rule comes before or after */
    {life_endpoint, "generations=0", "{'board':'0 3.0\\n2 1','rule':'WireWorld'}",
     "{'board':[[0,3],[2,1]]}"},
    {life_endpoint, "generations=0", "{'cells':[[0,0],[1,0,3]],'rule':'WireWorld'}",
     "{'cells':[[0,0,1],[1,0,3]]}"},
    /* A file from before its start */
    {life_endpoint, "generations=3", "#CXRLE Gen=-5\n2o$2o!",
     "{'generation':-2,'pattern':'#CXRLE Pos=0,0 Gen=-2\\nx = 2, y = 2, rule = "
     "B3/S23\\n2o$2o!\\n'}"},
    {life_endpoint, NULL, "[M2]\n#G -2\n", "{'pattern':'[M2] (grove)\\n#R B3/S23\\n#G -1\\n'}"},
};

TEST_EACH(a_request_is_read_as_it_was_meant, COUNT_OF(readings))
{
    Call call = {readings[_i].endpoint, readings[_i].query,
                 .body = with_double_quotes(readings[_i].body)};
    assert_reply_holds(&call, readings[_i].expected);
    assert_call_survives_every_fault(&call);
}

static const struct {
    Endpoint *endpoint;
    const char *query, *body;
    Status status;
    const char *pointer, *words;
} refusals[] = {
    {life_endpoint, NULL, "Rule: B2/S\nx = 2, y = 1\n2o!", STATUS_MALFORMED, "", "'Rule' to"},
    {life_endpoint, NULL, "Rule: B2/S\n2o!", STATUS_MALFORMED, "", "'Rule' to"},
    {life_endpoint, NULL, "rule = B2/S\nOO\n", STATUS_MALFORMED, "", "'rule' to"},
    {life_endpoint, NULL, "Seeds\nRule B2/S\nOO\n", STATUS_MALFORMED, "", "Line 2, column 1"},
    {life_endpoint, NULL, "A (**rule**: Day & Night).\nOO\n", STATUS_MALFORMED, "",
     "'Day & Night'"},
    {life_endpoint, NULL, "#Life 1.06\nRule: B2/S\n0 0", STATUS_MALFORMED, "", "Line 2"},
    {life_endpoint, NULL, "Rule: B3/S23:T9\n[M2]\n", STATUS_MALFORMED, "", "'Rule' to"},
    {life_endpoint, "rule=B2/S", "Rule: Life\nOO\n", STATUS_MALFORMED, "", "'Life'"},
    {life_endpoint, NULL, "{'pattern':'scale = 8\\n2o!'}", STATUS_MALFORMED, "/pattern", "'8'"},
    {life_endpoint, NULL, "{'board':'output: rle\\n01'}", STATUS_MALFORMED, "/board", "'rle'"},
    {life_endpoint, NULL, "topology,torus,\n" BLINKER, STATUS_MALFORMED, "", "'torus'"},
    {life_endpoint, NULL, "generations = 4\nb = [[1]]", STATUS_MALFORMED, "", "'4'"},
    {life_endpoint, NULL, "{'parts':[{'pattern':'Rule: B2/S\\n2o!'}]}", STATUS_MALFORMED,
     "/parts/0/pattern", "'Rule' to"},
    {life_endpoint, "rule=/2/3", "every: 2\nscale: 8\n0,2\n2,2\n", STATUS_MALFORMED, "", "'scale'"},
    {frames_endpoint, NULL, "every: 2\n" BLINKER, STATUS_MALFORMED, "", "'every'"},
    {life_endpoint, NULL, "size: 4,3\n" BLINKER, STATUS_MALFORMED, "", "'size'"},
    {life_endpoint, "output=png", "margin: 0\n3o!", STATUS_MALFORMED, "", "'margin'"},
    {life_endpoint, "output=png&scale=2", "pixels: 512\n3o!", STATUS_MALFORMED, "", "'pixels'"},
    {life_endpoint, "output=png&colors=fff", "colors: eee\n3o!", STATUS_MALFORMED, "", "'eee'"},
    {oranges_endpoint, NULL, "legend: 0:rotten,other:fresh\n" CRATE, STATUS_MALFORMED, "",
     "'legend'"},
    {oranges_endpoint, "targets=0:1", "targets: 1:0\n" CRATE, STATUS_MALFORMED, "", "'targets'"},
    {oranges_endpoint, NULL, "Neighbours: 8\n" CRATE, STATUS_MALFORMED, "", "'8'"},
    {oranges_endpoint, NULL, "sources: 5:7, 8:9\n" CRATE, STATUS_MALFORMED, "", "'5:7, 8:9'"},
    {oranges_endpoint, NULL, "targets = [[0,1]]", STATUS_MALFORMED, "", "'targets'"},
    {oranges_endpoint, NULL, "{'grid':'until: 3\\nS.E\\n'}", STATUS_MALFORMED, "/grid", "'until'"},
    {life_endpoint, "topology=torus", ".O\nOOO\n", STATUS_INVALID, "/topology", "full rows"},
    {life_endpoint, NULL, "{'board':['#.','X.']}", STATUS_INVALID, "/board/0", "'#'"},
    {life_endpoint, NULL, "{'board':['0','1']}", STATUS_INVALID, "/board/0", "a row of one"},
    {life_endpoint, NULL, "\x93NUMPY\1", STATUS_UNSUPPORTED, "", ".npy"},
    {oranges_endpoint, NULL, "{'grid':['211','11']}", STATUS_INVALID, "/grid/1", "2 cells"},
    {oranges_endpoint, "costs", "{'grid':[[1,2],[3,-4]]}", STATUS_INVALID, "/grid/1/1", "'-4'"},
    {oranges_endpoint, NULL, "{'grid':[[5,7]],'legend':{'5':1}}", STATUS_INVALID, "/grid/0/1",
     "'7' is not in"},
    {oranges_endpoint, NULL, "{'grid':[[1]],'legend':{'1':true}}", STATUS_INVALID, "/legend",
     "'true'"},
    {oranges_endpoint, NULL, "2111", STATUS_AMBIGUOUS, "", "one row"},
    {oranges_endpoint, NULL, "{'grid':'2,1'}", STATUS_AMBIGUOUS, "/grid", "one row"},
    {life_endpoint, NULL, ".OOO", STATUS_AMBIGUOUS, "", "one row"},
    {oranges_endpoint, "costs&targets=0:0", ",1\n,2\n", STATUS_AMBIGUOUS, "", "`blank`"},
    {oranges_endpoint, "costs&sources=0:-1", "5,2,\n3,4,\n", STATUS_AMBIGUOUS, "", "`blank`"},
    {oranges_endpoint, "costs&sources=-1:0", "5,2\n3,4\n,\n", STATUS_AMBIGUOUS, "", "`blank`"},
    {oranges_endpoint, "skip=0", "Crate\n" CRATE, STATUS_MALFORMED, "", "'Crate'"},
    {oranges_endpoint, "skip=2", CRATE, STATUS_MALFORMED, "", "no grid follows"},
    {oranges_endpoint, "skip=1", "{'grid':[[2],[1]]}", STATUS_INVALID, "/skip", "JSON array"},
    {oranges_endpoint, "skip=1", "P1 1 1\n0\n", STATUS_INVALID, "", "an image"},
    {life_endpoint, "skip=1", "Title\n3o!", STATUS_INVALID, "/skip", "`board`"},
    {life_endpoint, "rule=WireWorld", "0,1,2,3\n0,0,0,0\n", STATUS_AMBIGUOUS, "", "`skip`"},
    {life_endpoint, "rule=WireWorld", "3,0,1.00000000000000000001\n", STATUS_INVALID, "", "0 to 3"},
    {oranges_endpoint, NULL, "{'type':'FeatureCollection'}", STATUS_UNSUPPORTED, "", "GeoJSON"},
    {oranges_endpoint, NULL, "{'grid':[[1]],'legend':{}}", STATUS_INVALID, "/legend", "no key"},
};

TEST_EACH(what_would_be_misread_is_refused, COUNT_OF(refusals))
{
    Call call = {refusals[_i].endpoint, refusals[_i].query,
                 .body = with_double_quotes(refusals[_i].body)};
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
}

TEST(an_unread_image_has_another_cause_than_other_foreign_files)
{
    Job *job = test_job();
    Reply reply = {0};
    Call call = {oranges_endpoint, .body = "\xFF\xD8\xFF\xE0"};
    ck_assert_int_eq(call_endpoint(job, &call, &reply), STATUS_UNSUPPORTED);
    ck_assert_int_eq(job->error.cause, CAUSE_FOREIGN_IMAGE);
    call.body = "%PDF-1.7\n";
    ck_assert_int_eq(call_endpoint(job, &call, &reply), STATUS_UNSUPPORTED);
    ck_assert_int_eq(job->error.cause, CAUSE_FOREIGN_FILE);
    reply_free(job, &reply);
}
