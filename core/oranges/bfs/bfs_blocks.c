#include "core/oranges/bfs/bfs_blocks.h"

#include "core/oranges/bfs/bfs_queue.h"
#include "core/oranges/bfs/block_seams.h"
#include "core/oranges/bfs/block_sources.h"

enum { BLOCKS_A_POLL = 2048, BLOCK_WORK = 8 };

#define LEFT_HALVES UINT64_C(0x00FF00FF00FF00FF)

bool bfs_blocks_is_possible(const Bfs *bfs)
{
    OrangeField field = bfs->strips.field;
    return field.rows >= BLOCK_ROWS && (field.cols >= STRIP_WIDTH || !bfs->record->nearest);
}

static uint16_t *frontier_at(const BfsBlocks *blocks, uint64_t minute)
{
    return blocks->frontiers[minute % 2];
}

static Status prepare(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    if (blocks->kernel)
        return STATUS_OK;
    blocks->kernel = block_kernel_for(job);
    for (size_t i = 0; i < COUNT_OF(blocks->frontiers); i++)
        TRY(strip_grid_create_plane(job, &bfs->strips, &blocks->frontiers[i]));
    TRY(block_list_init(job, &bfs->strips, &blocks->active));
    TRY(block_list_init(job, &bfs->strips, &blocks->planned));
    if (bfs->strips.field.adjacency.torus)
        TRY(block_list_init(job, &bfs->strips, &blocks->seams));
    if (bfs->record->times)
        TRY(block_times_init(job, &bfs->strips, &blocks->times));
    if (bfs->record->nearest)
        TRY(block_sources_init(job, &bfs->strips, bfs->record->source_count, &blocks->sources));
    return block_set_init(job, &bfs->strips, &blocks->marked);
}

void bfs_blocks_free(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    for (size_t i = 0; i < COUNT_OF(blocks->frontiers); i++)
        strip_grid_free_plane(job, &bfs->strips, blocks->frontiers[i]);
    job_free(job, blocks->active.items);
    job_free(job, blocks->planned.items);
    job_free(job, blocks->marked.words);
    job_free(job, blocks->seams.items);
    block_times_free(job, &blocks->times);
    block_sources_free(job, &bfs->strips, &blocks->sources);
    *blocks = (BfsBlocks){0};
}

/* Bits for the block above, the block itself and the one below: which its two halves activate. */
static uint64_t blocks_near(uint64_t top, uint64_t bottom)
{
    enum { ABOVE = 1, ITSELF = 2, BELOW = 4 };
    return (top ? ABOVE | ITSELF : 0) | (bottom ? ITSELF | BELOW : 0);
}

