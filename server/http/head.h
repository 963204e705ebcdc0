/* What Grove takes from a request's headers. The texts point into the request. */
#pragma once

#include "core/base/text.h"

typedef struct {
    Text origin, authorization, request_id;
    Text unknown_encoding; /* The first Content-Encoding that Grove cannot undo. */
    uint64_t length;
    bool has_length, chunked;
    bool framing_is_unclear; /* Grove and a proxy might disagree on where the body ends. */
    bool expects_continue;
    bool labelled_gzip, labelled_form, labelled_multipart;
    bool accepts_gzip, prefers_text;
} Head;

/* Takes in one header, and ignores those that do not matter. A Head starts zeroed. */
void head_add(Head *head, Text name, Text value);

/* Its time depends on the length of what the client sent, and never on the token. */
bool head_bears_token(const Head *head, Text token);

/* Whether the request's origin is in a comma-separated list. */
bool head_origin_is_among(const Head *head, const char *origins);
