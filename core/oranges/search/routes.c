/*
 * Shares a batch among the workers, in rounds. Each takes one source after another, and at the end
 * of a round the ways are handed over in order. A round ends early if another job wants a worker,
 * or memory runs short; the calling thread then finishes the sources that were left half done.
 */
#include "core/oranges/search/routes.h"

#include "core/base/subjob.h"
#include "core/oranges/search/router.h"

#include <stdatomic.h>

enum {
    SOURCES_A_THREAD = 256,     /* In one round. */
    ROUND_WAYS_MAX = 1 << 18,   /* Unless that is less than a source for each thread. */
    ROUND_PLACES_MAX = 1 << 21, /* No source is begun once the round's paths hold so many. */
};

typedef struct {
    const Atlas *atlas;
    size_t first, count; /* Its sources. */
    size_t per_source;
    Way *ways;
    Job **finders; /* For each source, the job that holds its paths; NULL until it is done. */
    atomic_size_t taken, places;
} Round;

static Status find_source(Job *job, Round *round, Router *router, size_t index)
{
    Way *ways = round->ways + index * round->per_source;
    TRY(router_find_ways(job, round->atlas, router, round->first + index, ways));
    round->finders[index] = job;
    if (round->atlas->batch->paths)
        round->places += ways->length;
    return STATUS_OK;
}

static Status take_sources(Job *subjob, void *argument, size_t thread)
{
    (void)thread;
    Round *round = argument;
    Router router = {0};
    Status status = STATUS_OK;
    for (size_t index; status == STATUS_OK && round->places < ROUND_PLACES_MAX &&
                       (index = round->taken++) < round->count;)
        status = find_source(subjob, round, &router, index);
    router_free(subjob, &router);
    return status;
}

static Status finish_interrupted(Job *job, Round *round)
{
    Router router = {0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < round->count && status == STATUS_OK; i++)
        if (!round->finders[i])
            status = find_source(job, round, &router, i);
    router_free(job, &router);
    return status;
}

static Status find_and_visit(Job *job, Round *round, Subjobs *subjobs, WayVisitor *visit,
                             void *context)
{
    round->finders = job_alloc_zeroed(job, round->count, sizeof(Job *));
    if (!round->finders)
        return STATUS_NO_MEMORY;
    round->ways = job_alloc(job, round->count * round->per_source, sizeof *round->ways);
    if (!round->ways)
        return STATUS_NO_MEMORY;
    TRY(subjobs_run(subjobs, take_sources, round));
    round->count = MIN(round->count, round->taken);
    TRY(finish_interrupted(job, round));
    for (size_t i = 0; i < round->count; i++)
        TRY(visit(job, round->first + i, round->ways + i * round->per_source, context));
    return STATUS_OK;
}

/* Moves `first` past the sources that it has handed over. */
static Status run_round(Job *job, const Atlas *atlas, size_t *first, WayVisitor *visit,
                        void *context)
{
    size_t left = atlas->batch->source_count - *first, available = subjobs_available(job);
    size_t threads = MIN(available, left), per_source = batch_ways_per_source(atlas->batch);
    size_t count = MIN(threads * SOURCES_A_THREAD, ROUND_WAYS_MAX / MAX(per_source, 1U));
    Round round = {atlas, *first, MIN(MAX(count, threads), left), .per_source = per_source};
    Subjobs *subjobs = NULL;
    TRY(subjobs_create(job, threads, &subjobs));
    Status status = find_and_visit(job, &round, subjobs, visit, context);
    for (size_t i = 0; round.finders && i < round.count; i++)
        if (round.finders[i])
            ways_free_paths(round.finders[i], round.ways + i * per_source, per_source);
    job_free(job, round.ways);
    job_free(job, round.finders);
    subjobs_free(subjobs);
    *first += round.count;
    return status;
}

Status routes_visit(Job *job, const Terrain *terrain, const RouteBatch *batch, WayVisitor *visit,
                    void *context)
{
    Atlas atlas;
    Status status = atlas_build(job, terrain, batch, &atlas);
    for (size_t first = 0; status == STATUS_OK && first < batch->source_count;)
        status = run_round(job, &atlas, &first, visit, context);
    atlas_free(job, &atlas);
    return status;
}
