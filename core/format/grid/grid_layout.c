/*
 * Which lines of a text are a table's rows. One rule decides, as docs/grids.md states it.
 *
 * Nothing but comments may follow a table, so its last row shows how wide the rows are. A line
 * above is left out only if it cannot be such a row: it holds a name, and no field of it is a cell.
 * If it has as many fields as the rows, they must also all differ, as column names do. The first
 * line that is not left out opens the table, where a size or pandas' column numbers may still stand
 * before the rows. Whatever could be both a row and something else is refused.
 */
#include "core/base/fnv.h"
#include "core/base/sort.h"
#include "core/format/grid/grid_forms.h"
#include "core/format/grid/grid_line.h"

static bool has_other_key(const GridRows *rows)
{
    return rows->legend && rows->legend->other.kind;
}

static bool is_blank(const GridLine *line)
{
    return line->words == 0 && line->separator == 0 && !line->is_literal;
}

/* The lines above the rows */

typedef struct {
    GridSource *source;
    GridRows *rows;
    Tokenizer *tokens;
    Layout *layout;
    GridLine last_row;
    size_t width;           /* Of the last row; 0 if the text is no table. */
    bool has_words;         /* The last row has words that `other` covers. */
    GridLine header;        /* The latest line that was left out, rulings aside. */
    uint64_t doubt;         /* The number of a line that may be column names or a row; or 0. */
    GridLine first, second; /* The two lines from the current token on. */
    Token blank_row;        /* The end of a row of empty fields between the two. */
} Finder;

static Status survey(const Finder *finder, Tokenizer *tokens, GridLine *line)
{
    return grid_line_survey(tokens, finder->rows, finder->last_row.separator == GAP_SPACE, line);
}

static size_t margin_of(const GridLine *line, unsigned separator)
{
    return gap_count(&line->first.gap, separator);
}

static size_t indent_of(const Token *token)
{
    return (size_t)(token->text.bytes - token->line_start);
}

/* In `Crate 7` above a row with commas, the space parts no fields. */
static size_t count_fields(const GridLine *line, const GridLine *row)
{
    return line->separator == GAP_SPACE && row->separator != GAP_SPACE ? 1 : line->fields;
}

/* Whether the header leaves room above a column of row labels, as pandas and R write it. */
static bool has_corner(const Finder *finder, const GridLine *header, const GridLine *row)
{
    static const char *const corners[] = {"index", "idx",     "id",         "row", "row_id",
                                          "rowid", "#",       "No",         "No.", "Nr",
                                          "Nr.",   "Unnamed", "Unnamed: 0", NULL};
    /* A row that is blank but for its label shows no form. */
    row = row->fields < 2 ? &finder->last_row : row;
    if (header->words == 0 || row->fields < 2)
        return false;
    size_t fields = count_fields(header, row);
    bool is_indented = margin_of(header, row->separator) > margin_of(row, row->separator);
    /* A row has fewer fields than its header if its last ones are blank. */
    if (fields == row->fields || (fields > row->fields && row->separator != GAP_SPACE))
        return is_indented || word_is_among(header->first.text, corners) ||
               (finder->source->options.has_skip && header->counts_up && header->words > 2 &&
                header->first_kind >= WORD_NAME);
    if (fields + 1 != row->fields)
        return false;
    if (header->first.quoted && row->first.quoted && !row->last.quoted)
        return true;
    if (row->separator != GAP_SPACE)
        return is_indented;
    return indent_of(&header->first) > indent_of(&row->first) &&
           (indent_of(&header->end) == indent_of(&row->end) ||
            indent_of(&header->last) == indent_of(&row->last));
}

/* Whether the line only completes the header above it: with dashes, or pandas' name for its index.
 */
