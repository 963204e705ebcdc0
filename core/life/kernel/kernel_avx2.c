/* The bit kernel's loops on 256-bit vectors. */
#include "core/life/kernel/kernel.h"

#include <immintrin.h>

typedef uint64_t Vector __attribute__((vector_size(32)));

/* The high half of one vector, then the low half of the next. */
static inline __m256i straddle(Vector first, Vector second)
{
    return _mm256_permute2x128_si256((__m256i)first, (__m256i)second, 0x21);
}

static inline Vector lanes_before(Vector before, Vector own)
{
    return (Vector)_mm256_alignr_epi8((__m256i)own, straddle(before, own), 8);
}

static inline Vector lanes_after(Vector own, Vector after)
{
    return (Vector)_mm256_alignr_epi8(straddle(own, after), (__m256i)own, 8);
}

static inline bool is_clear(Vector vector)
{
    return _mm256_testz_si256((__m256i)vector, (__m256i)vector);
}

static inline Vector load_leaf_rows(const uint16_t *rows)
{
    return (Vector)_mm256_cvtepu16_epi64(_mm_loadl_epi64((const __m128i *)rows));
}

static inline void store_leaf_rows(uint16_t *rows, Vector vector)
{
    __m256i words = (__m256i)(vector & UINT16_MAX);
    __m128i halves =
        _mm_packus_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    _mm_storel_epi64((__m128i *)rows, _mm_packus_epi32(halves, halves));
}

static inline void bands_to_rows(const Band *bands, Vector *rows)
{
    __m256i a = _mm256_unpacklo_epi64((__m256i)bands[0], (__m256i)bands[1]);
    __m256i b = _mm256_unpackhi_epi64((__m256i)bands[0], (__m256i)bands[1]);
    __m256i c = _mm256_unpacklo_epi64((__m256i)bands[2], (__m256i)bands[3]);
    __m256i d = _mm256_unpackhi_epi64((__m256i)bands[2], (__m256i)bands[3]);
    rows[0] = (Vector)_mm256_inserti128_si256(a, _mm256_castsi256_si128(c), 1);
    rows[1] = (Vector)_mm256_inserti128_si256(b, _mm256_castsi256_si128(d), 1);
    rows[2] = (Vector)_mm256_permute2x128_si256(a, c, 0x31);
    rows[3] = (Vector)_mm256_permute2x128_si256(b, d, 0x31);
}

/* With four lanes it is a transposition, which is its own inverse. */
static inline void rows_to_bands(const Vector *rows, Band *bands)
{
    bands_to_rows(rows, bands);
}

#include "core/life/kernel/kernel_template.h"

const KernelLoops kernel_avx2 = {step_squares, step_tiles, step_small_tiles, step_strip};
