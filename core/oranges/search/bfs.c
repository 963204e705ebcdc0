/*
 * The spread in which every step takes a minute: the BFS with a queue of single cells, and the loop
 * that hands a wide frontier over to bfs_blocks.c.
 *
 * Sources enter the queue in the order of their indices, and each cell passes its source on, so
 * every level is sorted by source. The lowest source therefore gets to a contested cell first,
 * which is the rule for ties.
 */
#include "core/oranges/search/bfs.h"

#include "core/base/sort.h"

#define INLINE __attribute__((always_inline)) static inline
#define RARELY(condition) __builtin_expect_with_probability(condition, 0, 0.99)

enum { BATCH_MAX = 512, CELL_WORK = 15 };

enum {
    BLOCKS_WIDTH_MIN = 12, /* A narrower frontier stays in the queue. */
    /* How long a wide frontier stays in the queue before blocks are tried. */
    QUEUE_MINUTES_MAX = 256,
    CELLS_A_SOURCE = 2048, /* With fewer cells to a source, the search starts in blocks. */
};

Status bfs_reserve_cells(Job *job, Bfs *bfs, size_t count)
{
    if (bfs->tail + count <= bfs->capacity)
        return STATUS_OK;
    /* The frontier moves only after as many cells have left the queue, so the cost is amortized. */
    size_t width = bfs_width(bfs);
    if (bfs->head > 0 && bfs->head >= width) {
        memcpy(bfs->queue, bfs->queue + bfs->head, width * sizeof *bfs->queue);
        bfs->head = 0;
        bfs->tail = width;
    }
    CellAddress *queue =
        job_grow(job, bfs->queue, &bfs->capacity, bfs->tail + count, sizeof *queue);
    if (!queue)
        return STATUS_NO_MEMORY;
    bfs->queue = queue;
    return STATUS_OK;
}

Status bfs_reserve_minutes(Job *job, Bfs *bfs, size_t count)
{
    if (!bfs->spread->timeline)
        return STATUS_OK;
    int32_t *timeline = job_grow(job, bfs->spread->timeline, &bfs->timeline_capacity,
                                 bfs->minute + count, sizeof *timeline);
    if (!timeline)
        return STATUS_NO_MEMORY;
    bfs->spread->timeline = timeline;
    return STATUS_OK;
}

/* The state of one call of run_queue(), which works in batches of cells. */
typedef struct {
    uint64_t last_minute;
    size_t wide, batch;
    size_t due; /* How many cells of the current level are still in the queue. 0 ends the run. */
    /* The distance in bits from a strip's last column to the next strip's first. */
    ptrdiff_t to_next_strip;
} QueueRun;

/* What a batch has to handle. The commonest cases get a loop of their own, without the rest. */
typedef struct {
    bool diagonal, hex, torus, timeline;
    int32_t *times, *nearest;
} BatchFeatures;

INLINE CellAddress *rot(uint16_t *fresh, ptrdiff_t bit, uint32_t index, CellAddress *tail)
{
    if (!plane_has(fresh, bit))
        return tail;
    plane_flip(fresh, bit);
    *tail = (CellAddress){(uint32_t)bit, index};
    return tail + 1;
}

INLINE CellAddress *rot_above_and_below(const StripGrid *strips, ptrdiff_t bit, uint32_t index,
                                        CellAddress *tail)
{
    tail = rot(strips->fresh, bit - STRIP_WIDTH, index - strips->graph.cols, tail);
    return rot(strips->fresh, bit + STRIP_WIDTH, index + strips->graph.cols, tail);
}

