#include "core/oranges/search/subgoals.h"

#include "core/oranges/search/time_digits.h"

#include <float.h>
#include <string.h>

#define INLINE __attribute__((always_inline)) static inline

enum { VERTEX_WORK = 80, EDGE_WORK = 3, SCAN_WORK = 15, STEP_WORK = 4 };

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

typedef struct {
    uint64_t straight, diagonal;
} StepCounts;

/* Adds those of a shortest way over open ground. */
static inline void count_steps(Place one, Place other, StepCounts *counts)
{
    uint32_t rows = distance_between(one.row, other.row);
    uint32_t cols = distance_between(one.col, other.col), diagonals = MIN(rows, cols);
    counts->straight += rows + cols - 2 * diagonals;
    counts->diagonal += diagonals;
}

static inline uint32_t length_between(const SubgoalGraph *graph, Place one, Place other)
{
    StepCounts counts = {0};
    count_steps(one, other, &counts);
    return (uint32_t)(counts.straight * graph->steps.straight +
                      counts.diagonal * graph->steps.diagonal);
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

/* A step along each axis: -1, 0 or 1. */
typedef struct {
    int down, right;
} Heading;

/* It may be off the grid. */
static Place place_after(Place place, Heading heading, uint32_t steps)
{
    return (Place){place.row + (uint32_t)heading.down * steps,
                   place.col + (uint32_t)heading.right * steps};
}

static inline bool can_step(const RouteMap *map, Place from, Heading heading)
{
    Place to = place_after(from, heading, 1);
    return route_map_is_open(map, to) && bitgrid_get(&map->open, to.col, from.row) &&
           bitgrid_get(&map->open, from.col, to.row);
}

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
    Edge *items = job_grow(job, list->items, &list->capacity, list->count + 1, sizeof *items);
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
    for (Place at = scan->origin; can_step(scan->graph->map, at, heading);) {
        at = place_after(at, heading, 1);
        if (is_subgoal(scan->graph, at))
            return add_edge_to(scan, at);
        TRY(scan_straight(scan, at, (Heading){heading.down, 0}, &vertical_reach));
        TRY(scan_straight(scan, at, (Heading){0, heading.right}, &horizontal_reach));
        TRY(job_poll(scan->job, SCAN_WORK + (vertical_reach + horizontal_reach) / 64));
    }
    return STATUS_OK;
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
    TRY(scan_quadrant(&scan, (Heading){1, 1}, south, east));
    return job_poll(job, 4 * (uint64_t)SCAN_WORK);
}

/* Building the graph */

static Status find_edges(Job *job, SubgoalGraph *graph)
{
    graph->first_edges = job_alloc(job, graph->count + 1, sizeof *graph->first_edges);
    if (!graph->first_edges)
        return STATUS_NO_MEMORY;
    graph->first_edges[0] = 0;
    for (size_t i = 0; i < graph->count; i++) {
        TRY(list_edges(job, graph, graph->places[i], &graph->edges));
        graph->first_edges[i + 1] = graph->edges.count;
    }
    return STATUS_OK;
}

