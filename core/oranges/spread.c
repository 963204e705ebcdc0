#include "core/oranges/spread.h"

#include "core/oranges/bfs/bfs_spread.h"
#include "core/oranges/cell_marks.h"
#include "core/oranges/dijkstra/dijkstra.h"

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
    if (count > FIELD_SIZE_MAX)
        return field_fail_size(job, rotten);
    spread->sources = job_alloc(job, count, sizeof *spread->sources);
    if (!spread->sources)
        return STATUS_NO_MEMORY;
    for (; spread->source_count < options->source_count; spread->source_count++)
        spread->sources[spread->source_count] = options->sources[spread->source_count].place;
    for (Place place = {0}; spread->source_count < count; place.col++) {
        TRY(field_find(job, rotten, &place));
        spread->sources[spread->source_count++] = place;
    }
    return STATUS_OK;
}

/* Starts `nearest`. Of the sources that share a cell at minute 0, the lowest gets it. */
static Status number_sources(Job *job, const SpreadOptions *options, const CellGrid *grid,
                             Spread *spread)
{
    TRY(cell_marks_create(job, grid, &spread->nearest));
    for (size_t i = spread->source_count; i-- > 0;) {
        if (source_minute(options, i) == 0)
            spread->nearest[field_index(spread->field, spread->sources[i])] = (int32_t)i;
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
    Adjacency adjacency = options->adjacency;
    bool plain_diagonals = options->diagonal_length <= 1 && adjacency.sides_needed == 0;
    return !terrain->costs && !spread_has_late_sources(options) &&
           (plain_diagonals || !adjacency.diagonal);
}

static Status run(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    CellGrid *grid = &terrain->cells;
    TRY(field_of(job, &grid->ones, options.adjacency, &spread->field));
    if (options.nearest || options.paths || options.flow)
        TRY(list_sources(job, &options, &grid->twos, spread));
    TRY(spread_place_sources(job, &options, grid));
    if (spread->source_count > 1)
        TRY(number_sources(job, &options, grid, spread));
    TRY(spread_has_unit_steps(terrain, &options) ? bfs_spread(job, grid, options, spread)
                                                 : dijkstra_spread(job, terrain, options, spread));
    /* With a single source, all that is rotten now has that one, whose index is 0. */
    if (options.nearest && !spread->nearest)
        TRY(cell_marks_create(job, grid, &spread->nearest));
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
