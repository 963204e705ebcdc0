/* Turns words into cells, and gathers them row by row into a grid whose size is not yet known. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/base/number.h"
#include "core/format/grid/grid_tokens.h"

typedef struct {
    uint64_t *words;
    size_t capacity;
    uint64_t pending; /* The word being filled. */
} GrowingPlane;

/* Starts zeroed, but for `job` and `kind`. */
typedef struct {
    Job *job;
    GridKind kind;
    const char *first_row_hint; /* Optional: added to the refusal of a cell there. */
    GrowingPlane ones, twos;
    size_t word_count;
    size_t column;        /* Cells so far in the current row. */
    size_t width, height; /* Of the finished rows. */
} GridRows;

/* number_read(), for a word of any length, and with a comma allowed for the point. */
NumberKind word_as_number(Text word, Wide *value);
bool word_is_cell(Text word, GridKind kind);
/* As East Asian keyboards type them. */
bool opens_with_wide_digit(Text word);
/* Whether it is true or false, as some language spells them. */
bool word_is_boolean(Text word);

/* Adds `count` cells, at most 64, given as bits. */
MUST_CHECK Status grid_rows_add(GridRows *rows, uint64_t ones, uint64_t twos, unsigned count);
MUST_CHECK Status grid_rows_add_cell(GridRows *rows, const Token *word);
/* Adds the current word as a cell and moves past it, and past most of those spelled just like it.
 */
MUST_CHECK Status grid_rows_take_cells(GridRows *rows, Tokenizer *tokens);
/* Adds the cells of a word that stands for a whole row: 211, or "2 1 1" in quotes. */
MUST_CHECK Status grid_rows_add_spelled_row(GridRows *rows, const Token *word);
/* Refuses a row that is not as wide as the first. */
MUST_CHECK Status grid_rows_end_row(GridRows *rows, Position at);

/* The refusal of a cell left blank. */
Status grid_rows_refuse_blank(const GridRows *rows, const Token *after);

/* Moves the rows into the grid, which the caller frees, also on failure. */
MUST_CHECK Status grid_rows_finish(GridRows *rows, CellGrid *grid);
void grid_rows_free(GridRows *rows);
