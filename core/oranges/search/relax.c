#include "core/oranges/search/relax.h"

#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

/* The 3x3 cells around one cell: pointers to the middle, and the strides between rows. */
typedef struct {
    const double *times, *costs;
    ptrdiff_t times_stride, costs_stride;
} Stencil;

static const double unit_costs[3] = {1, 1, 1};

INLINE double around(const double *middle, ptrdiff_t stride, unsigned direction)
{
    return middle[direction_down[direction] * stride + direction_right[direction]];
}

INLINE bool has_sides(const Relaxation *relaxation, Stencil stencil, unsigned diagonal)
{
    return corner_is_passable(
        relaxation->graph.adjacency, around(stencil.times, stencil.times_stride, diagonal - 1) >= 0,
        around(stencil.times, stencil.times_stride, (diagonal + 1) % NEIGHBORS_MAX) >= 0);
}

INLINE void relax_cell(const Relaxation *relaxation, Stencil stencil, Place place, bool vary,
                       size_t index, Steps *steps)
{
    unsigned lanes = 0;
    Adjacency adjacency = relaxation->graph.adjacency;
    bool is_hex = vary && adjacency.hex;
    StepCosts costs = relaxation->costs;
    costs.by_row = vary ? costs.by_row : NULL;
    double now = *stencil.times, left = *stencil.costs;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < STEP_LANES; lane++) {
        unsigned direction = lane_directions[lane];
        bool is_diagonal = direction % 2;
        if (is_diagonal && !adjacency.diagonal && !is_hex)
            continue;
        double entered = around(stencil.costs, stencil.costs_stride, direction);
        double time =
            now + step_time(&costs, left, entered, step_length(&costs, place.row, direction));
        double before = around(stencil.times, stencil.times_stride, direction);
        bool wins = relaxation->ties_win ? time <= before * (1 + TIE_RATIO) : time < before;
        if (is_diagonal && adjacency.sides_needed)
            wins &= has_sides(relaxation, stencil, direction);
        steps->times[index * STEP_LANES + lane] = time;
        lanes |= (unsigned)wins << lane;
    }
    if (is_hex)
        lanes &= hex_lanes(adjacency.hex, place);
    steps->winning_lanes[index] = (uint8_t)lanes;
}

/*
 * Relaxes on a copy of the stencil, which holds the cells across a seam of a torus, or empty cells
 * outside a bounded grid.
 */
void relax_border_cell(const Relaxation *relaxation, Place place, size_t index, Steps *steps)
{
    enum { MIDDLE = 4 };
    GridGraph graph = relaxation->graph;
    double times[9], costs[9];
    size_t cell = graph_index(graph, place);
    times[MIDDLE] = relaxation->times[cell];
    costs[MIDDLE] = relaxation->costs.cells ? relaxation->costs.cells[cell] : 1;
    for (size_t lane = 0; lane < STEP_LANES; lane++) {
        Direction direction = lane_directions[lane];
        Place there = graph_move(graph, place, direction);
        bool inside = graph_has(graph, there);
        size_t end = graph_index(graph, there);
        int at = MIDDLE + 3 * direction_down[direction] + direction_right[direction];
        times[at] = inside ? relaxation->times[end] : SPREAD_EMPTY;
        costs[at] = inside && relaxation->costs.cells ? relaxation->costs.cells[end] : 1;
        steps->ends[index * STEP_LANES + lane] = (uint32_t)end;
    }
    Stencil stencil = {times + MIDDLE, costs + MIDDLE, 3, 3};
    relax_cell(relaxation, stencil, place, true, index, steps);
}

INLINE void relax_cells(const Relaxation *relaxation, const uint32_t *batch, size_t count,
                        bool vary, Steps *steps)
{
    /* A local copy, so that stores to `steps` cannot alias it. */
    const Relaxation own = *relaxation;
    ptrdiff_t cols = own.graph.cols;
    for (size_t i = 0; i < count; i++) {
        if (i + STEPS_PREFETCHED < count)
            relax_prefetch(&own, batch[i + STEPS_PREFETCHED]);
        uint32_t cell = batch[i];
        Place place = graph_place(own.graph, cell);
        if (graph_is_border(own.graph, place)) {
            relax_border_cell(relaxation, place, i, steps);
            continue;
        }
        for (size_t lane = 0; lane < STEP_LANES; lane++)
            steps->ends[i * STEP_LANES + lane] =
                cell + (uint32_t)graph_offset(own.graph, lane_directions[lane]);
        Stencil stencil = {own.times + cell,
                           own.costs.cells ? own.costs.cells + cell : unit_costs + 1, cols,
                           own.costs.cells ? cols : 0};
        relax_cell(&own, stencil, place, vary, i, steps);
    }
}

static void relax_portable(const Relaxation *relaxation, const uint32_t *batch, size_t count,
                           Steps *steps)
{
    if (steps_vary(relaxation))
        relax_cells(relaxation, batch, count, true, steps);
    else
        relax_cells(relaxation, batch, count, false, steps);
}

/* Lists `first` + i for each bit i of the four that is set. It always writes four numbers. */
static inline uint16_t *list_lanes(uint16_t *winners, size_t first, unsigned lanes)
{
    static const uint16_t numbers[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint64_t four = 0;
    memcpy(&four, numbers[lanes], sizeof four);
    four += first * 0x0001000100010001;
    memcpy(winners, &four, sizeof four);
    return winners + counts[lanes];
}

size_t relax_batch(const Relaxation *relaxation, const uint32_t *batch, size_t count, Steps *steps)
{
    for (size_t i = 1; i < MIN(count, (size_t)STEPS_PREFETCHED); i++)
        relax_prefetch(relaxation, batch[i]);
#ifdef __x86_64__
    (relaxation->simd >= SIMD_AVX2 ? relax_avx2 : relax_portable)(relaxation, batch, count, steps);
#else
    relax_portable(relaxation, batch, count, steps);
#endif
    uint16_t *winners = steps->winners;
    for (size_t i = 0; i < count; i++) {
        unsigned lanes = steps->winning_lanes[i];
        winners = list_lanes(winners, i * STEP_LANES, lanes % 16);
        winners = list_lanes(winners, i * STEP_LANES + 4, lanes / 16);
    }
    return (size_t)(winners - steps->winners);
}
