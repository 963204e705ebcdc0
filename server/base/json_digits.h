/*
 * The hot loops of JSON arrays: runs of one-digit cells, straight to and from bit planes, and whole
 * numbers as text for loops that write millions.
 */
#pragma once

#include "core/base/cellgrid.h"
#include "core/base/number.h"
#include "core/base/text.h"

#include <endian.h>
#include <string.h>

/* A row being filled. Its words start clear. */
typedef struct {
    uint64_t *ones;
    uint64_t *twos; /* NULL where 2 is no cell. */
    size_t count, width;
} DigitRow;

/* Adds up to 32 cells, which must fit the row. */
static inline void digit_row_add(DigitRow *row, uint64_t ones, uint64_t twos, size_t count)
{
    size_t word = row->count / 64, shift = row->count % 64;
    bool straddles = shift + count > 64;
    row->ones[word] |= ones << shift;
    if (straddles)
        row->ones[word + 1] |= ones >> (64 - shift);
    if (row->twos) {
        row->twos[word] |= twos << shift;
        if (straddles)
            row->twos[word + 1] |= twos >> (64 - shift);
    }
    row->count += count;
}

typedef struct {
    /*
     * Takes cells that are one digit and a comma, with any white space, and returns where it
     * stopped: after a comma, or where it began. It never reads past the text or overfills the row.
     */
    const char *(*scan)(Text text, DigitRow *row);
    /*
     * Optional. Takes whole rows that are exactly ",[d,d,d]" into the grid, from row *y on while
     * it has room, and returns where it stopped. A row that it gives up on may keep its first
     * cells.
     */
    const char *(*scan_rows)(Text text, CellGrid *grid, size_t *y);
    /* Writes "d," for each cell, and may overwrite 32 more bytes. `twos` may be NULL. */
    void (*write)(char *out, const uint64_t *ones, const uint64_t *twos, size_t count);
} DigitKernels;

const DigitKernels *digit_kernels(SimdLevel level);

const char *digits_scan_portable(Text text, DigitRow *row);
extern const DigitKernels digit_kernels_avx2;

/*
 * The eight decimal digits of a value below 10^8, one in each byte, with the first digit in the
 * lowest. The divisions run side by side in the lanes of one word.
 */
static inline uint64_t eight_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    return tens | (pairs - 10 * tens) << 8;
}

/* Writes them without leading zeros. This and put_natural() may overwrite 8 bytes at `out`. */
static inline char *put_eight_digits(char *out, uint64_t digits)
{
    int leading_zeros = __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    uint64_t text = htole64((digits | 0x3030303030303030) >> 8 * leading_zeros);
    memcpy(out, &text, sizeof text);
    return out + 8 - leading_zeros;
}

static inline char *put_natural(char *out, uint64_t value)
{
    return value < 100000000 ? put_eight_digits(out, eight_digits(value))
                             : digits_write(out, value);
}
