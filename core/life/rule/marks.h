/*
 * History and Super: a Life-like rule whose cells carry marks. The odd states are alive and the
 * even ones dead, and the rule's table decides which a cell is next. The marks only choose among
 * the odd or the even states, except that a boundary cell kills its neighbours.
 *
 * History is the first seven states of Super, so one function serves both.
 */
#pragma once

#include "core/life/rule/rule.h"

enum { HISTORY_STATES = 7, SUPER_STATES = 26, BOUNDARY_STATE = 6 };

/* States from BOUNDARY_STATE up are rare. Adding UP_TO_RARE to one sets some of RARE_BITS. */
enum { UP_TO_RARE = 8 - BOUNDARY_STATE, RARE_BITS = 0xF8 };

/*
 * A cell's next state, if neither it nor any around it is rare. The index is its state,
 * and MARKS_LIVES more if the table makes it live.
 */
enum { MARKS_LIVES = 8 };
extern const uint8_t marks_usual_next[2 * MARKS_LIVES];

/* The next state of any cell, in rows of bytes that lie `stride` apart. */
uint8_t marks_next(const Rule *rule, const uint8_t *cell, ptrdiff_t stride);

/* Those of Golly. */
extern const uint32_t history_colours[HISTORY_STATES], super_colours[SUPER_STATES];
