/*
 * Clinger's fast path: where the digits and the power of ten are both exact as doubles, one
 * multiplication or division rounds correctly. So does a division of wide integers, for the 17 to
 * 19 digits that programs print. The C library does the rest.
 */
#include "core/base/real.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS_IN_A_WORD = 19, EXPONENT_DIGITS_MAX = 9 };

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Returns how many digits it took. With too many, *number wraps around. */
static inline int take_digits(const char **next, const char *end, uint64_t *number)
{
    const char *start = *next, *p = start;
    uint64_t value = *number;
    for (; p < end && is_digit(*p); p++)
        value = value * 10 + (uint64_t)(*p - '0');
    *number = value;
    *next = p;
    return (int)(*next - start);
}

static inline bool take_minus(const char **next, const char *end)
{
    return *next < end && (**next == '-' || **next == '+') && *(*next)++ == '-';
}

static int take_exponent(const char **next, const char *end)
{
    const char *p = *next + 1;
    uint64_t exponent = 0;
    bool negative = take_minus(&p, end);
    int digits = take_digits(&p, end, &exponent);
    if (digits == 0)
        return 0;
    *next = p;
    if (digits > EXPONENT_DIGITS_MAX)
        exponent = INT32_MAX / 2;
    return negative ? -(int)exponent : (int)exponent;
}

/* The quotient has 64 bits or more, and its lowest is set if anything was left over. */
static double by_wide_division(uint64_t significand, uint64_t divisor)
{
    __extension__ typedef unsigned __int128 Unsigned;
    int shift = 64 + __builtin_clzll(significand);
    Unsigned dividend = (Unsigned)significand << shift;
    Unsigned quotient = dividend / divisor;
    return ldexp((double)(quotient | (quotient * divisor != dividend)), -shift);
}

static double by_library(Text number)
{
    char string[REAL_LENGTH_MAX + 1];
    memcpy(string, number.bytes, number.length);
    string[number.length] = '\0';
    return strtod(string, NULL);
}

bool real_take(Text *text, double *value)
{
    if (text->length == 0)
        return false;
    const char *p = text->bytes, *end = p + MIN(text->length, (size_t)REAL_LENGTH_MAX);
    uint64_t significand = 0;
    bool negative = take_minus(&p, end);
    int digits = take_digits(&p, end, &significand), decimals = 0;
    if (p < end && *p == '.') {
        p++;
        decimals = take_digits(&p, end, &significand);
    }
    if (digits + decimals == 0)
        return false;
    int scale = (p < end && to_lower(*p) == 'e' ? take_exponent(&p, end) : 0) - decimals;

    Text number = {text->bytes, (size_t)(p - text->bytes)};
    *text = (Text){p, text->length - number.length};
    bool is_short = significand <= UINT64_C(1) << 53;
    int most = is_short ? (int)COUNT_OF(powers_of_ten) - 1 : 0;
    int least = is_short ? -most : -DIGITS_IN_A_WORD;
    if (digits + decimals > DIGITS_IN_A_WORD || scale < least || scale > most) {
        *value = by_library(number);
        return true;
    }
    double exact = (double)(int64_t)significand, power = powers_of_ten[abs(scale)];
    if (is_short)
        *value = scale < 0 ? exact / power : exact * power;
    else
        *value = by_wide_division(significand, (uint64_t)power);
    *value = negative ? -*value : *value;
    return true;
}

ExactText exact_text(double number)
{
    ExactText text;
    double read = 0;
    snprintf(text.string, sizeof text.string, "%.15g", number);
    if (!real_read(text_of(text.string), &read) || read != number)
        snprintf(text.string, sizeof text.string, "%.17g", number);
    return text;
}
