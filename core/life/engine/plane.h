/* The infinite plane: four engines that take turns at one set of cells. */
#pragma once

#include "core/life/cells/square.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/kernel.h"

typedef struct Plane Plane;

/*
 * Borrows the kernel, whose rule must not have B0, and the cells, which must be a tree. With
 * `walls`, no cell lives outside that box.
 */
MUST_CHECK Status plane_create(Job *job, const Kernel *kernel, Cells *cells, const Box *walls,
                               EngineChoice engine, Plane **plane);
void plane_free(Job *job, Plane *plane);

/* Brings the cells up to date. They keep their store. */
MUST_CHECK Status plane_advance(Job *job, Plane *plane, uint64_t generations);
