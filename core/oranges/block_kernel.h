/* The hot loops of a surge, for each vector width. Each goes through a list of blocks. */
#pragma once

#include "core/oranges/block_set.h"

enum { ROUND_MINUTES = 8 };

/* The fronts of some minutes in a row. */
typedef struct {
    const uint16_t *fronts[ROUND_MINUTES];
    size_t minutes;
    int32_t first_minute;
} Round;

typedef struct {
    /* Runs a minute: the fresh cells beside `front` rot, and go in `next`. Tells whether any did.
     */
    bool (*step)(const Orchard *orchard, BlockList blocks, const uint16_t *front, uint16_t *next);
    uint64_t (*count_cells)(BlockList blocks, const uint16_t *plane);
    /* Replaces SPREAD_FRESH with the minute. It may rewrite STRIP_WIDTH numbers past the end. */
    void (*write_times)(const Orchard *orchard, BlockList blocks, const Round *round,
                        int32_t *times);
} BlockKernel;

extern const BlockKernel block_kernel_portable, block_kernel_avx2;
