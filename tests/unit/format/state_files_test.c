#include "tests/support/patterns.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#define SWAP_TABLE \
    "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
#define SWAP_TAGGED                                                                             \
    "#T @RULE Swap\n#T @TABLE\n#T n_states:3\n#T neighborhood:vonNeumann\n#T symmetries:none\n" \
    "#T 1,0,0,0,0,2\n"
#define MCELL "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n"

/* Reads a file with tables allowed, and writes it as RLE. */
static Status rewrite(Job *job, const char *file, Buffer *out)
{
    RuleBook book = {0};
    Pattern pattern;
    PatternFormat format;
    Status status = pattern_file_read_in(job, &book, text_of(file), NULL, &pattern, &format);
    if (status == STATUS_OK)
        status = pattern_file_write(job, &pattern, FORMAT_RLE, NULL, out);
    if (status == STATUS_OK)
        status = buffer_append(job, out, "", 1);
    pattern_free(job, &pattern);
    rule_book_free(job, &book);
    return status;
}

static const struct {
    const char *file, *rle;
} readings[] = {
    {"x = 0, y = 0, rule = /2/256\nbo.2X$pAyO!",
     "#CXRLE Pos=0,0\nx = 5, y = 2, rule = /2/256\n.A.2X$pAyO!\n"},
    {"x = 2, y = 2, rule = WireWorld:T0,5\nAB$C",
     "#CXRLE Pos=-1,-2\nx = 2, y = 5, rule = WireWorld:T0,5\n$AB$C!\n"},
    {"x = 2, y = 1, rule = 5,34,45,34,58\nAo!",
     "#CXRLE Pos=0,0\nx = 2, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\n2o!\n"},
    {"[M2]\n#R WireWorld\n1 1 2 0 3\n",
     "#CXRLE Pos=-1,0\nx = 2, y = 2, rule = WireWorld\nAB$.C!\n"},
    {"[M2]\n#R /2/3\n$.*$\n4 0 0 0 1\n", "#CXRLE Pos=1,2\nx = 1, y = 1, rule = /2/3\nA!\n"},
    {"#Life 1.05\n#R /2/3\n#P 1 1\n*.*\n", "#CXRLE Pos=1,1\nx = 3, y = 1, rule = /2/3\nA.A!\n"},
    {MCELL "#D Words\n#L aA2\n#L aB$.C\n",
     "#CXRLE Pos=0,0\nx = 3, y = 2, rule = 345/2/40\npA2pB$.C!\n"},
    {MCELL "#BOARD 4x5\n#WRAP 1\n#L AB$.C\n",
     "#CXRLE Pos=-2,-2\nx = 4, y = 5, rule = 345/2/40:T4,5\n2$.AB$2.C!\n"},
    {"#MCell 2.0\r\n#GAME Life\r\n#RULE 23/36\r\n#CCOLORS 9\r\n#BOARD 2x1\r\n#L AH",
     "#CXRLE Pos=-1,0\nx = 2, y = 1, rule = B36/S23:P2,1\n2o!\n"},
    {"#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,\n#RULE 0,3\n#L ABC\n",
     "#CXRLE Pos=0,0\nx = 3, y = 1, rule = WireWorld\nABC!\n"},
    {"[code]\nx = 1, y = 1, rule = swap\nB!\n@RULE Other\n" SWAP_TABLE "[/code]\nEnjoy.\n",
     "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Swap\nB!\n" SWAP_TABLE},
    {"x = 1, y = 1, rule = Swap\nB!\n" SWAP_TABLE "#\tcaf\xE9\n@ICONS\n# voilà",
     "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Swap\nB!\n" SWAP_TABLE "# café\n@ICONS\n# voilà\n"},
    {"x = 1, y = 1\nB!\n" SWAP_TABLE, "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Swap\nB!\n" SWAP_TABLE},
    {"[M2]\n#R Swap\n#C A remark\n" SWAP_TAGGED "1 0 0 0 2\n",
     "#CXRLE Pos=0,1\nx = 1, y = 1, rule = Swap\nB!\n" SWAP_TABLE},
    {"x = 1, y = 1, rule = Life\no!\n@RULE Life\n@COLORS\n1 0 0 0\n",
     "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23\no!\n"},
};

