/* Calls an endpoint as the HTTP layer would, without a socket. */
#pragma once

#include "server/api/endpoint.h"

typedef struct {
    Endpoint *endpoint;
    const char *query; /* "a=1&b=2", not percent-encoded; or NULL. */
    const char *body;
    size_t body_length; /* 0 for a C string. */
    bool sent_as_form, prefers_text;
    size_t max_reply; /* 0 for 256 MiB. */
} Call;

/* A stream is drained into the body. Whatever the status, the caller ends with reply_free(). */
Status call_endpoint(Job *job, const Call *call, Reply *reply);
