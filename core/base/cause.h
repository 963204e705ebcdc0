/*
 * Why a call failed, where its status alone does not tell a user what to do.
 *
 * The core states facts and names a cause. Advice depends on how Grove was called, so it stands in
 * one table outside the core, server/api/advice.c, which has a row for each of these.
 */
#pragma once

#include "core/base/job.h"

enum {
    CAUSE_NONE,

    /* Reading */
    CAUSE_LINES_JOINED,   /* The text is one line, and may have been several. */
    CAUSE_OPTION_IN_TEXT, /* A file holds what looks like an option, which would be lost. */
    CAUSE_FOREIGN_FILE,   /* It is of a kind that no reader takes. */
    CAUSE_FOREIGN_IMAGE,  /* It is an image of such a kind. */
    CAUSE_GZIP_DAMAGED,
    CAUSE_MAP_AS_BOARD,
    CAUSE_TABLE_AS_PATTERN,
    CAUSE_NO_PATTERN, /* The text is in no format of pattern files. */

    /* Life */
    CAUSE_B0_ON_PLANE,
    CAUSE_B0_IN_FILE,
    CAUSE_CELLS_OUTSIDE_GRID,
    CAUSE_STATE_NOT_IN_RULE, /* A file has a cell of a state that its rule lacks. */
    CAUSE_UNKNOWN_RULE,      /* It may be the name of a rule table. */

    /* Oranges */
    CAUSE_NEEDS_LEGEND, /* A value has no meaning without one. */
    CAUSE_NOT_IN_LEGEND,
    CAUSE_NO_COST, /* A number is negative, or not finite. */
    CAUSE_IMAGE_DAMAGED,
    CAUSE_DEGREES_IN_CELLS,

    /* Writing */
    CAUSE_OUTPUT_TOO_LARGE, /* It outgrew its buffer's limit. */
    CAUSE_PICTURE_TOO_LARGE,
    CAUSE_ANIMATION_TOO_LONG,

    CORE_CAUSES,
};

/* Names the cause of the latest failure, and returns that failure's status. */
static inline Status job_because(Job *job, Cause cause)
{
    job->error.cause = cause;
    return job->error.status;
}

/* For a caller that knows more: replaces the latest failure's cause if it is the general one. */
static inline Status job_narrow_cause(Job *job, Cause general, Cause cause)
{
    return job->error.cause == general ? job_because(job, cause) : job->error.status;
}
