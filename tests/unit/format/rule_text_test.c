#include "core/format/rule/rule_text.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <string.h>

#define LIFE_AS_MAP \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

static RuleSpec read_rule(const char *text)
{
    RuleSpec spec;
    assert_ok(test_job(), rule_text_read(test_job(), text_of(text), &spec));
    return spec;
}

static bool same_table(RuleSpec a, RuleSpec b)
{
    bool has_table = rule_step_method(&a.rule) == STEP_BY_TABLE;
    return rule_states(&a.rule) == rule_states(&b.rule) && a.rule.family == b.rule.family &&
           (!has_table || memcmp(a.rule.table, b.rule.table, sizeof a.rule.table) == 0);
}

static const struct {
    const char *typed, *canonical;
} spellings[] = {
    {"b36s23", "B36/S23"},
    {"S23/B36", "B36/S23"},
    {"s32b63", "B36/S23"},
    {"23/36", "B36/S23"},
    {"B3/23", "B3/S23"},
    {"3/S23", "B3/S23"},
    {"23/B3", "B3/S23"},
    {"B2", "B2/S"},
    {"/2", "B2/S"},
    {"S23", "B/S23"},
    {"/", "B/S"},
    {" B3 / S23 ", "B3/S23"},
    {"B3_S23", "B3/S23"},
    {"b2s013v", "B2/S013V"},
    {"34/2H", "B2/S34H"},
    {"Life", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"LifeHistory:T31,20", "LifeHistory:T31,20"},
    {"life history", "LifeHistory"},
    {"b3s23super", "LifeSuper"},
    {"B3/S23/History", "LifeHistory"},
    {"23/36/Super", "B36/S23Super"},
    {"Life/History", "LifeHistory"},
    {"23/History", "B/S23History"},
    {"HighLifeHistory", "B36/S23History"},
    {"34/2hHISTORY", "B2/S34HHistory"},
    {"MAPARYBFgSuper", "MAPARYBFgSuper"},
    {"MAPAAAAAAAAAAAAAAAAASuper", "MAPAAAAAAAAAAAAAAAAASupeg"},
    {"R2,C2,S,B3-4", "R2,C2,S,B3-4"},
    {"r2,c0,s11,6-9,7,b,nn", "R2,C2,S6-9,11,B,NN"},
    {"R2,C3,M1,S0..3,25,B4..25,NM", "R2,C3,S0-2,24,B4-24"},
    {"R2,C2,S5,6,7,B4,3", "R2,C0,M0,S5..7,B3..4,NM"},
    {"HighLife", "B36/S23"},
    {"seeds", "B2/S"},
    {"Day & Night", "B3678/S34678"},
    {"2x2", "B36/S125"},
    {"b3s2-i34q", "B3/S2-i34q"},
    {"B2nic/S", "B2cin/S"},
    {"B2cekin/S12", "B2-a/S12"},
    {"B4-qjrtwz/S", "B4aceikny/S"},
    {"B2aceikn3/S", "B23/S"},
    {"B2-aceikn3/S", "B3/S"},
    {"B2-3/S", "B23/S"},
    {"mapAAD//x==", "MAPAAD//w"},
    {"MAPAA //w", "MAPAA+//w"},
    {LIFE_AS_MAP "==:p4,5", LIFE_AS_MAP ":P4,5"},
    {"B3/S23:t10", "B3/S23:T10,10"},
    {"B3/S23 : P30, 20", "B3/S23:P30,20"},
    {"B3/S23:T0,0", "B3/S23"},
    {"Life:t0,68", "B3/S23:T0,68"},
    {"Life:P30,0", "B3/S23:P30,0"},
    {"Life:T4+5,4", "B3/S23:T4+1,4"},
    {"Life:T30 7,20", "B3/S23:T30+7,20"},
    {"Life:T30,20-2", "B3/S23:T30,20-2"},
    {"Life:T4+4", "B3/S23:T4,4"},
    {"Life:K4,3", "B3/S23:K4,3*"},
    {"Life:K4*-3,3", "B3/S23:K4*+1,3"},
    {"Life:K5*+1,3", "B3/S23:K5*,3"},
    {"Life:C4", "B3/S23:C4,4"},
    {"Life:s30", "B3/S23:S30"},
    {"w110", "W110"},
    {"23/3/2", "B3/S23"},
    {"B2/S345/C4", "345/2/4"},
    {"b2/s345/g4", "345/2/4"},
    {"B2/S345/4", "345/2/4"},
    {"g4b2s345", "345/2/4"},
    {"b2s345g4", "345/2/4"},
    {"345_2_4", "345/2/4"},
    {"Brian's Brain", "/2/3"},
    {"/2ceikn/256", "/2-a/256"},
    {"34/2/4h", "34/2/4H"},
    {"B2/S13V/C5:T9", "13/2/5V:T9,9"},
    {"MAPAAD//w==/12", "MAPAAD//w/12"},
    {LIFE_AS_MAP "/2", LIFE_AS_MAP},
    {"r5,c2,m1,s34..58,b34..45,nm:t400", "R5,C0,M1,S34..58,B34..45,NM:T400,400"},
    {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
    {"R5,C3,S33-57,B34,NC", "R5,C3,M0,S33..57,B34..34,NC"},
    {"wireworld", "WireWorld"},
};

TEST(each_spelling_has_a_canonical_one)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        RuleSpec spec = read_rule(spellings[i].typed);
        RuleText written = rule_text_write(&spec);
        ck_assert_str_eq(written.string, spellings[i].canonical);
        ck_assert(same_table(spec, read_rule(written.string)));
    }
}

