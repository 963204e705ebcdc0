/* The JSON scanner against jansson, and the vector kernels against the portable ones. */
#include "server/api/grid_value.h"
#include "server/base/json_writer.h"
#include "tests/fuzz/fuzz.h"

#include <jansson.h>
#include <string.h>

static void require_same_syntax_as_jansson(Job *job, Text text)
{
    json_error_t error;
    json_t *tree = json_loadb(text.bytes, text.length, JSON_DECODE_ANY, &error);
    Status status = scanner_check(job, text);
    /* jansson refuses large numbers, and overlooks a NUL after a number. */
    bool comparable = tree ? !memchr(text.bytes, '\0', text.length)
                           : json_error_code(&error) != json_error_numeric_overflow;
    REQUIRE(!comparable || fuzz_gave_up(status) || (status == STATUS_OK) == (tree != NULL));
    json_decref(tree);
}

static Status read_and_write(Job *job, Text text, GridKind kind, SimdLevel level, Buffer *out)
{
    Scanner scanner = scanner_open(job, text);
    Value value = {.job = job, .source = FROM_JSON, .scanner = &scanner};
    job->simd = level;
    GridReading read;
    GivenGrid given = {0};
    Status status = given_grid_take(&value, kind, false, &given);
    if (status == STATUS_OK)
        status = given_grid_read(&given, (GridOptions){.kind = kind}, &read);
    given_grid_free(job, &given);
    TRY(status);
    CellGrid grid = read.terrain.cells;
    read.terrain.cells = (CellGrid){0};
    terrain_free(job, &read.terrain);
    Writer writer = writer_start(job, out);
    status = writer_grid(&writer, NULL, &grid.ones, kind == GRID_OF_LIFE ? NULL : &grid.twos);
    cellgrid_free(job, &grid);
    if (status == STATUS_OK) {
        Status syntax = scanner_check(job, text_between(text.bytes, scanner.cursor));
        REQUIRE(syntax == STATUS_OK || fuzz_gave_up(syntax));
    }
    return status;
}

static Status compare_kernels(Job *job, Text text, GridKind kind)
{
    Buffer plain = {0}, vector = {0};
    Status expected = read_and_write(job, text, kind, SIMD_PORTABLE, &plain);
    Status status = read_and_write(job, text, kind, simd_best(), &vector);
    if (!fuzz_gave_up(expected) && !fuzz_gave_up(status)) {
        REQUIRE(status == expected && plain.length == vector.length);
        REQUIRE(plain.length == 0 || memcmp(plain.bytes, vector.bytes, plain.length) == 0);
    }
    buffer_free(job, &plain);
    buffer_free(job, &vector);
    return status;
}

Status fuzz_one(Job *job, Text input)
{
    require_same_syntax_as_jansson(job, input);
    compare_kernels(job, input, GRID_OF_LIFE);
    return compare_kernels(job, input, GRID_OF_ORANGES);
}
