/* Boards and cells in JSON, where they differ by the rule's number of states. */
#pragma once

#include "core/format/grid/grid_text.h"
#include "core/life/pattern.h"
#include "server/api/value.h"
#include "server/json/writer.h"

/* Reads `cells` into a Pattern that has its rule. */
MUST_CHECK Status value_life_cells(Value *value, void *pattern);

/* Puts a board's top-left cell at `origin`. It may take the board's memory. */
MUST_CHECK Status life_cells_of_board(Job *job, GridReading *board, Point origin, Cells *cells);

/* Each writes the member that it names. */
MUST_CHECK Status write_board_of_states(Writer *writer, const Cells *cells, Rect view);
MUST_CHECK Status write_states(Writer *writer, const Pattern *pattern);
