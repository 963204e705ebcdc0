/*
 * How rot moves from cell to cell. The searches, the paths and the regions all take it from here.
 *
 * Moves is what a request chooses. Applied to a terrain, it gives the two halves of a weighted
 * graph:
 *
 * - A GridGraph says where a step in each direction leads, and whether the corner rule allows it.
 * - StepCosts says how long that step takes: its length, times the cost of the cells at its ends.
 *
 * Hexagons lie in rows and columns too, with every other line shifted by half a cell. So a
 * hexagon's neighbours are six of the eight cells around it, and which six depends on its line.
 *
 * The functions here handle any cell, one step at a time. The searches' vector loops do the same
 * for many cells at once, and the tests hold them to a plain search.
 */
#pragma once

#include "core/oranges/terrain/places.h"
#include "core/oranges/terrain/terrain.h"

/* Clockwise, so that the odd ones are diagonal and opposites differ by 4. */
typedef enum { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST } Direction;

enum { NEIGHBORS_MAX = 8 };

static const int8_t direction_down[NEIGHBORS_MAX] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int8_t direction_right[NEIGHBORS_MAX] = {0, 1, 1, 1, 0, -1, -1, -1};

/* Among equally short ways back to a source, the first of these is taken: straight ones first. */
static const uint8_t preferred_directions[NEIGHBORS_MAX] = {
    NORTH, WEST, EAST, SOUTH, NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST};

/* Whether `one` comes before `other` in `preferred_directions`. */
static inline bool direction_is_preferred(Direction one, Direction other)
{
    static const uint8_t ranks[NEIGHBORS_MAX] = {
        [NORTH] = 0,      [WEST] = 1,       [EAST] = 2,       [SOUTH] = 3,
        [NORTH_WEST] = 4, [NORTH_EAST] = 5, [SOUTH_WEST] = 6, [SOUTH_EAST] = 7};
    return ranks[one] < ranks[other];
}

static inline Direction direction_opposite(Direction direction)
{
    return direction ^ SOUTH;
}

/* Which rows of hexagons are shifted right, or which columns down. */
typedef enum { HEX_NONE, HEX_ODD_R, HEX_EVEN_R, HEX_ODD_Q, HEX_EVEN_Q } HexLayout;

enum { HEX_NEIGHBORS = 6 };

static inline bool hex_shifts_rows(HexLayout hex)
{
    return hex == HEX_ODD_R || hex == HEX_EVEN_R;
}

static inline bool hex_is_shifted(HexLayout hex, Place place)
{
    return (hex_shifts_rows(hex) ? place.row : place.col) % 2 ==
           (hex == HEX_ODD_R || hex == HEX_ODD_Q);
}

/* The directions of a hexagon's neighbours: clockwise as drawn, from the first at or after north.
 */
static inline const uint8_t *hex_directions(HexLayout hex, Place place)
{
    static const uint8_t of_rows[2][HEX_NEIGHBORS] = {
        {NORTH, EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST},
        {NORTH_EAST, EAST, SOUTH_EAST, SOUTH, WEST, NORTH}};
    static const uint8_t of_columns[2][HEX_NEIGHBORS] = {
        {NORTH, NORTH_EAST, EAST, SOUTH, WEST, NORTH_WEST},
        {NORTH, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST}};
    return (hex_shifts_rows(hex) ? of_rows : of_columns)[hex_is_shifted(hex, place)];
}

/* Which cells are neighbours. */
typedef struct {
    bool diagonal; /* Eight neighbours, not four. */
    bool torus;
    /* The corner rule: how many of the two cells beside a diagonal step must hold an orange. */
    uint8_t sides_needed;
    uint8_t hex; /* A HexLayout. With hexagons, `diagonal` and `sides_needed` are 0. */
} Adjacency;

/* What a step's length is multiplied by. */
typedef enum {
    STEP_ENTER, /* The cost of the cell entered. */
    STEP_MEAN,  /* The mean of both cells' costs. */
} StepModel;

/* What a cost is paid for, and what `radius` and `snap` count in. */
typedef enum {
    UNIT_CELL, /* A cell's width. */
    UNIT_MAP,  /* One unit of the map's coordinates, or a metre if they are degrees. */
} Unit;

/* A zeroed one is the usual puzzle: four neighbours, in a bounded grid. */
typedef struct {
    Adjacency adjacency;
    StepModel step;
    double diagonal_length; /* Between square cells. From 1 to COST_MAX; 0 stands for 1. */
    Unit unit;
    double radius, snap; /* The searches ignore these: see clearance.h. No hexagon has a radius. */
} Moves;

/* Whether every step to a neighbour that holds an orange is allowed, and takes one minute. */
bool moves_are_uniform(const Moves *moves, const Terrain *terrain);

/* The cells of a grid as vertices, and the steps between neighbours as edges. */
typedef struct {
    uint32_t rows, cols;
    Adjacency adjacency;
} GridGraph;

/* Fails if the grid has more than PLACES_MAX cells, or if hexagons do not fit around its torus. */
MUST_CHECK Status graph_of(Job *job, const BitGrid *grid, Adjacency adjacency, GridGraph *graph);
/* Refuses the grid as too large. */
Status graph_fail_size(Job *job, const BitGrid *grid);

static inline size_t graph_size(GridGraph graph)
{
    return (size_t)graph.rows * graph.cols;
}

