/* A finite board whose edges are joined with a twist or a shift, or as a sphere's. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/cells/surface.h"
#include "core/life/kernel/kernel.h"

/* Advances a board of the surface's size, under any rule. After a failure it is as it was. */
MUST_CHECK Status joined_advance(Job *job, const Kernel *kernel, const Surface *surface,
                                 BitGrid *board, uint64_t generations);
