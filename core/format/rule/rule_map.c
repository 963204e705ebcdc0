/* MAP rules: the table itself in base64, a bit for each state of the cells that the rule sees. */
#include "core/format/rule/rule_notation.h"

#include <string.h>

enum { DIGIT_BITS = 6, DIGITS_LONGEST = 86, HEXAGONAL_DIGITS = 22 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The cells that a table is indexed by, highest bit first. */
typedef struct {
    size_t digits;
    unsigned cells[10];
} MapSize;

static const MapSize sizes[] = {
    {DIGITS_LONGEST,
     {NEIGHBOR_NW, NEIGHBOR_N, NEIGHBOR_NE, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_SW,
      NEIGHBOR_S, NEIGHBOR_SE}},
    {HEXAGONAL_DIGITS,
     {NEIGHBOR_S, NEIGHBOR_SE, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_NW, NEIGHBOR_N}},
    {6, {NEIGHBOR_N, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_S}},
};

static const MapSize hexagonal_generations = {
    HEXAGONAL_DIGITS,
    {NEIGHBOR_NW, NEIGHBOR_N, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_S, NEIGHBOR_SE}};

static const MapSize *size_of(size_t digits, MapOrder order)
{
    if (digits == HEXAGONAL_DIGITS && order == MAP_OF_GENERATIONS)
        return &hexagonal_generations;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (digits == sizes[i].digits)
            return &sizes[i];
    return NULL;
}

static unsigned map_index(const MapSize *size, unsigned neighborhood)
{
    unsigned index = 0;
    for (const unsigned *cell = size->cells; *cell; cell++)
        index = index * 2 + (neighborhood & *cell ? 1 : 0);
    return index;
}

static void spell(const MapSize *size, Rule *rule)
{
    uint8_t values[DIGITS_LONGEST] = {0};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned index = map_index(size, neighborhood);
        if (rule_next(rule, neighborhood))
            values[index / DIGIT_BITS] |= 1U << (DIGIT_BITS - 1 - index % DIGIT_BITS);
    }
    char *out = (char *)memcpy(rule->name, "MAP", sizeof "MAP") + strlen("MAP");
    for (size_t i = 0; i < size->digits; i++)
        *out++ = base64[values[i]];
    *out = '\0';
}

/* A slash is also a digit of base64, so only its place tells. */
const char *rule_map_states_mark(Text digits)
{
    enum { COUNT_LENGTH_MAX = 4 };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (digits.length <= sizes[i].digits)
            continue;
        Text rest = text_between(digits.bytes + sizes[i].digits, text_end(digits));
        text_take_prefix(&rest, "==");
        if (text_starts_with(rest, "/") && rest.length <= 1 + COUNT_LENGTH_MAX)
            return rest.bytes;
    }
    return NULL;
}

Status rule_map_read(Job *job, Text digits, MapOrder order, Text typed, Rule *rule)
{
    while (digits.length && text_end(digits)[-1] == '=')
        digits.length--;
    const MapSize *size = size_of(digits.length, order);
    if (!size)
        return job_fail(job, STATUS_INVALID,
                        "The rule %s has %zu characters after MAP. It needs 86, or 22 for the "
                        "hexagonal neighbourhood, or 6 for von Neumann's.",
                        text_quote(typed).string, digits.length);

    *rule = (Rule){0};
    uint8_t values[DIGITS_LONGEST] = {0};
    for (size_t i = 0; i < digits.length; i++) {
        /* Text that has been through a link may have a space for each +. */
        char c = (char)(digits.bytes[i] == ' ' ? '+' : digits.bytes[i]);
        const char *digit = memchr(base64, c, sizeof base64 - 1);
        if (!digit)
            return job_fail(job, STATUS_INVALID, "The MAP rule holds %s, which is not base64.",
                            text_quote((Text){digits.bytes + i, 1}).string);
        values[i] = (uint8_t)(digit - base64);
    }
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned index = map_index(size, neighborhood);
        if (values[index / DIGIT_BITS] >> (DIGIT_BITS - 1 - index % DIGIT_BITS) & 1)
            rule_add(rule, neighborhood);
    }
    spell(size, rule);
    return STATUS_OK;
}

void rule_map_respell(MapOrder order, Rule *rule)
{
    spell(size_of(strlen(rule->name) - strlen("MAP"), order), rule);
}
