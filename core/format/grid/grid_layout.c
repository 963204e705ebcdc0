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

typedef enum {
    WORD_CELL,
    WORD_VALUE, /* No cell, but meant as one: 7, 2l1, NaN. */
    WORD_NAME,
    WORD_OTHER, /* A name, or a cell that the legend's `other` covers. */
} WordKind;

/* A comma between two digits is the weakest of separators: it may be a decimal one. */
enum { DIGIT_COMMA = GAP_EMPTY_QUOTES << 1 };
static const unsigned strongest_first[] = {GAP_SEMICOLON, GAP_BAR,   GAP_COMMA,
                                           GAP_TAB,       GAP_SPACE, DIGIT_COMMA};

/* What one line holds. */
typedef struct {
    Token first, last; /* Words */
    Token end;
    size_t words, cells, names, others; /* `names` include `others`. */
    size_t cell_fields;                 /* Cells that fill a field, unlike the 1 of `Crate 1,,`. */
    WordKind first_kind;
    bool is_literal; /* It opens one, and was read only as far as it took to know. */
    bool has_bracket;
    bool counts_up; /* The words are 0, 1, 2 and so on, perhaps after one name. */

    unsigned separator;       /* The GAP_ bit of the strongest; 0 for one word. */
    unsigned inner_separator; /* The next strongest, for `2 1; 0 1`. */
    size_t fields;            /* Spare separators aside, unless `blank` is a key. */
    bool decimals;            /* Each comma may be a decimal one, as in `2,0;1,0`. */
    bool decimal_pairs;       /* Every other comma may be, as in `2,0, 1,0`. */
} Line;

static bool has_blank_key(const GridRows *rows)
{
    return rows->legend && rows->legend->blank.kind;
}

static bool has_other_key(const GridRows *rows)
{
    return rows->legend && rows->legend->other.kind;
}

static bool is_meant_as_cell(const Token *token, const Legend *legend)
{
    static const char *const marks[] = {"nan",  "na",  "n/a", "#n/a",         "null",
                                        "none", "nil", "inf", "infinity",     "",
                                        "?",    "O",   "l",   "\xE2\x80\xA6", NULL};
    Text word = text_trim(token->text);
    if (word.length && is_one_of(word.bytes[0], "\"'")) /* Its closing quote is missing. */
        return true;
    while (word.length && is_one_of(word.bytes[0], "+."))
        word = (Text){word.bytes + 1, word.length - 1};
    if (!text_starts_with(word, "--"))
        (void)(text_take_prefix(&word, "-.") || text_take_prefix(&word, "-"));
    if (word_is_among(word, marks) || opens_with_wide_digit(word))
        return true;
    bool is_numbered = word.length > 1 && is_letter(word.bytes[0]) && is_digit(word.bytes[1]);
    if (is_numbered || text_has_word(word, legend)) /* R names its columns V1, V2 and so on. */
        return false;
    return is_digit(word.bytes[0]) ? !text_is_date_or_size(word)
                                   : legend && legend->characters.count;
}

static WordKind kind_of(const Token *word, const GridRows *rows)
{
    bool truth = false;
    if (rows->legend && legend_leaves_to_other(rows->legend, word->text))
        return WORD_OTHER;
    if (word_is_cell(word->text, rows))
        return WORD_CELL;
    return word_as_boolean(word->text, &truth) || is_meant_as_cell(word, rows->legend) ? WORD_VALUE
                                                                                       : WORD_NAME;
}

/* The survey of a line */

typedef struct {
    Line *line;
    const GridRows *rows;
    bool by_spaces; /* The table's rows are parted by spaces, so they end a field here too. */
    Token previous, before_previous;
    WordKind previous_kind;
    bool field_is_cell;                     /* So far, the current field is one cell. */
    size_t gaps[COUNT_OF(strongest_first)]; /* By their strongest separator. */
    size_t depth;
    bool has_equals;
} Survey;

/* A setting such as `rows: 2` is one field. */
static bool opens_field(const Token *token, const Token *previous, bool by_spaces)
{
    return previous->kind == TOKEN_END || token_ends_line(token) || token->gap.punctuation ||
           token->gap.tabs ||
           (by_spaces && token->gap.holds && token->kind != TOKEN_ASSIGN &&
            previous->kind != TOKEN_ASSIGN);
}

static void count_gap(Survey *survey, const Gap *gap, unsigned holds, size_t times)
{
    for (size_t rank = 0; rank < COUNT_OF(strongest_first); rank++) {
        if (holds & strongest_first[rank]) {
            survey->gaps[rank] += times * MAX(gap_count(gap, strongest_first[rank]), 1);
            return;
        }
    }
}

