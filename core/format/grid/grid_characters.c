/*
 * Rows in which each character is a cell: mazes, pictures of boards, and games' levels.
 *
 * Any character may be a cell, so these do not go through the tokenizer, to which # opens a comment
 * and a quote a string. As in a table, the last row gives the form and the width, and a line above
 * the grid is left out only if it cannot be a row.
 */
#include "core/format/grid/grid_forms.h"
#include "core/format/grid/grid_line.h"

/* A line's opening tells whether it is words, so no more than this is looked at. */
enum { GLANCE = 128 };

static bool covers(const Legend *legend, char character)
{
    return legend->of_byte[(uint8_t)character].kind != CELL_UNKNOWN;
}

static bool names(const Legend *legend, char character)
{
    return legend && legend->characters.count && legend_names(legend, (Text){&character, 1});
}

static bool holds(Text text, char character)
{
    return text.length && memchr(text.bytes, character, text.length);
}

static Text take_character(Text *text)
{
    Text character = {text->bytes, MAX(text_character_length(*text), 1)};
    *text = text_between(text_end(character), text_end(*text));
    return character;
}

static bool holds_named(const Legend *legend, Text text)
{
    text.length = MIN(text.length, GLANCE);
    while (text.length)
        if (legend_names(legend, take_character(&text)))
            return true;
    return false;
}

/* Beyond ASCII, all but the blocks of symbols count as letters. */
static bool is_any_letter(Text character)
{
    return is_letter(character.bytes[0]) ||
           (character.length > 1 && !is_one_of(character.bytes[0], "\xC2\xE2\xEF\xF0"));
}

bool text_has_word(Text text, const Legend *legend)
{
    text.length = MIN(text.length, GLANCE);
    for (Text before = {0}; text.length;) {
        Text letter = take_character(&text);
        if (!is_any_letter(letter))
            before = (Text){0};
        if (!is_any_letter(letter) || (legend && legend_names(legend, letter)))
            continue;
        if (before.length && to_lower(text_end(before)[-1]) != to_lower(text_end(letter)[-1]))
            return true;
        before = letter;
    }
    return false;
}

/* Whether these digits are more likely a grid's side than a few of its cells. */
static bool is_no_row(Text digits)
{
    for (size_t i = 0; i < digits.length; i++)
        if (digits.bytes[i] > '2')
            return true;
    return text_equals(digits, "10") || text_equals(digits, "20") || text_equals(digits, "100");
}

bool text_is_date_or_size(Text text)
{
    text.length = MIN(text.length, GLANCE);
    Text first = text_take_digits(&text);
    if (first.length == 0 || first.length > 4 || text.length == 0)
        return false;
    char sign[] = {text.bytes[0], '\0'};
    Text second = text_take_prefix(&text, sign) ? text_take_digits(&text) : text_of("");
    /* 2x1 is more likely a row with a slip in it. */
    if (*sign == 'x' && second.length && text.length == 0)
        return is_no_row(first) || is_no_row(second);
    size_t last = text_take_prefix(&text, sign) ? text_take_digits(&text).length : 0;
    return is_one_of(*sign, "-/.") && second.length && last && last <= 4 && first.length + last > 2;
}

/* The symbols that need no legend */

#define PICTURE "A picture has . for a dead cell, and one of #, X, and O or * for a live one."

/* A picture keeps to one way of drawing a live cell: beside X, an O may well be a dead one. */
static const BuiltInLegend maze = {"#:empty,.:fresh,S:rotten,E:target",
                                   "A maze has # (empty), . (fresh), S (rotten) and E (a target).",
                                   CAUSE_NEEDS_LEGEND},
                           rings = {".:empty,O:fresh,o:fresh,*:fresh", PICTURE, CAUSE_NONE},
                           crosses = {".:empty,X:fresh,x:fresh", PICTURE, CAUSE_NONE},
                           hashes = {".:empty,#:fresh", PICTURE, CAUSE_NONE};

