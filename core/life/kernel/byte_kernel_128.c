/* The byte kernel's loops on 128-bit vectors, which every CPU can at least emulate. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint32_t Sums __attribute__((vector_size(16)));

static inline Bytes repeat_table(const uint8_t *table)
{
    Bytes vector;
    memcpy(&vector, table, sizeof vector);
    return vector;
}

static inline Bytes look_up(Bytes table, Bytes indexes)
{
#if defined(__aarch64__)
    return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indexes);
#else
    Bytes found = {0};
    for (unsigned lane = 0; lane < sizeof found; lane++)
        found[lane] = table[indexes[lane]];
    return found;
#endif
}

static inline Bytes look_up_or_0(Bytes table, Bytes indexes)
{
    return look_up(table, indexes & 15) & (Bytes)(indexes < 16);
}

static inline bool is_clear(Bytes bytes)
{
    typedef uint64_t Halves __attribute__((vector_size(16)));
    return !(((Halves)bytes)[0] | ((Halves)bytes)[1]);
}

static inline Sums widen(const uint8_t *bytes)
{
    return (Sums){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static inline Bytes narrow(const Sums masks[4])
{
    Bytes bytes = {0};
    for (unsigned lane = 0; lane < sizeof bytes; lane++)
        bytes[lane] = (uint8_t)masks[lane / 4][lane % 4];
    return bytes;
}

#include "core/life/kernel/byte_kernel_template.h"

/* Where a look-up goes lane by lane, a tree is quicker to walk cell by cell. */
#if defined(__aarch64__)
const ByteLoops byte_loops_128 = {step_by_table, step_by_marks, step_by_sums, step_by_byte_tree,
                                  step_square};
#else
const ByteLoops byte_loops_128 = {step_by_table, step_by_marks, step_by_sums, NULL, NULL};
#endif
