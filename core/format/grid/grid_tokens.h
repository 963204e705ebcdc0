/*
 * The one tokenizer behind every spelling of a grid.
 *
 * Separators are not tokens. Each token carries the gap before it, which says what was passed
 * over: spaces, commas, tabs, comments. A table and a literal differ only in which gaps they
 * allow where. A Tokenizer is a plain value, so looking ahead is reading from a copy.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/number.h"

#include <string.h>

/* What a gap may hold, as bits. */
enum {
    GAP_SPACE = 1 << 0,
    GAP_TAB = 1 << 1,
    GAP_COMMA = 1 << 2,
    GAP_SEMICOLON = 1 << 3,
    GAP_BAR = 1 << 4,
    GAP_LINE_END = 1 << 5, /* Only with `spans_lines`. */
    GAP_COMMENT = 1 << 6,
    GAP_EMPTY_QUOTES = 1 << 7,
    GAP_PUNCTUATION = GAP_COMMA | GAP_SEMICOLON | GAP_BAR,
};

typedef struct {
    const char *start;
    unsigned holds;
    size_t punctuation, tabs; /* How many of each. */
} Gap;

typedef enum {
    TOKEN_END,
    TOKEN_LINE_END,
    TOKEN_WORD,
    TOKEN_OPEN,   /* ( [ { */
    TOKEN_CLOSE,  /* ) ] } */
    TOKEN_ASSIGN, /* = : */
} TokenKind;

typedef struct {
    TokenKind kind;
    Text text; /* Without its quotes. */
    bool quoted;
    Gap gap;
    uint64_t line;
    const char *line_start;
} Token;

typedef struct {
    Job *job;
    Token token; /* The current one. */
    const char *next, *end;
    uint64_t line;
    const char *line_start;
    bool spans_lines;     /* A line end is part of a gap, not a token. */
    bool marks_are_cells; /* # and % open a comment only before a word. */
    bool decimal_commas;  /* A comma before a digit is part of a word. */
} Tokenizer;

/* Moves to the first token. `line` is the number of the text's first line. */
MUST_CHECK Status tokenizer_start(Job *job, Text text, uint64_t line, bool marks_are_cells,
                                  Tokenizer *tokens);
MUST_CHECK Status tokenizer_next(Tokenizer *tokens);
/* Turns `decimal_commas` on, from the current token onward. */
MUST_CHECK Status tokenizer_allow_decimal_commas(Tokenizer *tokens);
/* Moves past line ends, to the first token of a line that holds more than spaces and comments. */
MUST_CHECK Status tokenizer_skip_blank_lines(Tokenizer *tokens);
/* Whether a comment that runs to the line's end opens this text. */
bool tokenizer_sees_comment(const Tokenizer *tokens, Text text);

static inline bool token_ends_line(const Token *token)
{
    return token->kind == TOKEN_LINE_END || token->kind == TOKEN_END;
}

/* How many of a table's separators the gap holds. `separator` is a GAP_ bit. */
static inline size_t gap_count(const Gap *gap, unsigned separator)
{
    return separator == GAP_TAB ? gap->tabs : gap->punctuation;
}

/* Whether the token is this bracket or sign. */
static inline bool token_is(const Token *token, char sign)
{
    return token->kind > TOKEN_WORD && token->text.bytes[0] == sign;
}

/* Whether the word is in the list, which ends in NULL. Case is ignored. */
bool word_is_among(Text word, const char *const *list);

/* Such as #N/A, #REF! or #NAME?, in any language. It stands for a number, and is no comment. */
bool text_opens_with_spreadsheet_error(Text text);

/* number_read() and real_read(), with a comma allowed for the point, and spaces around. */
NumberKind word_as_number(Text word, Wide *value);
bool word_as_real(Text word, double *value);
/* True or false, as some language spells them. */
bool word_as_boolean(Text word, bool *truth);

size_t count_characters(Text text);
Position token_position(const Token *token);

static inline Position token_line(const Token *token)
{
    return (Position){.line = token->line};
}