typedef struct {
    bool has_label;  /* A number opens the line. */
    bool has_number; /* One stands elsewhere, or `true` or `false` does. */
    bool has_words;
    bool has[128]; /* Each symbol that stands apart from letters and digits. */
} Sighting;

/* What follows a line's `=` and comes before its comment. */
static Text part_with_cells(Text line)
{
    static const char *const comments[] = {"//", "/*", "%", "# "};
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        const char *mark = text_find(line, comments[i]);
        Text rest = mark ? text_between(mark, text_end(line)) : text_of("");
        if (mark && (*mark != '#' || text_has_word(rest, NULL)))
            line.length -= rest.length;
    }
    const char *equals = memchr(line.bytes, '=', line.length);
    bool is_dtype = equals && equals - line.bytes >= 5 && memcmp(equals - 5, "dtype", 5) == 0;
    return equals && !is_dtype ? text_between(equals, text_end(line)) : line;
}

static Status look_for_symbols(Job *job, Text line, const char *symbols, Sighting *seen)
{
    bool is_symbol[256] = {0};
    for (; *symbols; symbols++)
        is_symbol[(uint8_t)*symbols] = true;
    bool is_first = true;
    for (const char *p = line.bytes, *end = text_end(line); p < end && !seen->has_number;) {
        const char *start = p;
        while (p < end && is_symbol[(uint8_t)*p])
            p++;
        const char *after_symbols = p;
        bool is_number = p < end && is_digit(*p) && p - start <= 1;
        seen->has_number = is_number && !is_first;
        seen->has_label |= is_number && is_first;
        while (p < end && (is_letter(*p) || is_digit(*p) || is_symbol[(uint8_t)*p]))
            p++;
        bool truth = false;
        seen->has_number |= word_as_boolean(text_between(start, p), &truth);
        is_first &= p == start;
        seen->has_words |= p > after_symbols && !is_number;
        for (const char *symbol = start; p == after_symbols && symbol < p; symbol++)
            seen->has[(uint8_t)*symbol] = true;
        TRY(job_poll(job, 8 + 2 * (uint64_t)(p - start)));
        /* The letter of an escaped line end, as JSON has it, is none. */
        p += p < end && *p == '\\' && p + 1 < end ? 2 : p == start;
    }
    return STATUS_OK;
}

/*
 * The last line that holds a number or a symbol decides. A line of # alone may be a comment, and
 * one of dots does not show how a live cell is drawn, so above those the search goes on.
 */
static Status find_symbols(Job *job, Text text, GridKind kind, const BuiltInLegend **legend)
{
    bool is_life = kind == GRID_OF_LIFE, has_dots = false;
    const char *symbols = is_life ? "#.OoXx*" : "#.SE";
    *legend = NULL;
    for (Text line; text_take_last_line(&text, &line);) {
        Sighting seen = {0};
        TRY(job_poll(job, 100 + line.length));
        TRY(look_for_symbols(job, part_with_cells(line), symbols, &seen));
        if (*legend && (seen.has_words || text_is_date_or_size(line)))
            continue; /* A title */
        bool has_symbol = false;
        for (const char *symbol = symbols + 1; *symbol; symbol++) /* All but # */
            has_symbol |= seen.has[(uint8_t)*symbol];
        if (seen.has_number || (seen.has_label && !has_symbol && !seen.has['#'])) {
            *legend = has_dots ? *legend : NULL;
            break;
        }
        has_dots |= seen.has['.'];
        if (is_life && (seen.has['O'] || seen.has['o'] || seen.has['*']))
            *legend = &rings;
        else if (is_life && (seen.has['X'] || seen.has['x']))
            *legend = &crosses;
        else if (has_symbol || (seen.has['#'] && !seen.has_label))
            *legend = is_life ? &hashes : &maze;
        if (has_symbol && *legend != &hashes)
            break;
    }
    return STATUS_OK;
}

