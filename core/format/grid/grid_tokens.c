#include "core/format/grid/grid_tokens.h"

#include "core/base/real.h"
#include "core/base/word.h"

/* A character's class is a GAP_ bit, one of these, or 0 for the stuff of words. */
enum {
    OPEN = 1 << 8,
    CLOSE = 1 << 9,
    ASSIGN = 1 << 10,
    QUOTE = 1 << 11,
    ASIDE = 1 << 12, /* May open a comment or other decoration. */
    WIDE = 1 << 13,  /* May open one of `wide_characters`. */
    SEPARATOR = GAP_SPACE | GAP_TAB | GAP_PUNCTUATION,
    WORD_END = SEPARATOR | GAP_LINE_END | OPEN | CLOSE | ASSIGN,
};

enum { BYTES_A_POLL = 1 << 16, NUMBER_LENGTH_MAX = 128 };

/* clang-format off */
static const uint16_t classes[256] = {
    [' '] = GAP_SPACE, ['`'] = GAP_SPACE, [0x1A] = GAP_SPACE, /* Markdown's fence; DOS's Ctrl-Z */
    ['\t'] = GAP_TAB, [','] = GAP_COMMA, [';'] = GAP_SEMICOLON, ['|'] = GAP_BAR,
    ['\n'] = GAP_LINE_END, ['\r'] = GAP_LINE_END, ['\v'] = GAP_LINE_END, ['\f'] = GAP_LINE_END,
    ['('] = OPEN, ['['] = OPEN, ['{'] = OPEN, [')'] = CLOSE, [']'] = CLOSE, ['}'] = CLOSE,
    ['='] = ASSIGN, [':'] = ASSIGN, ['"'] = QUOTE, ['\''] = QUOTE,
    ['#'] = ASIDE, ['%'] = ASIDE, ['/'] = ASIDE,
    [0xC2] = WIDE, [0xE2] = WIDE, [0xE3] = WIDE, [0xEF] = WIDE,
};
/* clang-format on */

/* What word processors, web pages and East Asian keyboards put in place of ASCII. */
static const struct {
    uint32_t first, last;
    unsigned class;
} wide_characters[] = {
    {0x0085, 0x0085, GAP_LINE_END}, {0x00A0, 0x00A0, GAP_SPACE},    {0x2000, 0x200F, GAP_SPACE},
    {0x2018, 0x201F, QUOTE},        {0x2028, 0x2029, GAP_LINE_END}, {0x202F, 0x202F, GAP_SPACE},
    {0x205F, 0x2060, GAP_SPACE},    {0x3000, 0x3000, GAP_SPACE},    {0xFEFF, 0xFEFF, GAP_SPACE},
    {0xFF0C, 0xFF0C, GAP_COMMA},    {0xFF1A, 0xFF1A, ASSIGN},       {0xFF1B, 0xFF1B, GAP_SEMICOLON},
};

typedef struct {
    unsigned class;
    size_t length; /* 0 at the end of the text. */
} Character;

static Text rest(const Tokenizer *tokens)
{
    return (Text){tokens->next, (size_t)(tokens->end - tokens->next)};
}

