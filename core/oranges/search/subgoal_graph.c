#include "core/oranges/search/subgoal_graph.h"

#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

enum { VERTEX_WORK = 80, SCAN_WORK = 15 };

enum {
    DIAGONALS_MAX = 1 << 15, /* Whole steps rank all paths that have at most so many. */
    SIDE_MAX = 1 << 15,      /* So that the length of an edge fits 32 bits. */
};

bool subgoals_apply(const RouteMap *map)
{
    Adjacency adjacency = map->graph.adjacency;
    StepLengths lengths = map->costs.lengths;
    return !map->costs.cells && !map->costs.by_row && !adjacency.torus && !adjacency.hex &&
           lengths.horizontal == lengths.vertical &&
           MAX(map->graph.rows, map->graph.cols) <= SIDE_MAX &&
           (!adjacency.diagonal || adjacency.sides_needed == 2);
}

/* Lengths */

/*
 * Which of two paths is shorter depends on whether the diagonal lies above or below one fraction,
 * whose denominator is the difference in their diagonal steps. The Stern-Brocot tree narrows in on
 * the diagonal until no fraction with such a denominator is left between its bounds.
 */
static WholeSteps whole_steps_for(StepLengths lengths)
{
    double ratio = lengths.diagonal / lengths.horizontal;
    WholeSteps below = {1, 0, 0}, above = {0, 1, 0};
    for (;;) {
        WholeSteps between = {below.straight + above.straight, below.diagonal + above.diagonal,
                              INFINITY};
        if (between.diagonal == ratio * between.straight)
            return between;
        between.valid_below = (double)DIAGONALS_MAX * between.diagonal;
        if (between.straight > DIAGONALS_MAX)
            return between;
        *(between.diagonal < ratio * between.straight ? &below : &above) = between;
    }
}

/* Finding the subgoals */

/*
 * The subgoals in word `x` of a row that have their corner in the row `beside`: both cells are
 * open in their own column, and in the next column only the subgoal's row is.
 */
static uint64_t corners_in_word(const uint64_t *row, const uint64_t *beside, size_t x, size_t words)
{
    uint64_t along_wall = row[x] & ~beside[x];
    uint64_t before = x > 0 ? row[x - 1] & ~beside[x - 1] : 0;
    uint64_t after = x + 1 < words ? row[x + 1] & ~beside[x + 1] : 0;
    return row[x] & beside[x] & (along_wall << 1 | before >> 63 | along_wall >> 1 | after << 63);
}

static Status mark_corners(Job *job, SubgoalGraph *graph)
{
    const BitGrid *open = &graph->map->open;
    for (size_t y = 0; y < open->height; y++)
        for (size_t x = 0; x < open->stride; x++) {
            const uint64_t *row = bitgrid_row(open, y);
            uint64_t corners = 0;
            if (y > 0)
                corners |= corners_in_word(row, row - open->stride, x, open->stride);
            if (y + 1 < open->height)
                corners |= corners_in_word(row, row + open->stride, x, open->stride);
            bitgrid_row(&graph->corners, y)[x] = corners;
            bitgrid_row(&graph->plain, y)[x] = row[x] & ~corners;
            graph->ranks[y * open->stride + x] = (uint32_t)graph->count;
            graph->count += count_bits(corners);
            TRY(job_poll(job, 10));
        }
    return STATUS_OK;
}

static Status find_subgoals(Job *job, SubgoalGraph *graph)
{
    const BitGrid *open = &graph->map->open;
    TRY(bitgrid_init(job, &graph->corners, open->width, open->height));
    TRY(bitgrid_init(job, &graph->plain, open->width, open->height));
    graph->ranks = job_alloc(job, bitgrid_word_count(open), sizeof *graph->ranks);
    if (!graph->ranks)
        return STATUS_NO_MEMORY;
    TRY(mark_corners(job, graph));
    TRY(bitgrid_transpose(job, &graph->plain, &graph->plain_transposed));
    graph->places = job_alloc(job, graph->count, sizeof *graph->places);
    if (!graph->places)
        return STATUS_NO_MEMORY;
    Place place = {0};
    for (size_t i = 0; i < graph->count; i++, place.col++) {
        TRY(place_find_next(job, &graph->corners, &place));
        graph->places[i] = place;
    }
    return STATUS_OK;
}

/* False for a place off the grid. */
static bool is_subgoal(const SubgoalGraph *graph, Place place)
{
    return graph_has(graph->map->graph, place) &&
           bitgrid_get(&graph->corners, place.col, place.row);
}

