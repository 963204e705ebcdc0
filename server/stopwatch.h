/* Where a request's time goes. A zeroed Stopwatch is stopped. */
#pragma once

#include <stdint.h>

typedef enum { PHASE_NONE, PHASE_QUEUE, PHASE_PARSE, PHASE_COMPUTE, PHASE_ENCODE, PHASES } Phase;

typedef struct {
    Phase phase;
    uint64_t since;
    uint64_t nanoseconds[PHASES];
} Stopwatch;

/* Nanoseconds on the monotonic clock. */
uint64_t clock_now(void);

/* Ends the current phase and begins this one. A phase that is entered again adds up. */
void stopwatch_enter(Stopwatch *stopwatch, Phase phase);
