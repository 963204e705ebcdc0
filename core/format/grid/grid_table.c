/* The rows of a table, one a line. grid_layout.c has found the first, and what parts its cells. */
#include "core/format/grid/grid_forms.h"

typedef struct {
    const GridSource *source;
    Tokenizer *tokens;
    GridRows *rows;
    const Layout *layout;
    unsigned separator;
    bool blanks_are_cells;
    size_t frame;         /* 1 if a bar opens and closes each row, as in Markdown. */
    Token margin;         /* The first row's first word. The gap before it opens every row. */
    Token blank_end;      /* The end of a line that shows empty fields to the right or below. */
    size_t first_label;   /* 0 or 1 */
    bool may_be_labelled; /* The header leaves it open, and so far the first column counts up. */
} Table;

static Status refuse_token(const Table *table, const char *complaint)
{
    const Token *token = &table->tokens->token;
    return job_fail_at(table->rows->job, STATUS_MALFORMED, token_position(token), "%s %s",
                       text_quote(token->text).string, complaint);
}

static size_t count_separators(const Table *table, const Gap *gap)
{
    return gap_count(gap, table->separator);
}

/* The empty fields in the gap at either end of a row. */
static size_t count_edge_blanks(const Table *table, const Gap *gap)
{
    size_t count = count_separators(table, gap);
    return count - MIN(count, table->frame);
}

static Status add_blanks(const Table *table, size_t count)
{
    for (; count; count--)
        TRY(grid_rows_add_meanings(table->rows, &table->rows->legend->blank, 1));
    return STATUS_OK;
}

/* Takes the gap between two words of a row. */
static Status take_gap(const Table *table)
{
    const Token *word = &table->tokens->token;
    unsigned separator = table->separator;
    size_t count = count_separators(table, &word->gap);
    bool has_quotes = word->gap.holds & GAP_EMPTY_QUOTES;
    if ((count > 1 || has_quotes) && !(table->blanks_are_cells && count > 1))
        return grid_rows_refuse_blank(table->rows, word);
    unsigned wanted = separator & (GAP_SPACE | GAP_TAB) ? GAP_SPACE | GAP_TAB : separator;
    if (!(word->gap.holds & wanted) || (word->gap.holds & GAP_PUNCTUATION & ~separator))
        return refuse_token(table, "is not set apart from the cell before it as the cells of the "
                                   "first row are. Use one kind of separator throughout.");
    return count > 1 ? add_blanks(table, count - 1) : STATUS_OK;
}

/* Makes one word of a field such as `deep water`. */
static Status join_words(const Table *table)
{
    Tokenizer *tokens = table->tokens;
    while (!tokens->token.quoted && is_letter(tokens->token.text.bytes[0]) &&
           tokens->token.text.length > 1 && tokens->end - tokens->next > 1 &&
           tokens->next[0] == ' ' && (is_letter(tokens->next[1]) || is_digit(tokens->next[1]))) {
        Token field = tokens->token;
        TRY(tokenizer_next(tokens));
        field.text = text_between(field.text.bytes, tokens->next);
        tokens->token = field;
    }
    return STATUS_OK;
}

static Status take_cells(const Table *table)
{
    if (table->rows->legend && table->separator != GAP_SPACE)
        TRY(join_words(table));
    return grid_rows_take_cells(table->rows, table->tokens);
}

/* Labels are names, or numbers that count up from 0 or 1. */
static bool is_next_label(Table *table)
{
    Wide number = 0;
    if (word_as_number(table->tokens->token.text, &number) == NUMBER_NONE)
        return true;
    if (table->rows->height == 0 && number == 1)
        table->first_label = 1;
    return number == (Wide)table->first_label + table->rows->height;
}

/* Where the header has no corner, a word is a label only if it is no sure cell. */
static bool may_be_label(Table *table)
{
    Text word = table->tokens->token.text;
    const Legend *legend = table->rows->legend;
    return is_digit(word.bytes[0])
               ? is_next_label(table)
               : table->layout->header_is_short && legend && legend_leaves_to_other(legend, word);
}

