/* Shortest paths, read back from a spread that was run with `paths`. */
#pragma once

#include "core/oranges/search/spread.h"

/* Counts the cells of the path to the target, with both ends; 0 if rot did not reach it. */
MUST_CHECK Status path_measure(Job *job, const Spread *spread, Place target, size_t *length);

/* Fills in `length` places, from the target's nearest source to the target. */
MUST_CHECK Status path_trace(Job *job, const Spread *spread, Place target, size_t length,
                             Place *path);

/* Moves a place that rot reached one step towards its source. False if it is the source. */
bool path_step_back(const Spread *spread, Place *place);

/* Shortens any path of steps between neighbours to its ends and the cells where it turns. */
MUST_CHECK Status path_keep_turns(Job *job, GridGraph graph, Place *path, size_t *length);
