/* How long the steps between cells are. */
#pragma once

#include "core/oranges/field.h"
#include "core/oranges/terrain.h"

/* A cell is at most this many times as high as wide, or as wide as high. */
#define CELL_ASPECT_MAX 1e9

/* How long a step is, where one east or west is 1. */
typedef struct {
    double vertical, diagonal;
} StepLengths;

static inline double step_length(StepLengths lengths, Direction direction)
{
    return direction % 2 ? lengths.diagonal : direction % 4 ? 1 : lengths.vertical;
}

/*
 * The shape of the cells counts only where there are costs; else a straight step takes a minute.
 * `diagonal` is the length of a diagonal step between square cells.
 */
MUST_CHECK Status terrain_step_lengths(Job *job, const Terrain *terrain, double diagonal,
                                       StepLengths *lengths);