static const struct {
    const char *typed;
    Status status;
    const char *words;
} refusals[] = {
    {"", STATUS_INVALID, "not a rule"},
    {"23", STATUS_INVALID, "a slash"},
    {"B9/S23", STATUS_INVALID, "more neighbours"},
    {"B5/S2V", STATUS_INVALID, "more neighbours"},
    {"B1a/S", STATUS_INVALID, "'1a'"},
    {"B3/B3", STATUS_INVALID, "repeats"},
    {"Ba/S", STATUS_INVALID, "needs a count"},
    {"B2-a2-c/S", STATUS_INVALID, "two ways"},
    {"B3/S23 4", STATUS_INVALID, "'3 '"},
    {"MAPAAD/", STATUS_INVALID, "4 characters"},
    {"MAPAA-//w", STATUS_INVALID, "base64"},
    {"B3/S23:X4", STATUS_INVALID, "not a grid"},
    {"B3/S23:P-4,4", STATUS_INVALID, "not a grid"},
    {"B3/S23:T4,4,4", STATUS_INVALID, "not a grid"},
    {"B3/S23:T2000000001", STATUS_INVALID, "at most"},
    {"/2/1", STATUS_INVALID, "from 2 to 256 states"},
    {"B2/S/C257", STATUS_INVALID, "'257'"},
    {"9/2/3", STATUS_INVALID, "more neighbours"},
    {"R501,C0,M1,S34..58,B34..45,NM", STATUS_INVALID, "range from 1 to 500"},
    {"R1,C0,M0,S1..9,B3..4,NM", STATUS_INVALID, "counts 8 cells"},
    {"R2,C0,M0,S5..2,B3..4,NN", STATUS_INVALID, "must each rise"},
    {"R2,C2,S6-9,12,B7-8,N@891891", STATUS_UNSUPPORTED, "Larger than Life"},
    {"W111", STATUS_UNSUPPORTED, "odd Wolfram"},
    {"JvN29", STATUS_UNSUPPORTED, "von Neumann"},
    {"B2o/S2m34H", STATUS_UNSUPPORTED, "isotropic hexagonal"},
    {"B456/S34L", STATUS_UNSUPPORTED, "triangular"},
    {"345/2/4History", STATUS_UNSUPPORTED, "345/2/4 is not one"},
    {"FooSuper", STATUS_UNSUPPORTED, "'FooSuper' is not a name"},
    {"345/2/4/History", STATUS_UNSUPPORTED, "345/2/4 is not one"},
    {"B9/S23/History", STATUS_INVALID, "more neighbours"},
    {"B9/S23History", STATUS_INVALID, "more neighbours"},
    {"R2,C2,S3,25,B4", STATUS_INVALID, "24 cells"},
    {"R5,C2,S,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,"
     "59,61,63,65",
     STATUS_UNSUPPORTED, "32 intervals"},
    {"Banks-I", STATUS_UNSUPPORTED, "not a name that Grove knows"},
    {"B3/S23:K40*,20*", STATUS_INVALID, "one twisted side"},
    {"B3/S23:K40*,20+1", STATUS_INVALID, "on its twisted side"},
    {"B3/S23:T40*,20", STATUS_INVALID, "only a Klein bottle"},
    {"B3/S23:C0,20", STATUS_INVALID, "endless"},
    {"B3/S23:S30,20", STATUS_INVALID, "equal"},
    {"B3/S23:T30+1,20-2", STATUS_INVALID, "only one side"},
    {"B3/S23:T0,68+1", STATUS_INVALID, "finite torus"},
    {"B3/S23:T30 20", STATUS_INVALID, "not a grid"},
};

