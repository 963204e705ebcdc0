#include "core/oranges/spread.h"

#include "core/oranges/creep.h"
#include "core/oranges/surge.h"

enum {
    SURGE_WIDTH_MIN = 12,    /* A narrower front does not even try. */
    CREEP_MINUTES_MAX = 256, /* The longest that a wide front creeps before it tries again. */
    CELLS_A_SOURCE = 2048,   /* With fewer, the sources skip the queue and surge at once. */
};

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

/* Makes an array with a mark for each cell, which the wave overwrites where it gets to. */
static Status mark_cells(Job *job, const CellGrid *grid, int32_t **marks)
{
    size_t width = grid->ones.width, height = grid->ones.height;
    *marks = job_alloc(job, width * height + STRIP_WIDTH, sizeof **marks); /* Vectors overhang. */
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

static Status start_record(Job *job, const CellGrid *grid, SpreadOptions options, uint64_t sources,
                           Spread *spread)
{
    if (options.times || options.paths)
        TRY(mark_cells(job, grid, &spread->times));
    if (options.nearest || (options.paths && sources > 1))
        TRY(mark_cells(job, grid, &spread->nearest));
    if (options.timeline) {
        spread->timeline = job_alloc(job, 0, sizeof *spread->timeline);
        if (!spread->timeline)
            return STATUS_NO_MEMORY;
    }
    return STATUS_OK;
}

static Status queue_sources(Job *job, Wave *wave, const BitGrid *rotten, size_t count)
{
    TRY(wave_reserve_cells(job, wave, count));
    for (Place place = {0}; wave->tail < count; place.col++) {
        TRY(field_find(job, rotten, &place));
        wave->queue[wave->tail++] = orchard_spot(&wave->orchard, place);
    }
    return STATUS_OK;
}

static Status number_sources(Job *job, const Wave *wave, Spread *spread)
{
    spread->source_count = wave->tail;
    spread->sources = job_alloc(job, spread->source_count, sizeof *spread->sources);
    if (!spread->sources)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < spread->source_count; i++) {
        spread->sources[i] = field_place(spread->field, wave->queue[i].index);
        spread->nearest[wave->queue[i].index] = (int32_t)i;
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

static Status start_wave(Job *job, Wave *wave, Surge *surge, const BitGrid *rotten, uint64_t count)
{
    if (surge_is_possible(wave) && count > field_size(wave->orchard.field) / CELLS_A_SOURCE)
        return surge_from_grid(job, surge, wave, rotten);
    TRY(queue_sources(job, wave, rotten, count));
    return wave->record->nearest ? number_sources(job, wave, wave->record) : STATUS_OK;
}

/* Trying a surge costs about a minute's creep, so it waits for the front to double, or a while. */
static Status run_wave(Job *job, Wave *wave, Surge *surge)
{
    if (!surge_is_possible(wave))
        return creep(job, wave, SPREAD_FOREVER, SIZE_MAX);
    while (wave_is_moving(wave)) {
        size_t wide = MAX(2 * wave_width(wave), (size_t)SURGE_WIDTH_MIN);
        TRY(creep(job, wave, wave->minute + CREEP_MINUTES_MAX, wide));
        if (wave_is_moving(wave) && wave_width(wave) >= SURGE_WIDTH_MIN)
            TRY(surge_from_queue(job, surge, wave));
    }
    return STATUS_OK;
}

static Status sum_up(Job *job, const Wave *wave, CellGrid *grid, Spread *spread)
{
    uint64_t fresh_at_first = 0;
    TRY(bitgrid_count(job, &grid->ones, &fresh_at_first));
    TRY(orchard_store(job, &wave->orchard, grid));
    TRY(bitgrid_count(job, &grid->ones, &spread->fresh));
    spread->rotted = fresh_at_first - spread->fresh;
    spread->elapsed = wave->minute;
    return creep_is_finished(job, wave, &spread->finished);
}

static Status run(Job *job, CellGrid *grid, SpreadOptions options, Wave *wave, Surge *surge)
{
    TRY(orchard_init(job, &wave->orchard, &grid->ones, options.adjacency));
    wave->record->field = wave->orchard.field;
    uint64_t sources = 0;
    TRY(bitgrid_count(job, &grid->twos, &sources));
    TRY(start_record(job, grid, options, sources, wave->record));
    TRY(start_wave(job, wave, surge, &grid->twos, sources));
    TRY(run_wave(job, wave, surge));
    return sum_up(job, wave, grid, wave->record);
}

Status spread_run(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread)
{
    *spread = (Spread){0};
    Wave wave = {.until = options.until, .record = spread};
    Surge surge = {0};
    Status status = run(job, grid, options, &wave, &surge);
    surge_free(job, &surge, &wave);
    job_free(job, wave.queue);
    orchard_free(job, &wave.orchard);
    if (status != STATUS_OK)
        spread_free(job, spread);
    return status;
}

void spread_free(Job *job, Spread *spread)
{
    job_free(job, spread->times);
    job_free(job, spread->nearest);
    job_free(job, spread->sources);
    job_free(job, spread->timeline);
    *spread = (Spread){0};
}
