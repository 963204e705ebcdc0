#include "core/life/engine/cache.h"

enum {
    AMPLE = 64, /* Times the store. */
    UNTIDY_COUNT = 50000,
    /* After so many collections, a step may grow the store past the job's share. */
    CRAMPED_COLLECTIONS = 4,
    HOPELESS_COLLECTIONS = 16,
};

static Status collect(Job *job, Cache *cache, Roots roots, Keep keep)
{
    TRY(tree_collect(job, cache->tree, roots.ids, roots.count, keep));
    cache->kept = cache->tree->count;
    return STATUS_OK;
}

/* Doubles the store, or grows it as far as the budget allows if that is worth a new index. */
static Status grow_within(Job *job, Cache *cache, size_t budget)
{
    Tree *tree = cache->tree;
    size_t spare = budget > job->memory_used ? (budget - job->memory_used) / BYTES_A_NODE : 0;
    /* While memory is ample, every other index is skipped. An eighth is left for other uses. */
    size_t more = spare / AMPLE > tree->capacity ? 3 * tree->capacity
                                                 : MIN(tree->capacity, spare - spare / 8);
    if (more < tree->capacity / 4)
        return job_out_of_memory(job);
    TRY(tree_grow(job, tree, tree->capacity + more));
    cache->collections = 0;
    return STATUS_OK;
}

/* Tries each way, from the one that forgets least. */
static Status find_room(Job *job, Cache *cache, Roots roots, size_t needed)
{
    const Tree *tree = cache->tree;
    bool cramped = cache->collections >= CRAMPED_COLLECTIONS;
    Status status = grow_within(job, cache, cramped ? job->memory_limit : job->memory_share);
    if (status != STATUS_NO_MEMORY || ++cache->collections > HOPELESS_COLLECTIONS)
        return status;
    TRY(collect(job, cache, roots, KEEP_REUSED));
    if (tree_room(tree) >= MAX(needed, tree->capacity / 2))
        return STATUS_OK;
    status = grow_within(job, cache, job->memory_limit);
    if (status != STATUS_NO_MEMORY)
        return status;
    if (tree_room(tree) < MAX(needed, tree->capacity / 4))
        TRY(collect(job, cache, roots, KEEP_RESULTS));
    return tree_room(tree) >= MAX(needed, tree->capacity / 8) ? STATUS_OK : job_out_of_memory(job);
}

Status cache_make_room(Job *job, Cache *cache, Roots roots, size_t needed)
{
    while (tree_room(cache->tree) < needed)
        TRY(find_room(job, cache, roots, needed));
    return STATUS_OK;
}

Status cache_tidy(Job *job, Cache *cache, Roots roots)
{
    bool untidy = cache->tree->count >= MAX(2 * cache->kept, (size_t)UNTIDY_COUNT);
    return untidy ? collect(job, cache, roots, KEEP_REUSED) : STATUS_OK;
}

Status cache_clear(Job *job, Cache *cache, Roots roots)
{
    return collect(job, cache, roots, KEEP_CELLS);
}
