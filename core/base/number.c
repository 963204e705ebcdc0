#include "core/base/number.h"

enum { WIDE_DIGITS = 38 };

/* A number as significand * 10^scale, where the significand does not end in zero. */
typedef struct {
    Wide significand; /* Meaningless beyond WIDE_DIGITS. */
    int64_t digits;
    int64_t scale;
} Scientific;

static bool take_minus(Text *text)
{
    return !text_take_prefix(text, "+") && text_take_prefix(text, "-");
}

/* Trailing zeros are counted in the scale, until a later digit shows that they are significant. */
static void append_digits(Scientific *number, Text digits)
{
    for (size_t i = 0; i < digits.length; i++) {
        if (digits.bytes[i] == '0') {
            number->scale += number->digits > 0;
            continue;
        }
        number->digits += number->scale + 1;
        if (number->digits <= WIDE_DIGITS) {
            for (int64_t place = 0; place <= number->scale; place++)
                number->significand *= 10;
            number->significand += digits.bytes[i] - '0';
        }
        number->scale = 0;
    }
}

static bool take_exponent(Text *text, int64_t *exponent)
{
    if (!text_take_prefix(text, "e") && !text_take_prefix(text, "E"))
        return true;
    bool negative = take_minus(text);
    Text digits = text_take_digits(text);
    /* Past this, no text is long enough for its digits to cancel the exponent. */
    const int64_t saturated = INT64_C(1) << 56;
    for (size_t i = 0; i < digits.length && *exponent < saturated; i++)
        *exponent = *exponent * 10 + (digits.bytes[i] - '0');
    if (negative)
        *exponent = -*exponent;
    return digits.length > 0;
}

NumberKind number_read(Text text, Wide *value)
{
    if (text.length == 0)
        return NUMBER_NONE;
    bool negative = take_minus(&text);
    Text integer = text_take_digits(&text);
    Text fraction = text_take_prefix(&text, ".") ? text_take_digits(&text) : (Text){0};
    int64_t exponent = 0;
    if (integer.length + fraction.length == 0 || !take_exponent(&text, &exponent) || text.length)
        return NUMBER_NONE;

    Scientific number = {0};
    append_digits(&number, integer);
    append_digits(&number, fraction);
    int64_t scale = number.digits ? number.scale + exponent - (int64_t)fraction.length : 0;
    if (scale < 0)
        return NUMBER_FRACTION;
    if (number.digits + scale > WIDE_DIGITS)
        return NUMBER_HUGE;
    for (; scale > 0; scale--)
        number.significand *= 10;
    *value = negative ? -number.significand : number.significand;
    return NUMBER_WHOLE;
}

Decimal decimal(Wide value)
{
    char reversed[sizeof(Decimal)];
    size_t count = 0;
    Decimal result = {"-"};
    char *out = result.string + (value < 0);
    do {
        int digit = (int)(value % 10);
        reversed[count++] = (char)('0' + (digit < 0 ? -digit : digit));
        value /= 10;
    } while (value);
    while (count)
        *out++ = reversed[--count];
    return result;
}

char *digits_write(char *out, uint64_t value)
{
    size_t count = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        count++;
    for (size_t i = count; i-- > 0; value /= 10)
        out[i] = (char)('0' + value % 10);
    return out + count;
}

PrimeFactors prime_factors(int64_t number)
{
    PrimeFactors factors = {0};
    for (int64_t divisor = 2; divisor <= number / divisor; divisor++)
        for (; number % divisor == 0; number /= divisor)
            factors.primes[factors.count++] = divisor;
    if (number > 1)
        factors.primes[factors.count++] = number;
    return factors;
}
