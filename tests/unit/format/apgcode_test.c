#include "core/format/pattern/apgcode_read.h"
#include "core/format/rule/rule_text.h"
#include "core/life/analysis/apgcode.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

/* Writes the cells' code. They must be periodic. */
static Status encode(Job *job, const Cells *cells, const Rule *rule, Apgcode *code)
{
    Stepper stepper;
    stepper_init(&stepper, job, rule, 100000);
    CellList list = {0};
    ObjectSet one = {0};
    bool added = false;
    Status status = cell_list_collect(job, &list, cells);
    if (status == STATUS_OK)
        status = object_set_add(&stepper, &one, cell_list_span(&list), 100, &added);
    if (status == STATUS_OK) {
        ck_assert(added);
        status = apgcode_write(job, &one, one.objects, symmetries_of(rule), code);
    }
    object_set_free(job, &one);
    cell_list_free(job, &list);
    stepper_free(&stepper);
    return status;
}

static Status recode(Job *job, const char *text, const Rule *rule, Apgcode *code)
{
    Cells cells;
    TRY(apgcode_read(job, text_of(text), &cells));
    Status status = encode(job, &cells, rule, code);
    cells_free(job, &cells);
    return status;
}

static const struct {
    const char *text, *canonical;
} spellings[] = {
    {"xs4_33", "xs4_33"},
    {"\xEF\xBB\xBF xs4_0cc0\r\n", "xs4_33"},
    {"xs4_ggz11", "xs4_33"},
    {"xp2_111", "xp2_7"},
    {"xq4_456", "xq4_153"},
    {"xq4_27deee6", "xq4_27deee6"},
    {"xs8_33w33", "xs8_33w33"},
    {"xs8_33000cc", "xs8_33xcc"},
    {"xs31_0ca178b96z69d1d96", "xs31_0ca178b96z69d1d96"},
    {"xp30_w33z8kqrqk8zzzx33", "xp30_w33z8kqrqk8zzzx33"},
    {"xs8_33yzyz33", "xs8_33yzyz33"},
    {"xs8_33y0yz33", "xs8_33yzy033"},
    {"xs8_33wyw0w33", "xs8_33yzw33"},
    {"xs8_33yz033", "xs8_33yz033"},
};

TEST_EACH(any_spelling_gives_the_canonical_code, COUNT_OF(spellings))
{
    Apgcode code;
    ck_assert(apgcode_detect(text_of(spellings[_i].text)));
    assert_ok(test_job(), recode(test_job(), spellings[_i].text, rule_conway(), &code));
    ck_assert_str_eq(code.string, spellings[_i].canonical);
}

static const struct {
    const char *text;
    Status status;
    uint64_t line, column;
    const char *words;
} broken[] = {
    {"xs4", STATUS_MALFORMED, 1, 4, "ends too soon"},
    {"xs4_", STATUS_MALFORMED, 1, 5, "ends too soon"},
    {"xq_153", STATUS_MALFORMED, 1, 3, "comes first"},
    {"xq4-153", STATUS_MALFORMED, 1, 4, "underscore"},
    {"xq4_6FRC", STATUS_MALFORMED, 1, 6, "'F'"},
    {"xp2_7y", STATUS_MALFORMED, 1, 7, "each y"},
    {"\nxp2_7 xp2_7", STATUS_MALFORMED, 2, 6, "one code"},
    {"xs6_69", STATUS_MALFORMED, 1, 1, "announces 6 cells but draws 4"},
    {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", STATUS_UNSUPPORTED, 1, 1, "grows"},
    {"zz_LINEAR", STATUS_UNSUPPORTED, 1, 1, "not classified"},
    {"ov_p177", STATUS_UNSUPPORTED, 1, 1, "too large"},
};

TEST_EACH(a_broken_code_gets_its_place_and_cause, COUNT_OF(broken))
{
    Job *job = test_job();
    Cells cells;
    ck_assert(apgcode_detect(text_of(broken[_i].text)));
    assert_status(job, apgcode_read(job, text_of(broken[_i].text), &cells), broken[_i].status);
    ck_assert_uint_eq(job->error.position.line, broken[_i].line);
    ck_assert_uint_eq(job->error.position.column, broken[_i].column);
    assert_detail_has(job, broken[_i].words);
}

TEST(other_formats_are_not_taken_for_apgcodes)
{
    static const char *const others[] = {"", "x", "x = 3, y = 1\n3o!", "x2b$3x!", "yb$y!", "010"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!apgcode_detect(text_of(others[i])));
}

/* Nothing changes under this rule, except in one lopsided neighbourhood that sparse soups lack. */
static Rule frozen_rule_without_symmetry(void)
{
    Rule rule = totalistic_rule(0, 0x1FF);
    unsigned odd_one = NEIGHBORHOODS - 1 - NEIGHBOR_NW - NEIGHBOR_N;
    rule.table[odd_one / 64] &= ~(UINT64_C(1) << odd_one % 64);
    return rule;
}

TEST(a_code_reads_back_as_its_cells)
{
    Job *job = test_job();
    Rule rule = frozen_rule_without_symmetry();
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        size_t width = 1 + random_below(&random, 150);
        size_t height = 1 + random_below(&random, 40);
        Cells cells = {0}, read;
        assert_ok(job, bitgrid_init(job, &cells.board, width, height));
        Rect area = {0, 0, (int64_t)width, (int64_t)height};
        random_soup(&random, &cells.board, area, round % 2 ? 0.1 : 0.005);
        bitgrid_set(&cells.board, 0, 0);

        Apgcode code;
        BitGrid board;
        assert_ok(job, encode(job, &cells, &rule, &code));
        assert_ok(job, apgcode_read(job, text_of(code.string), &read));
        assert_ok(job, cells_to_board(job, &read, area, &board));
        ck_assert_msg(bitgrid_equals(&board, &cells.board), "%s reads back wrong", code.string);
        bitgrid_free(job, &board);
        cells_free(job, &read);
        cells_free(job, &cells);
    }
}

