/* Turns words into cells, and gathers them row by row into a grid whose size is not yet known. */
#pragma once

#include "core/base/cause.h"
#include "core/base/number.h"
#include "core/format/grid/grid_numbers.h"
#include "core/format/grid/grid_tokens.h"
#include "core/format/grid/legend.h"
#include "core/oranges/terrain/terrain.h"

#define CELLS_OF_LIFE "A cell is 0 (dead) or 1 (alive)."
#define CELLS_OF_ORANGES "A cell is 0 (empty), 1 (fresh) or 2 (rotten)."

enum { CELLS_A_BATCH = 64 };

typedef struct {
    uint64_t *words;
    size_t capacity;
    uint64_t pending; /* The word being filled. */
} GrowingPlane;

/* Starts zeroed, but for `job`, `kind` and `legend`. */
typedef struct {
    Job *job;
    GridKind kind;
    const Legend *legend; /* NULL for the digits of `kind`. */
    Legend *own_legend;
    const char *first_row_hint; /* Optional: added to the refusal of a cell there. */
    GrowingPlane ones, twos, targets;
    double *costs;
    size_t cost_count, cost_capacity;
    Georeference georeference;
    size_t word_count;
    size_t column;        /* Cells so far in the current row. */
    size_t width, height; /* Of the finished rows. */
} GridRows;

bool word_is_cell(Text word, const GridRows *rows);
/* As East Asian keyboards type them. */
bool opens_with_wide_digit(Text word);
/* Whether it is true or false, as some language spells them. */
bool word_is_boolean(Text word);

/* Takes this legend, unless the rows have one. */
MUST_CHECK Status grid_rows_default_legend(GridRows *rows, const BuiltInLegend *legend);

/* Under a legend, each of these adds cells: at most CELLS_A_BATCH that are known; */
MUST_CHECK Status grid_rows_add_meanings(GridRows *rows, const Meaning *cells, size_t count);
/* one for each byte that it takes from the front, as far as the legend's table knows them; */
MUST_CHECK Status grid_rows_add_bytes(GridRows *rows, const Meaning table[LEGEND_TABLED],
                                      Text *bytes);
/* one for each character; */
MUST_CHECK Status grid_rows_add_characters(GridRows *rows, const Token *word);
/* and the plain numbers that follow *next, each after the separator. It stops at anything else. */
MUST_CHECK Status grid_rows_take_numbers(GridRows *rows, const char **next, const char *end,
                                         char separator);

MUST_CHECK Status grid_rows_add_cell(GridRows *rows, const Token *word);
/* Adds the current word as a cell and moves past it, and past most of those spelled like it. */
MUST_CHECK Status grid_rows_take_cells(GridRows *rows, Tokenizer *tokens);
/* Adds the cells of a word that stands for a whole row: 211, or "2 1 1" in quotes. */
MUST_CHECK Status grid_rows_add_spelled_row(GridRows *rows, const Token *word);
/* Refuses a row that is not as wide as the first. */
MUST_CHECK Status grid_rows_end_row(GridRows *rows, Position at);

/* The refusal of a cell left blank. */
Status grid_rows_refuse_blank(const GridRows *rows, const Token *after);

/* The refusal of a line above the rows that should have been their size. */
Status grid_rows_refuse_size(const GridRows *rows, Position at);

/* Ends the reading, whose status it passes on. Moves the rows into *terrain, or else frees them. */
MUST_CHECK Status grid_rows_finish(GridRows *rows, Status status, Terrain *terrain);