static Status take_label(Table *table)
{
    if (!is_next_label(table))
        return job_fail_at(table->rows->job, STATUS_AMBIGUOUS, token_line(&table->tokens->token),
                           "the header suggests that the first column numbers the rows, but "
                           "it does not count up here. Remove the header and any such column.");
    if (table->separator != GAP_SPACE)
        TRY(join_words(table));
    return tokenizer_next(table->tokens);
}

/* Empty fields before a row are cells, or else a margin that every row must have. */
static Status take_margin(const Table *table)
{
    const Token *token = &table->tokens->token;
    size_t count = count_separators(table, &token->gap);
    if (table->layout->semicolon_rows)
        return count > (table->rows->height > 0) ? grid_rows_refuse_blank(table->rows, token)
                                                 : STATUS_OK;
    if (token->gap.holds & GAP_PUNCTUATION & ~table->separator)
        return grid_rows_refuse_blank(table->rows, token);
    if (table->blanks_are_cells)
        return add_blanks(table, count_edge_blanks(table, &token->gap));
    size_t margin = count_edge_blanks(table, &table->margin.gap);
    if (count_edge_blanks(table, &token->gap) > margin ||
        (count == 0 && (token->gap.holds & GAP_EMPTY_QUOTES)))
        return grid_rows_refuse_blank(table->rows, token);
    if (count_edge_blanks(table, &token->gap) == margin)
        return STATUS_OK;
    return grid_rows_refuse_blank(&(GridRows){table->rows->job, .kind = table->rows->kind},
                                  &table->margin);
}

static Status read_first_field(Table *table)
{
    TRY(take_margin(table));
    if (table->layout->labelled)
        return take_label(table);
    table->may_be_labelled = table->may_be_labelled && may_be_label(table);
    if (table->separator)
        return take_cells(table);
    TRY(grid_rows_add_spelled_row(table->rows, &table->tokens->token));
    return tokenizer_next(table->tokens);
}

/* Empty fields after a row are cells, or else spare separators that no row may need. */
static Status end_row(Table *table)
{
    const Token *end = &table->tokens->token;
    GridRows *rows = table->rows;
    bool has_blanks = token_ends_line(end) && (end->gap.holds & table->separator);
    size_t blanks = has_blanks ? count_edge_blanks(table, &end->gap) : 0;
    size_t expected = rows->height ? rows->width : table->layout->named_columns;
    /* A column with a name is no margin. */
    size_t margin = rows->height ? 0 : count_edge_blanks(table, &table->margin.gap);
    if (table->blanks_are_cells)
        TRY(add_blanks(table, blanks));
    else if (rows->column < expected && margin + blanks >= expected - rows->column)
        return grid_rows_refuse_blank(rows, end);
    if (blanks == 0 || table->blanks_are_cells)
        table->blank_end = (Token){0};
    else if (rows->height == 0)
        table->blank_end = *end;
    return grid_rows_end_row(rows, token_line(end));
}

static Status read_row(Table *table)
{
    const Token *token = &table->tokens->token;
    if (token->kind == TOKEN_WORD)
        TRY(read_first_field(table));
    while (token->kind == TOKEN_WORD &&
           !(table->layout->semicolon_rows && (token->gap.holds & GAP_SEMICOLON))) {
        TRY(take_gap(table));
        TRY(take_cells(table));
    }
    if (token->kind > TOKEN_WORD)
        return refuse_token(table, "does not belong in a table, which holds only cells. If the "
                                   "line is a note, start it with #.");
    return end_row(table);
}

/* Whether a line without words has fields. A stray tab or two is only white space. */
static bool is_blank_row(const Table *table, const Gap *gap)
{
    return gap->punctuation || (gap->holds & GAP_EMPTY_QUOTES) ||
           (table->separator == GAP_TAB && !(gap->holds & GAP_COMMENT) &&
            gap->tabs + 1 >= MAX(table->rows->width, 2));
}

static Status add_blank_row(const Table *table, const Token *end)
{
    size_t fields = count_separators(table, &end->gap) + 1;
    TRY(add_blanks(table, fields - MIN(fields, 2 * table->frame)));
    return grid_rows_end_row(table->rows, token_line(end));
}

