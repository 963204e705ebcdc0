#include "core/oranges/dijkstra/fewest_steps.h"

#include "core/oranges/dijkstra/dijkstra_record.h"

#include <string.h>

enum { CELL_WORK = 40 };

typedef struct {
    Job *job;
    StepRules rules;
    Steps *steps;
    int8_t *flow;
    int32_t *nearest; /* Optional. */
    uint32_t *queue;  /* The level that is being visited, and then the next. */
    size_t count, capacity;
} Tracer;

static Status reserve(Tracer *tracer, size_t more)
{
    uint32_t *queue = job_grow(tracer->job, tracer->queue, &tracer->capacity, tracer->count + more,
                               sizeof *queue);
    if (!queue)
        return STATUS_NO_MEMORY;
    tracer->queue = queue;
    return STATUS_OK;
}

static Status follow_tight_steps(Tracer *tracer, size_t first, size_t count)
{
    TRY(reserve(tracer, count * STEP_LANES));
    const Steps *steps = tracer->steps;
    const double *times = tracer->rules.times;
    int8_t *flow = tracer->flow;
    uint32_t *tail = tracer->queue + tracer->count;
    size_t step_count = steps_list(&tracer->rules, tracer->queue + first, count, tracer->steps);
    for (size_t i = 0; i < step_count; i++) {
        size_t number = steps->winners[i];
        uint32_t to = steps->ends[number];
        if (flow[to] & FLOW_FINAL || !times_tie(steps->times[number], times[to]))
            continue;
        Direction back = step_way_back(number);
        if (flow[to] == FLOW_SOURCE)
            *tail++ = to;
        if (flow[to] == FLOW_SOURCE || direction_is_preferred(back, (Direction)flow[to]))
            flow[to] = (int8_t)back;
    }
    tracer->count = (size_t)(tail - tracer->queue);
    return job_poll(tracer->job, count * CELL_WORK);
}

static Status trace_from(Tracer *tracer, uint32_t cell, int32_t source)
{
    TRY(reserve(tracer, 1));
    tracer->queue[tracer->count++] = cell;
    while (tracer->count > 0) {
        size_t level = tracer->count;
        for (size_t i = 0; i < level; i++) {
            tracer->flow[tracer->queue[i]] |= FLOW_FINAL;
            if (tracer->nearest)
                tracer->nearest[tracer->queue[i]] = source;
        }
        for (size_t done = 0; done < level; done += STEP_BATCH)
            TRY(follow_tight_steps(tracer, done, MIN(level - done, (size_t)STEP_BATCH)));
        tracer->count -= level;
        memmove(tracer->queue, tracer->queue + level, tracer->count * sizeof *tracer->queue);
    }
    return STATUS_OK;
}

static Status trace_all(Tracer *tracer, const SpreadOptions *options, const Spread *spread)
{
    /* A source that nothing got to sooner keeps its own cell, even from a lower source. */
    for (size_t i = 0; i < spread->source_count; i++) {
        size_t cell = field_index(spread->field, spread->sources[i]);
        if (tracer->flow[cell] == FLOW_SOURCE &&
            times_tie(source_minute(options, i), tracer->rules.times[cell])) {
            tracer->flow[cell] |= FLOW_FINAL;
            if (tracer->nearest)
                tracer->nearest[cell] = (int32_t)i;
        }
        TRY(job_poll(tracer->job, 10));
    }
    for (size_t i = 0; i < spread->source_count; i++) {
        size_t cell = field_index(spread->field, spread->sources[i]);
        if (tracer->flow[cell] == (FLOW_SOURCE | FLOW_FINAL) && spread_source_owns(spread, i))
            TRY(trace_from(tracer, (uint32_t)cell, (int32_t)i));
        TRY(job_poll(tracer->job, 10));
    }
    return STATUS_OK;
}

Status fewest_steps_trace(Job *job, StepRules rules, const SpreadOptions *options, Steps *steps,
                          Spread *spread)
{
    rules.ties_win = true;
    Tracer tracer = {job, rules, steps, spread->flow, .nearest = spread->nearest};
    Status status = trace_all(&tracer, options, spread);
    job_free(job, tracer.queue);
    return status;
}
