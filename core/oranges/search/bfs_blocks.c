/*
 * The BFS for a wide frontier, which is a plane of bits: a few vector operations run a level in a
 * whole block of 16x16 cells. A block's index is that of its first word, over BLOCK_ROWS.
 *
 * Finding the blocks that need a level would cost more than running it, so they are found only once
 * in a round of 8 minutes. In that time rot gets no farther than half a block. So each quarter of a
 * block that holds some of the frontier activates the four blocks that meet at its corner, if they
 * have fresh cells, and all of those run through the round.
 *
 * Inactive blocks keep old frontiers in their planes. That does no harm and is never cleared: those
 * cells are rotten, and so by now are all their neighbours.
 *
 * Times are kept as bit planes, one for each binary digit of the minute. Writing them as numbers at
 * each level would visit every cache line of `times` again and again. So a block's planes are
 * written out once: at the end, or when its minutes would outgrow their digits.
 *
 * The indices of the nearest sources are bit planes too, so a whole block takes the lowest of its
 * neighbours' sources in a few vector operations for each digit. A number for each cell would not
 * stay in the cache from one level to the next.
 *
 * On a torus, the spare cells around a plane are a halo. Before each level they get a copy of the
 * opposite edge, so the kernel itself never wraps. A seam is where two opposite edges are joined.
 */
#include "core/oranges/search/bfs.h"
#include "core/oranges/search/block_kernel.h"

enum { BLOCKS_A_POLL = 2048, BLOCK_WORK = 8, WRITE_WORK = 200 };

/* The left eight columns of each row in a block's part. */
#define LEFT_HALVES UINT64_C(0x00FF00FF00FF00FF)

/* A bit for each block, and for the spare ones around the grid. */
typedef struct {
    uint64_t *words;
    size_t word_count;
    ptrdiff_t margin; /* The bit of block 0. */
} BlockSet;

/* Adds block `first + i` for each set bit i of `blocks`, which has three bits. */
static inline void block_set_add(BlockSet *set, ptrdiff_t first, uint64_t blocks)
{
    size_t bit = (size_t)(first + set->margin);
    set->words[bit / 64] |= blocks << bit % 64;
    if (bit % 64 > 61)
        set->words[bit / 64 + 1] |= blocks >> (64 - bit % 64);
}

static inline bool block_set_has(const BlockSet *set, ptrdiff_t block)
{
    size_t bit = (size_t)(block + set->margin);
    return set->words[bit / 64] >> bit % 64 & 1;
}

