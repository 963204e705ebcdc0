/* What rot spreads over: a grid of oranges, with all else that a map or a raster says of it. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/oranges/terrain/georeference.h"

/* Far above any real cost, and low enough that no sum of costs overflows. */
#define COST_MAX 1e100

/* A zeroed Terrain is a valid empty one. */
typedef struct {
    CellGrid cells; /* `ones` are fresh and `twos` rotten. */
    /*
     * NULL if every cell costs 1. Else one for each cell, empty ones too, in reading order and
     * from 0 to COST_MAX. They are doubles because a float's error would show in the times.
     */
    double *costs;
    BitGrid
        targets; /* Zeroed if there are none. Else of the cells' size; each is fresh at first. */
    Georeference georeference;
} Terrain;

static inline void terrain_free(Job *job, Terrain *terrain)
{
    cellgrid_free(job, &terrain->cells);
    job_free(job, terrain->costs);
    bitgrid_free(job, &terrain->targets);
    job_free(job, terrain->georeference.tags);
    *terrain = (Terrain){0};
}
