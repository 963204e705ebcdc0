/*
 * What to do about a failure. The layer that fails states the facts and names a cause; this table
 * adds the advice, which differs between the front ends.
 */
#pragma once

#include "core/base/cause.h"

/* The causes that only the server knows. */
enum {
    /* Options */
    CAUSE_NO_INPUT = CORE_CAUSES,
    CAUSE_UNKNOWN_NAME,
    CAUSE_PATTERN_AS_BOARD,
    CAUSE_REPLY_CUT,
    CAUSE_NO_PERIOD,
    CAUSE_MAP_CIRCLES_EARTH,
    CAUSE_ANIMATION_OF_ONE_FRAME,
    CAUSE_STILL_OF_MANY_FRAMES,

    /* Narrower kinds of CAUSE_OUTPUT_TOO_LARGE, each with its own advice */
    CAUSE_PATTERN_TOO_LARGE,
    CAUSE_ANIMATION_TOO_LARGE,
    CAUSE_SPREAD_TOO_LARGE,
    CAUSE_ROUTES_TOO_LARGE,

    /* The body */
    CAUSE_FORM_DAMAGED,

    /* HTTP */
    CAUSE_LENGTH_UNCLEAR,
    CAUSE_HEAD_TOO_LONG,
    CAUSE_NO_SUCH_ROUTE,
    CAUSE_TOKEN_NEEDED,
    CAUSE_UNKNOWN_ENCODING,
    CAUSE_BODY_WITHOUT_POST,

    /* Limits */
    CAUSE_UPLOAD_TIMEOUT,
    CAUSE_BODY_LIMIT,
    CAUSE_TIME_LIMIT,
    CAUSE_MEMORY_LIMIT,
    CAUSE_MEMORY_IN_USE,
    CAUSE_QUEUE_FULL,
    CAUSE_CONNECTION_LIMIT,
    CAUSE_GUEST_LIMIT,
    CAUSE_GUEST_SHARE_IN_USE,
    CAUSE_SHUTTING_DOWN,

    CAUSES,
};

typedef enum { FRONT_END_HTTP, FRONT_END_COMMAND } FrontEnd;

/* The stable name that a problem carries, or NULL for CAUSE_NONE. */
const char *cause_name(Cause cause);

/* Whole sentences, or NULL if there is nothing to add. Options stand in backticks. */
const char *advice_for(Cause cause, FrontEnd front_end);
