/* The shape of a grid of oranges, and which of its cells touch. */
#pragma once

#include "core/base/bitgrid.h"

typedef struct {
    uint32_t row, col;
} Place;

typedef struct {
    bool diagonal; /* Eight neighbours, not four. */
    bool torus;
} Adjacency;

typedef struct {
    uint32_t rows, cols;
    Adjacency adjacency;
} OrangeField;

enum {
    NEIGHBORS_MAX = 8,
    FIELD_SIZE_MAX = INT32_MAX, /* So that a minute, or a source's index, fits 32 bits. */
};

/* Fails if the grid has more than FIELD_SIZE_MAX cells. */
MUST_CHECK Status field_of(Job *job, const BitGrid *grid, Adjacency adjacency, OrangeField *field);
Status field_fail_size(Job *job, const BitGrid *grid);

static inline size_t field_size(OrangeField field)
{
    return (size_t)field.rows * field.cols;
}

/* The place's rank in reading order. */
static inline size_t field_index(OrangeField field, Place place)
{
    return (size_t)place.row * field.cols + place.col;
}

static inline Place field_place(OrangeField field, uint32_t index)
{
    return (Place){index / field.cols, index % field.cols};
}

/* A step of -1, 0 or 1 along rows or columns. Returns `side` for one off a bounded field. */
static inline uint32_t field_step(uint32_t from, int step, uint32_t side, bool torus)
{
    int64_t to = (int64_t)from + step;
    if (to < 0)
        return torus ? side - 1 : side;
    return to == side && torus ? 0 : (uint32_t)to;
}

/*
 * Lists the neighbours, straight ones first, and returns how many there are. On a torus with a
 * side of 1 or 2 a cell may be listed twice, or as its own neighbour.
 */
size_t field_neighbors(OrangeField field, Place place, Place neighbors[static NEIGHBORS_MAX]);

/*
 * Moves the place on to the first set bit at or after it, in reading order. It may start just past
 * the end of a row. If there is none, its row becomes the grid's height.
 */
MUST_CHECK Status field_find(Job *job, const BitGrid *grid, Place *place);
