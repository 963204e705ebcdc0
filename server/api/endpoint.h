/*
 * What a front end hands to an endpoint and gets back. No socket is in sight.
 *
 * An endpoint has no side effects and leaves the request as it was, so one that was stopped can
 * be run again elsewhere.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/format/rule/rule_book.h"
#include "server/base/clock.h"

/* Percent-decoded. A parameter without `=` has an empty value. */
typedef struct {
    Text name, value;
} QueryParameter;

typedef struct {
    const RuleLibrary *rules; /* The tables loaded at start-up, or NULL. */
    Text body;                /* Whole, and already gunzipped. */
    const QueryParameter *query;
    size_t query_count;
    bool sent_as_form;   /* Labelled application/x-www-form-urlencoded, as by `curl -d`. */
    bool prefers_text;   /* Accept ranks text/plain strictly above JSON. */
    bool prefers_events; /* Accept names text/event-stream. */
    Text last_event_id;
    Text multipart_type;   /* The Content-Type, if it is multipart/form-data. */
    const char *file_form; /* The `output` that the name of a command's file asks for, or NULL. */
} Request;

typedef struct Reply Reply;

/* A reply that is made piece by piece, on the job that began it. It does not need the request. */
typedef struct Stream Stream;
struct Stream {
    /* Appends one whole line, and sets *done with the last. After a failure, only `free` works. */
    Status (*next)(Job *job, Reply *reply, Buffer *out, bool *done);
    void (*free)(Job *job, Stream *stream);
};

struct Reply {
    Buffer body;              /* The caller sets its limit. */
    Stopwatch stopwatch;      /* The caller starts PHASE_PARSE, and the endpoint moves it on. */
    const char *content_type; /* NULL if there is nothing to say, as after a stream's end. */
    Stream *stream;           /* If set, it stands for the body. */
    Buffer problem_members;   /* After a failure: any more members for the problem. */
};

/* On failure, job->error says why. Either way the caller ends with reply_free(). */
typedef Status Endpoint(Job *job, const Request *request, Reply *reply);

Endpoint life_endpoint, frames_endpoint, analyze_endpoint, soups_endpoint, oranges_endpoint;

/* Leaves the reply ready for another try, with its limit and its stopwatch. */
static inline void reply_free(Job *job, Reply *reply)
{
    if (reply->stream)
        reply->stream->free(job, reply->stream);
    buffer_free(job, &reply->body);
    buffer_free(job, &reply->problem_members);
    *reply = (Reply){.body = reply->body, .stopwatch = reply->stopwatch};
}
