/* An analysis's figures and its range of rules, against a plain run of each phase. */
#include "core/format/rule/rule_text.h"
#include "core/life/analysis/catalog.h"
#include "core/life/analysis/neighborhoods.h"
#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"
#include "tests/support/assert_call.h"
#include "tests/support/life_oracle.h"
#include "tests/support/patterns.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *analyze(const char *file, const char *rule)
{
    char query[200];
    snprintf(query, sizeof query, "generations=2000&rule=%s", rule);
    return call_for_json(&(Call){analyze_endpoint, query, .body = file});
}

static const char *string_at(const json_t *object, const char *member)
{
    return json_string_value(json_object_get(object, member));
}

static int64_t integer_at(const json_t *object, const char *member)
{
    return json_integer_value(json_object_get(object, member));
}

/* One period and the generation after it, each as a board of the same rectangle. */
typedef struct {
    Pattern start;
    Rect area;
    BitGrid *phases;
    int64_t period;
} Cycle;

/* The engines run a finite grid, since the oracle knows few edges. */
static void advance(const Cycle *cycle, const Rule *rule, BitGrid *board)
{
    Job *job = test_job();
    if (cycle->start.surface.topology == TOPOLOGY_INFINITE) {
        assert_ok(job, oracle_advance(job, rule, board, TOPOLOGY_BOUNDED, 1));
        return;
    }
    Pattern pattern = {cells_of_board(*board, (Point){cycle->area.x, cycle->area.y}), *rule,
                       .surface = cycle->start.surface};
    assert_ok(job, run_once(job, &pattern, ENGINE_AUTO, 1));
    assert_ok(job, cells_to_board(job, &pattern.cells, cycle->area, board));
    pattern_free(job, &pattern);
}

static Cycle cycle_of(const char *file, const char *rule, const json_t *analysis)
{
    Job *job = test_job();
    Cycle cycle = {.period = integer_at(analysis, "period")};
    Pattern *start = &cycle.start;
    assert_ok(job, read_guarded(job, text_of(file), rule, start));
    assert_ok(job, run_once(job, start, ENGINE_AUTO, (uint64_t)integer_at(analysis, "lifespan")));
    for (int64_t age = 0; age <= cycle.period; age++) {
        Pattern later;
        Rect bounds;
        assert_ok(job, replay_copy(job, start, (uint64_t)age, &later));
        assert_ok(job, cells_bounds(job, &later.cells, &bounds));
        cycle.area = rect_union(cycle.area, rect_with_margin(bounds, 2));
        pattern_free(job, &later);
    }
    cycle.area = pattern_extent(start, cycle.area);
    cycle.phases = calloc((size_t)cycle.period + 1, sizeof *cycle.phases);
    assert_ok(job, cells_to_board(job, &start->cells, cycle.area, cycle.phases));
    for (int64_t age = 1; age <= cycle.period; age++) {
        assert_ok(job, bitgrid_copy(job, &cycle.phases[age - 1], &cycle.phases[age]));
        advance(&cycle, &start->rule, &cycle.phases[age]);
    }
    return cycle;
}

static void cycle_free(Cycle *cycle)
{
    for (int64_t age = 0; age <= cycle->period; age++)
        bitgrid_free(test_job(), &cycle->phases[age]);
    free(cycle->phases);
    pattern_free(test_job(), &cycle->start);
}

/* The figures */

static int64_t period_of_cell(const Cycle *cycle, size_t x, size_t y)
{
    for (int64_t lag = 1;; lag++) {
        bool repeats = true;
        for (int64_t age = 0; age < cycle->period && repeats; age++)
            repeats = bitgrid_get(&cycle->phases[age], x, y) ==
                      bitgrid_get(&cycle->phases[(age + lag) % cycle->period], x, y);
        if (repeats)
            return lag;
    }
}

static void check_rotor(const char *name, const Cycle *cycle, const json_t *stats)
{
    int64_t rotor = 0, stator = 0, strict = 0;
    for (size_t y = 0; y < cycle->phases->height; y++) {
        for (size_t x = 0; x < cycle->phases->width; x++) {
            int64_t period = period_of_cell(cycle, x, y);
            rotor += period > 1;
            stator += period == 1 && bitgrid_get(cycle->phases, x, y);
            strict += period == cycle->period;
        }
    }
    double share = json_number_value(json_object_get(stats, "strict_volatility"));
    ck_assert_msg(integer_at(stats, "rotor") == rotor && integer_at(stats, "stator") == stator &&
                      fabs(share - (double)strict / (double)(rotor + stator)) < 1e-6,
                  "%s: %s", name, json_dumps(stats, 0));
}

