/*
 * Places in a request: by row and column, by x and y on a map, or as GeoJSON points. What two
 * numbers mean depends on `coordinates`, which may come later. So each place is kept as it was
 * given, and finds its cell once the terrain is known.
 */
#pragma once

#include "core/oranges/terrain/moves.h"
#include "server/api/value.h"

typedef enum { PLACE_UNNAMED, PLACE_ROW_COL, PLACE_X_Y, PLACE_GEOJSON } PlaceSpelling;

typedef struct {
    double first,
        second;    /* A row and a column, which count from the end if negative; or x and y. */
    double minute; /* Only a source has one. */
    PlaceSpelling spelling;
    unsigned epsg; /* What GeoJSON names in `crs`, or 0. */
} GivenPlace;

typedef struct {
    GivenPlace *items;
    size_t count, capacity;
} GivenPlaces;

/* Each appends a list of places, or the points of a GeoJSON object, to a GivenPlaces. */
MUST_CHECK ValueReader value_sources, value_targets;
/* Appends one place. */
MUST_CHECK ValueReader value_place;

bool given_places_equal(const GivenPlaces *a, const GivenPlaces *b);
bool given_places_count_from_end(const GivenPlaces *places);

typedef struct {
    Source *items;
    size_t count;
} Sources;

typedef struct {
    Place *items;
    size_t count;
} Targets;

/* Where places are looked for. */
typedef struct {
    const Terrain *terrain;
    const Moves *moves;        /* For `snap` */
    const Georeference *frame; /* NULL for rows and columns */
    bool may_mean_points; /* The request or a GeoTIFF places the grid, without `coordinates`. */
} PlaceFinder;

/* How a problem names a place: `list[3]`, or `list[3].member` if there is a member. */
typedef struct {
    const char *list, *member;
} PlaceNames;

/* Lists those given, in their order and with repeats, snapped. They may lie on empty cells. */
MUST_CHECK Status place_each(Job *job, const GivenPlaces *given, PlaceNames names,
                             PlaceFinder finder, Targets *places);
/* The same, but one on an empty cell is refused. */
MUST_CHECK Status place_sources(Job *job, const GivenPlaces *given, PlaceFinder finder,
                                Sources *sources);
/* Appends the marked cells in reading order, snapped. */
MUST_CHECK Status place_marked(Job *job, const BitGrid *marks, PlaceFinder finder, Targets *places);
/* Lists those given, and then the terrain's own in reading order, all snapped. */
MUST_CHECK Status place_targets(Job *job, const GivenPlaces *given, PlaceFinder finder,
                                Targets *targets);
