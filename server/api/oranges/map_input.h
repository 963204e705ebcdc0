/* The options that lay a grid on a map, or that say how a request names places there. */
#pragma once

#include "server/api/options.h"
#include "server/api/oranges/place_input.h"
#include "server/base/json_writer.h"

typedef enum { COORDINATES_CELLS, COORDINATES_MAP } Coordinates;

/* A width, or a width and a height. */
typedef struct {
    double sides[2];
    size_t count;
} CellSize;

/* It starts zeroed. */
typedef struct {
    CellSize cell_size;
    MapPoint lower_left;
    bool degrees;
    bool has_lower_left, has_degrees, has_coordinates;
    Coordinates coordinates;
} GivenMap;

/* `cell_size`, `lower_left`, `degrees` and `coordinates` */
extern const OptionTable map_table;

/* Completes the terrain's georeference, and refuses what contradicts its file or the moves. */
MUST_CHECK Status given_map_apply(Job *job, const GivenMap *given, const Moves *moves,
                                  Terrain *terrain);

/* How the request's places are found. Its `frame` is also that of the reply's. */
PlaceFinder given_map_finder(const GivenMap *given, const Moves *moves, const Terrain *terrain);

/* Writes a member for each of those options that is in force. */
MUST_CHECK Status write_map(Writer *writer, const Georeference *map, const Georeference *frame);
