#include "tests/support/assert_call.h"

#include <stdio.h>

#define GLIDER "bo$2bo$3o!"
#define R_PENTOMINO "b2o$2o$bo!"
#define ACORN "bo$3bo$2o2b3o!"
#define PENTADECATHLON "2bo4bo$2ob4ob2o$2bo4bo!"
#define GOSPER_GUN                                                                          \
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$" \
    "11bo3bo$12b2o!"

typedef struct {
    const char *body, *query, *expected;
} Case;

static Call analysis_of(const char *body, const char *query)
{
    return (Call){.endpoint = analyze_endpoint, .body = with_double_quotes(body), .query = query};
}

static void assert_case(const Case *test)
{
    Call call = analysis_of(test->body, test->query);
    assert_reply_holds(&call, test->expected);
}

/* The figures are the Life Lexicon's and LifeWiki's. */
static const Case published[] = {
    {GLIDER, NULL,
     "{'kind':'spaceship', 'lifespan':0, 'population':5, 'period':4, 'displacement':{'x':1,'y':1},"
     "'apgcode':'xq4_153', 'census':[{'apgcode':'xq4_153','name':'glider','count':1,'cells':5}]}"},
    {PENTADECATHLON, NULL, "{'kind':'oscillator', 'period':15, 'apgcode':'xp15_4r4z4r4'}"},
    {"6bo$2o$bo3b3o!", NULL,
     "{'kind':'extinct', 'lifespan':130, 'population':0, 'period':null, 'displacement':null,"
     "'apgcode':null, 'census':[]}"},
    {"3o2$bo$bo$bo!", NULL, "{'kind':'oscillator', 'lifespan':243, 'population':46}"},
    {"ob2o$3o$bo!", NULL, "{'kind':'ash', 'lifespan':148, 'population':28}"}, /* B-heptomino */
    {"3o$obo$obo!", NULL, "{'kind':'oscillator', 'lifespan':173, 'population':55}"}, /* Pi */
    {"o$3o$obo$2bo!", NULL, "{'kind':'ash', 'lifespan':128, 'population':24}"},      /* Herschel */
    {R_PENTOMINO, NULL,
     "{'kind':'ash', 'lifespan':1103, 'population':116, 'period':null, 'apgcode':null}"},
    {"o3b3o$3o2bo$bo!", NULL, "{'lifespan':17331, 'population':1744}"}, /* Rabbits */
    {GOSPER_GUN, NULL, "{'kind':'unsettled', 'lifespan':null, 'period':null, 'census':null}"},
};

TEST_EACH(published_patterns_get_their_figures, COUNT_OF(published))
{
    assert_case(&published[_i]);
}

static const struct {
    const char *body, *query, *census;
} censuses[] = {
    {ACORN, NULL,
     "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, "
     "1 mango"},
    {"3o$bo!", NULL, "4 blinker"},                 /* A traffic light. */
    {"7o!", NULL, "4 beehive"},                    /* A honey farm. */
    {"2ob2o$2ob2o!", NULL, "2 block"},             /* A bi-block. */
    {"2o$2o2$4o$o2bo!", NULL, "1 block on table"}, /* The table cannot stand without the block. */
    {"2o$o2bo$2b2o!", NULL, "1 aircraft carrier"},
    {"2o$o$3bo$2b2o!", NULL, "1 beacon"},
    {"obobo$o3bo$o3bo$o3bo$obobo!", NULL, "1 pulsar"},
    {"3bo$bo3bo$o$o4bo$5o!", NULL, "1 middleweight spaceship"},
    {"2o9b3o$2o!", NULL, "1 blinker, 1 block"},
    {"2o$2o!", "rule=B36/S23", "1 block"},
};

TEST_EACH(objects_are_counted_as_catagolue_counts_them, COUNT_OF(censuses))
{
    Call call = analysis_of(censuses[_i].body, censuses[_i].query);
    json_t *reply = call_for_json(&call), *entry = NULL;
    char text[300] = "", *end = text;
    size_t i = 0;
    json_array_foreach(json_object_get(reply, "census"), i, entry)
    {
        const char *name = json_string_value(json_object_get(entry, "name"));
        end += snprintf(end, (size_t)(text + sizeof text - end), "%s%lld %s", i ? ", " : "",
                        json_integer_value(json_object_get(entry, "count")),
                        name ? name : json_string_value(json_object_get(entry, "apgcode")));
    }
    ck_assert_str_eq(text, censuses[_i].census);
    json_decref(reply);
}

