/* A request and its reply, as tests see them. */
#pragma once

#include "core/base/text.h"

#include <jansson.h>

typedef struct {
    const char *method; /* By default POST if there is a body, else GET. */
    const char *target; /* The path and the query. */
    Text body;
    const char *headers[6]; /* Whole lines. No Content-Type or Expect is sent unless it is here. */
    bool accept_gzip;       /* The reply's body is then unpacked. */
    bool skip_json; /* The reply is not parsed, which a benchmark would count as its time. */
} HttpRequest;

typedef struct {
    long status;
    json_t *headers; /* By lower-case name. Repeated ones are joined with commas. */
    Text body;       /* A NUL follows it. */
    json_t *json;    /* The body, if it is JSON and of modest size. */
} HttpReply;

const char *http_method(const HttpRequest *request);

/*
 * Takes over the body, which is from malloc. If $GROVE_EXCHANGES names a file, the exchange is
 * added to it as a line of JSON, to be checked against openapi.yaml.
 */
HttpReply http_reply_make(const HttpRequest *request, Text head, Text body);
void http_reply_free(HttpReply *reply);

/* Each returns "" for what is not there. */
const char *http_header(const HttpReply *reply, const char *lower_case_name);
const char *http_string(const HttpReply *reply, const char *member);
