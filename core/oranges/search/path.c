/*
 * Shortest paths. Each cell has a parent, the neighbour from which rot came, and a path follows the
 * parents back to a source. Dijkstra's algorithm usually notes them as it goes. In two cases they
 * are worked out afterwards, from the times.
 *
 * After a BFS, a cell's parent is the preferred neighbour that has its source and rotted a minute
 * earlier.
 *
 * Over cells of no cost, every detour is as quick as the straight way, so times alone cannot
 * choose. A step is tight if it arrives exactly at its cell's time, and the quickest ways are those
 * made of tight steps. A breadth-first search over them, from each source in turn, gives each cell
 * its lowest source, then its fewest steps, and then its preferred direction.
 */
#include "core/oranges/search/path.h"

#include "core/oranges/search/search.h"

#include <string.h>

enum { STEP_WORK = 50, CELL_WORK = 40, CELLS_A_POLL = 4096 };

/* Whether the neighbour `there` rotted a minute before `here`, and from the same source. */
static inline bool can_be_parent(const Spread *spread, size_t here, size_t there)
{
    return (spread->times[there] == spread->times[here] - 1) &
           (!spread->nearest || spread->nearest[there] == spread->nearest[here]);
}

/* What `flow` holds for a cell, worked out from the times of a BFS. */
static int8_t find_flow(const Spread *spread, Place place)
{
    GridGraph graph = spread->graph;
    size_t here = graph_index(graph, place);
    const uint8_t *directions = graph_directions(graph, place);
    for (size_t i = 0; spread->times[here] > 0 && i < graph_direction_count(graph); i++) {
        Place there = graph_move(graph, place, directions[i]);
        if (graph_has(graph, there) && can_be_parent(spread, here, graph_index(graph, there)))
            return (int8_t)directions[i];
    }
    return spread->times[here] == SPREAD_EMPTY ? SPREAD_EMPTY : SPREAD_FRESH;
}

/* Like find_flow() for square cells off the border, a direction at a time so that it is vectorized.
 */
static void find_inner_flows(Spread spread, size_t first, size_t end, int8_t *restrict flow)
{
    for (size_t cell = first; cell < end; cell++)
        flow[cell] = spread.times[cell] == SPREAD_EMPTY ? SPREAD_EMPTY : SPREAD_FRESH;
    for (size_t i = graph_direction_count(spread.graph); i-- > 0;) {
        int8_t direction = (int8_t)preferred_directions[i];
        size_t offset = (size_t)graph_offset(spread.graph, preferred_directions[i]);
        for (size_t cell = first; cell < end; cell++) {
            bool is_way_back =
                (spread.times[cell] > 0) & can_be_parent(&spread, cell, cell + offset);
            flow[cell] = (int8_t)(is_way_back ? direction : flow[cell]);
        }
    }
}

Status flow_from_levels(Job *job, Spread *spread)
{
    GridGraph graph = spread->graph;
    spread->flow = job_alloc(job, graph_size(graph), sizeof *spread->flow);
    if (!spread->flow)
        return STATUS_NO_MEMORY;
    for (size_t cell = 0, count = 0; cell < graph_size(graph); cell += count) {
        Place place = graph_place(graph, (uint32_t)cell);
        if (graph_is_border(graph, place) || graph.adjacency.hex) {
            count = 1;
            spread->flow[cell] = find_flow(spread, place);
        } else {
            count = MIN(graph.cols - 1 - place.col, (size_t)CELLS_A_POLL);
            find_inner_flows(*spread, cell, cell + count, spread->flow);
        }
        TRY(job_poll(job, STEP_WORK + 4 * count));
    }
    return STATUS_OK;
}

typedef struct {
    Job *job;
    Relaxation relaxation;
    Steps *steps;
    int8_t *flow;
    int32_t *nearest; /* NULL if there is only one source. */
    uint32_t *queue;  /* The level that is being visited, and then the next. */
    size_t count, capacity;
} TightSearch;

static Status reserve(TightSearch *search, size_t more)
{
    uint32_t *queue = job_grow(search->job, search->queue, &search->capacity, search->count + more,
                               sizeof *queue);
    if (!queue)
        return STATUS_NO_MEMORY;
    search->queue = queue;
    return STATUS_OK;
}

static Status follow_tight_steps(TightSearch *search, size_t first, size_t count)
{
    TRY(reserve(search, count * STEP_LANES));
    const Steps *steps = search->steps;
    const double *times = search->relaxation.times;
    int8_t *flow = search->flow;
    uint32_t *tail = search->queue + search->count;
    size_t step_count =
        relax_batch(&search->relaxation, search->queue + first, count, search->steps);
    for (size_t i = 0; i < step_count; i++) {
        size_t number = steps->winners[i];
        uint32_t to = steps->ends[number];
        if (flow[to] & FLOW_SETTLED || !times_tie(steps->times[number], times[to]))
            continue;
        Direction back = step_way_back(number);
        if (flow[to] == FLOW_NO_PARENT)
            *tail++ = to;
        if (flow[to] == FLOW_NO_PARENT ||
            graph_prefers(&search->relaxation.graph, to, back, (Direction)flow[to]))
            flow[to] = (int8_t)back;
    }
    search->count = (size_t)(tail - search->queue);
    return job_poll(search->job, count * CELL_WORK);
}

