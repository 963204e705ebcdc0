#include "core/oranges/orchard.h"

enum {
    STRIPS_A_WORD = 64 / STRIP_WIDTH,
    BAND_ROWS = 32, /* Moved together, to fill a cache line of each strip. */
    WORD_WORK = 4,
    WORDS_A_POLL = 1 << 16,
};

Status orchard_create_plane(Job *job, const Orchard *orchard, uint16_t **plane)
{
    size_t total = orchard->words + 2 * orchard_margin(orchard);
    uint16_t *words = job_alloc(job, total, sizeof *words);
    if (!words)
        return STATUS_NO_MEMORY;
    *plane = words + orchard_margin(orchard);
    for (size_t done = 0; done < total; done += WORDS_A_POLL) {
        size_t count = MIN(total - done, (size_t)WORDS_A_POLL);
        memset(words + done, 0, count * sizeof *words);
        TRY(job_poll(job, count / 4));
    }
    return STATUS_OK;
}

void orchard_free_plane(Job *job, const Orchard *orchard, uint16_t *plane)
{
    if (plane)
        job_free(job, plane - orchard_margin(orchard));
}

/* How many strips word `x` of a grid's row holds. */
static size_t strips_in(const BitGrid *bits, size_t x)
{
    return MIN((bits->width - 64 * x + STRIP_WIDTH - 1) / STRIP_WIDTH, (size_t)STRIPS_A_WORD);
}

static inline void scatter(uint64_t word, size_t strips, size_t pitch, uint16_t *out)
{
    for (size_t i = 0; i < strips; i++)
        out[i * pitch] = (uint16_t)(word >> i * STRIP_WIDTH);
}

static inline uint64_t gather(const uint16_t *in, size_t strips, size_t pitch)
{
    uint64_t word = 0;
    for (size_t i = 0; i < strips; i++)
        word |= (uint64_t)in[i * pitch] << i * STRIP_WIDTH;
    return word;
}

Status orchard_load_plane(Job *job, const Orchard *orchard, const BitGrid *bits, uint16_t *plane)
{
    const BitGrid from = *bits;
    size_t pitch = orchard->pitch;
    for (size_t top = 0; top < from.height; top += BAND_ROWS)
        for (size_t x = 0; x < from.stride; x++) {
            size_t strips = strips_in(&from, x), end = MIN(top + BAND_ROWS, from.height);
            for (size_t y = top; y < end; y++)
                scatter(bitgrid_row(&from, y)[x], strips, pitch,
                        plane + x * STRIPS_A_WORD * pitch + y);
            TRY(job_poll(job, (end - top) * WORD_WORK));
        }
    return STATUS_OK;
}

Status orchard_init(Job *job, Orchard *orchard, const BitGrid *fresh, Adjacency adjacency)
{
    *orchard = (Orchard){0};
    TRY(field_of(job, fresh, adjacency, &orchard->field));
    size_t rows = fresh->height, strips = (fresh->width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    orchard->pitch = rows < BLOCK_ROWS ? rows + 1 : (rows / BLOCK_ROWS + 1) * BLOCK_ROWS;
    orchard->words = strips * orchard->pitch;
    if (orchard->words > UINT32_MAX / STRIP_WIDTH)
        return field_fail_size(job, fresh);
    Status status = orchard_create_plane(job, orchard, &orchard->fresh);
    if (status == STATUS_OK)
        status = orchard_load_plane(job, orchard, fresh, orchard->fresh);
    if (status != STATUS_OK)
        orchard_free(job, orchard);
    return status;
}

void orchard_free(Job *job, Orchard *orchard)
{
    orchard_free_plane(job, orchard, orchard->fresh);
    *orchard = (Orchard){0};
}

Status orchard_store(Job *job, const Orchard *orchard, CellGrid *grid)
{
    const CellGrid to = *grid;
    size_t pitch = orchard->pitch;
    for (size_t top = 0; top < to.ones.height; top += BAND_ROWS)
        for (size_t x = 0; x < to.ones.stride; x++) {
            size_t strips = strips_in(&to.ones, x), end = MIN(top + BAND_ROWS, to.ones.height);
            for (size_t y = top; y < end; y++) {
                uint64_t fresh =
                    gather(orchard->fresh + x * STRIPS_A_WORD * pitch + y, strips, pitch);
                bitgrid_row(&to.twos, y)[x] |= bitgrid_row(&to.ones, y)[x] ^ fresh;
                bitgrid_row(&to.ones, y)[x] = fresh;
            }
            TRY(job_poll(job, (end - top) * WORD_WORK));
        }
    return STATUS_OK;
}
