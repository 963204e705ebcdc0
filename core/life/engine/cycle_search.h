/*
 * Brent's search for a generation at which tiles repeat. Their cells are copied as a landmark at
 * each power of two. A cell that differed from it last time mostly still does, so most looks cost
 * nothing.
 */
#pragma once

#include "core/life/engine/byte_tile_map.h"

/* It starts zeroed. */
typedef struct {
    uint64_t age, landmark_age;
    uint64_t period; /* Once it is found. */
    Point witness;   /* The corner of the tile that differed last. */
    size_t witness_offset;
} CycleSearch;

/* Looks at the next generation. */
MUST_CHECK Status cycle_search_look(Job *job, CycleSearch *search, ByteTileMap *map);