#define STATS(least, most, width, height, heat, mod, rotor, symmetry)                 \
    "'stats':{'min_population':" #least ",'max_population':" #most ",'width':" #width \
    ",'height':" #height ",'heat':" #heat ",'mod':" #mod "," rotor ",'symmetry':'" #symmetry "'}"
#define ROTOR(volatility, strict, rotor, stator)                                   \
    "'volatility':" #volatility ",'strict_volatility':" #strict ",'rotor':" #rotor \
    ",'stator':" #stator
#define NO_ROTOR ROTOR(null, null, null, null)

static const Case figures[] = {
    {"block", NULL, "{'name':'block', 'speed':null," STATS(4, 4, 2, 2, 0, 1, NO_ROTOR, D8) "}"},
    {"pulsar", NULL,
     "{" STATS(48, 72, 15, 15, 42.666667, 3, ROTOR(0.727273, 0.727273, 64, 24), D8) "}"},
    {PENTADECATHLON, NULL, "{" STATS(12, 40, 16, 9, 22.4, 15, ROTOR(1, 1, 80, 0), D4) "}"},
    {"LWSS", NULL, "{'speed':'c/2 orthogonal'," STATS(9, 12, 5, 4, 11, 2, NO_ROTOR, C1) "}"},
    {"weekender", NULL, "{'speed':'2c/7 orthogonal'}"},
    {"Sir Robin", NULL, "{'name':'Sir Robin', 'speed':'(2,1)c/6'}"},
    {"obo$b2o!", "rule=B3/S23&generations=0", "{'name':null, 'speed':null, 'stats':null}"},
    {"b2o$o2bo!", "rule=B2/S", "{'name':null, 'speed':'c orthogonal'}"},
    {"2o!", "rule=B2/S34H", "{'period':2, 'apgcode':'xp2_3'}"},
    {"3o$bo!", NULL, "{'name':'traffic light'}"},
    {"bo$3o$o!", NULL, "{'kind':'ash', 'name':'R-pentomino', 'stats':null}"},
    {GLIDER, "rule=B3/S23:T8,8",
     "{'speed':null," STATS(5, 5, 8, 8, 4, 2, ROTOR(1, 1, 32, 0), C1) "}"},
    {"2o$2o3$5bo$6bo$4b3o!", "include=objects",
     "{'objects':[{'apgcode':'xs4_33', 'bounds':{'x':0,'y':0,'width':2,'height':2}, 'period':1,"
     "'displacement':{'x':0,'y':0}}, {'apgcode':'xq4_153',"
     "'bounds':{'x':4,'y':4,'width':3,'height':3}, 'period':4, 'displacement':{'x':1,'y':1}}]}"},
    {"{'parts':[{'pattern':'block'}, {'pattern':'block', 'x':3}]}", NULL, "{'name':'bi-block'}"},
    {"o!", "include=objects", "{'objects':[]}"},
    {R_PENTOMINO, "include=objects&generations=9", "{'objects':null}"},
};

TEST_EACH(periodic_patterns_get_their_figures, COUNT_OF(figures))
{
    assert_case(&figures[_i]);
}

static const Case horizons[] = {
    {R_PENTOMINO, "generations=1103", "{'kind':'ash', 'lifespan':1103}"},
    {R_PENTOMINO, "generations=1102", "{'kind':'unsettled', 'population':118}"},
    {R_PENTOMINO, "generations=1e18", "{'kind':'ash', 'lifespan':1103}"},
    {PENTADECATHLON, "generations=15", "{'period':15}"},
    {PENTADECATHLON, "generations=14", "{'kind':'unsettled'}"},
    {"2o$2o!", "generations=0", "{'kind':'still-life', 'lifespan':0, 'period':1}"},
    {"2o$o!", "generations=0", "{'kind':'unsettled', 'population':3}"},
    {"{'cells':[]}", NULL, "{'kind':'extinct', 'lifespan':0}"},
    {"#CXRLE Gen=500\nx = 2, y = 2\n2o$o!", NULL, "{'lifespan':1}"},
    {GOSPER_GUN, "generations=1e18", "{'kind':'unsettled'}"},
    {"o!", "rule=B1/S&generations=40", "{'kind':'unsettled'}"},
};