/* `stack` has room for every subgoal. */
static Status fill_component(Job *job, SubgoalGraph *graph, uint32_t first, int32_t component,
                             uint32_t *stack)
{
    graph->components[first] = component;
    stack[0] = first;
    for (size_t depth = 1; depth > 0;) {
        uint32_t vertex = stack[--depth];
        for (size_t i = graph->first_edges[vertex]; i < graph->first_edges[vertex + 1]; i++) {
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

static Status scan_settled(Job *job, const SubgoalGraph *graph, uint32_t vertex, BucketQueue *queue,
                           double *times)
{
    size_t first = graph->first_edges[vertex], end = graph->first_edges[vertex + 1];
    double now = times[vertex];
    for (size_t i = first; i < end; i++) {
        Edge edge = graph->edges.items[i];
        double before = times[edge.to], time = now + edge.length;
        if (time < before) {
            times[edge.to] = time;
            TRY(bucket_queue_decrease_key(job, queue, edge.to, before, time));
        }
    }
    return job_poll(job, VERTEX_WORK + EDGE_WORK * (end - first));
}

/* Dijkstra's algorithm. No edge is shorter than a bucket is wide, so each bucket is settled. */
static Status settle_all(Job *job, const SubgoalGraph *graph, BucketQueue *queue, double *times)
{
    for (;;) {
        bool found = false;
        TRY(bucket_queue_advance(job, queue, &found));
        if (!found)
            return STATUS_OK;
        uint32_t vertices[CHUNK_CELLS];
        for (size_t count = bucket_queue_take(queue, vertices); count-- > 0;)
            TRY(scan_settled(job, graph, vertices[count], queue, times));
    }
}

static Status measure_subgoals(Job *job, const void *subgoals, const uint32_t *sources,
                               size_t count, double *times)
{
    const SubgoalGraph *graph = subgoals;
    for (size_t i = 0; i < graph->count; i++)
        times[i] = INFINITY;
    BucketQueue queue;
    double width = ldexp(1, ilogb(graph->steps.straight));
    Status status = bucket_queue_init(job, &queue, times, width);
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        times[sources[i]] = 0;
        status = bucket_queue_decrease_key(job, &queue, sources[i], INFINITY, 0);
    }
    if (status == STATUS_OK)
        status = settle_all(job, graph, &queue, times);
    bucket_queue_free(job, &queue);
    return status;
}

Status subgoals_build(Job *job, const RouteMap *map, size_t landmark_count, SubgoalGraph *graph)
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

void subgoals_free(Job *job, SubgoalGraph *graph)
{
    bitgrid_free(job, &graph->corners);
    bitgrid_free(job, &graph->plain);
    bitgrid_free(job, &graph->plain_transposed);
    job_free(job, graph->ranks);
    job_free(job, graph->places);
    job_free(job, graph->first_edges);
    job_free(job, graph->edges.items);
    job_free(job, graph->components);
    landmarks_free(job, &graph->landmarks);
    *graph = (SubgoalGraph){0};
}

/* Paths */

static Heading heading_towards(Place from, Place to)
{
    return (Heading){(to.row > from.row) - (to.row < from.row),
                     (to.col > from.col) - (to.col < from.col)};
}

/* Whether the way is clear that goes diagonally first, and then straight. */
static bool is_in_sight(const RouteMap *map, Place from, Place to)
{
    while (from.row != to.row || from.col != to.col) {
        Heading heading = heading_towards(from, to);
        if (!can_step(map, from, heading))
            return false;
        from = place_after(from, heading, 1);
    }
    return true;
}

/* A path that is being written, cell by cell. */
typedef struct {
    Job *job;
    const RouteMap *map;
    Way *way;
    size_t capacity;
} Walk;

static Status walk_onto(Walk *walk, Place place)
{
    Way *way = walk->way;
    Place *path = job_grow(walk->job, way->path, &walk->capacity, way->length + 1, sizeof *path);
    if (!path)
        return STATUS_NO_MEMORY;
    way->path = path;
    path[way->length++] = place;
    return job_poll(walk->job, STEP_WORK);
}

static bool takes_diagonals(const RouteMap *map)
{
    return map->graph.adjacency.diagonal &&
           map->least_lengths.diagonal == map->costs.lengths.diagonal;
}

/* Goes on to a place that is in sight. */
static Status walk_straight_to(Walk *walk, Place to)
{
    Place at = walk->way->path[walk->way->length - 1];
    while (at.row != to.row || at.col != to.col) {
        Heading heading = heading_towards(at, to);
        if (heading.down && heading.right && !takes_diagonals(walk->map))
            TRY(walk_onto(walk, place_after(at, (Heading){0, heading.right}, 1)));
        at = place_after(at, heading, 1);
        TRY(walk_onto(walk, at));
    }
    return STATUS_OK;
}

/* The same, but without diagonal steps it turns once where it can, and not at every cell. */
static Status walk_to(Walk *walk, Place to)
{
    Place at = walk->way->path[walk->way->length - 1];
    Place turns[] = {{at.row, to.col}, {to.row, at.col}};
    for (size_t i = 0; i < COUNT_OF(turns) && !takes_diagonals(walk->map); i++)
        if (is_in_sight(walk->map, at, turns[i]) && is_in_sight(walk->map, turns[i], to)) {
            TRY(walk_straight_to(walk, turns[i]));
            break;
        }
    return walk_straight_to(walk, to);
}

/* The search */

typedef struct {
    Job *job;
    const SubgoalGraph *graph;
    Frontier *frontier;
    EdgeList *links;
    RouteQuery *query;
    LandmarkRow goal_row;
} SubgoalSearch;

/* Lists the subgoals by way of which a route leaves a cell, or gets to it. */
static Status link_cell(SubgoalSearch *search, Place place)
{
    search->links->count = 0;
    if (is_subgoal(search->graph, place))
        return add_edge(search->job, search->links, (Edge){subgoal_at(search->graph, place), 0});
    return list_edges(search->job, search->graph, place, search->links);
}

static Status mark_last_subgoals(SubgoalSearch *search)
{
    for (size_t i = 0; i < search->links->count; i++) {
        Edge link = search->links->items[i];
        TRY(frontier_mark_last(search->job, search->frontier, link.to));
        landmarks_lead_to(&search->graph->landmarks, link.to, link.length, &search->goal_row);
    }
    return STATUS_OK;
}

/* Follows the edges from a place that was reached at `now`. */
static Status relax(SubgoalSearch *search, uint32_t parent, double now, const EdgeList *edges,
                    size_t first, size_t end)
{
    const SubgoalGraph *graph = search->graph;
    for (size_t done = first; done < end; done += ADVANCES_MAX) {
        Advances advances;
        advances_start(&advances, parent);
        for (size_t i = done; i < MIN(done + ADVANCES_MAX, end); i++)
            frontier_try(search->frontier, &advances, edges->items[i].to,
                         now + edges->items[i].length);
        for (size_t i = 0; i < advances.count; i++)
            advances.estimates[i] =
                length_between(graph, graph->places[advances.vertices[i]], search->query->to);
        landmarks_raise(&graph->landmarks, &search->goal_row, advances.vertices, advances.count,
                        advances.estimates);
        TRY(frontier_advance(search->job, search->frontier, &advances));
    }
    return route_query_spend(search->job, search->query, VERTEX_WORK + EDGE_WORK * (end - first));
}

static Status expand(SubgoalSearch *search, uint32_t vertex)
{
    const SubgoalGraph *graph = search->graph;
    Label label = *frontier_label(search->frontier, vertex);
    if (label.is_last)
        frontier_arrive(search->frontier, vertex,
                        label.time +
                            length_between(graph, graph->places[vertex], search->query->to));
    return relax(search, vertex, label.time, &graph->edges, graph->first_edges[vertex],
                 graph->first_edges[vertex + 1]);
}

/* Leaves the best way in the frontier, unless it runs out of its allowance. */
static Status find_best_way(SubgoalSearch *search)
{
    const SubgoalGraph *graph = search->graph;
    RouteQuery *query = search->query;
    EdgeList *links = search->links;
    if (is_in_sight(graph->map, query->to, query->from)) {
        uint32_t length = length_between(graph, query->from, query->to);
        frontier_arrive(search->frontier, NO_VERTEX, length);
        return route_query_spend(search->job, query,
                                 (uint64_t)length / graph->steps.straight * STEP_WORK);
    }
    TRY(link_cell(search, query->to));
    if (links->count == 0)
        return STATUS_OK;
    int32_t component = graph->components[links->items[0].to];
    TRY(mark_last_subgoals(search));
    TRY(link_cell(search, query->from));
    if (links->count == 0 || graph->components[links->items[0].to] != component)
        return STATUS_OK;
    TRY(relax(search, NO_VERTEX, 0, links, 0, links->count));
    for (uint32_t vertex;
         query->allowance >= 0 && (vertex = frontier_next(search->frontier)) != NO_VERTEX;)
        TRY(expand(search, vertex));
    return STATUS_OK;
}

/* The true length of the best way. */
static double measure_best_way(const SubgoalSearch *search)
{
    const Frontier *frontier = search->frontier;
    StepCounts counts = {0};
    Place after = search->query->to;
    for (uint32_t at = frontier->last; at != NO_VERTEX; at = frontier_label(frontier, at)->parent) {
        count_steps(search->graph->places[at], after, &counts);
        after = search->graph->places[at];
    }
    count_steps(search->query->from, after, &counts);
    StepLengths lengths = search->graph->map->least_lengths;
    return (double)counts.straight * lengths.horizontal +
           (double)counts.diagonal * lengths.diagonal;
}

/*
 * Whether a spread's sum for this length has the same digits. Each of its steps may be rounded by
 * half of the last bit. A whole step is not, except where the sum gains a bit.
 */
static bool digits_are_certain(const RouteMap *map, double length)
{
    if (map->steps_are_whole || length == 0)
        return true;
    StepLengths steps = map->least_lengths;
    bool straight_is_exact = steps.horizontal == floor(steps.horizontal) && length < 0x1p52;
    double roundings = length / (straight_is_exact ? steps.diagonal : steps.horizontal) + 64;
    double error = roundings * ldexp(DBL_EPSILON / 2, ilogb(length * (1 + FLT_EPSILON)));
    return time_as_written(length - error) == time_as_written(length + error);
}

/* The parents lead from the goal to the start, so the path is walked that way and then turned. */
static Status trace_best_way(const SubgoalSearch *search, Way *way)
{
    const Frontier *frontier = search->frontier;
    Walk walk = {search->job, search->graph->map, way, 0};
    TRY(walk_onto(&walk, search->query->to));
    for (uint32_t at = frontier->last; at != NO_VERTEX; at = frontier_label(frontier, at)->parent)
        TRY(walk_to(&walk, search->graph->places[at]));
    TRY(walk_to(&walk, search->query->from));
    for (Place *front = way->path, *back = front + way->length - 1; front < back; front++, back--) {
        Place place = *front;
        *front = *back;
        *back = place;
    }
    return STATUS_OK;
}

Status subgoals_search(Job *job, const SubgoalGraph *graph, Frontier *frontier, EdgeList *links,
                       RouteQuery *query)
{
    SubgoalSearch search = {job, graph, frontier, links, query, landmarks_far_row()};
    TRY(frontier_start(job, frontier, graph->count, true));
    TRY(find_best_way(&search));
    if (query->allowance < 0)
        return STATUS_OK;
    if (frontier->best == INFINITY) {
        route_query_answer(query, INFINITY);
        return STATUS_OK;
    }
    double length = measure_best_way(&search);
    if (frontier->best >= graph->steps.valid_below || !digits_are_certain(graph->map, length))
        return STATUS_OK;
    route_query_answer(query, length);
    return query->wants_path ? trace_best_way(&search, &query->way) : STATUS_OK;
}
