/* What the fuzz targets share. A target defines fuzz_one(), and the harness does the rest. */
#pragma once

#include "core/base/job.h"
#include "core/base/text.h"

/*
 * Tries one input, and frees all that it made. The job has little memory and stops after a fixed
 * amount of work, so any call may fail. The harness checks that nothing leaked, and that a
 * returned failure was recorded in words that can be shown.
 */
Status fuzz_one(Job *job, Text input);

/* Ends the run with a finding unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Whether the job ran out of memory or time, which says nothing about the input. */
static inline bool fuzz_gave_up(Status status)
{
    return status == STATUS_NO_MEMORY || status == STATUS_TOO_LARGE || status == STATUS_STOPPED;
}
