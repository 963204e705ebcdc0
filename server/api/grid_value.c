#include "server/api/grid_value.h"

#include "core/format/grid/grid_rows.h"
#include "core/format/pattern/pattern_file.h"
#include "server/base/json_digits.h"
#include "server/geotiff/geotiff.h"

#include <stdio.h>

enum { BYTES_A_POLL = 1 << 18, FIRST_ROWS = 4096 };

/*
 * The fast path: JSON arrays of plain digits. It gives up on anything else, and reports no error.
 * The general reader below then starts again, and says what is wrong.
 */

typedef struct {
    Scanner *scanner;
    GridKind kind;
    const DigitKernels *kernels;
    CellGrid *grid; /* It has room for more rows than have been read. */
    size_t rows;
} DigitReader;

/* As much of the text as a kernel may read between two polls. */
static Text next_slice(const Scanner *scanner)
{
    Text rest = scanner_rest(scanner);
    return (Text){rest.bytes, MIN(rest.length, (size_t)BYTES_A_POLL)};
}

static Status poll_slice(const Scanner *scanner, Text slice)
{
    return job_poll(scanner->job, 40 + (uint64_t)(scanner->cursor - slice.bytes) / 2);
}

/* The kernel leaves a row's last cell, which has no comma, and may leave a few before it. */
static Status take_digits(DigitReader *reader, DigitRow *row, bool *is_taken)
{
    Scanner *scanner = reader->scanner;
    *is_taken = false;
    scanner_enter(scanner);
    for (char after = ','; after == ',' && row->count < row->width; scanner->cursor++) {
        Text slice = next_slice(scanner);
        scanner->cursor = reader->kernels->scan(slice, row);
        TRY(poll_slice(scanner, slice));
        int digit = scanner_peek(scanner) - '0';
        if (digit < 0 || digit > (row->twos ? 2 : 1) || row->count == row->width)
            return STATUS_OK;
        digit_row_add(row, digit == 1, digit == 2, 1);
        scanner->cursor++;
        after = scanner_peek(scanner);
        if (after != ',' && after != ']')
            return STATUS_OK;
        *is_taken = after == ']' && row->count == row->width;
    }
    return STATUS_OK;
}

/* Counts the commas up to the first ]. That is right for a row of digits, and others fail later. */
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

static Status set_height(Job *job, DigitReader *reader, size_t height)
{
    TRY(bitgrid_set_height(job, &reader->grid->ones, height));
    return reader->kind == GRID_OF_LIFE ? STATUS_OK
                                        : bitgrid_set_height(job, &reader->grid->twos, height);
}

/* Heights grow geometrically, but never past the rows that the rest of the text could hold. */
static size_t next_height(const DigitReader *reader, size_t width, Text rest)
{
    size_t at_most = rest.length / (2 * width + 2) + 1;
    size_t wanted = MAX(reader->rows, (size_t)FIRST_ROWS);
    return reader->rows + MIN(wanted, at_most);
}

static Status size_by_first_row(Job *job, DigitReader *reader, const Scanner *scanner)
{
    size_t width = 0;
    TRY(count_cells(*scanner, &width));
    size_t height = next_height(reader, width, scanner_rest(scanner));
    TRY(bitgrid_init(job, &reader->grid->ones, width, height));
    return reader->kind == GRID_OF_LIFE ? STATUS_OK
                                        : bitgrid_init(job, &reader->grid->twos, width, height);
}

static Status take_digit_row(DigitReader *reader, bool *is_taken)
{
    Scanner *scanner = reader->scanner;
    CellGrid *grid = reader->grid;
    *is_taken = scanner_peek(scanner) == '[';
    if (!*is_taken)
        return STATUS_OK;
    if (reader->rows == 0)
        TRY(size_by_first_row(scanner->job, reader, scanner));
    else if (reader->rows == grid->ones.height)
        TRY(set_height(scanner->job, reader,
                       next_height(reader, grid->ones.width, scanner_rest(scanner))));

    DigitRow row = {.ones = bitgrid_row(&grid->ones, reader->rows), .width = grid->ones.width};
    if (reader->kind == GRID_OF_ORANGES)
        row.twos = bitgrid_row(&grid->twos, reader->rows);
    reader->rows++;
    return take_digits(reader, &row, is_taken);
}

