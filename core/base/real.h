/* Numbers with fractions, read from text as the nearest double. */
#pragma once

#include "core/base/text.h"

/* A longer text is no number. */
enum { REAL_LENGTH_MAX = 400 };

/* Takes a number such as 2, +2., -.5 or 1E-3 from the front. One that is too large is infinite. */
bool real_take(Text *text, double *value);

/* Like real_take(), but the number must be the whole text. */
static inline bool real_read(Text text, double *value)
{
    return real_take(&text, value) && text.length == 0;
}

typedef struct {
    char string[32];
} ExactText;

/* Spells a number with as many digits as it takes to read the same number back. */
ExactText exact_text(double number);
