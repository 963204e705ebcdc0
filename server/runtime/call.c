#include "server/runtime/call.h"

#include "server/api/form.h"
#include "server/base/gzip.h"
#include "server/base/json_writer.h"
#include "server/runtime/rule_folder.h"
#include "server/runtime/shortage.h"
#include "server/runtime/workers.h"

#include <stdarg.h>
#include <string.h>

enum {
    SMALL_UPLOAD = 16 << 10, /* It is exempt from the uploads' limit, so it always gets in. */
    GZIP_LAYERS = 2,         /* A .gz file, sent under Content-Encoding. */
    GZIP_REPLY_MIN = 16 << 10,
    QUICK_BODY = 256 << 10,
    QUICK_MEMORY = 4 << 20,
    QUICK_POLLS = 10, /* About a millisecond. */
    WORK_PER_LINE = 1500,
};

/* The call as its job's host */

/*
 * A cache may take only a part of what is free, so that the next job finds room. A stream lives
 * long, so its part is smaller.
 */
static void update_share(Call *call)
{
    size_t part = memory_available(&call->account) / (call->reply.stream ? 8 : 2);
    call->job.memory_share = MIN(part, call->limits.max_memory / 2);
}

Phase call_pause(Call *call)
{
    Stopwatch *stopwatch = &call->reply.stopwatch;
    Phase phase = stopwatch->phase;
    stopwatch_enter(stopwatch, PHASE_QUEUE);
    call->time_left = call->deadline - MIN(stopwatch->since, call->deadline);
    return phase;
}

void call_resume(Call *call, Phase phase)
{
    stopwatch_enter(&call->reply.stopwatch, phase);
    call->deadline = call->reply.stopwatch.since + call->time_left;
}

static bool should_stop(void *context)
{
    Call *call = context;
    uint64_t now = clock_now();
    shortage_note_progress(call, now);
    if (now >= call->deadline)
        call_cancel(call, PROBLEM_TIME_LIMIT);
    if (!call->cancelled && workers_trial_has_failed(&call->task, now))
        call_cancel(call, PROBLEM_BUSY);
    if (!call->cancelled && workers_turn_is_over(&call->task, now)) {
        Phase phase = call_pause(call);
        workers_yield(&call->task);
        call_resume(call, phase);
    }
    update_share(call);
    return call->cancelled != PROBLEM_NONE;
}

/* Only the call's own thread can give up its worker, so nothing in the loop waits for memory. */
static void parallel_for(void *context, size_t count, JobTask *task, void *argument)
{
    Call *call = context;
    bool may_wait = call->shortage.may_wait;
    call->shortage.may_wait = false;
    workers_parallel_for(call, count, task, argument);
    call->shortage.may_wait = may_wait;
}

static bool should_yield(void *context)
{
    const Call *call = context;
    uint64_t now = clock_now();
    return call->cancelled || now >= call->deadline || workers_loop_should_end(&call->task, now);
}

static const JobHost worker_host = {
    .resize = shortage_resize,
    .should_stop = should_stop,
    .threads = workers_available,
    .parallel_for = parallel_for,
    .should_yield = should_yield,
};

size_t call_memory_limit(const Call *call)
{
    return MIN(call->limits.max_memory, memory_ceiling());
}

void call_init(Call *call, const Config *config, bool is_guest)
{
    Limits limits = config_limits(config, is_guest);
    *call = (Call){
        .config = config,
        .is_guest = is_guest,
        .limits = limits,
        .account.is_guest = is_guest,
        .request.rules = rule_folder_library(),
        .body.limit = limits.max_body,
        .reply.body.limit = limits.max_reply,
        .time_left = limits.timeout,
    };
    job_init(&call->job, &worker_host, call, call_memory_limit(call));
}

void call_free(Call *call)
{
    call_drop_body(call);
    reply_free(&call->job, &call->reply);
}

void call_cancel(Call *call, Problem reason)
{
    Problem none = PROBLEM_NONE;
    atomic_compare_exchange_strong(&call->cancelled, &none, reason);
}

/* Problems */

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
    Quantity limit = spell_seconds(call->limits.timeout);
    if (progress->unit == PROGRESS_NONE || progress->unit == PROGRESS_CELLS) {
        call_refuse(call, PROBLEM_TIME_LIMIT, "The work was stopped after %s.", limit.string);
        return;
    }
    const char *unit = progress_unit_name(progress->unit);
    Buffer *members = &call->reply.problem_members;
    buffer_free(&call->job, members);
    Writer writer = writer_start(&call->job, members);
    if (writer_whole(&writer, unit, progress->done) != STATUS_OK)
        buffer_free(&call->job, members); /* No loss: the detail holds the count too. */
    call_refuse(call, PROBLEM_TIME_LIMIT, "The work was stopped after %s, at %s %s.", limit.string,
                unit, decimal(progress->done).string);
}