static Status trace_from(TightSearch *search, uint32_t cell, int32_t source)
{
    TRY(reserve(search, 1));
    search->queue[search->count++] = cell;
    while (search->count > 0) {
        size_t level = search->count;
        for (size_t i = 0; i < level; i++) {
            search->flow[search->queue[i]] |= FLOW_SETTLED;
            if (search->nearest)
                search->nearest[search->queue[i]] = source;
        }
        for (size_t done = 0; done < level; done += STEP_BATCH)
            TRY(follow_tight_steps(search, done, MIN(level - done, (size_t)STEP_BATCH)));
        search->count -= level;
        memmove(search->queue, search->queue + level, search->count * sizeof *search->queue);
    }
    return STATUS_OK;
}

static Status trace_all(TightSearch *search, const SpreadOptions *options, const Spread *spread)
{
    /* A source keeps its own cell, even against a lower source, unless rot got there sooner. */
    for (size_t i = 0; i < spread->source_count; i++) {
        size_t cell = graph_index(spread->graph, spread->sources[i]);
        if (search->flow[cell] == FLOW_NO_PARENT &&
            times_tie(source_minute(options, i), search->relaxation.times[cell])) {
            search->flow[cell] |= FLOW_SETTLED;
            if (search->nearest)
                search->nearest[cell] = (int32_t)i;
        }
        TRY(job_poll(search->job, 10));
    }
    for (size_t i = 0; i < spread->source_count; i++) {
        size_t cell = graph_index(spread->graph, spread->sources[i]);
        if (search->flow[cell] == (FLOW_NO_PARENT | FLOW_SETTLED) && spread_source_owns(spread, i))
            TRY(trace_from(search, (uint32_t)cell, (int32_t)i));
        TRY(job_poll(search->job, 10));
    }
    return STATUS_OK;
}

Status flow_from_tight_steps(Job *job, Relaxation relaxation, const SpreadOptions *options,
                             Steps *steps, Spread *spread)
{
    relaxation.ties_win = true;
    TightSearch search = {job, relaxation, steps, spread->flow, .nearest = spread->nearest};
    Status status = trace_all(&search, options, spread);
    job_free(job, search.queue);
    return status;
}

bool path_step_back(const Spread *spread, Place *place)
{
    size_t here = graph_index(spread->graph, *place);
    int8_t flow = (int8_t)(spread->flow ? spread->flow[here] : find_flow(spread, *place));
    if (flow >= 0)
        *place = graph_move(spread->graph, *place, (Direction)flow);
    return flow >= 0;
}

Status path_measure(Job *job, const Spread *spread, Place target, size_t *length)
{
    double time = spread_time(spread, graph_index(spread->graph, target));
    *length = time >= 0;
    if (time > 0 && spread->times)
        *length += (size_t)time;
    for (; time >= 0 && !spread->times && path_step_back(spread, &target); ++*length)
        TRY(job_poll(job, STEP_WORK));
    return job_poll(job, STEP_WORK);
}

Status path_trace(Job *job, const Spread *spread, Place target, size_t length, Place *path)
{
    for (Place place = target; length-- > 0; path_step_back(spread, &place)) {
        path[length] = place;
        TRY(job_poll(job, STEP_WORK));
    }
    return STATUS_OK;
}

static unsigned heading_between(GridGraph graph, Place from, Place to)
{
    const uint8_t *directions = graph_directions(graph, from);
    size_t i = 0;
    for (; i + 1 < graph_direction_count(graph); i++) {
        Place there = graph_move(graph, from, directions[i]);
        if (there.row == to.row && there.col == to.col)
            break;
    }
    return graph_heading(graph, from, directions[i]);
}

Status path_keep_turns(Job *job, GridGraph graph, Place *path, size_t *length)
{
    size_t kept = 0;
    unsigned before = NEIGHBORS_MAX; /* Beyond either end the heading is none of a step's. */
    for (size_t i = 0; i < *length; i++) {
        bool is_last = i + 1 == *length;
        unsigned after = is_last ? NEIGHBORS_MAX : heading_between(graph, path[i], path[i + 1]);
        if (is_last || after != before)
            path[kept++] = path[i];
        before = after;
        TRY(job_poll(job, STEP_WORK));
    }
    *length = kept;
    return STATUS_OK;
}
