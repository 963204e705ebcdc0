#include "server/api/grid_value.h"

#include "core/format/pattern/pattern_file.h"
#include "server/api/advice.h"
#include "server/api/grid_items.h"
#include "server/base/json_digits.h"

#include <string.h>

enum { BYTES_A_POLL = 1 << 18, FIRST_ROWS = 4096 };

typedef struct {
    GridKind kind;
    const DigitKernels *kernels;
    CellGrid *grid; /* Its height runs ahead of the rows read. */
    size_t rows;
} GridReader;

/* As much as a kernel may take between two polls. */
static Text next_slice(const Scanner *scanner)
{
    Text rest = scanner_rest(scanner);
    return (Text){rest.bytes, MIN(rest.length, (size_t)BYTES_A_POLL)};
}

static Status poll_slice(const Scanner *scanner, Text slice)
{
    return job_poll(scanner->job, 40 + (uint64_t)(scanner->cursor - slice.bytes) / 2);
}

static Status read_cell(GridReader *reader, Value *cell, DigitRow *row)
{
    bool life = reader->kind == GRID_OF_LIFE;
    Text token;
    Wide digit = -1;
    TRY(value_token(cell, &token));
    if (token.length == 1)
        digit = token.bytes[0] - '0';
    else if (life && (text_equals(token, "true") || text_equals(token, "false")))
        digit = token.bytes[0] == 't';
    else if (!token_is_whole(token, &digit))
        digit = -1;
    if (digit < 0 || digit > (life ? 1 : 2)) {
        value_fail(cell, "is %s, but a cell must be %s.", text_quote(token).string,
                   life ? "0 (dead) or 1 (alive)" : "0 (empty), 1 (fresh) or 2 (rotten)");
        return job_because(cell->job, life ? CAUSE_NONE : CAUSE_NEEDS_LEGEND);
    }
    if (row->count < row->width)
        digit_row_add(row, digit == 1, digit == 2, 1);
    else
        row->count++;
    return STATUS_OK;
}

/* The kernel leaves a row's last cell, which has no comma. Most often it is just "d]". */
static bool take_last_digit(Scanner *scanner, DigitRow *row)
{
    int digit = scanner_peek(scanner) - '0';
    if (digit < 0 || digit > (row->twos ? 2 : 1) || row->count >= row->width ||
        scanner_rest(scanner).length < 2 || scanner->cursor[1] != ']')
        return false;
    digit_row_add(row, digit == 1, digit == 2, 1);
    scanner->cursor += 2;
    return true;
}

/* The kernel takes what it can, and a cell that it stops at goes the general way. */
static Status read_cells(GridReader *reader, Value *value, DigitRow *row)
{
    Scanner *scanner = value->scanner;
    Container array = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(scanner, &array, &more));
        if (!more)
            return STATUS_OK;
        Text slice = next_slice(scanner);
        if (row->count < row->width)
            scanner->cursor = reader->kernels->scan(slice, row);
        TRY(poll_slice(scanner, slice));
        if (take_last_digit(scanner, row))
            return STATUS_OK;
        Value cell = value_item(value, row->count);
        TRY(read_cell(reader, &cell, row));
    }
}

/* No valid cell holds a comma or a bracket, and an invalid one is refused when its turn comes. */
static Status count_cells(Scanner scanner, size_t *count)
{
    scanner_enter(&scanner);
    *count = scanner_peek(&scanner) != ']';
    for (const char *closer = NULL; !closer && scanner_rest(&scanner).length;) {
        Text slice = next_slice(&scanner);
        closer = memchr(slice.bytes, ']', slice.length);
        scanner.cursor = closer ? closer : text_end(slice);
        uint32_t commas = 0;
        for (const char *p = slice.bytes; p < scanner.cursor; p++)
            commas += *p == ',';
        *count += commas;
        TRY(poll_slice(&scanner, slice));
    }
    return STATUS_OK;
}

static Status set_height(Job *job, GridReader *reader, size_t height)
{
    TRY(bitgrid_set_height(job, &reader->grid->ones, height));
    return reader->kind == GRID_OF_LIFE ? STATUS_OK
                                        : bitgrid_set_height(job, &reader->grid->twos, height);
}

/* Heights grow geometrically, but never past the rows that the rest of the text could hold. */
static size_t next_height(const GridReader *reader, size_t width, Text rest)
{
    size_t at_most = rest.length / (2 * width + 2) + 1;
    size_t wanted = MAX(reader->rows, (size_t)FIRST_ROWS);
    return reader->rows + MIN(wanted, at_most);
}