/* Unless they are cells, rows of empty fields may only follow the grid. */
static Status read_rows(Table *table)
{
    const Token *token = &table->tokens->token;
    Token blank_row = {0};
    for (;;) {
        if (!token_ends_line(token)) {
            if (blank_row.line)
                return grid_rows_refuse_blank(table->rows, &blank_row);
            TRY(read_row(table));
            if (!token_ends_line(token))
                continue; /* A semicolon ended the row. */
        } else if (is_blank_row(table, &token->gap)) {
            if (table->blanks_are_cells)
                TRY(add_blank_row(table, token));
            else if (!blank_row.line)
                blank_row = *token;
        }
        if (token->kind == TOKEN_END)
            break;
        TRY(tokenizer_next(table->tokens));
    }
    if (blank_row.line)
        table->blank_end = blank_row;
    return STATUS_OK;
}

/* In a table of costs a blank is often no-data, so leaving it out may move the request's places. */
static Status check_blank_edges(const Table *table)
{
    const GridOptions *options = &table->source->options;
    if (!options->legend || !options->legend->numbers_are_costs || table->blanks_are_cells)
        return STATUS_OK;
    uint64_t leading = table->layout->blank_row.line;
    if (!leading && count_edge_blanks(table, &table->margin.gap))
        leading = table->margin.line;
    uint64_t line = options->names_place && leading ? leading
                    : options->names_place_from_end ? table->blank_end.line
                                                    : 0;
    if (line == 0)
        return STATUS_OK;
    return job_fail_at(table->rows->job, STATUS_AMBIGUOUS, (Position){.line = line},
                       "the empty fields at this edge may be cells or padding, and that decides "
                       "where the request's places lie. Remove them, or give the legend the key "
                       "`blank`, as in blank:empty.%s",
                       line == table->layout->blank_row.line
                           ? " Lines above the grid can also be left out with `skip`."
                           : "");
}

/* Comments. To many, # or % is a wall, so one that would fit the table can be read in two ways. */

#define SEPARATORS " \t,;|"

/* How many cells a comment would be: with one a field, and with one a character. 0 if none. */
typedef struct {
    size_t fields, characters;
} CellCount;

/* Where each character is a cell, any may follow the # but those of words and rulings. */
static bool is_symbols(Text field, bool are_cells, const GridRows *rows)
{
    for (size_t i = 0; i < field.length; i++) {
        char c = field.bytes[i];
        bool is_stray = is_one_of(field.bytes[0], "#%") && !is_digit(c) && !is_one_of(c, "-=*~_") &&
                        !(is_letter(c) && is_letter(field.bytes[i - 1]));
        if (!is_one_of(c, "#%.SE") &&
            !(are_cells && (is_stray || word_is_cell((Text){&c, 1}, rows))))
            return false;
    }
    return true;
}

static CellCount count_cells(Text comment, unsigned separator, const GridRows *rows)
{
    CellCount count = {0};
    for (const char *p = comment.bytes, *end = text_end(comment); p < end; p += p < end) {
        const char *start = p;
        while (p < end && !is_one_of(*p, SEPARATORS))
            p++;
        Text field = text_between(start, p);
        bool symbols = is_symbols(field, separator == 0, rows);
        if (!symbols && !word_is_cell(field, rows))
            return (CellCount){0};
        count.fields += field.length > 0;
        count.characters += symbols ? field.length : 1;
    }
    if (separator == 0)
        count.fields = 0;
    return count;
}

static Status refuse_comment(const Table *table, Text comment, const char *what)
{
    const GridRows *rows = table->rows;
    bool is_above = comment.bytes < table->margin.text.bytes;
    job_fail_at(rows->job, STATUS_AMBIGUOUS, text_position(table->source->whole, comment.bytes),
                "%s may be a comment or %s. If it is a comment, %s.", text_quote(comment).string,
                what, is_above ? "leave it out with `skip`" : "remove it or add a word");
    return job_because(rows->job, rows->kind == GRID_OF_LIFE ? CAUSE_NONE : CAUSE_NEEDS_LEGEND);
}

/* Where # is a cell, only a word after it makes a comment. But a word may be a cell too. */
static Text comment_of(const Table *table, Text line)
{
    Text rest = line;
    while (rest.length &&
           ((rest.bytes[0] != '#' && rest.bytes[0] != '%') ||
            (table->tokens->marks_are_cells && !tokenizer_sees_comment(table->tokens, rest))))
        rest = (Text){rest.bytes + 1, rest.length - 1};
    return text_trim(rest);
}