/* A hexagon has the four neighbours of a square, and two diagonal ones on the side of its shift. */
INLINE CellAddress *rot_hex_diagonals(const StripGrid *strips, ptrdiff_t left, ptrdiff_t right,
                                      uint32_t index, CellAddress *tail)
{
    GridGraph graph = strips->graph;
    bool is_shifted = hex_is_shifted(graph.adjacency.hex, graph_place(graph, index));
    if (hex_shifts_rows(graph.adjacency.hex))
        return rot_above_and_below(strips, is_shifted ? right : left,
                                   is_shifted ? index + 1 : index - 1, tail);
    ptrdiff_t down = is_shifted ? STRIP_WIDTH : -STRIP_WIDTH;
    uint32_t middle = is_shifted ? index + graph.cols : index - graph.cols;
    tail = rot(strips->fresh, left + down, middle - 1, tail);
    return rot(strips->fresh, right + down, middle + 1, tail);
}

INLINE CellAddress *rot_around(const StripGrid *strips, const QueueRun *run, BatchFeatures has,
                               CellAddress from, CellAddress *tail)
{
    /*
     * These are branches on purpose: in a corridor they are predicted, so the loads need not wait.
     */
    ptrdiff_t left = (ptrdiff_t)from.bit - 1, right = (ptrdiff_t)from.bit + 1;
    if (RARELY(from.bit % STRIP_WIDTH == 0))
        left = from.bit - run->to_next_strip;
    if (RARELY(from.bit % STRIP_WIDTH == STRIP_WIDTH - 1))
        right = from.bit + run->to_next_strip;
    tail = rot_above_and_below(strips, from.bit, from.index, tail);
    tail = rot(strips->fresh, left, from.index - 1, tail);
    tail = rot(strips->fresh, right, from.index + 1, tail);
    if (has.hex)
        return rot_hex_diagonals(strips, left, right, from.index, tail);
    if (has.diagonal) {
        tail = rot_above_and_below(strips, left, from.index - 1, tail);
        tail = rot_above_and_below(strips, right, from.index + 1, tail);
    }
    return tail;
}

/* Along a side of 1 or 2, wrapping brings a square no new neighbour. */
INLINE bool is_at_seam(GridGraph graph, uint32_t position, uint32_t side)
{
    return (side > 2 || graph.adjacency.hex) && (position == 0 || position == side - 1);
}

static CellAddress *rot_across_seams(const StripGrid *strips, CellAddress from, CellAddress *tail)
{
    Place place = graph_place(strips->graph, from.index), neighbors[NEIGHBORS_MAX];
    if (!is_at_seam(strips->graph, place.row, strips->graph.rows) &&
        !is_at_seam(strips->graph, place.col, strips->graph.cols))
        return tail;
    for (size_t i = graph_neighbors(strips->graph, place, neighbors); i-- > 0;) {
        CellAddress address = strip_grid_address(strips, neighbors[i]);
        tail = rot(strips->fresh, address.bit, address.index, tail);
    }
    return tail;
}

/* Visits up to a batch of cells, across as many minutes as that takes. */
INLINE void run_batch(Bfs *bfs, QueueRun *run, BatchFeatures has)
{
    const StripGrid strips = bfs->strips;
    CellAddress *head = bfs->queue + bfs->head, *tail = bfs->queue + bfs->tail;
    const CellAddress *next_level = head + run->due, *stop = head + run->batch;
    uint64_t minute = bfs->minute;
    while (head < stop) {
        CellAddress from = *head++;
        const CellAddress *added = tail;
        if (has.times) {
            /* Without this, the stores would wait for their cache misses one by one. */
            __builtin_prefetch(&has.times[from.index]);
            has.times[from.index] = (int32_t)minute;
        }
        tail = rot_around(&strips, run, has, from, tail);
        if (has.torus)
            tail = rot_across_seams(&bfs->strips, from, tail);
        for (; has.nearest && added < tail; added++)
            has.nearest[added->index] = has.nearest[from.index];

        if (head < next_level)
            continue;
        if (head == tail)
            break;
        if (has.timeline)
            bfs->spread->timeline[minute] = (int32_t)(tail - head);
        if (++minute == run->last_minute || (size_t)(tail - head) >= run->wide)
            break;
        next_level = tail;
    }
    run->due = (size_t)(next_level - head);
    bfs->head = (size_t)(head - bfs->queue);
    bfs->tail = (size_t)(tail - bfs->queue);
    bfs->minute = minute;
}

