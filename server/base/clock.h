/* Where a request's time goes. A zeroed Stopwatch is stopped. */
#pragma once

#include "core/base/number.h"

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

/* With three decimals. It is written several times for each request, so it avoids printf. */
Decimal milliseconds(uint64_t nanoseconds);