/* Empty fields at a line's edge count only if they are cells. One bar there is a frame. */
static void count_edge(Survey *survey, Gap gap)
{
    gap.punctuation -= (gap.holds & GAP_BAR) != 0;
    if (has_blank_key(survey->rows) && (gap.punctuation || gap.tabs))
        count_gap(survey, &gap, gap.holds, 1);
}

static bool is_digits(Text word, char highest)
{
    for (size_t i = 0; i < MIN(word.length, (size_t)DIGITS_MAX); i++)
        if (word.bytes[i] < '0' || word.bytes[i] > highest)
            return false;
    return word.length > 0;
}

static void count_inner_gaps(Survey *survey, const Token *word, size_t times)
{
    Line *line = survey->line;
    const Gap *gap = &word->gap;
    bool joins_digits = gap->holds == GAP_COMMA && gap->punctuation == 1 &&
                        is_digit(gap->start[-1]) && is_digit(gap->start[1]);
    count_gap(survey, gap, joins_digits ? DIGIT_COMMA : gap->holds, times);
    /* Without a legend, a cell's decimals can only be zeros. */
    bool is_fraction = joins_digits && is_digits(word->text, survey->rows->legend ? '9' : '0');
    line->decimal_pairs &= line->words % 2 ? is_fraction : gap->holds == (GAP_COMMA | GAP_SPACE);
    if (gap->holds & GAP_COMMA)
        line->decimals &= joins_digits && (is_fraction || word->text.bytes[0] == '0') &&
                          !(line->words > 1 && line->last.gap.holds == GAP_COMMA);
}

/* Of a line that counts up: its words, but for a name before them. */
static size_t count_numbered(const Line *line)
{
    return line->words - (line->first_kind >= WORD_NAME);
}

static void survey_word(Survey *survey, const Token *word, WordKind kind)
{
    Line *line = survey->line;
    if (line->words) {
        count_inner_gaps(survey, word, 1);
    } else {
        count_edge(survey, word->gap);
        line->first = *word;
        line->first_kind = kind;
    }
    line->cells += kind == WORD_CELL;
    line->names += kind >= WORD_NAME;
    line->others += kind == WORD_OTHER;
    if (line->counts_up && (line->words || kind < WORD_NAME))
        line->counts_up = text_equals(word->text, decimal(count_numbered(line)).string);
    line->last = *word;
    line->words++;
}

static bool continues_number(char c)
{
    return is_digit(c) || c == '.' || c == 'e' || c == '+' || c == '-';
}

/* A line may be all of a large text. Once it is plainly a row, its numbers are only counted. */
static Status count_numbers(Survey *survey, Tokenizer *tokens)
{
    Line *line = survey->line;
    const Token *word = &tokens->token;
    Text gap = text_between(word->gap.start, word->text.bytes);
    if (line->cell_fields < 4 || line->counts_up || line->decimal_pairs || word->quoted ||
        gap.length == 0 || gap.length > 2 || (word->gap.holds & GAP_COMMENT) ||
        (line->decimals && (word->gap.holds & GAP_COMMA)))
        return STATUS_OK;
    size_t count = 0;
    const char *p = tokens->next, *end = tokens->end;
    for (;; count++) {
        const char *number = p + gap.length;
        if (end - p < 3 || p[0] != gap.bytes[0] || number[-1] != text_end(gap)[-1] ||
            !is_digit(*number))
            break;
        tokens->next = p; /* The last number is left, for it may go on in any way. */
        for (p = number + 1; p < end && continues_number(*p);)
            p++;
        if (count % 1024 == 1023)
            TRY(job_poll(tokens->job, 8192));
    }
    if (count > 1) {
        count_inner_gaps(survey, word, count - 1);
        line->words += count - 1;
        line->cells += count - 1;
    }
    return STATUS_OK;
}

/* A title may hold brackets, as `Crate (north)` and `Crate (2024)` do, but none like these. */
static bool shows_literal(const Survey *survey, const Token *token, WordKind kind)
{
    const Token *previous = &survey->previous;
    if (token->kind == TOKEN_OPEN)
        return token_is(token, '{') || previous->kind == TOKEN_OPEN || survey->line->names == 0;
    if (token_ends_line(token))
        return survey->depth || (survey->line->has_bracket && survey->has_equals);
    if (token->kind != TOKEN_WORD || !survey->depth)
        return false;
    if (kind >= WORD_NAME)
        return token->quoted && token_is(previous, '[');
    return token_is(previous, '[') || token->quoted ||
           (token_is(&survey->before_previous, '(') && survey->previous_kind < WORD_NAME);
}