/* A guest cannot raise a flag, but may have a token. */
static Cause cause_of(const Call *call, Problem problem)
{
    static const Cause causes[PROBLEMS] = {
        [PROBLEM_UPLOAD_TIMEOUT] = CAUSE_UPLOAD_TIMEOUT,
        [PROBLEM_BODY_LIMIT] = CAUSE_BODY_LIMIT,
        [PROBLEM_TIME_LIMIT] = CAUSE_TIME_LIMIT,
        [PROBLEM_MEMORY_LIMIT] = CAUSE_MEMORY_LIMIT,
        [PROBLEM_BUSY] = CAUSE_MEMORY_IN_USE,
        [PROBLEM_SHUTTING_DOWN] = CAUSE_SHUTTING_DOWN,
    };
    static const Cause for_guests[PROBLEMS] = {
        [PROBLEM_BODY_LIMIT] = CAUSE_GUEST_LIMIT,
        [PROBLEM_TIME_LIMIT] = CAUSE_GUEST_LIMIT,
        [PROBLEM_MEMORY_LIMIT] = CAUSE_GUEST_LIMIT,
        [PROBLEM_BUSY] = CAUSE_GUEST_SHARE_IN_USE,
    };
    return call->is_guest && for_guests[problem] ? for_guests[problem] : causes[problem];
}

/* The cause stays, since it tells a client which smaller form to ask for. */
static void mention_guest_reply_limit(Call *call)
{
    char *detail = call->job.error.detail;
    size_t length = strlen(detail);
    snprintf(detail + length, sizeof call->job.error.detail - length,
             " Without a token, a reply may take %s.", spell_size(call->limits.max_reply).string);
}

void call_fail(Call *call, Problem problem)
{
    switch (problem) {
    case PROBLEM_UPLOAD_TIMEOUT:
        call_refuse(call, problem, "The body stalled or trickled for %s.",
                    spell_seconds(call->config->upload_timeout).string);
        break;
    case PROBLEM_BODY_LIMIT:
        call_refuse(call, problem, "The input is larger than %s, as it is or after gunzip.",
                    spell_size(call->limits.max_body).string);
        break;
    case PROBLEM_TIME_LIMIT:
        refuse_for_time(call);
        break;
    case PROBLEM_MEMORY_LIMIT:
        call_refuse(call, problem, "The work does not fit in %s of memory.",
                    spell_size(call->limits.max_memory).string);
        break;
    case PROBLEM_BUSY:
        call_refuse(call, problem, "Other requests hold the memory that this one needs.");
        break;
    case PROBLEM_SHUTTING_DOWN:
        call_refuse(call, problem, "This instance is shutting down.");
        break;
    default: /* The endpoint's own facts and cause stand. */
        if (problem == PROBLEM_OUTPUT_LIMIT && call->is_guest)
            mention_guest_reply_limit(call);
        call->problem = problem;
        return;
    }
    job_because(&call->job, cause_of(call, problem));
}

static void refuse_for_full_queue(Call *call)
{
    call_refuse(call, PROBLEM_BUSY,
                call->is_guest ? "The queue has no more room for guests."
                               : "Every worker is busy and the queue is full.");
    job_because(&call->job, call->is_guest ? CAUSE_GUEST_SHARE_IN_USE : CAUSE_QUEUE_FULL);
}

void call_settle(Call *call, Status status)
{
    const Problem problems[] = {
        [STATUS_MALFORMED] = PROBLEM_MALFORMED,
        [STATUS_INVALID] = PROBLEM_INVALID,
        [STATUS_AMBIGUOUS] = PROBLEM_AMBIGUOUS,
        [STATUS_UNSUPPORTED] = PROBLEM_UNSUPPORTED,
        [STATUS_NO_MEMORY] = call->account.contended ? PROBLEM_BUSY : PROBLEM_MEMORY_LIMIT,
        [STATUS_TOO_LARGE] = PROBLEM_OUTPUT_LIMIT,
        [STATUS_STOPPED] = call->cancelled,
    };
    if (status == STATUS_OK || call->problem)
        return;
    if (status == STATUS_NO_MEMORY &&
        call->cancelled) /* The cancelling ended its wait for memory. */
        status = STATUS_STOPPED;
    /* `busy` cancels a guest for its memory, and any other call after its trial. */
    if (status == STATUS_STOPPED && call->cancelled == PROBLEM_BUSY && !call->is_guest)
        refuse_for_full_queue(call);
    else
        call_fail(call, problems[status]);
}

