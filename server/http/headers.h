/* What Grove takes from a request's headers. The texts point into the request. */
#pragma once

#include "core/base/text.h"

/* The names in Accept and Accept-Encoding that bear on a reply. */
typedef enum {
    ACCEPT_PLAIN_TEXT,
    ACCEPT_EVENTS,
    ACCEPT_ANY_TEXT,
    ACCEPT_JSON,
    ACCEPT_JSON_LINES,
    ACCEPT_ANY_APPLICATION,
    ACCEPT_ANY_TYPE,
    ACCEPT_GZIP,
    ACCEPT_X_GZIP,
    ACCEPT_IDENTITY,
    ACCEPT_ANY_CODING,
    ACCEPT_NAMES,
} AcceptName;

typedef struct {
    Text origin, authorization, request_id, last_event_id;
    Text unknown_encoding; /* The first Content-Encoding that Grove cannot undo. */
    uint64_t length;
    bool has_length, chunked;
    bool framing_is_unclear; /* Grove and a proxy might disagree on where the body ends. */
    bool expects_continue;
    bool labelled_gzip, labelled_form;
    Text multipart_type; /* The whole Content-Type, if it is multipart/form-data. */
    bool has_if_none_match;

    struct {
        bool listed;
        uint16_t quality; /* In thousandths. */
    } accepted[ACCEPT_NAMES];
    bool accepts_gzip, prefers_text, prefers_events; /* Worked out from `accepted`. */
} Headers;

/* Takes in one header, and ignores those that do not matter. Headers start zeroed. */
void headers_add(Headers *headers, Text name, Text value);

typedef struct {
    char string[129];
} RequestId;

/* The client's X-Request-Id if it is plain enough for a log and a header, and else a new one. */
void headers_choose_request_id(const Headers *headers, RequestId *id);

/* Empty if the request offers none. */
Text headers_bearer_token(const Headers *headers);

/* Whether the request's origin is in a comma-separated list. */
bool headers_origin_is_among(const Headers *headers, const char *origins);
