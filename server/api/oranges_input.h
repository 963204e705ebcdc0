/* What a request to /oranges asks for. */
#pragma once

#include "core/oranges/spread.h"
#include "server/api/endpoint.h"

typedef enum {
    INCLUDE_GRID,
    INCLUDE_TIMES,
    INCLUDE_NEAREST,
    INCLUDE_TIMELINE,
    INCLUDE_REGIONS,
    INCLUDES,
} Include;

typedef enum { ORANGES_JSON, ORANGES_PNG, ORANGES_GIF } OrangesForm;

typedef struct {
    Place *items;
    size_t count, capacity;
} PlaceList;

typedef struct {
    CellGrid grid; /* The request's `sources` are rotten in it. */
    Adjacency adjacency;
    uint64_t until; /* SPREAD_FOREVER if none was given. */
    bool include[INCLUDES];
    PlaceList targets; /* All lie in the grid. */
    bool has_targets;
    OrangesForm form;
    unsigned scale; /* 0 if none was given. */
} OrangesInput;

/* On failure there is nothing to free. */
MUST_CHECK Status oranges_input_read(Job *job, const Request *request, OrangesInput *input);
void oranges_input_free(Job *job, OrangesInput *input);
