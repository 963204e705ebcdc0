/* Counters for Prometheus. Every label comes from a fixed table, and none from a client. */
#pragma once

#include "server/base/config.h"
#include "server/runtime/log.h"

#include <stdatomic.h>

/* The HTTP threads keep it up to date. */
extern atomic_size_t metrics_open_connections;

void metrics_count(const Outcome *outcome);

/* The text exposition format, to free(), or NULL if malloc fails. */
char *metrics_write(const Config *config);
