/* The bit kernel's loops on plain 64-bit words. */
#include "core/life/kernel/kernel.h"

typedef uint64_t Vector;

static inline Vector lanes_before(Vector before, Vector own)
{
    (void)own;
    return before;
}

static inline Vector lanes_after(Vector own, Vector after)
{
    (void)own;
    return after;
}

static inline bool is_clear(Vector vector)
{
    return !vector;
}

static inline Vector load_leaf_rows(const uint16_t *rows)
{
    return rows[0];
}

static inline void store_leaf_rows(uint16_t *rows, Vector vector)
{
    rows[0] = (uint16_t)vector;
}

static inline void bands_to_rows(const Band *bands, Vector *rows)
{
    memcpy(rows, bands, sizeof *bands);
}

static inline void rows_to_bands(const Vector *rows, Band *bands)
{
    memcpy(bands, rows, sizeof *bands);
}

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_portable = {step_squares, step_tiles, step_small_tiles, step_strip};
