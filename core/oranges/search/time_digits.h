/*
 * The digits to which a time is told: six decimals, or more where seven significant digits need
 * them. Replies are written with these functions, so `until` and the timeline agree with the text.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Outside these bounds a time is written by printf: with "%.7g" below, and "%.16g" above. */
#define TIME_PLAIN_MIN 1e-15
#define TIME_PLAIN_END 1e15

/* The fraction of a time, rounded to millionths: from 0 to 1,000,000. */
static inline uint64_t time_millionths(double time)
{
    return (uint64_t)(int64_t)((time - (double)(int64_t)time) * 1e6 + 0.5);
}

/* A time from TIME_PLAIN_MIN up to 1, as `digits` over ten to the power `decimals`. */
typedef struct {
    uint32_t digits; /* From 1,000,000 to 10,000,000. */
    int decimals;
} SmallTime;

static inline SmallTime time_round_small(double time)
{
    int decimals = 7;
    double scale = 1e7;
    while (time * scale < 1e6) {
        scale *= 10;
        decimals++;
    }
    return (SmallTime){(uint32_t)(time * scale + 0.5), decimals};
}

/* The number that a time's text stands for. */
double time_as_written(double time);

/* No time above this is written with the same digits as `time`. */
static inline double time_rounding_bound(double time)
{
    return time + (time < 1 ? time : 1) * 2e-6 + time * 2e-15;
}

/* Whether a time is at most `until`, when both are rounded as they would be written. */
static inline bool time_is_within(double time, double until)
{
    return time <= until ||
           (time <= time_rounding_bound(until) && time_as_written(time) <= time_as_written(until));
}
