/* How rot spreads: each minute, every fresh orange beside a rotten one rots. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/oranges/field.h"

#define SPREAD_FOREVER UINT64_MAX

typedef struct {
    Adjacency adjacency;
    uint64_t until;                /* The last minute to run, or SPREAD_FOREVER. */
    bool times, nearest, timeline; /* What to record. */
    bool paths; /* Also record what path.h needs: `times`, and `nearest` for several sources. */
} SpreadOptions;

/* What `times` and `nearest` hold for a cell that rot did not reach. */
enum { SPREAD_EMPTY = -2, SPREAD_FRESH = -1 };

typedef struct {
    OrangeField field;
    uint64_t elapsed; /* The last minute in which an orange rotted. */
    uint64_t rotted, fresh;
    bool finished; /* Nothing more would have rotted. */

    /* Each array is NULL unless it was asked for. Those of cells are in reading order. */
    int32_t *times;   /* Each cell's minute, 0 for a source. */
    int32_t *nearest; /* Each cell's nearest source, as an index; a tie goes to the lowest. */
    Place *sources;   /* With `nearest`: the cells that were rotten at minute 0. */
    size_t source_count;
    int32_t *timeline; /* How many rotted in minute 1, 2, ... `elapsed`. */
} Spread;

/*
 * Runs the spread, and leaves the grid as it is at the end. On failure the grid is fit only to be
 * freed, and the spread is empty.
 */
MUST_CHECK Status spread_run(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread);
void spread_free(Job *job, Spread *spread);

/* The minutes until no orange is fresh, or -1 if one stays so. */
static inline int64_t spread_minutes(const Spread *spread)
{
    return spread->fresh ? -1 : (int64_t)spread->elapsed;
}