/* Not inlined, so that the loops have the registers to themselves. */
__attribute__((noinline)) static void run_any_batch(Bfs *bfs, QueueRun *run)
{
    Adjacency adjacency = bfs->strips.graph.adjacency;
    const Spread *spread = bfs->spread;
    BatchFeatures has = {adjacency.diagonal, adjacency.hex, adjacency.torus,
                         spread->timeline,   spread->times, spread->nearest};
    if (has.hex)
        run_batch(bfs, run, has);
    else if (has.diagonal || has.torus || has.timeline || has.nearest)
        run_batch(
            bfs, run,
            (BatchFeatures){has.diagonal, false, has.torus, has.timeline, has.times, has.nearest});
    else if (has.times)
        run_batch(bfs, run, (BatchFeatures){.times = has.times});
    else
        run_batch(bfs, run, (BatchFeatures){0});
}

/* A cell gets its time when it is visited, so the frontier that is left still needs its times. */
static Status write_frontier_times(Job *job, const Bfs *bfs)
{
    for (size_t i = bfs->head; bfs->spread->times && i < bfs->tail; i++) {
        bfs->spread->times[bfs->queue[i].index] = (int32_t)bfs->minute;
        TRY(job_poll(job, CELL_WORK));
    }
    return STATUS_OK;
}

/* Runs whole levels, until the search ends, gets to minute `pause`, or is `wide` cells wide. */
static Status run_queue(Job *job, Bfs *bfs, uint64_t pause, size_t wide)
{
    if (!bfs_is_running(bfs))
        return STATUS_OK;
    QueueRun run = {.last_minute = MIN(pause, bfs->until),
                    .wide = wide,
                    .batch = MIN(graph_size(bfs->strips.graph), (size_t)BATCH_MAX),
                    .due = bfs_width(bfs),
                    .to_next_strip = ((ptrdiff_t)bfs->strips.stride - 1) * STRIP_WIDTH + 1};
    while (run.due > 0) {
        TRY(bfs_reserve_cells(job, bfs, run.batch * NEIGHBORS_MAX));
        TRY(bfs_reserve_minutes(job, bfs, run.batch));
        size_t head = bfs->head;
        run_any_batch(bfs, &run);
        TRY(job_poll(job, (bfs->head - head) * CELL_WORK));
    }
    return write_frontier_times(job, bfs);
}

typedef struct {
    int32_t source;
    CellAddress address;
} LabelledCell;

static bool has_lower_source(const void *a, const void *b)
{
    return ((const LabelledCell *)a)->source < ((const LabelledCell *)b)->source;
}

Status bfs_sort_by_source(Job *job, Bfs *bfs)
{
    if (!bfs->spread->nearest || !bfs_is_running(bfs))
        return STATUS_OK;
    size_t width = bfs_width(bfs);
    CellAddress *frontier = bfs->queue + bfs->head;
    LabelledCell *labelled = job_alloc(job, width, sizeof *labelled);
    if (!labelled)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < width; i++)
        labelled[i] = (LabelledCell){bfs->spread->nearest[frontier[i].index], frontier[i]};
    Status status = sort(job, labelled, width, sizeof *labelled, has_lower_source);
    for (size_t i = 0; status == STATUS_OK && i < width; i++)
        frontier[i] = labelled[i].address;
    job_free(job, labelled);
    return status;
}

/* Tells whether another minute would rot nothing. */
static Status check_finished(Job *job, const Bfs *bfs, bool *finished)
{
    const StripGrid *strips = &bfs->strips;
    *finished = true;
    for (size_t i = bfs->head; *finished && i < bfs->tail; i++) {
        Place place = graph_place(strips->graph, bfs->queue[i].index), neighbors[NEIGHBORS_MAX];
        for (size_t n = graph_neighbors(strips->graph, place, neighbors); n-- > 0;)
            if (plane_has(strips->fresh, strip_grid_address(strips, neighbors[n]).bit))
                *finished = false;
        TRY(job_poll(job, 3 * CELL_WORK));
    }
    return STATUS_OK;
}

