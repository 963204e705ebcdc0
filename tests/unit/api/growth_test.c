#include "tests/support/assert_call.h"

#define GLIDERS(count, cells) \
    "{'apgcode':'xq4_153','name':'glider','count':" #count ",'cells':" #cells "}"
#define STILL "'displacement':{'x':0,'y':0}"
#define OTHER(period, cells)                                                             \
    "{'growth':{'kind':'other','period':" #period ",'displacement':null,'cells':" #cells \
    ",'emits':null}}"

static const struct {
    const char *body, *query, *expected;
} known[] = {
    {"Gosper gun", "generations=1e18",
     "{'growth':{'kind':'gun','period':30," STILL ",'cells':5,'emits':[" GLIDERS(1, 5) "]}}"},
    /* A glider leaves every 52 generations, by turns to either side. */
    {"B-52 bomber", "generations=2000",
     "{'growth':{'kind':'gun','period':104," STILL ",'cells':10,'emits':[" GLIDERS(2, 10) "]}}"},
    /* The snake eats gliders by turning every other one into a boat. */
    {"2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo5$24bob2o$24b2obo!",
     "generations=3000",
     "{'growth':{'kind':'gun','period':240," STILL ",'cells':10,'emits':[" GLIDERS(2, 10) "]}}"},
    {"space rake", "generations=1000",
     "{'growth':{'kind':'rake','period':20,'displacement':{'x':10,'y':0},'cells':5,"
     "'emits':[" GLIDERS(1, 5) "]}}"},
    {"glider train", "generations=2000",
     "{'growth':{'kind':'puffer','period':64,'displacement':{'x':32,'y':0},'cells':28,'emits':"
     "[" GLIDERS(4, 20) ",{'apgcode':'xs4_33','name':'block','count':2,'cells':8}]}}"},
    {"obobo$bobob$obbbo$ooboo$booob$booob!", "rule=B3/S23-a4i&generations=2000",
     "{'growth':{'kind':'puffer','period':24,'displacement':{'x':0,'y':12},'cells':6,"
     "'emits':[{'apgcode':'xp2_7','name':'blinker','count':2,'cells':6}]}}"},
    /* Two puffers at a right angle. */
    {"3o2$obo$bo$b2o!", "rule=B3/S23-a4i&generations=2000", OTHER(60, 6)},
    /* The blinker ship, whose back falls behind its front. */
    {"10b4o$10bo3bo$10bo$b2o8bo2bo$2ob2o$b4o3bo$2b2o3bob2o8bo4b3o$6bo3bo8bo4bobo$2b2o3bob2o8bo4b3o$"
     "b4o3bo$2ob2o$b2o8bo2bo$10bo$10bo3bo$10b4o!",
     "generations=10000", OTHER(156, 3)},
    {"R-pentomino", "generations=1000", "{'kind':'unsettled', 'growth':null}"},
    {"switch engine", "generations=1000", "{'kind':'unsettled', 'growth':null}"},
    {"o!", "rule=B1/S012345678&generations=200", "{'kind':'unsettled', 'growth':null}"},
    {"Gosper gun", "rule=B3/S23:T500,400&generations=300", "{'kind':'unsettled', 'growth':null}"},
};

TEST_EACH(known_patterns_get_their_growth, COUNT_OF(known))
{
    Call call = {.endpoint = analyze_endpoint, .body = known[_i].body, .query = known[_i].query};
    assert_reply_holds(&call, known[_i].expected);
}
