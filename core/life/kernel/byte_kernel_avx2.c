/* The byte kernel's loops on 256-bit vectors. */
#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Bytes __attribute__((vector_size(32)));
typedef uint32_t Sums __attribute__((vector_size(32)));

static inline Bytes repeat_table(const uint8_t *table)
{
    return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

static inline Bytes look_up(Bytes table, Bytes indexes)
{
    return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)indexes);
}

/* The shuffle gives 0 for an index with its top bit set. */
static inline Bytes look_up_or_0(Bytes table, Bytes indexes)
{
    return look_up(table, (Bytes)_mm256_adds_epu8((__m256i)indexes, _mm256_set1_epi8(0x70)));
}

static inline bool is_clear(Bytes bytes)
{
    return _mm256_testz_si256((__m256i)bytes, (__m256i)bytes);
}

static inline Sums widen(const uint8_t *bytes)
{
    return (Sums)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

/* Packing works within each half of a vector, so the groups of four bytes come out shuffled. */
static inline Bytes narrow(const Sums masks[4])
{
    __m256i packed = _mm256_packs_epi16(_mm256_packs_epi32((__m256i)masks[0], (__m256i)masks[1]),
                                        _mm256_packs_epi32((__m256i)masks[2], (__m256i)masks[3]));
    return (Bytes)_mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#include "core/life/kernel/byte_kernel_template.h"

const ByteLoops byte_loops_avx2 = {step_by_table, step_by_marks, step_by_sums, step_by_byte_tree,
                                   step_square};
