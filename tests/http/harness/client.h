/* Calls the service with libcurl, on a new connection each time, from any thread. */
#pragma once

#include "tests/http/harness/grove.h"
#include "tests/http/harness/reply.h"

HttpReply http_send(const Grove *grove, HttpRequest request);

/* The value of a series in /metrics, named with its labels as they are written there, or 0. */
double http_metric(const Grove *grove, const char *series);
/* Waits until the series has this value. */
void http_await_metric(const Grove *grove, const char *series, double value);
