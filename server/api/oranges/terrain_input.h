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

/* The moves */

typedef enum { PRESET_OCTILE, PRESET_RASTER } MovesPreset;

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
    bool has_preset, has_neighbors, has_hex, has_diagonal, has_corners, has_step, has_topology,
        has_unit;
} GivenMoves;

#define DEFAULT_MOVES ((GivenMoves){.neighbors = 4, .diagonal = 1, .corners = 2})

extern const OptionTable moves_table;

/*
 * Once the terrain has its size and its place on the map: refuses moves that do not fit it, and
 * applies their radius.
 */
MUST_CHECK Status moves_fit_terrain(Job *job, const Moves *moves, Terrain *terrain);
/* The same, where rotten cells are sources: one that the radius empties is snapped, or refused. */
MUST_CHECK Status moves_fit_terrain_with_sources(Job *job, const Moves *moves, Terrain *terrain);
/* Writes a member for each of those options that is in force. */
MUST_CHECK Status write_moves(Writer *writer, const Moves *moves);

/* Both, with the places */

/* The options that must wait until all are known. They are freed before the search begins. */
typedef struct {
    GivenTerrain terrain;
    GivenMoves moves;
    GivenPlaces sources, targets;
    Buffer transcoded;
} GivenSearch;

/*
 * Reads a route's options into `target`, of which `given` is a member. Then makes the terrain and
 * the moves of them, and refuses options that do not go together.
 */
MUST_CHECK Status given_search_read(Job *job, const Request *request, const RouteOptions route[],
                                    void *target, GivenSearch *given, Terrain *terrain,
                                    Moves *moves);
void given_search_free(Job *job, GivenSearch *given);
