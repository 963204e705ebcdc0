#include "core/oranges/search/subgoal_search.h"

#include "core/oranges/search/time_digits.h"

#include <float.h>

enum { VERTEX_WORK = 80, EDGE_WORK = 8, STEP_WORK = 4 };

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
static Status relax(SubgoalSearch *search, uint32_t parent, double now, Arc arc)
{
    const SubgoalGraph *graph = search->graph;
    for (uint32_t done = 0; done < arc.count; done += ADVANCES_MAX) {
        Advances advances;
        advances_start(&advances, parent);
        for (uint32_t i = done; i < MIN(done + ADVANCES_MAX, arc.count); i++) {
            Edge edge = arc_edge(arc, i);
            frontier_try(search->frontier, &advances, edge.to, now + edge.length);
        }
        for (size_t i = 0; i < advances.count; i++)
            advances.estimates[i] =
                length_between(graph, graph->places[advances.vertices[i]], search->query->to);
        landmarks_raise(&graph->landmarks, &search->goal_row, advances.vertices, advances.count,
                        advances.estimates);
        TRY(frontier_advance(search->job, search->frontier, &advances));
    }
    return route_query_spend(search->job, search->query,
                             VERTEX_WORK + EDGE_WORK * (uint64_t)arc.count);
}

static Status expand(SubgoalSearch *search, uint32_t vertex)
{
    const SubgoalGraph *graph = search->graph;
    Label label = *frontier_label(search->frontier, vertex);
    if (label.is_last)
        frontier_arrive(search->frontier, vertex,
                        label.time +
                            length_between(graph, graph->places[vertex], search->query->to));
    Place before = label.parent == NO_VERTEX ? search->query->from : graph->places[label.parent];
    return relax(search, vertex, label.time, onward_edges(graph, before, vertex));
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
    TRY(subgoal_graph_link(search->job, graph, query->to, links));
    if (links->count == 0)
        return STATUS_OK;
    int32_t component = graph->components[links->items[0].to];
    TRY(mark_last_subgoals(search));
    TRY(subgoal_graph_link(search->job, graph, query->from, links));
    if (links->count == 0 || graph->components[links->items[0].to] != component)
        return STATUS_OK;
    uint32_t count = (uint32_t)links->count;
    TRY(relax(search, NO_VERTEX, 0, (Arc){links->items, count, 0, count}));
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

Status subgoal_search(Job *job, const SubgoalGraph *graph, Frontier *frontier, EdgeList *links,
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
