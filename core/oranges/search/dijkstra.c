/*
 * The spread whose steps take unequal times: Dijkstra's algorithm, over a queue of buckets.
 *
 * If a bucket is no wider than the cheapest step, no cell in it can lower the time of another. They
 * are all settled, and are scanned in batches and in any order. Where some steps are free, or tiny
 * beside the usual one, such buckets would be nearly all empty. Then they are made wider, and the
 * current one alone is put in order by a small heap. Either way the times are the textbook's.
 *
 * Each cell's parent is kept as a direction, in `flow`. If some cells cost nothing, the search
 * finds only the times, and path.c then chooses the parents.
 *
 * Sums of doubles depend on their order: 1 + sqrt2 + 1 may differ from sqrt2 + 1 + 1 in the last
 * bit. So where a source or a parent is chosen, times that differ only so are a tie.
 */
#include "core/oranges/search/priority_queue.h"
#include "core/oranges/search/relax.h"
#include "core/oranges/search/search.h"
#include "core/oranges/search/time_digits.h"

#include <float.h>
#include <string.h>

enum {
    CELL_WORK = 40,
    TIMELINE_MAX = 1 << 25,
    /* Costs lie below two to this power, and tinier ones count as its inverse. */
    EXPONENT_MAX = 400,
    /*
     * The most buckets that a step of median cost may span. With more, too few cells would share a
     * bucket.
     */
    BUCKETS_A_STEP = 128,
    SAMPLE_STRIDE = 61, /* One word of 64 cells in so many is sampled. */
};

typedef struct {
    double width;        /* A power of two. */
    bool needs_heap;     /* Some step is shorter than a bucket is wide. */
    bool has_free_cells; /* Some cell costs nothing. */
} BucketPlan;

typedef struct {
    double least; /* Of all cells that are not empty, sampled or not. */
    size_t count;
    /* A histogram of the sampled costs, by binary exponent. */
    uint32_t exponents[2 * EXPONENT_MAX];
} CostSample;

/* Takes the least cost of the cells whose bits are set, and perhaps samples their costs. */
static void sample_word(CostSample *sample, const double *costs, uint64_t cells, bool is_sampled)
{
    double least = sample->least;
    for (uint64_t rest = cells; rest; rest &= rest - 1)
        least = MIN(costs[__builtin_ctzll(rest)], least);
    sample->least = least;
    for (; is_sampled && cells; cells &= cells - 1) {
        double cost = costs[__builtin_ctzll(cells)];
        if (cost > 0) {
            sample->exponents[MAX(ilogb(cost), -EXPONENT_MAX) + EXPONENT_MAX]++;
            sample->count++;
        }
    }
}

static Status sample_costs(Job *job, const Terrain *terrain, CostSample *sample)
{
    const BitGrid *fresh = &terrain->cells.ones, *rotten = &terrain->cells.twos;
    size_t words = 0;
    for (size_t y = 0; y < fresh->height; y++)
        for (size_t x = 0; x < fresh->width; x += 64, words++) {
            sample_word(sample, terrain->costs + y * fresh->width + x,
                        bitgrid_row(fresh, y)[x / 64] | bitgrid_row(rotten, y)[x / 64],
                        words % SAMPLE_STRIDE == 0 || sample->count == 0);
            TRY(job_poll(job, 100));
        }
    return STATUS_OK;
}

/* A quantile of the sampled costs, which are all above 0, rounded down to a power of two. */
static double cost_quantile(const CostSample *sample, double share)
{
    size_t seen = 0;
    for (int i = 0; sample->count > 0; i++) {
        seen += sample->exponents[i];
        if (seen > 0 && (double)seen >= share * (double)sample->count)
            return ldexp(1, i - EXPONENT_MAX);
    }
    return 1;
}

