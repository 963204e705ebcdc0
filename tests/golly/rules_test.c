/* Rules and finite grids mean to Grove what they mean to bgolly. */
#include "tests/golly/peers.h"

#include "core/base/buffer.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

/* All 512 neighbourhoods, far enough apart that one generation keeps them so. */
static const char *every_neighborhood(const char *rule)
{
    Job *job = test_job();
    Buffer file = {0};
    assert_ok(job, buffer_printf(job, &file, "x = 0, y = 0, rule = %s\n", rule));
    for (unsigned row = 0; row < 3; row++) {
        for (unsigned cells = 0; cells < 512; cells++) {
            unsigned three = cells >> (3 * row);
            assert_ok(job, buffer_printf(job, &file, "%c%c%c3b\n", "bo"[three & 1],
                                         "bo"[three >> 1 & 1], "bo"[three >> 2 & 1]));
        }
        assert_ok(job, buffer_append_string(job, &file, row < 2 ? "$" : "!\n"));
    }
    const char *text = printed("%.*s", (int)file.length, file.bytes);
    buffer_free(job, &file);
    return text;
}

static const char *rule_of(const char *macrocell)
{
    const char *rule = strstr(macrocell, "#R ");
    ck_assert_ptr_nonnull(rule);
    return printed("%.*s", (int)strcspn(rule, "\n"), rule);
}

static void compare_rule(const char *rule)
{
    const char *file = every_neighborhood(rule);
    const char *grove = grove_file(text_of(file), 1, "macrocell");
    const char *golly = bgolly_run_text(file, 1, NULL);
    assert_same_cells(fingerprint_of_macrocell(grove), fingerprint_of_macrocell(golly), rule);
    const char *grove_name = rule_of(grove), *golly_name = rule_of(golly);
    ck_assert_str_eq(grove_name, golly_name);
}

static const char *const letters[] = {
    "", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"};

HTTP_TEST(each_hensel_letter_agrees)
{
    for (int count = 1; count < 8; count++)
        for (const char *letter = letters[count]; *letter; letter++)
            compare_rule(printed("B%d%c/S%d-%c", count, *letter, count, *letter));
}

static const char *random_half(Random *random)
{
    const char *half = "";
    for (int count = 1; count < 8; count++) {
        char chosen[16] = "", *end = chosen;
        for (const char *letter = letters[count]; *letter; letter++)
            if (random_chance(random, 0.5))
                *end++ = *letter;
        half = printed("%s%d%s", half, count, chosen);
    }
    return half;
}

/* Its first digit leaves B0 out. */
static const char *random_map(Random *random, size_t length)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char digits[87] = "";
    for (size_t i = 0; i < length; i++)
        digits[i] = base64[random_below(random, i == 0 ? 32 : 64) & (i + 1 < length ? 63 : 48)];
    return printed("MAP%s", digits);
}

HTTP_TEST(each_family_of_rules_agrees)
{
    static const char *const rules[] = {"b36s23",   "S08/B8",  "23/36",   "/2",       "B3_S2-a",
                                        "B13/S04V", "b24s1v",  "B1/S06H", "B245/S3H", "345/2/4",
                                        "/2-a/3",   "12/1/3V", "34/2/4H", "w30",      "W110"};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        compare_rule(rules[i]);
    Random random = {1};
    for (int round = 0; round < 5; round++) {
        const char *births = random_half(&random);
        compare_rule(printed("B%s/S%s", births, random_half(&random)));
        compare_rule(random_map(&random, 86));
        compare_rule(random_map(&random, 22));
        compare_rule(random_map(&random, 6));
        compare_rule(printed("%s/3", random_map(&random, 86)));
        compare_rule(printed("%s/4", random_map(&random, 22)));
        compare_rule(printed("%s/5", random_map(&random, 6)));
    }
}

static const char *random_board(Random *random)
{
    size_t width = 3 + random_below(random, 70), height = 3 + random_below(random, 20);
    char rows[2048] = "", *end = rows;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++)
            *end++ = random_chance(random, 0.4) ? '1' : '0';
        end = stpcpy(end, "\\n");
    }
    return printed("%s", rows);
}

HTTP_TEST(bgolly_continues_a_board_of_any_topology_and_origin)
{
    static const char *const topologies[] = {"bounded", "torus", "infinite"};
    Random random = {2};
    for (int round = 0; round < 18; round++) {
        bool is_map = round >= 12;
        const char *rule = is_map ? random_map(&random, 86) : round < 6 ? "B3/S23" : "B2/S34H";
        const char *board = random_board(&random);
        Text body = text_of(printed("{\"board\": \"%s\", \"rule\": \"%s\", \"topology\": \"%s\", "
                                    "\"origin\": {\"x\": %d, \"y\": -1000}}",
                                    board, rule, topologies[round % 3], round * 37));
        Fingerprint direct = fingerprint_of_macrocell(grove_file(body, 20, "macrocell"));
        const char *rle = grove_file(body, 7, "rle"), *macrocell = grove_file(body, 7, "macrocell");
        assert_same_cells(direct, fingerprint_of_macrocell(bgolly_run_text(rle, 20, NULL)), rle);
        /* bgolly 3.3 turns a macrocell file's MAP rule upside down, unless it is told it again. */
        const char *again = is_map ? rule_of(macrocell) + strlen("#R ") : NULL;
        assert_same_cells(direct, fingerprint_of_macrocell(bgolly_run_text(macrocell, 20, again)),
                          macrocell);
    }
}

