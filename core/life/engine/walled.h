/* HashLife inside a bounded grid or a strip, for steps in which a cell could reach a wall. */
#pragma once

#include "core/life/cells/box.h"
#include "core/life/cells/cells.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/kernel.h"

typedef struct Walled Walled;

/* Borrows the kernel and the cells, which must be a tree. */
MUST_CHECK Status walled_create(Job *job, const Kernel *kernel, Cells *cells, Box grid,
                                Walled **walled);
void walled_free(Job *job, Walled *walled);

/* As hashlife_step(). The cells may have changed since the last call. */
MUST_CHECK Status walled_step(Job *job, Walled *walled, TreeStep *step);
