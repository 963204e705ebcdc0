/*
 * What a front end hands to an endpoint and gets back. An endpoint never sees a socket.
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
    bool replaces_input;   /* A command writes over its input, so what the reply omits is lost. */
} Request;

typedef struct Reply Reply;

/* A reply that is made line by line, on the job that began it. It may outlive the request. */
typedef struct Stream Stream;
struct Stream {
    /* Appends one whole line, and sets *done with the last. After a failure, only `free` works. */
    Status (*next)(Job *job, Reply *reply, Buffer *out, bool *done);
    void (*free)(Job *job, Stream *stream);
};

/* A stream may be sent as server-sent events. An error that ends it for good has this id. */
#define EVENTS_TYPE "text/event-stream"
#define FINAL_EVENT_ID "end"

struct Reply {
    Buffer body;              /* The caller sets its limit. */
    Stopwatch stopwatch;      /* The caller starts PHASE_PARSE; the endpoint enters the rest. */
    const char *content_type; /* NULL for no content, as when a finished stream is resumed. */
    Stream *stream;           /* If set, it is sent in place of the body. */
    Buffer problem_members;   /* After a failure: JSON members to add to the problem. */
};

/* On failure, job->error says why. Either way the caller ends with reply_free(). */
typedef Status Endpoint(Job *job, const Request *request, Reply *reply);

Endpoint life_endpoint, frames_endpoint, analyze_endpoint, soups_endpoint, oranges_endpoint,
    routes_endpoint;

/* The reply to GET /life/patterns. It never changes and is never freed. Any thread may call this.
 */
Text pattern_list(void);

/* Keeps the limit and the stopwatch, so that the reply can be used for another try. */
static inline void reply_free(Job *job, Reply *reply)
{
    if (reply->stream)
        reply->stream->free(job, reply->stream);
    buffer_free(job, &reply->body);
    buffer_free(job, &reply->problem_members);
    *reply = (Reply){.body = reply->body, .stopwatch = reply->stopwatch};
}
