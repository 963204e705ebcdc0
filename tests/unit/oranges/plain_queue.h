/* The oracle for the oranges: a queue of single cells, which shares no code with the core. */
#pragma once

#include "core/oranges/search/regions.h"
#include "core/oranges/search/spread.h"
#include "tests/support/oranges.h"

typedef struct {
    int32_t *times, *nearest; /* As in a Spread. */
    int32_t *timeline;
    uint64_t elapsed, rotted, fresh;
    bool finished;
} PlainSpread;

PlainSpread plain_spread(const Oranges *oranges, Adjacency adjacency, double until);
void plain_spread_free(PlainSpread *spread);

/* Finds the region of the first fresh cell at or after index *from, and empties it. */
bool plain_take_region(Oranges *oranges, Adjacency adjacency, size_t *from, Region *region);

bool plain_cells_touch(const Oranges *oranges, Adjacency adjacency, Place a, Place b);

/* A grid of any shape and texture, and each of the four adjacencies in turn. */
Oranges any_oranges(Random *random);
Adjacency nth_adjacency(int n);
enum { ADJACENCIES = 4 };
