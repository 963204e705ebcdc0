/* Chooses how wide the buckets of Dijkstra's algorithm are. No result depends on it, only speed. */
#pragma once

#include "core/oranges/moves.h"

typedef struct {
    double width;        /* A power of two. */
    bool needs_heap;     /* Some step is shorter than that. */
    bool has_free_cells; /* Some cell costs nothing. */
} BucketPlan;

MUST_CHECK Status bucket_plan(Job *job, const Terrain *terrain, StepLengths lengths,
                              bool ties_matter, BucketPlan *plan);
