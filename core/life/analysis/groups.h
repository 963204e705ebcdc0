/* Disjoint sets of the numbers below a count (union-find). */
#pragma once

#include "core/base/job.h"

typedef struct {
    size_t *parents;
} Groups;

/* Each number starts in a group of its own. */
MUST_CHECK static inline Status groups_init(Job *job, Groups *groups, size_t count)
{
    groups->parents = job_alloc(job, count, sizeof *groups->parents);
    if (!groups->parents)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        groups->parents[i] = i;
        TRY(job_poll(job, 4));
    }
    return STATUS_OK;
}

static inline void groups_free(Job *job, Groups *groups)
{
    job_free(job, groups->parents);
    groups->parents = NULL;
}

/* The least member of a number's group. */
static inline size_t groups_find(Groups *groups, size_t member)
{
    size_t *parents = groups->parents;
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void groups_join(Groups *groups, size_t a, size_t b)
{
    a = groups_find(groups, a);
    b = groups_find(groups, b);
    groups->parents[MAX(a, b)] = MIN(a, b);
}