/* Chooses the width of the buckets. No result depends on the width, only the speed. */
static Status plan_buckets(Job *job, const Terrain *terrain, const StepCosts *costs,
                           bool ties_matter, BucketPlan *plan)
{
    CostSample sample = {.least = terrain->costs ? COST_MAX : 1};
    if (terrain->costs)
        TRY(sample_costs(job, terrain, &sample));
    StepLengths shortest = costs->lengths;
    double least =
        sample.least * MIN(MIN(shortest.vertical, shortest.diagonal), shortest.horizontal);
    double usual_length = step_lengths_at(costs, terrain->cells.ones.height / 2)->horizontal;
    double unit = ldexp(1, ilogb(usual_length));
    /*
     * Where ties matter, a bucket is a little narrower than the cheapest step, so that a step which
     * only ties cannot end in the bucket that it starts in.
     */
    double exact = least > 0 ? ldexp(1, ilogb(least * (ties_matter ? 0.99 : 1))) : 0;
    double finest = unit * cost_quantile(&sample, 0.5) / BUCKETS_A_STEP;
    /* Free steps need the heap at any width, so fit the width to the other steps. */
    if (least == 0)
        finest = MAX(finest, unit * cost_quantile(&sample, 0) / 4);
    *plan = (BucketPlan){MAX(exact, finest), exact < finest, least == 0};
    return STATUS_OK;
}

/*
 * The cells that were reached in no time from the earliest one. They wait in a plain queue, which
 * is cheaper than the heap.
 */
typedef struct {
    uint32_t *cells;
    size_t count, capacity;
} Plateau;

typedef struct {
    Job *job;
    double *times;
    int32_t *nearest; /* NULL unless parents are noted and there are several sources. */
    int8_t *flow;     /* NULL unless parents are noted. */
    Relaxation relaxation;
    Steps *steps;
    BucketQueue queue;
    bool needs_heap;
    int64_t heap_bucket; /* The bucket whose cells are in the heap, or -1. */
    CellHeap heap;
    Plateau plateau;
} Dijkstra;

_Static_assert((int)CHUNK_CELLS <= (int)STEP_BATCH, "What the queue hands out is one batch.");

typedef struct {
    double time;
    uint32_t from, to;
    Direction back;
} Step;

static inline Step winning_step(const Steps *steps, const uint32_t *batch, size_t index)
{
    size_t number = steps->winners[index];
    return (Step){steps->times[number], batch[number / STEP_LANES], steps->ends[number],
                  step_way_back(number)};
}

static int32_t source_of(const Dijkstra *search, uint32_t cell)
{
    return search->nearest ? search->nearest[cell] : 0;
}

/*
 * In a tie, a source keeps its own cell. Else the lower source wins, and then the preferred
 * direction.
 */
static bool wins_tie(const Dijkstra *search, Step step, int32_t source)
{
    uint8_t flow = (uint8_t)search->flow[step.to];
    if (flow >= FLOW_NO_PARENT)
        return false;
    if (source != source_of(search, step.to))
        return source < source_of(search, step.to);
    return graph_prefers(&search->relaxation.graph, step.to, step.back, flow);
}

/*
 * Makes the step's start the parent of its end, if it is the best way there. Tells whether that
 * changed the cell's source.
 */
static inline bool update_parent(Dijkstra *search, Step step)
{
    double lead = search->times[step.to] - step.time;
    double tolerance = tie_tolerance(step.time);
    int32_t source = source_of(search, step.from), before = source_of(search, step.to);
    if (lead <= tolerance && (lead < -tolerance || !wins_tie(search, step, source)))
        return false;
    search->flow[step.to] = (int8_t)step.back;
    if (search->nearest)
        search->nearest[step.to] = source;
    return source != before;
}

static size_t settle_and_relax(Dijkstra *search, const uint32_t *cells, size_t count)
{
    for (size_t i = 0; search->flow && i < count; i++)
        search->flow[cells[i]] |= FLOW_SETTLED;
    progress_count_cells(&search->job->progress, count);
    return relax_batch(&search->relaxation, cells, count, search->steps);
}

/* Scans settled cells, from which every step ends in a later bucket. */
static Status scan_batch(Dijkstra *search, const uint32_t *cells, size_t count)
{
    DecreaseKey decreases[STEP_BATCH * STEP_LANES];
    size_t step_count = settle_and_relax(search, cells, count);
    for (size_t i = 0; i < step_count; i++) {
        Step step = winning_step(search->steps, cells, i);
        if (search->flow)
            update_parent(search, step);
        double before = search->times[step.to], time = MIN(step.time, before);
        search->times[step.to] = time;
        decreases[i] = bucket_queue_prepare(&search->queue, step.to, before, time);
    }
    for (size_t i = 0; i < step_count; i++)
        TRY(bucket_queue_apply(search->job, &search->queue, decreases[i]));
    return job_poll(search->job, count * CELL_WORK);
}

static Status add_to_heap(Dijkstra *search, uint32_t cell)
{
    relax_prefetch(&search->relaxation, cell);
    HeapEntry entry = {search->times[cell], source_of(search, cell), cell};
    return cell_heap_push(search->job, &search->heap, entry);
}

