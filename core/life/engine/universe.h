/* Many-state cells under a decision tree, as HashLife needs them. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/engine/hashlife.h"
#include "core/life/kernel/byte_kernel.h"

/* Borrows both. Each must have its tree. */
Universe state_universe(const ByteKernel *rule, Cells *cells);