enum { FLIP_X = 1, FLIP_Y = 2, TRANSPOSE = 4 };

static bool is_unchanged_by(const BitGrid *board, unsigned change)
{
    Rect box;
    assert_ok(test_job(), bitgrid_bounds(test_job(), board, &box));
    bool is_same = !(change & TRANSPOSE) || box.width == box.height;
    for (int64_t y = 0; y < box.height; y++) {
        for (int64_t x = 0; x < box.width && is_same; x++) {
            Point to = change & TRANSPOSE ? (Point){y, x} : (Point){x, y};
            to.x = change & FLIP_X ? box.width - 1 - to.x : to.x;
            to.y = change & FLIP_Y ? box.height - 1 - to.y : to.y;
            is_same = bitgrid_get(board, (size_t)(box.x + x), (size_t)(box.y + y)) ==
                      bitgrid_get(board, (size_t)(box.x + to.x), (size_t)(box.y + to.y));
        }
    }
    return is_same;
}

static const char *symmetry_of(const BitGrid *board)
{
    bool has_mirror = is_unchanged_by(board, FLIP_X) || is_unchanged_by(board, FLIP_Y) ||
                      is_unchanged_by(board, TRANSPOSE) ||
                      is_unchanged_by(board, TRANSPOSE | FLIP_X | FLIP_Y);
    if (is_unchanged_by(board, TRANSPOSE | FLIP_X))
        return has_mirror ? "D8" : "C4";
    if (is_unchanged_by(board, FLIP_X | FLIP_Y))
        return has_mirror ? "D4" : "C2";
    return has_mirror ? "D2" : "C1";
}

/* The range of rules */

static Rule read_rule(const char *text)
{
    RuleSpec spec;
    assert_ok(test_job(), rule_text_read(test_job(), text_of(text), &spec));
    return spec.rule;
}

static bool runs_the_same(const Cycle *cycle, const Rule *rule)
{
    bool is_same = true;
    for (int64_t age = 0; age < cycle->period && is_same; age++) {
        BitGrid board;
        assert_ok(test_job(), bitgrid_copy(test_job(), &cycle->phases[age], &board));
        advance(cycle, rule, &board);
        is_same = bitgrid_equals(&board, &cycle->phases[age + 1]);
        bitgrid_free(test_job(), &board);
    }
    return is_same;
}

/* Makes the rule do the opposite for one transition, given as a rule that has only that. */
static Rule toggled(Rule rule, const Rule *transition)
{
    for (size_t i = 0; i < COUNT_OF(rule.table); i++)
        rule.table[i] ^= transition->table[i];
    rule.name[0] = '\0';
    return rule;
}

static bool has_transition(const Rule *rule, const Rule *transition)
{
    uint64_t common = 0;
    for (size_t i = 0; i < COUNT_OF(rule->table); i++)
        common |= rule->table[i] & transition->table[i];
    return common;
}

static void check_transition(const char *name, const Cycle *cycle, const Rule range[2],
                             const char *spelling)
{
    Rule transition = read_rule(spelling);
    Rule fewer = toggled(range[0], &transition), more = toggled(range[1], &transition);
    ck_assert_msg(!has_transition(&range[0], &transition) || !runs_the_same(cycle, &fewer),
                  "%s does not need %s", name, spelling);
    ck_assert_msg(has_transition(&range[1], &transition) || !runs_the_same(cycle, &more),
                  "%s can bear %s", name, spelling);
}

