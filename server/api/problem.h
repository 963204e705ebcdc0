/* Errors as clients see them: application/problem+json, after RFC 9457. */
#pragma once

#include "core/base/text.h"
#include "server/api/advice.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_MALFORMED,
    PROBLEM_UNAUTHORIZED,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_UPLOAD_TIMEOUT,
    PROBLEM_BODY_LIMIT,
    PROBLEM_UNSUPPORTED_ENCODING, /* Its code is that of PROBLEM_UNSUPPORTED. */
    PROBLEM_INVALID,
    PROBLEM_AMBIGUOUS,
    PROBLEM_UNSUPPORTED,
    PROBLEM_TIME_LIMIT,
    PROBLEM_MEMORY_LIMIT,
    PROBLEM_OUTPUT_LIMIT,
    PROBLEM_CLIENT_LEFT, /* For the log and the metrics: nobody is there to be told. */
    PROBLEM_BUSY,
    PROBLEM_SHUTTING_DOWN,
    PROBLEMS,
} Problem;

typedef struct {
    unsigned status;
    const char *code, *title;
} ProblemKind;

extern const ProblemKind problem_kinds[PROBLEMS];

/* The error's facts, and then the advice for its cause. */
typedef struct {
    char string[sizeof(Error){0}.detail + 256];
} Detail;
Detail problem_detail(const Error *error, FrontEnd front_end);

/*
 * Returns one line of JSON with its line end, which the caller frees, or NULL if malloc fails.
 * `members` are added to it, as by writer_members(). In a stream, the problem is wrapped as the
 * member `error`. Its `type` is a link relative to `path`, the request's, so that the link works
 * behind a proxy that adds a prefix.
 */
char *problem_write(Problem problem, const Error *error, Text members, const char *path,
                    bool in_stream);

/*
 * Wraps such a line as a server-sent event, which the caller frees, or returns NULL if malloc
 * fails. A client that reconnects after a final problem is told that the stream has ended. After
 * any other problem it goes on where it was.
 */
char *problem_as_event(const char *line, bool is_final);
