/* A spread in which every step takes a minute: the BFS from start to end. */
#pragma once

#include "core/oranges/spread.h"

/* The search of spread_run(), which has placed the sources and started any `nearest`. */
MUST_CHECK Status bfs_spread(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread);
