#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/patterns.h"
#include "tests/support/test_job.h"

#include <string.h>

#define GLIDER "#CXRLE Pos=-7,3 Gen=10\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"

static const PatternFormat written_formats[] = {FORMAT_RLE, FORMAT_MACROCELL, FORMAT_PLAINTEXT};

typedef struct {
    const char *file;
    PatternFormat format;
    const char *written;
    const Rect *window;
} Writing;

static const Writing writings[] = {
    {GLIDER, FORMAT_RLE, GLIDER, NULL},
    {GLIDER, FORMAT_PLAINTEXT, "!Rule: B36/S23\n.O.\n..O\nOOO\n", NULL},
    {GLIDER, FORMAT_MACROCELL,
     "[M2] (grove)\n#R B36/S23\n#G 10\n$$..*$...*$.***$\n4 0 1 0 0\n5 0 0 2 0\n", NULL},
    {GLIDER, FORMAT_RLE, "#CXRLE Pos=-6,2 Gen=10\nx = 4, y = 3, rule = B36/S23\n$o$bo!\n",
     &(Rect){-6, 2, 4, 3}},
    {GLIDER, FORMAT_PLAINTEXT, "!Rule: B36/S23\n....\nO...\n.O..\n", &(Rect){-6, 2, 4, 3}},
    {GLIDER, FORMAT_MACROCELL, "[M2] (grove)\n#R B36/S23\n#G 10\n", &(Rect){0, 0, 9, 9}},
    {"x = 0, y = 0\n!", FORMAT_RLE, "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n", NULL},
    {"x = 0, y = 0\n!", FORMAT_PLAINTEXT, ".\n", NULL},
    {"x = 0, y = 0\n!", FORMAT_MACROCELL, "[M2] (grove)\n#R B3/S23\n", NULL},
    {"x = 1, y = 1, rule = B3/S23:T5,4\no!", FORMAT_RLE,
     "#CXRLE Pos=-2,-2\nx = 5, y = 4, rule = B3/S23:T5,4\n2$2bo!\n", NULL},
    {"#Life 1.06\n0 0\n1000000000000 1000000000000", FORMAT_RLE,
     "#CXRLE Pos=0,0\nx = 1000000000001, y = 1000000000001, rule = B3/S23\n"
     "o1000000000000$1000000000000bo!\n",
     NULL},
    {"9000000o!", FORMAT_RLE, "#CXRLE Pos=5,0\nx = 8000000, y = 1, rule = B3/S23\n8000000o!\n",
     &(Rect){5, 0, 8000000, 1}},
};

static Status check_writing(Job *job, const void *argument)
{
    const Writing *writing = argument;
    Pattern pattern;
    TRY(read_guarded(job, text_of(writing->file), NULL, &pattern));
    Buffer out = {.limit = strlen(writing->written)};
    Status status = pattern_file_write(job, &pattern, writing->format, writing->window, &out);
    if (status == STATUS_OK && !text_equals(buffer_text(&out), writing->written))
        ck_abort_msg("%.*s\nis not\n%s", (int)out.length, out.bytes, writing->written);
    buffer_free(job, &out);
    pattern_free(job, &pattern);
    return status;
}

TEST_EACH(files_are_written_exactly_through_every_fault, COUNT_OF(writings))
{
    assert_survives_every_fault(check_writing, &writings[_i]);
}

static Pattern through_file(const Pattern *pattern, PatternFormat format)
{
    Job *job = test_job();
    Buffer file = {0};
    Pattern copy;
    assert_ok(job, pattern_file_write(job, pattern, format, NULL, &file));
    assert_ok(job, read_guarded(job, buffer_text(&file), NULL, &copy));
    Text rest = buffer_text(&file);
    for (Text line; format == FORMAT_RLE && text_take_line(&rest, &line);)
        if (line.length > 70 && !memchr(line.bytes, '=', line.length))
            ck_abort_msg("a line of runs is %zu long", line.length);
    buffer_free(job, &file);
    return copy;
}

static void assert_moved(const Pattern *from, const Pattern *to, Point shift)
{
    bool match = false;
    assert_ok(test_job(), cells_match(test_job(), &from->cells, &to->cells, shift, &match));
    ck_assert(match);
}

