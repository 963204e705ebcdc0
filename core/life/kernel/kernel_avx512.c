/* The bit kernel's loops on 512-bit vectors, with gates of three inputs. */
#include "core/life/kernel/kernel.h"

#include <immintrin.h>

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

/* Lanes 8 to 15 are those of the second vector. */
static inline Vector pick(Vector first, Vector second, Vector lanes)
{
    return (Vector)_mm512_permutex2var_epi64((__m512i)first, (__m512i)lanes, (__m512i)second);
}

static inline void bands_to_rows(const Band *bands, Vector *rows)
{
    const Vector evens = {0, 2, 4, 6, 8, 10, 12, 14}, odds = evens + 1;
    Vector pairs[4];
    for (size_t i = 0; i < 4; i++)
        pairs[i] = (Vector)_mm512_inserti64x4(_mm512_castsi256_si512((__m256i)bands[2 * i]),
                                              (__m256i)bands[2 * i + 1], 1);
    Vector a = pick(pairs[0], pairs[1], evens), b = pick(pairs[2], pairs[3], evens);
    Vector c = pick(pairs[0], pairs[1], odds), d = pick(pairs[2], pairs[3], odds);
    rows[0] = pick(a, b, evens);
    rows[1] = pick(c, d, evens);
    rows[2] = pick(a, b, odds);
    rows[3] = pick(c, d, odds);
}

static inline void rows_to_bands(const Vector *rows, Band *bands)
{
    const Vector low = {0, 8, 1, 9, 2, 10, 3, 11}, high = low + 4;
    Vector a = pick(rows[0], rows[2], low), b = pick(rows[0], rows[2], high);
    Vector c = pick(rows[1], rows[3], low), d = pick(rows[1], rows[3], high);
    Vector pairs[] = {pick(a, c, low), pick(a, c, high), pick(b, d, low), pick(b, d, high)};
    for (size_t i = 0; i < 4; i++) {
        bands[2 * i] = (Band)_mm512_castsi512_si256((__m512i)pairs[i]);
        bands[2 * i + 1] = (Band)_mm512_extracti64x4_epi64((__m512i)pairs[i], 1);
    }
}

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_avx512 = {step_squares, step_tiles, step_small_tiles, step_strip};
