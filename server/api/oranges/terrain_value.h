/* The grid of /oranges, and the two options that say what its values mean. */
#pragma once

#include "server/api/grid_value.h"
#include "server/api/oranges/oranges_places.h"

/* Starts zeroed. */
typedef struct {
    GivenGrid grid;
    Legend *legend;
    bool costs;
} GivenTerrain;

MUST_CHECK Status value_terrain_grid(Value *value, GivenTerrain *given);
/* A JSON object, or a list such as 0:rotten,other:fresh. */
MUST_CHECK Status value_terrain_legend(Value *value, GivenTerrain *given);
MUST_CHECK Status value_terrain_costs(Value *value, GivenTerrain *given);

/* Whether the grid is read by the same keys as this legend has. */
bool given_terrain_has_legend(Job *job, const GivenTerrain *given, const Legend *legend);

/* Reads the grid, once all options are known. Blank edges must not move the request's places. */
MUST_CHECK Status given_terrain_read(GivenTerrain *given, const GivenPlaces *sources,
                                     const GivenPlaces *targets, Terrain *terrain);
void given_terrain_free(Job *job, GivenTerrain *given);
