#include "core/oranges/search/frontier.h"

#include <float.h>

static Status add_page(Job *job, Frontier *frontier, uint32_t vertex)
{
    size_t page = frontier->page_count;
    Label *labels = job_grow(job, frontier->labels, &frontier->label_capacity, page + 1,
                             PAGE_LABELS * sizeof *labels);
    if (!labels)
        return STATUS_NO_MEMORY;
    frontier->labels = labels;
    uint32_t *owners =
        job_grow(job, frontier->owners, &frontier->owner_capacity, page + 1, sizeof *owners);
    if (!owners)
        return STATUS_NO_MEMORY;
    frontier->owners = owners;
    for (size_t i = 0; i < PAGE_LABELS; i++)
        labels[page * PAGE_LABELS + i] = (Label){INFINITY, NO_VERTEX, false, false};
    owners[page] = vertex / PAGE_LABELS;
    frontier->directory[owners[page]] = (uint32_t)page;
    frontier->page_count++;
    return STATUS_OK;
}

static Status create_directory(Job *job, Frontier *frontier, size_t vertex_count)
{
    frontier_free(job, frontier);
    size_t pages = vertex_count / PAGE_LABELS + 1;
    frontier->directory = job_alloc_zeroed(job, pages, sizeof *frontier->directory);
    if (!frontier->directory)
        return STATUS_NO_MEMORY;
    TRY(add_page(job, frontier, 0));
    frontier->vertex_count = vertex_count;
    return job_poll(job, pages);
}

Status frontier_start(Job *job, Frontier *frontier, size_t vertex_count, bool steps_are_whole)
{
    if (frontier->page_count == 0 || frontier->vertex_count != vertex_count)
        TRY(create_directory(job, frontier, vertex_count));
    for (; frontier->page_count > 1; frontier->page_count--)
        frontier->directory[frontier->owners[frontier->page_count - 1]] = 0;
    frontier->heap.count = 0;
    frontier->held.time = -1;
    frontier->is_holding = false;
    frontier->estimate_share = steps_are_whole ? 1 : 1 - 0x1p-14;
    /* A path has at most one rounding for each vertex, and an estimate has a few. */
    frontier->slack = steps_are_whole ? 0 : (double)(vertex_count + 8) * DBL_EPSILON;
    frontier->best = frontier->horizon = INFINITY;
    frontier->last = NO_VERTEX;
    return STATUS_OK;
}

void frontier_free(Job *job, Frontier *frontier)
{
    job_free(job, frontier->directory);
    job_free(job, frontier->labels);
    job_free(job, frontier->owners);
    job_free(job, frontier->heap.entries);
    *frontier = (Frontier){0};
}

/* Gives the vertex a label of its own, which may then be changed. */
static inline Status touch(Job *job, Frontier *frontier, uint32_t vertex)
{
    return frontier->directory[vertex / PAGE_LABELS] ? STATUS_OK : add_page(job, frontier, vertex);
}

Status frontier_mark_last(Job *job, Frontier *frontier, uint32_t vertex)
{
    TRY(touch(job, frontier, vertex));
    frontier_label(frontier, vertex)->is_last = true;
    return STATUS_OK;
}

static inline Status add_entry(Job *job, Frontier *frontier, HeapEntry entry)
{
    HeapEntry held = frontier->held;
    if (entry.time != held.time || (frontier->is_holding && entry.source >= held.source))
        return cell_heap_push(job, &frontier->heap, entry);
    bool was_holding = frontier->is_holding;
    frontier->held = entry;
    frontier->is_holding = true;
    return was_holding ? cell_heap_push(job, &frontier->heap, held) : STATUS_OK;
}

Status frontier_advance(Job *job, Frontier *frontier, const Advances *advances)
{
    for (size_t i = 0; i < advances->count; i++) {
        uint32_t vertex = advances->vertices[i];
        double time = advances->times[i], rest = advances->estimates[i];
        TRY(touch(job, frontier, vertex));
        Label *label = frontier_label(frontier, vertex);
        /* On a narrow torus, two steps may lead to the same cell. */
        if (time >= label->time)
            continue;
        *label = (Label){time, advances->parent, true, label->is_last};
        int32_t tie_break = (int32_t)MIN(rest, INT32_MAX);
        HeapEntry entry = {time + rest * frontier->estimate_share, tie_break, vertex};
        TRY(add_entry(job, frontier, entry));
    }
    return STATUS_OK;
}
