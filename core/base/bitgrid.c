#include "core/base/bitgrid.h"

#include <string.h>

/* Long passes poll after this many words. */
enum { WORDS_A_POLL = 1 << 15 };

Status bitgrid_init(Job *job, BitGrid *grid, size_t width, size_t height)
{
    *grid = (BitGrid){.width = width, .stride = width / 64 + (width % 64 != 0)};
    Status status = bitgrid_set_height(job, grid, height);
    if (status != STATUS_OK)
        bitgrid_free(job, grid);
    return status;
}

/* Swaps the two off-diagonal quarters of the square, then those of each quarter, and so on. */
static void transpose_square(uint64_t rows[static 64])
{
    uint64_t left = UINT32_MAX;
    for (unsigned side = 32; side > 0; side /= 2, left ^= left << side)
        for (unsigned top = 0; top < 64; top += 2 * side)
            for (unsigned y = top; y < top + side; y++) {
                uint64_t difference = (rows[y] >> side ^ rows[y + side]) & left;
                rows[y] ^= difference << side;
                rows[y + side] ^= difference;
            }
}

Status bitgrid_transpose(Job *job, const BitGrid *from, BitGrid *to)
{
    TRY(bitgrid_init(job, to, from->height, from->width));
    for (size_t top = 0; top < from->height; top += 64)
        for (size_t left = 0; left < from->width; left += 64) {
            uint64_t square[64] = {0};
            for (size_t y = top; y < MIN(top + 64, from->height); y++)
                square[y - top] = bitgrid_row(from, y)[left / 64];
            transpose_square(square);
            for (size_t x = left; x < MIN(left + 64, from->width); x++)
                bitgrid_row(to, x)[top / 64] = square[x - left];
            TRY(job_poll(job, 400));
        }
    return STATUS_OK;
}

Status bitgrid_set_height(Job *job, BitGrid *grid, size_t height)
{
    size_t total = 0;
    if (__builtin_mul_overflow(grid->stride, height, &total) ||
        __builtin_add_overflow(total, BITGRID_SLACK, &total))
        return job_out_of_memory(job);
    uint64_t *words = job_resize(job, grid->words, total, sizeof *words);
    if (!words)
        return STATUS_NO_MEMORY;
    grid->words = words;
    grid->height = MIN(grid->height, height);
    for (size_t done = bitgrid_word_count(grid); done < total; done += WORDS_A_POLL) {
        size_t count = MIN(total - done, (size_t)WORDS_A_POLL);
        memset(words + done, 0, count * sizeof *words);
        TRY(job_poll(job, count));
    }
    grid->height = height;
    return STATUS_OK;
}

Status bitgrid_copy(Job *job, const BitGrid *from, BitGrid *to)
{
    TRY(bitgrid_init(job, to, from->width, from->height));
    size_t total = bitgrid_word_count(from);
    Status status = STATUS_OK;
    for (size_t done = 0; done < total && status == STATUS_OK; done += WORDS_A_POLL) {
        size_t count = MIN(total - done, (size_t)WORDS_A_POLL);
        memcpy(to->words + done, from->words + done, count * sizeof *to->words);
        status = job_poll(job, count);
    }
    if (status != STATUS_OK)
        bitgrid_free(job, to);
    return status;
}

void bitgrid_free(Job *job, BitGrid *grid)
{
    job_free(job, grid->words);
    *grid = (BitGrid){0};
}

void bitgrid_set_run(BitGrid *grid, size_t x, size_t y, size_t length)
{
    uint64_t *row = bitgrid_row(grid, y);
    while (length) {
        size_t count = MIN(length, 64 - x % 64);
        row[x / 64] |= UINT64_MAX >> (64 - count) << (x % 64);
        x += count;
        length -= count;
    }
}

bool bitgrid_equals(const BitGrid *a, const BitGrid *b)
{
    size_t size = bitgrid_word_count(a) * sizeof *a->words;
    return a->width == b->width && a->height == b->height &&
           (size == 0 || memcmp(a->words, b->words, size) == 0);
}

Status bitgrid_count(Job *job, const BitGrid *grid, uint64_t *count)
{
    size_t total = bitgrid_word_count(grid);
    uint64_t sum = 0;
    for (size_t done = 0; done < total; done += WORDS_A_POLL) {
        size_t end = MIN(total, done + WORDS_A_POLL);
        for (size_t i = done; i < end; i++)
            sum += count_bits(grid->words[i]);
        TRY(job_poll(job, end - done));
    }
    *count = sum;
    return STATUS_OK;
}

Status bitgrid_bounds(Job *job, const BitGrid *grid, Rect *bounds)
{
    *bounds = (Rect){0};
    int64_t left = INT64_MAX, top = INT64_MAX, right = 0, bottom = 0;
    for (size_t y = 0; y < grid->height && grid->stride; y++) {
        const uint64_t *row = bitgrid_row(grid, y);
        size_t first = 0, end = grid->stride;
        while (first < end && !row[first])
            first++;
        while (first < end && !row[end - 1])
            end--;
        if (first < end) {
            left = MIN(left, (int64_t)first * 64 + __builtin_ctzll(row[first]));
            right = MAX(right, (int64_t)end * 64 - __builtin_clzll(row[end - 1]));
            top = MIN(top, (int64_t)y);
            bottom = (int64_t)y + 1;
        }
        TRY(job_poll(job, 4 + grid->stride - (end - first)));
    }
    if (bottom)
        *bounds = (Rect){left, top, right - left, bottom - top};
    return STATUS_OK;
}
