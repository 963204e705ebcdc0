/* Who may call: CORS and the token. */
#include "tests/http/harness/fixture.h"

#include "server/runtime/routes.h"

static const HttpReply *ask_with(const char *target, const char *header)
{
    return ask((HttpRequest){.target = target, .body = text_of("[[1]]"), .headers = {header}});
}

static const HttpReply *preflight(void)
{
    return ask((HttpRequest){
        .method = "OPTIONS",
        .target = "/life",
        .headers = {"Origin: https://a.example", "Access-Control-Request-Method: POST",
                    "Access-Control-Request-Headers: authorization, content-type"},
    });
}

HTTP_TEST(any_origin_may_read_replies_errors_and_timings)
{
    const char *targets[] = {"/life", "/life/frames", "/life?generations=x", "/nothing"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const HttpReply *reply = ask_with(targets[i], "Origin: https://a.example");
        ck_assert_str_eq(http_header(reply, "access-control-allow-origin"), "*");
        ck_assert_str_eq(http_header(reply, "timing-allow-origin"), "*");
        assert_contains(http_header(reply, "access-control-expose-headers"), "Server-Timing");
        assert_contains(http_header(reply, "access-control-expose-headers"), "X-Request-Id");
    }
}

HTTP_TEST(an_empty_list_of_origins_allows_none_as_a_variable_too)
{
    serve(WORDS("GROVE_CORS_ORIGIN="));
    ck_assert_str_eq(http_header(preflight(), "access-control-allow-origin"), "");
}

HTTP_TEST(a_preflight_needs_no_token)
{
    serve(WORDS("GROVE_TOKEN=secret"));
    const HttpReply *reply = preflight();
    assert_reply_status(reply, 204);
    ck_assert_str_eq(http_header(reply, "access-control-allow-origin"), "*");
    assert_contains(http_header(reply, "access-control-allow-methods"), "POST");
    assert_contains(http_header(reply, "access-control-allow-headers"), "Authorization");
    assert_contains(http_header(reply, "access-control-allow-headers"), "Content-Type");
}

HTTP_TEST(options_needs_no_token_from_any_client)
{
    serve(WORDS("GROVE_TOKEN=secret"));
    const HttpReply *reply = ask((HttpRequest){.method = "OPTIONS", .target = "/life"});
    assert_reply_status(reply, 204);
    assert_contains(http_header(reply, "allow"), "POST");
}

HTTP_TEST(a_list_admits_exactly_its_origins)
{
    serve(WORDS("--cors-origin", "http://localhost:5173, https://a.example"));
    ck_assert_str_eq(http_header(preflight(), "access-control-allow-origin"), "https://a.example");
    const char *strangers[] = {"Origin: https://a.example.test", "Origin: http://a.example",
                               "Origin: http://localhost", "Origin: null", NULL};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        const HttpReply *reply = ask_with("/life", strangers[i]);
        ck_assert_str_eq(http_header(reply, "access-control-allow-origin"), "");
        ck_assert_str_eq(http_header(reply, "vary"), "Origin");
    }
}

HTTP_TEST(a_token_guards_every_other_method_of_every_computing_route_and_nothing_else)
{
    serve(WORDS("GROVE_TOKEN=secret\n"));
    const char *methods[] = {"GET", "HEAD", "POST", "PUT", "DELETE"};
    for (const Route *route = routes; route < routes + ROUTE_UNKNOWN; route++) {
        if (!route->endpoint) {
            assert_reply_status(get(route->path), 200);
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            const HttpReply *reply = ask((HttpRequest){
                .method = methods[i], .target = route->path, .headers = {"If-None-Match: *"}});
            assert_reply_status(reply, 401);
            ck_assert_str_eq(http_header(reply, "www-authenticate"), "Bearer");
        }
    }
}

HTTP_TEST(a_wrong_token_is_called_invalid_and_the_right_one_passes)
{
    serve(WORDS("GROVE_TOKEN=secret"));
    assert_problem(ask_with("/life", NULL), 401, "unauthorized", "missing");
    const HttpReply *reply = ask_with("/life", "Authorization: Bearer secre");
    assert_problem(reply, 401, "unauthorized", "wrong");
    ck_assert_str_eq(http_header(reply, "www-authenticate"), "Bearer error=\"invalid_token\"");
    reply = ask_with("/life", "Authorization: Basic c2VjcmV0");
    ck_assert_str_eq(http_header(reply, "www-authenticate"), "Bearer");
    assert_reply_status(ask_with("/life", "Authorization: Bearer secret"), 200);
}