static Status add_to_plateau(Job *job, Plateau *plateau, uint32_t cell)
{
    uint32_t *cells =
        job_grow(job, plateau->cells, &plateau->capacity, plateau->count + 1, sizeof *cells);
    if (!cells)
        return STATUS_NO_MEMORY;
    plateau->cells = cells;
    cells[plateau->count++] = cell;
    return STATUS_OK;
}

/*
 * Lowers the time of the cell that a step leads to, and queues it. `is_earliest` says that no cell
 * which waits is earlier than the step's start.
 */
static inline Status apply_step(Dijkstra *search, Step step, bool is_earliest)
{
    bool has_new_source = search->flow && update_parent(search, step);
    double before = search->times[step.to], time = MIN(step.time, before);
    if (time == before && !has_new_source)
        return STATUS_OK;
    search->times[step.to] = time;
    if (is_earliest && time == search->times[step.from])
        return add_to_plateau(search->job, &search->plateau, step.to);
    if (bucket_of(&search->queue, time) == search->heap_bucket)
        return add_to_heap(search, step.to);
    return bucket_queue_decrease_key(search->job, &search->queue, step.to, before, time);
}

/* Like scan_batch(), but a step may end in the bucket that it starts in. */
static inline Status scan_cells(Dijkstra *search, const uint32_t *cells, size_t count,
                                bool is_earliest)
{
    size_t step_count = settle_and_relax(search, cells, count);
    for (size_t i = 0; i < step_count; i++)
        TRY(apply_step(search, winning_step(search->steps, cells, i), is_earliest));
    return job_poll(search->job, count * 2 * CELL_WORK);
}

/* Scans the cell, and then all that it reaches in no time, level by level. */
static Status scan_plateau(Dijkstra *search, uint32_t cell)
{
    Plateau *plateau = &search->plateau;
    TRY(scan_cells(search, &cell, 1, true));
    while (plateau->count > 0) {
        size_t level = plateau->count;
        for (size_t done = 0; done < level; done += STEP_BATCH) {
            uint32_t cells[STEP_BATCH]; /* A copy, because the plateau moves as it grows. */
            size_t count = MIN(level - done, (size_t)STEP_BATCH);
            memcpy(cells, plateau->cells + done, count * sizeof *cells);
            TRY(scan_cells(search, cells, count, true));
        }
        plateau->count -= level;
        memmove(plateau->cells, plateau->cells + level, plateau->count * sizeof *plateau->cells);
    }
    return STATUS_OK;
}

/*
 * Scans a bucket whose cells may lower each other's times. If parents are noted, all its cells go
 * through the heap. If not, they are first scanned in batches, and only those whose times then fall
 * go through the heap. So no cell is scanned more than twice.
 */
static Status scan_bucket_with_heap(Dijkstra *search)
{
    search->heap_bucket = search->queue.current;
    uint32_t cells[CHUNK_CELLS];
    for (size_t count; (count = bucket_queue_take(&search->queue, cells)) > 0;) {
        if (!search->flow)
            TRY(scan_cells(search, cells, count, false));
        for (size_t i = 0; search->flow && i < count; i++)
            TRY(add_to_heap(search, cells[i]));
        TRY(job_poll(search->job, count * CELL_WORK));
    }
    while (search->heap.count > 0) {
        HeapEntry entry = cell_heap_pop(&search->heap);
        if (entry.time == search->times[entry.cell] &&
            entry.source == source_of(search, entry.cell))
            TRY(scan_plateau(search, entry.cell));
        TRY(job_poll(search->job, CELL_WORK));
    }
    return STATUS_OK;
}

static Status scan_bucket(Dijkstra *search)
{
    if (search->needs_heap || search->queue.current == LAST_BUCKET)
        return scan_bucket_with_heap(search);
    uint32_t cells[CHUNK_CELLS];
    for (size_t count; (count = bucket_queue_take(&search->queue, cells)) > 0;)
        TRY(scan_batch(search, cells, count));
    return STATUS_OK;
}

