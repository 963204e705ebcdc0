/* The bit kernel's loops on 512-bit vectors, with gates of three inputs. */
#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Vector __attribute__((vector_size(64)));

#define TERNARY(table, a, b, c) \
    ((Vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

static inline Vector lanes_before(Vector before, Vector own)
{
    return (Vector)_mm512_alignr_epi64((__m512i)own, (__m512i)before, 7);
}

static inline Vector lanes_after(Vector own, Vector after)
{
    return (Vector)_mm512_alignr_epi64((__m512i)after, (__m512i)own, 1);
}

static inline bool is_clear(Vector vector)
{
    return !_mm512_test_epi64_mask((__m512i)vector, (__m512i)vector);
}

static inline Vector load_leaf_rows(const uint16_t *rows)
{
    return (Vector)_mm512_cvtepu16_epi64(_mm_loadu_si128((const __m128i *)rows));
}

static inline void store_leaf_rows(uint16_t *rows, Vector vector)
{
    _mm_storeu_si128((__m128i *)rows, _mm512_cvtepi64_epi16((__m512i)vector));
}

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_avx512 = {step_leaves, step_tile, step_small_tile, step_strip};
