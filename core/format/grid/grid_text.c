/* Finds the part of a file that holds the grid, and hands it to the reader of its form. */
#include "core/format/grid/grid_text.h"

#include "core/format/foreign_file.h"
#include "core/format/grid/grid_forms.h"
#include "core/format/grid/grid_image.h"

Status grid_refuse_first_line(Job *job, uint64_t line, const char *rival)
{
    return job_fail_at(job, STATUS_AMBIGUOUS, (Position){.line = line},
                       "this may be the grid's first row, or %s. If it is a row, set `skip` to %s; "
                       "if not, set it to %s.",
                       rival, decimal(line - 1).string, decimal(line).string);
}

/* Windows' cmd.exe keeps the single quotes around an argument, and a CSV field has its own. */
static Text without_outer_quotes(Text text)
{
    bool opens = text_starts_with(text, "'[") || text_starts_with(text, "'{") ||
                 text_starts_with(text, "\"[[");
    return opens && text_end(text)[-1] == text.bytes[0] ? (Text){text.bytes + 1, text.length - 2}
                                                        : text;
}

static const char *start_of_line(Text text, const char *within)
{
    while (within > text.bytes && !is_one_of(within[-1], "\r\n"))
        within--;
    return within;
}

static bool is_markup(Text text)
{
    while (text.length && is_one_of(text_end(text)[-1], "*#> "))
        text.length--;
    return text.length == 0;
}

/* In a comment or a title, as in `Input: crate.png`, the two labels only describe the file. */
static bool is_example(Text before_label, Text input)
{
    bool is_comment = text_find(before_label, "//") || text_find(before_label, "%") ||
                      (text_find(before_label, "#") && !text_starts_with(before_label, "##"));
    return !is_comment &&
           (text_find(input, "[") || text_find(input, "{") || text_find(input, "((") ||
            start_of_line(input, text_end(text_trim(input))) > input.bytes);
}

/* Of a problem page: the lines from the first `Input:` to its `Output:`. Else all of the text. */
static Text first_example(Text text)
{
    enum { STATEMENT_MAX = 8192 };
    static const char *const labels[][2] = {
        {"Input:", "Output:"},
        {"\xE8\xBE\x93\xE5\x85\xA5\xEF\xBC\x9A",
         "\xE8\xBE\x93\xE5\x87\xBA\xEF\xBC\x9A"}, /* Chinese */
    };
    Text opening = {text.bytes, MIN(text.length, STATEMENT_MAX)};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *input = text_find(opening, labels[i][0]);
        const char *output =
            input ? text_find(text_between(input, text_end(text)), labels[i][1]) : NULL;
        if (!output)
            continue;
        while (output[-1] == '*') /* Markdown's bold */
            output--;
        const char *start = start_of_line(text, input), *last = start_of_line(text, output);
        Text example = text_between(input, output);
        if (!is_example(text_between(start, input), example))
            continue;
        /* A line with only a label is left out here, for `other` would find cells in it. */
        Text rest = text_between(input + strlen(labels[i][0]), output), beside = rest;
        if (text_take_line(&rest, &beside) && is_markup(beside))
            start = rest.bytes;
        /* A grid above the example is no statement, and must not be passed over. */
        if (text_find(text_between(text.bytes, input), "[["))
            start = text.bytes;
        return text_between(start,
                            last >= start && is_markup(text_between(last, output)) ? last : output);
    }
    return text;
}

/* Passes over the lines of `skip`, or else over a problem's statement, which ends at `example`. */
static Status skip_lines(Job *job, GridSource *source, const char *example)
{
    const GridOptions *options = &source->options;
    const char *previous = source->text.bytes;
    for (Text line;
         (options->has_skip ? source->first_line <= options->skip : source->text.bytes < example) &&
         text_take_line(&source->text, &line);
         source->first_line++) {
        TRY(job_poll(job, 20 + line.length));
        if (options->has_skip)
            source->lines_above = text_between(previous, text_end(line));
        else
            TRY(titles_add(job, options->titles, source->first_line, line));
        previous = line.bytes;
    }
    return STATUS_OK;
}

/* A literal's own name is a title too, as in `sources = [[0, 1]]`. */
static Status read_literal(GridSource *source, Tokenizer *tokens)
{
    enum { NAMED_MAX = 256 };
    const Token *token = &tokens->token;
    Text rest = text_between(token->line_start, tokens->end), line = rest;
    rest.length = MIN(rest.length, NAMED_MAX);
    text_take_line(&rest, &line);
    for (const char *mark = "#%/"; *mark; mark++) {
        const char *comment = memchr(line.bytes, *mark, line.length);
        if (comment && (*mark != '/' || comment[-(comment > line.bytes)] == ' '))
            line = text_between(line.bytes, comment);
    }
    if (token->kind == TOKEN_WORD)
        TRY(titles_add(tokens->job, source->options.titles, token->line, line));
    source->rows.may_be_title = false;
    return grid_literal_read(tokens, &source->rows);
}

static bool has_line_end(Text text)
{
    return memchr(text.bytes, '\n', text.length) || memchr(text.bytes, '\r', text.length);
}

/*
 * One row with no line end is what fetch() makes of an array, and what curl -d makes of a file.
 * Lines that curl joined seldom read as a row, so then this replaces whatever refusal they met.
 */
static Status check_not_flattened(const GridSource *source, Status status)
{
    const GridRows *rows = &source->rows;
    const GridOptions *options = &source->options;
    Text text = source->whole;
    bool is_one_row = status == STATUS_OK ? rows->height == 1 && rows->width > 1
                                          : status_blames_input(status) && options->may_be_joined;
    if (!is_one_row || has_line_end(text) ||
        !(options->is_body || options->may_be_joined || memchr(text.bytes, ',', text.length)))
        return status;
    job_fail_at(rows->job, STATUS_AMBIGUOUS, (Position){.line = 1},
                "this is one row with no line end, so it may be several rows that were flattened "
                "or joined. If the grid has one row, end the line, or send it as [[...]].");
    return job_because(rows->job, CAUSE_LINES_JOINED);
}

