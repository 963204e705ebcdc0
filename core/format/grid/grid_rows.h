/* Turns words into cells, and gathers them row by row into a grid whose size is not yet known. */
#pragma once

#include "core/base/cause.h"
#include "core/base/number.h"
#include "core/format/grid/grid_text.h"
#include "core/format/grid/grid_tokens.h"

#define CELLS_OF_LIFE "A cell is 0 (dead) or 1 (alive)."
#define CELLS_OF_ORANGES "A cell is 0 (empty), 1 (fresh) or 2 (rotten)."

enum { CELLS_A_BATCH = 64 };

typedef struct {
    uint64_t *words;
    size_t capacity;
    uint64_t pending; /* The word being filled. */
} GrowingPlane;

/* What rows of characters show, if each is taken for one number. */
typedef struct {
    size_t numbers;       /* Rows that are written as one */
    size_t round_numbers; /* Those that end in 0 */
    bool has_key;         /* A key covers one of them, and no digit. */
    Token last;
} NumberColumn;

/* Starts zeroed, but for its first four members. */
typedef struct {
    Job *job;
    GridKind kind;
    const Legend *legend; /* NULL for the digits of `kind`. */
    unsigned states;      /* How many the rule has, if more than two. They go to `state_bytes`. */
    Legend *own_legend;
    bool may_be_title; /* So a refusal of the first row says what to do if it is one. */
    bool has_point, has_decimal_comma;
    Buffer state_bytes;
    GrowingPlane ones, twos, targets;
    double *costs;
    size_t cost_count, cost_capacity;
    Georeference georeference;
    NumberColumn as_numbers;
    size_t word_count;
    size_t column;        /* Cells so far in the current row. */
    size_t width, height; /* Of the finished rows. */
} GridRows;

static inline GridRows grid_rows_start(Job *job, const GridOptions *options)
{
    return (GridRows){job, options->kind, options->legend,
                      .states = options->states > 2 ? options->states : 0};
}

/* Without a legend, cells are the whole numbers from 0 to this. */
static inline int grid_rows_highest_cell(const GridRows *rows)
{
    return rows->states ? (int)rows->states - 1 : rows->kind == GRID_OF_LIFE ? 1 : 2;
}

static inline bool grid_rows_have_blank_key(const GridRows *rows)
{
    return rows->legend && rows->legend->blank.kind;
}

bool word_is_cell(Text word, const GridRows *rows);
/* As East Asian keyboards type them. */
bool opens_with_wide_digit(Text word);

/* For a grid whose size is known: takes the memory for its costs at once, if the legend has any. */
MUST_CHECK Status grid_rows_reserve(GridRows *rows, size_t cells);

/* Takes this legend, unless the rows have one. */
MUST_CHECK Status grid_rows_default_legend(GridRows *rows, const BuiltInLegend *legend);
/* Takes it in place of one without keys. Under `costs` each symbol costs 1, so that sizes count. */
MUST_CHECK Status grid_rows_use_legend(GridRows *rows, const BuiltInLegend *symbols);

/*
 * Takes the legend of a maze or of a board's picture, if the text's cells are their symbols and the
 * request's legend has no keys. `costs` alone says nothing about symbols.
 */
MUST_CHECK Status grid_rows_use_symbols(GridRows *rows, Text text);

/* For a first row in quotes, whose spaces or bars `other` covers: whether they are cells. */
MUST_CHECK Status grid_rows_settle_separators(const GridRows *rows, const Token *row,
                                              bool *are_cells);

/* Under a legend, each of these adds cells: at most CELLS_A_BATCH that are known; */
MUST_CHECK Status grid_rows_add_meanings(GridRows *rows, const Meaning *cells, size_t count);
/* one for each byte that it takes from the front, as far as the legend's table knows them; */
MUST_CHECK Status grid_rows_add_bytes(GridRows *rows, const Meaning table[LEGEND_TABLED],
                                      Text *bytes);
/* and one for each character. */
MUST_CHECK Status grid_rows_add_characters(GridRows *rows, const Token *word);
/* Without a legend, this adds a cell of a valid value. */
MUST_CHECK Status grid_rows_add_value(GridRows *rows, unsigned value);

/* May add plain numbers that follow *next, each after the separator, and move past them. */
MUST_CHECK Status grid_rows_take_numbers(GridRows *rows, const char **next, const char *end,
                                         char separator);
MUST_CHECK Status grid_rows_add_cell(GridRows *rows, const Token *word);
/* Adds the current word as a cell and moves past it, and past most of those spelled like it. */
MUST_CHECK Status grid_rows_take_cells(GridRows *rows, Tokenizer *tokens);
/* Adds the cells of a word that stands for a whole row: 211, or "2 1 1" in quotes. */
MUST_CHECK Status grid_rows_add_spelled_row(GridRows *rows, const Token *word);
/* Refuses a row that is not as wide as the first. */
MUST_CHECK Status grid_rows_end_row(GridRows *rows, Position at);

/* After the last row: refuses rows of digits that look more like one column of numbers. */
MUST_CHECK Status grid_rows_check_not_column(const GridRows *rows);

/* Adds the next cell's row and column to the latest failure, and returns that failure's status. */
Status grid_rows_name_cell(const GridRows *rows);

/* The refusal of a cell left blank. */
Status grid_rows_refuse_blank(const GridRows *rows, const Token *after);

/* The refusal of a line above the rows that should have been their size. */
Status grid_rows_refuse_size(const GridRows *rows, Position at);

/* Ends the reading, whose status it passes on. Moves the rows into *terrain, or else frees them. */
MUST_CHECK Status grid_rows_finish(GridRows *rows, Status status, Terrain *terrain);
/* The same for rows that may be of states. */
MUST_CHECK Status grid_rows_finish_reading(GridRows *rows, Status status, GridReading *grid);