static void choose_separators(const Survey *survey, Line *line)
{
    size_t digit_commas = survey->gaps[COUNT_OF(strongest_first) - 1];
    line->fields = 1;
    for (size_t rank = COUNT_OF(strongest_first); rank-- > 0;) {
        if (survey->gaps[rank] == 0)
            continue;
        unsigned found = strongest_first[rank] == DIGIT_COMMA ? GAP_COMMA : strongest_first[rank];
        line->inner_separator = line->separator == found ? 0 : line->separator;
        line->separator = found;
        line->fields =
            1 + survey->gaps[rank] + (strongest_first[rank] == GAP_COMMA ? digit_commas : 0);
    }
}

/* Surveys the line that the current token opens, and moves to the first token of the next. */
static Status survey_line(Tokenizer *tokens, const GridRows *rows, bool by_spaces, Line *line)
{
    *line = (Line){.counts_up = true, .decimals = true, .decimal_pairs = true};
    Survey survey = {line, rows, .by_spaces = by_spaces};
    for (const Token *token = &tokens->token;;) {
        TRY(job_poll(tokens->job, 200));
        WordKind kind = token->kind == TOKEN_WORD ? kind_of(token, rows) : WORD_NAME;
        if (shows_literal(&survey, token, kind)) {
            *line = (Line){.is_literal = true, .has_bracket = true};
            return STATUS_OK;
        }
        bool is_new_field = opens_field(token, &survey.previous, by_spaces);
        line->cell_fields += survey.field_is_cell && is_new_field;
        survey.field_is_cell = is_new_field && kind == WORD_CELL;
        if (token_ends_line(token))
            break;
        if (token->kind == TOKEN_WORD) {
            survey_word(&survey, token, kind);
            TRY(count_numbers(&survey, tokens));
        }
        survey.depth += token->kind == TOKEN_OPEN;
        survey.depth -= token->kind == TOKEN_CLOSE && survey.depth;
        line->has_bracket |= token->kind == TOKEN_OPEN || token->kind == TOKEN_CLOSE;
        survey.has_equals |= token_is(token, '=') && survey.depth == 0;
        survey.before_previous = survey.previous;
        survey.previous = *token;
        survey.previous_kind = kind;
        TRY(tokenizer_next(tokens));
    }
    line->end = tokens->token;
    Gap edge = line->end.gap;
    edge.punctuation -= line->words == 0 && (edge.holds & GAP_BAR) && edge.punctuation > 1;
    count_edge(&survey, edge);
    line->decimal_pairs &= line->words > 2 && line->words % 2 == 0;
    choose_separators(&survey, line);
    return tokenizer_next(tokens);
}

Status grid_line_separator(Tokenizer *tokens, const GridRows *rows, unsigned *separator)
{
    Line line;
    TRY(survey_line(tokens, rows, true, &line));
    *separator = line.separator;
    return STATUS_OK;
}

static bool is_blank(const Line *line)
{
    return line->words == 0 && line->separator == 0 && !line->is_literal;
}

/* The lines above the rows */

typedef struct {
    GridSource *source;
    GridRows *rows;
    Tokenizer *tokens;
    Layout *layout;
    Line last_row;
    size_t width;       /* Of the last row; 0 if the text is no table. */
    bool has_words;     /* The last row has words that `other` covers. */
    Line header;        /* The latest line that was left out, rulings aside. */
    uint64_t doubt;     /* The number of a line that may be column names or a row; or 0. */
    Line first, second; /* The two lines from the current token on. */
    Token blank_row;    /* The end of a row of empty fields between the two. */
} Finder;

static Status survey(const Finder *finder, Tokenizer *tokens, Line *line)
{
    return survey_line(tokens, finder->rows, finder->last_row.separator == GAP_SPACE, line);
}

static size_t margin_of(const Line *line, unsigned separator)
{
    return gap_count(&line->first.gap, separator);
}

static size_t indent_of(const Token *token)
{
    return (size_t)(token->text.bytes - token->line_start);
}

/* In `Crate 7` above a row with commas, the space parts no fields. */
static size_t count_fields(const Line *line, const Line *row)
{
    return line->separator == GAP_SPACE && row->separator != GAP_SPACE ? 1 : line->fields;
}

