/* Gathering a call's body, and handing it to the endpoint unpacked. */
#include "server/api/form/form.h"
#include "server/base/gzip.h"
#include "server/runtime/call_steps.h"

#include <string.h>

enum {
    SMALL_UPLOAD = 16 << 10, /* It needs no claim, so large uploads cannot lock it out. */
    GZIP_LAYERS = 2,         /* A .gz file, sent under Content-Encoding. */
};

/* What a body held, from the outside in. */
typedef struct {
    Buffer body;
    Form form;
    Buffer file; /* The form's, if it was gzipped. */
} Unpacked;

void call_drop_body(Call *call)
{
    buffer_free(&call->job, &call->body);
    memory_claim_upload(&call->account, 0);
}

/* To declare a length costs a client nothing, so it is trusted only while memory is ample. */
static Status grow_body(Call *call, size_t needed)
{
    size_t most = call->declared_length ? call->declared_length : call->body.limit;
    bool trusted = call->declared_length && memory_is_ample_for_upload(most);
    size_t capacity = MAX(needed, trusted ? most : MIN(needed + needed / 2, most));
    if (capacity > SMALL_UPLOAD && !memory_claim_upload(&call->account, capacity))
        return STATUS_NO_MEMORY;
    char *bytes = job_resize(&call->job, call->body.bytes, capacity + BUFFER_SLACK, 1);
    if (!bytes)
        return STATUS_NO_MEMORY;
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

Status call_run_endpoint(Call *call)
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
