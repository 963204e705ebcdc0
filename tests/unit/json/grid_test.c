/* JSON grids, in and out, at each vector width, against jansson's tree. */
#include "server/api/grid_value.h"
#include "server/base/json_writer.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static json_t *random_rows(Random *random, GridKind kind, size_t width, size_t height)
{
    json_t *rows = json_array();
    for (size_t y = 0; y < height; y++) {
        json_t *row = json_array();
        for (size_t x = 0; x < width; x++) {
            size_t cell = random_below(random, kind == GRID_OF_LIFE ? 2 : 3);
            json_array_append_new(row, json_integer((json_int_t)cell));
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

static char *random_layout(Random *random, const json_t *rows)
{
    static const size_t layouts[] = {JSON_COMPACT, JSON_COMPACT, 0, JSON_INDENT(1), JSON_INDENT(4)};
    return json_dumps(rows, layouts[random_below(random, COUNT_OF(layouts))]);
}

/* Reads from a copy that ends at an unreadable page. */
static Status read_guarded(Job *job, const char *json, GridKind kind, CellGrid *grid)
{
    size_t length = strlen(json), page = (size_t)sysconf(_SC_PAGESIZE);
    size_t size = (length / page + 1) * page;
    char *pages =
        mmap(NULL, size + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + size, page, PROT_NONE) != 0)
        ck_abort_msg("no guard page");
    Text text = {memmove(pages + size - length, json, length), length};

    Scanner scanner = scanner_open(job, text);
    Value value = {.job = job, .source = FROM_JSON, .scanner = &scanner};
    GridReading read = {0};
    GivenGrid given = {0};
    Status status = given_grid_take(&value, kind, false, &given);
    if (status == STATUS_OK)
        status = given_grid_read(&given, (GridOptions){.kind = kind}, &read);
    given_grid_free(job, &given);
    *grid = read.terrain.cells;
    if (status == STATUS_OK && (status = scanner_finish(&scanner)) != STATUS_OK)
        cellgrid_free(job, grid);
    status = scanner_put_syntax_first(&scanner, status);
    munmap(pages, size + page);
    return status;
}

static void assert_writes_back(Job *job, CellGrid *grid, GridKind kind, const json_t *rows)
{
    char *expected = json_dumps(rows, JSON_COMPACT);
    Buffer out = {.limit = strlen(expected)};
    Writer writer = writer_start(job, &out);
    assert_ok(job,
              writer_grid(&writer, NULL, &grid->ones, kind == GRID_OF_LIFE ? NULL : &grid->twos));
    if (!text_equals(buffer_text(&out), expected))
        ck_abort_msg("%s differs on %.300s", simd_name(job->simd), expected);
    free(expected);
    buffer_free(job, &out);
    cellgrid_free(job, grid);
}

TEST_EACH(grids_in_any_layout_are_read_and_written_back, 2)
{
    Job *job = test_job();
    GridKind kind = (GridKind)_i;
    Random random = {1};
    for (int trial = 0; trial < 60; trial++) {
        size_t width = random_side(&random), height = random_side(&random) % 40;
        json_t *rows = random_rows(&random, kind, trial ? width : 0, height);
        char *json = random_layout(&random, rows);
        for (job->simd = SIMD_PORTABLE; job->simd <= simd_best(); job->simd++) {
            CellGrid grid;
            assert_ok(job, read_guarded(job, json, kind, &grid));
            assert_writes_back(job, &grid, kind, rows);
        }
        free(json);
        json_decref(rows);
    }
}

/* What the contract makes of jansson's tree. Reals that are cells become integers. */
static Status judge(json_t *rows, GridKind kind)
{
    if (!rows)
        return STATUS_MALFORMED;
    for (size_t y = 0; y < json_array_size(rows); y++) {
        json_t *row = json_array_get(rows, y);
        if (!json_is_array(row) || json_array_size(row) != json_array_size(json_array_get(rows, 0)))
            return STATUS_INVALID;
        for (size_t x = 0; x < json_array_size(row); x++) {
            json_t *cell = json_array_get(row, x);
            double number = json_is_number(cell) ? json_number_value(cell) : -1;
            if (number != 0 && number != 1 && (number != 2 || kind == GRID_OF_LIFE))
                return STATUS_INVALID;
            json_array_set_new(row, x, json_integer((json_int_t)number));
        }
    }
    return STATUS_OK;
}

TEST_EACH(a_damaged_grid_is_judged_as_by_jansson, 2)
{
    static const char damage[] = "0123,,[] \t\r.-e/x\xB0";
    Job *job = test_job();
    GridKind kind = (GridKind)_i;
    Random random = {2};
    size_t verdicts[STATUS_STOPPED] = {0};
    for (int trial = 0; trial < 1500; trial++) {
        json_t *rows = random_rows(&random, kind, random_side(&random), 4);
        char *json = random_layout(&random, rows);
        size_t place = 1 + random_below(&random, strlen(json) - 1);
        json[place] = damage[random_below(&random, strlen(damage))];
        json_decref(rows);
        rows = json_loads(json, 0, NULL);
        Status verdict = judge(rows, kind);
        verdicts[verdict]++;
        for (job->simd = SIMD_PORTABLE; job->simd <= simd_best(); job->simd++) {
            CellGrid grid;
            if (read_guarded(job, json, kind, &grid) != verdict)
                ck_abort_msg("%s misjudges %s", simd_name(job->simd), json);
            if (verdict == STATUS_OK)
                assert_writes_back(job, &grid, kind, rows);
        }
        free(json);
        json_decref(rows);
    }
    ck_assert(verdicts[STATUS_OK] && verdicts[STATUS_MALFORMED] && verdicts[STATUS_INVALID]);
}

TEST_EACH(thin_grids_outgrow_a_first_allocation_and_a_poll, 2)
{
    Job *job = test_job();
    Random random = {3};
    json_t *rows = random_rows(&random, GRID_OF_ORANGES, _i ? 1 : 200001, _i ? 20001 : 1);
    char *json = json_dumps(rows, JSON_COMPACT);
    CellGrid grid;
    assert_ok(job, read_guarded(job, json, GRID_OF_ORANGES, &grid));
    assert_writes_back(job, &grid, GRID_OF_ORANGES, rows);
    free(json);
    json_decref(rows);
}
