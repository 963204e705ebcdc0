/* Included once for each vector width, with VECTOR_BYTES and KERNEL_NAME defined. */
#include "core/oranges/block_kernel.h"

#include <string.h>

typedef uint16_t Rows __attribute__((vector_size(VECTOR_BYTES)));

enum { VECTOR_ROWS = sizeof(Rows) / sizeof(uint16_t) };

static inline Rows load(const uint16_t *words)
{
    Rows rows;
    memcpy(&rows, words, sizeof rows);
    return rows;
}

static inline void store(uint16_t *words, Rows rows)
{
    memcpy(words, &rows, sizeof rows);
}

static inline Rows above_or_below(const uint16_t *front)
{
    return load(front - 1) | load(front + 1);
}

static inline Rows beside(Rows left, Rows middle, Rows right)
{
    return left >> (STRIP_WIDTH - 1) | middle << 1 | middle >> 1 | right << (STRIP_WIDTH - 1);
}

static inline Rows neighbors(const uint16_t *front, size_t pitch, bool diagonal)
{
    Rows left = load(front - pitch), middle = load(front), right = load(front + pitch);
    Rows upright = above_or_below(front);
    if (diagonal) {
        left |= above_or_below(front - pitch);
        middle |= upright;
        right |= above_or_below(front + pitch);
    }
    return upright | beside(left, middle, right);
}

static inline bool step_by(bool diagonal, const Orchard *orchard, const uint32_t *blocks,
                           size_t count, const uint16_t *front, uint16_t *next)
{
    uint16_t *fresh = orchard->fresh;
    size_t pitch = orchard->pitch;
    Rows any = {0};
    for (size_t i = 0; i < count; i++) {
        size_t first = (size_t)blocks[i] * BLOCK_ROWS;
        for (size_t row = 0; row < BLOCK_ROWS; row += VECTOR_ROWS) {
            size_t word = first + row;
            Rows before = load(fresh + word);
            Rows rotting = before & neighbors(front + word, pitch, diagonal);
            store(next + word, rotting);
            store(fresh + word, before ^ rotting);
            any |= rotting;
        }
    }
    unsigned cells = 0;
    for (size_t row = 0; row < VECTOR_ROWS; row++)
        cells |= any[row];
    return cells != 0;
}

static bool step(const Orchard *orchard, const uint32_t *blocks, size_t count,
                 const uint16_t *front, uint16_t *next)
{
    return orchard->field.adjacency.diagonal ? step_by(true, orchard, blocks, count, front, next)
                                             : step_by(false, orchard, blocks, count, front, next);
}

static uint64_t count_cells(const uint32_t *blocks, size_t count, const uint16_t *plane)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t part = 0; part < BLOCK_PARTS; part++)
            cells += (uint64_t)__builtin_popcountll(block_part(plane, blocks[i], part));
    return cells;
}

const BlockKernel KERNEL_NAME = {step, count_cells};
