/* Requests of known cost. */
#pragma once

#include "tests/http/harness/reply.h"

/* A blinker: answered at once, with a population of 3. */
HttpRequest workload_tiny(void);

/* A soup that takes many minutes, in little memory. */
HttpRequest workload_endless(void);
/* The same soup at another target, such as "/life/frames?topology=torus". */
HttpRequest workload_soup(const char *target);

/* A square board of random cells as compact JSON, to free(). */
char *workload_board(size_t side, uint64_t seed);