static Status block_list_init(Job *job, const StripGrid *strips, BlockList *list)
{
    /* block_set_drain() writes each block before it decides to keep it. */
    *list = (BlockList){job_alloc(job, strips->words / BLOCK_ROWS + 1, sizeof *list->items), 0};
    return list->items ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status block_set_init(Job *job, const StripGrid *strips, BlockSet *set)
{
    set->margin = (ptrdiff_t)(strip_grid_margin(strips) / BLOCK_ROWS);
    set->word_count = (strips->words / BLOCK_ROWS + 2 * (size_t)set->margin) / 64 + 2;
    set->words = job_alloc_zeroed(job, set->word_count, sizeof *set->words);
    return set->words ? STATUS_OK : STATUS_NO_MEMORY;
}

/* Empties the set into the list, in order. Blocks that are clear in `plane` are left out. */
static Status block_set_drain(Job *job, BlockSet *set, const uint16_t *plane, BlockList *list)
{
    size_t count = 0;
    for (size_t i = 0; i < set->word_count; i++) {
        if (!set->words[i])
            continue;
        for (uint64_t bits = set->words[i]; bits; bits &= bits - 1) {
            ptrdiff_t block = (ptrdiff_t)i * 64 + __builtin_ctzll(bits) - set->margin;
            list->items[count] = (uint32_t)block;
            count += !block_is_clear(plane + block * BLOCK_ROWS);
        }
        set->words[i] = 0;
        TRY(job_poll(job, 100));
    }
    list->count = count;
    return job_poll(job, set->word_count);
}

_Static_assert(BLOCK_ROWS == STRIP_WIDTH, "Rows and columns are treated alike.");

static Place corner_of(const StripGrid *strips, uint32_t block)
{
    return strip_grid_place(strips, (size_t)block * BLOCK_ROWS);
}

static bool is_near_seam(uint32_t start, uint32_t side)
{
    return start == 0 || start + BLOCK_ROWS + ROUND_MINUTES > side;
}

/* Lists those of the blocks from which rot could cross a seam within a round. */
static Status block_seams_list(Job *job, const StripGrid *strips, BlockList blocks,
                               BlockList *seams)
{
    seams->count = 0;
    for (size_t i = 0; i < blocks.count; i++) {
        Place corner = corner_of(strips, blocks.items[i]);
        if (is_near_seam(corner.row, strips->graph.rows) ||
            is_near_seam(corner.col, strips->graph.cols))
            seams->items[seams->count++] = blocks.items[i];
        TRY(job_poll(job, 4));
    }
    return STATUS_OK;
}

enum { REACHED_MAX = 5 };

/*
 * Along one axis, lists the blocks that rot can reach in a round from the block at `start`. The
 * last block of an axis may be a short one.
 */
static void list_reached(int64_t start, int64_t side, uint32_t blocks[static REACHED_MAX])
{
    int64_t last = MIN(start + BLOCK_ROWS, side) - 1;
    const int64_t cells[REACHED_MAX] = {start - ROUND_MINUTES, start - 1, start, last + 1,
                                        last + ROUND_MINUTES};
    for (size_t i = 0; i < REACHED_MAX; i++)
        blocks[i] = (uint32_t)((cells[i] + ROUND_MINUTES * side) % side / BLOCK_ROWS);
}

/* Marks every block that the frontier in the listed blocks could reach within a round. */
static Status block_seams_mark(Job *job, const StripGrid *strips, BlockList seams,
                               const uint16_t *frontier, BlockSet *marked)
{
    for (size_t i = 0; i < seams.count; i++) {
        if (block_is_clear(frontier + (size_t)seams.items[i] * BLOCK_ROWS))
            continue;
        Place corner = corner_of(strips, seams.items[i]);
        uint32_t downs[REACHED_MAX], acrosses[REACHED_MAX];
        list_reached(corner.row, strips->graph.rows, downs);
        list_reached(corner.col, strips->graph.cols, acrosses);
        for (size_t x = 0; x < REACHED_MAX; x++)
            for (size_t y = 0; y < REACHED_MAX; y++)
                block_set_add(marked,
                              (ptrdiff_t)(acrosses[x] * strips->stride / BLOCK_ROWS + downs[y]), 1);
        TRY(job_poll(job, 100));
    }
    return STATUS_OK;
}

/* Fills the halo on the left and on the right of the rows from `top` up to `end`. */
static void wrap_columns(const StripGrid *strips, uint16_t *plane, size_t top, size_t end)
{
    size_t cols = strips->graph.cols, stride = strips->stride;
    uint16_t *left = plane - stride, *right = plane + cols / STRIP_WIDTH * stride;
    const uint16_t *last = plane + (cols - 1) / STRIP_WIDTH * stride;
    for (size_t row = top; row < end; row++) {
        left[row] = (uint16_t)(last[row] >> (cols - 1) % STRIP_WIDTH << (STRIP_WIDTH - 1));
        right[row] |= (uint16_t)((plane[row] & 1) << cols % STRIP_WIDTH);
    }
}

/* Fills the halo above and below a strip and the two strips beside it. */
static void wrap_rows(const StripGrid *strips, uint16_t *strip)
{
    size_t rows = strips->graph.rows;
    for (ptrdiff_t side = -1; side <= 1; side++) {
        uint16_t *words = strip + side * (ptrdiff_t)strips->stride;
        words[-1] = words[rows - 1];
        words[rows] = words[0];
    }
}

/* Fills the part of the halo that the listed blocks touch. */
static Status block_seams_fill_halo(Job *job, const StripGrid *strips, BlockList seams,
                                    uint16_t *plane)
{
    size_t rows = strips->graph.rows, cols = strips->graph.cols;
    wrap_columns(strips, plane, 0, 1); /* For the halo's corners. */
    wrap_columns(strips, plane, rows - 1, rows);
    for (size_t i = 0; i < seams.count; i++) {
        Place corner = corner_of(strips, seams.items[i]);
        if (corner.col == 0 || corner.col + STRIP_WIDTH >= cols)
            wrap_columns(strips, plane, MAX(corner.row, 1) - 1,
                         MIN(corner.row + BLOCK_ROWS + 1, rows));
        if (corner.row == 0 || corner.row + BLOCK_ROWS >= rows)
            wrap_rows(strips, plane + corner.col / STRIP_WIDTH * strips->stride);
        TRY(job_poll(job, 20));
    }
    return STATUS_OK;
}

typedef struct {
    TimePlanes *time_planes; /* One for each block. */
    int32_t *first_minutes;  /* The earliest minute that each can hold; 0 if it is not in use. */
} BlockTimes;

static Status block_times_init(Job *job, const StripGrid *strips, BlockTimes *block_times)
{
    size_t count = strips->words / BLOCK_ROWS;
    block_times->time_planes = job_alloc(job, count, sizeof *block_times->time_planes);
    if (block_times->time_planes)
        block_times->first_minutes =
            job_alloc_zeroed(job, count, sizeof *block_times->first_minutes);
    return block_times->first_minutes ? STATUS_OK : STATUS_NO_MEMORY;
}

static void block_times_free(Job *job, BlockTimes *block_times)
{
    job_free(job, block_times->time_planes);
    job_free(job, block_times->first_minutes);
}

static Status write_block(Job *job, const StripGrid *strips, const BlockTimes *block_times,
                          size_t block, int32_t *times)
{
    if (block_times->first_minutes[block] == 0)
        return job_poll(job, 2);
    Place corner = strip_grid_place(strips, block * BLOCK_ROWS);
    block_kernel_for(job)->write_times(
        &block_times->time_planes[block], block_times->first_minutes[block],
        times + graph_index(strips->graph, corner), strips->graph.cols);
    return job_poll(job, WRITE_WORK);
}

/* Writes out and clears the planes of each block that could not hold the coming round's minutes. */
static Status block_times_begin_round(Job *job, const StripGrid *strips, BlockTimes *block_times,
                                      BlockList blocks, uint64_t minute, int32_t *times)
{
    for (size_t i = 0; i < blocks.count; i++) {
        uint32_t block = blocks.items[i];
        uint64_t first = (uint64_t)block_times->first_minutes[block];
        if (first > 0 && minute + ROUND_MINUTES < first + TIME_PLANE_MINUTES)
            continue;
        TRY(write_block(job, strips, block_times, block, times));
        block_times->time_planes[block] = (TimePlanes){0};
        block_times->first_minutes[block] = (int32_t)minute + 1;
    }
    return job_poll(job, 4 * blocks.count);
}

/* Writes the blocks out in reading order, which the CPU's prefetcher can follow. */
static Status block_times_finish(Job *job, const StripGrid *strips, const BlockTimes *block_times,
                                 int32_t *times)
{
    size_t across = strips->stride / BLOCK_ROWS, count = strips->words / BLOCK_ROWS;
    for (size_t down = 0; down < across; down++)
        for (size_t block = down; block < count; block += across)
            TRY(write_block(job, strips, block_times, block, times));
    return STATUS_OK;
}

static Status block_sources_init(Job *job, const StripGrid *strips, size_t source_count,
                                 SourcePlanes *planes)
{
    TRY(strip_grid_create_plane(job, strips, &planes->cells));
    while ((size_t)1 << planes->digit_count < source_count)
        TRY(strip_grid_create_plane(job, strips, &planes->digits[planes->digit_count++]));
    return STATUS_OK;
}

static void block_sources_free(Job *job, const StripGrid *strips, SourcePlanes *planes)
{
    strip_grid_free_plane(job, strips, planes->cells);
    for (size_t digit = 0; digit < planes->digit_count; digit++)
        strip_grid_free_plane(job, strips, planes->digits[digit]);
}

static void block_sources_set(const SourcePlanes *planes, uint32_t bit, int32_t source)
{
    for (size_t digit = 0; digit < planes->digit_count; digit++)
        planes->digits[digit][bit / STRIP_WIDTH] |=
            (uint16_t)((source >> digit & 1) << bit % STRIP_WIDTH);
}

static int32_t block_sources_get(const SourcePlanes *planes, uint32_t bit)
{
    int32_t source = 0;
    for (size_t digit = 0; digit < planes->digit_count; digit++)
        source |= (int32_t)plane_has(planes->digits[digit], bit) << digit;
    return source;
}

/* Writes the blocks out in reading order, which the CPU's prefetcher can follow. */
static Status block_sources_store(Job *job, const StripGrid *strips, const SourcePlanes *planes,
                                  int32_t *nearest)
{
    GridGraph graph = strips->graph;
    for (uint32_t top = 0; top < graph.rows; top += BLOCK_ROWS)
        for (uint32_t col = 0; col < graph.cols; col += STRIP_WIDTH) {
            CellAddress corner = strip_grid_address(strips, (Place){top, col});
            block_kernel_for(job)->write_sources(planes, corner.bit / STRIP_WIDTH,
                                                 nearest + corner.index, graph.cols);
            TRY(job_poll(job, 100 + 20 * planes->digit_count));
        }
    return STATUS_OK;
}

struct BfsBlocks {
    const BlockKernel *kernel;
    uint16_t *frontiers[2]; /* Of the even and the odd minutes. */
    BlockList active, planned;
    BlockSet marked;
    BlockList seams; /* On a torus: the active blocks that are near a seam. */
    BlockTimes times;
    SourcePlanes sources;
};

bool bfs_can_use_blocks(const Bfs *bfs)
{
    GridGraph graph = bfs->strips.graph;
    return !graph.adjacency.hex && graph.rows >= BLOCK_ROWS &&
           (graph.cols >= STRIP_WIDTH || !bfs->spread->nearest);
}

static uint16_t *frontier_at(const BfsBlocks *blocks, uint64_t minute)
{
    return blocks->frontiers[minute % 2];
}

static Status create_blocks(Job *job, Bfs *bfs)
{
    BfsBlocks *blocks = bfs->blocks = job_alloc_zeroed(job, 1, sizeof *blocks);
    if (!blocks)
        return STATUS_NO_MEMORY;
    blocks->kernel = block_kernel_for(job);
    for (size_t i = 0; i < COUNT_OF(blocks->frontiers); i++)
        TRY(strip_grid_create_plane(job, &bfs->strips, &blocks->frontiers[i]));
    TRY(block_list_init(job, &bfs->strips, &blocks->active));
    TRY(block_list_init(job, &bfs->strips, &blocks->planned));
    if (bfs->strips.graph.adjacency.torus)
        TRY(block_list_init(job, &bfs->strips, &blocks->seams));
    if (bfs->spread->times)
        TRY(block_times_init(job, &bfs->strips, &blocks->times));
    if (bfs->spread->nearest)
        TRY(block_sources_init(job, &bfs->strips, bfs->spread->source_count, &blocks->sources));
    return block_set_init(job, &bfs->strips, &blocks->marked);
}

void bfs_blocks_free(Job *job, Bfs *bfs)
{
    BfsBlocks *blocks = bfs->blocks;
    if (!blocks)
        return;
    for (size_t i = 0; i < COUNT_OF(blocks->frontiers); i++)
        strip_grid_free_plane(job, &bfs->strips, blocks->frontiers[i]);
    job_free(job, blocks->active.items);
    job_free(job, blocks->planned.items);
    job_free(job, blocks->marked.words);
    job_free(job, blocks->seams.items);
    block_times_free(job, &blocks->times);
    block_sources_free(job, &bfs->strips, &blocks->sources);
    job_free(job, blocks);
    bfs->blocks = NULL;
}

/*
 * Which blocks the frontier in a block's top and bottom halves activates: a bit each for the block
 * above, the block itself and the one below.
 */
static uint64_t blocks_near(uint64_t top, uint64_t bottom)
{
    enum { ABOVE = 1, ITSELF = 2, BELOW = 4 };
    return (top ? ABOVE | ITSELF : 0) | (bottom ? ITSELF | BELOW : 0);
}

static Status plan_round(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    const uint16_t *frontier = frontier_at(blocks, bfs->minute);
    ptrdiff_t across = (ptrdiff_t)bfs->strips.stride / BLOCK_ROWS;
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

static Status run_active(Job *job, const BfsBlocks *blocks, const StripGrid *strips,
                         BlockLevel level, bool *any)
{
    *any = false;
    for (size_t done = 0; done < blocks->active.count; done += BLOCKS_A_POLL) {
        level.blocks = batch_at(blocks, done);
        *any |= blocks->kernel->run_level(strips, &level);
        TRY(job_poll(job, level.blocks.count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status pass_sources(Job *job, const BfsBlocks *blocks, const StripGrid *strips,
                           BlockLevel level)
{
    const SourcePlanes *planes = &blocks->sources;
    for (size_t digit = 0; blocks->seams.count > 0 && digit < planes->digit_count; digit++)
        TRY(block_seams_fill_halo(job, strips, blocks->seams, planes->digits[digit]));
    for (size_t done = 0; done < blocks->active.count; done += BLOCKS_A_POLL) {
        level.blocks = batch_at(blocks, done);
        blocks->kernel->pass_sources(strips, &level, planes);
        TRY(job_poll(job, level.blocks.count * planes->digit_count * BLOCK_WORK / 2));
    }
    return STATUS_OK;
}

static Status run_minute(Job *job, const BfsBlocks *blocks, Bfs *bfs, bool *moved)
{
    uint16_t *frontier = frontier_at(blocks, bfs->minute);
    if (blocks->seams.count > 0)
        TRY(block_seams_fill_halo(job, &bfs->strips, blocks->seams, frontier));
    BlockLevel level = {.frontier = frontier,
                        .next = frontier_at(blocks, bfs->minute + 1),
                        .time_planes = blocks->times.time_planes,
                        .minute = (unsigned)bfs->minute + 1};
    TRY(run_active(job, blocks, &bfs->strips, level, moved));
    bfs->minute += *moved;
    if (*moved && bfs->spread->timeline) {
        uint64_t width = 0;
        TRY(measure_frontier(job, blocks, bfs, &width));
        bfs->spread->timeline[bfs->minute - 1] = (int32_t)width;
    }
    return bfs->spread->nearest ? pass_sources(job, blocks, &bfs->strips, level) : STATUS_OK;
}

static Status find_seams(Job *job, BfsBlocks *blocks, const Bfs *bfs)
{
    if (bfs->strips.graph.adjacency.torus)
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
    if (bfs->spread->times)
        TRY(block_times_begin_round(job, &bfs->strips, &blocks->times, blocks->active, bfs->minute,
                                    bfs->spread->times));
    uint64_t end = MIN(bfs->minute + ROUND_MINUTES, bfs->until);
    bool moved = true;
    while (moved && bfs->minute < end)
        TRY(run_minute(job, blocks, bfs, &moved));
    if (!moved)
        blocks->active.count = blocks->seams.count = 0;
    return STATUS_OK;
}

/*
 * Keeps only the frontier's cells that touch a fresh one. It runs a level with the two planes
 * swapped, so that the fresh cells pick them out.
 */
static Status trim_frontier(Job *job, const BfsBlocks *blocks, const Bfs *bfs, uint16_t *trimmed)
{
    StripGrid swapped = bfs->strips;
    swapped.fresh = frontier_at(blocks, bfs->minute);
    BlockLevel level = {.frontier = bfs->strips.fresh, .next = trimmed};
    bool any = false;
    TRY(run_active(job, blocks, &swapped, level, &any));
    /* That level does not see across a seam, so near a seam the whole frontier is kept. */
    for (size_t i = 0; i < blocks->seams.count; i++)
        for (size_t row = 0, first = (size_t)blocks->seams.items[i] * BLOCK_ROWS; row < BLOCK_ROWS;
             row++)
            trimmed[first + row] |= swapped.fresh[first + row];
    return STATUS_OK;
}

/*
 * Moves the frontier to the queue, without the cells that can rot nothing. In a grid full of
 * sources, that is nearly all of them.
 */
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
                bfs->queue[bfs->tail++] = strip_grid_address(&bfs->strips, place);
            }
        TRY(job_poll(job, 2 * BLOCK_WORK + 4 * (bfs->tail - tail)));
    }
    return STATUS_OK;
}

/*
 * The width of frontier from which the planned round is quicker than the queue. A minute in a block
 * costs about as much as a cell in the queue, and so does searching 64 words of the set.
 */
static size_t break_even_width(const BfsBlocks *blocks)
{
    return blocks->planned.count + blocks->marked.word_count / 64;
}

/* Runs rounds. On entry, the active blocks of the frontier's plane hold exactly the frontier. */
static Status run(Job *job, BfsBlocks *blocks, Bfs *bfs)
{
    TRY(find_seams(job, blocks, bfs));
    while (blocks->active.count > 0 && bfs->minute < bfs->until) {
        uint64_t width = 0;
        TRY(measure_frontier(job, blocks, bfs, &width));
        TRY(plan_round(job, blocks, bfs));
        if (width < break_even_width(blocks))
            break;
        TRY(run_round(job, blocks, bfs));
    }
    TRY(queue_frontier(job, blocks, bfs));
    for (size_t i = bfs->head; bfs->spread->nearest && i < bfs->tail; i++) {
        CellAddress address = bfs->queue[i];
        bfs->spread->nearest[address.index] = block_sources_get(&blocks->sources, address.bit);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    return bfs_sort_by_source(job, bfs);
}

Status bfs_blocks_from_queue(Job *job, Bfs *bfs)
{
    if (!bfs->blocks)
        TRY(create_blocks(job, bfs));
    BfsBlocks *blocks = bfs->blocks;
    uint16_t *frontier = frontier_at(blocks, bfs->minute);
    for (size_t i = bfs->head; i < bfs->tail; i++) {
        ptrdiff_t bit = bfs->queue[i].bit;
        ptrdiff_t block = bit / STRIP_WIDTH / BLOCK_ROWS;
        if (!block_set_has(&blocks->marked, block))
            memset(frontier + block * BLOCK_ROWS, 0, BLOCK_ROWS * sizeof *frontier);
        block_set_add(&blocks->marked, block, 1);
        plane_flip(frontier, bit);
        if (bfs->spread->nearest)
            block_sources_set(&blocks->sources, bfs->queue[i].bit,
                              bfs->spread->nearest[bfs->queue[i].index]);
        TRY(job_poll(job, BLOCK_WORK));
    }
    TRY(block_set_drain(job, &blocks->marked, frontier, &blocks->active));
    return run(job, blocks, bfs);
}

Status bfs_blocks_from_grid(Job *job, Bfs *bfs, const BitGrid *rotten)
{
    if (!bfs->blocks)
        TRY(create_blocks(job, bfs));
    BfsBlocks *blocks = bfs->blocks;
    TRY(strip_grid_load_plane(job, &bfs->strips, rotten, frontier_at(blocks, 0)));
    for (size_t i = 0; bfs->spread->nearest && i < bfs->spread->source_count; i++) {
        CellAddress address = strip_grid_address(&bfs->strips, bfs->spread->sources[i]);
        if (spread_source_owns(bfs->spread, i))
            block_sources_set(&blocks->sources, address.bit, (int32_t)i);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    blocks->active.count = bfs->strips.words / BLOCK_ROWS;
    for (size_t block = 0; block < blocks->active.count; block++)
        blocks->active.items[block] = (uint32_t)block;
    return run(job, blocks, bfs);
}

Status bfs_blocks_finish(Job *job, const Bfs *bfs)
{
    const BfsBlocks *blocks = bfs->blocks;
    if (blocks && blocks->times.time_planes)
        TRY(block_times_finish(job, &bfs->strips, &blocks->times, bfs->spread->times));
    if (blocks && blocks->sources.cells)
        TRY(block_sources_store(job, &bfs->strips, &blocks->sources, bfs->spread->nearest));
    return STATUS_OK;
}
