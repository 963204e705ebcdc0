/* How a request ended: what the log and the metrics are told. */
#pragma once

#include "server/api/problem.h"
#include "server/runtime/routes.h"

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
