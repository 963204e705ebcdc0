#include "server/base/json_digits.h"

#include <immintrin.h>
#include <string.h>

enum { BLOCK = 64, CELLS = BLOCK / 2, ZERO_AND_COMMA = ',' << 8 | '0' };

typedef struct {
    __m256i low, high;
} TextBlock;

static TextBlock load_block(const char *p)
{
    return (TextBlock){_mm256_loadu_si256((const __m256i *)p),
                       _mm256_loadu_si256((const __m256i *)(p + 32))};
}

static uint64_t top_bits(__m256i bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* Takes `count` cells, at most 32, if each is exactly "d,". They start at a multiple of 32. */
static inline bool take_compact(TextBlock block, size_t count, char *ones, char *twos)
{
    __m256i zeros = _mm256_set1_epi16(ZERO_AND_COMMA);
    __m256i packed =
        _mm256_packs_epi16(_mm256_xor_si256(block.low, zeros), _mm256_xor_si256(block.high, zeros));
    __m256i digits = _mm256_permute4x64_epi64(packed, 0xD8);
    __m256i wrong = _mm256_adds_epu8(digits, _mm256_set1_epi8(twos ? 127 - 2 : 127 - 1));
    if (_bzhi_u64(top_bits(wrong), count))
        return false;
    uint32_t bits = _bzhi_u64(top_bits(_mm256_slli_epi16(digits, 7)), count);
    memcpy(ones, &bits, sizeof bits);
    if (twos) {
        bits = _bzhi_u64(top_bits(_mm256_slli_epi16(digits, 6)), count);
        memcpy(twos, &bits, sizeof bits);
    }
    return true;
}

static bool take_compact_row(const char *p, CellGrid *grid, size_t y)
{
    size_t last = grid->ones.width - 1;
    char *ones = (char *)bitgrid_row(&grid->ones, y);
    char *twos = grid->twos.words ? (char *)bitgrid_row(&grid->twos, y) : NULL;
    int digit = p[2 * last] - '0';
    if (p[2 * last + 1] != ']' || digit < 0 || digit > (twos ? 2 : 1))
        return false;
    for (size_t x = 0; x < last; x += CELLS)
        if (!take_compact(load_block(p + 2 * x), MIN(last - x, (size_t)CELLS), ones + x / 8,
                          twos ? twos + x / 8 : NULL))
            return false;
    char *plane = twos && digit == 2 ? twos : ones;
    plane[last / 8] = (char)(plane[last / 8] | (digit != 0) << last % 8);
    return true;
}

static const char *scan_rows(Text text, CellGrid *shared_grid, size_t *y)
{
    CellGrid grid = *shared_grid; /* A copy stays in registers, since no store can alias it. */
    size_t length = 2 * grid.ones.width + 2, row = *y;
    const char *p = text.bytes;
    for (; row < grid.ones.height && (size_t)(text_end(text) - p) >= length + BLOCK; row++) {
        if (p[0] != ',' || p[1] != '[' || !take_compact_row(p + 2, &grid, row))
            break;
        p += length;
    }
    *y = row;
    return p;
}

static uint64_t places_of(TextBlock block, char byte)
{
    __m256i wanted = _mm256_set1_epi8(byte);
    return top_bits(_mm256_cmpeq_epi8(block.low, wanted)) |
           top_bits(_mm256_cmpeq_epi8(block.high, wanted)) << 32;
}

/* Takes the cells that open a block, however they are spaced. Returns the bytes taken. */
static size_t take_spaced(TextBlock block, DigitRow *row)
{
    uint64_t ones = places_of(block, '1'), twos = row->twos ? places_of(block, '2') : 0;
    uint64_t digits = places_of(block, '0') | ones | twos, commas = places_of(block, ',');
    uint64_t spaces = places_of(block, ' ') | places_of(block, '\n') | places_of(block, '\r') |
                      places_of(block, '\t');
    /* With the white space squeezed out, digits and commas must take turns. */
    uint64_t in_turn = (_pext_u64(digits, ~spaces) & 0x5555555555555555) |
                       (_pext_u64(commas, ~spaces) & 0xAAAAAAAAAAAAAAAA);
    size_t count = MIN(_tzcnt_u64(~in_turn) / 2, row->width - row->count);
    if (count == 0)
        return 0;
    digit_row_add(row, _bzhi_u64(_pext_u64(ones, digits), count),
                  _bzhi_u64(_pext_u64(twos, digits), count), count);
    return _tzcnt_u64(_pdep_u64(UINT64_C(1) << (count - 1), commas)) + 1;
}

static const char *scan(Text text, DigitRow *shared_row)
{
    DigitRow row = *shared_row;
    const char *p = text.bytes, *end = text_end(text);
    size_t taken = BLOCK;
    for (; taken && end - p >= BLOCK; p += taken)
        taken = take_spaced(load_block(p), &row);
    *shared_row = row;
    return taken ? digits_scan_portable(text_between(p, end), shared_row) : p;
}

/* All ones in the lane of each set cell among the 16 from x. */
static __m256i lanes_of(const uint64_t *plane, size_t x)
{
    const __m256i bits = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096,
                                           8192, 16384, INT16_MIN);
    int16_t cells = 0;
    memcpy(&cells, (const char *)plane + x / 8, sizeof cells);
    return _mm256_cmpeq_epi16(_mm256_and_si256(_mm256_set1_epi16(cells), bits), bits);
}

static void write(char *out, const uint64_t *ones, const uint64_t *twos, size_t count)
{
    for (size_t x = 0; x < count; x += 16) {
        __m256i text = _mm256_sub_epi16(_mm256_set1_epi16(ZERO_AND_COMMA), lanes_of(ones, x));
        if (twos)
            text = _mm256_sub_epi16(text, _mm256_slli_epi16(lanes_of(twos, x), 1));
        _mm256_storeu_si256((__m256i *)(out + 2 * x), text);
    }
}

const DigitKernels digit_kernels_avx2 = {scan, scan_rows, write};
