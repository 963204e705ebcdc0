#include "core/life/kernel/range_sums.h"

#include <stdlib.h>

static int half_width(const LargerThanLife *larger, int dy)
{
    return (int)larger_half_width(larger, (unsigned)abs(dy));
}

/* The entry for the cell that lies (dx, dy) from the middle of a neighbourhood. */
static size_t entry_at(const RangeSums *sums, const SumTable *table, int range, int dx, int dy)
{
    return (size_t)(table->sums - sums->entries) + (size_t)(1 + range + dy) * sums->stride +
           (size_t)(SUM_FIRST_COLUMN + range + dx);
}

/* The rows from `first` to `last`, whose ends lie on the lines of the given tables. */
static void add_band(RangeSums *sums, const LargerThanLife *larger, int first, int last,
                     const SumTable *left, const SumTable *right)
{
    int range = (int)larger->range;
    int top = half_width(larger, first), bottom = half_width(larger, last);
    sums->bands[sums->band_count++] = (Band){
        .plus = {entry_at(sums, right, range, bottom, last),
                 entry_at(sums, left, range, -top - 1 - left->slope, first - 1)},
        .minus = {entry_at(sums, right, range, top - right->slope, first - 1),
                  entry_at(sums, left, range, -bottom - 1, last)},
    };
}

static void list_bands(RangeSums *sums, const LargerThanLife *larger)
{
    int range = (int)larger->range;
    SumTable *tables = sums->tables;
    if (larger->shape == RANGE_DIAMOND) {
        tables[0].slope = -1;
        tables[1].slope = 1;
        add_band(sums, larger, -range, 0, &tables[0], &tables[1]);
        add_band(sums, larger, 1, range, &tables[1], &tables[0]);
        return;
    }
    for (int first = -range, dy = first; dy <= range; dy++)
        if (dy == range || half_width(larger, dy + 1) != half_width(larger, dy)) {
            add_band(sums, larger, first, dy, tables, tables);
            first = dy + 1;
        }
}

Status range_sums_create(Job *job, const LargerThanLife *larger, size_t side, RangeSums **sums)
{
    size_t span = 2 * (size_t)larger->range, rows = 1 + side + span;
    RangeSums *made = *sums = job_alloc_zeroed(job, 1, sizeof *made + (span + 1) * sizeof(Band));
    if (!made)
        return STATUS_NO_MEMORY;
    made->stride = (SUM_FIRST_COLUMN + side + span + 2 * (size_t)BLOCK_SLACK) / 8 * 8;
    made->table_count = larger->shape == RANGE_DIAMOND ? 2 : 1;
    made->entries =
        job_alloc_zeroed(job, made->table_count * rows, made->stride * sizeof(uint32_t));
    if (!made->entries)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < made->table_count; i++)
        made->tables[i].sums = made->entries + i * rows * made->stride;
    list_bands(made, larger);
    return STATUS_OK;
}

void range_sums_free(Job *job, RangeSums *sums)
{
    if (sums)
        job_free(job, sums->entries);
    job_free(job, sums);
}
