/*
 * Larger than Life has three notations: Wojtowicz's, which Golly writes; the later one of LifeWiki,
 * which has hyphens and never counts the middle cell; and the five numbers of Evans's thesis.
 */
#include "core/base/number.h"
#include "core/format/rule/rule_notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char shape_letters[] = {
    [RANGE_SQUARE] = 'M', [RANGE_DIAMOND] = 'N', [RANGE_CIRCLE] = 'C'};

/* A number past 32 bits becomes UINT32_MAX, which check_limits() then refuses. */
static bool take_number(Text *rest, const char *prefix, uint32_t *number)
{
    Wide value = 0;
    Text after = *rest;
    if (!text_take_prefix(&after, prefix) ||
        number_read(text_take_digits(&after), &value) != NUMBER_WHOLE)
        return false;
    *number = (uint32_t)MIN(value, UINT32_MAX);
    *rest = after;
    return true;
}

static bool take_interval(Text *rest, const char *prefix, uint32_t *least, uint32_t *most)
{
    if (!take_number(rest, prefix, least))
        return false;
    if (!take_number(rest, "..", most) && !take_number(rest, "-", most))
        *most = *least;
    return true;
}

static bool take_shape(Text *rest, RangeShape *shape)
{
    for (*shape = 0; *shape < COUNT_OF(shape_letters); ++*shape)
        if (text_take_prefix(rest, (char[]){',', 'n', to_lower(shape_letters[*shape]), '\0'}))
            return true;
    *shape = RANGE_SQUARE;
    return false;
}

static bool take_lettered(Text *rest, LargerThanLife *larger, unsigned *states)
{
    uint32_t middle = 0;
    if (!take_number(rest, "r", &larger->range) || !take_number(rest, ",c", states) ||
        (take_number(rest, ",m", &middle) && middle > 1) ||
        !take_interval(rest, ",s", &larger->survive_min, &larger->survive_max) ||
        !take_interval(rest, ",b", &larger->birth_min, &larger->birth_max))
        return false;
    larger->counts_self = middle;
    take_shape(rest, &larger->shape);
    return true;
}

static bool take_five_numbers(Text *rest, LargerThanLife *larger)
{
    larger->counts_self = true;
    return take_number(rest, "", &larger->range) && take_number(rest, ",", &larger->birth_min) &&
           take_number(rest, ",", &larger->birth_max) &&
           take_number(rest, ",", &larger->survive_min) &&
           take_number(rest, ",", &larger->survive_max);
}

static Status check_limits(Job *job, const LargerThanLife *larger, unsigned states, Text typed)
{
    if (larger->range < 1 || larger->range > RANGE_MAX || states > STATES_MAX)
        return job_fail(job, STATUS_INVALID,
                        "The rule %s needs a range from 1 to %d, and at most %d states.",
                        text_quote(typed).string, RANGE_MAX, STATES_MAX);
    uint32_t counted = larger_size(larger) - !larger->counts_self;
    if (larger->survive_min > larger->survive_max || larger->birth_min > larger->birth_max ||
        MAX(larger->survive_max, larger->birth_max) > counted)
        return job_fail(job, STATUS_INVALID,
                        "The rule %s counts %" PRIu32 " cells, so its limits for survival and "
                        "birth must each rise, from at least 0 to at most that.",
                        text_quote(typed).string, counted);
    return STATUS_OK;
}

Status rule_larger_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    Rule made = {.family = RULE_LARGER_THAN_LIFE, .larger = {0}};
    LargerThanLife *larger = &made.larger;
    unsigned states = 2;
    bool read = is_digit(spelling.bytes[0]) ? take_five_numbers(&spelling, larger)
                                            : take_lettered(&spelling, larger, &states);
    if (!read || spelling.length)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "%s is not a Larger than Life rule that Grove runs. Write it like "
                        "R5,C0,M1,S34..58,B34..45,NM: one interval each for S and B, and then NM, "
                        "NN or NC.",
                        text_quote(typed).string);
    TRY(check_limits(job, larger, states, typed));
    made.dying_states = MAX(states, 2U) - 2;
    *rule = made;
    snprintf(rule->name, sizeof rule->name,
             "R%u,C%u,M%d,S%" PRIu32 "..%" PRIu32 ",B%" PRIu32 "..%" PRIu32 ",N%c", larger->range,
             states > 2 ? states : 0, larger->counts_self, larger->survive_min, larger->survive_max,
             larger->birth_min, larger->birth_max, shape_letters[larger->shape]);
    return STATUS_OK;
}
