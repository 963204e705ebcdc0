/* What programming languages put around a literal's rows: names, types and constructors. */
#pragma once

#include "core/format/grid/grid_rows.h"

/* Each Token is TOKEN_END until one is found. */
typedef struct {
    Tokenizer *tokens;
    GridKind kind;
    Token sides[2]; /* The rows and columns of a type like int[2][3]. */
    Token cells;    /* The name `cells`, which in a request means pairs, not rows. */
} Notation;

/* Each passes over its part if that is next, and otherwise stays where it is. */

/* `grid =`, `Input: grid =`, `int g[2][3] =`, `let g: Vec<Vec<u8>> =` */
MUST_CHECK Status notation_skip_declaration(Notation *notation);
/* The `{grid:` of a dictionary. */
MUST_CHECK Status notation_skip_key(Notation *notation, bool *in_dictionary);
/* What comes before a bracket at this depth: `new int[]`, `[][]int`, `vec!`, `np.array`. */
MUST_CHECK Status notation_skip_type(Notation *notation, size_t depth, bool *is_call);
/* TypeScript's `as const`, after the rows. */
MUST_CHECK Status notation_skip_assertion(Notation *notation);

/* The number in a word like 1u8, 2L, 1.0f or 0x1. Any other word is returned whole. */
Text notation_bare_number(Text word);

/* Refuses rows that belie what was declared. */
MUST_CHECK Status notation_check(const Notation *notation, const GridRows *rows);