Status grid_rows_use_symbols(GridRows *rows, Text text)
{
    const BuiltInLegend *symbols = NULL;
    if (!rows->legend || !legend_has_keys(rows->legend))
        TRY(find_symbols(rows->job, text, rows->kind, &symbols));
    return symbols ? grid_rows_use_legend(rows, symbols) : STATUS_OK;
}

/* Titles */

static bool is_cell_character(const GridRows *rows, char c)
{
    const Legend *legend = rows->legend;
    if (!legend)
        return is_digit(c) && c - '0' <= grid_rows_highest_cell(rows);
    return is_digit(c) ? covers(legend, c) : names(legend, c);
}

static size_t count_cell_characters(const GridRows *rows, Text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += is_cell_character(rows, text.bytes[i]);
    return count;
}

/* As `Input: 211` does. */
static bool ends_in_row(const GridRows *rows, Text line, size_t width)
{
    while (line.length && is_one_of(text_end(line)[-1], "\"',; "))
        line.length--;
    size_t count = 0;
    while (count < line.length && is_cell_character(rows, line.bytes[line.length - 1 - count]))
        count++;
    return count == width &&
           (count == line.length || !is_one_of(text_end(line)[-1 - (ptrdiff_t)count], "-/"));
}

static bool are_all_different(Text line)
{
    for (size_t i = 1; i < line.length; i++)
        if ((uint8_t)line.bytes[i] < 0x80 && memchr(line.bytes, line.bytes[i], i))
            return false;
    return true;
}

/* As a spreadsheet saves one that is alone on its line. */
static bool is_empty_field(Text line)
{
    return text_equals(line, "\"\"");
}

bool grid_characters_is_title(const GridRows *rows, Text line, size_t width)
{
    const Legend *legend = rows->legend;
    bool is_wide = count_characters(line) == width, has_space = holds(line, ' ');
    if (text_is_date_or_size(line))
        return !is_wide || (!holds(line, 'x') && !(legend && covers(legend, '-')));
    if (ends_in_row(rows, line, width) || word_is_missing_number(line) || is_empty_field(line))
        return false;
    /* Under `other` even letters are cells, so one word alone is a row of the wrong length. */
    if (legend && legend->other.kind)
        return !is_wide && has_space && text_has_word(line, legend);
    if (is_wide && !has_space)
        return line.length <= GLANCE && count_cell_characters(rows, line) == 0 &&
               text_has_word(line, legend) && are_all_different(line);
    if (text_has_word(line, legend))
        return true;
    /* Among digits, a name may be as short as `v2` or `n = 3`. */
    return !(legend && legend->characters.count) && !is_digit(line.bytes[0]) &&
           count_cell_characters(rows, line) < width - (width > 1 && is_wide);
}

/* Rows under a legend */

typedef struct {
    GridSource *source;
    GridRows *rows;
    const Legend *legend;
    bool spaces_are_cells;
    Token last_row; /* Its line is not known. */
    size_t width;
    Token size; /* A line `rows cols` above them. */
    bool has_title;
} Characters;

/* Where a space is no cell, it is only padding. So are tabs, and DOS's end of file. */
static Text without_padding(const Characters *reader, Text line)
{
    const char *padding = reader->spaces_are_cells ? "\t\x1A" : " \t\x1A";
    while (line.length && is_one_of(text_end(line)[-1], padding))
        line.length--;
    while (line.length && is_one_of(line.bytes[0], padding))
        line = (Text){line.bytes + 1, line.length - 1};
    return line;
}

static bool is_fence(Text line)
{
    line = text_trim(line);
    return text_starts_with(line, "```") || text_equals(line, "\"\"\"") || text_equals(line, "'''");
}

static bool is_blank(const Legend *legend, Text line)
{
    return (names(legend, ' ') ? line : text_trim(line)).length == 0;
}