static Status queue_late_sources(Dijkstra *search, const SpreadOptions *options)
{
    for (size_t i = 0; i < options->source_count; i++) {
        Source source = options->sources[i];
        uint32_t cell = (uint32_t)graph_index(search->relaxation.graph, source.place);
        double before = search->times[cell];
        if (source.minute < before) {
            search->times[cell] = source.minute;
            if (search->nearest)
                search->nearest[cell] = (int32_t)i;
            TRY(bucket_queue_decrease_key(search->job, &search->queue, cell, before,
                                          source.minute));
        }
        TRY(job_poll(search->job, CELL_WORK));
    }
    return STATUS_OK;
}

/* The rotten cells are settled already, and may be most of the grid, so they are never queued. */
static Status scan_rotten(Dijkstra *search, const BitGrid *rotten)
{
    for (Place place = {0};; place.col++) {
        TRY(place_find_next(search->job, rotten, &place));
        if (place.row == rotten->height)
            return STATUS_OK;
        TRY(scan_plateau(search, (uint32_t)graph_index(search->relaxation.graph, place)));
    }
}

static Status find_times(Dijkstra *search, const BitGrid *rotten, const SpreadOptions *options)
{
    BucketQueue *queue = &search->queue;
    TRY(queue_late_sources(search, options));
    TRY(scan_rotten(search, rotten));
    int64_t last_bucket = bucket_of(queue, time_rounding_bound(options->until));
    for (;;) {
        bool found = false;
        TRY(bucket_queue_advance(search->job, queue, &found));
        if (!found || queue->current > last_bucket)
            return STATUS_OK;
        TRY(scan_bucket(search));
    }
}

/* Writes the times that up to 64 cells have before the search. */
static void start_word(double *times, uint64_t fresh, uint64_t rotten, size_t count)
{
    for (size_t i = 0; i < count; i++)
        times[i] = INFINITY;
    for (uint64_t rest = ~fresh & UINT64_MAX >> (64 - count); rest; rest &= rest - 1)
        times[__builtin_ctzll(rest)] = SPREAD_EMPTY;
    for (; rotten; rotten &= rotten - 1)
        times[__builtin_ctzll(rotten)] = 0;
}

static Status start_cells(Job *job, const CellGrid *grid, Spread *spread)
{
    GridGraph graph = spread->graph;
    for (size_t y = 0; y < graph.rows; y++)
        for (size_t x = 0; x < graph.cols; x += 64) {
            size_t first = y * graph.cols + x, count = MIN(graph.cols - x, 64U);
            uint64_t rotten = bitgrid_row(&grid->twos, y)[x / 64];
            start_word(spread->real_times + first, bitgrid_row(&grid->ones, y)[x / 64], rotten,
                       count);
            if (spread->flow)
                memset(spread->flow + first, FLOW_NO_PARENT, count);
            TRY(job_poll(job, 3 * count));
        }
    return STATUS_OK;
}

/* Makes the arrays. The rotten cells get the time 0, but the late sources none yet. */
static Status create_arrays(Job *job, const CellGrid *grid, const SpreadOptions *options,
                            Spread *spread)
{
    size_t size = graph_size(spread->graph);
    spread->real_times = job_alloc(job, size, sizeof *spread->real_times);
    if (!spread->real_times)
        return STATUS_NO_MEMORY;
    if (options->paths || options->flow || spread->nearest) {
        spread->flow = job_alloc(job, size, sizeof *spread->flow);
        if (!spread->flow)
            return STATUS_NO_MEMORY;
    }
    return start_cells(job, grid, spread);
}

/* Marks as fresh those of up to 64 cells that did not rot by `until`, and returns their bits. */
static uint64_t finish_word(Spread *spread, size_t first, size_t count, double until)
{
    double *times = spread->real_times + first, elapsed = spread->elapsed;
    uint64_t fresh = 0;
    for (size_t i = 0; i < count; i++) {
        if (time_is_within(times[i], until)) {
            elapsed = MAX(elapsed, times[i]);
            continue;
        }
        fresh |= UINT64_C(1) << i;
        spread->finished &= times[i] == INFINITY;
        times[i] = SPREAD_FRESH;
        if (spread->nearest)
            spread->nearest[first + i] = SPREAD_FRESH;
    }
    spread->elapsed = elapsed;
    return fresh;
}

static void finish_flow(const double *times, int8_t *flow, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int8_t way = (int8_t)(flow[i] & FLOW_NO_PARENT ? SPREAD_FRESH : flow[i] % NEIGHBORS_MAX);
        flow[i] = (int8_t)(times[i] < 0 ? (int8_t)times[i] : way);
    }
}

