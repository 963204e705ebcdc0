/*
 * A title's value is read by the option's own row, so a new option needs nothing here. The value is
 * valid if the row takes it, and in force if storing it leaves a copy of the request as it was.
 *
 * Each trial runs on a job of its own, whose memory is one block. So whatever a reader allocates is
 * dropped with that block, and the readers need no way to undo their work.
 */
#include "server/api/title_options.h"

#include <string.h>

enum { TRIAL_MEMORY = 1 << 17 };

typedef struct {
    Job *job;
    const RouteOptions *route;
    const char *target;
    char *block;
    size_t used;
} Trial;

static void *resize_in_block(void *context, void *old, size_t old_size, size_t size)
{
    Trial *trial = context;
    size_t rounded = (size + JOB_ALIGNMENT - 1) / JOB_ALIGNMENT * JOB_ALIGNMENT;
    if (size == 0 || rounded > TRIAL_MEMORY - trial->used)
        return NULL;
    char *fresh = trial->block + trial->used;
    trial->used += rounded;
    return old ? memcpy(fresh, old, MIN(old_size, size)) : fresh;
}

static bool never_stop(void *context)
{
    (void)context;
    return false;
}

/*
 * Other spellings of a name count, but a row's synonyms do not: a title such as `Generation: 5` or
 * `Step 3` says what the picture shows, and asks for nothing.
 */
static bool is_named(const Option *option, Text name)
{
    static const char *const spellings[][2] = {
        {"neighbors", "neighbours"}, {"rule", "rules"}, {"rule", "rulestring"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(option->name, spellings[i][0]) == 0 &&
            text_equals_any_case(name, spellings[i][1]))
            return true;
    return text_equals_any_case(name, option->name);
}

static SettingVerdict try_value(Trial *trial, const OptionTable *table, const Option *option,
                                const void *request, Text text)
{
    static const JobHost host = {.resize = resize_in_block, .should_stop = never_stop};
    Job job;
    job_init(&job, &host, trial, TRIAL_MEMORY);
    trial->used = 0;
    void *title = memset(resize_in_block(trial, NULL, 0, table->size), 0, table->size);

    Value value = {&job, FROM_QUERY, .text = text};
    if (option_read(option, &value, title) != STATUS_OK)
        return SETTING_INVALID;
    SettingVerdict verdict = table->judge ? table->judge(&job, title, request) : SETTING_UNKNOWN;
    if (verdict != SETTING_UNKNOWN)
        return verdict;
    /* A list cannot be tried on a copy, which would share the request's own items. */
    if (job.memory_used)
        return SETTING_LOST;
    memcpy(title, request, table->size);
    return setting_verdict(option_read(option, &value, title) == STATUS_OK &&
                           memcmp(title, request, table->size) == 0);
}

static Status judge(void *context, Text name, Text value, SettingVerdict *verdict)
{
    const unsigned no_settings = OPTION_BODY | OPTION_INPUT | OPTION_FILE | OPTION_ECHO;
    Trial *trial = context;
    *verdict = SETTING_UNKNOWN;
    for (const RouteOptions *part = trial->route; part->table; part++) {
        for (const Option *option = part->table->options; option->value.type; option++) {
            if ((option->traits & no_settings) || !is_named(option, name))
                continue;
            trial->block = trial->block ? trial->block : job_alloc(trial->job, TRIAL_MEMORY, 1);
            if (!trial->block)
                return STATUS_NO_MEMORY;
            *verdict = try_value(trial, part->table, option, trial->target + part->offset, value);
        }
    }
    return STATUS_OK;
}

Status title_options_check(Job *job, const Titles *titles, const RouteOptions route[],
                           const void *target)
{
    Trial trial = {.job = job, .route = route, .target = target};
    Status status = titles_check(job, titles, judge, &trial);
    job_free(job, trial.block);
    return status;
}