/* A mark and words. Where the mark is a cell too, the words must stand clear of any others. */
static bool looks_like_comment(const Legend *legend, Text line)
{
    if (line.length == 0 || !(is_one_of(line.bytes[0], "#%;!") || text_starts_with(line, "//")))
        return false;
    char mark = line.bytes[0];
    if (text_opens_with_spreadsheet_error(line))
        return false;
    while (line.length && line.bytes[0] == mark)
        line = (Text){line.bytes + 1, line.length - 1};
    if (!text_has_word(line, legend))
        return false;
    if (text_starts_with(line, " "))
        return !covers(legend, ' ') || text_end(line)[-1] != mark;
    return !covers(legend, mark) || !holds_named(legend, line) ||
           (holds(line, ' ') && !covers(legend, ' '));
}

/* A line as wide as the rows is a comment only if it could not be a row with unknown cells. */
static bool is_comment(const Characters *reader, Text line)
{
    const Legend *legend = reader->legend;
    return looks_like_comment(legend, line) &&
           (count_characters(line) != reader->width ||
            (!legend->other.kind && (!covers(legend, line.bytes[0]) || holds(line, ' '))));
}

static Status find_last_row(Characters *reader)
{
    const Legend *legend = reader->legend;
    for (Text rest = reader->source->text, whole; text_take_last_line(&rest, &whole);) {
        TRY(job_poll(reader->rows->job, 100 + whole.length));
        Text line = without_padding(reader, whole);
        if (is_blank(legend, line) || is_fence(line) || looks_like_comment(legend, line))
            continue;
        /* Among numbers alone, spaces around a row are an indent. */
        if (!legend->characters.count && text_trim(line).length < line.length) {
            reader->spaces_are_cells = false;
            line = text_trim(line);
        }
        reader->last_row = (Token){.kind = TOKEN_WORD, .text = line, .line_start = whole.bytes};
        reader->width = count_characters(line);
        break;
    }
    return STATUS_OK;
}

/* What the lines show about spaces that only `other` covers. */
typedef struct {
    bool has_run;      /* A key's character touches another, as in `#S` and not in `-1`. */
    bool has_stranger; /* A field is not a key's character. */
    bool has_wide_gap;
} Spacing;

static void survey_spacing(const Legend *legend, Text line, Spacing *spacing)
{
    double number = 0;
    for (Text field; !spacing->has_run && text_take_field(&line, ' ', &field);) {
        bool is_single = count_characters(field) == 1;
        spacing->has_wide_gap |= field.length == 0 && line.bytes;
        spacing->has_run = count_characters(field) > 1 && holds_named(legend, field) &&
                           !word_as_real(field, &number) && !text_has_word(field, legend);
        spacing->has_stranger |= field.length && !(is_single && legend_names(legend, field));
    }
}

/* Spaces plainly part the cells if those are numbers or words, or are evenly spaced strangers. */
static bool is_in_doubt(const Legend *legend, Spacing spacing, Text row)
{
    if (spacing.has_run || (spacing.has_stranger && !spacing.has_wide_gap))
        return false;
    for (size_t i = 0; i < MIN(row.length, GLANCE); i++)
        if (is_digit(row.bytes[i]))
            return false;
    return !text_has_word(row, legend);
}

static Status refuse_spaces(Job *job, Position at)
{
    return job_fail_at(job, STATUS_AMBIGUOUS, at,
                       "each space here may be a cell that `other` covers, or may part two cells. "
                       "Give the space a key of its own, or part the cells with commas.");
}

/* The last row has spaces within it, which `other` covers. They may still part its cells. */
static Status settle_spaces(const Characters *reader, bool *are_cells)
{
    const Legend *legend = reader->legend;
    Job *job = reader->rows->job;
    Spacing spacing = {0};
    bool are_equally_long = true;
    for (Text rest = reader->source->text, line;
         !spacing.has_run && text_take_line(&rest, &line);) {
        TRY(job_poll(job, 100 + 40 * line.length));
        line = without_padding(reader, line);
        bool is_wide = count_characters(line) == reader->width;
        if (line.length == 0 || is_fence(line) || (!is_wide && text_has_word(line, legend)))
            continue;
        survey_spacing(legend, line, &spacing);
        spacing.has_run |= is_wide && (!holds(line, ' ') || text_trim(line).length == 0);
        are_equally_long &= is_wide || is_digit(line.bytes[0]);
    }
    *are_cells = spacing.has_run;
    Text row = reader->last_row.text;
    return are_equally_long && is_in_doubt(legend, spacing, row)
               ? refuse_spaces(job, text_position(reader->source->whole, row.bytes))
               : STATUS_OK;
}

