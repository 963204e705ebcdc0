/* The shape of a grid of oranges, and which of its cells touch. */
#pragma once

#include "core/base/bitgrid.h"

typedef struct {
    uint32_t row, col;
} Place;

typedef struct {
    bool diagonal; /* Eight neighbours, not four. */
    bool torus;
    uint8_t
        sides_needed; /* How many of the two cells beside a diagonal step must hold an orange. */
} Adjacency;

typedef struct {
    uint32_t rows, cols;
    Adjacency adjacency;
} OrangeField;

enum {
    NEIGHBORS_MAX = 8,
    FIELD_SIZE_MAX = INT32_MAX, /* So that a minute, or a source's index, fits 32 bits. */
};

/* Clockwise, so that the odd ones are diagonal and opposites differ by 4. */
typedef enum { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST } Direction;

static const int8_t direction_down[NEIGHBORS_MAX] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int8_t direction_right[NEIGHBORS_MAX] = {0, 1, 1, 1, 0, -1, -1, -1};

/* Among equally short ways back to a source, the first of these is taken: straight ones first. */
static const uint8_t preferred_directions[NEIGHBORS_MAX] = {
    NORTH, WEST, EAST, SOUTH, NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST};

/* Whether `one` comes before `other` in that order. */
static inline bool direction_is_preferred(Direction one, Direction other)
{
    static const uint8_t ranks[NEIGHBORS_MAX] = {
        [NORTH] = 0,      [WEST] = 1,       [EAST] = 2,       [SOUTH] = 3,
        [NORTH_WEST] = 4, [NORTH_EAST] = 5, [SOUTH_WEST] = 6, [SOUTH_EAST] = 7};
    return ranks[one] < ranks[other];
}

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

/* The place one step away, which may be off a bounded field. */
static inline Place field_move(OrangeField field, Place from, Direction direction)
{
    bool torus = field.adjacency.torus;
    return (Place){field_step(from.row, direction_down[direction], field.rows, torus),
                   field_step(from.col, direction_right[direction], field.cols, torus)};
}

static inline bool field_has(OrangeField field, Place place)
{
    return place.row < field.rows && place.col < field.cols;
}

static inline bool field_is_edge(OrangeField field, Place place)
{
    return place.row == 0 || place.col == 0 || place.row == field.rows - 1 ||
           place.col == field.cols - 1;
}

/* What a step adds to the index of a cell that is not on an edge. */
static inline ptrdiff_t field_offset(OrangeField field, Direction direction)
{
    return direction_down[direction] * (ptrdiff_t)field.cols + direction_right[direction];
}

static inline size_t field_direction_count(OrangeField field)
{
    return field.adjacency.diagonal ? NEIGHBORS_MAX : NEIGHBORS_MAX / 2;
}

/*
 * Lists the neighbours, whatever their sides, and returns how many there are. On a torus with a
 * side of 1 or 2 a cell may be listed twice, or as its own neighbour.
 */
size_t field_neighbors(OrangeField field, Place place, Place neighbors[static NEIGHBORS_MAX]);

/*
 * Moves the place on to the first set bit at or after it, in reading order. It may start just past
 * the end of a row. If there is none, its row becomes the grid's height.
 */
MUST_CHECK Status field_find(Job *job, const BitGrid *grid, Place *place);
