#include "server/api/problem.h"

#include "server/api/endpoint.h"
#include "server/base/json_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ProblemKind problem_kinds[PROBLEMS] = {
    [PROBLEM_MALFORMED] = {400, "malformed", "The request cannot be read"},
    [PROBLEM_UNAUTHORIZED] = {401, "unauthorized", "A valid token is needed"},
    [PROBLEM_NOT_FOUND] = {404, "not-found", "There is no such route"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method-not-allowed", "The route takes another method"},
    [PROBLEM_UPLOAD_TIMEOUT] = {408, "upload-timeout", "The request arrived too slowly"},
    [PROBLEM_BODY_LIMIT] = {413, "body-limit", "The body is too large"},
    [PROBLEM_UNSUPPORTED_ENCODING] = {415, "unsupported", "The feature is not supported"},
    [PROBLEM_INVALID] = {422, "invalid", "A value or a shape is wrong"},
    [PROBLEM_AMBIGUOUS] = {422, "ambiguous", "The input can be read in two ways"},
    [PROBLEM_UNSUPPORTED] = {422, "unsupported", "The feature is not supported"},
    [PROBLEM_TIME_LIMIT] = {422, "time-limit", "The work takes too long"},
    [PROBLEM_MEMORY_LIMIT] = {422, "memory-limit", "The work needs too much memory"},
    [PROBLEM_OUTPUT_LIMIT] = {422, "output-limit", "The result is too large"},
    [PROBLEM_CLIENT_LEFT] = {499, "client-left", "The client left"},
    [PROBLEM_BUSY] = {503, "busy", "The service is busy"},
    [PROBLEM_SHUTTING_DOWN] = {503, "shutting-down", "The service is shutting down"},
};

Detail problem_detail(const Error *error, FrontEnd front_end)
{
    Detail detail;
    const char *advice = advice_for(error->cause, front_end);
    snprintf(detail.string, sizeof detail.string, "%s%s%s", error->detail, advice ? " " : "",
             advice ? advice : "");
    return detail;
}

/* A link from the request's path, to free(): "../openapi.yaml#invalid" from /life/frames. */
static char *type_link(const ProblemKind *kind, const char *path)
{
    size_t depth = 0;
    for (const char *p = path; *p; p++)
        depth += p > path && *p == '/';
    char *link = malloc(depth * strlen("../") + sizeof "openapi.yaml#" + strlen(kind->code));
    if (!link)
        return NULL;
    char *end = link;
    while (depth--)
        end = stpcpy(end, "../");
    stpcpy(stpcpy(end, "openapi.yaml#"), kind->code);
    return link;
}

static Status write_problem(Writer *writer, const char *name, const ProblemKind *kind,
                            const Error *error, Text members, const char *link)
{
    const char *advice = advice_for(error->cause, FRONT_END_HTTP);
    TRY(writer_open_object(writer, name));
    TRY(writer_string(writer, "type", link));
    TRY(writer_string(writer, "title", kind->title));
    TRY(writer_whole(writer, "status", kind->status));
    TRY(writer_string(writer, "detail", problem_detail(error, FRONT_END_HTTP).string));
    TRY(writer_string(writer, "code", kind->code));
    TRY(writer_string(writer, "cause", error->cause ? cause_name(error->cause) : kind->code));
    if (advice)
        TRY(writer_string(writer, "advice", advice));
    if (error->pointer[0])
        TRY(writer_string(writer, "pointer", error->pointer));
    if (error->position.line)
        TRY(writer_whole(writer, "line", error->position.line));
    if (error->position.column)
        TRY(writer_whole(writer, "column", error->position.column));
    return writer_members(writer, members);
}

static Status write_line(Writer *writer, const ProblemKind *kind, const Error *error, Text members,
                         const char *link, bool in_stream)
{
    if (in_stream)
        TRY(writer_open_object(writer, NULL));
    TRY(write_problem(writer, in_stream ? "error" : NULL, kind, error, members, link));
    if (in_stream)
        TRY(writer_close_object(writer));
    return writer_finish(writer);
}

char *problem_write(Problem problem, const Error *error, Text members, const char *path,
                    bool in_stream)
{
    char *link = type_link(&problem_kinds[problem], path);
    if (!link)
        return NULL;
    /* Room for the fixed members, and for every byte of the texts as an escape. */
    size_t size = 512 + strlen(link) +
                  strlen("\\uFFFD") * (2 * sizeof(Detail) + sizeof error->pointer) + members.length;
    char *line = malloc(size + 1);
    FixedOutput output;
    Writer writer = writer_start_fixed(&output, line, size);
    bool written = line && write_line(&writer, &problem_kinds[problem], error, members, link,
                                      in_stream) == STATUS_OK;
    free(link);
    if (!written) {
        free(line);
        return NULL;
    }
    line[output.buffer.length] = '\0';
    return line;
}

char *problem_as_event(const char *line, bool is_final)
{
    char *event = NULL;
    if (asprintf(&event, "%sdata: %s\n", is_final ? "id: " FINAL_EVENT_ID "\n" : "", line) < 0)
        return NULL;
    return event;
}
