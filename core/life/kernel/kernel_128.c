/* The bit kernel's loops on 128-bit vectors, which the compiler turns into SSE2 or NEON. */
#include <stdbool.h>
#include <stdint.h>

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

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_128 = {step_leaves, step_tile, step_small_tile, step_strip};
