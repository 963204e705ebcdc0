/* A load from wrk, on loopback, that stops by itself. */
#pragma once

#include "tests/http/harness/reply.h"

/* Requests a second. Any reply but a 2xx ends the benchmark. */
double wrk_rate(unsigned port, const HttpRequest *request, unsigned connections, unsigned seconds);
