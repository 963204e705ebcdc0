/*
 * The steps of a weighted spread: where rot can go from a cell, and when it would get there.
 *
 * Whether a step beats a neighbour's time is a coin toss, on which a CPU's guesses fail half the
 * time. So a batch of cells works out all its steps and lists the winners, with no branch, and the
 * search then applies those.
 */
#pragma once

#include "core/oranges/moves.h"
#include "core/oranges/spread.h"

/* Times tie if they differ by less than both: some 256 roundings, and what would never be seen. */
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
    OrangeField field;
    const double *times; /* INFINITY where rot has found no way yet, and SPREAD_EMPTY. */
    const double *costs; /* NULL if all are 1. */
    double share;        /* Of a step's cost, that the cell entered gives: 1 or a half. */
    StepLengths lengths;
    bool ties_win; /* A step also wins if it ties with the neighbour's time, or very nearly does. */
    SimdLevel simd;
} StepRules;

enum { STEP_BATCH = 128, STEP_LANES = NEIGHBORS_MAX, STEPS_PREFETCHED = 8 };

/* The order of a cell's steps, in which two loads fill a vector. */
static const uint8_t lane_directions[STEP_LANES] = {NORTH_WEST, NORTH,      NORTH_EAST, EAST,
                                                    WEST,       SOUTH_WEST, SOUTH,      SOUTH_EAST};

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
    return lane_directions[number % STEP_LANES] ^ SOUTH;
}

/* Takes up to STEP_BATCH cells, and returns the number of winners. */
size_t steps_list(const StepRules *rules, const uint32_t *batch, size_t count, Steps *steps);

/* Its parts, which fill in all but `winners`: for a batch, and for its cell `index`. */
void steps_try_avx2(const StepRules *rules, const uint32_t *batch, size_t count, Steps *steps);
void steps_try_from_edge(const StepRules *rules, Place place, size_t index, Steps *steps);

/* Three cells may lie in two cache lines. Unless inlined, GCC drops this as having no effect. */
__attribute__((always_inline)) static inline void prefetch_three(const double *middle)
{
    __builtin_prefetch(middle - 1);
    __builtin_prefetch(middle + 1);
}

/* Starts loading what steps_list() will read. */
__attribute__((always_inline)) static inline void steps_prefetch(const StepRules *rules,
                                                                 size_t cell)
{
    size_t cols = rules->field.cols;
    if (cell <= cols || cell + cols + 1 >= field_size(rules->field))
        return;
    prefetch_three(rules->times + cell - cols);
    prefetch_three(rules->times + cell + cols);
    if (!rules->costs)
        return;
    prefetch_three(rules->costs + cell - cols);
    prefetch_three(rules->costs + cell);
    prefetch_three(rules->costs + cell + cols);
}
