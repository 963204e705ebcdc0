#include "tests/http/harness/reply.h"

#include "tests/http/harness/grove.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { REQUEST_RECORDED = 64 << 10, MODEST_BODY = 1 << 20 };

const char *http_method(const HttpRequest *request)
{
    return request->method ? request->method : request->body.bytes ? "POST" : "GET";
}

static const char *string_in(const json_t *object, const char *name)
{
    const char *value = json_string_value(json_object_get(object, name));
    return value ? value : "";
}

const char *http_header(const HttpReply *reply, const char *lower_case_name)
{
    return string_in(reply->headers, lower_case_name);
}

const char *http_string(const HttpReply *reply, const char *member)
{
    return string_in(reply->json, member);
}

static void add_header(HttpReply *reply, Text line)
{
    Text name;
    if (!text_take_field(&line, ':', &name) || !line.bytes)
        return;
    char key[64] = "";
    for (size_t i = 0; i < MIN(name.length, sizeof key - 1); i++)
        key[i] = to_lower(name.bytes[i]);
    const char *before = http_header(reply, key);
    Text value = text_trim(line);
    json_object_set_new(
        reply->headers, key,
        json_sprintf("%s%s%.*s", before, *before ? ", " : "", (int)value.length, value.bytes));
}

/* NULL unless it is short, and valid UTF-8. */
static json_t *short_string(Text text, size_t most)
{
    return text.bytes && text.length < most ? json_stringn(text.bytes, text.length) : NULL;
}

static void record(const char *path, const HttpRequest *request, const HttpReply *reply)
{
    json_t *exchange =
        json_pack("{s:s, s:s, s:o?, s:i, s:O, s:o?}", "method", http_method(request), "target",
                  request->target, "request", short_string(request->body, REQUEST_RECORDED),
                  "status", (int)reply->status, "headers", reply->headers, "body",
                  short_string(reply->body, MODEST_BODY));
    char *line = json_dumps(exchange, JSON_COMPACT);
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    if (!line || writev(file, (struct iovec[]){{line, strlen(line)}, {"\n", 1}}, 2) < 0)
        harness_fail("Cannot record an exchange in %s.", path);
    close(file);
    free(line);
    json_decref(exchange);
}

HttpReply http_reply_make(const HttpRequest *request, Text head, Text body)
{
    HttpReply reply = {.headers = json_object(), .body = body};
    for (Text line; text_take_line(&head, &line);) {
        if (text_starts_with(line, "HTTP/")) /* A 100 Continue may come before the real one. */
            reply.status = strtol(line.bytes + strlen("HTTP/1.1 "), NULL, 10);
        else
            add_header(&reply, line);
    }
    bool is_json = strstr(http_header(&reply, "content-type"), "json");
    if (is_json && !request->skip_json && body.length < MODEST_BODY)
        reply.json = json_loadb(body.bytes, body.length, JSON_REJECT_DUPLICATES, NULL);
    const char *path = getenv("GROVE_EXCHANGES");
    if (path && *path)
        record(path, request, &reply);
    return reply;
}

void http_reply_free(HttpReply *reply)
{
    json_decref(reply->headers);
    json_decref(reply->json);
    free((void *)reply->body.bytes);
    *reply = (HttpReply){0};
}
