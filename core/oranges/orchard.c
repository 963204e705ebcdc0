#include "core/oranges/orchard.h"

#include <string.h>

enum { STRIPS_A_WORD = 64 / STRIP_WIDTH, WORD_WORK = 8, WORDS_A_POLL = 1 << 16 };

/* A spare strip, and the block that lies corner to corner with the field's first or last. */
static size_t margin(const Orchard *orchard)
{
    return orchard->pitch + BLOCK_ROWS;
}

Status orchard_create_plane(Job *job, const Orchard *orchard, uint16_t **plane)
{
    size_t total = orchard->words + 2 * margin(orchard);
    uint16_t *words = job_alloc(job, total, sizeof *words);
    if (!words)
        return STATUS_NO_MEMORY;
    *plane = words + margin(orchard);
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
        job_free(job, plane - margin(orchard));
}

/* How many strips word `x` of a grid's row holds. */
static size_t strips_in(const BitGrid *bits, size_t x)
{
    return MIN((bits->width - 64 * x + STRIP_WIDTH - 1) / STRIP_WIDTH, (size_t)STRIPS_A_WORD);
}

Status orchard_load_plane(Job *job, const Orchard *orchard, const BitGrid *bits, uint16_t *plane)
{
    size_t pitch = orchard->pitch;
    for (size_t y = 0; y < bits->height; y++)
        for (size_t x = 0; x < bits->stride; x++) {
            uint64_t word = bitgrid_row(bits, y)[x];
            uint16_t *out = plane + x * STRIPS_A_WORD * pitch + y;
            for (size_t i = 0; i < strips_in(bits, x); i++)
                out[i * pitch] = (uint16_t)(word >> i * STRIP_WIDTH);
            TRY(job_poll(job, WORD_WORK));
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
    size_t pitch = orchard->pitch;
    for (size_t y = 0; y < grid->ones.height; y++)
        for (size_t x = 0; x < grid->ones.stride; x++) {
            const uint16_t *in = orchard->fresh + x * STRIPS_A_WORD * pitch + y;
            uint64_t fresh = 0;
            for (size_t i = 0; i < strips_in(&grid->ones, x); i++)
                fresh |= (uint64_t)in[i * pitch] << i * STRIP_WIDTH;
            bitgrid_row(&grid->twos, y)[x] |= bitgrid_row(&grid->ones, y)[x] ^ fresh;
            bitgrid_row(&grid->ones, y)[x] = fresh;
            TRY(job_poll(job, WORD_WORK));
        }
    return STATUS_OK;
}
