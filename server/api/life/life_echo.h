/* A reply of /life that is posted back, to continue its run. */
#pragma once

#include "core/life/cells/pattern.h"
#include "server/api/options.h"

/* The members that only a reply has. */
typedef struct {
    Wide generation, population;
    Rect bounds, extent;
    bool has_generation, has_population, has_bounds, has_extent;
} LifeEcho;

/* Read into a zeroed LifeEcho. */
extern const Option life_echo_options[];

/* Refuses one of them that stands without the rest of a reply, which is more likely a slip. */
MUST_CHECK Status life_echo_check(Job *job, const LifeEcho *echo);

/* Each refuses a reply that a window cut, whose run would go on without some of its cells. */
MUST_CHECK Status life_echo_check_board(Job *job, const LifeEcho *echo, Rect board);
MUST_CHECK Status life_echo_check_cells(Job *job, const LifeEcho *echo, const Cells *cells);

/* Moves a file's cells back to the reply's `bounds`, as not every format keeps their place. */
MUST_CHECK Status life_echo_place(Job *job, const LifeEcho *echo, Cells *cells);
