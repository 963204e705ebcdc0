#include "core/base/number.h"
#include "tests/support/test.h"

static const struct {
    const char *text;
    NumberKind kind;
    const char *value;
} readings[] = {
    {"2", NUMBER_WHOLE, "2"},
    {"-0", NUMBER_WHOLE, "0"},
    {"+007", NUMBER_WHOLE, "7"},
    {"2.", NUMBER_WHOLE, "2"},
    {".2e1", NUMBER_WHOLE, "2"},
    {"200E-2", NUMBER_WHOLE, "2"},
    {"-10.010e3", NUMBER_WHOLE, "-10010"},
    {"2.000000000000000000000000000000000000000000000e+00", NUMBER_WHOLE, "2"},
    {"0e99999999999999999999999", NUMBER_WHOLE, "0"},
    {"9007199254740993", NUMBER_WHOLE, "9007199254740993"},
    {"1e37", NUMBER_WHOLE, "10000000000000000000000000000000000000"},
    {"1e38", NUMBER_HUGE, NULL},
    {"1e99999999999999999999999", NUMBER_HUGE, NULL},
    {"1.5", NUMBER_FRACTION, NULL},
    {"1.00000000000000000000000000000000000000000001", NUMBER_FRACTION, NULL},
    {"1e-400", NUMBER_FRACTION, NULL},
    {"", NUMBER_NONE, NULL},
    {".", NUMBER_NONE, NULL},
    {"+-1", NUMBER_NONE, NULL},
    {"1e", NUMBER_NONE, NULL},
    {"1 ", NUMBER_NONE, NULL},
    {"0x1", NUMBER_NONE, NULL},
};

TEST_EACH(numbers_are_read_exactly, COUNT_OF(readings))
{
    Wide value = 0;
    ck_assert_int_eq(number_read(text_of(readings[_i].text), &value), readings[_i].kind);
    Decimal written = decimal(value);
    if (readings[_i].value)
        ck_assert_str_eq(written.string, readings[_i].value);
}

TEST(digits_fit_their_stated_room)
{
    char text[DIGITS_MAX + 1] = "";
    *digits_write(text, UINT64_MAX) = '\0';
    ck_assert_str_eq(text, "18446744073709551615");
    *digits_write(text, 0) = '\0';
    ck_assert_str_eq(text, "0");
}

TEST(floor_mod_is_never_negative)
{
    Wide vast = (Wide)INT64_MAX * 7;
    ck_assert_int_eq(floor_mod(9, 7), 2);
    ck_assert_int_eq(floor_mod(-9, 7), 5);
    ck_assert_int_eq(floor_mod(-7, 7), 0);
    ck_assert_int_eq(floor_mod(vast + 2, 7), 2);
    ck_assert_int_eq(floor_mod(-vast - 2, 7), 5);
}

TEST(prime_factors_rise_and_repeat)
{
    PrimeFactors factors = prime_factors(INT64_C(2) * 2 * 7 * 7 * 1000003);
    const int64_t expected[] = {2, 2, 7, 7, 1000003};
    ck_assert_uint_eq(factors.count, COUNT_OF(expected));
    ck_assert_mem_eq(factors.primes, expected, sizeof expected);
    ck_assert_uint_eq(prime_factors(1).count, 0);
    ck_assert_uint_eq(prime_factors(49).count, 2);
    ck_assert_uint_eq(prime_factors(INT64_C(1) << 62).count, 62);
}
