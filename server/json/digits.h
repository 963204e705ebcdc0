/* The hot loops of a JSON grid: runs of one-digit cells, straight to and from bit planes. */
#pragma once

#include "core/base/cellgrid.h"
#include "core/base/text.h"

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
    /* Writes "d," for each cell, and may scribble on 32 more bytes. `twos` may be NULL. */
    void (*write)(char *out, const uint64_t *ones, const uint64_t *twos, size_t count);
} DigitKernels;

const DigitKernels *digit_kernels(SimdLevel level);

const char *digits_scan_portable(Text text, DigitRow *row);
extern const DigitKernels digit_kernels_avx2;