static Character peek_wide(const Tokenizer *tokens)
{
    size_t length = text_character_length(rest(tokens));
    uint32_t code = (uint8_t)tokens->next[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (tokens->next[i] & 0x3F);
    for (size_t i = 0; length && i < COUNT_OF(wide_characters); i++)
        if (code >= wide_characters[i].first && code <= wide_characters[i].last)
            return (Character){wide_characters[i].class, length};
    return (Character){0, 1};
}

static inline Character peek(const Tokenizer *tokens)
{
    if (tokens->next == tokens->end)
        return (Character){0, 0};
    unsigned class = classes[(uint8_t)*tokens->next];
    return class == WIDE ? peek_wide(tokens) : (Character){class, 1};
}

/* Moves to the next character of one of the classes, or to the end. */
static inline Status skip_until(Tokenizer *tokens, unsigned wanted)
{
    for (;;) {
        const char *p = tokens->next, *stop = p + MIN(tokens->end - p, BYTES_A_POLL);
        while (stop - p >= 8 && (load_word(p) & 0xF8F8F8F8F8F8F8F8) == 0x3030303030303030)
            p += 8; /* Digits up to 7 */
        while (p < stop && !(classes[(uint8_t)*p] & (wanted | WIDE)))
            p++;
        TRY(job_poll(tokens->job, 16 + (uint64_t)(p - tokens->next)));
        tokens->next = p;
        Character c = peek(tokens);
        if (c.length == 0 || (c.class & wanted))
            return STATUS_OK;
        tokens->next += c.length;
    }
}

static void pass_line_end(Tokenizer *tokens, Character c)
{
    bool crlf = tokens->end - tokens->next >= 2 && memcmp(tokens->next, "\r\n", 2) == 0;
    tokens->next += crlf ? 2 : c.length;
    tokens->line++;
    tokens->line_start = tokens->next;
}

/* Three letters in a row, with only letters and spaces before them: ` a note`. */
static bool opens_with_word(Text text)
{
    size_t letters = 0;
    for (size_t i = 0; i < MIN(text.length, (size_t)16) && letters < 3; i++) {
        if (!is_letter(text.bytes[i]) && text.bytes[i] != ' ')
            break;
        letters = text.bytes[i] == ' ' ? 0 : letters + 1;
    }
    return letters == 3;
}

static bool is_in_error_name(char c)
{
    return (c >= 'A' && c <= 'Z') || is_digit(c) || c == '/' || (uint8_t)c >= 0x80;
}

bool text_opens_with_spreadsheet_error(Text text)
{
    enum { LENGTH_MIN = 3, LENGTH_MAX = 32 };
    if (!text_take_prefix(&text, "#"))
        return false;
    size_t length = 0;
    while (length < MIN(text.length, (size_t)LENGTH_MAX) && is_in_error_name(text.bytes[length]))
        length++;
    return text_starts_with(text, "N/") || text_starts_with(text, "NV") ||
           (length >= LENGTH_MIN && length < text.length && is_one_of(text.bytes[length], "!?"));
}

/* A `#` that stands for a cell, or for a column's name, opens no comment. */
bool tokenizer_sees_comment(const Tokenizer *tokens, Text text)
{
    if (text_opens_with_spreadsheet_error(text))
        return false;
    if (!text_take_prefix(&text, "#") && !text_take_prefix(&text, "%"))
        return text_starts_with(text, "//");
    if (tokens->marks_are_cells)
        return text_starts_with(text, " ") && opens_with_word(text);
    return text.length < 2 || !(classes[(uint8_t)text.bytes[0]] & GAP_PUNCTUATION) ||
           !(is_digit(text.bytes[1]) || is_letter(text.bytes[1]));
}

static Status skip_block_comment(Tokenizer *tokens)
{
    Position opening = {.line = tokens->line};
    for (tokens->next += 2; !text_starts_with(rest(tokens), "*/");) {
        TRY(job_poll(tokens->job, 8));
        Character c = peek(tokens);
        if (c.length == 0)
            return job_fail_at(tokens->job, STATUS_MALFORMED, opening,
                               "the comment that opens here is never closed.");
        if (c.class == GAP_LINE_END)
            pass_line_end(tokens, c);
        else
            tokens->next += c.length;
    }
    tokens->next += 2;
    return STATUS_OK;
}

/* Adds a comment, triple quotes or an empty pair of quotes to the gap, if one is next. */
static Status skip_aside(Tokenizer *tokens, Gap *gap)
{
    Text text = rest(tokens);
    unsigned found = GAP_COMMENT;
    if (tokenizer_sees_comment(tokens, text)) {
        TRY(skip_until(tokens, GAP_LINE_END));
    } else if (text_starts_with(text, "/*")) {
        TRY(skip_block_comment(tokens));
    } else if (text_take_prefix(&text, "\"\"\"") || text_take_prefix(&text, "'''")) {
        tokens->next = text.bytes;
    } else if (text_take_prefix(&text, "\"\"") || text_take_prefix(&text, "''")) {
        tokens->next = text.bytes;
        found = GAP_EMPTY_QUOTES;
    } else {
        found = 0;
    }
    gap->holds |= found;
    return STATUS_OK;
}

/* Passes over a line that only draws a table's frame, such as `|:--|--:|` or `+---+---+`. */
static Status skip_ruling(Tokenizer *tokens, Gap *gap)
{
    if (!text_starts_with(rest(tokens), "|") && !text_starts_with(rest(tokens), "+"))
        return STATUS_OK;
    Tokenizer ahead = *tokens;
    bool has_stroke = false; /* A lone dash may be a missing cell. */
    for (; ahead.next < ahead.end && *ahead.next && strchr("|+-=: ", *ahead.next); ahead.next++) {
        has_stroke |= strchr("-=:", *ahead.next) && strchr("-=:", ahead.next[-1]);
        TRY(job_poll(tokens->job, 16));
    }
    if (has_stroke && (ahead.next == ahead.end || peek(&ahead).class == GAP_LINE_END)) {
        tokens->next = ahead.next;
        gap->holds |= GAP_COMMENT;
    }
    return STATUS_OK;
}

static Status read_gap(Tokenizer *tokens, Gap *gap)
{
    *gap = (Gap){.start = tokens->next};
    if (tokens->next == tokens->line_start)
        TRY(skip_ruling(tokens, gap));
    for (const char *before = NULL; before != tokens->next;) {
        TRY(job_poll(tokens->job, 4));
        before = tokens->next;
        Character c = peek(tokens);
        if (c.class & SEPARATOR) {
            gap->holds |= c.class;
            gap->punctuation += (c.class & GAP_PUNCTUATION) != 0;
            gap->tabs += c.class == GAP_TAB;
            tokens->next += c.length;
        } else if (c.class == GAP_LINE_END && tokens->spans_lines) {
            gap->holds |= c.class;
            pass_line_end(tokens, c);
        } else if (c.class & (ASIDE | QUOTE)) {
            TRY(skip_aside(tokens, gap));
        }
    }
    return STATUS_OK;
}

/* Without its closing quote, the rest of the line is one word, which no cell can be. */
static Status read_quoted_word(Tokenizer *tokens, Character opening)
{
    const char *start = tokens->next;
    Character c = opening;
    do {
        tokens->next += c.length;
        TRY(skip_until(tokens, QUOTE | GAP_LINE_END));
        c = peek(tokens);
    } while (c.class == QUOTE && opening.length == 1 && *tokens->next != *start);

    Token *token = &tokens->token;
    token->quoted = c.class == QUOTE;
    token->text = text_between(start + (token->quoted ? opening.length : 0), tokens->next);
    if (token->quoted)
        tokens->next += c.length;
    return STATUS_OK;
}

/* The length of a sign that joins what follows to the word, as in `2,0` and `std::vector`. */
static size_t joint_length(const Tokenizer *tokens)
{
    const char *p = tokens->next;
    if (tokens->end - p < 2)
        return 0;
    if (p[0] == ':' && p[1] == ':')
        return 2;
    return tokens->decimal_commas && p[0] == ',' && is_digit(p[1]);
}

static Status read_word(Tokenizer *tokens)
{
    const char *start = tokens->next;
    for (size_t joint = 1; joint; tokens->next += joint) {
        TRY(skip_until(tokens, WORD_END));
        joint = joint_length(tokens);
    }
    tokens->token.text = (Text){start, (size_t)(tokens->next - start)};
    return STATUS_OK;
}

Status tokenizer_next(Tokenizer *tokens)
{
    Token *token = &tokens->token;
    TRY(read_gap(tokens, &token->gap));
    Character c = peek(tokens);
    token->text = (Text){tokens->next, c.length};
    token->quoted = false;
    token->line = tokens->line;
    token->line_start = tokens->line_start;
    if (c.length == 0) {
        token->kind = TOKEN_END;
    } else if (c.class == GAP_LINE_END) {
        token->kind = TOKEN_LINE_END;
        pass_line_end(tokens, c);
    } else if (c.class & (OPEN | CLOSE | ASSIGN)) {
        token->kind = c.class == OPEN ? TOKEN_OPEN : c.class == CLOSE ? TOKEN_CLOSE : TOKEN_ASSIGN;
        tokens->next += c.length;
    } else {
        token->kind = TOKEN_WORD;
        return c.class == QUOTE ? read_quoted_word(tokens, c) : read_word(tokens);
    }
    return STATUS_OK;
}

Status tokenizer_start(Job *job, Text text, uint64_t line, bool marks_are_cells, Tokenizer *tokens)
{
    *tokens = (Tokenizer){
        .job = job,
        .next = text.bytes,
        .end = text_end(text),
        .line = line,
        .line_start = text.bytes,
        .marks_are_cells = marks_are_cells,
    };
    return tokenizer_next(tokens);
}

Status tokenizer_allow_decimal_commas(Tokenizer *tokens)
{
    tokens->decimal_commas = true;
    if (tokens->token.kind != TOKEN_WORD || tokens->token.quoted)
        return STATUS_OK;
    tokens->next = tokens->token.text.bytes;
    return read_word(tokens);
}

Status tokenizer_skip_blank_lines(Tokenizer *tokens)
{
    while (tokens->token.kind == TOKEN_LINE_END && tokens->token.gap.punctuation == 0)
        TRY(tokenizer_next(tokens));
    return STATUS_OK;
}

bool word_is_among(Text word, const char *const *list)
{
    while (*list && !text_equals_any_case(word, *list))
        list++;
    return *list != NULL;
}

/* A word that is too long for any number comes back empty. */
static Text with_point(Text word, char pointed[NUMBER_LENGTH_MAX])
{
    word = word.length > NUMBER_LENGTH_MAX ? text_of("") : text_trim(word);
    for (size_t i = 0; i < word.length; i++)
        pointed[i] = word.bytes[i] == ',' ? '.' : word.bytes[i];
    return (Text){pointed, word.length};
}

NumberKind word_as_number(Text word, Wide *value)
{
    char pointed[NUMBER_LENGTH_MAX];
    return number_read(with_point(word, pointed), value);
}

bool word_as_real(Text word, double *value)
{
    char pointed[NUMBER_LENGTH_MAX];
    return real_read(with_point(word, pointed), value);
}

bool word_as_boolean(Text word, bool *truth)
{
    static const char *const trues[] = {"true", "np.True_", NULL};
    static const char *const falses[] = {"false", "np.False_", NULL};
    *truth = word_is_among(word, trues);
    return *truth || word_is_among(word, falses);
}

size_t count_characters(Text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += (text.bytes[i] & 0xC0) != 0x80;
    return count;
}

Position token_position(const Token *token)
{
    Text before = text_between(token->line_start, token->text.bytes);
    return (Position){token->line, 1 + count_characters(before)};
}
