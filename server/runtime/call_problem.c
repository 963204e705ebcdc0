/* How a call's failure becomes its problem. */
#include "server/runtime/call_steps.h"

#include "server/base/json_writer.h"

#include <stdarg.h>

void call_refuse(Call *call, Problem problem, const char *format, ...)
{
    Error error = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.detail, sizeof error.detail, format, arguments);
    va_end(arguments);
    call->job.error = error;
    call->problem = problem;
}

static void refuse_for_time(Call *call)
{
    const Progress *progress = &call->job.progress;
    Quantity limit = spell_seconds(call->config->timeout);
    if (progress->unit == PROGRESS_NONE) {
        call_refuse(call, PROBLEM_TIME_LIMIT, "The work was stopped after %s.", limit.string);
        return;
    }
    const char *unit = progress_unit_name(progress->unit);
    Buffer *members = &call->reply.problem_members;
    buffer_free(&call->job, members);
    Writer writer = writer_start(&call->job, members);
    if (writer_whole(&writer, unit, progress->done) != STATUS_OK)
        buffer_free(&call->job, members); /* The detail says it too. */
    call_refuse(call, PROBLEM_TIME_LIMIT, "The work was stopped after %s, at %s %s.", limit.string,
                unit, decimal(progress->done).string);
}

void call_fail(Call *call, Problem problem)
{
    static const Cause causes[PROBLEMS] = {
        [PROBLEM_UPLOAD_TIMEOUT] = CAUSE_UPLOAD_TIMEOUT,
        [PROBLEM_BODY_LIMIT] = CAUSE_BODY_LIMIT,
        [PROBLEM_TIME_LIMIT] = CAUSE_TIME_LIMIT,
        [PROBLEM_MEMORY_LIMIT] = CAUSE_MEMORY_LIMIT,
        [PROBLEM_BUSY] = CAUSE_MEMORY_IN_USE,
        [PROBLEM_SHUTTING_DOWN] = CAUSE_SHUTTING_DOWN,
    };
    const Config *config = call->config;
    switch (problem) {
    case PROBLEM_UPLOAD_TIMEOUT:
        call_refuse(call, problem, "The body stalled or trickled for %s.",
                    spell_seconds(config->upload_timeout).string);
        break;
    case PROBLEM_BODY_LIMIT:
        call_refuse(call, problem, "The input is larger than %s, as it is or after gunzip.",
                    spell_size(config->max_body).string);
        break;
    case PROBLEM_TIME_LIMIT:
        refuse_for_time(call);
        break;
    case PROBLEM_MEMORY_LIMIT:
        call_refuse(call, problem, "The work does not fit in %s of memory.",
                    spell_size(config->max_memory).string);
        break;
    case PROBLEM_BUSY:
        call_refuse(call, problem, "Other requests hold the memory that this one needs.");
        break;
    case PROBLEM_SHUTTING_DOWN:
        call_refuse(call, problem, "This instance is shutting down.");
        break;
    default: /* The endpoint's own facts and cause stand. */
        call->problem = problem;
        return;
    }
    job_because(&call->job, causes[problem]);
}

void call_refuse_for_full_queue(Call *call)
{
    call_refuse(call, PROBLEM_BUSY, "Every worker is busy and the queue is full.");
    job_because(&call->job, CAUSE_QUEUE_FULL);
}

void call_settle(Call *call, Status status)
{
    const Problem problems[] = {
        [STATUS_MALFORMED] = PROBLEM_MALFORMED,
        [STATUS_INVALID] = PROBLEM_INVALID,
        [STATUS_AMBIGUOUS] = PROBLEM_AMBIGUOUS,
        [STATUS_UNSUPPORTED] = PROBLEM_UNSUPPORTED,
        [STATUS_NO_MEMORY] = call->account.crowded ? PROBLEM_BUSY : PROBLEM_MEMORY_LIMIT,
        [STATUS_TOO_LARGE] = PROBLEM_OUTPUT_LIMIT,
        [STATUS_STOPPED] = call->cancelled,
    };
    if (status == STATUS_OK || call->problem)
        return;
    if (status == STATUS_NO_MEMORY && call->cancelled) /* That ended its wait for memory. */
        status = STATUS_STOPPED;
    if (status == STATUS_STOPPED && call->cancelled == PROBLEM_BUSY)
        call_refuse_for_full_queue(call);
    else
        call_fail(call, problems[status]);
}

char *call_write_problem(const Call *call, const char *path, bool in_stream)
{
    return problem_write(call->problem, &call->job.error, buffer_text(&call->reply.problem_members),
                         path, in_stream);
}
