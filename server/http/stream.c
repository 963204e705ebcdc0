#include "server/http/stream.h"

#include "server/base/thread.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { READY_ENOUGH = 256 << 10 };

struct HttpStream {
    Exchange *exchange;
    Buffer line; /* Only the worker uses it. */

    Buffer sending; /* Only the HTTP thread uses this group. */
    Text unsent;
    bool error_taken;
    bool working;                        /* The task is queued or running. */
    void (*release)(Exchange *exchange); /* Set once the connection is gone. */
    Message line_came, task_ended;

    pthread_mutex_t lock; /* Guards all below. */
    Buffer ready;
    char *error; /* The error line. It is not charged, since the budget may be what failed. */
    StreamProgress progress;
    uint64_t filled_at;  /* When `ready` last had enough, or 0 once that was taken. */
    bool reader_is_fast; /* It last emptied a full `ready` within two time slices. */
    pthread_cond_t taken;
    bool finished;  /* No more lines will come. */
    bool suspended; /* The connection waits for a line. */
};

static void destroy(HttpStream *stream)
{
    Job *job = &stream->exchange->call.job;
    buffer_free(job, &stream->line);
    buffer_free(job, &stream->sending);
    buffer_free(job, &stream->ready);
    free(stream->error);
    pthread_cond_destroy(&stream->taken);
    pthread_mutex_destroy(&stream->lock);
    stream->release(stream->exchange);
    free(stream);
}

static void swap(Buffer *a, Buffer *b)
{
    Buffer held = *a;
    *a = *b;
    *b = held;
}

static char *error_line(const Exchange *exchange)
{
    const Call *call = &exchange->call;
    char *line = call_write_problem(call, exchange->path, true);
    if (!line || strcmp(call->reply.content_type, EVENTS_TYPE) != 0)
        return line;
    bool may_work_later = problem_kinds[call->problem].status == MHD_HTTP_SERVICE_UNAVAILABLE;
    char *event = problem_as_event(line, !may_work_later);
    free(line);
    return event;
}

/* The lock is held. */
static void publish(HttpStream *stream, bool done)
{
    Call *call = &stream->exchange->call;
    if (!call->problem && stream->ready.length == 0) {
        swap(&stream->line, &stream->ready);
    } else if (!call->problem) {
        stream->ready.limit = 0;
        call_settle(call, buffer_append(&call->job, &stream->ready, stream->line.bytes,
                                        stream->line.length));
    }
    if (call->problem)
        stream->error = error_line(stream->exchange);
    stream->finished = done || call->problem;
    stream->progress = (StreamProgress){call->problem, call->reply.stopwatch};
    if (stream->suspended)
        event_loop_post(stream->exchange->loop, &stream->line_came);
    stream->suspended = false;
}

/* The lock is held. */
static bool wants_lines(const HttpStream *stream)
{
    return !stream->finished && stream->ready.length < READY_ENOUGH;
}

/*
 * The lock is held. For a fast reader, the stream keeps its worker and waits a little. Otherwise a
 * long job would take the processor from the HTTP thread, and each buffer would wait for a turn.
 */
static void wait_for_reader(HttpStream *stream)
{
    stream->filled_at = clock_now();
    struct timespec deadline = thread_deadline(TIME_SLICE);
    while (stream->reader_is_fast && stream->filled_at &&
           pthread_cond_timedwait(&stream->taken, &stream->lock, &deadline) == 0)
        continue;
}

/* Makes one line, and returns whether to go on. */
static bool produce_line(HttpStream *stream)
{
    Call *call = &stream->exchange->call;
    bool done = false;
    stream->line.length = 0;
    stream->line.limit = call->limits.max_reply;
    /* A buffer checks its limit only as it grows, and this one may have grown large as `ready`. */
    if (stream->line.capacity > stream->line.limit)
        buffer_free(&call->job, &stream->line);
    call_next_line(call, &stream->line, &done);

    pthread_mutex_lock(&stream->lock);
    publish(stream, done);
    if (!stream->finished && !wants_lines(stream))
        wait_for_reader(stream);
    bool go_on = wants_lines(stream);
    pthread_mutex_unlock(&stream->lock);
    return go_on;
}

