#include "core/oranges/search/time_digits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double time_as_written(double time)
{
    if (time >= 1 && time < TIME_PLAIN_END)
        return floor(time) + (double)time_millionths(time) / 1e6;
    if (time >= TIME_PLAIN_MIN && time < 1) {
        SmallTime small = time_round_small(time);
        return small.digits / pow(10, small.decimals);
    }
    char text[32];
    snprintf(text, sizeof text, time < 1 ? "%.7g" : "%.16g", time);
    return strtod(text, NULL);
}
