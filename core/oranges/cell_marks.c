#include "core/oranges/cell_marks.h"

#include <string.h>

/* Writes SPREAD_EMPTY, SPREAD_FRESH or 0 for up to 64 cells, four at a time. */
static void mark_word(int32_t *out, uint64_t fresh, uint64_t rotten, size_t count)
{
    enum { E = SPREAD_EMPTY, F = SPREAD_FRESH };
    static const int32_t marks[16][4] = {
        {E, E, E, E}, {F, E, E, E}, {E, F, E, E}, {F, F, E, E}, {E, E, F, E}, {F, E, F, E},
        {E, F, F, E}, {F, F, F, E}, {E, E, E, F}, {F, E, E, F}, {E, F, E, F}, {F, F, E, F},
        {E, E, F, F}, {F, E, F, F}, {E, F, F, F}, {F, F, F, F},
    };
    for (size_t done = 0; done < count; done += 4, fresh >>= 4)
        memcpy(out + done, marks[fresh % 16], sizeof *marks);
    for (; rotten; rotten &= rotten - 1)
        out[__builtin_ctzll(rotten)] = 0;
}

Status cell_marks_create(Job *job, const CellGrid *grid, int32_t **marks)
{
    size_t width = grid->ones.width, height = grid->ones.height;
    *marks = job_alloc(job, width * height + MARKS_SLACK, sizeof **marks);
    if (!*marks)
        return STATUS_NO_MEMORY;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x += 64) {
            size_t count = MIN(width - x, 64U);
            mark_word(*marks + y * width + x, bitgrid_row(&grid->ones, y)[x / 64],
                      bitgrid_row(&grid->twos, y)[x / 64], count);
            TRY(job_poll(job, 2 * count));
        }
    return STATUS_OK;
}
