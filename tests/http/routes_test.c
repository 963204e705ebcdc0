#include "tests/http/harness/fixture.h"

#include "server/runtime/assets.h"

#include <regex.h>
#include <stdio.h>

static void assert_matches(const char *string, const char *expression)
{
    regex_t compiled;
    ck_assert_int_eq(regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB), 0);
    ck_assert_msg(regexec(&compiled, string, 0, NULL, 0) == 0, "'%s' is not %s", string,
                  expression);
    regfree(&compiled);
}

static const HttpReply *ask_tiny_with(const char *header)
{
    HttpRequest request = workload_tiny();
    request.headers[0] = header;
    return ask(request);
}

HTTP_TEST(health_answers_get_and_head)
{
    ck_assert_str_eq(http_string(get("/healthz"), "status"), "ok");
    const HttpReply *head = ask((HttpRequest){.method = "HEAD", .target = "/healthz"});
    assert_reply_status(head, 200);
    ck_assert_int_eq(head->body.length, 0);
}

HTTP_TEST(every_built_in_file_is_served_whole_under_a_strict_policy)
{
    for (const Asset *asset = assets; asset->name; asset++) {
        char path[256];
        snprintf(path, sizeof path, "/%s", asset->name);
        const HttpReply *reply = get(path);
        assert_reply_status(reply, 200);
        ck_assert_int_eq(reply->body.length, asset->content.length);
        ck_assert_mem_eq(reply->body.bytes, asset->content.bytes, asset->content.length);
        ck_assert_str_eq(http_header(reply, "x-content-type-options"), "nosniff");
        assert_contains(http_header(reply, "content-security-policy"), "default-src 'none'");
    }
    ck_assert_str_eq(http_header(get("/openapi.yaml"), "content-type"), "application/yaml");
    assert_contains(get("/openapi.yaml")->body.bytes, "openapi: 3.1");
}

HTTP_TEST(a_built_in_file_is_not_sent_again_to_one_who_has_it)
{
    for (const Asset *asset = assets; asset->name; asset++) {
        char path[256], known[256];
        snprintf(path, sizeof path, "/%s", asset->name);
        snprintf(known, sizeof known, "If-None-Match: %s", http_header(get(path), "etag"));
        const HttpReply *reply = ask((HttpRequest){.target = path, .headers = {known}});
        assert_reply_status(reply, 304);
        ck_assert_int_eq(reply->body.length, 0);
        ck_assert_str_eq(http_header(reply, "cache-control"), "no-cache");
        assert_reply_status(ask((HttpRequest){.target = "/", .headers = {known}}), 200);
    }
}

HTTP_TEST(the_root_is_the_playground)
{
    const HttpReply *reply = get("/");
    ck_assert_str_eq(http_header(reply, "content-type"), "text/html; charset=utf-8");
    ck_assert(text_equals(reply->body, get("/index.html")->body.bytes));
    assert_contains(http_header(get("/main.js"), "content-type"), "text/javascript");
}

HTTP_TEST(an_unknown_path_is_not_found)
{
    assert_problem(get("/nothing"), 404, "not-found", "'/nothing'");
    assert_problem(get("/../Makefile"), 404, "not-found", "/openapi.yaml");
    assert_problem(post("/life/", "[[1]]"), 404, "not-found", "'/life/'");
    assert_problem(get("/metrics%00.png"), 404, "not-found", "'/metrics%00.png'");
    assert_problem(get("/%FF%0A%22"), 404, "not-found", "'/\\xFF\\x0A\"'");
}

HTTP_TEST(a_wrong_method_is_told_the_right_ones)
{
    const HttpReply *reply = ask((HttpRequest){.method = "DELETE", .target = "/life"});
    assert_problem(reply, 405, "method-not-allowed", "Use POST");
    ck_assert_str_eq(http_header(reply, "allow"), "GET, HEAD, POST, OPTIONS");
    reply = post("/healthz", "[[1]]");
    assert_problem(reply, 405, "method-not-allowed", "Use GET");
    ck_assert_str_eq(http_header(reply, "allow"), "GET, HEAD, OPTIONS");
}

HTTP_TEST(only_a_post_may_have_a_body)
{
    HttpRequest request = {.method = "GET", .target = "/healthz", .body = text_of("[[1]]")};
    assert_problem(ask(request), 400, "malformed", "GET takes no body");
}

HTTP_TEST(a_problem_says_where)
{
    const HttpReply *reply = post("/oranges", "{\"grid\": [[2, 7]]}");
    assert_problem(reply, 422, "invalid", "7");
    ck_assert_str_eq(http_string(reply, "pointer"), "/grid/0/1");
    reply = post("/oranges", "{\"grid\":\n [[2, 1]]]}");
    assert_problem(reply, 400, "malformed", "Line 2");
    ck_assert_int_eq(json_integer_value(json_object_get(reply->json, "line")), 2);
}

