/* Keeps a wide mover clear of the empty cells, and moves places off them. */
#pragma once

#include "core/oranges/terrain/moves.h"

/*
 * Empties each cell whose centre is nearer than the moves' `radius` to any point of an empty cell.
 * The terrain's targets stay marked, so they may then lie on empty cells.
 */
MUST_CHECK Status terrain_apply_radius(Job *job, Terrain *terrain, const Moves *moves);

/*
 * Moves each place on an empty cell to the nearest cell that is not empty, if the moves' `snap`
 * reaches one from centre to centre. In a tie, that is the first in reading order.
 */
MUST_CHECK Status terrain_snap(Job *job, const Terrain *terrain, const Moves *moves, Place *places,
                               size_t count);
