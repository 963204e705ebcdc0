/* What a front end needs to edit a run: `include=setup`, `file_rule` and `center`. */
#include "core/base/cause.h"
#include "tests/support/assert_call.h"

#define TABLE(next)                                                                    \
    "@RULE Ripen\\n@TABLE\\nn_states:3\\nneighborhood:vonNeumann\\nsymmetries:none\\n" \
    "1,0,0,0,0," next "\\n@COLORS\\n0 0 0 255\\n1 1 2 3\\n2 4 5 6\\n"
#define RIPENS TABLE("2")
#define ROTS TABLE("0")
#define WITH_TABLE "x = 1, y = 1, rule = Ripen:T4,4\\nA!\\n" RIPENS
#define ON_TORUS "#CXRLE Pos=2,1 Gen=7\nx = 2, y = 1, rule = B36/S23:T10,8\n2o!"
#define TWO_COLORS "'colors': ['#ffffff', '#182442']"

static Call life(const char *query, const char *body)
{
    return (Call){life_endpoint, query, .body = with_double_quotes(body)};
}

static const struct {
    const char *query, *body, *reply;
} answers[] = {
    {"include=setup", "o!",
     "{'setup': {'rule': 'B3/S23', 'suffix': '', 'file_names_rule': false, " TWO_COLORS "}}"},
    {"include=setup", "[[1,0,1]]",
     "{'rule': 'B3/S23', 'setup': {'rule': 'B3/S23', 'suffix': ':P3,1', 'width': 3, 'height': 1, "
     "'file_names_rule': false, " TWO_COLORS "}}"},
    {"include=setup&rule=HighLife:T0,5", ON_TORUS,
     "{'setup': {'rule': 'B36/S23', 'suffix': ':T0,5', 'width': 0, 'height': 5, "
     "'file_names_rule': true, " TWO_COLORS "}}"},
    {"include=setup", "{'pattern': '" WITH_TABLE "'}",
     "{'setup': {'rule': 'Ripen', 'suffix': ':T4,4', 'width': 4, 'height': 4, 'file_names_rule': "
     "true, 'colors': ['#0000ff', '#010203', '#040506'], 'rule_file': '" RIPENS "'}}"},
    {NULL, "{'cells': [], 'generation': 3, 'population': 0, 'setup': {'rule': 'B3/S23'}}",
     "{'generation': 4}"},

    {"file_rule=prefer&rule=Seeds:P20,20", ON_TORUS, "{'rule': 'B36/S23:T10,8'}"},
    {"file_rule=prefer&rule=Seeds", "#C No rule here.\n2o!", "{'rule': 'B2/S'}"},
    {"file_rule=prefer&rule=Seeds", "glider", "{'rule': 'B2/S'}"},
    {"file_rule=prefer&rule=Seeds", "soup:grove7", "{'rule': 'B2/S'}"},
    {"file_rule=prefer&rule=Seeds", "[[1]]", "{'rule': 'B2/S'}"},
    {"file_rule=prefer&rule=Seeds", "#Life 1.05\n#N\n#P 0 0\n**\n", "{'rule': 'B3/S23'}"},
    {"file_rule=prefer&rule=Seeds", "#MCell 4.20\n#GAME Life\n#L AA\n", "{'rule': 'B3/S23'}"},
    {"file_rule=prefer&rule=WireWorld", "ABC!", "{'rule': 'WireWorld', 'population': 3}"},
    {"file_rule=prefer", "{'pattern': 'A!', 'rule_file': '" RIPENS "'}", "{'states': [0,1]}"},
    {"file_rule=prefer", "{'pattern': 'x=1,y=1,rule=Ripen\\nA!', 'rule_file': '" RIPENS "'}",
     "{'states': [0,1]}"},
    {"file_rule=prefer", "{'pattern': 'x=1,y=1,rule=B2/S\\no!', 'rule_file': '" RIPENS "'}",
     "{'rule': 'B2/S'}"},
    {"file_rule=prefer&rule=Ripen", "{'pattern': '" WITH_TABLE "', 'rule_file': '" ROTS "'}",
     "{'states': [0,1]}"},

    {"file_rule=ignore&generations=0&output=cells", ON_TORUS,
     "{'cells': [[2,1],[3,1]], 'generation': 7, 'rule': 'B3/S23', 'topology': 'infinite'}"},
    {"file_rule=ignore&size=4,2&topology=torus", ON_TORUS,
     "{'rule': 'B3/S23', 'topology': 'torus'}"},
    {"file_rule=ignore&rule=Ripen", "{'pattern': '" WITH_TABLE "', 'rule_file': '" ROTS "'}",
     "{'population': 0, 'rule': 'Ripen'}"},
    {"file_rule=ignore", "{'pattern': '" WITH_TABLE "'}", "{'rule': 'B3/S23'}"},

    {"center=true&generations=0&output=cells", ON_TORUS,
     "{'cells': [[-1,0],[0,0]], 'generation': 7}"},
    {"center=true&generations=0&output=cells&rule=Life:K2,1", ON_TORUS,
     "{'cells': [[-1,0],[0,0]], 'topology': 'klein'}"},
    {"center=true&generations=0&size=5,3&origin=10,20", "{'cells': [[-900,7]]}",
     "{'cells': [[12,21]]}"},
    {"center=true&generations=0&rule=/2/3", "{'cells': [[50,7,2],[52,7,1]]}",
     "{'cells': [[-1,0,2],[1,0,1]]}"},
    {"center=true&generations=0&output=cells&rule=Life:T3,0",
     "{'parts': [{'pattern': '3o!', 'x': 90}]}", "{'cells': [[-1,0],[0,0],[1,0]]}"},
    {"center=true", "{'cells': []}", "{'cells': []}"},
};