static uint32_t subgoal_at(const SubgoalGraph *graph, Place place)
{
    size_t word = place.row * graph->corners.stride + place.col / 64;
    uint64_t before = graph->corners.words[word] & ((UINT64_C(1) << place.col % 64) - 1);
    return graph->ranks[word] + (uint32_t)count_bits(before);
}

/* Joining a cell to the subgoals around it */

/* How many set bits follow bit `x` of a row without a gap, up to `most`. */
static inline uint32_t run_after(const uint64_t *row, uint32_t width, uint32_t x, uint32_t most)
{
    most = MIN(most, width - 1 - x);
    for (uint32_t at = x + 1; at <= x + most; at += 64 - at % 64) {
        uint64_t gaps = ~row[at / 64] >> at % 64;
        if (gaps)
            return MIN(at + (uint32_t)__builtin_ctzll(gaps) - x - 1, most);
    }
    return most;
}

/* The same for the bits that come before it. */
static inline uint32_t run_before(const uint64_t *row, uint32_t x, uint32_t most)
{
    most = MIN(most, x);
    for (uint32_t run = 0; run < most;) {
        uint32_t at = x - 1 - run;
        uint64_t gaps = ~row[at / 64] << (63 - at % 64);
        if (gaps)
            return MIN(run + (uint32_t)__builtin_clzll(gaps), most);
        run += at % 64 + 1;
    }
    return most;
}

/* How many plain cells lie straight ahead, up to `most`. */
INLINE uint32_t clearance(const SubgoalGraph *graph, Place from, Heading heading, uint32_t most)
{
    const BitGrid *lines = heading.down ? &graph->plain_transposed : &graph->plain;
    const uint64_t *line = bitgrid_row(lines, heading.down ? from.col : from.row);
    uint32_t at = heading.down ? from.row : from.col;
    return heading.down + heading.right > 0 ? run_after(line, (uint32_t)lines->width, at, most)
                                            : run_before(line, at, most);
}

