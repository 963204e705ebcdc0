/* Shortest paths, read back from a spread that was run with `paths`. */
#pragma once

#include "core/oranges/spread.h"

/* The cells of the path to the target, both ends included; 0 if rot did not reach it. */
size_t path_length(const Spread *spread, Place target);

/* Fills in path_length() places, from the target's nearest source to the target. */
MUST_CHECK Status path_trace(Job *job, const Spread *spread, Place target, Place *path);
