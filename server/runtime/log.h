/*
 * One line a request, on standard error.
 *
 * A thread of its own writes the lines in batches, so a slow or stuck reader never holds up a
 * request. When the reader falls far behind, lines are dropped and counted.
 */
#pragma once

#include "server/base/config.h"
#include "server/runtime/outcome.h"

/* Returns false if the system refuses a thread. */
bool log_start(LogFormat format);
/* Writes what is left, unless the reader is stuck. */
void log_stop(void);

void log_request(const Outcome *outcome);

uint64_t log_dropped_lines(void);
