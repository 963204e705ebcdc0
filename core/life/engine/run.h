/* The one way to advance a pattern. It chooses an engine, and revises that choice on the way. */
#pragma once

#include "core/life/cells/pattern.h"
#include "core/life/engine/engine.h"

/* Keeps what the engines have learnt from one advance to the next. */
typedef struct Run Run;

/*
 * Borrows the pattern, which others may only read meanwhile. Refuses a grid that the rule cannot
 * run on: see rule_needs_plain_grid(), and for B0 without a finite grid, rule_has_background().
 */
MUST_CHECK Status run_start(Job *job, Pattern *pattern, EngineChoice engine, Run **run);
/*
 * Brings the pattern's cells and generation up to date. Refuses to carry a cell beyond
 * COORDINATE_MAX. After a failure, the run and the pattern can only be freed.
 */
MUST_CHECK Status run_advance(Job *job, Run *run, uint64_t generations);
void run_free(Job *job, Run *run);

/* A whole run in one call. */
MUST_CHECK Status run_once(Job *job, Pattern *pattern, EngineChoice engine, uint64_t generations);
