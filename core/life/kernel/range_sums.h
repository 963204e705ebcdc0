/*
 * Counting a neighbourhood of Larger than Life by its outline.
 *
 * With running sums along each row, a row of the neighbourhood is the sum at its right end less
 * that before its left. Those ends lie on straight lines: upright ones for a square, diagonal ones
 * for a diamond. So the running sums are summed once more, down such lines, and a whole line is
 * then its last entry less the one before its first. A square takes four entries, a diamond eight,
 * and a circle four for each band of rows that have one width.
 *
 * Only differences are used, so sums may wrap around, and may start from whatever a table held.
 */
#pragma once

#include "core/life/kernel/block_rule.h"

/* Where a band's entries lie, from the sums' entry for the top-left of the cell's margin. */
typedef struct {
    size_t plus[2], minus[2];
} Band;

typedef struct {
    uint32_t *sums; /* Its row 0 lies above the margin. */
    int slope;      /* Columns to the right, for each row down. */
} SumTable;

/* Of a table's rows, this column stands for the first cell of the margin. */
enum { SUM_FIRST_COLUMN = 9 };

struct RangeSums {
    uint32_t *entries; /* Of all the tables. */
    size_t stride;
    SumTable tables[2];
    size_t table_count;
    size_t band_count;
    Band bands[];
};

/* For blocks with a side of at most `side`. It must be freed, also on failure. */
MUST_CHECK Status range_sums_create(Job *job, const LargerThanLife *larger, size_t side,
                                    RangeSums **sums);
void range_sums_free(Job *job, RangeSums *sums);
