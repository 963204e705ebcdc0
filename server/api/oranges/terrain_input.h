/*
 * What any search over oranges reads from a request: the terrain, and the moves allowed on it.
 * Options come in any order, so each is stored as given and settled afterwards.
 */
#pragma once

#include "core/oranges/search/spread.h"
#include "server/api/grid_value.h"
#include "server/api/oranges/map_input.h"
#include "server/base/json_writer.h"

/* The terrain */

/* It starts zeroed. */
typedef struct {
    GivenGrid grid;
    Legend *legend;
    bool costs;
    GivenMap map;
} GivenTerrain;

/* `grid`, `legend` and `costs`. A route also needs grid_table and map_table, for those members. */
extern const OptionTable terrain_table;

/*
 * Reads the grid, once all options are known. It takes the request's places, because blank edges
 * that would shift one of them are refused.
 */
MUST_CHECK Status given_terrain_read(GivenTerrain *given, const GivenPlaces *sources,
                                     const GivenPlaces *targets, Terrain *terrain);
/* Holds the titles above the grid against the route's options, which were read into `target`. */
MUST_CHECK Status given_terrain_check_titles(Job *job, const GivenTerrain *given,
                                             const RouteOptions route[], const void *target);
void given_terrain_free(Job *job, GivenTerrain *given);

/* The moves */

typedef enum { PRESET_NONE, PRESET_OCTILE, PRESET_RASTER } MovesPreset;

/* It starts as DEFAULT_MOVES. A preset fills in those options that are not given. */
typedef struct {
    MovesPreset preset;
    unsigned neighbors;
    unsigned hex; /* Counted from HEX_ODD_R. */
    double diagonal;
    unsigned corners;
    StepModel step;
    Topology topology;
    Unit unit;
    double radius, snap;
    bool has_neighbors, has_hex, has_diagonal, has_corners, has_step, has_unit;
} GivenMoves;

#define DEFAULT_MOVES ((GivenMoves){.neighbors = 4, .diagonal = 1, .corners = 2})

extern const OptionTable moves_table;

/* Refuses options that do not go together. */
MUST_CHECK Status given_moves_settle(Job *job, const GivenMoves *given, const GivenMap *map,
                                     Moves *moves);
/*
 * Once the terrain has its size and its place on the map: refuses moves that do not fit it, and
 * applies their radius.
 */
MUST_CHECK Status moves_fit_terrain(Job *job, const Moves *moves, Terrain *terrain);
/* The same, where rotten cells are sources: one that the radius empties is snapped, or refused. */
MUST_CHECK Status moves_fit_terrain_with_sources(Job *job, const Moves *moves, Terrain *terrain);
/* Writes a member for each of those options that is in force. */
MUST_CHECK Status write_moves(Writer *writer, const Moves *moves);
