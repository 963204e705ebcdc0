#include "core/oranges/bfs/bfs_spread.h"

#include "core/oranges/bfs/bfs_blocks.h"
#include "core/oranges/bfs/bfs_queue.h"
#include "core/oranges/cell_marks.h"
#include "core/oranges/path.h"

enum {
    BLOCKS_WIDTH_MIN = 12,   /* A narrower frontier does not even try. */
    QUEUE_MINUTES_MAX = 256, /* The longest that a wide frontier stays in the queue. */
    CELLS_A_SOURCE = 2048,   /* With fewer, the sources skip the queue. */
};

static Status start_record(Job *job, const CellGrid *grid, SpreadOptions options, Spread *spread)
{
    if (options.times || options.paths || options.flow)
        TRY(cell_marks_create(job, grid, &spread->times));
    if (options.timeline) {
        spread->timeline = job_alloc(job, 0, sizeof *spread->timeline);
        if (!spread->timeline)
            return STATUS_NO_MEMORY;
    }
    return STATUS_OK;
}

/* In the order of their indices if they are listed, and else in reading order. */
static Status queue_sources(Job *job, Bfs *bfs, const BitGrid *rotten, size_t count)
{
    TRY(bfs_reserve_cells(job, bfs, count));
    const Spread *spread = bfs->record;
    for (size_t i = 0; i < spread->source_count; i++) {
        if (spread_source_owns(spread, i))
            bfs->queue[bfs->tail++] = strip_grid_spot(&bfs->strips, spread->sources[i]);
        TRY(job_poll(job, 10));
    }
    for (Place place = {0}; bfs->tail < count; place.col++) {
        TRY(field_find(job, rotten, &place));
        bfs->queue[bfs->tail++] = strip_grid_spot(&bfs->strips, place);
    }
    return STATUS_OK;
}

static Status start_bfs(Job *job, Bfs *bfs, BfsBlocks *blocks, const BitGrid *rotten,
                        uint64_t count)
{
    if (bfs_blocks_is_possible(bfs) && count > field_size(bfs->strips.field) / CELLS_A_SOURCE)
        return bfs_blocks_from_grid(job, blocks, bfs, rotten);
    return queue_sources(job, bfs, rotten, count);
}

/* A try at blocks costs as much as a minute in the queue, so tries are kept well apart. */
static Status run_bfs(Job *job, Bfs *bfs, BfsBlocks *blocks)
{
    if (!bfs_blocks_is_possible(bfs))
        return bfs_queue_run(job, bfs, UINT64_MAX, SIZE_MAX);
    while (bfs_is_running(bfs)) {
        size_t wide = MAX(2 * bfs_width(bfs), (size_t)BLOCKS_WIDTH_MIN);
        TRY(bfs_queue_run(job, bfs, bfs->minute + QUEUE_MINUTES_MAX, wide));
        if (bfs_is_running(bfs) && bfs_width(bfs) >= BLOCKS_WIDTH_MIN)
            TRY(bfs_blocks_from_queue(job, blocks, bfs));
    }
    return STATUS_OK;
}

static Status sum_up(Job *job, const Bfs *bfs, CellGrid *grid, Spread *spread)
{
    uint64_t fresh_at_first = 0;
    TRY(bitgrid_count(job, &grid->ones, &fresh_at_first));
    TRY(strip_grid_store(job, &bfs->strips, grid));
    TRY(bitgrid_count(job, &grid->ones, &spread->fresh));
    spread->rotted = fresh_at_first - spread->fresh;
    spread->elapsed = (double)bfs->minute;
    spread->timeline_length = spread->timeline ? bfs->minute : 0;
    return bfs_queue_is_finished(job, bfs, &spread->finished);
}

static Status run(Job *job, CellGrid *grid, SpreadOptions options, Bfs *bfs, BfsBlocks *blocks)
{
    TRY(strip_grid_init(job, &bfs->strips, &grid->ones, options.adjacency));
    uint64_t sources = 0;
    TRY(bitgrid_count(job, &grid->twos, &sources));
    TRY(start_record(job, grid, options, bfs->record));
    TRY(start_bfs(job, bfs, blocks, &grid->twos, sources));
    TRY(run_bfs(job, bfs, blocks));
    TRY(bfs_blocks_finish(job, blocks, bfs));
    TRY(sum_up(job, bfs, grid, bfs->record));
    return options.flow ? path_derive_flow(job, bfs->record) : STATUS_OK;
}

Status bfs_spread(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread)
{
    Bfs bfs = {.until = (uint64_t)MIN(options.until, FIELD_SIZE_MAX), .record = spread};
    BfsBlocks blocks = {0};
    Status status = run(job, grid, options, &bfs, &blocks);
    bfs_blocks_free(job, &blocks, &bfs);
    job_free(job, bfs.queue);
    strip_grid_free(job, &bfs.strips);
    return status;
}
