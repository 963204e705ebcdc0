/*
 * Larger than Life has three notations: Wojtowicz's, which Golly writes; the later one of LifeWiki,
 * which has lists with hyphens and never counts the middle cell; and the five numbers of Evans's
 * thesis.
 */
#include "core/base/number.h"
#include "core/format/rule/rule_notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char shape_letters[] = {
    [RANGE_SQUARE] = 'M', [RANGE_DIAMOND] = 'N', [RANGE_CIRCLE] = 'C'};

/* A list of counts as it was typed: in any order, and perhaps overlapping. */
typedef struct {
    size_t length;
    CountInterval intervals[SPELLING_MAX / 2];
} TypedList;

typedef struct {
    LargerThanLife larger; /* Without its lists. */
    unsigned states;
    TypedList survival, birth;
} TypedRule;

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

static bool take_list(Text *rest, const char *label, TypedList *list)
{
    if (!text_take_prefix(rest, label))
        return false;
    for (CountInterval next; take_number(rest, list->length ? "," : "", &next.least);) {
        if (!take_number(rest, "..", &next.most) && !take_number(rest, "-", &next.most))
            next.most = next.least;
        list->intervals[list->length++] = next;
    }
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

static bool take_lettered(Text *rest, TypedRule *rule)
{
    uint32_t middle = 0;
    if (!take_number(rest, "r", &rule->larger.range) || !take_number(rest, ",c", &rule->states) ||
        (take_number(rest, ",m", &middle) && middle > 1) ||
        !take_list(rest, ",s", &rule->survival) || !take_list(rest, ",b", &rule->birth))
        return false;
    rule->larger.counts_self = middle;
    take_shape(rest, &rule->larger.shape);
    return true;
}

static bool take_five_numbers(Text *rest, TypedRule *rule)
{
    CountInterval *birth = rule->birth.intervals, *survival = rule->survival.intervals;
    rule->larger.counts_self = true;
    rule->birth.length = rule->survival.length = 1;
    return take_number(rest, "", &rule->larger.range) && take_number(rest, ",", &birth->least) &&
           take_number(rest, ",", &birth->most) && take_number(rest, ",", &survival->least) &&
           take_number(rest, ",", &survival->most);
}

static bool rises_to(const TypedList *list, uint32_t limit)
{
    for (size_t i = 0; i < list->length; i++)
        if (list->intervals[i].least > list->intervals[i].most || list->intervals[i].most > limit)
            return false;
    return true;
}

static Status check_limits(Job *job, const TypedRule *rule, Text typed)
{
    const LargerThanLife *larger = &rule->larger;
    if (larger->range < 1 || larger->range > RANGE_MAX || rule->states > STATES_MAX)
        return job_fail(job, STATUS_INVALID,
                        "The rule %s needs a range from 1 to %d, and at most %d states.",
                        text_quote(typed).string, RANGE_MAX, STATES_MAX);
    uint32_t counted = larger_size(larger) - !larger->counts_self;
    if (!rises_to(&rule->survival, counted) || !rises_to(&rule->birth, counted))
        return job_fail(job, STATUS_INVALID,
                        "The rule %s counts %" PRIu32 " cells, so its limits for survival and "
                        "birth must each rise, from at least 0 to at most that.",
                        text_quote(typed).string, counted);
    return STATUS_OK;
}

/* Of the intervals that reach `from` or further, the part from there on of the one that is first.
 */
static bool find_first_from(const TypedList *list, uint32_t from, CountInterval *first)
{
    *first = (CountInterval){UINT32_MAX, 0};
    for (const CountInterval *next = list->intervals; next < list->intervals + list->length; next++)
        if (next->most >= from && MAX(next->least, from) < first->least)
            *first = (CountInterval){MAX(next->least, from), next->most};
    return first->least <= first->most;
}

/*
 * Sorts and joins the counts that lie within `kept`, and counts them from its start. Returns false
 * if they make too many intervals.
 */
static bool normalise(const TypedList *typed, CountInterval kept, CountList *list)
{
    *list = (CountList){0};
    CountInterval next;
    for (uint32_t from = kept.least; find_first_from(typed, from, &next) && next.least <= kept.most;
         from = next.most + 1) {
        if (!list->length || next.least > from) {
            if (list->length == INTERVALS_MAX)
                return false;
            list->intervals[list->length++].least = next.least - kept.least;
        }
        list->intervals[list->length - 1].most = MIN(next.most, kept.most) - kept.least;
    }
    return true;
}

static bool has_one_interval_each(const LargerThanLife *larger)
{
    return larger->survival.length == 1 && larger->birth.length == 1;
}

/* Only LifeWiki's notation has lists, so a rule that needs them stops counting the middle cell. */
static bool set_lists(const TypedRule *typed, LargerThanLife *larger)
{
    uint32_t size = larger_size(larger);
    if (!normalise(&typed->survival, (CountInterval){0, size}, &larger->survival) ||
        !normalise(&typed->birth, (CountInterval){0, size}, &larger->birth))
        return false;
    if (has_one_interval_each(larger) || !larger->counts_self)
        return true;
    larger->counts_self = false;
    return normalise(&typed->survival, (CountInterval){1, size}, &larger->survival) &&
           normalise(&typed->birth, (CountInterval){0, size - 1}, &larger->birth);
}

typedef struct {
    char string[INTERVALS_MAX * sizeof "4294967295-4294967295"];
} ListText;

static ListText spell_list(const CountList *list)
{
    ListText text = {""};
    char *out = text.string;
    for (size_t i = 0; i < list->length; i++) {
        CountInterval interval = list->intervals[i];
        if (i)
            *out++ = ',';
        out = digits_write(out, interval.least);
        if (interval.most > interval.least) {
            *out++ = '-';
            out = digits_write(out, interval.most);
        }
    }
    return text;
}

/* Returns the name's length, as snprintf() does. */
static int spell(Rule *rule)
{
    const LargerThanLife *larger = &rule->larger;
    unsigned states = rule_states(rule);
    char shape[] = {',', 'N', shape_letters[larger->shape], '\0'};
    if (!has_one_interval_each(larger))
        return snprintf(rule->name, sizeof rule->name, "R%u,C%u,S%s,B%s%s", larger->range, states,
                        spell_list(&larger->survival).string, spell_list(&larger->birth).string,
                        larger->shape == RANGE_SQUARE ? "" : shape);
    CountInterval survival = larger->survival.intervals[0], birth = larger->birth.intervals[0];
    return snprintf(rule->name, sizeof rule->name,
                    "R%u,C%u,M%d,S%" PRIu32 "..%" PRIu32 ",B%" PRIu32 "..%" PRIu32 "%s",
                    larger->range, states > 2 ? states : 0, larger->counts_self, survival.least,
                    survival.most, birth.least, birth.most, shape);
}

Status rule_larger_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    TypedRule given = {.states = 2};
    bool read = is_digit(spelling.bytes[0]) ? take_five_numbers(&spelling, &given)
                                            : take_lettered(&spelling, &given);
    if (!read || spelling.length)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "%s is not a Larger than Life rule that Grove runs. Write it like "
                        "R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,11,B7-8. Its neighbourhood is "
                        "NM, NN or NC.",
                        text_quote(typed).string);
    TRY(check_limits(job, &given, typed));
    Rule made = {.family = RULE_LARGER_THAN_LIFE,
                 .dying_states = MAX(given.states, 2U) - 2,
                 .larger = given.larger};
    if (!set_lists(&given, &made.larger) || (size_t)spell(&made) >= sizeof made.name)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The lists of %s are too long. Each may have %d intervals, and the rule "
                        "%zu characters.",
                        text_quote(typed).string, INTERVALS_MAX, sizeof made.name - 1);
    *rule = made;
    return STATUS_OK;
}
