/* A Generations rule is spelled as a Life-like rule, with a count of states beside it. */
#include "core/format/rule/rule_notation.h"

#include <stdio.h>
#include <string.h>

Status rule_read_state_count(Job *job, Text count, Text typed, unsigned *states)
{
    Text rest = count;
    Wide number = 0;
    if (number_read(text_take_digits(&rest), &number) != NUMBER_WHOLE || rest.length ||
        number < 2 || number > STATES_MAX)
        return job_fail(job, STATUS_INVALID,
                        "The Generations rule %s needs from 2 to %d states, not %s. Write it like "
                        "345/2/4 or B2/S345/C4.",
                        text_quote(typed).string, STATES_MAX, text_quote(count).string);
    *states = (unsigned)number;
    return STATUS_OK;
}

/* Golly reads only this order: survivals, births, states, and then any H or V. */
static void respell(const char *life_name, Rule *rule)
{
    const char *births = life_name + strlen("B"), *slash = strchr(births, '/');
    const char *survivals = slash + strlen("/S");
    int survivals_length = (int)strcspn(survivals, "HV");
    snprintf(rule->name, sizeof rule->name, "%.*s/%.*s/%u%.1s", survivals_length, survivals,
             (int)(slash - births), births, rule_states(rule), survivals + survivals_length);
}

/* Returns the count of states, and gives the parts of the spelling before and after it. */
static Text split(Text spelling, Text *before, Text *after)
{
    *before = (Text){spelling.bytes, 0};
    *after = spelling;
    if (text_take_prefix(after, "g")) {
        Text count = text_take_digits(after);
        text_take_prefix(after, "/");
        return count;
    }
    const char *end = text_end(spelling), *mark = end - 1;
    while (mark > spelling.bytes && *mark != '/' && *mark != '_' && *mark != 'g')
        mark--;
    bool parted = *mark == 'g' && (mark[-1] == '/' || mark[-1] == '_');
    *before = text_between(spelling.bytes, parted ? mark - 1 : mark);
    *after = text_between(end[-1] == 'h' || end[-1] == 'v' ? end - 1 : end, end);
    Text count = text_between(mark + 1, after->bytes);
    text_take_prefix(&count, "c");
    return count;
}

Status rule_generations_read(Job *job, Text spelling, Text typed, Rule *rule)
{
    Text before, after;
    unsigned states = 0;
    TRY(rule_read_state_count(job, split(spelling, &before, &after), typed, &states));
    char counts[SPELLING_MAX];
    memcpy(counts, before.bytes, before.length);
    memcpy(counts + before.length, after.bytes, after.length);
    Rule life;
    TRY(rule_counts_read(job, (Text){counts, before.length + after.length}, typed, &life));
    *rule = life;
    rule_set_state_count(rule, states);
    if (states > 2)
        respell(life.name, rule);
    return STATUS_OK;
}
