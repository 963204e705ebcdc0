#include "core/oranges/search/landmarks.h"

#include <math.h>

typedef struct {
    LandmarkGraph graph;
    size_t component_count;
    uint32_t *chosen;    /* For each component, its next landmark. */
    double *times;       /* For each vertex, from the latest landmark. */
    int32_t *remoteness; /* For each vertex, the ticks from the nearest landmark so far. */
} Placement;

static int32_t ticks_of(const Landmarks *landmarks, double time)
{
    return (int32_t)MIN(time / landmarks->tick, (double)TICKS_MAX);
}

/* Chooses each component's first vertex. It lies on the top edge, which is as good a place as any.
 */
static Status choose_firsts(Job *job, Placement *placement)
{
    const int32_t *components = placement->graph.components;
    int32_t last = -1;
    for (size_t vertex = 0; vertex < placement->graph.vertex_count; vertex++)
        last = MAX(last, components[vertex]);
    placement->component_count = (size_t)last + 1;
    placement->chosen =
        job_alloc_zeroed(job, placement->component_count, sizeof *placement->chosen);
    if (!placement->chosen)
        return STATUS_NO_MEMORY;
    for (size_t vertex = placement->graph.vertex_count; vertex-- > 0;) {
        if (components[vertex] >= 0)
            placement->chosen[components[vertex]] = (uint32_t)vertex;
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

static Status measure_from_chosen(Job *job, Placement *placement)
{
    LandmarkGraph graph = placement->graph;
    return graph.measure(job, graph.graph, placement->chosen, placement->component_count,
                         placement->times);
}

/* No two vertices are more than twice as far apart as the farthest is from any one. */
static Status choose_tick(Job *job, const Placement *placement, Landmarks *landmarks)
{
    LandmarkGraph graph = placement->graph;
    double farthest = 1e-200;
    for (size_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        if (graph.components[vertex] >= 0)
            farthest = MAX(farthest, placement->times[vertex]);
        TRY(job_poll(job, 1));
    }
    landmarks->tick = ldexp(4.0 / TICKS_MAX, ilogb(farthest));
    bool is_exact = graph.steps_are_whole && landmarks->tick <= 1;
    /* Three times are rounded down to ticks, and each step of a path may have a rounding. */
    landmarks->margin = is_exact ? 0 : 3 + (int32_t)(graph.vertex_count >> 21);
    return STATUS_OK;
}

/* Stores the latest times in a column, and chooses the most remote vertices next. */
static Status fill_column(Job *job, Placement *placement, Landmarks *landmarks, size_t column)
{
    const int32_t *components = placement->graph.components;
    int32_t *remoteness = placement->remoteness;
    for (uint32_t vertex = 0; vertex < placement->graph.vertex_count; vertex++) {
        TRY(job_poll(job, 4));
        if (components[vertex] < 0)
            continue;
        int32_t ticks = ticks_of(landmarks, placement->times[vertex]);
        landmarks->ticks[vertex * landmarks->count + column] = ticks;
        remoteness[vertex] = column ? MIN(remoteness[vertex], ticks) : ticks;
        /* A choice that lies ahead is the old landmark, whose remoteness is out of date. */
        uint32_t *chosen = &placement->chosen[components[vertex]];
        if (*chosen > vertex || remoteness[vertex] > remoteness[*chosen])
            *chosen = vertex;
    }
    return STATUS_OK;
}

static Status place_all(Job *job, Placement *placement, Landmarks *landmarks)
{
    size_t vertices = placement->graph.vertex_count;
    placement->times = job_alloc(job, vertices, sizeof *placement->times);
    if (!placement->times)
        return STATUS_NO_MEMORY;
    placement->remoteness = job_alloc(job, vertices, sizeof *placement->remoteness);
    if (!placement->remoteness)
        return STATUS_NO_MEMORY;
    landmarks->ticks = job_alloc(job, vertices, landmarks->count * sizeof *landmarks->ticks);
    if (!landmarks->ticks)
        return STATUS_NO_MEMORY;
    TRY(choose_firsts(job, placement));
    for (size_t column = 0; column < landmarks->count; column++) {
        TRY(measure_from_chosen(job, placement));
        if (column == 0)
            TRY(choose_tick(job, placement, landmarks));
        TRY(fill_column(job, placement, landmarks, column));
    }
    return STATUS_OK;
}

Status landmarks_build(Job *job, LandmarkGraph graph, size_t count, Landmarks *landmarks)
{
    enum { WORKING_WORDS = 6 }; /* For each vertex, beside its row, while the table is built. */
    size_t room = job->memory_limit - job->memory_used;
    size_t words_each = room / sizeof(int32_t) / (graph.vertex_count + 1);
    count = words_each > WORKING_WORDS ? MIN(count, words_each - WORKING_WORDS) : 0;
    *landmarks = (Landmarks){count - count % LANDMARK_GROUP, .is_symmetric = graph.is_symmetric,
                             .simd = job->simd};
    if (landmarks->count == 0)
        return STATUS_OK;
    Placement placement = {.graph = graph};
    Status status = place_all(job, &placement, landmarks);
    job_free(job, placement.chosen);
    job_free(job, placement.times);
    job_free(job, placement.remoteness);
    if (status != STATUS_OK)
        landmarks_free(job, landmarks);
    return status;
}

void landmarks_free(Job *job, Landmarks *landmarks)
{
    job_free(job, landmarks->ticks);
    *landmarks = (Landmarks){0};
}

LandmarkRow landmarks_far_row(void)
{
    LandmarkRow row;
    for (size_t i = 0; i < LANDMARKS_MAX; i++)
        row.ticks[i] = TICKS_MAX;
    return row;
}

void landmarks_lead_to(const Landmarks *landmarks, uint32_t vertex, double time, LandmarkRow *goal)
{
    if (landmarks->count == 0)
        return;
    const int32_t *row = landmarks->ticks + vertex * landmarks->count;
    int32_t beyond = ticks_of(landmarks, time);
    for (size_t i = 0; i < landmarks->count; i++)
        goal->ticks[i] = MIN(goal->ticks[i] - beyond, row[i]) + beyond;
}

void landmarks_raise(const Landmarks *landmarks, const LandmarkRow *goal, const uint32_t *vertices,
                     size_t count, double *estimates)
{
    if (landmarks->count == 0)
        return;
#ifdef __x86_64__
    if (landmarks->simd >= SIMD_AVX2) {
        landmarks_raise_avx2(landmarks, goal, vertices, count, estimates);
        return;
    }
#endif
    landmarks_raise_each(*landmarks, *goal, vertices, count, estimates);
}
