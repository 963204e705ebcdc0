/*
 * A rectangle of bits. Cell x of a row is bit x % 64 of word x / 64, and the bits past the width
 * are always zero. A zeroed BitGrid is a valid empty one; either side may be 0.
 */
#pragma once

#include "core/base/geometry.h"
#include "core/base/job.h"

typedef struct {
    uint64_t *words;
    size_t width, height;
    size_t stride; /* Words in a row. */
} BitGrid;

/* This many readable words follow the last row, so that a vector load may overhang it. */
enum { BITGRID_SLACK = 8 };

/* All cells start clear. On failure the grid is left empty. */
MUST_CHECK Status bitgrid_init(Job *job, BitGrid *grid, size_t width, size_t height);
MUST_CHECK Status bitgrid_copy(Job *job, const BitGrid *from, BitGrid *to);
/* Swaps rows and columns. `to` needs freeing after a failure too. */
MUST_CHECK Status bitgrid_transpose(Job *job, const BitGrid *from, BitGrid *to);
/* Drops rows from the bottom, or adds clear ones there. */
MUST_CHECK Status bitgrid_set_height(Job *job, BitGrid *grid, size_t height);
void bitgrid_free(Job *job, BitGrid *grid);

/* How many words all its rows take together. */
static inline size_t bitgrid_word_count(const BitGrid *grid)
{
    return grid->stride * grid->height;
}

static inline uint64_t *bitgrid_row(const BitGrid *grid, size_t y)
{
    return grid->words + y * grid->stride;
}

static inline bool bitgrid_get(const BitGrid *grid, size_t x, size_t y)
{
    return bitgrid_row(grid, y)[x / 64] >> (x % 64) & 1;
}

static inline void bitgrid_set(BitGrid *grid, size_t x, size_t y)
{
    bitgrid_row(grid, y)[x / 64] |= UINT64_C(1) << (x % 64);
}

static inline void bitgrid_clear(BitGrid *grid, size_t x, size_t y)
{
    bitgrid_row(grid, y)[x / 64] &= ~(UINT64_C(1) << (x % 64));
}

/* Spelled out because baseline x86-64 has no instruction for it; compilers vectorize this. */
static inline uint64_t count_bits(uint64_t word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    word += word >> 8;
    word += word >> 16;
    return (word + (word >> 32)) & 0x7F;
}

void bitgrid_set_run(BitGrid *grid, size_t x, size_t y, size_t length);
bool bitgrid_equals(const BitGrid *a, const BitGrid *b);

MUST_CHECK Status bitgrid_count(Job *job, const BitGrid *grid, uint64_t *count);
/* The least rectangle around the set bits; all zeros if there are none. */
MUST_CHECK Status bitgrid_bounds(Job *job, const BitGrid *grid, Rect *bounds);