char *call_write_problem(const Call *call, const char *path, bool in_stream)
{
    return problem_write(call->problem, &call->job.error, buffer_text(&call->reply.problem_members),
                         path, in_stream);
}

/* The body */

void call_drop_body(Call *call)
{
    buffer_free(&call->job, &call->body);
    memory_claim_upload(&call->account, 0);
}

/* A client can declare any length, so all of it is allocated at once only while memory is ample. */
static Status grow_body(Call *call, size_t needed)
{
    size_t most = call->declared_length ? call->declared_length : call->body.limit;
    bool trusted = call->declared_length && memory_is_ample_for_upload(&call->account, most);
    size_t capacity = MAX(needed, trusted ? most : MIN(needed + needed / 2, most));
    if (capacity > SMALL_UPLOAD && !memory_claim_upload(&call->account, capacity))
        return STATUS_NO_MEMORY;
    char *bytes = job_resize(&call->job, call->body.bytes, capacity + BUFFER_SLACK, 1);
    if (!bytes) {
        /* An upload cannot wait for memory, but its next try can find room. */
        memory_evict_guests(&call->account, call->account.charged + capacity);
        return STATUS_NO_MEMORY;
    }
    call->body.bytes = bytes;
    call->body.capacity = capacity;
    return STATUS_OK;
}

void call_receive(Call *call, Text bytes)
{
    size_t needed = call->body.length + bytes.length;
    if (needed > call->body.limit)
        call_fail(call, PROBLEM_BODY_LIMIT);
    else if (needed > call->body.capacity)
        call_settle(call, grow_body(call, needed));
    if (!call->problem) {
        memcpy(buffer_end(&call->body), bytes.bytes, bytes.length);
        call->body.length = needed;
    }
}

/* Running the endpoint */

/* The layers of a body, from the outside in. */
typedef struct {
    Buffer body;
    Form form;
    Buffer file; /* The form's file, if that was gzipped. */
} Unpacked;

/* Unpacks request->body into *plain for as long as it is gzip, counting the layers. */
static Status gunzip(Call *call, Request *request, Buffer *plain, int *layers)
{
    Job *job = &call->job;
    while (gzip_has_magic(request->body)) {
        if (++*layers > GZIP_LAYERS)
            return job_fail(job, STATUS_UNSUPPORTED,
                            "The input is gzipped more than twice over. Gzip it once.");
        Buffer inner = {.limit = call->body.limit};
        Status status = gzip_unpack(job, request->body, &inner);
        buffer_free(job, plain);
        *plain = inner;
        if (status == STATUS_TOO_LARGE)
            call_fail(call, PROBLEM_BODY_LIMIT);
        TRY(status);
        request->body = buffer_text(plain);
        request->sent_as_form = false; /* Gzip that unpacks has not been through `curl -d`. */
    }
    return STATUS_OK;
}

static Status unpack(Call *call, Request *request, Unpacked *unpacked)
{
    int layers = 0;
    if (call->labelled_gzip && !gzip_has_magic(request->body))
        return job_fail(&call->job, STATUS_MALFORMED,
                        "Content-Encoding says gzip, but the body is not gzip. Compress the body, "
                        "or leave the header out.");
    TRY(gunzip(call, request, &unpacked->body, &layers));
    TRY(form_read(&call->job, call->options, request, &unpacked->form));
    return gunzip(call, request, &unpacked->file, &layers);
}

/* It leaves the body and the request as they came, for another try. */
static Status run_endpoint(Call *call)
{
    Job *job = &call->job;
    Request request = call->request;
    request.body = buffer_text(&call->body);
    Unpacked unpacked = {0};
    stopwatch_enter(&call->reply.stopwatch, PHASE_PARSE);
    Status status = unpack(call, &request, &unpacked);
    if (status == STATUS_OK)
        status = call->endpoint(job, &request, &call->reply);
    buffer_free(job, &unpacked.file);
    form_free(job, &unpacked.form);
    buffer_free(job, &unpacked.body);
    return status;
}

static bool is_compressed(const char *content_type)
{
    return strcmp(content_type, "image/png") == 0 || strcmp(content_type, "image/gif") == 0;
}

