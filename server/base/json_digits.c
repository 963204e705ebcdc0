#include "server/base/json_digits.h"

#include <endian.h>
#include <string.h>

/* A word of text holds four cells, "d,d,d,d,", one in each 16-bit lane. */
#define LANE_LOW_BITS UINT64_C(0x0001000100010001)
#define FOUR_ZEROS (LANE_LOW_BITS * (',' << 8 | '0'))
/* Multiplying by this moves four bits to the four lanes, or back to bits 45 to 48. */
#define LANE_SHUTTLE UINT64_C(0x0000200040008001)

static uint64_t bits_to_lanes(uint64_t bits)
{
    return (bits & 15) * LANE_SHUTTLE & LANE_LOW_BITS;
}

static uint64_t lanes_to_bits(uint64_t lanes)
{
    return lanes * LANE_SHUTTLE >> 45 & 15;
}

static const char *scan_compact(const char *p, const char *end, DigitRow *row)
{
    uint64_t digit_bits = LANE_LOW_BITS * (row->twos ? 3 : 1);
    for (; end - p >= 8 && row->width - row->count >= 4; p += 8) {
        uint64_t word = 0;
        memcpy(&word, p, sizeof word);
        uint64_t digits = le64toh(word) ^ FOUR_ZEROS;
        uint64_t ones = digits & LANE_LOW_BITS, twos = digits >> 1 & LANE_LOW_BITS;
        if ((digits & ~digit_bits) || (ones & twos))
            break;
        digit_row_add(row, lanes_to_bits(ones), lanes_to_bits(twos), 4);
    }
    return p;
}

const char *digits_scan_portable(Text text, DigitRow *row)
{
    const char *end = text_end(text), *done = scan_compact(text.bytes, end, row);
    char highest = row->twos ? '2' : '1';
    for (const char *p = done; row->count < row->width; done = p += 2) {
        while (p < end && (*p == ' ' || *p == '\n'))
            p++;
        if (end - p < 2 || p[0] < '0' || p[0] > highest || p[1] != ',')
            break;
        digit_row_add(row, p[0] == '1', p[0] == '2', 1);
    }
    return done;
}

static void write_portable(char *out, const uint64_t *ones, const uint64_t *twos, size_t count)
{
    for (size_t x = 0; x < count; x += 4) {
        uint64_t word = FOUR_ZEROS | bits_to_lanes(ones[x / 64] >> x % 64);
        if (twos)
            word |= bits_to_lanes(twos[x / 64] >> x % 64) << 1;
        word = htole64(word);
        memcpy(out + 2 * x, &word, sizeof word);
    }
}

const DigitKernels *digit_kernels(SimdLevel level)
{
    static const DigitKernels portable = {.scan = digits_scan_portable, .write = write_portable};
#ifdef __x86_64__
    if (level >= SIMD_AVX2)
        return &digit_kernels_avx2;
#endif
    (void)level;
    return &portable;
}