static void check_rules(const char *name, const Cycle *cycle, const json_t *rules)
{
    static const char *const letters[] = {" ", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
    const char *texts[] = {string_at(rules, "min"), string_at(rules, "max")};
    Rule range[2];
    for (int i = 0; i < 2; i++) {
        ck_assert_msg(texts[i], "%s has no rules", name);
        range[i] = read_rule(texts[i]);
        ck_assert_str_eq(range[i].name, texts[i]);
        ck_assert_msg(!rule_has_b0(&range[i]) && runs_the_same(cycle, &range[i]),
                      "%s does not run in %s", name, texts[i]);
    }
    for (int count = 0; count <= 8; count++) {
        for (const char *letter = letters[MIN(count, 8 - count)]; *letter; letter++) {
            char spelling[20];
            snprintf(spelling, sizeof spelling, "B/S%d%c", count, *letter);
            check_transition(name, cycle, range, spelling);
            snprintf(spelling, sizeof spelling, "B%d%c/S", count, *letter);
            if (count > 0)
                check_transition(name, cycle, range, spelling);
        }
    }
}

/* Returns whether the pattern became periodic. */
static bool check_pattern(const char *name, const char *file, const char *rule)
{
    json_t *analysis = analyze(file, rule), *stats = json_object_get(analysis, "stats");
    bool is_periodic = integer_at(analysis, "period") > 0;
    if (is_periodic) {
        Cycle cycle = cycle_of(file, rule, analysis);
        if (strcmp(string_at(analysis, "kind"), "oscillator") == 0)
            check_rotor(name, &cycle, stats);
        else
            ck_assert(json_is_null(json_object_get(stats, "rotor")));
        ck_assert_msg(strcmp(string_at(stats, "symmetry"), symmetry_of(cycle.phases)) == 0,
                      "%s is %s", name, symmetry_of(cycle.phases));
        check_rules(name, &cycle, json_object_get(analysis, "rules"));
        cycle_free(&cycle);
    }
    json_decref(analysis);
    return is_periodic;
}

enum { CATALOG_SHARES = 8 };

TEST_EACH(each_object_of_the_catalog_has_the_figures_of_a_plain_run, CATALOG_SHARES)
{
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        if (entry->apgcode && (entry - catalog) % CATALOG_SHARES == _i)
            ck_assert(check_pattern(entry->name, entry->rle, "B3/S23"));
}

static const char *const grids[] = {"",       ":P7,6",  ":T7,6",    ":T6,1", ":T8+3,6",
                                    ":K7*,6", ":K6,8*", ":K6*+1,6", ":C7,6", ":S6"};

TEST_EACH(soups_on_every_grid_have_the_figures_of_a_plain_run, COUNT_OF(grids))
{
    static const char *const rules[] = {"B3/S23", "B36/S125", "B2-a/S12", "B3678/S34678"};
    Random random = {_i};
    int periodic = 0, height = strstr(grids[_i], "T6,1") ? 1 : 6;
    for (int trial = 0; trial < 24; trial++) {
        char file[100], rule[40];
        char *out = file + sprintf(file, "x = 6, y = %d\n", height);
        for (int cell = 1; cell <= 7 * height; cell++)
            *out++ = (char)(cell % 7 == 0 ? '$' : random_chance(&random, 0.5) ? 'o' : 'b');
        memcpy(out - 1, "!", sizeof "!");
        snprintf(rule, sizeof rule, "%s%s", rules[trial % 4], grids[_i]);
        periodic += check_pattern(file, file, rule);
    }
    ck_assert_int_gt(periodic, 3);
}

static Status analyze_body(Job *job, const void *body)
{
    Reply reply;
    Status status = call_endpoint(job, &(Call){analyze_endpoint, .body = body}, &reply);
    reply_free(job, &reply);
    return status;
}

/* The greatest rule of the whole has what those of all its parts have, and the least what any has.
 */
TEST(a_period_too_long_to_run_still_has_its_rules)
{
    Rule min = {0}, max;
    memset(max.table, 0xFF, sizeof max.table);
    char body[4000] = "{\"parts\":[{\"pattern\":\"block\",\"y\":-20}";
    Wide period = 1;
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        bool is_block = entry == catalog;
        if (!is_block && (entry->kind != CATALOG_OSCILLATOR || entry->period > 46 ||
                          period % entry->period == 0))
            continue;
        period *= entry->period;
        json_t *part = analyze(entry->rle, "B3/S23"), *rules = json_object_get(part, "rules");
        Rule least = read_rule(string_at(rules, "min")), most = read_rule(string_at(rules, "max"));
        json_decref(part);
        for (size_t i = 0; i < COUNT_OF(min.table); i++) {
            min.table[i] |= least.table[i];
            max.table[i] &= most.table[i];
        }
        size_t length = strlen(body);
        snprintf(body + length, sizeof body - length, ",{\"pattern\":\"%s\",\"x\":%u}", entry->name,
                 100 * entry->period);
    }
    memcpy(body + strlen(body), "]}", sizeof "]}");
    json_t *whole = analyze(body, "B3/S23"), *rules = json_object_get(whole, "rules");
    ck_assert(integer_at(whole, "period") > 100000 &&
              json_is_null(json_object_get(whole, "stats")));
    ck_assert_pstr_eq(string_at(rules, "min"), rule_text_of_table(&min).string);
    ck_assert_pstr_eq(string_at(rules, "max"), rule_text_of_table(&max).string);
    json_decref(whole);
    assert_survives_some_faults(analyze_body, body, 40);
}

/* Names */

