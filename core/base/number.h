/* Whole numbers, read from text and written to it exactly. No double is ever involved. */
#pragma once

#include "core/base/text.h"

/* A 128-bit integer, because populations and generations pass 2^64. */
__extension__ typedef __int128 Wide;

/* The floored remainder: from 0 up to the divisor, which is positive, for any dividend. */
static inline int64_t floor_mod(Wide dividend, int64_t divisor)
{
    int64_t rest =
        dividend == (int64_t)dividend ? (int64_t)dividend % divisor : (int64_t)(dividend % divisor);
    return rest < 0 ? rest + divisor : rest;
}

typedef struct {
    size_t count;
    int64_t primes[64];
} PrimeFactors;
/* In rising order, and each as often as it divides the number. It goes by trial division. */
PrimeFactors prime_factors(int64_t number);

typedef enum {
    NUMBER_WHOLE,
    NUMBER_FRACTION, /* A number, but not a whole one. */
    NUMBER_HUGE,     /* A whole number of more than 38 digits. */
    NUMBER_NONE,     /* Not a number. */
} NumberKind;

/* Reads all of a text such as 2, +2, -0, 2., 2.0, .2e1 or 200E-2. Sets *value if it is whole. */
NumberKind number_read(Text text, Wide *value);

typedef struct {
    char string[41];
} Decimal;
Decimal decimal(Wide value);

enum { DIGITS_MAX = 20 };
/* Writes at most DIGITS_MAX bytes and no terminator, and returns their end. */
char *digits_write(char *out, uint64_t value);
