#include "core/oranges/search/spread.h"

#include "core/oranges/search/search.h"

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

Status cell_array_create(Job *job, const CellGrid *grid, int32_t **array)
{
    size_t width = grid->ones.width, height = grid->ones.height;
    *array = job_alloc(job, width * height + CELL_ARRAY_SLACK, sizeof **array);
    if (!*array)
        return STATUS_NO_MEMORY;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x += 64) {
            size_t count = MIN(width - x, 64U);
            mark_word(*array + y * width + x, bitgrid_row(&grid->ones, y)[x / 64],
                      bitgrid_row(&grid->twos, y)[x / 64], count);
            TRY(job_poll(job, 2 * count));
        }
    return STATUS_OK;
}

Status spread_place_sources(Job *job, const SpreadOptions *options, CellGrid *grid)
{
    for (size_t i = 0; i < options->source_count; i++) {
        Source source = options->sources[i];
        if (source.minute == 0) {
            bitgrid_clear(&grid->ones, source.place.col, source.place.row);
            bitgrid_set(&grid->twos, source.place.col, source.place.row);
        }
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

static Status list_sources(Job *job, const SpreadOptions *options, const BitGrid *rotten,
                           Spread *spread)
{
    uint64_t count = 0;
    TRY(bitgrid_count(job, rotten, &count));
    count += options->source_count;
    if (count > PLACES_MAX)
        return graph_fail_size(job, rotten);
    spread->sources = job_alloc(job, count, sizeof *spread->sources);
    if (!spread->sources)
        return STATUS_NO_MEMORY;
    for (; spread->source_count < options->source_count; spread->source_count++)
        spread->sources[spread->source_count] = options->sources[spread->source_count].place;
    for (Place place = {0}; spread->source_count < count; place.col++) {
        TRY(place_find_next(job, rotten, &place));
        spread->sources[spread->source_count++] = place;
    }
    return STATUS_OK;
}

/* Starts `nearest`. Of the sources that share a cell at minute 0, the lowest gets it. */
static Status number_sources(Job *job, const SpreadOptions *options, const CellGrid *grid,
                             Spread *spread)
{
    TRY(cell_array_create(job, grid, &spread->nearest));
    for (size_t i = spread->source_count; i-- > 0;) {
        if (source_minute(options, i) == 0)
            spread->nearest[graph_index(spread->graph, spread->sources[i])] = (int32_t)i;
        TRY(job_poll(job, 4));
    }
    return STATUS_OK;
}

bool spread_has_late_sources(const SpreadOptions *options)
{
    for (size_t i = 0; i < options->source_count; i++)
        if (options->sources[i].minute > 0)
            return true;
    return false;
}

bool spread_has_unit_steps(const Terrain *terrain, const SpreadOptions *options)
{
    return moves_are_uniform(&options->moves, terrain) && !spread_has_late_sources(options);
}

static Status run(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    CellGrid *grid = &terrain->cells;
    TRY(graph_of(job, &grid->ones, options.moves.adjacency, &spread->graph));
    if (options.nearest || options.paths || options.flow)
        TRY(list_sources(job, &options, &grid->twos, spread));
    TRY(spread_place_sources(job, &options, grid));
    if (spread->source_count > 1)
        TRY(number_sources(job, &options, grid, spread));
    TRY(spread_has_unit_steps(terrain, &options) ? bfs_spread(job, grid, options, spread)
                                                 : dijkstra_spread(job, terrain, options, spread));
    /* With a single source, `nearest` is 0 for every rotten cell, so it was not tracked. */
    if (options.nearest && !spread->nearest)
        TRY(cell_array_create(job, grid, &spread->nearest));
    return STATUS_OK;
}

Status spread_run(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    *spread = (Spread){0};
    Status status = run(job, terrain, options, spread);
    if (status != STATUS_OK)
        spread_free(job, spread);
    return status;
}

void spread_free(Job *job, Spread *spread)
{
    job_free(job, spread->times);
    job_free(job, spread->real_times);
    job_free(job, spread->nearest);
    job_free(job, spread->flow);
    job_free(job, spread->sources);
    job_free(job, spread->timeline);
    *spread = (Spread){0};
}
