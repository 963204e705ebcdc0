/* What each family's row says of a rule. */
#include "core/life/rule/rule_tree.h"
#include "tests/support/rule_named.h"
#include "tests/support/test_job.h"

static const struct {
    const char *name;
    RuleFamily family;
    unsigned states, range;
    bool has_b0, is_isotropic, is_hexagonal, steps_leaves;
} rules[] = {
    {"B3/S23", RULE_LIFE_LIKE, 2, 1, false, true, false, true},
    {"B0/S8", RULE_LIFE_LIKE, 2, 1, true, true, false, true},
    {"B2/S34H", RULE_LIFE_LIKE, 2, 1, false, false, true, true},
    {"345/2/4", RULE_GENERATIONS, 4, 1, false, true, false, true},
    {"34/02/256H", RULE_GENERATIONS, 256, 1, true, false, true, true},
    {"R5,C0,M1,S34..58,B34..45,NM", RULE_LARGER_THAN_LIFE, 2, 5, false, true, false, false},
    {"R1,C7,M0,S2..3,B0..3,NN", RULE_LARGER_THAN_LIFE, 7, 1, true, true, false, false},
    {"R2,C2,S,B0,3-4", RULE_LARGER_THAN_LIFE, 2, 2, true, true, false, false},
    {"LifeHistory", RULE_HISTORY, 7, 1, false, true, false, true},
    {"B2/S34HSuper", RULE_SUPER, 26, 1, false, false, true, true},
    {"B/S0123456HHistory", RULE_HISTORY, 7, 1, false, false, true, true},
    {"WireWorld", RULE_WIREWORLD, 4, 1, false, true, false, true},
};

TEST_EACH(a_family_describes_its_rules, COUNT_OF(rules))
{
    Rule rule = rule_named(rules[_i].name);
    ck_assert_int_eq(rule.family, rules[_i].family);
    ck_assert_uint_eq(rule_states(&rule), rules[_i].states);
    ck_assert_uint_eq(rule_range(&rule), rules[_i].range);
    ck_assert(rule_has_b0(&rule) == rules[_i].has_b0);
    ck_assert(rule_is_isotropic(&rule) == rules[_i].is_isotropic);
    ck_assert(rule_is_hexagonal(&rule) == rules[_i].is_hexagonal);
    ck_assert(rule_steps_leaves(&rule) == rules[_i].steps_leaves);

    uint32_t colours[STATES_MAX];
    rule_colours(&rule, colours);
    for (unsigned state = 1; state < rules[_i].states; state++)
        ck_assert_uint_ne(colours[state], colours[0]);
}
END_TEST

TEST(the_tree_of_a_life_like_rule_agrees_with_its_table)
{
    Job *job = test_job();
    Rule rule = rule_named("B2-a/S12");
    RuleTree *tree = NULL;
    assert_ok(job, rule_build_tree(job, &rule, &tree));
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        uint8_t square[9];
        for (unsigned i = 0; i < 9; i++)
            square[i] = neighborhood >> (8 - i) & 1;
        ck_assert_uint_eq(rule_tree_next(tree->next, tree->has_corners, square + 4, 3),
                          rule_next(&rule, neighborhood));
    }
    rule_tree_free(job, tree);
}
END_TEST