static Status create_arrays(Job *job, const CellGrid *grid, SpreadOptions options, Spread *spread)
{
    if (options.times || options.paths || options.flow)
        TRY(cell_array_create(job, grid, &spread->times));
    if (options.timeline) {
        spread->timeline = job_alloc(job, 0, sizeof *spread->timeline);
        if (!spread->timeline)
            return STATUS_NO_MEMORY;
    }
    return STATUS_OK;
}

/* Queues the sources in the order of their indices if they are listed, else in reading order. */
static Status queue_sources(Job *job, Bfs *bfs, const BitGrid *rotten, size_t count)
{
    TRY(bfs_reserve_cells(job, bfs, count));
    const Spread *spread = bfs->spread;
    for (size_t i = 0; i < spread->source_count; i++) {
        if (spread_source_owns(spread, i))
            bfs->queue[bfs->tail++] = strip_grid_address(&bfs->strips, spread->sources[i]);
        TRY(job_poll(job, 10));
    }
    for (Place place = {0}; bfs->tail < count; place.col++) {
        TRY(place_find_next(job, rotten, &place));
        bfs->queue[bfs->tail++] = strip_grid_address(&bfs->strips, place);
    }
    return STATUS_OK;
}

static Status start_bfs(Job *job, Bfs *bfs, const BitGrid *rotten, uint64_t count)
{
    if (bfs_can_use_blocks(bfs) && count > graph_size(bfs->strips.graph) / CELLS_A_SOURCE)
        return bfs_blocks_from_grid(job, bfs, rotten);
    return queue_sources(job, bfs, rotten, count);
}

/*
 * Trying the blocks costs as much as a minute in the queue, so the next try waits until the
 * frontier has doubled or many minutes have passed.
 */
static Status run_bfs(Job *job, Bfs *bfs)
{
    if (!bfs_can_use_blocks(bfs))
        return run_queue(job, bfs, UINT64_MAX, SIZE_MAX);
    while (bfs_is_running(bfs)) {
        size_t wide = MAX(2 * bfs_width(bfs), (size_t)BLOCKS_WIDTH_MIN);
        TRY(run_queue(job, bfs, bfs->minute + QUEUE_MINUTES_MAX, wide));
        if (bfs_is_running(bfs) && bfs_width(bfs) >= BLOCKS_WIDTH_MIN)
            TRY(bfs_blocks_from_queue(job, bfs));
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
    return check_finished(job, bfs, &spread->finished);
}

static Status run(Job *job, CellGrid *grid, SpreadOptions options, Bfs *bfs)
{
    TRY(strip_grid_init(job, &bfs->strips, &grid->ones, options.moves.adjacency));
    uint64_t sources = 0;
    TRY(bitgrid_count(job, &grid->twos, &sources));
    TRY(create_arrays(job, grid, options, bfs->spread));
    TRY(start_bfs(job, bfs, &grid->twos, sources));
    TRY(run_bfs(job, bfs));
    TRY(bfs_blocks_finish(job, bfs));
    TRY(sum_up(job, bfs, grid, bfs->spread));
    return options.flow ? flow_from_levels(job, bfs->spread) : STATUS_OK;
}

Status bfs_spread(Job *job, CellGrid *grid, SpreadOptions options, Spread *spread)
{
    Bfs bfs = {.until = (uint64_t)MIN(options.until, PLACES_MAX), .spread = spread};
    Status status = run(job, grid, options, &bfs);
    bfs_blocks_free(job, &bfs);
    job_free(job, bfs.queue);
    strip_grid_free(job, &bfs.strips);
    return status;
}
