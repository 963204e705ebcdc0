#include "core/format/grid/grid_line.h"

#include "core/format/grid/grid_forms.h"

/* A comma between two digits is the weakest of separators: it may be a decimal one. */
enum { DIGIT_COMMA = GAP_EMPTY_QUOTES << 1 };
static const unsigned strongest_first[] = {GAP_SEMICOLON, GAP_BAR,   GAP_COMMA,
                                           GAP_TAB,       GAP_SPACE, DIGIT_COMMA};

bool word_is_missing_number(Text word)
{
    static const char *const words[] = {"nan",  "na",  "n/a", "#n/a",     "null",
                                        "none", "nil", "inf", "infinity", NULL};
    (void)text_take_prefix(&word, "-");
    return word_is_among(word, words) || text_opens_with_spreadsheet_error(word);
}

static bool is_meant_as_cell(const Token *token, const Legend *legend)
{
    static const char *const marks[] = {"", "?", "O", "l", "\xE2\x80\xA6", NULL};
    Text word = text_trim(token->text);
    if (word.length && is_one_of(word.bytes[0], "\"'")) /* Its closing quote is missing. */
        return true;
    while (word.length && is_one_of(word.bytes[0], "+."))
        word = (Text){word.bytes + 1, word.length - 1};
    if (!text_starts_with(word, "--"))
        (void)(text_take_prefix(&word, "-.") || text_take_prefix(&word, "-"));
    if (word_is_missing_number(word) || word_is_among(word, marks) || opens_with_wide_digit(word))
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

typedef struct {
    GridLine *line;
    const GridRows *rows;
    bool by_spaces;
    Token previous, before_previous;
    WordKind previous_kind;
    bool field_is_cell;                     /* So far, the current field is one cell. */
    size_t gaps[COUNT_OF(strongest_first)]; /* By their strongest separator. */
    size_t depth;
    bool has_equals;
} Survey;

bool token_opens_field(const Token *token, const Token *previous, bool by_spaces)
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
    if (grid_rows_have_blank_key(survey->rows) && (gap.punctuation || gap.tabs))
        count_gap(survey, &gap, gap.holds, 1);
}

bool word_is_digits(Text word, char highest)
{
    for (size_t i = 0; i < MIN(word.length, (size_t)DIGITS_MAX); i++)
        if (word.bytes[i] < '0' || word.bytes[i] > highest)
            return false;
    return word.length > 0;
}

static void count_inner_gaps(Survey *survey, const Token *word, size_t times)
{
    GridLine *line = survey->line;
    const Gap *gap = &word->gap;
    bool joins_digits = gap->holds == GAP_COMMA && gap->punctuation == 1 &&
                        is_digit(gap->start[-1]) && is_digit(gap->start[1]);
    count_gap(survey, gap, joins_digits ? DIGIT_COMMA : gap->holds, times);
    /* Without a legend, a cell's decimals can only be zeros. */
    bool is_fraction = joins_digits && word_is_digits(word->text, survey->rows->legend ? '9' : '0');
    line->decimal_pairs &= line->words % 2 ? is_fraction : gap->holds == (GAP_COMMA | GAP_SPACE);
    if (gap->holds & GAP_COMMA)
        line->decimals &= joins_digits && (is_fraction || word->text.bytes[0] == '0') &&
                          !(line->words > 1 && line->last.gap.holds == GAP_COMMA);
}

static void survey_word(Survey *survey, const Token *word, WordKind kind)
{
    GridLine *line = survey->line;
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
        line->counts_up = text_equals(word->text, decimal(line_count_numbered(line)).string);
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
    GridLine *line = survey->line;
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

static void choose_separators(const Survey *survey, GridLine *line)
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

Status grid_line_survey(Tokenizer *tokens, const GridRows *rows, bool by_spaces, GridLine *line)
{
    *line = (GridLine){.counts_up = true, .decimals = true, .decimal_pairs = true};
    Survey survey = {line, rows, .by_spaces = by_spaces};
    for (const Token *token = &tokens->token;;) {
        TRY(job_poll(tokens->job, 200));
        WordKind kind = token->kind == TOKEN_WORD ? kind_of(token, rows) : WORD_NAME;
        if (shows_literal(&survey, token, kind)) {
            *line = (GridLine){.is_literal = true, .has_bracket = true};
            return STATUS_OK;
        }
        bool is_new_field = token_opens_field(token, &survey.previous, by_spaces);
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