/* The place's index in reading order. */
static inline size_t graph_index(GridGraph graph, Place place)
{
    return (size_t)place.row * graph.cols + place.col;
}

static inline Place graph_place(GridGraph graph, uint32_t index)
{
    return (Place){index / graph.cols, index % graph.cols};
}

/* Moves a row or a column by -1, 0 or 1. Returns `side` if that leaves a bounded grid. */
static inline uint32_t step_along_axis(uint32_t from, int step, uint32_t side, bool torus)
{
    int64_t to = (int64_t)from + step;
    if (to < 0)
        return torus ? side - 1 : side;
    return to == side && torus ? 0 : (uint32_t)to;
}

/* The place one step away, which may be off a bounded grid. */
static inline Place graph_move(GridGraph graph, Place from, Direction direction)
{
    bool torus = graph.adjacency.torus;
    return (Place){step_along_axis(from.row, direction_down[direction], graph.rows, torus),
                   step_along_axis(from.col, direction_right[direction], graph.cols, torus)};
}

static inline bool graph_has(GridGraph graph, Place place)
{
    return place.row < graph.rows && place.col < graph.cols;
}

static inline bool graph_is_border(GridGraph graph, Place place)
{
    return place.row == 0 || place.col == 0 || place.row == graph.rows - 1 ||
           place.col == graph.cols - 1;
}

/* What a step adds to the index of a cell that is not on the border. */
static inline ptrdiff_t graph_offset(GridGraph graph, Direction direction)
{
    return direction_down[direction] * (ptrdiff_t)graph.cols + direction_right[direction];
}

static inline size_t graph_direction_count(GridGraph graph)
{
    if (graph.adjacency.hex)
        return HEX_NEIGHBORS;
    return graph.adjacency.diagonal ? NEIGHBORS_MAX : NEIGHBORS_MAX / 2;
}

/* The directions of a cell's neighbours. Among equally short ways back, the first is taken. */
static inline const uint8_t *graph_directions(GridGraph graph, Place place)
{
    return graph.adjacency.hex ? hex_directions(graph.adjacency.hex, place) : preferred_directions;
}

/*
 * Numbers a step by the way that it points as drawn, clockwise: 0 to 5 among hexagons, and else as
 * its Direction. The steps of a straight line have one heading.
 */
static inline unsigned graph_heading(GridGraph graph, Place from, Direction direction)
{
    if (!graph.adjacency.hex)
        return direction;
    const uint8_t *directions = hex_directions(graph.adjacency.hex, from);
    unsigned heading = 0;
    while (heading < HEX_NEIGHBORS - 1 && directions[heading] != direction)
        heading++;
    return heading;
}

bool hex_prefers(const GridGraph *graph, uint32_t cell, Direction one, Direction other);

/* Whether `one` comes before `other` among the graph_directions() of the cell with this index. */
static inline bool graph_prefers(const GridGraph *graph, uint32_t cell, Direction one,
                                 Direction other)
{
    return graph->adjacency.hex ? hex_prefers(graph, cell, one, other)
                                : direction_is_preferred(one, other);
}

/*
 * Lists the neighbours without regard to the corner rule, and returns how many there are. On a
 * torus with a side of 1 or 2 a cell may be listed twice, or as its own neighbour.
 */
size_t graph_neighbors(GridGraph graph, Place place, Place neighbors[static NEIGHBORS_MAX]);

/* Whether the corner rule allows a diagonal step, given which cells beside it hold an orange. */
static inline bool corner_is_passable(Adjacency adjacency, bool one_side, bool other_side)
{
    return one_side + other_side >= adjacency.sides_needed;
}

/* The lengths of steps, in the moves' unit. Among hexagons all are 1. */
typedef struct {
    double horizontal, vertical, diagonal;
} StepLengths;

typedef struct {
    const double *cells; /* The terrain's costs; NULL if all are 1. */
    /* The weight of the cell entered in a step's cost, 1 or a half. The cell left has the rest. */
    double entered_share;
    StepLengths lengths; /* If they differ by row: the least of each kind. */
    /*
     * NULL unless the map is in degrees, and is then no torus. Item i has the steps along row i and
     * those between it and the row above. One more item follows the last row's.
     */
    StepLengths *by_row;
} StepCosts;

/*
 * Without costs and in UNIT_CELL, cells are taken as square whatever their shape. On failure there
 * is nothing to free.
 */
MUST_CHECK Status step_costs_of(Job *job, const Terrain *terrain, const Moves *moves,
                                StepCosts *costs);
void step_costs_free(Job *job, StepCosts *costs);

/* The lengths that hold along a row, and between it and the row above. */
static inline const StepLengths *step_lengths_at(const StepCosts *costs, size_t row)
{
    return costs->by_row ? &costs->by_row[row] : &costs->lengths;
}

/* The length of a step from a cell in this row. The step back is just as long. */
static inline double step_length(const StepCosts *costs, size_t row, Direction direction)
{
    const StepLengths *lengths = step_lengths_at(costs, row + (direction_down[direction] > 0));
    return direction % 2   ? lengths->diagonal
           : direction % 4 ? lengths->horizontal
                           : lengths->vertical;
}

/* The minutes that a step of this length takes, between cells of these costs. */
static inline double step_time(const StepCosts *costs, double left, double entered, double length)
{
    return ((1 - costs->entered_share) * left + costs->entered_share * entered) * length;
}