static Status size_by_first_row(Job *job, GridReader *reader, const Scanner *scanner)
{
    size_t width = 0;
    TRY(count_cells(*scanner, &width));
    size_t height = next_height(reader, width, scanner_rest(scanner));
    TRY(bitgrid_init(job, &reader->grid->ones, width, height));
    return reader->kind == GRID_OF_LIFE ? STATUS_OK
                                        : bitgrid_init(job, &reader->grid->twos, width, height);
}

static Status read_row(GridReader *reader, Value *value)
{
    CellGrid *grid = reader->grid;
    if (scanner_peek(value->scanner) != '[')
        return value_fail_expecting(value, "a row: an array of cells");
    Text rest = scanner_rest(value->scanner);
    if (reader->rows == 0)
        TRY(size_by_first_row(value->job, reader, value->scanner));
    else if (reader->rows == grid->ones.height)
        TRY(set_height(value->job, reader, next_height(reader, grid->ones.width, rest)));

    DigitRow row = {.ones = bitgrid_row(&grid->ones, reader->rows), .width = grid->ones.width};
    if (reader->kind == GRID_OF_ORANGES)
        row.twos = bitgrid_row(&grid->twos, reader->rows);
    TRY(read_cells(reader, value, &row));
    if (row.count != row.width)
        return value_fail_row_length(value, row.count, row.width);
    reader->rows++;
    return STATUS_OK;
}

static Status read_rows(GridReader *reader, Value *value)
{
    Scanner *scanner = value->scanner;
    Container array = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(scanner, &array, &more));
        if (!more)
            return set_height(value->job, reader, reader->rows);
        Value row = value_item(value, reader->rows);
        TRY(read_row(reader, &row));
        Text slice = next_slice(scanner);
        if (reader->kernels->scan_rows && reader->grid->ones.width)
            scanner->cursor = reader->kernels->scan_rows(slice, reader->grid, &reader->rows);
        TRY(poll_slice(scanner, slice));
    }
}

static Status read_json_rows(Value *value, GridOptions options, GridReading *grid)
{
    if (options.legend || grid_items_detect(*value->scanner))
        return value_grid_items(value, options, &grid->terrain);
    GridReader reader = {.kind = options.kind,
                         .kernels = digit_kernels(value->job->simd),
                         .grid = &grid->terrain.cells};
    Status status = read_rows(&reader, value);
    if (status != STATUS_OK)
        cellgrid_free(value->job, reader.grid);
    return status;
}

static Status fail_text(const Value *value, GridKind kind, Text text)
{
    const Error *error = &value->job->error;
    if (error->status == STATUS_MALFORMED && error->cause == CAUSE_NONE && kind == GRID_OF_LIFE &&
        pattern_file_detect(text))
        job_because(value->job, CAUSE_PATTERN_AS_BOARD);
    return value_blame(value);
}

static Status read_text(Value *value, GridOptions options, GridReading *grid)
{
    Buffer storage = {0};
    Text text;
    Status status = value_text(value, &storage, &text);
    options.may_be_joined = value->sent_as_form;
    if (status == STATUS_OK && grid_file_read(value->job, text, options, grid) != STATUS_OK)
        status = fail_text(value, options.kind, text);
    buffer_free(value->job, &storage);
    return status;
}

/* The first byte of the first item, or 0 if it is no array. */
static char first_in_array(Scanner scanner)
{
    if (scanner_peek(&scanner) != '[')
        return 0;
    scanner_enter(&scanner);
    return scanner_peek(&scanner);
}

/* A bare array goes the fast way if it is JSON. If not, it may be a literal of another language. */
static Status read_body(Value *value, GridOptions options, GridReading *grid)
{
    Scanner scanner = scanner_open(value->job, value->text);
    char first = first_in_array(scanner);
    if (!is_one_of(first, "[]\""))
        return read_text(value, options, grid);
    scanner_peek(&scanner);
    Value json = {.job = value->job, .source = FROM_JSON, .scanner = &scanner};
    Status status = read_json_rows(&json, options, grid);
    if (status == STATUS_OK)
        status = scanner_finish(&scanner);
    status = scanner_put_syntax_first(&scanner, status);
    if (status != STATUS_OK)
        terrain_free(value->job, &grid->terrain);
    bool may_be_literal = first == '"' ? status_blames_input(status) : status == STATUS_MALFORMED;
    return may_be_literal ? read_text(value, options, grid) : status;
}

Status value_grid(Value *value, GridOptions options, GridReading *grid)
{
    *grid = (GridReading){0};
    if (value->source == FROM_BODY)
        return read_body(value, options, grid);
    if (value->source == FROM_QUERY || scanner_peek(value->scanner) == '"')
        return read_text(value, options, grid);
    if (scanner_peek(value->scanner) != '[')
        return value_fail_expecting(value, "an array of rows, or a string that holds them");
    return read_json_rows(value, options, grid);
}