static Status plan_round(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    const uint16_t *frontier = frontier_at(blocks, bfs->minute);
    ptrdiff_t across = (ptrdiff_t)bfs->strips.pitch / BLOCK_ROWS;
    BlockSet marked = blocks->marked;
    for (size_t i = 0; i < blocks->active.count; i++) {
        ptrdiff_t block = blocks->active.items[i], above = block - 1;
        const uint16_t *cells = frontier + block * BLOCK_ROWS;
        uint64_t top = block_part(cells, 0) | block_part(cells, 1);
        uint64_t bottom = block_part(cells, 2) | block_part(cells, 3);
        uint64_t left = blocks_near(top & LEFT_HALVES, bottom & LEFT_HALVES);
        uint64_t right = blocks_near(top & ~LEFT_HALVES, bottom & ~LEFT_HALVES);
        block_set_add(&marked, above - across, left);
        block_set_add(&marked, above, left | right);
        block_set_add(&marked, above + across, right);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    TRY(block_seams_mark(job, &bfs->strips, blocks->seams, frontier, &marked));
    return block_set_drain(job, &marked, bfs->strips.fresh, &blocks->planned);
}

/* The active blocks from `done` on, as many as go between two polls. */
static BlockList batch_at(const BfsBlocks *blocks, size_t done)
{
    return (BlockList){blocks->active.items + done,
                       MIN(blocks->active.count - done, (size_t)BLOCKS_A_POLL)};
}

static Status measure_frontier(Job *job, const BfsBlocks *blocks, const Bfs *bfs, uint64_t *width)
{
    *width = 0;
    for (size_t done = 0; done < blocks->active.count; done += BLOCKS_A_POLL) {
        BlockList batch = batch_at(blocks, done);
        *width += blocks->kernel->count_cells(batch, frontier_at(blocks, bfs->minute));
        TRY(job_poll(job, batch.count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status step_active(Job *job, const BfsBlocks *blocks, const StripGrid *strips,
                          BlockStep step, bool *any)
{
    *any = false;
    for (size_t done = 0; done < blocks->active.count; done += BLOCKS_A_POLL) {
        step.blocks = batch_at(blocks, done);
        *any |= blocks->kernel->step(strips, &step);
        TRY(job_poll(job, step.blocks.count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status pass_sources(Job *job, const BfsBlocks *blocks, const StripGrid *strips,
                           BlockStep step)
{
    const SourcePlanes *planes = &blocks->sources;
    for (size_t digit = 0; blocks->seams.count > 0 && digit < planes->digit_count; digit++)
        TRY(block_seams_fill_halo(job, strips, blocks->seams, planes->digits[digit]));
    for (size_t done = 0; done < blocks->active.count; done += BLOCKS_A_POLL) {
        step.blocks = batch_at(blocks, done);
        blocks->kernel->pass_sources(strips, &step, planes);
        TRY(job_poll(job, step.blocks.count * planes->digit_count * BLOCK_WORK / 2));
    }
    return STATUS_OK;
}

static Status run_minute(Job *job, const BfsBlocks *blocks, Bfs *bfs, bool *moved)
{
    uint16_t *frontier = frontier_at(blocks, bfs->minute);
    if (blocks->seams.count > 0)
        TRY(block_seams_fill_halo(job, &bfs->strips, blocks->seams, frontier));
    BlockStep step = {.frontier = frontier,
                      .next = frontier_at(blocks, bfs->minute + 1),
                      .histories = blocks->times.histories,
                      .minute = (unsigned)bfs->minute + 1};
    TRY(step_active(job, blocks, &bfs->strips, step, moved));
    bfs->minute += *moved;
    if (*moved && bfs->record->timeline) {
        uint64_t width = 0;
        TRY(measure_frontier(job, blocks, bfs, &width));
        bfs->record->timeline[bfs->minute - 1] = (int32_t)width;
    }
    return bfs->record->nearest ? pass_sources(job, blocks, &bfs->strips, step) : STATUS_OK;
}

static Status find_seams(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    if (bfs->strips.field.adjacency.torus)
        TRY(block_seams_list(job, &bfs->strips, blocks->active, &blocks->seams));
    return STATUS_OK;
}

static Status run_round(Job *job, BfsBlocks *blocks, Bfs *bfs)
{
    BlockList planned = blocks->planned;
    blocks->planned = blocks->active;
    blocks->active = planned;
    TRY(find_seams(job, blocks, bfs));
    TRY(bfs_reserve_minutes(job, bfs, ROUND_MINUTES));
    if (bfs->record->times)
        TRY(block_times_begin_round(job, &bfs->strips, &blocks->times, blocks->active, bfs->minute,
                                    bfs->record->times));
    uint64_t end = MIN(bfs->minute + ROUND_MINUTES, bfs->until);
    bool moved = true;
    while (moved && bfs->minute < end)
        TRY(run_minute(job, blocks, bfs, &moved));
    if (!moved)
        blocks->active.count = blocks->seams.count = 0;
    return STATUS_OK;
}

/* A step with the roles swapped: the fresh cells pick out those of the frontier that they touch. */
static Status trim_frontier(Job *job, const BfsBlocks *blocks, const Bfs *bfs, uint16_t *trimmed)
{
    StripGrid swapped = bfs->strips;
    swapped.fresh = frontier_at(blocks, bfs->minute);
    BlockStep step = {.frontier = bfs->strips.fresh, .next = trimmed};
    bool any = false;
    TRY(step_active(job, blocks, &swapped, step, &any));
    /* That step does not see across a seam, so there all is kept. */
    for (size_t i = 0; i < blocks->seams.count; i++)
        for (size_t row = 0, first = (size_t)blocks->seams.items[i] * BLOCK_ROWS; row < BLOCK_ROWS;
             row++)
            trimmed[first + row] |= swapped.fresh[first + row];
    return STATUS_OK;
}

/* Leaves out the cells that can rot nothing, which in a grid full of sources is nearly all. */
static Status queue_frontier(Job *job, const BfsBlocks *blocks, Bfs *bfs)
{
    uint16_t *frontier = frontier_at(blocks, bfs->minute + 1);
    TRY(trim_frontier(job, blocks, bfs, frontier));
    bfs->head = bfs->tail = 0;
    for (size_t i = 0; i < blocks->active.count; i++) {
        size_t first = (size_t)blocks->active.items[i] * BLOCK_ROWS;
        Place corner = strip_grid_place(&bfs->strips, first);
        TRY(bfs_reserve_cells(job, bfs, BLOCK_ROWS * STRIP_WIDTH));
        size_t tail = bfs->tail;
        for (uint32_t part = 0; part < BLOCK_PARTS; part++)
            for (uint64_t cells = block_part(frontier + first, part); cells; cells &= cells - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(cells);
                Place place = {corner.row + part * PART_ROWS + bit / STRIP_WIDTH,
                               corner.col + bit % STRIP_WIDTH};
                bfs->queue[bfs->tail++] = strip_grid_spot(&bfs->strips, place);
            }
        TRY(job_poll(job, 2 * BLOCK_WORK + 4 * (bfs->tail - tail)));
    }
    return STATUS_OK;
}

/*
 * The width of frontier at which the planned round pays. A minute in a block costs about as much as
 * a cell in the queue, and so does the search of the set for each 64 of its words.
 */
static size_t width_that_pays(const BfsBlocks *blocks)
{
    return blocks->planned.count + blocks->marked.word_count / 64;
}

/* In the frontier's plane, the blocks that are active hold all of the frontier and nothing else. */
static Status run(Job *job, BfsBlocks *blocks, Bfs *bfs)
{
    TRY(find_seams(job, blocks, bfs));
    while (blocks->active.count > 0 && bfs->minute < bfs->until) {
        uint64_t width = 0;
        TRY(measure_frontier(job, blocks, bfs, &width));
        TRY(plan_round(job, blocks, bfs));
        if (width < width_that_pays(blocks))
            break;
        TRY(run_round(job, blocks, bfs));
    }
    TRY(queue_frontier(job, blocks, bfs));
    for (size_t i = bfs->head; bfs->record->nearest && i < bfs->tail; i++) {
        Spot spot = bfs->queue[i];
        bfs->record->nearest[spot.index] = block_sources_get(&blocks->sources, spot.bit);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    return bfs_queue_sort_by_source(job, bfs);
}

Status bfs_blocks_from_queue(Job *job, BfsBlocks *blocks, Bfs *bfs)
{
    TRY(prepare(job, blocks, bfs));
    uint16_t *frontier = frontier_at(blocks, bfs->minute);
    for (size_t i = bfs->head; i < bfs->tail; i++) {
        ptrdiff_t bit = bfs->queue[i].bit;
        ptrdiff_t block = bit / STRIP_WIDTH / BLOCK_ROWS;
        if (!block_set_has(&blocks->marked, block))
            memset(frontier + block * BLOCK_ROWS, 0, BLOCK_ROWS * sizeof *frontier);
        block_set_add(&blocks->marked, block, 1);
        plane_flip(frontier, bit);
        if (bfs->record->nearest)
            block_sources_set(&blocks->sources, bfs->queue[i].bit,
                              bfs->record->nearest[bfs->queue[i].index]);
        TRY(job_poll(job, BLOCK_WORK));
    }
    TRY(block_set_drain(job, &blocks->marked, frontier, &blocks->active));
    return run(job, blocks, bfs);
}

Status bfs_blocks_from_grid(Job *job, BfsBlocks *blocks, Bfs *bfs, const BitGrid *rotten)
{
    TRY(prepare(job, blocks, bfs));
    TRY(strip_grid_load_plane(job, &bfs->strips, rotten, frontier_at(blocks, 0)));
    for (size_t i = 0; bfs->record->nearest && i < bfs->record->source_count; i++) {
        Spot spot = strip_grid_spot(&bfs->strips, bfs->record->sources[i]);
        if (spread_source_owns(bfs->record, i))
            block_sources_set(&blocks->sources, spot.bit, (int32_t)i);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    blocks->active.count = bfs->strips.words / BLOCK_ROWS;
    for (size_t block = 0; block < blocks->active.count; block++)
        blocks->active.items[block] = (uint32_t)block;
    return run(job, blocks, bfs);
}

Status bfs_blocks_finish(Job *job, const BfsBlocks *blocks, const Bfs *bfs)
{
    if (blocks->times.histories)
        TRY(block_times_finish(job, &bfs->strips, &blocks->times, bfs->record->times));
    if (blocks->sources.cells)
        TRY(block_sources_store(job, &bfs->strips, &blocks->sources, bfs->record->nearest));
    return STATUS_OK;
}