/* Gzips the reply if the client accepts that. After a failure the plain reply is still whole. */
static Status pack_reply(Call *call)
{
    Reply *reply = &call->reply;
    if (!call->accepts_gzip || reply->body.length < GZIP_REPLY_MIN ||
        is_compressed(reply->content_type))
        return STATUS_OK;
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    Buffer packed = {0};
    Status status = gzip_pack(&call->job, buffer_text(&reply->body), &packed);
    call->reply_is_gzip = status == STATUS_OK;
    buffer_free(&call->job, call->reply_is_gzip ? &reply->body : &packed);
    if (call->reply_is_gzip)
        reply->body = packed;
    return status;
}

/* Turns a failure into the call's problem, and frees what the reply does not need. */
static void finish(Call *call, Status status)
{
    stopwatch_enter(&call->reply.stopwatch, PHASE_NONE);
    call_settle(call, status);
    call_drop_body(call);
    if (call->problem)
        buffer_free(&call->job, &call->reply.body);
}

/* The quick try, which saves cheap work the trip to a worker */

static bool quick_try_is_over(void *context)
{
    Call *call = context;
    return call->polls_left == 0 || --call->polls_left == 0;
}

/* Makes all of a stream's lines at once, and leaves them as an ordinary body. */
static Status gather_stream(Job *job, Reply *reply)
{
    for (bool done = false; !done;) {
        TRY(job_poll(job, WORK_PER_LINE));
        TRY(reply->stream->next(job, reply, &reply->body, &done));
    }
    reply->stream->free(job, reply->stream);
    reply->stream = NULL;
    return STATUS_OK;
}

/* Gives STATUS_STOPPED or STATUS_NO_MEMORY for work that is better done on a worker. */
static Status run_quickly(Call *call)
{
    TRY(run_endpoint(call));
    /* After a failure it runs again as a real stream, which can follow good lines with an error. */
    if (call->reply.stream)
        return gather_stream(&call->job, &call->reply) == STATUS_OK ? STATUS_OK : STATUS_STOPPED;
    /* A reply too long to pack here goes to a worker if one is idle, and else goes out plain. */
    if (pack_reply(call) != STATUS_OK && workers_available(NULL) > 1)
        return STATUS_STOPPED;
    return STATUS_OK;
}

bool call_try_quickly(Call *call)
{
    if (call->body.length > QUICK_BODY)
        return false;
    Job *job = &call->job;
    const JobHost *usual_host = job->host;
    const JobHost quick_host = {.resize = shortage_resize, .should_stop = quick_try_is_over};
    job->host = &quick_host;
    job->memory_limit = job->memory_share = MIN(QUICK_MEMORY, call_memory_limit(call));
    call->polls_left = QUICK_POLLS;
    Status status = run_quickly(call);
    job->host = usual_host;
    job->memory_limit = call_memory_limit(call);

    if (status == STATUS_STOPPED || status == STATUS_NO_MEMORY) {
        reply_free(job, &call->reply);
        job->progress = (Progress){0};
        call->account.contended = false;
        return false;
    }
    finish(call, status);
    return true;
}

/* On a worker */

bool call_submit(Call *call)
{
    stopwatch_enter(&call->reply.stopwatch, PHASE_QUEUE);
    call->task.ticket.is_guest = call->is_guest;
    if (workers_submit(&call->task))
        return true;
    refuse_for_full_queue(call);
    finish(call, STATUS_STOPPED);
    return false;
}

static Status start_computing(Call *call)
{
    call->deadline = clock_now() + call->time_left;
    call->shortage.may_wait = !call->is_guest;
    return job_ask_host(&call->job);
}

static void stop_computing(Call *call)
{
    uint64_t now = clock_now();
    call->time_left = call->deadline - MIN(now, call->deadline);
}

static Status run_with_retries(Call *call)
{
    TRY(start_computing(call));
    TRY(shortage_await_start(call));
    Status status = run_endpoint(call);
    while (status == STATUS_NO_MEMORY && shortage_await_retry(call)) {
        call->job.progress = (Progress){0};
        call->time_left = call->limits.timeout; /* The lost work was not its fault. */
        call->account.contended = false;
        TRY(start_computing(call));
        status = run_endpoint(call);
    }
    return status;
}

void call_run(Call *call)
{
    Status status = run_with_retries(call);
    call_drop_body(call);
    shortage_end(call);
    /* Without the memory or the time to pack it, a finished reply goes out as it is. */
    if (status == STATUS_OK)
        pack_reply(call);
    stop_computing(call);
    finish(call, status);
}

void call_next_line(Call *call, Buffer *line, bool *done)
{
    Status status = start_computing(call);
    stopwatch_enter(&call->reply.stopwatch, PHASE_COMPUTE);
    if (status == STATUS_OK)
        status = call->reply.stream->next(&call->job, &call->reply, line, done);
    shortage_end(call);
    stop_computing(call);
    finish(call, status);
}