TEST(a_refusal_names_its_cause)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        RuleSpec spec;
        Status status = rule_text_read(job, text_of(refusals[i].typed), &spec);
        ck_assert_msg(status == refusals[i].status, "%s gave %d", refusals[i].typed, status);
        assert_detail_has(job, refusals[i].words);
    }
}

TEST(both_notations_give_the_table_of_life)
{
    RuleSpec counts = read_rule("23/3"), map = read_rule(LIFE_AS_MAP);
    ck_assert(rule_is_conway(&counts.rule));
    ck_assert(rule_is_conway(&map.rule));
}

TEST(a_grid_is_centred)
{
    RuleSpec spec = read_rule("B3/S23:T7,4");
    ck_assert_int_eq(spec.surface.topology, TOPOLOGY_TORUS);
    ck_assert(rect_equals(spec.surface.grid, (Rect){-3, -2, 7, 4}));
}

TEST(the_letters_of_a_count_share_out_its_neighborhoods)
{
    static const char *const letters[] = {"", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"};
    for (int count = 1; count < 8; count++) {
        char text[16];
        RuleSpec joined = {0};
        for (const char *letter = letters[MIN(count, 8 - count)]; *letter; letter++) {
            snprintf(text, sizeof text, "B%d%c", count, *letter);
            RuleSpec one = read_rule(text);
            for (size_t i = 0; i < COUNT_OF(one.rule.table); i++) {
                if (joined.rule.table[i] & one.rule.table[i])
                    ck_abort_msg("%s overlaps another letter", text);
                joined.rule.table[i] |= one.rule.table[i];
            }
        }
        snprintf(text, sizeof text, "B%d", count);
        ck_assert(same_table(joined, read_rule(text)));
    }
}

TEST(whatever_is_read_is_written_so_that_it_reads_back)
{
    static const char alphabet[] = "BS/012345678234-aceiknqHV";
    Random random = {1};
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char text[16] = "B";
        for (size_t i = 1, length = 1 + random_below(&random, 14); i < length; i++)
            text[i] = alphabet[random_below(&random, sizeof alphabet - 1)];
        RuleSpec spec;
        if (rule_text_read(test_job(), text_of(text), &spec) != STATUS_OK)
            continue;
        accepted++;
        RuleSpec again = read_rule(spec.rule.name);
        if (!same_table(spec, again) || strcmp(spec.rule.name, again.rule.name) != 0)
            ck_abort_msg("%s does not read back from %s", text, spec.rule.name);
    }
    ck_assert_int_gt(accepted, 1000);
}