static Status read_as_listed(Job *job, const void *index)
{
    Buffer out = {0};
    size_t i = *(const size_t *)index;
    Status status = rewrite(job, readings[i].file, &out);
    if (status == STATUS_OK)
        ck_assert_str_eq(out.bytes, readings[i].rle);
    buffer_free(job, &out);
    return status;
}

TEST_EACH(a_file_with_states_is_read_whatever_fails, COUNT_OF(readings))
{
    size_t index = (size_t)_i;
    assert_ok(test_job(), read_as_listed(test_job(), &index));
    assert_survives_every_fault(read_as_listed, &index);
}

static const struct {
    const char *file;
    Status status;
    const char *words;
} refusals[] = {
    {"x = 1, y = 1, rule = /2/3\nAC!", STATUS_INVALID, "Line 2, column 2: this cell is in state 3"},
    {"x = 1, y = 1, rule = /2/256\nyP!", STATUS_INVALID, "state 256"},
    {"x = 1, y = 1, rule = /2/256\nx\nA!", STATUS_MALFORMED, "pA to yO"},
    {"[M2]\n#R /2/3\n1 0 0 0 3\n", STATUS_INVALID, "end at 2"},
    {"x = 1, y = 1, rule = Other\nA!\n" SWAP_TABLE, STATUS_UNSUPPORTED, "Line 1, column 22"},
    {"x = 1, y = 1, rule = Swap\nA!\n" SWAP_TABLE "1,0,0\n", STATUS_MALFORMED, "Line 9"},
    {"[M2]\n#R Swap\n" SWAP_TAGGED "#T 1,0,0,0,x,2\n", STATUS_MALFORMED, "Line 9, column 12"},
    {"#MCell 4.00\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A\n", STATUS_UNSUPPORTED, "Cyclic CA"},
    {MCELL "#BOARD 2x2\n#L 3A\n", STATUS_INVALID, "outside the 2x2 grid"},
    {MCELL "#BOARD 20\n#L A\n", STATUS_MALFORMED, "300x200"},
    {MCELL "#BOARD 9x9\n#WRAP yes\n#L A\n", STATUS_MALFORMED, "0 or 1"},
    {MCELL "#L A2\n", STATUS_MALFORMED, "cut short"},
    {MCELL "#L 0A\n", STATUS_MALFORMED, "count of 0"},
    {MCELL "#L a.\n", STATUS_MALFORMED, "Line 4, column 5"},
    {MCELL "#L bA\n", STATUS_INVALID, "state 49"},
    {MCELL "#L A\n3A\n", STATUS_MALFORMED, "opens with a tag"},
    {MCELL "#DIV #SYSTEM,act=1\n#L A\n", STATUS_UNSUPPORTED, "diversities"},
    {MCELL "#L A\n" MCELL, STATUS_AMBIGUOUS, "second pattern"},
};

TEST_EACH(a_faulty_file_with_states_is_refused_at_its_place, COUNT_OF(refusals))
{
    Job *job = test_job();
    Buffer out = {0};
    assert_status(job, rewrite(job, refusals[_i].file, &out), refusals[_i].status);
    assert_detail_has(job, refusals[_i].words);
}