static Status start_tokens(const GridSource *source, Tokenizer *tokens)
{
    return tokenizer_start(source->rows.job, source->text, source->first_line,
                           legend_has_comment_marks(source->rows.legend), tokens);
}

static Status read_any_form(GridSource *source, const char *example)
{
    GridRows *rows = &source->rows;
    Tokenizer tokens;
    bool is_read = false;
    TRY(skip_lines(rows->job, source, example));
    TRY(start_tokens(source, &tokens));
    TRY(tokenizer_skip_blank_lines(&tokens));
    TRY(grid_map_read(&tokens, rows, &is_read));
    if (!is_read)
        TRY(grid_raster_read(&tokens, rows, &is_read));
    if (is_read)
        return STATUS_OK;

    TRY(grid_rows_use_symbols(rows, source->text));
    rows->may_be_title = !source->options.has_skip;
    Status status = rows->legend ? grid_characters_read(source, &is_read) : STATUS_OK;
    if (is_read || status != STATUS_OK)
        return check_not_flattened(source, status);

    Layout layout;
    TRY(start_tokens(source, &tokens));
    status = grid_layout_find(source, &tokens, &layout);
    if (status == STATUS_MALFORMED && source->options.may_be_joined && !has_line_end(source->whole))
        return job_because(rows->job, CAUSE_LINES_JOINED);
    if (status != STATUS_OK || layout.kind == LAYOUT_RASTER)
        return status;
    if (layout.kind == LAYOUT_LITERAL)
        return read_literal(source, &tokens);
    status = grid_table_read(source, &tokens, &layout);
    if (status == STATUS_OK && layout.size[0].text.bytes == layout.size[1].text.bytes)
        status = grid_rows_check_not_column(rows); /* No line above states the width. */
    return layout.semicolon_rows ? status : check_not_flattened(source, status);
}

/* A JSON object comes here only if something hid its opening. That is then what to mend. */
static Status explain_hidden_json(Job *job, Text text)
{
    Tokenizer tokens;
    const Token *token = &tokens.token;
    bool is_fenced = text_starts_with(text_trim(text), "```");
    TRY(tokenizer_start(job, text, 1, false, &tokens));
    tokens.spans_lines = true;
    if (token->kind == TOKEN_LINE_END || (is_fenced && token->kind == TOKEN_WORD))
        TRY(tokenizer_next(&tokens));
    if (!token_is(token, '{'))
        return STATUS_OK;
    TRY(tokenizer_next(&tokens));
    bool is_name = token->quoted && token->text.bytes[-1] == '"';
    TRY(tokenizer_next(&tokens));
    if (!is_name || !token_is(token, ':'))
        return STATUS_OK;
    return job_fail_at(job, STATUS_MALFORMED, text_position(text, text_trim(text).bytes), "%s",
                       is_fenced ? "this is JSON inside a Markdown fence. Remove the lines of ``` "
                                   "around it."
                                 : "this is JSON with a comment or an odd space before "
                                   "its first name, which JSON does not allow. Remove that.");
}

Status grid_text_read(Job *job, Text text, GridOptions options, GridReading *grid)
{
    text = text.length ? without_outer_quotes(text_without_bom(text)) : text_of("");
    Text example = first_example(text);
    text = text_between(text.bytes, text_end(example));
    GridSource source = {options, text, text, 1, text_of(""), grid_rows_start(job, &options)};
    Status status = read_any_form(&source, example.bytes);
    status = grid_rows_finish_reading(&source.rows, status, grid);
    const char *r_column = status_blames_input(status) ? text_find(text, " [,1]") : NULL;
    if (r_column)
        return job_fail_at(job, STATUS_MALFORMED, text_position(text, r_column + 1),
                           "this is a matrix as R prints it, with its labels, and wrapped if it "
                           "is wide. Send what write.csv() writes of it.");
    if (status_blames_input(status) && !text_starts_with(text_trim(text), "{\""))
        TRY(explain_hidden_json(job, text));
    return status;
}

Status grid_file_read(Job *job, Text file, GridOptions options, GridReading *grid)
{
    *grid = (GridReading){0};
    if (options.kind == GRID_OF_ORANGES && grid_image_detect(file))
        return options.skip
                   ? job_fail(job, STATUS_INVALID,
                              "`skip` counts lines of text, and an image has none. Drop it.")
                   : grid_image_read(job, file, options.legend, &grid->terrain);
    /* A legend with `other` would find cells in any text, so these are not tried. */
    Status status =
        foreign_file_detect(file) ? STATUS_UNSUPPORTED : grid_text_read(job, file, options, grid);
    return foreign_file_explain(job, file, status);
}

Rect grid_reading_rect(const GridReading *board, Point origin)
{
    const StateBoard *states = &board->states;
    const BitGrid *bits = &board->terrain.cells.ones;
    return (Rect){origin.x, origin.y, (int64_t)MAX(states->width, bits->width),
                  (int64_t)MAX(states->height, bits->height)};
}

Status grid_reading_to_cells(Job *job, GridReading *board, Point origin, Cells *cells)
{
    const StateBoard *states = &board->states;
    if (states->height == 0) {
        *cells = cells_of_board(board->terrain.cells.ones, origin);
        board->terrain.cells.ones = (BitGrid){0};
        return STATUS_OK;
    }
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BYTES, &builder));
    Status status = cells_builder_add_block(job, builder, grid_reading_rect(board, origin),
                                            states->cells, states->width);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}