TEST_EACH(a_run_can_be_read_and_changed_without_parsing_its_file, COUNT_OF(answers))
{
    Call call = life(answers[_i].query, answers[_i].body);
    assert_reply_holds(&call, answers[_i].reply);
    assert_call_survives_every_fault(&call);
}

static const struct {
    const char *query, *body;
    Status status;
    Cause cause;
    const char *pointer, *words;
} refusals[] = {
    {"include=setup&output=png", "o!", STATUS_INVALID, CAUSE_NONE, "/include", "no place"},
    {"include=rule", "o!", STATUS_INVALID, CAUSE_NONE, NULL, "setup"},
    {"center=true", "[[1]]", STATUS_INVALID, CAUSE_NONE, "/center", "`board`"},
    {"file_rule=ignore", "{'parts': []}", STATUS_INVALID, CAUSE_NONE, "/file_rule", "`parts`"},
    {"center=true&rule=Life:T1,1", ON_TORUS, STATUS_INVALID, CAUSE_CELLS_OUTSIDE_GRID, NULL,
     "outside"},
    {"file_rule=prefer&rule=Life", "x = 1, y = 1, rule = Codd\no!", STATUS_UNSUPPORTED,
     CAUSE_UNKNOWN_RULE, NULL, "Codd"},
    {"file_rule=ignore", "x = 2, y = 1, rule = WireWorld\nAB!", STATUS_INVALID,
     CAUSE_STATE_NOT_IN_RULE, NULL, "state 2"},
    {"rule=/2/3", "x = 2, y = 1, rule = WireWorld\nAC!", STATUS_INVALID, CAUSE_STATE_NOT_IN_RULE,
     NULL, "state 3"},
};

TEST_EACH(what_cannot_be_changed_is_refused_with_its_cause, COUNT_OF(refusals))
{
    Call call = life(refusals[_i].query, refusals[_i].body);
    assert_refused(&call, refusals[_i].status, refusals[_i].pointer, refusals[_i].words);
    ck_assert_int_eq(test_job()->error.cause, refusals[_i].cause);
}

TEST(a_bare_file_has_no_place_for_the_setup)
{
    Call call = life("include=setup", "o!");
    call.prefers_text = true;
    assert_refused(&call, STATUS_INVALID, "/include", "no place");
}
