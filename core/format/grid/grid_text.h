/* Grids as people write them: tables, rows of characters, array literals, maps and rasters. */
#pragma once

#include "core/format/grid/legend.h"
#include "core/format/titles.h"
#include "core/oranges/terrain/terrain.h"

typedef struct {
    GridKind kind;
    const Legend *legend; /* NULL for 0, 1 and 2, a maze, or a picture of a board. */
    bool may_be_joined;   /* It came in a way that is known to drop line ends. */
    Titles *titles;       /* Gets the lines that were skipped as titles; or NULL. */
} GridOptions;

/* What a text held. A board is `terrain.cells.ones`, and has nothing else to free. */
typedef struct {
    Terrain terrain;
    bool is_one_long_row; /* See is_one_long_row(). */
} GridReading;

/* The text is UTF-8. Errors carry a line, and a column where one applies; *grid is then empty. */
MUST_CHECK Status grid_text_read(Job *job, Text text, GridOptions options, GridReading *grid);

/* The same for any file: it also reads images, and names a kind of file that it cannot. */
MUST_CHECK Status grid_file_read(Job *job, Text file, GridOptions options, GridReading *grid);

/* Whether a text of one row has no line end and so many cells that it was likely several rows. */
bool is_one_long_row(Text text, size_t width, size_t height);
