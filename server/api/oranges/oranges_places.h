/* `sources`, `targets` and `cell_size`: read as they come, and placed once the grid is known. */
#pragma once

#include "core/oranges/search/spread.h"
#include "server/api/value.h"

/* A negative row or column counts from the end. */
typedef struct {
    int32_t row, col;
    double minute; /* Of a source. */
} GivenPlace;

typedef struct {
    GivenPlace *items;
    size_t count, capacity;
} GivenPlaces;

/* Each adds the items of a list. */
MUST_CHECK Status value_sources(Value *value, GivenPlaces *sources);
MUST_CHECK Status value_targets(Value *value, GivenPlaces *targets);

bool given_places_equal(const GivenPlaces *a, const GivenPlaces *b);

typedef struct {
    Source *items;
    size_t count;
} Sources;

/* Lists those given, in their order and with repeats. One on an empty cell is refused. */
MUST_CHECK Status place_sources(Job *job, const GivenPlaces *given, const CellGrid *grid,
                                Sources *sources);

typedef struct {
    Place *items;
    size_t count;
} Targets;

/* Lists those given, and then the terrain's own in reading order. */
MUST_CHECK Status place_targets(Job *job, const GivenPlaces *given, const Terrain *terrain,
                                Targets *targets);

/* A width, or a width and a height. */
typedef struct {
    double sides[2];
    size_t count;
} CellSize;

MUST_CHECK Status value_cell_size(Value *value, CellSize *size);
/* Gives the size, if there is one, to a grid that has no place of its own. */
MUST_CHECK Status place_cell_size(Job *job, CellSize size, Georeference *georeference);