static Pattern random_pattern(Random *random, const char *rule)
{
    Job *job = test_job();
    RuleSpec spec;
    assert_ok(job, rule_text_read(job, text_of(rule), &spec));
    Pattern pattern = {.rule = spec.rule, .surface.topology = TOPOLOGY_INFINITE, .generation = 7};
    CellsBuilder *builder = NULL;
    assert_ok(job, cells_builder_create(job, LEAF_BYTES, &builder));
    Point at = {0, -(int64_t)random_below(random, 30)};
    for (size_t rows = random_below(random, 20); rows > 0; rows--) {
        at = (Point){-(int64_t)random_below(random, 30),
                     at.y + 1 + (int64_t)random_below(random, 2)};
        for (size_t runs = random_below(random, 40); runs > 0; runs--) {
            int64_t length =
                1 + (int64_t)random_below(random, random_chance(random, 0.1) ? 200 : 2);
            uint8_t state = (uint8_t)random_below(random, rule_states(&spec.rule));
            assert_ok(job, cells_builder_add(job, builder, at, length, state));
            at.x += length;
        }
    }
    assert_ok(job, cells_builder_finish(job, builder, &pattern.cells));
    cells_builder_free(job, builder);
    return pattern;
}

static Status read_back(Job *job, const Pattern *pattern, PatternFormat format, Rect window)
{
    Buffer file = {0};
    Pattern copy = {0};
    Cells expected = {0};
    bool match = false;
    Status status = pattern_file_write(job, pattern, format, window.width ? &window : NULL, &file);
    if (status == STATUS_OK)
        status = read_guarded(job, buffer_text(&file), NULL, &copy);
    if (status == STATUS_OK)
        status = cells_crop(job, &pattern->cells, window.width ? window : WHOLE_PLANE, &expected);
    if (status == STATUS_OK)
        status = cells_match(job, &expected, &copy.cells, (Point){0, 0}, &match);
    if (status == STATUS_OK && (!match || strcmp(copy.rule.name, pattern->rule.name) != 0))
        ck_abort_msg("This reads back otherwise: %.*s", (int)file.length, file.bytes);
    cells_free(job, &expected);
    pattern_free(job, &copy);
    buffer_free(job, &file);
    return status;
}

static Status read_back_in_each_way(Job *job, const void *pattern)
{
    for (int cut = 0; cut < 2; cut++) {
        Rect window = cut ? (Rect){-7, -9, 31, 14} : (Rect){0};
        TRY(read_back(job, pattern, FORMAT_RLE, window));
        TRY(read_back(job, pattern, FORMAT_MACROCELL, window));
    }
    return STATUS_OK;
}

TEST(what_is_written_with_states_reads_back)
{
    static const char *const rules[] = {"/2/3", "345/2/256", "5,34,45,34,58", "Life"};
    Job *job = test_job();
    Random random = {3};
    for (size_t round = 0; round < 60; round++) {
        Pattern pattern = random_pattern(&random, rules[round % COUNT_OF(rules)]);
        assert_ok(job, read_back_in_each_way(job, &pattern));
        pattern_free(job, &pattern);
    }
    Pattern small;
    assert_ok(job, read_guarded(job, text_of("x = 0, y = 0\nAB40.C$2B!"), "WireWorld", &small));
    assert_survives_every_fault(read_back_in_each_way, &small);
    pattern_free(job, &small);
}

TEST(rle_that_cannot_fit_is_refused_before_it_is_written)
{
    Job *job = test_job();
    Buffer file = {0}, out = {.limit = 1 << 30};
    assert_ok(job, buffer_append_string(job, &file, "[M2]\n#R WireWorld\n1 1 2 3 1\n"));
    for (int child = 1; child < 40; child++)
        assert_ok(job, buffer_printf(job, &file, "%d %d %d %d %d\n", child + 1, child, child, child,
                                     child));
    Pattern pattern;
    assert_ok(job, read_guarded(job, buffer_text(&file), NULL, &pattern));
    assert_status(job, pattern_file_write(job, &pattern, FORMAT_RLE, NULL, &out), STATUS_TOO_LARGE);
    ck_assert_uint_eq(out.length, 0);
    pattern_free(job, &pattern);
    buffer_free(job, &file);
}
