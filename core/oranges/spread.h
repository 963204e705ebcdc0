/*
 * How rot spreads: from the rotten oranges to the fresh ones beside them, a step at a time.
 *
 * Where every step takes a minute, that is a breadth-first search (bfs/). Costs, long diagonals,
 * corner rules and late sources make it Dijkstra's algorithm (dijkstra/). Both give a Spread.
 */
#pragma once

#include "core/oranges/field.h"
#include "core/oranges/terrain.h"

#include <math.h>

#define SPREAD_FOREVER ((double)INFINITY)

/* What a step's length is multiplied by. */
typedef enum {
    STEP_ENTER, /* The cost of the cell entered. */
    STEP_MEAN,  /* The mean of both cells' costs. */
} StepModel;

/* An orange that turns rotten at a minute from 0 to COST_MAX, unless rot gets there first. */
typedef struct {
    Place place;
    double minute;
} Source;

typedef struct {
    Adjacency adjacency;
    double until;                        /* The last minute to run, or SPREAD_FOREVER. */
    bool times, nearest, timeline, flow; /* What to record. */
    bool paths;                          /* Also record what path.h needs. */
    StepModel step;
    double diagonal_length; /* From 1 to COST_MAX; 0 stands for 1. */
    const Source *sources;  /* Besides the grid's rotten cells. None lies on an empty cell. */
    size_t source_count;
} SpreadOptions;

/* What the arrays of cells hold for one that rot did not reach. */
enum { SPREAD_EMPTY = -2, SPREAD_FRESH = -1 };

typedef struct {
    OrangeField field;
    double elapsed; /* When the last orange rotted. */
    uint64_t rotted, fresh;
    bool finished; /* Nothing more would have rotted. */

    /*
     * An array is NULL unless it was asked for, or served to make one that was. Those of cells are
     * in reading order.
     */
    int32_t *times;     /* Each cell's minute, 0 for a source, if each step takes a minute. */
    double *real_times; /* The same if not. */
    int32_t *nearest;   /* Each cell's nearest source, as an index; a tie goes to the lowest. */
    int8_t *flow;   /* The Direction of each cell's step towards it; SPREAD_FRESH at a source. */
    Place *sources; /* With `nearest`: those of the options, then the grid's in reading order. */
    size_t source_count;
    int32_t *timeline; /* How many rotted by minute 1, then by minute 2, and so on. */
    size_t timeline_length;
} Spread;

/* Makes rotten those of the options' sources that start at minute 0. spread_run() does so too. */
MUST_CHECK Status spread_place_sources(Job *job, const SpreadOptions *options, CellGrid *grid);

bool spread_has_late_sources(const SpreadOptions *options);

/* Whether the spread will have `times`, and not `real_times`. */
bool spread_has_unit_steps(const Terrain *terrain, const SpreadOptions *options);

/*
 * Runs the spread, and leaves the terrain's cells as they are at the end. On failure the terrain is
 * fit only to be freed, and the spread is empty.
 */
MUST_CHECK Status spread_run(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread);
void spread_free(Job *job, Spread *spread);

/* When the source with this index in a spread's `sources` turns rotten. */
static inline double source_minute(const SpreadOptions *options, size_t index)
{
    return index < options->source_count ? options->sources[index].minute : 0;
}

/* Whether a source is the nearest one of its own cell, which a repeated one is not. */
static inline bool spread_source_owns(const Spread *spread, size_t index)
{
    return !spread->nearest ||
           spread->nearest[field_index(spread->field, spread->sources[index])] == (int32_t)index;
}

/* The minutes until no orange is fresh, or -1 if one stays so. */
static inline double spread_minutes(const Spread *spread)
{
    return spread->fresh ? -1 : spread->elapsed;
}

/* A cell's time, of either kind; or SPREAD_EMPTY or SPREAD_FRESH. */
static inline double spread_time(const Spread *spread, size_t cell)
{
    return spread->times ? spread->times[cell] : spread->real_times[cell];
}