/* The code of cells under a rule in which nothing changes. */
static Apgcode code_of_frozen(const LiveCell *cells, size_t count)
{
    Rule rule = totalistic_rule(0, 0x1FF);
    Symmetries symmetries = symmetries_of(&rule);
    Apgcode code = {""};
    assert_ok(test_job(), apgcode_improve(test_job(), (CellSpan){cells, count},
                                          (Motion){.period = 1}, &symmetries, &code));
    return code;
}

TEST(the_box_with_its_border_has_at_most_40000_cells)
{
    ck_assert_str_ne(code_of_frozen((LiveCell[]){{0}, {.x = 197, .y = 197}}, 2).string, "");
    ck_assert_str_eq(code_of_frozen((LiveCell[]){{0}, {.x = 198, .y = 197}}, 2).string, "");
    ck_assert_str_ne(code_of_frozen((LiveCell[]){{0}, {.x = 13330}}, 2).string, "");
    ck_assert_str_eq(code_of_frozen((LiveCell[]){{0}, {.x = 13331}}, 2).string, "");
}

TEST(the_picture_has_at_most_1280_characters)
{
    static LiveCell bar[5 * 1281];
    for (int64_t width = 1280; width <= 1281; width++) {
        for (int64_t i = 0; i < 5 * width; i++)
            bar[i] = (LiveCell){.x = i % width, .y = i / width};
        size_t length = strlen(code_of_frozen(bar, 5 * (size_t)width).string);
        ck_assert_uint_eq(length, width == 1280 ? strlen("xs6400_") + 1280 : 0);
    }
}

static const struct {
    const char *rule;
    size_t count;
} symmetric_rules[] = {
    {"B3/S23", 8}, {"B2-a/S12", 8}, {"B2/S013V", 8}, {"B2/S34H", 12}, {"B245/S3H", 12},
};

TEST_EACH(every_orientation_of_a_shape_has_one_code, COUNT_OF(symmetric_rules))
{
    Job *job = test_job();
    RuleSpec spec;
    assert_ok(job, rule_text_read(job, text_of(symmetric_rules[_i].rule), &spec));
    Symmetries symmetries = symmetries_of(&spec.rule);
    ck_assert_uint_eq(symmetries.count, symmetric_rules[_i].count);
    static const Point shape[] = {{0, 0}, {1, 0}, {5, 1}, {2, 7}};
    Apgcode first = {""};
    for (size_t i = 0; i < symmetries.count; i++) {
        LiveCell cells[COUNT_OF(shape)];
        for (size_t k = 0; k < COUNT_OF(shape); k++) {
            Point place = orient(symmetries.orientations[i], shape[k]);
            cells[k] = (LiveCell){.x = place.x, .y = place.y};
        }
        CellList list = {cells, COUNT_OF(cells), COUNT_OF(cells)};
        Apgcode code = {""};
        assert_ok(job, cell_list_sort(job, &list));
        assert_ok(job, apgcode_improve(job, cell_list_span(&list), (Motion){.period = 1},
                                       &symmetries, &code));
        if (i == 0)
            first = code;
        ck_assert_str_eq(code.string, first.string);
    }
}

static Status recode_a_beacon(Job *job, const void *unused)
{
    (void)unused;
    Apgcode code;
    TRY(recode(job, "xp2_33cc", rule_conway(), &code));
    ck_assert_str_eq(code.string, "xp2_318c");
    return STATUS_OK;
}

TEST(codes_survive_every_fault)
{
    assert_survives_every_fault(recode_a_beacon, NULL);
}