/* What the lines show about bars that only `other` covers, which may be walls. */
typedef struct {
    bool has_run;   /* Between two bars stand characters that are no one cell, as in `S.|.`. */
    bool has_field; /* There stands a number, a word or a padded cell, as in `S | .`. */
} Bars;

static bool bars_may_be_cells(const Legend *legend)
{
    return legend->characters.count && legend->other.kind && !legend->words.count &&
           !legend->blank.kind;
}

static void survey_bars(const Legend *legend, Text line, Bars *bars)
{
    for (Text field; !bars->has_run && text_take_field(&line, '|', &field);) {
        if (count_characters(field) <= 1) {
            bars->has_field |= field.length && is_digit(field.bytes[0]);
            continue;
        }
        bool is_ruling = text_find(field, "--") != NULL;
        if (!is_ruling && text_trim(field).length == field.length && holds_named(legend, field) &&
            legend_word(legend, field).kind == CELL_UNKNOWN)
            bars->has_run = true;
        else
            bars->has_field = true;
    }
}

static Status judge_bars(Job *job, Bars bars, Position at, bool *are_cells)
{
    *are_cells = bars.has_run;
    if (bars.has_run || bars.has_field)
        return STATUS_OK;
    return job_fail_at(job, STATUS_AMBIGUOUS, at,
                       "each | here may be a cell that `other` covers, or may part two cells. Give "
                       "| a key of its own, or part the cells with commas.");
}

/* Whether the line has bars that part its cells. The other rows may show that they do not. */
static Status is_parted_by_bars(const Characters *reader, Text row, bool *is_parted)
{
    const Legend *legend = reader->legend;
    Job *job = reader->rows->job;
    *is_parted = legend_sees_separator(legend, row, "|");
    if (!*is_parted || !bars_may_be_cells(legend))
        return STATUS_OK;
    Bars bars = {.has_field = count_characters(row) != reader->width};
    for (Text rest = reader->source->text, line; !bars.has_run && text_take_line(&rest, &line);) {
        TRY(job_poll(job, 100 + 40 * line.length));
        line = without_padding(reader, line);
        if (count_characters(line) == reader->width && !is_fence(line))
            survey_bars(legend, line, &bars);
    }
    bool are_cells = false;
    TRY(judge_bars(job, bars, text_position(reader->source->whole, row.bytes), &are_cells));
    *is_parted = !are_cells;
    return STATUS_OK;
}

Status grid_rows_settle_separators(const GridRows *rows, const Token *row, bool *are_cells)
{
    Position at = row->line ? token_position(row) : (Position){0};
    *are_cells = false;
    if (legend_sees_separator(rows->legend, row->text, "\t,;"))
        return STATUS_OK;
    if (legend_sees_separator(rows->legend, row->text, "|")) {
        Bars bars = {0};
        survey_bars(rows->legend, row->text, &bars);
        return bars_may_be_cells(rows->legend) ? judge_bars(rows->job, bars, at, are_cells)
                                               : STATUS_OK;
    }
    Spacing spacing = {0};
    survey_spacing(rows->legend, row->text, &spacing);
    bool has_edge_space = row->text.bytes[0] == ' ' || text_end(row->text)[-1] == ' ';
    *are_cells = spacing.has_run || (has_edge_space && !spacing.has_stranger);
    return !*are_cells && is_in_doubt(rows->legend, spacing, row->text)
               ? refuse_spaces(rows->job, at)
               : STATUS_OK;
}

/* A number such as 2.5, or a word under a legend of words, alone on its line is one cell of a
 * column. */
