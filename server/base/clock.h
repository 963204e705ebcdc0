/* The clock, and a stopwatch that says where a request's time goes. Times are in nanoseconds. */
#pragma once

#include "core/base/number.h"

#define SECOND UINT64_C(1000000000)

/* The monotonic clock. */
uint64_t clock_now(void);

typedef enum { PHASE_NONE, PHASE_QUEUE, PHASE_PARSE, PHASE_COMPUTE, PHASE_ENCODE, PHASES } Phase;

/* A zeroed one is stopped. */
typedef struct {
    Phase phase;
    uint64_t since;
    uint64_t nanoseconds[PHASES];
} Stopwatch;

/* Ends the current phase and begins this one. A phase that is entered again adds up. */
void stopwatch_enter(Stopwatch *stopwatch, Phase phase);

/* Spells a time with three decimals. Each request needs several, so it avoids printf. */
Decimal milliseconds(uint64_t nanoseconds);
