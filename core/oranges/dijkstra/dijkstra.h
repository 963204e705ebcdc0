/*
 * A spread whose steps take unequal times: Dijkstra's algorithm, over a queue of buckets.
 *
 * If a bucket is no wider than the cheapest step, no cell in it can hasten another. They are all
 * final, and are visited in batches and in any order. Where some steps are free, or tiny beside the
 * usual one, such buckets would be nearly all empty. Then they are made wider, and the current one
 * alone is put in order by a small heap. Either way the times are exactly the textbook's.
 *
 * Sums of doubles depend on their order: 1 + sqrt2 + 1 may differ from sqrt2 + 1 + 1 in the last
 * bit. So where a source or a direction is chosen, times that differ only so are a tie.
 */
#pragma once

#include "core/oranges/spread.h"

/* The search of spread_run(), which has placed the sources and started any `nearest`. */
MUST_CHECK Status dijkstra_spread(Job *job, Terrain *terrain, SpreadOptions options,
                                  Spread *spread);
