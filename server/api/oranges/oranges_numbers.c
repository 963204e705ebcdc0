#include "server/api/oranges/oranges_numbers.h"

#include "core/base/number.h"
#include "core/oranges/search/spread.h"

#include <endian.h>
#include <pthread.h>
#include <string.h>

/* Up to seven bytes of text, the first lowest, with their count in the top byte. */
typedef uint64_t Token;

enum { LENGTH_SHIFT = 56, TABLE_END = 10000, TOKEN_END = 1000000, BATCH = 8 };

static Token table[TABLE_END - SPREAD_EMPTY];

/* The slow way, for any number. */
static char *put_number(char *out, int32_t number)
{
    if (number < 0)
        return stpcpy(out, number == SPREAD_EMPTY ? "null," : "-1,");
    return stpcpy(digits_write(out, (uint64_t)number), ",");
}

static void fill_table(void)
{
    for (int32_t number = SPREAD_EMPTY; number < TABLE_END; number++) {
        char text[DIGITS_MAX + 2] = {0};
        Token length = (Token)(put_number(text, number) - text), word = 0;
        memcpy(&word, text, sizeof word);
        table[number - SPREAD_EMPTY] = le64toh(word) | length << LENGTH_SHIFT;
    }
}

static inline Token token_of(int32_t number)
{
    if (__builtin_expect(number < TABLE_END, 1))
        return table[number - SPREAD_EMPTY];
    /* 1007 has the "007," that 12007 ends in. It goes in place of the comma of "12,". */
    Token head = table[number / 1000 - SPREAD_EMPTY];
    Token tail = (uint32_t)(table[1000 + number % 1000 - SPREAD_EMPTY] >> 8);
    Token digits = (head >> LENGTH_SHIFT) - 1;
    return (head ^ (',' ^ tail) << 8 * digits) + ((Token)3 << LENGTH_SHIFT);
}

/* All loads come before the stores, whose addresses are known late and would hold them up. */
static inline char *put_batch(char *out, const int32_t *numbers)
{
    Token tokens[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        tokens[i] = token_of(numbers[i]);
    for (size_t i = 0; i < BATCH; i++) {
        uint64_t word = htole64(tokens[i]);
        memcpy(out, &word, sizeof word);
        out += tokens[i] >> LENGTH_SHIFT;
    }
    return out;
}

static size_t count_from(const int32_t *numbers, size_t count, int32_t least)
{
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += numbers[i] >= least;
    return found;
}

char *oranges_numbers_put(char *out, const int32_t *numbers, size_t count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    size_t i = 0;
    if (count_from(numbers, count, TOKEN_END) == 0)
        for (; i + BATCH <= count; i += BATCH)
            out = put_batch(out, numbers + i);
    for (; i < count; i++)
        out = put_number(out, numbers[i]);
    return out;
}

/* Each pass compiles to vectors, and there are only as many as the longest number has digits. */
size_t oranges_numbers_length(const int32_t *numbers, size_t count)
{
    size_t natural = count_from(numbers, count, 0);
    size_t nulls = count - count_from(numbers, count, SPREAD_FRESH),
           fresh = count - natural - nulls;
    size_t length = nulls * strlen("null,") + fresh * strlen("-1,") + natural * strlen("0,");
    size_t longer = natural;
    for (int64_t power = 10; longer && power < INT32_MAX; power *= 10) {
        longer = count_from(numbers, count, (int32_t)power);
        length += longer;
    }
    return length;
}