static Status take_digit_rows(DigitReader *reader, bool *is_taken)
{
    Scanner *scanner = reader->scanner;
    scanner_enter(scanner);
    for (char after = ','; after == ','; scanner->cursor++) {
        TRY(take_digit_row(reader, is_taken));
        if (!*is_taken)
            return STATUS_OK;
        Text slice = next_slice(scanner);
        if (reader->kernels->scan_rows)
            scanner->cursor = reader->kernels->scan_rows(slice, reader->grid, &reader->rows);
        TRY(poll_slice(scanner, slice));
        after = scanner_peek(scanner);
        *is_taken = after == ']';
        if (after != ',' && after != ']')
            return STATUS_OK;
    }
    return set_height(scanner->job, reader, reader->rows);
}

/* The scanner stands at an array. If the array is not taken, it is left somewhere inside. */
static Status take_digit_array(Scanner *scanner, GridKind kind, CellGrid *grid, bool *is_taken)
{
    DigitReader reader = {scanner, kind, digit_kernels(scanner->job->simd), .grid = grid};
    Status status = take_digit_rows(&reader, is_taken);
    if (status != STATUS_OK || !*is_taken)
        cellgrid_free(scanner->job, grid);
    return status;
}

/* Any other array: cells in other spellings or under a legend, and rows that are strings. */

typedef struct {
    GridRows rows;
    Buffer string; /* The latest string, without its escapes. */
} ItemReader;

static bool opens_with_symbol(Scanner scanner)
{
    for (int depth = 0; depth < 2 && scanner_peek(&scanner) == '['; depth++)
        scanner_enter(&scanner);
    return scanner_peek(&scanner) == '"' && scanner_rest(&scanner).length > 1 &&
           is_one_of(scanner.cursor[1], "#.SEXxOo*");
}

/* A JSON item has no line for the core's error to name, so this names the item instead. */
static Status name_refused_item(const Value *value, Status status, const char *place)
{
    if (!status_blames_input(status))
        return status;
    Error error = value->job->error;
    value_fail(value, "is refused%s: %s", place, error.detail);
    return job_because(value->job, error.cause);
}

static Status take_word(Value *value, ItemReader *reader, Token *word)
{
    *word = (Token){.kind = TOKEN_WORD, .quoted = scanner_peek(value->scanner) == '"'};
    reader->string.length = 0;
    TRY(word->quoted ? value_text(value, &reader->string, &word->text)
                     : value_token(value, &word->text));
    word->line_start = word->text.bytes;
    return STATUS_OK;
}

/* Without a legend, a cell must be a whole number as JSON spells it, unlike "01" or "1,0". */
static Status read_value(Value *cell, GridRows *rows)
{
    Text token;
    Wide value = -1;
    bool truth = false;
    TRY(value_token(cell, &token));
    Text inside = token.bytes[0] == '"' ? (Text){token.bytes + 1, token.length - 2} : token;
    if (token.length == 1)
        value = token.bytes[0] - '0';
    else if (!is_digit(token.bytes[0]) && word_as_boolean(inside, &truth))
        value = truth;
    else if (!token_is_whole(token, &value))
        value = -1;
    if (value >= 0 && value <= grid_rows_highest_cell(rows))
        return grid_rows_add_value(rows, (unsigned)value);
    if (rows->states)
        return value_fail(cell, "is %s, but the rule's states are 0 to %u.",
                          text_quote(token).string, rows->states - 1);
    bool is_life = rows->kind == GRID_OF_LIFE;
    value_fail(cell, "is %s, but a cell must be %s.", text_quote(token).string,
               is_life ? "0 (dead) or 1 (alive)" : "0 (empty), 1 (fresh) or 2 (rotten)");
    return job_because(cell->job, is_life ? CAUSE_NONE : CAUSE_NEEDS_LEGEND);
}

