/* MAP rules: the table itself in base64, a bit for each state of the cells that the rule sees. */
#include "core/format/rule/rule_notation.h"

#include <stdio.h>
#include <string.h>

enum { DIGIT_BITS = 6, DIGITS_LONGEST = 86, HEXAGONAL_DIGITS = 22 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* The cells that a table is indexed by, highest bit first. */
typedef struct {
    size_t digits;
    unsigned cells[10];
} MapLayout;

static const MapLayout layouts[] = {
    {DIGITS_LONGEST,
     {NEIGHBOR_NW, NEIGHBOR_N, NEIGHBOR_NE, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_SW,
      NEIGHBOR_S, NEIGHBOR_SE}},
    {HEXAGONAL_DIGITS,
     {NEIGHBOR_S, NEIGHBOR_SE, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_NW, NEIGHBOR_N}},
    {6, {NEIGHBOR_N, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_S}},
};

/* Golly orders a hexagonal MAP's bits differently under a rule of more states. */
static const MapLayout hexagonal_with_states = {
    HEXAGONAL_DIGITS,
    {NEIGHBOR_NW, NEIGHBOR_N, NEIGHBOR_W, NEIGHBOR_SELF, NEIGHBOR_E, NEIGHBOR_S, NEIGHBOR_SE}};

static const MapLayout *layout_of(size_t digits, bool has_states)
{
    if (digits == HEXAGONAL_DIGITS && has_states)
        return &hexagonal_with_states;
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (digits == layouts[i].digits)
            return &layouts[i];
    return NULL;
}

static unsigned map_index(const MapLayout *layout, unsigned neighborhood)
{
    unsigned index = 0;
    for (const unsigned *cell = layout->cells; *cell; cell++)
        index = index * 2 + (neighborhood & *cell ? 1 : 0);
    return index;
}

static void spell(const MapLayout *layout, Rule *rule)
{
    uint8_t values[DIGITS_LONGEST] = {0};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned index = map_index(layout, neighborhood);
        if (rule_next(rule, neighborhood))
            values[index / DIGIT_BITS] |= 1U << (DIGIT_BITS - 1 - index % DIGIT_BITS);
    }
    char digits[DIGITS_LONGEST + 1] = "";
    for (size_t i = 0; i < layout->digits; i++)
        digits[i] = base64[values[i]];
    if (rule_states(rule) > 2)
        snprintf(rule->name, sizeof rule->name, "MAP%s/%u", digits, rule_states(rule));
    else
        snprintf(rule->name, sizeof rule->name, "MAP%s", digits);
}

/* The slash before a count of states, or NULL. It is also a base64 digit, so its place decides. */
static const char *find_count_mark(Text digits)
{
    enum { COUNT_LENGTH_MAX = 4 };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (digits.length <= layouts[i].digits)
            continue;
        Text rest = text_between(digits.bytes + layouts[i].digits, text_end(digits));
        text_take_prefix(&rest, "==");
        if (text_starts_with(rest, "/") && rest.length <= 1 + COUNT_LENGTH_MAX)
            return rest.bytes;
    }
    return NULL;
}

static Status read_table(Job *job, Text digits, const MapLayout *layout, Rule *rule)
{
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
    *rule = (Rule){.unseen = NEIGHBORHOODS - 1};
    for (const unsigned *cell = layout->cells; *cell; cell++)
        rule->unseen &= ~*cell;
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned index = map_index(layout, neighborhood);
        if (values[index / DIGIT_BITS] >> (DIGIT_BITS - 1 - index % DIGIT_BITS) & 1)
            rule_add(rule, neighborhood);
    }
    return STATUS_OK;
}

static Status read_map(Job *job, Text typed, bool has_marks, Rule *rule)
{
    /* Case and spaces count among the digits, so they are taken as typed: after the P of MAP. */
    const char *p = typed.bytes;
    while (to_lower(*p) != 'p')
        p++;
    Text digits = text_between(p + 1, text_end(typed));
    const char *mark = find_count_mark(digits);
    if (mark)
        digits = text_between(digits.bytes, mark);
    while (digits.length && text_end(digits)[-1] == '=')
        digits.length--;
    const MapLayout *layout = layout_of(digits.length, mark || has_marks);
    if (!layout)
        return job_fail(job, STATUS_INVALID,
                        "The rule %s has %zu characters after MAP. It needs 86, or 22 for the "
                        "hexagonal neighbourhood, or 6 for von Neumann's.",
                        text_quote(typed).string, digits.length);
    TRY(read_table(job, digits, layout, rule));
    unsigned states = 2;
    if (mark)
        TRY(rule_read_state_count(job, text_between(mark + 1, text_end(typed)), typed, &states));
    rule_set_state_count(rule, states);
    spell(layout_of(digits.length, states > 2 || has_marks), rule);
    return STATUS_OK;
}

Status rule_map_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    (void)spelling;
    return read_map(job, typed, false, rule);
}

Status rule_marked_map_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    (void)spelling;
    return read_map(job, typed, true, rule);
}

void rule_map_respell(Rule *rule)
{
    spell(layout_of(strlen(rule->name) - strlen("MAP"), false), rule);
}