/* When very many streams wait, this one ends its task, since a parked task keeps its thread. */
static void produce_lines(void *stream)
{
    uint64_t end = clock_now() + TIME_SLICE;
    while (produce_line(stream) &&
           !(workers_queued() >= STREAMS_UNDER_WAY_MAX && clock_now() >= end))
        continue;
}

static void post_task_ended(void *argument)
{
    HttpStream *stream = argument;
    event_loop_post(stream->exchange->loop, &stream->task_ended);
}

static void keep_working(HttpStream *stream)
{
    if (stream->working)
        return;
    pthread_mutex_lock(&stream->lock);
    stream->working = wants_lines(stream);
    pthread_mutex_unlock(&stream->lock);
    if (stream->working)
        workers_continue(&stream->exchange->call.task);
}

static void on_task_ended(void *argument)
{
    HttpStream *stream = argument;
    stream->working = false;
    if (stream->release)
        destroy(stream);
    else
        keep_working(stream);
}

static void on_line(void *argument)
{
    HttpStream *stream = argument;
    if (!stream->release)
        MHD_resume_connection(stream->exchange->connection);
}

bool stream_open(Exchange *exchange)
{
    HttpStream *stream = malloc(sizeof *stream);
    if (!stream)
        return false;
    *stream = (HttpStream){
        .exchange = exchange,
        .line_came = {.handle = on_line, .argument = stream},
        .task_ended = {.handle = on_task_ended, .argument = stream},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .taken = PTHREAD_COND_INITIALIZER,
    };
    exchange->stream = stream;
    Task *task = &exchange->call.task;
    task->run = produce_lines;
    task->done = post_task_ended;
    task->argument = stream;
    keep_working(stream);
    return true;
}

/* Takes what is ready, or suspends the connection. Returns false at the end of the stream. */
static bool refill(HttpStream *stream)
{
    pthread_mutex_lock(&stream->lock);
    stream->sending.length = 0;
    swap(&stream->sending, &stream->ready);
    stream->unsent = buffer_text(&stream->sending);
    if (stream->filled_at) {
        stream->reader_is_fast = clock_now() - stream->filled_at < 2 * (uint64_t)TIME_SLICE;
        stream->filled_at = 0;
        pthread_cond_signal(&stream->taken);
    }
    if (!stream->unsent.length && stream->error && !stream->error_taken) {
        stream->unsent = text_of(stream->error);
        stream->error_taken = true;
    }
    bool finished = stream->finished;
    stream->suspended = !finished && !stream->unsent.length;
    if (stream->suspended)
        MHD_suspend_connection(stream->exchange->connection);
    pthread_mutex_unlock(&stream->lock);
    keep_working(stream);
    return !finished || stream->unsent.length;
}

ssize_t stream_read(void *argument, uint64_t position, char *out, size_t room)
{
    HttpStream *stream = ((Exchange *)argument)->stream;
    if (!stream->unsent.length && !refill(stream))
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t count = MIN(room, stream->unsent.length);
    memcpy(out, stream->unsent.bytes, count);
    stream->unsent = text_between(stream->unsent.bytes + count, text_end(stream->unsent));
    stream->exchange->bytes_out = position + count;
    return (ssize_t)count;
}

bool stream_awaits_line(HttpStream *stream)
{
    pthread_mutex_lock(&stream->lock);
    bool suspended = stream->suspended;
    pthread_mutex_unlock(&stream->lock);
    return suspended;
}

StreamProgress stream_progress(HttpStream *stream)
{
    pthread_mutex_lock(&stream->lock);
    StreamProgress progress = stream->progress;
    pthread_mutex_unlock(&stream->lock);
    return progress;
}

void stream_close(HttpStream *stream, void (*release)(Exchange *exchange))
{
    stream->release = release;
    if (!stream->working)
        destroy(stream);
}
