#include "core/base/buffer.h"
#include "core/format/grid/grid_text.h"
#include "tests/fuzz/fuzz.h"

static bool same_cells(const CellGrid *a, const CellGrid *b)
{
    return bitgrid_equals(&a->ones, &b->ones) && bitgrid_equals(&a->twos, &b->twos);
}

static void require_well_formed(const CellGrid *grid)
{
    const BitGrid *ones = &grid->ones;
    for (size_t i = 0; i < ones->stride * ones->height; i++) {
        uint64_t twos = grid->twos.words ? grid->twos.words[i] : 0;
        REQUIRE((ones->words[i] & twos) == 0);
        if (ones->width % 64 && i % ones->stride == ones->stride - 1)
            REQUIRE((ones->words[i] | twos) >> ones->width % 64 == 0);
    }
}

/* The same text as Windows would save it. */
static Status resave(Job *job, Text text, Buffer *out)
{
    TRY(buffer_append_string(job, out, "\xEF\xBB\xBF"));
    text = text_without_bom(text);
    for (Text line; text_take_line(&text, &line);) {
        TRY(buffer_append(job, out, line.bytes, line.length));
        TRY(buffer_append_string(job, out, "\r\n"));
    }
    return STATUS_OK;
}

static void require_same_when_resaved(Job *job, Text text, GridOptions options,
                                      const CellGrid *grid)
{
    Buffer resaved = {0};
    GridReading again = {0};
    Status status = resave(job, text, &resaved);
    if (status == STATUS_OK)
        status = grid_text_read(job, buffer_text(&resaved), options, &again);
    REQUIRE(fuzz_gave_up(status) ||
            (status == STATUS_OK && same_cells(grid, &again.terrain.cells)));
    terrain_free(job, &again.terrain);
    buffer_free(job, &resaved);
}

static Status try_reading(Job *job, Text text, GridOptions options)
{
    GridReading read;
    Status status = grid_text_read(job, text, options, &read);
    CellGrid grid = read.terrain.cells;
    if (status != STATUS_OK) {
        REQUIRE(!grid.ones.words && !grid.twos.words);
        REQUIRE(fuzz_gave_up(status) || job->error.position.line > 0);
        return status;
    }
    require_well_formed(&grid);
    require_same_when_resaved(job, text, options, &grid);
    terrain_free(job, &read.terrain);
    return STATUS_OK;
}

static void try_states(Job *job, Text text)
{
    enum { STATES = 12 };
    GridReading read;
    if (grid_text_read(job, text, (GridOptions){GRID_OF_LIFE, .states = STATES}, &read) !=
        STATUS_OK)
        return;
    for (size_t i = 0; i < read.states.width * read.states.height; i++)
        REQUIRE(read.states.cells[i] < STATES);
    grid_reading_free(job, &read);
}

Status fuzz_one(Job *job, Text input)
{
    try_reading(job, input, (GridOptions){.kind = GRID_OF_LIFE, .may_be_joined = true});
    try_reading(job, input, (GridOptions){GRID_OF_ORANGES, .has_skip = true, .skip = 1});
    try_states(job, input);
    return try_reading(job, input, (GridOptions){.kind = GRID_OF_ORANGES});
}
