/* Small random terrains with every kind of costs and moves, for the searches' property tests. */
#pragma once

#include "tests/unit/oranges/plain_dijkstra.h"
#include "tests/unit/oranges/plain_queue.h"

typedef enum {
    COSTS_NONE,
    COSTS_DIGITS,
    COSTS_TENTHS, /* Whose sums tie on paper, but not as doubles. */
    COSTS_TINY,
    COSTS_WITH_ZEROS,
    COSTS_MOSTLY_ZERO,
    COSTS_OF_ANY_SIZE,
    COSTS_WITH_WALLS,
    COSTS_PAST_PRECISION, /* Where adding a step no longer changes a time. */
    COST_KINDS,
} CostKind;

enum { SOURCES_MAX = 6, COMBINATIONS = ADJACENCIES * 3 * 3 * 2 * 2 * 2 };

static inline size_t size_of(const Setup *setup)
{
    return setup->oranges.rows * setup->oranges.cols;
}

/* Each number below COMBINATIONS stands for one choice of the options. */
Setup any_setup(Random *random, CostKind kind, unsigned combination, Source sources[SOURCES_MAX]);
void setup_free(Setup *setup);

/* Some of them repeat a place, and some lie on the grid's own. */
void add_sources(Random *random, Setup *setup, Source sources[SOURCES_MAX]);
/* A torus where one fits, every other time. */
Adjacency any_hexagons(Random *random, const Oranges *oranges);
/* Makes it a map in degrees. The caller frees the costs, which hold its `by_row`. */
StepCosts lay_on_earth(Setup *setup);

/* The terrain needs freeing after a failure too. */
MUST_CHECK Status setup_pack(Job *job, const Setup *setup, Terrain *terrain);