static Status read_cell(Value *cell, ItemReader *reader)
{
    if (!reader->rows.legend)
        return read_value(cell, &reader->rows);
    Token word;
    TRY(take_word(cell, reader, &word));
    return name_refused_item(cell, grid_rows_add_cell(&reader->rows, &word), "");
}

static Status read_cells(Value *row, ItemReader *reader)
{
    Scanner *scanner = row->scanner;
    GridRows *rows = &reader->rows;
    Container array = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(scanner, &array, &more));
        if (!more)
            return STATUS_OK;
        Value cell = value_item(row, rows->column);
        TRY(read_cell(&cell, reader));
        if (rows->legend || rows->states)
            TRY(grid_rows_take_numbers(rows, &scanner->cursor, text_end(scanner->document), ','));
        TRY(job_poll(row->job, 60));
    }
}

static Status read_string(Value *row, ItemReader *reader)
{
    GridRows *rows = &reader->rows;
    Token word;
    TRY(take_word(row, reader, &word));
    if (!rows->legend && word.text.length == 1 && rows->height == 0)
        return value_fail(row,
                          "is %s, which may be a cell or a row of one. Write each row as an array.",
                          text_quote(word.text).string);
    Status status = grid_rows_add_spelled_row(rows, &word);
    char place[48] = "";
    if (status != STATUS_OK)
        snprintf(place, sizeof place, " after %zu cell%s", rows->column,
                 rows->column == 1 ? "" : "s");
    return name_refused_item(row, status, place);
}

static Status read_row(Value *row, void *context)
{
    ItemReader *reader = context;
    GridRows *rows = &reader->rows;
    char opening = scanner_peek(row->scanner);
    if (opening != '[' && opening != '"')
        return value_fail_expecting(row, "a row: an array of cells, or a string");
    TRY(opening == '[' ? read_cells(row, reader) : read_string(row, reader));
    if (rows->height && rows->column != rows->width)
        return value_fail(row, "has %zu cell%s, but the first row has %zu. Make all rows as long.",
                          rows->column, rows->column == 1 ? "" : "s", rows->width);
    return grid_rows_end_row(rows, (Position){0});
}

/* Rows of symbols, such as # and ., get the built-in legend of a maze or a picture. */
static Status choose_legend(const Value *value, GridRows *rows)
{
    Scanner ahead = *value->scanner;
    Text array;
    if (!opens_with_symbol(ahead))
        return STATUS_OK;
    TRY(scanner_value(&ahead, &array));
    return grid_rows_use_symbols(rows, array);
}

typedef struct {
    GivenGrid *given;
    GridOptions options;
    GridReading *grid;
} GridRequest;

static Status read_array(Value *value, const GridRequest *asked)
{
    ItemReader reader = {.rows = grid_rows_start(value->job, &asked->options)};
    Status status = choose_legend(value, &reader.rows);
    if (status == STATUS_OK)
        status = value_each_item(value, read_row, &reader);
    buffer_free(value->job, &reader.string);
    return grid_rows_finish_reading(&reader.rows, status, asked->grid);
}

/* Text and files */

static Status read_text(Value *value, Text text, const GridRequest *asked)
{
    bool is_geotiff = asked->options.kind == GRID_OF_ORANGES && geotiff_detect(text);
    Status status = is_geotiff
                        ? geotiff_read(value->job, text, asked->options, &asked->grid->terrain)
                        : grid_file_read(value->job, text, asked->options, asked->grid);
    if (status == STATUS_OK)
        return STATUS_OK;
    const Error *error = &value->job->error;
    if (error->status == STATUS_MALFORMED && error->cause == CAUSE_NONE &&
        asked->options.kind == GRID_OF_LIFE && pattern_file_detect(text))
        job_because(value->job, CAUSE_PATTERN_AS_BOARD);
    return value_blame(value);
}

/* The first byte of the first item, or 0 if it is no array. */
static char first_in_array(Scanner scanner)
{
    if (scanner_peek(&scanner) != '[')
        return 0;
    scanner_enter(&scanner);
    return scanner_peek(&scanner);
}