static bool is_one_cell(const Characters *reader, Text line)
{
    const Legend *legend = reader->legend;
    double number = 0;
    if (word_as_real(line, &number))
        return (holds(line, '.') && !names(legend, '.')) ||
               (holds(line, '-') && !names(legend, '-')) ||
               (holds(line, '+') && !names(legend, '+'));
    if (is_empty_field(line))
        return !covers(legend, '"');
    line = text_trim(line);
    bool expects_words = legend->words.count && !legend->characters.count;
    return count_characters(line) > 1 && (expects_words || !legend_leaves_to_other(legend, line)) &&
           legend_word(legend, line).kind != CELL_UNKNOWN;
}

static Status decide_form(const Characters *reader, bool *is_such)
{
    const Legend *legend = reader->legend;
    Text last = reader->last_row.text;
    *is_such = reader->width && !legend_sees_separator(legend, last, "\t,;()[]{}\"'") &&
               !is_one_cell(reader, last);
    *is_such = *is_such && !(legend->blank.kind && holds(reader->source->text, '\t'));
    if (*is_such && legend_sees_separator(legend, last, "|")) {
        bool is_parted = false;
        TRY(is_parted_by_bars(reader, last, &is_parted));
        *is_such = !is_parted;
        return STATUS_OK;
    }
    if (!*is_such || !legend_sees_separator(legend, text_trim(last), " "))
        return STATUS_OK;
    *is_such = false;
    return legend->characters.count && legend->other.kind ? settle_spaces(reader, is_such)
                                                          : STATUS_OK;
}

static bool read_size(Text line, Wide size[2])
{
    Text first = text_take_digits(&line);
    Text second = line.length ? text_trim(line) : first;
    return first.length <= DIGITS_MAX && second.length <= DIGITS_MAX &&
           number_read(first, &size[0]) == NUMBER_WHOLE &&
           number_read(second, &size[1]) == NUMBER_WHOLE;
}

static bool is_size_of(Text line, size_t height, size_t width)
{
    Wide size[2];
    return read_size(line, size) && ((size[0] == (Wide)height && size[1] == (Wide)width) ||
                                     (size[0] == (Wide)width && size[1] == (Wide)height));
}

static bool can_be_row(const Characters *reader, Text line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!covers(reader->legend, line.bytes[i]))
            return false;
    return line.length == reader->width;
}

/* A size that can be a row is read as one, and is refused if it is the size of the rest. */
static Status check_size(const Characters *reader)
{
    const GridRows *rows = reader->rows;
    const Token *size = &reader->size;
    if (size->kind == TOKEN_END)
        return STATUS_OK;
    if (!can_be_row(reader, size->text))
        return is_size_of(size->text, rows->height, rows->width)
                   ? STATUS_OK
                   : grid_rows_refuse_size(rows, token_line(size));
    return holds(size->text, ' ') && is_size_of(size->text, rows->height - 1, rows->width)
               ? grid_refuse_first_line(rows->job, size->line, "the grid's size")
               : STATUS_OK;
}

/* For a line above the first row. */
static Status leave_out(Characters *reader, const Token *line, bool *is_left_out)
{
    const Legend *legend = reader->legend;
    Text text = line->text;
    Wide size[2];
    bool is_wide = count_characters(text) == reader->width;
    *is_left_out = grid_characters_is_title(reader->rows, text, reader->width);
    if (*is_left_out) {
        reader->has_title = true;
        return titles_add(reader->rows->job, reader->source->options.titles, line->line,
                          text_between(line->line_start, text_end(text)));
    }
    if (is_wide && legend->other.kind && !text_has_word(reader->last_row.text, legend) &&
        (looks_like_comment(legend, text) || text_is_date_or_size(text) ||
         (text_has_word(text, legend) && (!holds_named(legend, text) || holds(text, ' ')))))
        return grid_refuse_first_line(reader->rows->job, line->line, "a title or column names");
    if (reader->size.kind == TOKEN_END && read_size(text, size) &&
        text.bytes != reader->last_row.text.bytes) {
        reader->size = *line;
        *is_left_out = !can_be_row(reader, text);
    }
    return STATUS_OK;
}