static Status check_comments(const Table *table)
{
    const GridRows *rows = table->rows;
    Text text = table->source->text;
    if ((table->tokens->marks_are_cells && table->separator != GAP_SPACE) ||
        !(memchr(text.bytes, '#', text.length) || memchr(text.bytes, '%', text.length)))
        return STATUS_OK;
    Text first_beside = {0}; /* Of the comments that follow cells, and look like more. */
    size_t alike_beside = 0, fields_beside = 0;
    for (Text line; text_take_line(&text, &line);) {
        Text comment = comment_of(table, line);
        TRY(job_poll(rows->job, 20 + line.length + 16 * comment.length));
        CellCount count = count_cells(comment, table->separator, rows);
        if (count.characters == 0)
            continue;
        Text before = text_trim(text_between(line.bytes, comment.bytes));
        if (before.length == 0 || text_equals(before, "|")) {
            if (count.fields == rows->width || count.characters == rows->width)
                return refuse_comment(table, comment, "a row of the grid");
            continue;
        }
        /* In `0,#,#` the comment hid the fields, so the table seemed to have no separator. */
        bool hides_fields = table->separator == 0 && is_one_of(text_end(before)[-1], ",;|");
        size_t fields = hides_fields ? count.characters : count.fields;
        if (!first_beside.bytes) {
            first_beside = comment;
            fields_beside = fields;
        }
        alike_beside += fields == fields_beside;
    }
    return fields_beside && alike_beside == rows->height
               ? refuse_comment(table, first_beside, "the end of its row")
               : STATUS_OK;
}

/* What the lines above the rows said of them */

static Status check_header(const Table *table)
{
    const GridRows *rows = table->rows;
    const Layout *layout = table->layout;
    if (layout->header_is_numbers && layout->named_columns != rows->width)
        return job_fail_at(rows->job, STATUS_INVALID, token_line(&layout->header),
                           "this line numbers %zu columns, but the rows below have %zu cells.",
                           layout->named_columns, rows->width);
    if (!table->may_be_labelled || rows->height < (layout->header_is_short ? 2 : 3))
        return STATUS_OK;
    return job_fail_at(rows->job, STATUS_AMBIGUOUS, token_line(&layout->header),
                       "%s, so the first column may number the rows. If it does, name it `index`; "
                       "if it holds cells, set `skip` to %s.",
                       layout->header_is_short
                           ? "this header is one name short"
                           : "the cells below this header's first name count up",
                       decimal(layout->header.line).string);
}

static Status check_size(const Table *table)
{
    const GridRows *rows = table->rows;
    const Token *size = table->layout->size;
    bool may_be_row = table->layout->size_may_be_row;
    if (size[0].kind == TOKEN_END)
        return STATUS_OK;
    Decimal height = decimal(rows->height - may_be_row), width = decimal(rows->width);
    bool matches =
        text_equals(size[0].text, height.string) && text_equals(size[1].text, width.string);
    if (matches && may_be_row)
        return grid_refuse_first_line(rows->job, size[0].line, "the grid's size");
    return matches || may_be_row ? STATUS_OK : grid_rows_refuse_size(rows, token_line(&size[0]));
}

Status grid_table_read(GridSource *source, Tokenizer *tokens, const Layout *layout)
{
    GridRows *rows = &source->rows;
    unsigned separator = layout->separator;
    if (separator && separator != GAP_COMMA && !layout->semicolon_rows)
        TRY(tokenizer_allow_decimal_commas(tokens));
    Table table = {
        source,
        tokens,
        rows,
        layout,
        separator,
        .blanks_are_cells = rows->legend && rows->legend->blank.kind && !layout->semicolon_rows &&
                            (separator & (GAP_PUNCTUATION | GAP_TAB)),
        .frame = separator == GAP_BAR && tokens->token.gap.punctuation,
        .margin = tokens->token,
        .may_be_labelled = layout->header_is_short || layout->first_name_is_odd,
    };
    TRY(read_rows(&table));
    TRY(check_comments(&table));
    TRY(check_header(&table));
    TRY(check_size(&table));
    return check_blank_edges(&table);
}
