/*
 * Carries a stream's lines from the workers to its connection.
 *
 * A worker adds each line to `ready` as soon as it is made. The HTTP thread swaps that buffer for
 * the one that it has sent, and suspends the connection when both are empty. Once enough is ready
 * the worker leaves, and the next swap queues the stream again: so a slow reader costs two buffers
 * and no worker.
 */
#pragma once

#include "server/http/exchange.h"

typedef struct {
    Problem problem;
    Stopwatch stopwatch;
} StreamProgress;

/* Sets exchange->stream and starts the work. Returns false if malloc fails. */
bool stream_open(Exchange *exchange);

/* An MHD_ContentReaderCallback. */
ssize_t stream_read(void *argument, uint64_t position, char *out, size_t room);

/* Whether all that was made has been sent, so that the reader is not the one who is slow. */
bool stream_awaits_line(HttpStream *stream);

/* The problem and the times, as they stood after the latest line. */
StreamProgress stream_progress(HttpStream *stream);

/* Once no worker has the call, frees the stream and calls release(). Cancel the call first. */
void stream_close(HttpStream *stream, void (*release)(Exchange *exchange));