static Status add_edge(Job *job, EdgeList *list, Edge edge)
{
    Edge *items = list->items;
    if (list->count == list->capacity)
        items = job_grow(job, items, &list->capacity, list->count + 1, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    items[list->count++] = edge;
    return STATUS_OK;
}

typedef struct {
    Job *job;
    const SubgoalGraph *graph;
    Place origin;
    EdgeList *found;
} EdgeScan;

static Status add_edge_to(EdgeScan *scan, Place subgoal)
{
    Edge edge = {subgoal_at(scan->graph, subgoal),
                 length_between(scan->graph, scan->origin, subgoal)};
    return add_edge(scan->job, scan->found, edge);
}

/* Looks up to `reach` cells ahead. Whatever it meets lowers the reach, and a subgoal is listed. */
INLINE Status scan_straight(EdgeScan *scan, Place from, Heading heading, uint32_t *reach)
{
    uint32_t clear = clearance(scan->graph, from, heading, *reach);
    if (clear == *reach)
        return STATUS_OK;
    *reach = clear;
    Place met = place_after(from, heading, clear + 1);
    return is_subgoal(scan->graph, met) ? add_edge_to(scan, met) : STATUS_OK;
}

/*
 * Walks along a diagonal, and looks straight ahead on both sides of it from each cell. No look goes
 * farther than the one before, so all shortest ways to what it meets are clear.
 */
INLINE Status scan_quadrant(EdgeScan *scan, Heading heading, uint32_t vertical_reach,
                            uint32_t horizontal_reach)
{
    const SubgoalGraph *graph = scan->graph;
    uint64_t steps = 0;
    /* While both looks get anywhere, the cells beside the next step are known to be open. */
    for (Place at = scan->origin;
         (vertical_reach && horizontal_reach) || can_step(graph->map, at, heading); steps++) {
        at = place_after(at, heading, 1);
        if (!bitgrid_get(&graph->plain, at.col, at.row)) {
            if (is_subgoal(graph, at))
                TRY(add_edge_to(scan, at));
            break;
        }
        TRY(scan_straight(scan, at, (Heading){heading.down, 0}, &vertical_reach));
        TRY(scan_straight(scan, at, (Heading){0, heading.right}, &horizontal_reach));
    }
    return job_poll(scan->job, SCAN_WORK * (steps + 1));
}

/* Appends the subgoals to which every shortest way is clear of walls and of other subgoals. */
static Status list_edges(Job *job, const SubgoalGraph *graph, Place from, EdgeList *found)
{
    EdgeScan scan = {job, graph, from, found};
    uint32_t north = SIDE_MAX, south = SIDE_MAX, west = SIDE_MAX, east = SIDE_MAX;
    TRY(scan_straight(&scan, from, (Heading){-1, 0}, &north));
    TRY(scan_straight(&scan, from, (Heading){1, 0}, &south));
    TRY(scan_straight(&scan, from, (Heading){0, -1}, &west));
    TRY(scan_straight(&scan, from, (Heading){0, 1}, &east));
    TRY(scan_quadrant(&scan, (Heading){-1, -1}, north, west));
    TRY(scan_quadrant(&scan, (Heading){-1, 1}, north, east));
    TRY(scan_quadrant(&scan, (Heading){1, -1}, south, west));
    return scan_quadrant(&scan, (Heading){1, 1}, south, east);
}

Status subgoal_graph_link(Job *job, const SubgoalGraph *graph, Place place, EdgeList *links)
{
    links->count = 0;
    if (is_subgoal(graph, place))
        return add_edge(job, links, (Edge){subgoal_at(graph, place), 0});
    return list_edges(job, graph, place, links);
}

/* Building the graph */

/* Such a turn has a short cut, unless that is no shorter or would cut the corner of a wall. */
static SquareTurns square_turns_at(const SubgoalGraph *graph, Place at)
{
    enum { STRAIGHTS = 0x55, DIAGONALS = 0xAA };
    WholeSteps steps = graph->steps;
    uint8_t always = (steps.diagonal == steps.straight ? DIAGONALS : 0) |
                     (steps.diagonal == 2 * steps.straight ? STRAIGHTS : 0);
    SquareTurns turns = {always, always};
    for (Direction corner = NORTH_EAST; corner <= NORTH_WEST; corner += 2)
        if (!route_map_is_open(graph->map, graph_move(graph->map->graph, at, corner))) {
            turns.left |= 1 << (corner + 3) % NEIGHBORS_MAX;
            turns.right |= 1 << (corner + 5) % NEIGHBORS_MAX;
        }
    return turns;
}

/* Appends a subgoal's edges to the graph's, by a counting sort. */
static Status file_by_sector(Job *job, SubgoalGraph *graph, size_t vertex, const EdgeList *found)
{
    EdgeList *edges = &graph->edges;
    size_t total = edges->count + found->count;
    if (total > UINT32_MAX)
        return job_out_of_memory(job);
    Edge *items = job_grow(job, edges->items, &edges->capacity, total, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    edges->items = items;
    Place from = graph->places[vertex];
    uint32_t sizes[SECTORS] = {0}, *firsts = graph->first_edges + vertex * SECTORS;
    for (size_t i = 0; i < found->count; i++)
        sizes[sector_of(from, graph->places[found->items[i].to])]++;
    /* Each sector is filled from its end. */
    for (size_t sector = 0; sector < SECTORS; sector++)
        firsts[sector] = (uint32_t)(edges->count += sizes[sector]);
    for (size_t i = 0; i < found->count; i++)
        items[--firsts[sector_of(from, graph->places[found->items[i].to])]] = found->items[i];
    return STATUS_OK;
}

static Status find_edges(Job *job, SubgoalGraph *graph)
{
    graph->first_edges = job_alloc(job, graph->count * SECTORS + 1, sizeof *graph->first_edges);
    if (!graph->first_edges)
        return STATUS_NO_MEMORY;
    graph->turns = job_alloc(job, graph->count, sizeof *graph->turns);
    if (!graph->turns)
        return STATUS_NO_MEMORY;
    EdgeList found = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < graph->count && status == STATUS_OK; i++) {
        graph->turns[i] = square_turns_at(graph, graph->places[i]);
        found.count = 0;
        status = list_edges(job, graph, graph->places[i], &found);
        if (status == STATUS_OK)
            status = file_by_sector(job, graph, i, &found);
    }
    graph->first_edges[graph->count * SECTORS] = (uint32_t)graph->edges.count;
    job_free(job, found.items);
    return status;
}

/* `stack` has room for every subgoal. */
static Status fill_component(Job *job, SubgoalGraph *graph, uint32_t first, int32_t component,
                             uint32_t *stack)
{
    graph->components[first] = component;
    stack[0] = first;
    for (size_t depth = 1; depth > 0;) {
        const uint32_t *firsts = graph->first_edges + (size_t)stack[--depth] * SECTORS;
        for (size_t i = firsts[0]; i < firsts[SECTORS]; i++) {
            uint32_t next = graph->edges.items[i].to;
            if (graph->components[next] < 0) {
                graph->components[next] = component;
                stack[depth++] = next;
            }
        }
        TRY(job_poll(job, VERTEX_WORK));
    }
    return STATUS_OK;
}

static Status find_components(Job *job, SubgoalGraph *graph)
{
    graph->components = job_alloc(job, graph->count, sizeof *graph->components);
    if (!graph->components)
        return STATUS_NO_MEMORY;
    memset(graph->components, -1, graph->count * sizeof *graph->components);
    uint32_t *stack = job_alloc(job, graph->count, sizeof *stack);
    Status status = stack ? STATUS_OK : STATUS_NO_MEMORY;
    int32_t count = 0;
    for (uint32_t vertex = 0; vertex < graph->count && status == STATUS_OK; vertex++)
        if (graph->components[vertex] < 0)
            status = fill_component(job, graph, vertex, count++, stack);
    job_free(job, stack);
    return status;
}

/* Dijkstra's algorithm, for the landmarks. */
typedef struct {
    Job *job;
    const SubgoalGraph *graph;
    BucketQueue queue;
    double *times;
    uint32_t *parents; /* A source is its own. */
} Sweep;

static inline Status sweep_lower(Sweep *sweep, uint32_t vertex, uint32_t parent, double time)
{
    double before = sweep->times[vertex];
    if (time >= before)
        return STATUS_OK;
    sweep->times[vertex] = time;
    sweep->parents[vertex] = parent;
    return bucket_queue_decrease_key(sweep->job, &sweep->queue, vertex, before, time);
}

static Status sweep_from(Sweep *sweep, uint32_t vertex)
{
    Arc arc = onward_edges(sweep->graph, sweep->graph->places[sweep->parents[vertex]], vertex);
    for (uint32_t i = 0; i < arc.count; i++) {
        Edge edge = arc_edge(arc, i);
        TRY(sweep_lower(sweep, edge.to, vertex, sweep->times[vertex] + edge.length));
    }
    return job_poll(sweep->job, VERTEX_WORK);
}

/* No edge is shorter than a bucket is wide, so the vertices of each bucket are settled. */
static Status sweep_all(Sweep *sweep, const uint32_t *sources, size_t source_count)
{
    double width = ldexp(1, ilogb(sweep->graph->steps.straight));
    TRY(bucket_queue_init(sweep->job, &sweep->queue, sweep->times, width));
    for (size_t i = 0; i < sweep->graph->count; i++)
        sweep->times[i] = INFINITY;
    for (size_t i = 0; i < source_count; i++)
        TRY(sweep_lower(sweep, sources[i], sources[i], 0));
    for (;;) {
        bool found = false;
        TRY(bucket_queue_advance(sweep->job, &sweep->queue, &found));
        if (!found)
            return STATUS_OK;
        uint32_t vertices[CHUNK_CELLS];
        for (size_t count = bucket_queue_take(&sweep->queue, vertices); count-- > 0;)
            TRY(sweep_from(sweep, vertices[count]));
    }
}

static Status measure_subgoals(Job *job, const void *subgoals, const uint32_t *sources,
                               size_t count, double *times)
{
    Sweep sweep = {.job = job, .graph = subgoals};
    sweep.times = times;
    sweep.parents = job_alloc(job, sweep.graph->count, sizeof *sweep.parents);
    Status status = sweep.parents ? sweep_all(&sweep, sources, count) : STATUS_NO_MEMORY;
    bucket_queue_free(job, &sweep.queue);
    job_free(job, sweep.parents);
    return status;
}

Status subgoal_graph_build(Job *job, const RouteMap *map, size_t landmark_count,
                           SubgoalGraph *graph)
{
    *graph = (SubgoalGraph){map, .steps = whole_steps_for(map->least_lengths)};
    TRY(find_subgoals(job, graph));
    TRY(find_edges(job, graph));
    TRY(find_components(job, graph));
    LandmarkGraph measured = {graph,
                              measure_subgoals,
                              graph->count,
                              graph->components,
                              .is_symmetric = true,
                              .steps_are_whole = true};
    return landmarks_build(job, measured, landmark_count, &graph->landmarks);
}

void subgoal_graph_free(Job *job, SubgoalGraph *graph)
{
    bitgrid_free(job, &graph->corners);
    bitgrid_free(job, &graph->plain);
    bitgrid_free(job, &graph->plain_transposed);
    job_free(job, graph->ranks);
    job_free(job, graph->places);
    job_free(job, graph->turns);
    job_free(job, graph->first_edges);
    job_free(job, graph->edges.items);
    job_free(job, graph->components);
    landmarks_free(job, &graph->landmarks);
    *graph = (SubgoalGraph){0};
}
