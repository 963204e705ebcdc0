/* The bit kernel's loops on 128-bit vectors, which the compiler turns into SSE2 or NEON. */
#include "core/life/kernel/kernel.h"

typedef uint64_t Vector __attribute__((vector_size(16)));

static inline Vector lanes_before(Vector before, Vector own)
{
    return (Vector){before[1], own[0]};
}

static inline Vector lanes_after(Vector own, Vector after)
{
    return (Vector){own[1], after[0]};
}

static inline bool is_clear(Vector vector)
{
    return !(vector[0] | vector[1]);
}

static inline Vector load_leaf_rows(const uint16_t *rows)
{
    return (Vector){rows[0], rows[1]};
}

static inline void store_leaf_rows(uint16_t *rows, Vector vector)
{
    rows[0] = (uint16_t)vector[0];
    rows[1] = (uint16_t)vector[1];
}

static inline void bands_to_rows(const Band *bands, Vector *rows)
{
    for (int y = 0; y < TILE_MARGIN; y++)
        rows[y] = (Vector){bands[0][y], bands[1][y]};
}

static inline void rows_to_bands(const Vector *rows, Band *bands)
{
    for (int lane = 0; lane < 2; lane++)
        bands[lane] = (Band){rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
}

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_128 = {step_squares, step_tiles, step_small_tiles, step_strip};
