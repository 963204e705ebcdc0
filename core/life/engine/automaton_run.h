/* Advances many-state cells, choosing an engine and revising that choice on the way. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/cells/surface.h"
#include "core/life/engine/engine.h"
#include "core/life/rule/rule.h"

/* Keeps what the engines have learnt from one advance to the next. */
typedef struct AutomatonRun AutomatonRun;

/*
 * Copies the automaton and the surface. Borrows the cells, which must lie on the surface, and which
 * others may only read meanwhile. Refuses B0 unless the surface is finite. Larger than Life takes
 * only the plane, a bounded grid, or a plain torus whose sides are at least twice its range.
 */
MUST_CHECK Status automaton_run_start(Job *job, const Rule *rule, const Surface *surface,
                                      Cells *cells, EngineChoice engine, AutomatonRun **run);
/*
 * Advances the cells by at most GENERATIONS_MAX. Refuses to carry one beyond COORDINATE_MAX. After
 * a failure, the run and the cells can only be freed.
 */
MUST_CHECK Status automaton_run_advance(Job *job, AutomatonRun *run, uint64_t generations);
void automaton_run_free(Job *job, AutomatonRun *run);
