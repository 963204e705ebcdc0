/* Boards and cells in JSON, under a rule of more than two states. */
#pragma once

#include "core/format/grid/state_grid.h"
#include "core/format/titles.h"
#include "server/api/kept_value.h"
#include "server/base/json_writer.h"

/*
 * A `board` or `cells` that does not read as two-state. The rule may come later in the request, so
 * only at its end is it known whether that is the user's mistake.
 */
typedef struct {
    bool waits;
    KeptValue kept;
    Error two_state_error;
} PostponedCells;

/* Calls a reader of two-state cells. If that refuses the value, notes it and passes over it. */
MUST_CHECK Status read_or_postpone(Value *value, ValueReader *read, void *target,
                                   PostponedCells *postponed);

/* Each reads the value again, or repeats the refusal if the rule has two states. */
MUST_CHECK Status read_postponed_board(PostponedCells *postponed, const Rule *rule, Titles *titles,
                                       StateBoard *board, bool *is_one_long_row);
MUST_CHECK Status read_postponed_cells(PostponedCells *postponed, const Rule *rule, Cells *cells);

/* Each writes the member that it names. */
MUST_CHECK Status write_board_of_states(Writer *writer, const Cells *cells, Rect view);
MUST_CHECK Status write_states(Writer *writer, const Pattern *pattern);