static Pattern random_pattern(Random *random, Topology topology)
{
    static const char *const rules[] = {"B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "MAPAAD//w"};
    Job *job = test_job();
    RuleSpec spec;
    assert_ok(job,
              rule_text_read(job, text_of(rules[random_below(random, COUNT_OF(rules))]), &spec));
    Pattern pattern = {.rule = spec.rule, .surface.topology = topology};
    size_t width = random_side(random), height = random_side(random) % 70 + 1;
    int scale = 1 + (int)random_below(random, 61);
    pattern.cells.origin = (Point){(int64_t)random_next(random) >> (64 - scale),
                                   (int64_t)random_next(random) >> (64 - scale)};
    assert_ok(job, bitgrid_init(job, &pattern.cells.board, width, height));
    Rect area = {0, 0, (int64_t)width, (int64_t)height};
    random_soup(random, &pattern.cells.board, area, (double)random_below(random, 21) / 20);
    if (topology != TOPOLOGY_INFINITE)
        pattern.surface.grid =
            (Rect){pattern.cells.origin.x, pattern.cells.origin.y, area.width, area.height};
    return pattern;
}

static Point shift_to_golly(const Pattern *pattern)
{
    Rect grid = pattern->surface.grid;
    return (Point){-(grid.width / 2) - grid.x, -(grid.height / 2) - grid.y};
}

TEST_EACH(what_is_written_reads_back, COUNT_OF(written_formats))
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 60; round++) {
        Pattern pattern = random_pattern(&random, (Topology)(round % 3));
        Point shift = shift_to_golly(&pattern);
        if (written_formats[_i] == FORMAT_PLAINTEXT &&
            pattern.surface.topology == TOPOLOGY_INFINITE) {
            Rect box;
            assert_ok(job, cells_bounds(job, &pattern.cells, &box));
            shift = (Point){-box.x, -box.y};
        }
        Pattern copy = through_file(&pattern, written_formats[_i]);
        assert_moved(&pattern, &copy, shift);
        ck_assert_str_eq(copy.rule.name, pattern.rule.name);
        pattern_free(job, &copy);
        pattern_free(job, &pattern);
    }
}

TEST_EACH(a_board_without_cells_reads_back, COUNT_OF(written_formats))
{
    Pattern pattern = {
        .rule = *rule_conway(), .surface.topology = TOPOLOGY_TORUS, .surface.grid = {5, 5, 0, 1}};
    Pattern copy = through_file(&pattern, written_formats[_i]);
    assert_moved(&pattern, &copy, (Point){0});
    pattern_free(test_job(), &copy);
}

TEST_EACH(the_corners_of_the_plane_read_back, 2)
{
    Pattern pattern;
    Text file = text_of("#Life 1.06\n-4611686018427387903 -4611686018427387903\n"
                        "4611686018427387903 4611686018427387903\n");
    assert_ok(test_job(), read_guarded(test_job(), file, NULL, &pattern));
    Pattern copy = through_file(&pattern, written_formats[_i]);
    assert_moved(&pattern, &copy, (Point){0});
    pattern_free(test_job(), &copy);
    pattern_free(test_job(), &pattern);
}

/* A square of side 2^50, filled with one leaf. */
static Pattern vast_pattern(const char *leaf)
{
    Job *job = test_job();
    Buffer file = {0};
    assert_ok(job, buffer_printf(job, &file, "[M2]\n%s\n", leaf));
    for (int level = 4, n = 1; level <= 50; level++, n++)
        assert_ok(job, buffer_printf(job, &file, "%d %d %d %d %d\n", level, n, n, n, n));
    Pattern pattern;
    assert_ok(job, read_guarded(job, buffer_text(&file), NULL, &pattern));
    buffer_free(job, &file);
    return pattern;
}

TEST_EACH(what_cannot_fit_fails_before_anything_is_written, 2)
{
    Job *job = test_job();
    Pattern pattern = vast_pattern(_i ? "********$" : "$.**$.**$");
    Buffer out = {.limit = 256 << 20};
    const Rect window = {0, 0, INT64_C(1) << 40, INT64_C(1) << 40};
    assert_status(job, pattern_file_write(job, &pattern, FORMAT_RLE, NULL, &out), STATUS_TOO_LARGE);
    assert_status(job, pattern_file_write(job, &pattern, FORMAT_RLE, &window, &out),
                  STATUS_TOO_LARGE);
    assert_status(job, pattern_file_write(job, &pattern, FORMAT_PLAINTEXT, NULL, &out),
                  STATUS_TOO_LARGE);
    ck_assert_uint_eq(out.length, 0);
    assert_ok(job, pattern_file_write(job, &pattern, FORMAT_MACROCELL, &window, &out));
    ck_assert_uint_lt(out.length, 10000);
    buffer_free(job, &out);
    pattern_free(job, &pattern);
}

TEST_EACH(a_b0_rule_has_no_file, COUNT_OF(written_formats))
{
    Pattern pattern = {.rule = totalistic_rule(1, 0), .surface.grid = {0, 0, 2, 2}};
    Buffer out = {0};
    assert_status(test_job(),
                  pattern_file_write(test_job(), &pattern, written_formats[_i], NULL, &out),
                  STATUS_UNSUPPORTED);
}

TEST_EACH(a_run_continues_through_a_file, 2)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i + 10};
    for (int round = 0; round < 30; round++) {
        Pattern whole = random_pattern(&random, (Topology)(round % 3));
        uint64_t first = random_below(&random, 30), second = random_below(&random, 30);
        assert_ok(job, run_once(job, &whole, ENGINE_AUTO, first));
        Pattern resumed = through_file(&whole, written_formats[_i]);
        assert_ok(job, run_once(job, &whole, ENGINE_AUTO, second));
        assert_ok(job, run_once(job, &resumed, ENGINE_AUTO, second));
        assert_moved(&whole, &resumed, shift_to_golly(&whole));
        ck_assert(resumed.generation == first + second &&
                  resumed.surface.topology == whole.surface.topology);
        pattern_free(job, &resumed);
        pattern_free(job, &whole);
    }
}
