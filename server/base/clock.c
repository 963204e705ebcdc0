#include "server/base/clock.h"

#include <time.h>

uint64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

void stopwatch_enter(Stopwatch *stopwatch, Phase phase)
{
    uint64_t now = clock_now();
    if (stopwatch->phase != PHASE_NONE)
        stopwatch->nanoseconds[stopwatch->phase] += now - stopwatch->since;
    stopwatch->phase = phase;
    stopwatch->since = now;
}

Decimal milliseconds(uint64_t nanoseconds)
{
    Decimal text;
    uint64_t microseconds = nanoseconds / 1000;
    char *point = digits_write(text.string, microseconds / 1000);
    /* Adding 1000 keeps the fraction's leading zeros, and the point then replaces the 1. */
    *digits_write(point, 1000 + microseconds % 1000) = '\0';
    *point = '.';
    return text;
}
