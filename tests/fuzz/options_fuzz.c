/* Whole requests: a byte that picks the route, a line that is the query, and then the body. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/call.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static void require_lines_of_json(Text text)
{
    for (Text line; text_take_line(&text, &line);) {
        json_t *reply = json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES, NULL);
        REQUIRE(json_is_object(reply));
        json_decref(reply);
    }
}

Status fuzz_one(Job *job, Text input)
{
    Endpoint *const endpoints[] = {life_endpoint,    frames_endpoint, analyze_endpoint,
                                   oranges_endpoint, soups_endpoint,  routes_endpoint};
    Text line;
    if (!text_take_line(&input, &line) || line.length == 0)
        return STATUS_OK;
    char query[256];
    snprintf(query, sizeof query, "%.*s", (int)line.length - 1, line.bytes + 1);
    Call call = {
        .endpoint = endpoints[(uint8_t)(line.bytes[0] - '0') % COUNT_OF(endpoints)],
        .query = query[0] ? query : NULL,
        .body = input.length ? input.bytes : "",
        .body_length = input.length,
        .max_reply = 8 << 10,
    };
    Reply reply;
    Status status = call_endpoint(job, &call, &reply);
    if (status == STATUS_OK && strstr(reply.content_type, "json"))
        require_lines_of_json(buffer_text(&reply.body));
    reply_free(job, &reply);
    return status;
}