HTTP_TEST(a_body_that_is_not_the_form_that_it_claims_to_be_is_refused)
{
    assert_problem(ask_tiny_with("Content-Type: Multipart/Form-Data; boundary=x"), 400, "malformed",
                   "lacks the boundary");
}

HTTP_TEST(a_query_is_decoded_as_browsers_write_it)
{
    const HttpReply *reply = post("/life?&rule=Day+%26+Night&&generations=1e+1&", "[[1]]");
    assert_reply_status(reply, 200);
    ck_assert_str_eq(http_string(reply, "rule"), "B3678/S34678");
    ck_assert_int_eq(json_integer_value(json_object_get(reply->json, "generation")), 10);
    assert_problem(post("/life?generations=1%002", "[[1]]"), 422, "invalid", "\\x00");
}

HTTP_TEST(a_file_alone_goes_only_to_those_who_prefer_text)
{
    HttpRequest request = {.target = "/life?output=rle", .body = text_of("[[1]]")};
    request.headers[0] = "Accept: text/plain";
    assert_contains(http_header(ask(request), "content-type"), "text/plain");
    request.headers[0] = "Accept: application/json, text/plain, */*";
    ck_assert_str_eq(http_header(ask(request), "content-type"), "application/json");
}

HTTP_TEST(server_timing_has_four_phases_on_errors_too)
{
#define DURATION ";dur=[0-9]+\\.[0-9]{3}"
    const char *shape =
        "^queue" DURATION ", parse" DURATION ", compute" DURATION ", encode" DURATION "$";
    assert_matches(http_header(ask(workload_tiny()), "server-timing"), shape);
    assert_matches(http_header(post("/life", "[[7]]"), "server-timing"), shape);
}

HTTP_TEST(a_request_id_is_taken_if_plain_and_else_made)
{
    ck_assert_str_eq(http_header(ask_tiny_with("X-Request-Id: job-7/a"), "x-request-id"),
                     "job-7/a");
    const char *first = http_header(ask_tiny_with("X-Request-Id: <b>\"x"), "x-request-id");
    const char *second = http_header(get("/nothing"), "x-request-id");
    assert_matches(first, "^[0-9a-f]{16}$");
    assert_matches(second, "^[0-9a-f]{16}$");
    ck_assert_str_ne(first, second);
}

HTTP_TEST(one_connection_carries_many_requests_in_order)
{
    HttpRequest requests[] = {
        workload_soup("/life?rule=B2/S&generations=3000&output=summary"),
        {.target = "/life", .body = text_of("[[7]]")},
        workload_soup("/life/frames?generations=3"),
        {.target = "/nothing"},
        workload_tiny(),
    };
    const long statuses[] = {200, 422, 200, 404, 200};
    int wire = wire_open(service());
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        wire_send(wire, &requests[i]);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_reply_status(await_reply(wire, requests[i]), statuses[i]);
}

HTTP_TEST(a_chunked_or_expecting_upload_gives_the_same_reply)
{
    HttpRequest request = {.target = "/life", .body = text_of(keep(workload_board(1200, 1)))};
    const HttpReply *plain = ask(request);
    assert_reply_status(plain, 200);
    request.headers[0] = "Transfer-Encoding: chunked";
    ck_assert(text_equals(ask(request)->body, plain->body.bytes));
    request.headers[0] = "Expect: 100-continue";
    ck_assert(text_equals(ask(request)->body, plain->body.bytes));
}

static const char *const unclear_lengths[][2] = {
    {"Content-Length: 5", "Transfer-Encoding: chunked"},
    {"Content-Length: 5", "Content-Length: 6"},
};

HTTP_TEST_EACH(an_unclear_length_is_refused_and_ends_the_connection, COUNT_OF(unclear_lengths))
{
    HttpRequest request = {.target = "/life",
                           .body = text_of("0\r\n\r\n"),
                           .headers = {unclear_lengths[_i][0], unclear_lengths[_i][1]}};
    int wire = wire_start(service(), &request);
    assert_reply_status(await_reply(wire, request), 400);
    ck_assert_int_eq(wire_drain(wire), 0);
}

HTTP_TEST(the_well_known_patterns_are_listed)
{
    const json_t *patterns = json_object_get(get("/life/patterns")->json, "patterns");
    ck_assert_uint_ge(json_array_size(patterns), 200);
    json_t *block = json_pack("{ss ss si si}", "name", "block", "kind", "still-life", "period", 1,
                              "population", 4);
    ck_assert(json_equal(json_array_get(patterns, 0), block));
    json_decref(block);
    const json_t *aliases = json_object_get(json_array_get(patterns, 3), "aliases");
    ck_assert_str_eq(json_string_value(json_array_get(aliases, 0)), "carrier");
}