TEST_EACH(the_horizon_bounds_the_lifespan_and_the_period, COUNT_OF(horizons))
{
    assert_case(&horizons[_i]);
}

#define GLIDER_BOARD "[[0,1,0,0,0,0],[0,0,1,0,0,0],[1,1,1,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0]]"

static const Case finite_grids[] = {
    {"[[0,0,0],[1,1,1],[0,0,0]]", NULL,
     "{'kind':'oscillator', 'period':2, 'apgcode':'xp2_7', 'census':null}"},
    {GLIDER_BOARD, NULL, "{'kind':'still-life', 'population':4, 'apgcode':'xs4_33'}"},
    {GLIDER_BOARD, "topology=torus",
     "{'kind':'oscillator', 'period':120, 'displacement':{'x':0,'y':0}, 'apgcode':null}"},
    {GLIDER, "rule=B3/S23:T31,37", "{'kind':'oscillator', 'lifespan':0, 'period':4588}"},
    {"[[0,0],[0,0]]", "rule=B0/S", "{'kind':'oscillator', 'period':2, 'population':0}"},
    {"[[0,0],[0,0]]", "rule=B0/S3", "{'kind':'still-life', 'lifespan':1, 'apgcode':null}"},
    {"[[1,1,1]]", NULL, "{'kind':'extinct', 'lifespan':2, 'census':null}"},
    {"[]", NULL, "{'kind':'extinct', 'lifespan':0}"},
};

TEST_EACH(finite_grids_repeat_in_place, COUNT_OF(finite_grids))
{
    assert_case(&finite_grids[_i]);
}

static const Case large_patterns[] = {
    {"2o40b2o$2o40b2o!", NULL, "{'apgcode':'xs8_33yz033'}"},
    {"2o10000b2o$2o10000b2o!", NULL, "{'kind':'still-life', 'apgcode':null}"},
    {"2o36b2o$2o36b2o!", NULL, "{'apgcode':'xs8_33yw33'}"},
    {"4000o!", "rule=B/S012", "{'census':[{'apgcode':null,'name':null,'count':1,'cells':4000}]}"},
    /* Too large for a first attempt to take apart, and then for any. */
    {"5000ob5000o!", "rule=B/S012",
     "{'kind':'still-life', 'census':[{'apgcode':null,'name':null,'count':1,'cells':5000},"
     "{'apgcode':null,'name':null,'count':1,'cells':5000}]}"},
    {"[M2]\n**.**$**.**$$**.**$**.**$\n4 1 1 1 1\n5 2 2 2 2\n6 3 3 3 3\n7 4 4 4 4\n8 5 5 5 5\n9 6 "
     "6 6 6\n"
     "10 7 7 7 7\n11 8 8 8 8\n12 9 9 9 9\n13 10 10 0 0\n",
     "include=objects",
     "{'kind':'still-life', 'census':[{'apgcode':null,'name':null,'count':1,'cells':8388608}],"
     "'stats':null, 'objects':[{'apgcode':null, 'period':1, 'displacement':{'x':0,'y':0},"
     "'bounds':{'x':-4096,'y':-4095,'width':8189,'height':4093}}]}"},
    {"3o1000000000000b2bo4bo$1000000000003b2ob4ob2o$1000000000005bo4bo!", NULL,
     "{'kind':'oscillator', 'period':30}"},
};

TEST_EACH(large_patterns_lose_only_their_codes, COUNT_OF(large_patterns))
{
    assert_case(&large_patterns[_i]);
}

TEST(what_life_refuses_is_refused)
{
    Call call = analysis_of(GLIDER, "rule=B0/S");
    assert_refused(&call, STATUS_UNSUPPORTED, NULL, "B0");
    call = analysis_of(GLIDER, "output=rle");
    assert_refused(&call, STATUS_INVALID, NULL, "output");
}

static const Case fault_cases[] = {
    {"2o$2o3$5bo$6bo$4b3o!", "generations=4&include=objects",
     NULL}, /* A glider that leaves a block. */
    {"2ob2o$2obo!", "generations=2", NULL},
    {"[[1,1,0],[1,0,0]]", "generations=2", NULL},
};

TEST_EACH(analysis_survives_every_fault, COUNT_OF(fault_cases))
{
    Call call = analysis_of(fault_cases[_i].body, fault_cases[_i].query);
    assert_call_survives_every_fault(&call);
}
