/* The hot loops of bfs_blocks.c, for each vector width. */
#pragma once

#include "core/oranges/search/strip_grid.h"

enum { PART_ROWS = 4, BLOCK_PARTS = BLOCK_ROWS / PART_ROWS };

/* Four rows of a block as one word, in reading order. */
static inline uint64_t block_part(const uint16_t *block, size_t part)
{
    uint64_t cells = 0;
    memcpy(&cells, block + part * PART_ROWS, sizeof cells);
    return cells;
}

static inline bool block_is_clear(const uint16_t *block)
{
    uint64_t cells = 0;
    for (size_t part = 0; part < BLOCK_PARTS; part++)
        cells |= block_part(block, part);
    return cells == 0;
}

/* A list of blocks by their indices, with room for every block of the grid. */
typedef struct {
    uint32_t *items;
    size_t count;
} BlockList;

enum { ROUND_MINUTES = 8, TIME_DIGITS = 7, TIME_PLANE_MINUTES = 1 << TIME_DIGITS };

/* The minutes in which a block's cells rotted, over at most TIME_PLANE_MINUTES. Starts zeroed. */
typedef struct {
    uint16_t cells[BLOCK_ROWS];
    uint16_t digits[TIME_DIGITS][BLOCK_ROWS]; /* The last binary digits of the minute. */
} TimePlanes;

enum { SOURCE_DIGITS_MAX = 31 };

/* The index of each cell's nearest source, as a plane for each binary digit. */
typedef struct {
    uint16_t *cells; /* The cells that rotted in blocks, and not in the queue. */
    uint16_t *digits[SOURCE_DIGITS_MAX];
    size_t digit_count;
} SourcePlanes;

/* One level of the search, in some blocks. */
typedef struct {
    BlockList blocks;
    const uint16_t *frontier;
    uint16_t *next;
    TimePlanes *time_planes; /* NULL, or one for each block of the grid. */
    unsigned minute;         /* The minute that is being run. */
} BlockLevel;

typedef struct {
    /* The fresh cells beside the frontier rot, and go in `next`. Tells whether there were any. */
    bool (*run_level)(const StripGrid *strips, const BlockLevel *level);
    /* Gives the cells of `next` their sources, after run_level(). */
    void (*pass_sources)(const StripGrid *strips, const BlockLevel *level,
                         const SourcePlanes *planes);
    uint64_t (*count_cells)(BlockList blocks, const uint16_t *plane);
    /*
     * Both write a block's numbers into an array of cells, from its top-left cell on. They may
     * store up to STRIP_WIDTH numbers past a row's end, unchanged.
     */
    void (*write_times)(const TimePlanes *planes, int32_t first_minute, int32_t *times,
                        size_t cols);
    void (*write_sources)(const SourcePlanes *planes, size_t word, int32_t *nearest, size_t cols);
} BlockKernel;

extern const BlockKernel block_kernel_portable, block_kernel_avx2;

static inline const BlockKernel *block_kernel_for(const Job *job)
{
#ifdef __x86_64__
    if (job->simd >= SIMD_AVX2)
        return &block_kernel_avx2;
#endif
    (void)job;
    return &block_kernel_portable;
}
