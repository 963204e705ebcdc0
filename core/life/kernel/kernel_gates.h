/*
 * Logic gates on vectors of any width. See kernel_template.h for what must be defined first.
 *
 * The circuits built from them are bit-sliced: a vector holds one bit for each of its cells, and a
 * number takes several vectors, so an adder is a few gates.
 */
#pragma once

#include "core/life/kernel/kernel.h"

#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/*
 * Arrays of vectors stay in registers only if all is inlined and unrolled. With a sanitizer's check
 * on every access, that much code would take minutes to compile.
 */
#ifdef SANITIZED
#define INLINE static inline
#define UNROLLED_BY(times)
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED_BY(times) PRAGMA(GCC unroll times)
#endif
#define UNROLLED UNROLLED_BY(8)
#define PRAGMA(words) _Pragma(#words)

enum { LANES = 8 * sizeof(Vector) / 64 };

INLINE Vector load(const uint64_t *words)
{
    Vector vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

INLINE void store(uint64_t *words, Vector vector)
{
    memcpy(words, &vector, sizeof vector);
}

INLINE Vector broadcast(uint64_t word)
{
    return (Vector){0} | word;
}

/* A gate of three inputs: one instruction, given its truth table, or else a plain formula. */
#ifdef TERNARY
#define GATE(table, a, b, c, formula) TERNARY(table, a, b, c)
#else
#define GATE(table, a, b, c, formula) (formula)
#endif

INLINE Vector parity(Vector a, Vector b, Vector c)
{
    return GATE(0x96, a, b, c, (a ^ b) ^ c);
}

INLINE Vector majority(Vector a, Vector b, Vector c)
{
    return GATE(0xE8, a, b, c, (a & b) | ((a ^ b) & c));
}

INLINE Vector choose(Vector condition, Vector if_set, Vector if_clear)
{
    return GATE(0xB8, if_clear, condition, if_set, (condition & if_set) | (~condition & if_clear));
}

/* a + b * c, modulo 2. */
INLINE Vector add_product(Vector a, Vector b, Vector c)
{
    return GATE(0x78, a, b, c, a ^ (b & c));
}

/* Cells, and the same row moved so that each cell's neighbour stands in its place. */
typedef struct {
    Vector west, self, east;
} Row;
