/*
 * What one line of a table holds: its words, which of them are cells, and what parts them. It only
 * describes the line. grid_layout.c decides whether that makes it a row.
 */
#pragma once

#include "core/format/grid/grid_rows.h"

typedef enum {
    WORD_CELL,
    WORD_VALUE, /* No cell, but meant as one: 7, 2l1, NaN. */
    WORD_NAME,
    WORD_OTHER, /* A name, or a cell that the legend's `other` covers. */
} WordKind;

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
} GridLine;

/*
 * Surveys the line that the current token opens, and moves to the first token of the next.
 * `by_spaces`: the table's rows are parted by spaces, so they end a field here too.
 */
MUST_CHECK Status grid_line_survey(Tokenizer *tokens, const GridRows *rows, bool by_spaces,
                                   GridLine *line);

/* Of a line that counts up: its words, but for a name before them. */
static inline size_t line_count_numbered(const GridLine *line)
{
    return line->words - (line->first_kind >= WORD_NAME);
}

/* A setting such as `rows: 2` is one field. */
bool token_opens_field(const Token *token, const Token *previous, bool by_spaces);

/* What a program writes in place of a number that it lacks: NaN, n/a, #REF!. */
bool word_is_missing_number(Text word);

/* Whether the word has only digits, of which none is above `highest`. */
bool word_is_digits(Text word, char highest);
