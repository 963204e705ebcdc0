/* A board of states. Any reader of grids reads one, under a legend that makes each state a cost. */
#pragma once

#include "core/format/grid/legend.h"
#include "core/life/cells/pattern.h"
#include "core/oranges/terrain.h"

/* Rows of states, a byte a cell. A zeroed one is empty. */
typedef struct {
    uint8_t *cells;
    size_t width, height;
} StateBoard;

/* The legend refers to the rest, so this must stay in place. */
typedef struct {
    Legend *legend;
    BuiltInLegend wording;
    char sentence[sizeof(Rule){0}.name + 40];
} StateLegend;

/* The caller frees the legend, also on failure. */
MUST_CHECK Status state_legend_init(Job *job, const Rule *rule, StateLegend *states);
/* Of a grid that was read under that legend. The caller frees the cells, also on failure. */
MUST_CHECK Status state_board_of(Job *job, const Terrain *grid, StateBoard *board);

MUST_CHECK Status state_board_place(Job *job, const StateBoard *board, Point origin, Cells *cells);
