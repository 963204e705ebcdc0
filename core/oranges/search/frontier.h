/*
 * The state of one A* search, over any graph whose vertices are numbered: a label for each vertex
 * that it has reached, and a heap of the open ones.
 *
 * A route touches a sliver of its map, and must not pay for the rest, in time or in memory. So the
 * labels lie in small pages, which are handed out as the search gets to them, and taken back when
 * the next one starts.
 *
 * The result is the least sum of doubles over all paths, to the last bit, as Dijkstra's is. Sums
 * that are equal on paper differ by roundings, so the search takes three precautions:
 *
 * - It goes on until every open vertex is later than the best way by more than roundings can be.
 * - A vertex is opened again whenever its time falls, however little.
 * - Estimates are lowered a little. Equally good vertices then leave the heap in the order of their
 *   times, and so hardly any is opened twice.
 *
 * Where every step is a whole number, sums are exact and none of that is needed. Of equally good
 * vertices the nearest to the goal then comes first, so the search runs straight over open ground.
 */
#pragma once

#include "core/oranges/search/priority_queue.h"

enum { PAGE_LABELS = 32 };

#define NO_VERTEX UINT32_MAX

typedef struct {
    double time;     /* INFINITY until it is reached. */
    uint32_t parent; /* NO_VERTEX where the search began. */
    bool is_open;
    bool is_last; /* The goal is one edge beyond it. */
} Label;

/* A zeroed one is ready for frontier_start(). */
typedef struct {
    size_t vertex_count;
    /* For each page of vertices, its page of `labels`. Page 0 stands for all that have none. */
    uint32_t *directory;
    Label *labels;
    uint32_t *owners; /* For each page of `labels`, its place in the directory. */
    size_t page_count, label_capacity, owner_capacity;

    CellHeap heap;
    /* A vertex that is as good as the one last closed comes next, and so bypasses the heap. */
    HeapEntry held;
    bool is_holding;
    double estimate_share, slack;

    double best;    /* The time of the best way to the goal so far, or INFINITY. */
    uint32_t last;  /* That way's last vertex. */
    double horizon; /* No vertex that is estimated at this or later can lead to a better way. */
} Frontier;

/* Forgets the search before. */
MUST_CHECK Status frontier_start(Job *job, Frontier *frontier, size_t vertex_count,
                                 bool steps_are_whole);
void frontier_free(Job *job, Frontier *frontier);

/* It lasts until the next page is added. */
static inline Label *frontier_label(const Frontier *frontier, uint32_t vertex)
{
    size_t page = frontier->directory[vertex / PAGE_LABELS];
    return &frontier->labels[page * PAGE_LABELS + vertex % PAGE_LABELS];
}

/* Notes that the goal is one edge beyond this vertex. */
MUST_CHECK Status frontier_mark_last(Job *job, Frontier *frontier, uint32_t vertex);

enum { ADVANCES_MAX = 64 };

/* The vertices whose times fall by way of one parent. They are listed first, without a branch. */
typedef struct {
    uint32_t parent;
    size_t count;
    uint32_t vertices[ADVANCES_MAX];
    double times[ADVANCES_MAX];
    double estimates[ADVANCES_MAX]; /* None is more than the time from there to the goal. */
} Advances;

/* It does not clear the arrays, which would take longer than most vertices do. */
static inline void advances_start(Advances *advances, uint32_t parent)
{
    advances->parent = parent;
    advances->count = 0;
}

/* Lists the vertex if this time is its best. There must be room for it either way. */
static inline void frontier_try(const Frontier *frontier, Advances *advances, uint32_t vertex,
                                double time)
{
    size_t count = advances->count;
    advances->vertices[count] = vertex;
    advances->times[count] = time;
    advances->count = time < frontier_label(frontier, vertex)->time ? count + 1 : count;
}

/* Lowers their times, and opens them. */
MUST_CHECK Status frontier_advance(Job *job, Frontier *frontier, const Advances *advances);

/* Notes a way to the goal whose last vertex is this one. */
static inline void frontier_arrive(Frontier *frontier, uint32_t last, double time)
{
    if (time < frontier->best) {
        frontier->best = time;
        frontier->last = last;
        frontier->horizon = time + time * frontier->slack;
    }
}

/* Closes the most promising vertex and returns it, or NO_VERTEX once `best` is final. */
static inline uint32_t frontier_next(Frontier *frontier)
{
    while (frontier->is_holding || frontier->heap.count > 0) {
        if (!frontier->is_holding)
            frontier->held = cell_heap_pop(&frontier->heap);
        frontier->is_holding = false;
        if (frontier->held.time >= frontier->horizon)
            break;
        uint32_t vertex = frontier->held.cell;
        Label *label = frontier_label(frontier, vertex);
        if (label->is_open) {
            label->is_open = false;
            return vertex;
        }
    }
    return NO_VERTEX;
}
