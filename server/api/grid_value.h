/* A board or a grid: JSON rows, or text. */
#pragma once

#include "core/base/cellgrid.h"
#include "server/api/value.h"

/* On failure *grid is left empty. */
MUST_CHECK Status value_grid(Value *value, GridKind kind, CellGrid *grid);
