#include "server/api/oranges/spread_text.h"

#include "core/oranges/search/spread.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

enum { COUNT_MAX = 100, TEXT_MAX = 11 * COUNT_MAX + 8 };

static void assert_as_printf_writes(const int32_t *numbers, size_t count)
{
    char expected[TEXT_MAX] = "", actual[TEXT_MAX], *end = expected;
    for (size_t i = 0; i < count; i++)
        end += numbers[i] == SPREAD_EMPTY ? snprintf(end, 12, "null,")
                                          : snprintf(end, 12, "%d,", numbers[i]);
    *numbers_put(actual, numbers, count) = '\0';
    if (strcmp(actual, expected) != 0 || numbers_length(numbers, count) != strlen(expected))
        ck_abort_msg("%s is not %s, or its length is wrong", actual, expected);
}

TEST(every_number_to_a_million_is_written_right)
{
    int32_t numbers[16];
    for (int32_t next = SPREAD_EMPTY; next < 1000100;) {
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            numbers[i] = next++;
        assert_as_printf_writes(numbers, COUNT_OF(numbers));
    }
}

TEST(numbers_of_any_lengths_may_be_mixed)
{
    Random random = {1};
    int32_t numbers[COUNT_MAX];
    for (int round = 0; round < 2000; round++) {
        size_t count = random_below(&random, COUNT_MAX), bits = 1 + (size_t)round % 31;
        for (size_t i = 0; i < count; i++) {
            size_t end = (size_t)2 << random_below(&random, bits);
            numbers[i] = (int32_t)random_below(&random, end) + SPREAD_EMPTY;
        }
        assert_as_printf_writes(numbers, count);
    }
}
