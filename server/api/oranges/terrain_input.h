/*
 * What any search over oranges reads from a request: the terrain, the moves allowed on it, and
 * places in it. Options come in any order, so each is stored as given and settled afterwards.
 */
#pragma once

#include "core/oranges/search/spread.h"
#include "server/api/grid_value.h"
#include "server/base/json_writer.h"

/* Places */

/* A negative row or column counts from the end. */
typedef struct {
    int32_t row, col;
    double minute; /* Only a source has one. */
} GivenPlace;

typedef struct {
    GivenPlace *items;
    size_t count, capacity;
} GivenPlaces;

/* Each appends the items of a list to a GivenPlaces. */
MUST_CHECK ValueReader value_sources, value_targets;
/* Appends one place. */
MUST_CHECK ValueReader value_place;

bool given_places_equal(const GivenPlaces *a, const GivenPlaces *b);

typedef struct {
    Source *items;
    size_t count;
} Sources;

typedef struct {
    Place *items;
    size_t count;
} Targets;

/* How a problem names a place: `list[3]`, or `list[3].member` if there is a member. */
typedef struct {
    const char *list, *member;
} PlaceNames;

/* Lists those given, in their order and with repeats, snapped. They may lie on empty cells. */
MUST_CHECK Status place_each(Job *job, const GivenPlaces *given, PlaceNames names,
                             const Terrain *terrain, const Moves *moves, Targets *places);
/* Lists those given, in their order and with repeats, snapped. One on an empty cell is refused. */
MUST_CHECK Status place_sources(Job *job, const GivenPlaces *given, const Terrain *terrain,
                                const Moves *moves, Sources *sources);
/* Lists those given, and then the terrain's own in reading order, all snapped. */
MUST_CHECK Status place_targets(Job *job, const GivenPlaces *given, const Terrain *terrain,
                                const Moves *moves, Targets *targets);

/* The terrain */

/* A width, or a width and a height. */
typedef struct {
    double sides[2];
    size_t count;
} CellSize;

/* It starts zeroed. */
typedef struct {
    GivenGrid grid;
    Legend *legend;
    bool costs;
    CellSize cell_size;
} GivenTerrain;

/* `grid`, `legend`, `costs` and `cell_size`. A route also needs grid_table, for the `grid`. */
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
/* Gives `cell_size` to a terrain that has no place of its own, and refuses it for one that has. */
MUST_CHECK Status given_terrain_apply_cell_size(Job *job, const GivenTerrain *given,
                                                Terrain *terrain);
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
    bool has_neighbors, has_hex, has_diagonal, has_corners, has_step;
} GivenMoves;

#define DEFAULT_MOVES ((GivenMoves){.neighbors = 4, .diagonal = 1, .corners = 2})

extern const OptionTable moves_table;

/* Refuses options that do not go together. */
MUST_CHECK Status given_moves_settle(Job *job, const GivenMoves *given, Moves *moves);
/*
 * Once the terrain has its size and its place on the map: refuses moves that do not fit it, and
 * applies their radius.
 */
MUST_CHECK Status moves_fit_terrain(Job *job, const Moves *moves, Terrain *terrain);
/* The same, where rotten cells are sources: one that the radius empties is snapped, or refused. */
MUST_CHECK Status moves_fit_terrain_with_sources(Job *job, const Moves *moves, Terrain *terrain);
/* Writes a member for each of those options that is in force. */
MUST_CHECK Status write_moves(Writer *writer, const Moves *moves);
