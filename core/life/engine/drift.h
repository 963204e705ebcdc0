/*
 * A square drifts if four generations only move it, by one cell along a diagonal or not at all, as
 * they do gliders and still lifes. That is asked of every cell that the square decides: all but a
 * border of four.
 */
#pragma once

#include "core/base/geometry.h"
#include "core/life/kernel/kernel.h"

enum { DRIFT_PERIOD = 4 };

typedef enum { DRIFT_NW, DRIFT_NE, DRIFT_SW, DRIFT_SE, DRIFT_STILL, DRIFTS } Drift;

/* A bit for each. A square with cells only near its border may have several. */
typedef unsigned DriftSet;
enum { EVERY_DRIFT = (1 << DRIFTS) - 1 };

/* In one period. */
static inline Point drift_move(Drift drift)
{
    return drift == DRIFT_STILL ? (Point){0, 0} : (Point){drift % 2 ? 1 : -1, drift / 2 ? 1 : -1};
}

/* Each takes a node of LEAST_BRANCH_LEVEL. */
DriftSet drift_of_leaves(const Kernel *kernel, const Tree *tree, NodeId node);
/* The cells of its centre around which all drifts north. */
Leaf drift_northbound_cells(const Kernel *kernel, const Tree *tree, NodeId node);

/* Estimates what share of a store's nodes hold only gliders, of which some fly opposite ways. */
double drift_sample_store(const Kernel *kernel, const Tree *tree);
