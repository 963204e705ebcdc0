/* Advances a tree of cells on one surface, with every engine that can run there taking turns. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/byte_kernel.h"
#include "core/life/kernel/kernel.h"

/* A rule, and its kernel for each leaf format. */
typedef struct {
    const Rule *rule;
    Kernel bits;
    ByteKernel *bytes;
} Kernels;

/* Borrows the rule, and sets up its bit kernel if it has one. Allocates nothing. */
void kernels_init(Kernels *kernels, const Rule *rule, SimdLevel simd);
/* Call it before cells of this format run. The byte kernel is made only when it is first needed. */
MUST_CHECK Status kernels_need(Job *job, Kernels *kernels, LeafFormat format);
void kernels_free(Job *job, Kernels *kernels);

/* Whether an engine of this kind can run the rule on the surface, with leaves of that format. */
bool engine_can_run(EngineChoice kind, const Rule *rule, LeafFormat format, const Surface *surface);

typedef struct Driver Driver;

/*
 * Copies the surface. Borrows the kernels, and the cells, which must be a tree that the tiles can
 * run. If the forced engine cannot run it, the most similar one that can is forced instead.
 */
MUST_CHECK Status driver_create(Job *job, const Kernels *kernels, Cells *cells,
                                const Surface *surface, EngineChoice forced, Driver **driver);
void driver_free(Job *job, Driver *driver);

/* Brings the cells up to date. They keep their store, but any other id in it may be collected. */
MUST_CHECK Status driver_advance(Job *job, Driver *driver, uint64_t generations);
