/* A spread that stops early, run on only the part of a large terrain that it can reach. */
#pragma once

#include "core/oranges/search/spread.h"

/*
 * Like spread_run(), for options that record no more than `times`. The spread's
 * graph and its times may be those of a window, which starts at its `origin` and holds every rotten
 * cell.
 */
MUST_CHECK Status spread_run_in_window(Job *job, Terrain *terrain, SpreadOptions options,
                                       Spread *spread);
