#include "core/oranges/dijkstra/dijkstra.h"

#include "core/oranges/dijkstra/bucket_plan.h"
#include "core/oranges/dijkstra/bucket_queue.h"
#include "core/oranges/dijkstra/cell_heap.h"
#include "core/oranges/dijkstra/dijkstra_record.h"
#include "core/oranges/dijkstra/fewest_steps.h"
#include "core/oranges/time_digits.h"

#include <string.h>

enum { CELL_WORK = 40 };

/* Cells that free steps have reached: a queue, which is cheaper than the heap. */
typedef struct {
    uint32_t *cells;
    size_t count, capacity;
} Plateau;

typedef struct {
    Job *job;
    double *times;
    int32_t *nearest; /* Optional, but only with `flow`. */
    int8_t *flow;     /* Optional. */
    StepRules rules;
    Steps *steps;
    BucketQueue queue;
    bool needs_heap;
    int64_t heap_bucket; /* The bucket whose cells are in the heap, or -1. */
    CellHeap heap;
    Plateau plateau;
} Search;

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

static int32_t source_of(const Search *search, uint32_t cell)
{
    return search->nearest ? search->nearest[cell] : 0;
}

/* A source keeps itself, then the lower source wins, then the preferred direction. */
static bool wins_tie(const Search *search, Step step, int32_t source)
{
    uint8_t flow = (uint8_t)search->flow[step.to];
    if (flow >= FLOW_SOURCE)
        return false;
    if (source != source_of(search, step.to))
        return source < source_of(search, step.to);
    return direction_is_preferred(step.back, flow);
}

/* Notes where the step came from, if it is the best way. Tells whether the source has changed. */
static inline bool trace_step(Search *search, Step step)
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

static size_t list_steps(Search *search, const uint32_t *cells, size_t count)
{
    for (size_t i = 0; search->flow && i < count; i++)
        search->flow[cells[i]] |= FLOW_FINAL;
    return steps_list(&search->rules, cells, count, search->steps);
}

/* The cells are final, and every step from them leaves their bucket. */
static Status visit_batch(Search *search, const uint32_t *cells, size_t count)
{
    Lowering lowerings[STEP_BATCH * STEP_LANES];
    size_t step_count = list_steps(search, cells, count);
    for (size_t i = 0; i < step_count; i++) {
        Step step = winning_step(search->steps, cells, i);
        if (search->flow)
            trace_step(search, step);
        double before = search->times[step.to], time = MIN(step.time, before);
        search->times[step.to] = time;
        lowerings[i] = bucket_queue_prepare(&search->queue, step.to, before, time);
    }
    for (size_t i = 0; i < step_count; i++)
        TRY(bucket_queue_apply(search->job, &search->queue, lowerings[i]));
    return job_poll(search->job, count * CELL_WORK);
}

