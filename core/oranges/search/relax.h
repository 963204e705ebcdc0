/*
 * Edge relaxation for Dijkstra's algorithm: where rot can go from a cell, and when it would get
 * there. A step wins if it would lower its neighbour's time. A CPU mispredicts that about half the
 * time, so all the steps of a batch of cells are worked out and the winners listed without a
 * branch. The search then applies only those.
 */
#pragma once

#include "core/oranges/search/spread.h"

/*
 * Two times tie if they differ by no more than both of these: a share of the time that covers some
 * 256 roundings, and a number of minutes too small to show in a reply.
 */
#define TIE_RATIO 0x1p-44
#define TIE_MINUTES 1e-8

static inline double tie_tolerance(double time)
{
    return MIN(time * TIE_RATIO, TIE_MINUTES);
}

static inline bool times_tie(double time, double other)
{
    return fabs(time - other) <= tie_tolerance(time);
}

typedef struct {
    GridGraph graph;
    const double *times; /* INFINITY for a cell not yet found, and SPREAD_EMPTY for an empty one. */
    StepCosts costs;
    bool ties_win; /* A step also wins if it ties with the neighbour's time, or very nearly does. */
    SimdLevel simd;
} Relaxation;

enum { STEP_BATCH = 128, STEP_LANES = NEIGHBORS_MAX, STEPS_PREFETCHED = 8 };

/* The order of a cell's eight steps, chosen so that two loads fill a vector of four. */
static const uint8_t lane_directions[STEP_LANES] = {NORTH_WEST, NORTH,      NORTH_EAST, EAST,
                                                    WEST,       SOUTH_WEST, SOUTH,      SOUTH_EAST};

enum { STRAIGHT_LANES = 1 << 1 | 1 << 3 | 1 << 4 | 1 << 6 };

/* A bit for each lane whose step leads from a hexagon to a neighbour. */
static inline unsigned hex_lanes(HexLayout hex, Place place)
{
    enum { NW = 1 << 0, NE = 1 << 2, SW = 1 << 5, SE = 1 << 7 };
    bool is_shifted = hex_is_shifted(hex, place);
    if (hex_shifts_rows(hex))
        return STRAIGHT_LANES | (is_shifted ? NE | SE : NW | SW);
    return STRAIGHT_LANES | (is_shifted ? SW | SE : NW | NE);
}

/* Step number i * STEP_LANES + lane leaves the batch's cell i. */
typedef struct {
    double times[STEP_BATCH * STEP_LANES];
    uint32_t ends[STEP_BATCH * STEP_LANES]; /* The cell that each leads to. */
    uint8_t winning_lanes[STEP_BATCH];
    uint16_t winners[STEP_BATCH * STEP_LANES + STEP_LANES];
} Steps;

/* The direction from where a step ends to where it began. */
static inline Direction step_way_back(size_t number)
{
    return direction_opposite(lane_directions[number % STEP_LANES]);
}

/* Works out the steps from up to STEP_BATCH cells, and returns how many of them win. */
size_t relax_batch(const Relaxation *relaxation, const uint32_t *batch, size_t count, Steps *steps);

/* Whether the steps from a cell depend on where it is. The loops are compiled for both cases. */
static inline bool steps_vary(const Relaxation *relaxation)
{
    return relaxation->graph.adjacency.hex || relaxation->costs.by_row;
}

/*
 * Parts of relax_batch() that fill in all but `winners`: for a whole batch, and for its cell
 * `index` if that lies on the border.
 */
void relax_avx2(const Relaxation *relaxation, const uint32_t *batch, size_t count, Steps *steps);
void relax_border_cell(const Relaxation *relaxation, Place place, size_t index, Steps *steps);

/*
 * Prefetches three cells, which may lie in two cache lines. It must be inlined, or GCC drops the
 * call as having no effect.
 */
__attribute__((always_inline)) static inline void prefetch_three(const double *middle)
{
    __builtin_prefetch(middle - 1);
    __builtin_prefetch(middle + 1);
}

/* Starts loading what relax_batch() will read. */
__attribute__((always_inline)) static inline void relax_prefetch(const Relaxation *relaxation,
                                                                 size_t cell)
{
    size_t cols = relaxation->graph.cols;
    if (cell <= cols || cell + cols + 1 >= graph_size(relaxation->graph))
        return;
    prefetch_three(relaxation->times + cell - cols);
    prefetch_three(relaxation->times + cell + cols);
    if (!relaxation->costs.cells)
        return;
    prefetch_three(relaxation->costs.cells + cell - cols);
    prefetch_three(relaxation->costs.cells + cell);
    prefetch_three(relaxation->costs.cells + cell + cols);
}
