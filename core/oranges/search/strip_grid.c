#include "core/oranges/search/strip_grid.h"

enum {
    STRIPS_A_WORD = 64 / STRIP_WIDTH,
    BAND_ROWS = 32, /* So many rows are copied together, to fill a cache line of each strip. */
    WORD_WORK = 4,
    WORDS_A_POLL = 1 << 16,
};

Status strip_grid_create_plane(Job *job, const StripGrid *strips, uint16_t **plane)
{
    size_t total = strips->words + 2 * strip_grid_margin(strips);
    uint16_t *words = job_alloc(job, total, sizeof *words);
    if (!words)
        return STATUS_NO_MEMORY;
    *plane = words + strip_grid_margin(strips);
    for (size_t done = 0; done < total; done += WORDS_A_POLL) {
        size_t count = MIN(total - done, (size_t)WORDS_A_POLL);
        memset(words + done, 0, count * sizeof *words);
        TRY(job_poll(job, count / 4));
    }
    return STATUS_OK;
}

void strip_grid_free_plane(Job *job, const StripGrid *strips, uint16_t *plane)
{
    if (plane)
        job_free(job, plane - strip_grid_margin(strips));
}

/* How many strips word `x` of a grid's row holds. */
static size_t strips_in(const BitGrid *bits, size_t x)
{
    return MIN((bits->width - 64 * x + STRIP_WIDTH - 1) / STRIP_WIDTH, (size_t)STRIPS_A_WORD);
}

static inline void scatter(uint64_t word, size_t strip_count, size_t stride, uint16_t *out)
{
    for (size_t i = 0; i < strip_count; i++)
        out[i * stride] = (uint16_t)(word >> i * STRIP_WIDTH);
}

static inline uint64_t gather(const uint16_t *in, size_t strip_count, size_t stride)
{
    uint64_t word = 0;
    for (size_t i = 0; i < strip_count; i++)
        word |= (uint64_t)in[i * stride] << i * STRIP_WIDTH;
    return word;
}

Status strip_grid_load_plane(Job *job, const StripGrid *strips, const BitGrid *bits,
                             uint16_t *plane)
{
    const BitGrid from = *bits;
    size_t stride = strips->stride;
    for (size_t top = 0; top < from.height; top += BAND_ROWS)
        for (size_t x = 0; x < from.stride; x++) {
            size_t strip_count = strips_in(&from, x), end = MIN(top + BAND_ROWS, from.height);
            for (size_t y = top; y < end; y++)
                scatter(bitgrid_row(&from, y)[x], strip_count, stride,
                        plane + x * STRIPS_A_WORD * stride + y);
            TRY(job_poll(job, (end - top) * WORD_WORK));
        }
    return STATUS_OK;
}

Status strip_grid_init(Job *job, StripGrid *strips, const BitGrid *fresh, Adjacency adjacency)
{
    *strips = (StripGrid){0};
    TRY(graph_of(job, fresh, adjacency, &strips->graph));
    size_t rows = fresh->height, strip_count = (fresh->width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    /* On a torus, the halos above and below each need a spare row. */
    size_t halo = adjacency.torus;
    strips->stride = rows < BLOCK_ROWS ? rows + 1 : ((rows + halo) / BLOCK_ROWS + 1) * BLOCK_ROWS;
    strips->words = strip_count * strips->stride;
    if (strips->words > UINT32_MAX / STRIP_WIDTH)
        return graph_fail_size(job, fresh);
    Status status = strip_grid_create_plane(job, strips, &strips->fresh);
    if (status == STATUS_OK)
        status = strip_grid_load_plane(job, strips, fresh, strips->fresh);
    if (status != STATUS_OK)
        strip_grid_free(job, strips);
    return status;
}

void strip_grid_free(Job *job, StripGrid *strips)
{
    strip_grid_free_plane(job, strips, strips->fresh);
    *strips = (StripGrid){0};
}

Status strip_grid_store(Job *job, const StripGrid *strips, CellGrid *grid)
{
    const CellGrid to = *grid;
    size_t stride = strips->stride;
    for (size_t top = 0; top < to.ones.height; top += BAND_ROWS)
        for (size_t x = 0; x < to.ones.stride; x++) {
            size_t strip_count = strips_in(&to.ones, x), end = MIN(top + BAND_ROWS, to.ones.height);
            for (size_t y = top; y < end; y++) {
                uint64_t fresh =
                    gather(strips->fresh + x * STRIPS_A_WORD * stride + y, strip_count, stride);
                bitgrid_row(&to.twos, y)[x] |= bitgrid_row(&to.ones, y)[x] ^ fresh;
                bitgrid_row(&to.ones, y)[x] = fresh;
            }
            TRY(job_poll(job, (end - top) * WORD_WORK));
        }
    return STATUS_OK;
}
