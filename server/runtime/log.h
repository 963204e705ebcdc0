/*
 * One line a request, on standard error.
 *
 * A thread of its own writes the lines in batches, so a slow or stuck reader never holds up a
 * request. When the reader falls far behind, lines are dropped and counted.
 */
#pragma once

#include "server/api/problem.h"
#include "server/base/config.h"
#include "server/runtime/routes.h"

/* How a request ended: what the log and the metrics are told. */
typedef struct {
    Text method, path; /* As the client sent them. */
    const char *id;
    RouteId route;
    unsigned status;
    Problem problem; /* A stream may have one although its status is 200. */
    uint64_t bytes_in, bytes_out;
    uint64_t nanoseconds;
    const Stopwatch *stopwatch;
} Outcome;

/* Returns false if the system refuses a thread. */
bool log_start(LogFormat format);
/* Writes what is left, unless the reader is stuck. */
void log_stop(void);

void log_request(const Outcome *outcome);
/* A line about the service itself. It must hold nothing that a client sent. */
PRINTF_LIKE(1) void log_notice(const char *format, ...);

uint64_t log_dropped_lines(void);
