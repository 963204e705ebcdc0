/* Boards and cells in JSON, where they differ by the rule's number of states. */
#pragma once

#include "core/life/cells/pattern.h"
#include "server/api/value.h"
#include "server/base/json_writer.h"

/* Reads `cells` into a Pattern that has its rule. */
MUST_CHECK Status value_life_cells(Value *value, void *pattern);

/* Each writes the member that it names. */
MUST_CHECK Status write_board_of_states(Writer *writer, const Cells *cells, Rect view);
MUST_CHECK Status write_states(Writer *writer, const Pattern *pattern);
