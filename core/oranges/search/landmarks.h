/*
 * Landmarks (Goldberg and Harrelson, 2005): estimates for A* that know the map's walls and costs.
 *
 * The time from a few far-flung vertices to every other is measured once. Going from a landmark to
 * the goal by way of some vertex cannot be quicker than going directly, so the difference of their
 * two times is a lower bound on the time between them. It is nearly exact when the landmark lies
 * behind the vertex, as seen from the goal; or behind the goal, if steps take as long both ways.
 *
 * Each connected component has landmarks of its own. One search from a vertex in each of them fills
 * a whole column of the table, so a map of many islands costs no more than one of a single island.
 *
 * Times are stored as whole numbers of ticks, rounded down. A vertex's row then fits a cache line,
 * and is compared with the goal's in a few vector operations.
 */
#pragma once

#include "core/base/job.h"

#include <stdlib.h>

enum { LANDMARKS_MAX = 16, LANDMARK_GROUP = 4, TICKS_MAX = 1 << 30 };

/* Sets `times` to the time from the nearest source, for each vertex that is in a component. */
typedef Status LandmarkMeasure(Job *job, const void *graph, const uint32_t *sources, size_t count,
                               double *times);

typedef struct {
    const void *graph;
    LandmarkMeasure *measure;
    size_t vertex_count;
    const int32_t *components; /* For each vertex: counted from 0, or negative if it has none. */
    bool is_symmetric, steps_are_whole;
} LandmarkGraph;

/* A zeroed one has no landmarks, and estimates 0. */
typedef struct {
    size_t count;   /* A multiple of LANDMARK_GROUP. */
    int32_t *ticks; /* A row of `count` for each vertex, each at most TICKS_MAX. */
    double tick;    /* In minutes: a power of two. */
    int32_t margin; /* The ticks that roundings may have added to a difference. */
    bool is_symmetric;
    SimdLevel simd;
} Landmarks;

/* `count` is at most LANDMARKS_MAX. It makes fewer, or none, if they would not fit the job's
 * memory. */
MUST_CHECK Status landmarks_build(Job *job, LandmarkGraph graph, size_t count,
                                  Landmarks *landmarks);
void landmarks_free(Job *job, Landmarks *landmarks);

/* The times from the landmarks to a goal. */
typedef struct {
    int32_t ticks[LANDMARKS_MAX];
} LandmarkRow;

/* The row of a goal that nothing is known to lead to. */
LandmarkRow landmarks_far_row(void);
/* Lowers the row of a goal that lies `time` beyond this vertex. */
void landmarks_lead_to(const Landmarks *landmarks, uint32_t vertex, double time, LandmarkRow *goal);

/* Raises each estimate to a lower bound on the time from its vertex to the goal of that component.
 */
void landmarks_raise(const Landmarks *landmarks, const LandmarkRow *goal, const uint32_t *vertices,
                     size_t count, double *estimates);

/* The parts of landmarks_raise(): one loop, which the compiler vectorizes for each width. */
void landmarks_raise_avx2(const Landmarks *landmarks, const LandmarkRow *goal,
                          const uint32_t *vertices, size_t count, double *estimates);

static inline void landmarks_raise_each(Landmarks landmarks, LandmarkRow goal,
                                        const uint32_t *vertices, size_t count, double *estimates)
{
    for (size_t i = 0; i < count; i++) {
        const int32_t *row = landmarks.ticks + vertices[i] * landmarks.count;
        int32_t most = 0;
        if (landmarks.is_symmetric)
            for (size_t j = 0; j < landmarks.count; j++)
                most = MAX(most, abs(goal.ticks[j] - row[j]));
        else
            for (size_t j = 0; j < landmarks.count; j++)
                most = MAX(most, goal.ticks[j] - row[j]);
        estimates[i] = MAX(estimates[i], (most - landmarks.margin) * landmarks.tick);
    }
}
