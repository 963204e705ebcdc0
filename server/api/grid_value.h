/*
 * A board or a grid in a request: JSON rows, text, or a file.
 *
 * What its cells mean depends on a rule or a legend that may come later. So it is taken where it
 * stands, and read once all options are known. Only a JSON array of plain digits, which is most
 * requests, is read on the spot.
 */
#pragma once

#include "core/format/grid/grid_text.h"
#include "server/api/options.h"

/* Starts zeroed. */
typedef struct {
    bool is_given;
    KeptValue kept;
    bool has_digits;
    CellGrid digits;
    Buffer string; /* If it is a JSON string: its text. */
    bool has_skip;
    int64_t skip;
    Titles titles; /* After the reading: the lines that were left out. */
} GivenGrid;

/* `skip`, which is read into a GivenGrid. */
extern const OptionTable grid_table;

/* Pass `has_legend` if a legend has been given already: digits are then not read on the spot. */
MUST_CHECK Status given_grid_take(Value *value, GridKind kind, bool has_legend, GivenGrid *given);

/* Adds `skip` and the way that the grid came to the options. On failure *grid is left empty. */
MUST_CHECK Status given_grid_read(GivenGrid *given, GridOptions options, GridReading *grid);

void given_grid_free(Job *job, GivenGrid *given);
