/* A cell's eight steps as two vectors: the row above and east, then west and the row below. */
#include "core/oranges/search/relax.h"

#include <immintrin.h>

typedef struct {
    __m256d upper, lower;
} Ring;

/* Each row's load overhangs by one number, which for an inner cell is still in the array. */
static inline Ring load_ring(const double *middle, ptrdiff_t cols)
{
    return (Ring){
        _mm256_blend_pd(_mm256_loadu_pd(middle - cols - 1), _mm256_broadcast_sd(middle + 1), 8),
        _mm256_blend_pd(_mm256_loadu_pd(middle + cols - 2), _mm256_broadcast_sd(middle - 1), 1)};
}

static inline unsigned signs_of(Ring ring)
{
    return (unsigned)(_mm256_movemask_pd(ring.upper) | _mm256_movemask_pd(ring.lower) << 4);
}

/* The lanes that the corner rule allows, given the lanes whose cells hold an orange. */
static inline unsigned lanes_with_sides(unsigned oranges, unsigned sides_needed)
{
    /* Copies north's and south's bits to the two diagonals beside each. */
    unsigned vertical = (oranges & (1 << 1 | 1 << 6)) * 5 >> 1;
    unsigned horizontal =
        (oranges >> 3 & 1) * (1 << 2 | 1 << 7) | (oranges >> 4 & 1) * (1 | 1 << 5);
    return STRAIGHT_LANES | (sides_needed == 2 ? vertical & horizontal : vertical | horizontal);
}

static inline Ring lengths_of(const StepLengths *own, const StepLengths *below)
{
    return (Ring){{own->diagonal, own->vertical, own->diagonal, own->horizontal},
                  {own->horizontal, below->diagonal, below->vertical, below->diagonal}};
}

/* step_time() for eight steps. The operations and their order are the same, and so is every bit. */
static inline Ring arrivals_from(const Relaxation *relaxation, uint32_t cell, Ring lengths)
{
    Ring steps = lengths;
    if (relaxation->costs.cells) {
        Ring costs = load_ring(relaxation->costs.cells + cell, relaxation->graph.cols);
        double leaving = (1 - relaxation->costs.entered_share) * relaxation->costs.cells[cell];
        steps.upper *= leaving + relaxation->costs.entered_share * costs.upper;
        steps.lower *= leaving + relaxation->costs.entered_share * costs.lower;
    }
    return (Ring){relaxation->times[cell] + steps.upper, relaxation->times[cell] + steps.lower};
}

static inline Ring winners_among(Ring arrivals, Ring times, bool ties_win)
{
    if (ties_win)
        return (Ring){_mm256_cmp_pd(arrivals.upper, times.upper * (1 + TIE_RATIO), _CMP_LE_OQ),
                      _mm256_cmp_pd(arrivals.lower, times.lower * (1 + TIE_RATIO), _CMP_LE_OQ)};
    return (Ring){_mm256_cmp_pd(arrivals.upper, times.upper, _CMP_LT_OQ),
                  _mm256_cmp_pd(arrivals.lower, times.lower, _CMP_LT_OQ)};
}

__attribute__((always_inline)) static inline void relax_cells(const Relaxation *relaxation,
                                                              const uint32_t *batch, size_t count,
                                                              bool vary, Steps *steps)
{
    /* A local copy, so that stores to `steps` cannot alias it. */
    const Relaxation own = *relaxation;
    Adjacency adjacency = own.graph.adjacency;
    int cols = (int)own.graph.cols;
    __m256i offsets =
        _mm256_add_epi32(_mm256_setr_epi32(-cols, -cols, -cols, 0, 0, cols, cols, cols),
                         _mm256_setr_epi32(-1, 0, 1, 1, -1, -1, 0, 1));
    unsigned allowed = adjacency.diagonal ? UINT8_MAX : STRAIGHT_LANES;
    Ring lengths = lengths_of(&own.costs.lengths, &own.costs.lengths);
    for (size_t i = 0; i < count; i++) {
        if (i + STEPS_PREFETCHED < count)
            relax_prefetch(&own, batch[i + STEPS_PREFETCHED]);
        uint32_t cell = batch[i];
        Place place = graph_place(own.graph, cell);
        if (graph_is_border(own.graph, place)) {
            relax_border_cell(relaxation, place, i, steps);
            continue;
        }
        if (vary && adjacency.hex)
            allowed = hex_lanes(adjacency.hex, place);
        if (vary && own.costs.by_row)
            lengths = lengths_of(&own.costs.by_row[place.row], &own.costs.by_row[place.row + 1]);
        Ring arrivals = arrivals_from(&own, cell, lengths),
             times = load_ring(own.times + cell, cols);
        unsigned lanes = signs_of(winners_among(arrivals, times, own.ties_win)) & allowed;
        if (adjacency.sides_needed)
            lanes &= lanes_with_sides(~signs_of(times), adjacency.sides_needed);
        size_t first = i * STEP_LANES;
        _mm256_storeu_pd(steps->times + first, arrivals.upper);
        _mm256_storeu_pd(steps->times + first + 4, arrivals.lower);
        _mm256_storeu_si256((__m256i *)(steps->ends + first),
                            _mm256_add_epi32(_mm256_set1_epi32((int)cell), offsets));
        steps->winning_lanes[i] = (uint8_t)lanes;
    }
}

void relax_avx2(const Relaxation *relaxation, const uint32_t *batch, size_t count, Steps *steps)
{
    if (steps_vary(relaxation))
        relax_cells(relaxation, batch, count, true, steps);
    else
        relax_cells(relaxation, batch, count, false, steps);
}