TEST(an_object_keeps_its_name_in_its_whole_range_of_rules)
{
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        if (!entry->apgcode)
            continue;
        json_t *life = analyze(entry->rle, "B3/S23"), *rules = json_object_get(life, "rules");
        json_t *other =
            analyze(entry->rle, string_at(rules, (entry - catalog) % 2 ? "min" : "max"));
        ck_assert_pstr_eq(string_at(other, "name"), entry->name);
        json_decref(other);
        json_decref(life);
    }
}

TEST(a_pattern_without_a_code_soon_shows_all_its_neighbourhoods)
{
    Job *job = test_job();
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        if (entry->apgcode)
            continue;
        Pattern pattern;
        CellList cells = {0};
        Stepper stepper;
        stepper_init(&stepper, job, rule_conway(), INT64_MAX);
        assert_ok(job, read_guarded(job, text_of(entry->rle), NULL, &pattern));
        assert_ok(job, cell_list_collect(job, &cells, &pattern.cells));
        Neighborhoods early = {0}, all = {0};
        for (int age = 0; age < 2 * CATALOG_ALL_SEEN_BY; age++) {
            assert_ok(job, neighborhoods_add(job, &all, cell_list_span(&cells), NULL));
            assert_ok(job, stepper_advance(&stepper, &cells, NULL));
            if (age < CATALOG_ALL_SEEN_BY)
                early = all;
        }
        ck_assert_msg(memcmp(&early, &all, sizeof all) == 0, "%s", entry->name);
        stepper_free(&stepper);
        cell_list_free(job, &cells);
        pattern_free(job, &pattern);
    }
}

static const struct {
    const char *file, *rule, *expected;
} others[] = {
    /* The blinker's code, with another second phase. */
    {"3o!", "B2a3i/S2i", "{'name':null}"},
    /* A still life here, but not in B3/S23. */
    {"3o!", "B/S12", "{'apgcode':'xs3_7', 'name':null}"},
    {"2o$2o!", "B/S2V", "{'name':'block'}"},
    {"2o$2o!", "B/S23H", "{'kind':'still-life', 'name':null, 'rules':null}"},
    {"[[1,1],[1,1]]", "B0/S8:T4,4", "{'rules':null}"},
    {"Gosper glider gun", "B3/S238", "{'name':'Gosper glider gun'}"},
    {"Gosper glider gun", "B36/S23", "{'name':null}"},
    {"R-pentomino", "B3/S238", "{'name':null}"},
    {"bo$3o$o!", "B3/S23", "{'rules':null}"},
};

TEST_EACH(names_and_rules_are_given_only_where_they_hold, COUNT_OF(others))
{
    char query[100];
    snprintf(query, sizeof query, "generations=2000&rule=%s", others[_i].rule);
    assert_reply_holds(&(Call){analyze_endpoint, query, .body = others[_i].file},
                       others[_i].expected);
}

/* B3/S23, except that a cell is also born of all its neighbours but the north-west one. */
TEST(an_object_is_named_in_any_orientation_under_a_rule_without_symmetry)
{
    static const char *const boats[] = {"2o$obo$bo!", "b2o$obo$bo!", "bo$obo$2o!", "bo$obo$b2o!"};
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned odd_one = NEIGHBORHOODS - 1 - NEIGHBOR_SELF - NEIGHBOR_NW;
    char rule[100] = "MAP";
    for (unsigned digit = 0; digit < 86; digit++) {
        unsigned value = 0;
        for (unsigned cells = 6 * digit; cells < 6 * digit + 6; cells++)
            value = 2 * value + (cells == odd_one ||
                                 (cells < NEIGHBORHOODS && rule_next(rule_conway(), cells)));
        rule[3 + digit] = digits[value];
    }
    for (size_t i = 0; i < COUNT_OF(boats); i++) {
        json_t *analysis = analyze(boats[i], rule);
        ck_assert_pstr_eq(string_at(analysis, "name"), "boat");
        ck_assert(json_is_null(json_object_get(json_object_get(analysis, "stats"), "symmetry")));
        ck_assert(json_is_null(json_object_get(analysis, "rules")));
        json_decref(analysis);
    }
}

TEST(identifying_survives_every_fault)
{
    assert_call_survives_every_fault(
        &(Call){analyze_endpoint, "rule=B36/S23&generations=0", .body = "R-pentomino"});
    assert_call_survives_every_fault(&(Call){analyze_endpoint, "rule=B36/S23", .body = "3o!"});
    assert_call_survives_every_fault(&(Call){analyze_endpoint, "rule=B3/S23:K4*,4", .body = "3o!"});
}
