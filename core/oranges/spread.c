#include "core/oranges/spread.h"

#include "core/oranges/wave.h"

#include <string.h>

enum { CELL_WORK = 4 };

typedef struct {
    SpreadOptions options;
    Wave wave;
    Spread *spread;
    size_t timeline_length, timeline_capacity;
} Spreading;

/* Writes SPREAD_EMPTY, SPREAD_FRESH or 0 for up to 64 cells. */
static void mark_word(int32_t *out, uint64_t fresh, uint64_t rotten, size_t count)
{
    static const int32_t bits[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                        {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                        {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    for (size_t done = 0; done < count; done += 4, fresh >>= 4, rotten >>= 4)
        for (size_t i = 0; i < 4; i++)
            out[done + i] = SPREAD_EMPTY + bits[fresh % 16][i] + 2 * bits[rotten % 16][i];
}

/* Makes an array with a mark for each cell, which the wave overwrites where it gets to. */
static Status mark_cells(Job *job, const CellGrid *grid, int32_t **marks)
{
    size_t width = grid->ones.width, height = grid->ones.height;
    *marks = job_alloc(job, width * height + 3, sizeof **marks); /* mark_word() writes in fours. */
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

/* All sources count as one, so that they can share patches. */
static Status seed_together(Job *job, Wave *wave, const BitGrid *rotten)
{
    for (size_t band = 0; band < wave->orchard.bands; band++)
        for (size_t word = 0; word < rotten->stride; word++) {
            uint64_t block[TILE_SIDE];
            orchard_cut(rotten, band, word, block);
            size_t first = band * wave->orchard.across + word * TILE_SIDE;
            for (size_t i = 0; i < TILE_SIDE; i++)
                if (block[i])
                    TRY(wave_seed(job, wave, (int32_t)(first + i), block[i], 0));
            TRY(job_poll(job, 20));
        }
    return STATUS_OK;
}

static Status seed_apart(Job *job, Wave *wave, const BitGrid *rotten, Spread *spread)
{
    uint64_t count = 0;
    TRY(bitgrid_count(job, rotten, &count));
    spread->sources = job_alloc(job, count, sizeof *spread->sources);
    if (!spread->sources)
        return STATUS_NO_MEMORY;
    for (Place place = {0}; spread->source_count < count; place.col++) {
        TRY(field_find(job, rotten, &place));
        TRY(wave_seed(job, wave, orchard_tile_at(&wave->orchard, place), tile_cell_at(place),
                      (int32_t)spread->source_count));
        spread->sources[spread->source_count++] = place;
    }
    return STATUS_OK;
}

static inline void paint(const Orchard *orchard, const Patch *patch, int32_t *array, int32_t value)
{
    Place corner = orchard_corner(orchard, patch->tile);
    for (uint64_t cells = patch->cells; cells; cells &= cells - 1)
        array[field_index(orchard->field, tile_first_place(corner, cells))] = value;
}

static Status record_cells(Job *job, const Wave *wave, Spread *spread)
{
    const Orchard orchard = wave->orchard;
    for (size_t i = 0; i < wave->news.count; i++) {
        const Patch *patch = &wave->news.items[i];
        if (spread->times)
            paint(&orchard, patch, spread->times, patch->minute);
        if (spread->nearest)
            paint(&orchard, patch, spread->nearest, patch->source);
        TRY(job_poll(job, TILE_SIDE * CELL_WORK));
    }
    return STATUS_OK;
}

static Status record_timeline(Job *job, Spreading *run)
{
    const Wave *wave = &run->wave;
    int32_t *timeline = job_grow(job, run->spread->timeline, &run->timeline_capacity, wave->minute,
                                 sizeof *timeline);
    if (!timeline)
        return STATUS_NO_MEMORY;
    run->spread->timeline = timeline;
    while (run->timeline_length < wave->minute)
        timeline[run->timeline_length++] = 0;
    for (size_t i = 0; i < wave->news.count && wave->minute; i++) {
        const Patch *patch = &wave->news.items[i];
        timeline[patch->minute - 1] += __builtin_popcountll(patch->cells);
        TRY(job_poll(job, CELL_WORK));
    }
    return STATUS_OK;
}

static Status record(Job *job, Spreading *run)
{
    if (run->options.times || run->options.nearest)
        TRY(record_cells(job, &run->wave, run->spread));
    return run->options.timeline ? record_timeline(job, run) : STATUS_OK;
}

static Status begin(Job *job, Spreading *run, const CellGrid *grid)
{
    Spread *spread = run->spread;
    TRY(wave_init(job, &run->wave, &grid->ones, run->options.adjacency));
    spread->field = run->wave.orchard.field;
    if (run->options.times)
        TRY(mark_cells(job, grid, &spread->times));
    if (!run->options.nearest)
        return seed_together(job, &run->wave, &grid->twos);
    TRY(mark_cells(job, grid, &spread->nearest));
    return seed_apart(job, &run->wave, &grid->twos, spread);
}

static Status finish(Job *job, Spreading *run, CellGrid *grid)
{
    Spread *spread = run->spread;
    bool unfinished = false;
    uint64_t fresh_at_first = 0;
    TRY(wave_would_advance(job, &run->wave, &unfinished));
    TRY(bitgrid_count(job, &grid->ones, &fresh_at_first));
    TRY(orchard_store(job, &run->wave.orchard, grid));
    TRY(bitgrid_count(job, &grid->ones, &spread->fresh));
    spread->rotted = fresh_at_first - spread->fresh;
    spread->elapsed = run->wave.minute;
    spread->finished = !unfinished;
    return STATUS_OK;
}

static Status run_to_end(Job *job, Spreading *run, CellGrid *grid)
{
    TRY(begin(job, run, grid));
    TRY(record(job, run));
    while (!wave_is_spent(&run->wave) && run->wave.minute < run->options.until) {
        TRY(wave_advance(job, &run->wave, run->options.until));
        TRY(record(job, run));
    }
    return finish(job, run, grid);
}

Status spread_run(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread)
{
    *spread = (Spread){0};
    Spreading run = {.options = options, .spread = spread};
    Status status = run_to_end(job, &run, grid);
    wave_free(job, &run.wave);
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
