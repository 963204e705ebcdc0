#include "server/http/feed.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { READY_ENOUGH = 256 << 10, SLICE_NANOSECONDS = 5000000 };

struct Feed {
    Exchange *exchange;
    Buffer line; /* The worker's. */

    Buffer sending; /* The HTTP thread's, with the rest of these. */
    Text unsent;
    bool ending_taken;

    pthread_mutex_t lock; /* Guards all below. */
    Buffer ready;
    char *ending; /* The error line. It is not charged, since the budget may be what failed. */
    Progress progress;
    bool working;                    /* The task is queued or running. */
    bool finished;                   /* No more lines will come. */
    bool suspended;                  /* The connection waits for a line. */
    void (*release)(void *exchange); /* Set once the connection is gone. */
};

static void destroy(Feed *feed)
{
    Job *job = &feed->exchange->call.job;
    buffer_free(job, &feed->line);
    buffer_free(job, &feed->sending);
    buffer_free(job, &feed->ready);
    free(feed->ending);
    pthread_mutex_destroy(&feed->lock);
    feed->release(feed->exchange);
    free(feed);
}

static void swap(Buffer *a, Buffer *b)
{
    Buffer held = *a;
    *a = *b;
    *b = held;
}

static char *error_line(const Call *call)
{
    char *problem = problem_write(call->problem, &call->job.error, call->reply.problem_members);
    char *line = NULL;
    if (problem && asprintf(&line, "{\"error\":%s}\n", problem) < 0)
        line = NULL;
    free(problem);
    return line;
}

/* The lock is held. */
static void publish(Feed *feed, bool done)
{
    Call *call = &feed->exchange->call;
    if (!call->problem && feed->ready.length == 0) {
        swap(&feed->line, &feed->ready);
    } else if (!call->problem) {
        feed->ready.limit = 0;
        call_settle(call,
                    buffer_append(&call->job, &feed->ready, feed->line.bytes, feed->line.length));
    }
    if (call->problem)
        feed->ending = error_line(call);
    feed->finished = done || call->problem;
    feed->progress = (Progress){call->problem, call->reply.stopwatch};
    if (feed->suspended)
        MHD_resume_connection(feed->exchange->connection);
    feed->suspended = false;
}

/* Makes one line, and returns whether to go on. If not, the feed may already be gone. */
static bool produce_line(Feed *feed)
{
    Call *call = &feed->exchange->call;
    bool done = false;
    feed->line.length = 0;
    feed->line.limit = call->config->max_reply;
    /* A limit is met only on growing, and this buffer may have held many lines as `ready`. */
    if (feed->line.capacity > feed->line.limit)
        buffer_free(&call->job, &feed->line);
    call_next_line(call, &feed->line, &done);

    pthread_mutex_lock(&feed->lock);
    publish(feed, done);
    bool closed = feed->release;
    bool go_on = !closed && !feed->finished && feed->ready.length < READY_ENOUGH;
    feed->working = go_on;
    pthread_mutex_unlock(&feed->lock);
    if (closed)
        destroy(feed);
    return go_on;
}

static void produce_slice(void *argument)
{
    Feed *feed = argument;
    for (uint64_t end = clock_now() + SLICE_NANOSECONDS; produce_line(feed);) {
        if (workers_queued() && clock_now() >= end) {
            workers_continue(&feed->exchange->task);
            return;
        }
    }
}

bool feed_open(Exchange *exchange)
{
    Feed *feed = malloc(sizeof *feed);
    if (!feed)
        return false;
    *feed = (Feed){.exchange = exchange, .lock = PTHREAD_MUTEX_INITIALIZER, .working = true};
    exchange->feed = feed;
    exchange->task = (Task){.run = produce_slice, .argument = feed};
    workers_continue(&exchange->task);
    return true;
}

/* Takes what is ready, or suspends the connection. Returns false at the end of the stream. */
static bool refill(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->sending.length = 0;
    swap(&feed->sending, &feed->ready);
    feed->unsent = buffer_text(&feed->sending);
    if (!feed->unsent.length && feed->ending && !feed->ending_taken) {
        feed->unsent = text_of(feed->ending);
        feed->ending_taken = true;
    }
    bool finished = feed->finished, restart = !finished && !feed->working;
    feed->working |= restart;
    feed->suspended = !finished && !feed->unsent.length;
    if (feed->suspended)
        MHD_suspend_connection(feed->exchange->connection);
    pthread_mutex_unlock(&feed->lock);
    if (restart)
        workers_continue(&feed->exchange->task);
    return !finished || feed->unsent.length;
}

ssize_t feed_read(void *argument, uint64_t position, char *out, size_t room)
{
    Feed *feed = ((Exchange *)argument)->feed;
    if (!feed->unsent.length && !refill(feed))
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t count = MIN(room, feed->unsent.length);
    memcpy(out, feed->unsent.bytes, count);
    feed->unsent = text_between(feed->unsent.bytes + count, text_end(feed->unsent));
    feed->exchange->bytes_out = position + count;
    return (ssize_t)count;
}

Progress feed_progress(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    Progress progress = feed->progress;
    pthread_mutex_unlock(&feed->lock);
    return progress;
}

void feed_close(Feed *feed, void (*release)(void *exchange))
{
    call_cancel(&feed->exchange->call, PROBLEM_CLIENT_LEFT);
    workers_run_now(&feed->exchange->task);
    pthread_mutex_lock(&feed->lock);
    feed->release = release;
    feed->suspended = false;
    bool working = feed->working;
    pthread_mutex_unlock(&feed->lock);
    if (!working)
        destroy(feed);
}