/* A body that starts like a JSON array but fails as one may be another language's literal. */
static Status read_body(Value *value, const GridRequest *asked)
{
    Scanner scanner = scanner_open(value->job, value->text);
    char first = first_in_array(scanner);
    if (!is_one_of(first, "[]\"") || asked->options.skip)
        return read_text(value, value->text, asked);
    scanner_peek(&scanner);
    Value json = {.job = value->job, .source = FROM_JSON, .scanner = &scanner};
    Status status = read_array(&json, asked);
    if (status == STATUS_OK)
        status = scanner_finish(&scanner);
    status = scanner_put_syntax_first(&scanner, status);
    if (status != STATUS_OK)
        grid_reading_free(value->job, asked->grid);
    bool may_be_literal = first == '"' ? status_blames_input(status) : status == STATUS_MALFORMED;
    return may_be_literal ? read_text(value, value->text, asked) : status;
}

static Status read_kept(Value *value, void *context)
{
    const GridRequest *asked = context;
    if (value->source == FROM_BODY)
        return read_body(value, asked);
    if (value->source == FROM_QUERY)
        return read_text(value, value->text, asked);
    if (scanner_peek(value->scanner) == '"')
        return read_text(value, buffer_text(&asked->given->string), asked);
    if (asked->options.skip)
        return options_refuse(value->job, "skip",
                              "`skip` counts lines of text, and a JSON array has none. Drop it.");
    return read_array(value, asked);
}

/* Taking a grid where it stands, and reading it later */

static Status take_bare_digits(const Value *body, GridKind kind, GivenGrid *given)
{
    Scanner scanner = scanner_open(body->job, body->text);
    if (scanner_peek(&scanner) == '[')
        TRY(take_digit_array(&scanner, kind, &given->digits, &given->has_digits));
    given->has_digits = given->has_digits && scanner_at_end(&scanner);
    return STATUS_OK;
}

Status given_grid_take(Value *value, GridKind kind, bool has_legend, GivenGrid *given)
{
    given->is_given = true;
    given->kept = value_keep(value);
    if (value->source != FROM_JSON)
        return value->source == FROM_BODY && !has_legend ? take_bare_digits(value, kind, given)
                                                         : STATUS_OK;
    char opening = scanner_peek(value->scanner);
    if (opening == '"')
        return scanner_string(value->scanner, &given->string);
    if (opening != '[')
        return value_fail_expecting(value, "an array of rows, or a string that holds them");
    if (!has_legend)
        TRY(take_digit_array(value->scanner, kind, &given->digits, &given->has_digits));
    return given->has_digits ? STATUS_OK : kept_value_skip(&given->kept, value);
}

Status given_grid_read(GivenGrid *given, GridOptions options, GridReading *grid)
{
    const Value *value = &given->kept.value;
    *grid = (GridReading){0};
    if (given->has_digits && !options.legend && !given->skip) {
        grid->terrain.cells = given->digits;
        given->digits = (CellGrid){0};
        return STATUS_OK;
    }
    cellgrid_free(value->job, &given->digits);
    options.has_skip = given->has_skip;
    options.skip = (uint64_t)given->skip;
    options.is_body = value->source == FROM_BODY;
    options.may_be_joined = value->sent_as_form;
    options.titles = &given->titles;
    Status status = kept_value_read(&given->kept, read_kept, &(GridRequest){given, options, grid});
    buffer_free(value->job, &given->string);
    return status;
}

void given_grid_free(Job *job, GivenGrid *given)
{
    cellgrid_free(job, &given->digits);
    buffer_free(job, &given->string);
    titles_free(job, &given->titles);
}

static const Option grid_options[] = {
    {"skip", AS_WHOLE(GivenGrid, skip, 0, INT32_MAX), "N",
     "How many lines of a text stand above its first row",
     .synonyms = "skiprows skip_rows skip_lines header", .given = SETS(GivenGrid, has_skip)},
    {0},
};

const OptionTable grid_table = {grid_options, sizeof(GivenGrid), NULL};