static Status add_to_heap(Search *search, uint32_t cell)
{
    steps_prefetch(&search->rules, cell);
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

/* Queues the cell that a step leads to. With `is_earliest`, no cell before the step's is left. */
static inline Status take_step(Search *search, Step step, bool is_earliest)
{
    bool has_new_source = search->flow && trace_step(search, step);
    double before = search->times[step.to], time = MIN(step.time, before);
    if (time == before && !has_new_source)
        return STATUS_OK;
    search->times[step.to] = time;
    if (is_earliest && time == search->times[step.from])
        return add_to_plateau(search->job, &search->plateau, step.to);
    if (bucket_of(&search->queue, time) == search->heap_bucket)
        return add_to_heap(search, step.to);
    return bucket_queue_lower(search->job, &search->queue, step.to, before, time);
}

/* Like visit_batch(), but a step may end in the bucket that it starts in. */
static inline Status visit_cells(Search *search, const uint32_t *cells, size_t count,
                                 bool is_earliest)
{
    size_t step_count = list_steps(search, cells, count);
    for (size_t i = 0; i < step_count; i++)
        TRY(take_step(search, winning_step(search->steps, cells, i), is_earliest));
    return job_poll(search->job, count * 2 * CELL_WORK);
}

/* Visits the cell, and then all that it reaches in no time, a level after another. */
static Status visit_plateau(Search *search, uint32_t cell)
{
    Plateau *plateau = &search->plateau;
    TRY(visit_cells(search, &cell, 1, true));
    while (plateau->count > 0) {
        size_t level = plateau->count;
        for (size_t done = 0; done < level; done += STEP_BATCH) {
            uint32_t cells[STEP_BATCH]; /* A copy, because the plateau moves as it grows. */
            size_t count = MIN(level - done, (size_t)STEP_BATCH);
            memcpy(cells, plateau->cells + done, count * sizeof *cells);
            TRY(visit_cells(search, cells, count, true));
        }
        plateau->count -= level;
        memmove(plateau->cells, plateau->cells + level, plateau->count * sizeof *plateau->cells);
    }
    return STATUS_OK;
}

/*
 * Where only times are wanted, the bucket's cells are first visited as they come. The few that one
 * of them then hastens go through the heap, so no cell is visited more than twice.
 */
static Status visit_bucket_in_order(Search *search)
{
    search->heap_bucket = search->queue.current;
    uint32_t cells[CHUNK_CELLS];
    for (size_t count; (count = bucket_queue_take(&search->queue, cells)) > 0;) {
        if (!search->flow)
            TRY(visit_cells(search, cells, count, false));
        for (size_t i = 0; search->flow && i < count; i++)
            TRY(add_to_heap(search, cells[i]));
        TRY(job_poll(search->job, count * CELL_WORK));
    }
    while (search->heap.count > 0) {
        HeapEntry entry = cell_heap_pop(&search->heap);
        if (entry.time == search->times[entry.cell] &&
            entry.source == source_of(search, entry.cell))
            TRY(visit_plateau(search, entry.cell));
        TRY(job_poll(search->job, CELL_WORK));
    }
    return STATUS_OK;
}

static Status visit_bucket(Search *search)
{
    if (search->needs_heap || search->queue.current == LAST_BUCKET)
        return visit_bucket_in_order(search);
    uint32_t cells[CHUNK_CELLS];
    for (size_t count; (count = bucket_queue_take(&search->queue, cells)) > 0;)
        TRY(visit_batch(search, cells, count));
    return STATUS_OK;
}

static Status queue_late_sources(Search *search, const SpreadOptions *options)
{
    for (size_t i = 0; i < options->source_count; i++) {
        Source source = options->sources[i];
        uint32_t cell = (uint32_t)field_index(search->rules.field, source.place);
        double before = search->times[cell];
        if (source.minute < before) {
            search->times[cell] = source.minute;
            if (search->nearest)
                search->nearest[cell] = (int32_t)i;
            TRY(bucket_queue_lower(search->job, &search->queue, cell, before, source.minute));
        }
        TRY(job_poll(search->job, CELL_WORK));
    }
    return STATUS_OK;
}

/* They are final already, and may be most of the grid, so they are never queued. */
static Status visit_rotten(Search *search, const BitGrid *rotten)
{
    for (Place place = {0};; place.col++) {
        TRY(field_find(search->job, rotten, &place));
        if (place.row == rotten->height)
            return STATUS_OK;
        TRY(visit_plateau(search, (uint32_t)field_index(search->rules.field, place)));
    }
}

static Status find_times(Search *search, const BitGrid *rotten, const SpreadOptions *options)
{
    BucketQueue *queue = &search->queue;
    TRY(queue_late_sources(search, options));
    TRY(visit_rotten(search, rotten));
    int64_t last_bucket = bucket_of(queue, time_rounding_bound(options->until));
    for (;;) {
        bool found = false;
        TRY(bucket_queue_advance(search->job, queue, &found));
        if (!found || queue->current > last_bucket)
            return STATUS_OK;
        TRY(visit_bucket(search));
    }
}

static Status run(Search *search, const Terrain *terrain, const SpreadOptions *options,
                  Spread *spread)
{
    Job *job = search->job;
    StepRules *rules = &search->rules;
    search->steps = job_alloc(job, 1, sizeof *search->steps);
    if (!search->steps)
        return STATUS_NO_MEMORY;
    TRY(terrain_step_lengths(job, terrain, MAX(options->diagonal_length, 1), &rules->lengths));
    BucketPlan plan;
    TRY(bucket_plan(job, terrain, rules->lengths, spread->flow != NULL, &plan));
    search->needs_heap = plan.needs_heap;
    if (spread->flow && !plan.has_free_cells) {
        search->flow = spread->flow;
        search->nearest = spread->nearest;
        rules->ties_win = true;
    }
    TRY(bucket_queue_init(job, &search->queue, search->times, plan.width));
    TRY(find_times(search, &terrain->cells.twos, options));
    if (spread->flow && plan.has_free_cells)
        TRY(fewest_steps_trace(job, *rules, options, search->steps, spread));
    return STATUS_OK;
}

Status dijkstra_spread(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    TRY(dijkstra_record_start(job, &terrain->cells, &options, spread));
    Search search = {
        .job = job,
        .times = spread->real_times,
        .rules = {spread->field, spread->real_times, terrain->costs,
                  options.step == STEP_MEAN ? 0.5 : 1, .simd = job->simd},
        .heap_bucket = -1,
    };
    Status status = run(&search, terrain, &options, spread);
    bucket_queue_free(job, &search.queue);
    job_free(job, search.steps);
    job_free(job, search.heap.entries);
    job_free(job, search.plateau.cells);
    TRY(status);
    return dijkstra_record_finish(job, &terrain->cells, &options, spread);
}
