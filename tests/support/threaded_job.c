#include "tests/support/threaded_job.h"

#include <stdlib.h>

/* Runs tasks while any is unclaimed. The lock is held on entry and on return. */
static void take_tasks(ThreadedJob *threaded)
{
    while (threaded->claimed < threaded->count) {
        size_t index = threaded->claimed++;
        pthread_mutex_unlock(&threaded->lock);
        threaded->task(threaded->argument, index);
        pthread_mutex_lock(&threaded->lock);
        if (++threaded->finished == threaded->count)
            pthread_cond_broadcast(&threaded->changed);
    }
}

static void *help(void *argument)
{
    ThreadedJob *threaded = argument;
    pthread_mutex_lock(&threaded->lock);
    for (take_tasks(threaded); !threaded->closing; take_tasks(threaded))
        pthread_cond_wait(&threaded->changed, &threaded->lock);
    pthread_mutex_unlock(&threaded->lock);
    return NULL;
}

static void parallel_for(void *context, size_t count, JobTask *task, void *argument)
{
    ThreadedJob *threaded = context;
    pthread_mutex_lock(&threaded->lock);
    threaded->loops++;
    threaded->task = task;
    threaded->argument = argument;
    threaded->count = count;
    threaded->claimed = threaded->finished = 0;
    pthread_cond_broadcast(&threaded->changed);
    take_tasks(threaded);
    while (threaded->finished < count)
        pthread_cond_wait(&threaded->changed, &threaded->lock);
    pthread_mutex_unlock(&threaded->lock);
}

static unsigned offered_threads(void *context)
{
    return ((ThreadedJob *)context)->offered;
}

static bool should_yield(void *context)
{
    ThreadedJob *threaded = context;
    unsigned question = ++threaded->yield_questions;
    return threaded->yield_interval && question % threaded->yield_interval == 0;
}

Job *threaded_job_start(ThreadedJob *threaded, unsigned threads)
{
    *threaded = (ThreadedJob){
        .offered = threads,
        .helper_count = MIN(threads - 1, HELPERS_MAX),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };
    Job *job = heap_job_init(&threaded->heap);
    threaded->host = *job->host;
    threaded->host.threads = offered_threads;
    threaded->host.parallel_for = parallel_for;
    threaded->host.should_yield = should_yield;
    job->host = &threaded->host;
    for (unsigned i = 0; i < threaded->helper_count; i++)
        if (pthread_create(&threaded->helpers[i], NULL, help, threaded) != 0)
            abort();
    return job;
}

void threaded_job_stop(ThreadedJob *threaded)
{
    pthread_mutex_lock(&threaded->lock);
    threaded->closing = true;
    pthread_cond_broadcast(&threaded->changed);
    pthread_mutex_unlock(&threaded->lock);
    for (unsigned i = 0; i < threaded->helper_count; i++)
        pthread_join(threaded->helpers[i], NULL);
}
