#include "core/oranges/wave.h"

#include <string.h>

Status wave_reserve_cells(Job *job, Wave *wave, size_t count)
{
    if (wave->tail + count <= wave->capacity)
        return STATUS_OK;
    /* Moving is paid for by the cells that have left the queue since the last move. */
    size_t width = wave_width(wave);
    if (wave->head > 0 && wave->head >= width) {
        memcpy(wave->queue, wave->queue + wave->head, width * sizeof *wave->queue);
        wave->head = 0;
        wave->tail = width;
    }
    Spot *queue = job_grow(job, wave->queue, &wave->capacity, wave->tail + count, sizeof *queue);
    if (!queue)
        return STATUS_NO_MEMORY;
    wave->queue = queue;
    return STATUS_OK;
}

Status wave_reserve_minutes(Job *job, Wave *wave, size_t count)
{
    if (!wave->record->timeline)
        return STATUS_OK;
    int32_t *timeline = job_grow(job, wave->record->timeline, &wave->timeline_capacity,
                                 wave->minute + count, sizeof *timeline);
    if (!timeline)
        return STATUS_NO_MEMORY;
    wave->record->timeline = timeline;
    return STATUS_OK;
}
