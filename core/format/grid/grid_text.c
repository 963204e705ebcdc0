#include "core/format/grid/grid_text.h"

#include "core/format/grid/grid_forms.h"

static const char joined_hint[] =
    " `curl -d @file` joins the lines of a file: use --data-binary instead.";

/* The separator that Excel's line `sep=;` names, or 0. */
static unsigned named_separator(const GridLine *line)
{
    static const struct {
        const char *line;
        unsigned separator;
    } namings[] = {
        {"sep=,", GAP_COMMA}, {"sep=;", GAP_SEMICOLON}, {"sep=\t", GAP_TAB}, {"sep=|", GAP_BAR}};
    Text text = text_between(line->first.text.bytes, line->end.text.bytes);
    for (size_t i = 0; i < COUNT_OF(namings); i++)
        if (text_starts_with(text, namings[i].line))
            return namings[i].separator;
    return 0;
}

static Status note_title(Job *job, const GridLine *line, Preamble *preamble)
{
    if (line->option.kind != TOKEN_END)
        return refuse_option(job, &line->option);
    if (preamble->loose_cell.kind == TOKEN_END)
        preamble->loose_cell = line->loose_cell;
    if (preamble->setting.kind == TOKEN_END)
        preamble->setting = line->setting;
    if (named_separator(line))
        preamble->separator = named_separator(line);
    else if (!text_starts_with(line->first.text, "--")) /* Which only underlines the header. */
        preamble->header = *line;
    return STATUS_OK;
}

static Status refuse_empty(Job *job, const Preamble *preamble)
{
    const Token *title = &preamble->header.first;
    if (title->kind == TOKEN_END)
        return job_fail_at(job, STATUS_MALFORMED, (Position){.line = 1},
                           "the text holds no grid. Send rows of cells, one row a line.%s",
                           preamble->may_be_joined ? joined_hint : "");
    return job_fail_at(job, STATUS_MALFORMED, token_position(title),
                       "%s is not a cell, and no grid follows it. Send rows of numbers, one row a "
                       "line, or an array of them.%s",
                       text_quote(title->text).string, preamble->may_be_joined ? joined_hint : "");
}

/* Passes over titles, and hands the first line that is none to the reader of its form. */
static Status read_below_titles(Tokenizer *tokens, bool sent_as_form, GridRows *rows)
{
    Preamble preamble = {0};
    for (;;) {
        TRY(tokenizer_skip_blank_lines(tokens));
        Tokenizer next_line = *tokens;
        GridLine line;
        TRY(grid_line_survey(&next_line, rows->kind, &line));
        preamble.may_be_joined = sent_as_form && line.end.kind == TOKEN_END && line.end.line == 1;
        if (line.kind == LINE_ROW)
            return grid_table_read(tokens, &preamble, rows);
        if (line.kind == LINE_LITERAL && preamble.setting.kind != TOKEN_END)
            return refuse_option(rows->job, &preamble.setting);
        if (line.kind == LINE_LITERAL)
            return grid_literal_read(tokens, rows);
        if (line.kind == LINE_TITLE)
            TRY(note_title(rows->job, &line, &preamble));
        if (line.end.kind == TOKEN_END)
            return refuse_empty(rows->job, &preamble);
        *tokens = next_line;
    }
}

/* Windows' cmd.exe sends the quotes of `curl -d '[[0,1]]'` along, and a CSV field has its own. */
static Text without_outer_quotes(Text text)
{
    bool opens = text_starts_with(text, "'[") || text_starts_with(text, "'{") ||
                 text_starts_with(text, "\"[[");
    return opens && text_end(text)[-1] == text.bytes[0] ? (Text){text.bytes + 1, text.length - 2}
                                                        : text;
}

static Status read_grid(Text text, bool sent_as_form, GridRows *rows, CellGrid *grid)
{
    Tokenizer tokens;
    text = text.length ? without_outer_quotes(text_without_bom(text)) : text_of("");
    TRY(tokenizer_start(rows->job, text, &tokens));
    TRY(tokenizer_skip_blank_lines(&tokens));
    bool is_map = false;
    TRY(grid_map_detect(&tokens, &is_map));
    TRY(is_map ? grid_map_read(&tokens, rows) : read_below_titles(&tokens, sent_as_form, rows));
    return grid_rows_finish(rows, grid);
}

Status grid_text_read(Job *job, Text text, GridTextOptions options, CellGrid *grid)
{
    *grid = (CellGrid){0};
    GridRows rows = {.job = job, .kind = options.kind};
    Status status = read_grid(text, options.sent_as_form, &rows, grid);
    grid_rows_free(&rows);
    if (status != STATUS_OK)
        cellgrid_free(job, grid);
    return status;
}