static bool belongs_to_header(const Finder *finder, const GridLine *header, const GridLine *line)
{
    const GridLine *row = &finder->last_row;
    /* Without a header, a row of -- is one of missing values. */
    if (text_starts_with(line->first.text, "--") && line->names == line->words)
        return line->words == 1 || line->separator == header->separator;
    return line->words == 1 && line->cells == 0 && indent_of(&line->first) == 0 &&
           is_letter(*line->first.line_start) && row->separator == GAP_SPACE &&
           has_corner(finder, header, row);
}

/* Surveys some lines out of turn, and keeps the last that is not blank. Their faults can wait. */
static Status survey_aside(const Finder *finder, Text lines, GridLine *last)
{
    Tokenizer tokens;
    GridLine line = {.end.kind = TOKEN_LINE_END};
    Status status =
        tokenizer_start(finder->rows->job, lines, 1, finder->tokens->marks_are_cells, &tokens);
    while (status == STATUS_OK && line.end.kind != TOKEN_END) {
        status = grid_line_survey(&tokens, finder->rows, true, &line);
        if (status == STATUS_OK && (!is_blank(&line) || line.has_bracket) &&
            !(last->words && belongs_to_header(finder, last, &line)))
            *last = line;
    }
    return status_blames_input(status) ? STATUS_OK : status;
}

static Status find_last_row(Finder *finder)
{
    GridLine *row = &finder->last_row;
    Text rest = finder->source->text;
    for (Text lines; is_blank(row) && !row->has_bracket && text_take_last_line(&rest, &lines);) {
        TRY(job_poll(finder->rows->job, 100 + lines.length));
        /* A comment's last line is read from the line where it opens. */
        for (Text line = lines; text_find(lines, "*/") && !text_find(line, "/*") &&
                                text_take_last_line(&rest, &line);) {
            TRY(job_poll(finder->rows->job, 100 + line.length));
            if (text_find(line, "/*"))
                lines = text_between(line.bytes, text_end(lines));
        }
        TRY(survey_aside(finder, lines, row));
    }
    if (!row->has_bracket)
        finder->width =
            row->separator || row->cells ? row->fields : count_characters(row->first.text);
    finder->has_words = row->others > (row->first_kind == WORD_OTHER && row->cells);
    return STATUS_OK;
}