/* A soup that fills the grid, or 12 cells of an endless side. */
static const char *soup_file(Random *random, const char *rule, const char *suffix, size_t states)
{
    enum { SIDE = 12 };
    char runs[SIDE * (SIDE + 1) + 1] = "", *end = runs;
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++)
            *end++ = (states == 2 ? "bo" : ".ABCDEF")[random_below(random, states)];
        *end++ = '$';
    }
    return printed("x = %d, y = %d, rule = %s:%s\n%s!\n", SIDE, SIDE, rule, suffix, runs);
}

HTTP_TEST(each_grid_agrees)
{
    static const char *const suffixes[] = {
        "T12+5,13", "T13,12-14", "K13*,12", "K12,13", "K12*+3,13", "K13,12*+1", "K13*+1,12",
        "C13,12",   "S12",       "S13",     "T0,12",  "T12,0",     "P0,12",     "P13,0"};
    static const struct {
        const char *rule;
        size_t states;
    } rules[] = {
        {"B34/S23", 2}, {"B2/S34H", 2}, {"345/2/4", 4}, {"WireWorld", 4}, {"LifeHistory", 7}};
    Random random = {3};
    for (size_t i = 0; i < COUNT_OF(suffixes) * COUNT_OF(rules); i++) {
        size_t rule = i % COUNT_OF(rules);
        const char *file =
            soup_file(&random, rules[rule].rule, suffixes[i / COUNT_OF(rules)], rules[rule].states);
        const char *grove = grove_file(text_of(file), 9, "macrocell");
        const char *golly = bgolly_run_text(file, 9, NULL);
        assert_same_cells(fingerprint_of_macrocell(grove), fingerprint_of_macrocell(golly), file);
        const char *grove_name = rule_of(grove), *golly_name = rule_of(golly);
        ck_assert_str_eq(grove_name, golly_name);
    }
}

/* The cells that an RLE file lists, from the corner of their bounds. */
static Fingerprint shape_of(const char *rle)
{
    const HttpReply *reply =
        ask((HttpRequest){.target = "/life?generations=0&output=cells&file_rule=ignore&center=true",
                          .body = text_of(rle)});
    assert_reply_status(reply, 200);
    return fingerprint_of_cells(json_object_get(reply->json, "cells"));
}

HTTP_TEST(b0_agrees_and_bgolly_continues_it_from_either_parity)
{
    static const char *const rules[] = {"B013568/S01", "B0123478/S01234678", "B02-a3/S1e4t",
                                        "B01c34/S238", "B02/S14H",           "B013/S04V"};
    static const char *const suffixes[] = {"P0,0", "T14,13", "K14*,13", "T0,13", "T5000,4000"};
    Random random = {4};
    for (size_t i = 0; i < COUNT_OF(suffixes) * COUNT_OF(rules); i++) {
        const char *file =
            soup_file(&random, rules[i % COUNT_OF(rules)], suffixes[i / COUNT_OF(rules)], 2);
        Fingerprint grove = shape_of(grove_file(text_of(file), 9, "rle"));
        assert_same_cells(grove, shape_of(bgolly_run_quicklife(file, 9)), file);
        for (uint64_t first = 3; first <= 4; first++) {
            const char *written = grove_file(text_of(file), first, "rle");
            assert_same_cells(grove, shape_of(bgolly_run_quicklife(written, 9)), written);
        }
    }
}

/* Golly's own Life.rule, which takes the nickname's place. */
HTTP_TEST(a_tree_of_two_states_is_analysed_and_handed_over)
{
    serve_with_rules();
    const HttpReply *reply = ask((HttpRequest){.target = "/life/analyze?pattern=glider&rule=Life"});
    assert_reply_status(reply, 200);
    ck_assert_str_eq(http_string(reply, "rule"), "Life");
    ck_assert_str_eq(http_string(reply, "name"), "glider");
    const char *file = every_neighborhood("Life");
    assert_same_cells(fingerprint_of_macrocell(
                          bgolly_run_text(grove_file(text_of(file), 1, "macrocell"), 2, NULL)),
                      fingerprint_of_macrocell(bgolly_run_text(file, 2, NULL)), "Life");
}

HTTP_TEST_EACH(bgolly_continues_a_pattern_that_carries_its_table, 2)
{
    const char *path = GOLLY_HOME "/Patterns/Loops/Langtons-Loops.rle";
    const char *post = printed("%s\n%s", file_contents(path).bytes,
                               file_contents(GOLLY_HOME "/Rules/Langtons-Loops.rule").bytes);
    const char *written = grove_file(text_of(post), 100, _i ? "macrocell" : "rle");
    Fingerprint golly = fingerprint_of_macrocell(bgolly_run_path(path, 200, NULL));
    assert_same_cells(fingerprint_of_macrocell(grove_file(text_of(written), 100, "macrocell")),
                      golly, "Grove's second half");
    assert_same_cells(fingerprint_of_macrocell(bgolly_run_text(written, 200, NULL)), golly,
                      "bgolly's second half");
}
