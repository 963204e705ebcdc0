/* Grids as people write them: tables, rows of characters, array literals, maps and rasters. */
#pragma once

#include "core/format/grid/legend.h"
#include "core/format/titles.h"
#include "core/life/cells/cells.h"
#include "core/oranges/terrain/terrain.h"

/* All that bears on the reading. The caller settles it first, so that a text is read only once. */
typedef struct {
    GridKind kind;
    const Legend *legend; /* NULL for 0, 1 and 2, states, a maze, or a picture of a board. */
    unsigned states;      /* Of a board's rule; 0 counts as 2. */
    bool has_skip;
    uint64_t skip; /* How many lines stand above the first row. */
    bool is_body;  /* The text is all that was sent, as an array that was flattened would be. */
    bool may_be_joined;                     /* It came in a way that is known to drop line ends. */
    bool names_place, names_place_from_end; /* Blank edges would move such a place. */
    Titles *titles;                         /* Gets the lines that were left out; or NULL. */
} GridOptions;

/* Rows of states, a byte a cell. */
typedef struct {
    uint8_t *cells;
    size_t width, height;
} StateBoard;

/* What a text held: a terrain, whose `cells.ones` is a board of two states; or a board of more. */
typedef struct {
    Terrain terrain;
    StateBoard states;
} GridReading;

static inline void grid_reading_free(Job *job, GridReading *grid)
{
    terrain_free(job, &grid->terrain);
    job_free(job, grid->states.cells);
    grid->states = (StateBoard){0};
}

/* Where a board lies if its top-left cell is at `origin`. */
Rect grid_reading_rect(const GridReading *board, Point origin);
/* Makes cells of a board that lies there. They may take over the board's memory. */
MUST_CHECK Status grid_reading_to_cells(Job *job, GridReading *board, Point origin, Cells *cells);

/* The text is UTF-8. Errors carry a line, and a column where one applies; *grid is then empty. */
MUST_CHECK Status grid_text_read(Job *job, Text text, GridOptions options, GridReading *grid);

/* The same for any file: it also reads images, and names a kind of file that it cannot. */
MUST_CHECK Status grid_file_read(Job *job, Text file, GridOptions options, GridReading *grid);