/* Whether the header leaves room above a column of row labels, as pandas and R write it. */
static bool has_corner(const Finder *finder, const Line *header, const Line *row)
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
static bool belongs_to_header(const Finder *finder, const Line *header, const Line *line)
{
    const Line *row = &finder->last_row;
    /* Without a header, a row of -- is one of missing values. */
    if (text_starts_with(line->first.text, "--") && line->names == line->words)
        return line->words == 1 || line->separator == header->separator;
    return line->words == 1 && line->cells == 0 && indent_of(&line->first) == 0 &&
           is_letter(*line->first.line_start) && row->separator == GAP_SPACE &&
           has_corner(finder, header, row);
}

/* Surveys some lines out of turn, and keeps the last that is not blank. Their faults can wait. */
static Status survey_aside(const Finder *finder, Text lines, Line *last)
{
    Tokenizer tokens;
    Line line = {.end.kind = TOKEN_LINE_END};
    Status status =
        tokenizer_start(finder->rows->job, lines, 1, finder->tokens->marks_are_cells, &tokens);
    while (status == STATUS_OK && line.end.kind != TOKEN_END) {
        status = survey_line(&tokens, finder->rows, true, &line);
        if (status == STATUS_OK && (!is_blank(&line) || line.has_bracket) &&
            !(last->words && belongs_to_header(finder, last, &line)))
            *last = line;
    }
    return status_blames_input(status) ? STATUS_OK : status;
}

static Status find_last_row(Finder *finder)
{
    Line *row = &finder->last_row;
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
        is_new_field |= opens_field(token, &previous, finder->last_row.separator == GAP_SPACE);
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

static Status check_all_differ(const Finder *finder, const Line *line, bool *differ)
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

static Text text_of_line(const Line *line)
{
    return text_between(line->end.line_start, line->end.gap.start);
}

/* The rule, for the line at the current token. `is_last`: no other line could be the grid. */
static Status judge_line(Finder *finder, const Line *line, bool is_last, bool *is_left_out)
{
    const Line *row = &finder->last_row;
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

static void note_blank_row(const Finder *finder, const Line *line, Token *blank_row)
{
    const Gap *gap = &line->end.gap;
    bool has_fields = gap->punctuation || (gap->holds & GAP_EMPTY_QUOTES) ||
                      (gap->tabs && gap->tabs + 1 >= finder->width);
    if (is_blank(line) && has_fields && !(gap->holds & GAP_COMMENT))
        *blank_row = line->end;
}

/* MATLAB prints a matrix of large or small numbers below a line such as `1.0e+03 *`. */
static Status refuse_common_factor(const Finder *finder, const Line *line)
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
    Line *line = &finder->first;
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
    const Line *header = &finder->header, *row = &finder->last_row;
    bool has_empty_corner = margin_of(header, row->separator) > margin_of(row, row->separator);
    return header->fields - (!has_empty_corner || has_blank_key(finder->rows));
}

/* Whether the names run from the first to the last as in `a,b,c`, `V1,V2,V3` or `col 1,col 2`. */
static bool names_are_series(const Line *header)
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
    const Line *header = &finder->header, *first = &finder->first;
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
    const Line *first = &finder->first, *second = &finder->second;
    Layout *layout = finder->layout;
    if (layout->labelled || layout->named_columns == first->fields || !first->counts_up ||
        count_numbered(first) < 2 || is_blank(second))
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
    layout->named_columns = count_numbered(first);
    layout->header_is_numbers = true;
    layout->header_is_short = false;
    return drop_first_line(finder, at_second);
}

static bool is_count(Text word)
{
    return is_digits(word, '9') && word.length < DIGITS_MAX && word.bytes[0] != '0';
}

/* A first line `rows cols`, or a square's side, is a size where it cannot be a row. */
static Status find_size(Finder *finder, const Tokenizer *at_second)
{
    const Line *first = &finder->first, *second = &finder->second;
    Layout *layout = finder->layout;
    Token rows = first->first, columns = first->last;
    if (first->words == 0 || first->words > 2 || second->words == 0 || rows.gap.punctuation ||
        columns.gap.punctuation > 1 || (has_blank_key(finder->rows) && first->fields > 2))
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
    const Line *first = &finder->first, *last = &finder->last_row;
    if (last->separator && last->names == last->others && !last->has_bracket)
        return last->separator;
    if (!finder->rows->legend || first->first.quoted || first->cells + first->others == 0)
        return 0;
    return last->cells + last->others && !last->first.quoted ? GAP_COMMA : 0;
}

static Status choose_separator(const Finder *finder)
{
    const Line *first = &finder->first;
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
    const Line *names = &finder->header;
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
