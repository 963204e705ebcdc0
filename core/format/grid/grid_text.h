/* Grids as people write them: tables, rows of digits, array literals and Moving AI maps. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/base/text.h"

typedef struct {
    GridKind kind;
    bool sent_as_form; /* So `curl -d @file` may have joined its lines. */
} GridTextOptions;

/* The text is UTF-8. Errors carry a line, and a column where one applies; *grid is then empty. */
MUST_CHECK Status grid_text_read(Job *job, Text text, GridTextOptions options, CellGrid *grid);
