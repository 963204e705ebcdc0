/* What the readers of a grid's forms share. grid_text.c chooses among them. */
#pragma once

#include "core/format/grid/grid_rows.h"

/* A text being read. */
typedef struct {
    GridOptions options;
    Text whole;
    Text text;           /* The part below the lines of `skip`. */
    uint64_t first_line; /* Its number */
    Text lines_above;    /* The last two of those lines */
    GridRows rows;
} GridSource;

/* grid_layout.c: which lines are rows, and how their cells are parted. */

typedef enum { LAYOUT_TABLE, LAYOUT_LITERAL, LAYOUT_RASTER } LayoutKind;

/* Each Token is zero where there is no such thing. */
typedef struct {
    LayoutKind kind;     /* A raster has been read already. The rest is for a table. */
    unsigned separator;  /* A GAP_ bit; 0 where each row is one word. */
    bool semicolon_rows; /* The table is one line, like `2 1; 0 1`. */
    bool labelled;       /* Each row opens with its number or name. */
    Token blank_row;     /* The end of a row of empty fields, just above the first row. */

    Token header;           /* The first of the column names */
    size_t named_columns;   /* How many there are, if they are parted as the rows are. */
    bool header_is_short;   /* By one name, so the first column may hold labels. */
    bool first_name_is_odd; /* It starts no series such as a, b, c, so it may name labels. */
    bool header_is_numbers;

    Token size[2]; /* Rows and columns, as stated above the table. */
    bool size_may_be_row;
} Layout;

/* Moves to the first row, or to the start of a literal. */
MUST_CHECK Status grid_layout_find(GridSource *source, Tokenizer *tokens, Layout *layout);

/* These read from the current token to the end of the text. */
MUST_CHECK Status grid_table_read(GridSource *source, Tokenizer *tokens, const Layout *layout);
MUST_CHECK Status grid_literal_read(Tokenizer *tokens, GridRows *rows);

/* grid_xyz.c: refuses a table of three columns from the current token on, if it is an XYZ list. */
MUST_CHECK Status grid_xyz_refuse(const Tokenizer *tokens, unsigned separator, bool names_x_and_y);

/* grid_raster.c: reads an ESRI or GRASS raster if its header opens at the current token. */
MUST_CHECK Status grid_raster_read(const Tokenizer *tokens, GridRows *rows, bool *is_raster);
/* Whether the line opens with a key that every such header has. */
bool grid_raster_is_header_line(Text line);

/* grid_map.c: reads a Moving AI map if its header opens at the current token. */
MUST_CHECK Status grid_map_read(const Tokenizer *opening, GridRows *rows, bool *is_map);

/* grid_characters.c: rows in which each character is a cell. */

/* Reads the text if it is of this form. The rows have a legend. */
MUST_CHECK Status grid_characters_read(GridSource *source, bool *is_such);
/* Whether a line is a title, if it stands above such rows of this width. */
bool grid_characters_is_title(const GridRows *rows, Text line, size_t width);

/* Whether a run of letters holds two different ones that are no keys. The legend may be NULL. */
bool text_has_word(Text text, const Legend *legend);
/* Such as 2024-01-05, 12/01/2022 or 10x20. */
bool text_is_date_or_size(Text text);

/* The refusal of a line that may be a row or something else, such as "column names". */
Status grid_refuse_first_line(Job *job, uint64_t line, const char *rival);