static bool hash_precedes(const void *a, const void *b)
{
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

/* Hashes each field of the current line. There is room for one a word. */
static Status hash_fields(const Finder *finder, uint64_t *hashes, size_t *count)
{
    Tokenizer ahead = *finder->tokens;
    const Token *token = &ahead.token;
    bool is_new_field = false;
    for (Token previous = {0}; !token_ends_line(token);) {
        is_new_field |=
            token_opens_field(token, &previous, finder->last_row.separator == GAP_SPACE);
        if (token->kind == TOKEN_WORD) {
            if (is_new_field)
                hashes[(*count)++] = FNV_START;
            hashes[*count - 1] = fnv_add(hashes[*count - 1], token->text);
            is_new_field = false;
        }
        previous = *token;
        TRY(tokenizer_next(&ahead));
    }
    return sort(ahead.job, hashes, *count, sizeof *hashes, hash_precedes);
}

static Status check_all_differ(const Finder *finder, const GridLine *line, bool *differ)
{
    Job *job = finder->rows->job;
    uint64_t *hashes = job_alloc(job, line->words, sizeof *hashes);
    size_t count = 0;
    Status status = hashes ? hash_fields(finder, hashes, &count) : STATUS_NO_MEMORY;
    *differ = true;
    for (size_t i = 1; i < count; i++)
        *differ &= hashes[i] != hashes[i - 1];
    job_free(job, hashes);
    return status;
}

static Text text_of_line(const GridLine *line)
{
    return text_between(line->end.line_start, line->end.gap.start);
}

/* The rule, for the line at the current token. `is_last`: no other line could be the grid. */
static Status judge_line(Finder *finder, const GridLine *line, bool is_last, bool *is_left_out)
{
    const GridLine *row = &finder->last_row;
    *is_left_out = false;
    if (line->names == 0 || (is_last && line->names == line->others))
        return STATUS_OK;
    if (row->separator == 0 && finder->width) {
        Text text = line->words == 1 ? line->first.text : text_trim(text_of_line(line));
        *is_left_out = line->cell_fields + (line->first_kind == WORD_CELL) <= (line->words > 1) &&
                       grid_characters_is_title(finder->rows, text, finder->width);
        return STATUS_OK;
    }
    size_t fields = count_fields(line, row);
    bool is_wide = fields == finder->width;
    if (is_wide || has_corner(finder, line, row)) {
        if (line->cell_fields == 0)
            TRY(check_all_differ(finder, line, is_left_out));
        /* Words may fill the corner's column too, but row numbers show that it holds labels. */
        bool may_be_row = is_wide || (finder->has_words && !is_digit(row->first.text.bytes[0]));
        if (*is_left_out && has_other_key(finder->rows) && may_be_row)
            finder->doubt = finder->doubt ? finder->doubt : line->end.line;
        return STATUS_OK;
    }
    /* Among rows of words, several words are a row of the wrong length. */
    if (finder->has_words && line->others && fields > 1)
        return STATUS_OK;
    /* A title may end in a number that happens to be a cell, as `Crate 1` does. */
    bool is_numbered = line->cells == 1 && text_has_word(line->first.text, NULL);
    *is_left_out = line->first_kind != WORD_CELL && (line->cell_fields == 0 || is_numbered);
    return STATUS_OK;
}

/* The separator that Excel's line `sep=;` names, or 0. */
static unsigned named_separator(Text line)
{
    static const struct {
        const char *line;
        unsigned separator;
    } namings[] = {
        {"sep=,", GAP_COMMA}, {"sep=;", GAP_SEMICOLON}, {"sep=\t", GAP_TAB}, {"sep=|", GAP_BAR}};
    (void)text_take_prefix(&line, "\"");
    for (size_t i = 0; i < COUNT_OF(namings); i++)
        if (text_starts_with(line, namings[i].line))
            return namings[i].separator;
    return 0;
}

static Status refuse_empty(const Finder *finder)
{
    Job *job = finder->rows->job;
    const GridSource *source = finder->source;
    const Token *title = &finder->header.first;
    if (source->options.skip)
        return job_fail_at(job, STATUS_MALFORMED, (Position){.line = source->first_line},
                           "no grid follows the lines that `skip` leaves out.");
    if (title->kind == TOKEN_END)
        return job_fail_at(job, STATUS_MALFORMED, (Position){.line = 1},
                           "the text holds no grid. Send rows of cells, one row a line.");
    return job_fail_at(job, STATUS_MALFORMED, token_position(title),
                       "%s is not a cell, and no grid follows it. Send rows of numbers, one row a "
                       "line, or an array of them.",
                       text_quote(title->text).string);
}

static void note_blank_row(const Finder *finder, const GridLine *line, Token *blank_row)
{
    const Gap *gap = &line->end.gap;
    bool has_fields = gap->punctuation || (gap->holds & GAP_EMPTY_QUOTES) ||
                      (gap->tabs && gap->tabs + 1 >= finder->width);
    if (is_blank(line) && has_fields && !(gap->holds & GAP_COMMENT))
        *blank_row = line->end;
}

/* MATLAB prints a matrix of large or small numbers below a line such as `1.0e+03 *`. */
static Status refuse_common_factor(const Finder *finder, const GridLine *line)
{
    if (line->words != 2 || !text_starts_with(line->first.text, "1.0e") ||
        !text_equals(line->last.text, "*"))
        return STATUS_OK;
    return job_fail_at(finder->rows->job, STATUS_UNSUPPORTED, token_line(&line->first),
                       "this is a factor by which MATLAB has scaled and rounded the numbers below. "
                       "Save the matrix with writematrix() instead.");
}

/* Moves to the first line that is not left out, which becomes `first`. */
static Status pass_titles(Finder *finder)
{
    Tokenizer *tokens = finder->tokens;
    Layout *layout = finder->layout;
    GridLine *line = &finder->first;
    for (;;) {
        bool is_raster = false, is_left_out = false;
        TRY(grid_raster_read(tokens, finder->rows, &is_raster));
        Tokenizer next_line = *tokens;
        if (!is_raster)
            TRY(survey(finder, &next_line, line));
        layout->kind = is_raster ? LAYOUT_RASTER : line->is_literal ? LAYOUT_LITERAL : LAYOUT_TABLE;
        if (layout->kind != LAYOUT_TABLE)
            return STATUS_OK;
        TRY(refuse_common_factor(finder, line));
        note_blank_row(finder, line, &layout->blank_row);
        unsigned named = named_separator(text_between(line->end.line_start, tokens->end));
        if (named) {
            layout->separator = named;
        } else if (!is_blank(line) && !belongs_to_header(finder, &finder->header, line)) {
            bool is_last = line->first.text.bytes == finder->last_row.first.text.bytes;
            if (!finder->source->options.has_skip)
                TRY(judge_line(finder, line, is_last, &is_left_out));
            if (!is_left_out)
                return STATUS_OK;
            finder->header = *line;
            layout->blank_row = (Token){0};
            TRY(titles_add(tokens->job, finder->source->options.titles, line->end.line,
                           text_of_line(line)));
        }
        if (line->end.kind == TOKEN_END)
            return refuse_empty(finder);
        *tokens = next_line;
    }
}

/* The table's opening */

static Status find_second_line(Finder *finder, Tokenizer *at_second)
{
    Tokenizer ahead = *finder->tokens;
    while (!token_ends_line(&ahead.token)) {
        /* The survey of the first line has seen where it ends. */
        ahead.next = finder->first.end.gap.start;
        ahead.line = finder->first.end.line;
        TRY(tokenizer_next(&ahead));
    }
    TRY(tokenizer_next(&ahead));
    do {
        *at_second = ahead;
        TRY(survey(finder, &ahead, &finder->second));
        note_blank_row(finder, &finder->second, &finder->blank_row);
    } while (
        finder->second.end.kind != TOKEN_END &&
        (is_blank(&finder->second) || belongs_to_header(finder, &finder->first, &finder->second)));
    return STATUS_OK;
}

/* Passes over the first line, which is not a row. */
static Status drop_first_line(Finder *finder, const Tokenizer *at_second)
{
    Tokenizer at_third;
    *finder->tokens = *at_second;
    finder->first = finder->second;
    finder->layout->blank_row = finder->blank_row;
    return finder->first.is_literal ? STATUS_OK : find_second_line(finder, &at_third);
}

/* Of a header above labelled rows: how many columns of cells it names. */
static size_t count_names(const Finder *finder)
{
    const GridLine *header = &finder->header, *row = &finder->last_row;
    bool has_empty_corner = margin_of(header, row->separator) > margin_of(row, row->separator);
    return header->fields - (!has_empty_corner || grid_rows_have_blank_key(finder->rows));
}

/* Whether the names run from the first to the last as in `a,b,c`, `V1,V2,V3` or `col 1,col 2`. */
static bool names_are_series(const GridLine *header)
{
    Text first = header->first.text, last = header->last.text;
    if (first.length == 0 || last.length == 0)
        return false;
    if (first.length == 1 && last.length == 1)
        return last.bytes[0] - first.bytes[0] + 1 == (int)header->fields;
    return header->words == 2 * header->fields ||
           (first.bytes[0] == last.bytes[0] && is_digit(text_end(first)[-1]));
}

static void use_header(Finder *finder)
{
    const GridLine *header = &finder->header, *first = &finder->first;
    Layout *layout = finder->layout;
    layout->labelled = has_corner(finder, header, first);
    if (finder->source->options.has_skip)
        return;
    layout->header = header->first;
    bool is_parted_alike = header->separator == first->separator;
    bool by_spaces = header->separator == GAP_SPACE;
    if (layout->labelled && !by_spaces)
        layout->named_columns = count_names(finder);
    else if (is_parted_alike && !by_spaces)
        layout->named_columns = header->fields;
    layout->first_name_is_odd = !layout->labelled && is_parted_alike && header->fields > 2 &&
                                header->fields == first->fields && !names_are_series(header);
    /* Two words between spaces are far more often a title than two names. */
    layout->header_is_short =
        !layout->labelled && is_parted_alike && header->fields > 1 &&
        header->fields + 1 == first->fields &&
        (!by_spaces || header->fields > 2 || !text_has_word(text_of_line(header), NULL));
}

/* A first line 0,1,2,... is pandas' header where it cannot be a row, and ambiguous where it can. */
static Status find_column_numbers(Finder *finder, const Tokenizer *at_second)
{
    const GridLine *first = &finder->first, *second = &finder->second;
    Layout *layout = finder->layout;
    if (layout->labelled || layout->named_columns == first->fields || !first->counts_up ||
        line_count_numbered(first) < 2 || is_blank(second))
        return STATUS_OK;
    bool labelled = has_corner(finder, first, second);
    /* Few rows of 0 1 or 0 1 2 are headers: pandas prints two spaces between its columns. */
    bool is_typed = first->separator == GAP_SPACE && first->words <= 3 &&
                    first->last.text.bytes - first->last.gap.start == 1;
    bool has_name = first->first_kind >= WORD_NAME;
    bool are_cells = first->cells + first->others == first->words;
    if (are_cells && first->fields == second->fields && !(has_name && labelled))
        return is_typed ? STATUS_OK
                        : grid_refuse_first_line(finder->rows->job, first->end.line,
                                                 "pandas' column numbers");
    if (!labelled && (are_cells || has_name))
        return STATUS_OK;
    layout->labelled = labelled;
    layout->header = first->first;
    layout->named_columns = line_count_numbered(first);
    layout->header_is_numbers = true;
    layout->header_is_short = false;
    return drop_first_line(finder, at_second);
}

static bool is_count(Text word)
{
    return word_is_digits(word, '9') && word.length < DIGITS_MAX && word.bytes[0] != '0';
}

/* A first line `rows cols`, or a square's side, is a size where it cannot be a row. */
static Status find_size(Finder *finder, const Tokenizer *at_second)
{
    const GridLine *first = &finder->first, *second = &finder->second;
    Layout *layout = finder->layout;
    Token rows = first->first, columns = first->last;
    if (first->words == 0 || first->words > 2 || second->words == 0 || rows.gap.punctuation ||
        columns.gap.punctuation > 1 ||
        (grid_rows_have_blank_key(finder->rows) && first->fields > 2))
        return STATUS_OK;
    bool second_is_longer =
        second->fields > 1 || (second->first.text.length > rows.text.length && second->cells == 0);
    if (!is_count(rows.text) || !is_count(columns.text) || (first->words == 1 && !second_is_longer))
        return STATUS_OK;
    layout->size[0] = rows;
    layout->size[1] = columns;
    layout->size_may_be_row = first->cells == first->words && first->fields == second->fields &&
                              second->separator == first->separator;
    return layout->size_may_be_row ? STATUS_OK : drop_first_line(finder, at_second);
}

/* A first row of one word shows no separator, though it may be a number in a column of them. */
static unsigned separator_of_one_word(const Finder *finder)
{
    const GridLine *first = &finder->first, *last = &finder->last_row;
    if (last->separator && last->names == last->others && !last->has_bracket)
        return last->separator;
    if (!finder->rows->legend || first->first.quoted || first->cells + first->others == 0)
        return 0;
    return last->cells + last->others && !last->first.quoted ? GAP_COMMA : 0;
}

static Status choose_separator(const Finder *finder)
{
    const GridLine *first = &finder->first;
    Layout *layout = finder->layout;
    Job *job = finder->rows->job;
    bool alone = is_blank(&finder->second) && !layout->separator && !layout->size[0].kind;
    if (first->decimal_pairs)
        return job_fail_at(job, STATUS_AMBIGUOUS, token_line(&first->first),
                           "every other comma here may be a decimal one. Write whole numbers, and "
                           "space all the commas alike.");
    if (alone && first->inner_separator == GAP_COMMA && first->decimals &&
        (first->separator & (GAP_SEMICOLON | GAP_SPACE)))
        return job_fail_at(job, STATUS_AMBIGUOUS, token_line(&first->first),
                           "this may be several rows, or one row with decimal commas. Put each "
                           "row on a line of its own, or write whole numbers.");
    layout->semicolon_rows = alone && first->separator == GAP_SEMICOLON && first->inner_separator;
    if (layout->semicolon_rows)
        layout->separator = first->inner_separator;
    else if (!layout->separator)
        layout->separator = first->separator ? first->separator : separator_of_one_word(finder);
    return STATUS_OK;
}

/* Lists of places only look like grids. */
static Status check_not_places(const Finder *finder)
{
    static const char *const firsts[] = {"x", "row", NULL};
    static const char *const seconds[] = {"y", "col", "column", NULL};
    const GridLine *names = &finder->header;
    if (finder->first.fields == 3) {
        Text text = names->words == 3
                        ? text_between(names->first.text.bytes, names->last.text.bytes)
                        : text_of("");
        char letters[3] = "";
        for (size_t i = 0, count = 0; i < text.length && count < sizeof letters; i++)
            if (is_letter(text.bytes[i]))
                letters[count++] = to_lower(text.bytes[i]);
        return grid_xyz_refuse(finder->tokens, finder->layout->separator,
                               !memcmp(letters, "xy", 3) || !memcmp(letters, "yx", 3));
    }
    if (finder->first.fields != 2 || names->words != 2 ||
        !word_is_among(names->first.text, firsts) || !word_is_among(names->last.text, seconds))
        return STATUS_OK;
    return job_fail_at(finder->rows->job, STATUS_AMBIGUOUS, token_line(&names->first),
                       "this header suggests a list of places, not the rows of a grid. If they are "
                       "rows, set `skip` to %s.",
                       decimal(names->first.line).string);
}

/* Lines that `skip` leaves out may still name the separator, or show a column of labels. */
static Status read_skipped_lines(Finder *finder)
{
    const GridSource *source = finder->source;
    if (source->options.skip)
        finder->layout->separator = named_separator(source->whole);
    return survey_aside(finder, source->lines_above, &finder->header);
}

Status grid_layout_find(GridSource *source, Tokenizer *tokens, Layout *layout)
{
    *layout = (Layout){0};
    Finder finder = {source, &source->rows, tokens, .layout = layout};
    TRY(find_last_row(&finder));
    TRY(read_skipped_lines(&finder));
    TRY(pass_titles(&finder));
    if (layout->kind != LAYOUT_TABLE)
        return STATUS_OK;
    Tokenizer at_second;
    TRY(find_second_line(&finder, &at_second));
    use_header(&finder);
    if (!source->options.has_skip) {
        TRY(find_column_numbers(&finder, &at_second));
        if (!layout->header_is_numbers && !layout->labelled)
            TRY(find_size(&finder, &at_second));
    }
    TRY(choose_separator(&finder));
    if (!source->options.has_skip && !layout->semicolon_rows)
        TRY(check_not_places(&finder));
    return finder.doubt ? grid_refuse_first_line(tokens->job, finder.doubt, "column names")
                        : STATUS_OK;
}
