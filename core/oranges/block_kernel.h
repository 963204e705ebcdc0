/* The hot loops of a surge. A block is known by its index: its first word, over BLOCK_ROWS. */
#pragma once

#include "core/oranges/orchard.h"

#include <string.h>

enum { PART_ROWS = 4, BLOCK_PARTS = BLOCK_ROWS / PART_ROWS };

/* Four rows of a block as one word, in reading order. */
static inline uint64_t block_part(const uint16_t *plane, size_t block, size_t part)
{
    uint64_t cells = 0;
    memcpy(&cells, plane + block * BLOCK_ROWS + part * PART_ROWS, sizeof cells);
    return cells;
}

typedef struct {
    /*
     * Runs a minute in the listed blocks: the fresh cells beside `front` rot, and are written to
     * `next`. Returns whether there were any.
     */
    bool (*step)(const Orchard *orchard, const uint32_t *blocks, size_t count,
                 const uint16_t *front, uint16_t *next);
    /* How many cells the listed blocks hold in a plane. */
    uint64_t (*count)(const uint32_t *blocks, size_t count, const uint16_t *plane);
} BlockKernel;

extern const BlockKernel block_kernel_portable, block_kernel_avx2;