static Status read_row(Characters *reader, Token *row)
{
    /* Padding that differs from row to row may stand for cells, so it is read as such. */
    const Token *last = &reader->last_row;
    if (row->text.bytes - row->line_start != last->text.bytes - last->line_start &&
        row->text.bytes > row->line_start)
        row->text = text_between(row->line_start, text_end(row->text));
    TRY(grid_rows_add_characters(reader->rows, row));
    return grid_rows_end_row(reader->rows, token_line(row));
}

static bool is_padding(const Characters *reader, const Token *line)
{
    if (!is_blank(reader->legend, line->text))
        return is_fence(line->text);
    /* Where spaces are cells, a blank line between rows may be a row that was trimmed. */
    bool is_between = reader->rows->height && line->line_start < reader->last_row.line_start;
    return !reader->spaces_are_cells || (!is_between && line->text.length != reader->width);
}

static Status opens_table(const Characters *reader, Text first_row, bool *is_table)
{
    *is_table =
        legend_sees_separator(reader->legend, first_row, "\t,;") || is_one_cell(reader, first_row);
    return *is_table ? STATUS_OK : is_parted_by_bars(reader, first_row, is_table);
}

/* Clears *is_such if a line above the last shows that the text is a table or a raster after all. */
static Status read_lines(Characters *reader, bool *is_such)
{
    GridRows *rows = reader->rows;
    const GridSource *source = reader->source;
    Text rest = source->text, whole;
    for (uint64_t number = source->first_line; text_take_line(&rest, &whole); number++) {
        TRY(job_poll(rows->job, 300 + whole.length));
        Token line = {TOKEN_WORD, without_padding(reader, whole), .line = number,
                      .line_start = whole.bytes};
        bool is_left_out = is_padding(reader, &line) || is_comment(reader, line.text);
        bool is_above = !is_left_out && rows->height == 0;
        if (is_above && grid_raster_is_header_line(text_trim(line.text))) {
            *is_such = false;
            return STATUS_OK;
        }
        if (is_above && !source->options.has_skip)
            TRY(leave_out(reader, &line, &is_left_out));
        if (is_left_out)
            continue;
        bool is_table = false;
        if (is_above)
            TRY(opens_table(reader, line.text, &is_table));
        if (is_table) {
            *is_such = false;
            return STATUS_OK;
        }
        TRY(read_row(reader, &line));
    }
    /* Lines of prose are no grid, though `other` covers the letters of the last. */
    if (rows->height == 0 || (rows->height == 1 && reader->has_title &&
                              text_has_word(reader->last_row.text, reader->legend) &&
                              !holds_named(reader->legend, reader->last_row.text)))
        return job_fail_at(rows->job, STATUS_MALFORMED,
                           text_position(source->whole, reader->last_row.text.bytes),
                           "%s is words like those above it, so the text holds no grid. If it is "
                           "a row, leave out the lines above it with `skip`.",
                           text_quote(reader->last_row.text).string);
    if (!holds(reader->size.text, ' '))
        TRY(grid_rows_check_not_column(rows));
    return check_size(reader);
}

Status grid_characters_read(GridSource *source, bool *is_such)
{
    GridRows *rows = &source->rows;
    Characters reader = {source, rows, rows->legend, .spaces_are_cells = covers(rows->legend, ' ')};
    Titles *titles = source->options.titles, before = titles ? *titles : (Titles){0};
    TRY(find_last_row(&reader));
    TRY(decide_form(&reader, is_such));
    if (*is_such)
        TRY(read_lines(&reader, is_such));
    if (!*is_such && titles) { /* The next reader adds its own. */
        titles->text.length = before.text.length;
        titles->line_ends = before.line_ends;
    }
    return STATUS_OK;
}