static Status finish_cells(Job *job, CellGrid *grid, double until, Spread *spread)
{
    GridGraph graph = spread->graph;
    spread->finished = true;
    for (size_t y = 0; y < graph.rows; y++)
        for (size_t x = 0; x < graph.cols; x += 64) {
            size_t first = y * graph.cols + x, count = MIN(graph.cols - x, 64U);
            uint64_t *ones = bitgrid_row(&grid->ones, y) + x / 64;
            uint64_t fresh = finish_word(spread, first, count, until);
            if (spread->flow)
                finish_flow(spread->real_times + first, spread->flow + first, count);
            spread->fresh += count_bits(fresh);
            spread->rotted += count_bits(*ones ^ fresh);
            bitgrid_row(&grid->twos, y)[x / 64] |= *ones ^ fresh;
            *ones = fresh;
            TRY(job_poll(job, 3 * count));
        }
    return STATUS_OK;
}

/* The time as written, rounded up. What rots at once is counted in the first minute. */
static double whole_minute(double time)
{
    if (time < 1 || time >= TIME_PLAIN_END)
        return MAX(time, 1);
    return (double)((int64_t)time + (time_millionths(time) > 0));
}

static Status count_timeline(Job *job, uint64_t rotten_at_first, Spread *spread)
{
    double length = spread->rotted ? whole_minute(spread->elapsed) : 0;
    if (length > TIMELINE_MAX)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The spread takes %.15g minutes, and a timeline holds at most %d.", length,
                        TIMELINE_MAX);
    spread->timeline_length = (size_t)length;
    spread->timeline = job_alloc_zeroed(job, spread->timeline_length, sizeof *spread->timeline);
    if (!spread->timeline)
        return STATUS_NO_MEMORY;
    if (!spread->rotted)
        return STATUS_OK;
    for (size_t i = 0; i < graph_size(spread->graph); i++) {
        if (spread->real_times[i] >= 0)
            spread->timeline[(size_t)whole_minute(spread->real_times[i]) - 1]++;
        TRY(job_poll(job, 4));
    }
    spread->timeline[0] -= (int32_t)rotten_at_first;
    return STATUS_OK;
}

/* Forgets what came after `until`, counts the rest, and turns those cells of the grid rotten. */
static Status sum_up(Job *job, CellGrid *grid, const SpreadOptions *options, Spread *spread)
{
    uint64_t rotten_at_first = 0;
    TRY(bitgrid_count(job, &grid->twos, &rotten_at_first));
    /* A finite limit, because a cell that was never found has an infinite time. */
    TRY(finish_cells(job, grid, MIN(options->until, DBL_MAX / 2), spread));
    return options->timeline ? count_timeline(job, rotten_at_first, spread) : STATUS_OK;
}

static Status run(Dijkstra *search, const Terrain *terrain, const SpreadOptions *options,
                  Spread *spread)
{
    Job *job = search->job;
    Relaxation *relaxation = &search->relaxation;
    search->steps = job_alloc(job, 1, sizeof *search->steps);
    if (!search->steps)
        return STATUS_NO_MEMORY;
    TRY(step_costs_of(job, terrain, &options->moves, &relaxation->costs));
    BucketPlan plan;
    TRY(plan_buckets(job, terrain, &relaxation->costs, spread->flow != NULL, &plan));
    search->needs_heap = plan.needs_heap;
    if (spread->flow && !plan.has_free_cells) {
        search->flow = spread->flow;
        search->nearest = spread->nearest;
        relaxation->ties_win = true;
    }
    TRY(bucket_queue_init(job, &search->queue, search->times, plan.width));
    TRY(find_times(search, &terrain->cells.twos, options));
    if (spread->flow && plan.has_free_cells)
        TRY(flow_from_tight_steps(job, *relaxation, options, search->steps, spread));
    return STATUS_OK;
}

Status dijkstra_spread(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    TRY(create_arrays(job, &terrain->cells, &options, spread));
    Dijkstra search = {
        .job = job,
        .times = spread->real_times,
        .relaxation = {spread->graph, spread->real_times, .simd = job->simd},
        .heap_bucket = -1,
    };
    Status status = run(&search, terrain, &options, spread);
    bucket_queue_free(job, &search.queue);
    step_costs_free(job, &search.relaxation.costs);
    job_free(job, search.steps);
    job_free(job, search.heap.entries);
    job_free(job, search.plateau.cells);
    TRY(status);
    return sum_up(job, &terrain->cells, &options, spread);
}
