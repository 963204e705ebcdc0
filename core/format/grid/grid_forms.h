/* The three forms of a grid's text. Each reader starts at the grid and reads to the text's end. */
#pragma once

#include "core/format/grid/grid_line.h"
#include "core/format/grid/grid_rows.h"

/* What the lines above a grid held. */
typedef struct {
    GridLine header;    /* The last title; LINE_BLANK if there was none. */
    Token loose_cell;   /* The first in any title; see GridLine. */
    Token setting;      /* Likewise. */
    unsigned separator; /* The GAP_ bit that a line `sep=;` named, or 0. */
    bool may_be_joined; /* The text is one line with no end, and `curl -d` may have made it so. */
} Preamble;

MUST_CHECK Status grid_table_read(Tokenizer *tokens, const Preamble *preamble, GridRows *rows);
MUST_CHECK Status grid_literal_read(Tokenizer *tokens, GridRows *rows);

MUST_CHECK Status grid_map_detect(const Tokenizer *tokens, bool *is_map);
MUST_CHECK Status grid_map_read(Tokenizer *tokens, GridRows *rows);
