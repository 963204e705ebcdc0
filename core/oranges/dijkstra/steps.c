#include "core/oranges/dijkstra/steps.h"

#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

/* The 3x3 cells around one, by pointers to the middle and the distances between rows. */
typedef struct {
    const double *times, *costs;
    ptrdiff_t times_pitch, costs_pitch;
} Window;

static const double unit_costs[3] = {1, 1, 1};

INLINE double around(const double *middle, ptrdiff_t pitch, unsigned direction)
{
    return middle[direction_down[direction] * pitch + direction_right[direction]];
}

INLINE bool has_sides(const StepRules *rules, Window window, unsigned diagonal)
{
    return (around(window.times, window.times_pitch, diagonal - 1) >= 0) +
               (around(window.times, window.times_pitch, (diagonal + 1) % NEIGHBORS_MAX) >= 0) >=
           rules->field.adjacency.sides_needed;
}

INLINE void try_from(const StepRules *rules, Window window, size_t index, Steps *steps)
{
    unsigned lanes = 0;
    Adjacency adjacency = rules->field.adjacency;
    double now = *window.times, leaving = (1 - rules->share) * *window.costs;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < STEP_LANES; lane++) {
        unsigned direction = lane_directions[lane];
        bool is_diagonal = direction % 2;
        if (is_diagonal && !adjacency.diagonal)
            continue;
        double cost = leaving + rules->share * around(window.costs, window.costs_pitch, direction);
        double time = now + cost * step_length(rules->lengths, direction);
        double before = around(window.times, window.times_pitch, direction);
        bool wins = rules->ties_win ? time <= before * (1 + TIE_RATIO) : time < before;
        if (is_diagonal && adjacency.sides_needed)
            wins &= has_sides(rules, window, direction);
        steps->times[index * STEP_LANES + lane] = time;
        lanes |= (unsigned)wins << lane;
    }
    steps->winning_lanes[index] = (uint8_t)lanes;
}

/* The window is a copy, with what lies across a seam, or with empty cells off the field. */
void steps_try_from_edge(const StepRules *rules, Place place, size_t index, Steps *steps)
{
    enum { MIDDLE = 4 };
    OrangeField field = rules->field;
    double times[9], costs[9];
    size_t cell = field_index(field, place);
    times[MIDDLE] = rules->times[cell];
    costs[MIDDLE] = rules->costs ? rules->costs[cell] : 1;
    for (size_t lane = 0; lane < STEP_LANES; lane++) {
        Direction direction = lane_directions[lane];
        Place there = field_move(field, place, direction);
        bool inside = field_has(field, there);
        size_t end = field_index(field, there);
        int at = MIDDLE + 3 * direction_down[direction] + direction_right[direction];
        times[at] = inside ? rules->times[end] : SPREAD_EMPTY;
        costs[at] = inside && rules->costs ? rules->costs[end] : 1;
        steps->ends[index * STEP_LANES + lane] = (uint32_t)end;
    }
    Window window = {times + MIDDLE, costs + MIDDLE, 3, 3};
    try_from(rules, window, index, steps);
}

static void steps_try_portable(const StepRules *rules, const uint32_t *batch, size_t count,
                               Steps *steps)
{
    const StepRules own = *rules; /* A copy, which the steps written cannot alias. */
    ptrdiff_t cols = own.field.cols;
    for (size_t i = 0; i < count; i++) {
        if (i + STEPS_PREFETCHED < count)
            steps_prefetch(&own, batch[i + STEPS_PREFETCHED]);
        uint32_t cell = batch[i];
        Place place = field_place(own.field, cell);
        if (field_is_edge(own.field, place)) {
            steps_try_from_edge(rules, place, i, steps);
            continue;
        }
        for (size_t lane = 0; lane < STEP_LANES; lane++)
            steps->ends[i * STEP_LANES + lane] =
                cell + (uint32_t)field_offset(own.field, lane_directions[lane]);
        Window window = {own.times + cell, own.costs ? own.costs + cell : unit_costs + 1, cols,
                         own.costs ? cols : 0};
        try_from(&own, window, i, steps);
    }
}

/* Lists `first` plus the number of each of four lanes that is set. Writes four in any case. */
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

size_t steps_list(const StepRules *rules, const uint32_t *batch, size_t count, Steps *steps)
{
    for (size_t i = 1; i < MIN(count, (size_t)STEPS_PREFETCHED); i++)
        steps_prefetch(rules, batch[i]);
#ifdef __x86_64__
    (rules->simd >= SIMD_AVX2 ? steps_try_avx2 : steps_try_portable)(rules, batch, count, steps);
#else
    steps_try_portable(rules, batch, count, steps);
#endif
    uint16_t *winners = steps->winners;
    for (size_t i = 0; i < count; i++) {
        unsigned lanes = steps->winning_lanes[i];
        winners = list_lanes(winners, i * STEP_LANES, lanes % 16);
        winners = list_lanes(winners, i * STEP_LANES + 4, lanes / 16);
    }
    return (size_t)(winners - steps->winners);
}
