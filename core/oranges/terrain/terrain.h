/* What rot spreads over: a grid of oranges, with all else that a map or a raster says of it. */
#pragma once

#include "core/base/cellgrid.h"

/* Far above any real cost, and low enough that no sum of costs overflows. */
#define COST_MAX 1e100

/* Where a raster lies on the earth, kept as text so that it is written back digit for digit. */
typedef struct {
    /* Whole ESRI header lines, as in "xllcorner 5.5\nyllcorner 7\ncellsize 30\n"; or empty. */
    char placement[256];
    char no_data[48]; /* The number that marked an empty cell; or empty. */
    /* In the map's units, from 1e-40 to 1e40, and exactly equal if square; or both 0. */
    double cell_width, cell_height;
    double left, top; /* The outer corner of the first cell. x grows eastward, and y northward. */
    bool degrees;     /* x and y are longitude and latitude on WGS 84. */
} Georeference;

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
    *terrain = (Terrain){0};
}
