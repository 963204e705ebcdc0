/* Who may call: CORS, tokens and guests. */
#include "tests/http/harness/fixture.h"

#include "server/runtime/routes.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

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

/* The token file */

typedef struct {
    char setting[64];
    char *path;
} TokenFile;

static void write_tokens(const TokenFile *file, Text content)
{
    FILE *out = fopen(file->path, "we");
    ck_assert_ptr_nonnull(out);
    ck_assert_uint_eq(fwrite(content.bytes, 1, content.length, out), content.length);
    fclose(out);
}

static void create_tokens(TokenFile *file, Text content)
{
    strcpy(file->setting, "GROVE_TOKEN_FILE=/tmp/grove-tokens-XXXXXX");
    file->path = strchr(file->setting, '=') + 1;
    close(mkstemp(file->path));
    write_tokens(file, content);
}

static long status_with(const char *token)
{
    char header[80];
    snprintf(header, sizeof header, "Authorization: Bearer %s", token);
    return ask_with("/life", header)->status;
}

static void hang_up_and_await(const char *notice)
{
    kill(service()->pid, SIGHUP);
    while (!strstr(keep(grove_read(service()->log)), notice))
        usleep(10000);
}

static const char *const token_files[] = {
    "one\ntwo\n",
    "one\r\ntwo",
    "\xEF\xBB\xBFone\n\n  two\t\n\n",
    "#staging\none\n# for the blog\ntwo\n",
};

HTTP_TEST_EACH(each_line_of_the_file_is_a_token_beside_the_variable, COUNT_OF(token_files))
{
    TokenFile file;
    create_tokens(&file, text_of(token_files[_i]));
    serve(WORDS(file.setting, "GROVE_TOKEN=three"));
    unlink(file.path);
    const char *right[] = {"one", "two", "three"}, *wrong[] = {"", "on", "onetwo", "#staging"};
    for (size_t i = 0; i < COUNT_OF(right); i++)
        ck_assert_int_eq(status_with(right[i]), 200);
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_int_eq(status_with(wrong[i]), 401);
    assert_reply_status(ask_with("/life", NULL), 401);
}

static const struct {
    Text content;
    const char *message;
} bad_token_files[] = {
    {{NULL, 0}, "Cannot read GROVE_TOKEN_FILE: No such file"},
    {{"", 0}, "holds no token"},
    {{"\n# a\n", 5}, "holds no token"},
    {{"a\nsecret # mine", 15}, "Line 2 of GROVE_TOKEN_FILE"},
    {{"\xFF\xFEo\0k\0", 6}, "Line 1 of GROVE_TOKEN_FILE"},
};

HTTP_TEST_EACH(a_bad_token_file_changes_nothing_later_and_stops_a_start, COUNT_OF(bad_token_files))
{
    TokenFile file;
    create_tokens(&file, text_of("old"));
    serve(WORDS(file.setting, "--log", "json"));
    if (bad_token_files[_i].content.bytes)
        write_tokens(&file, bad_token_files[_i].content);
    else
        unlink(file.path);
    hang_up_and_await(bad_token_files[_i].message);
    ck_assert_int_eq(status_with("old"), 200);
    ck_assert_int_eq(status_with("a"), 401);

    Grove other = grove_spawn(WORDS(file.setting, "--port", "0"));
    ck_assert_int_eq(grove_wait(&other), 2);
    const char *log = keep(grove_read(other.log));
    assert_contains(log, bad_token_files[_i].message);
    ck_assert_ptr_null(strstr(log, "secret"));
    unlink(file.path);
}

HTTP_TEST(sighup_replaces_the_tokens)
{
    TokenFile file;
    create_tokens(&file, text_of("old\nkept\n"));
    serve(WORDS(file.setting, "--log", "text"));
    write_tokens(&file, text_of("kept\nnew\n"));
    ck_assert_int_eq(status_with("new"), 401);
    hang_up_and_await("read again");
    unlink(file.path);
    ck_assert_int_eq(status_with("old"), 401);
    ck_assert_int_eq(status_with("kept"), 200);
    ck_assert_int_eq(status_with("new"), 200);
}

HTTP_TEST(sighup_without_a_token_file_disturbs_no_work)
{
    serve(WORDS("--log", "text", "--timeout", "1000"));
    int wire = occupy_workers(1);
    hang_up_and_await("changes nothing");
    assert_reply_status(ask_with("/life", NULL), 200);
    ck_assert(!wire_is_readable(wire, 0));
}

/* Guests */

#define TOKEN "Authorization: Bearer secret"

HTTP_TEST(a_guest_is_let_in_but_a_wrong_token_is_not)
{
    serve(WORDS("GROVE_TOKEN=secret", "--guest-timeout", "5"));
    assert_contains(keep(grove_read(service()->output)), " takes a token or guests ");
    HttpRequest link = {.target = "/life?pattern=glider"};
    assert_contains(http_header(ask(link), "cache-control"), "public");
    link.headers[0] = TOKEN;
    assert_contains(http_header(ask(link), "cache-control"), "private");
    assert_problem(ask_with("/life", "Authorization: Bearer other"), 401, "unauthorized", "wrong");
    assert_reply_status(ask_with("/life", "Authorization: Basic c2VjcmV0"), 401);
}

static const struct {
    const char *flag, *target;
    size_t side;
    long status;
    const char *code, *words;
} guest_limits[] = {
    {"--max-body=160K", "/life", 100, 413, "body-limit", "10K"},
    {"--max-reply=160K", "/life", 100, 422, "output-limit", "token, a reply may take 10K."},
    {"--max-memory=32M", "/life?topology=infinite&window=0,0,1500,1500", 3, 422, "memory-limit",
     "2M of memory. That is a guest's limit"},
    {"--guest-timeout=0.001", "/life?rule=B2/S&generations=20000&output=summary", 300, 422,
     "time-limit", "0.001 s"},
};

HTTP_TEST_EACH(a_guest_meets_limits_that_a_token_does_not, COUNT_OF(guest_limits))
{
    serve(WORDS("GROVE_TOKEN=secret", "GROVE_GUEST_TIMEOUT=20", guest_limits[_i].flag));
    HttpRequest request = {.target = guest_limits[_i].target,
                           .body = text_of(keep(workload_board(guest_limits[_i].side, 1)))};
    assert_problem(ask(request), guest_limits[_i].status, guest_limits[_i].code,
                   guest_limits[_i].words);
    request.headers[0] = TOKEN;
    assert_reply_status(ask(request), 200);
}

HTTP_TEST(a_guest_s_stream_ends_at_the_guest_s_time)
{
    serve(WORDS("GROVE_TOKEN=secret", "--guest-timeout", "0.1", "--timeout", "1000"));
    const HttpReply *reply = ask(workload_soup(
        "/life/frames?rule=B2/S&topology=torus&generations=1e15&every=1e14&output=summary"));
    assert_contains(reply->body.bytes, "\"cause\":\"guest-limit\"");
}

HTTP_TEST(a_refused_caller_holds_no_memory)
{
    serve(WORDS("GROVE_TOKEN=secret", "--upload-timeout", "1000"));
    HttpRequest stalled = {
        .target = "/life?a&b&c", .body = text_of("[["), .headers = {"Content-Length: 9"}};
    assert_reply_status(await_reply(wire_start(service(), &stalled), stalled), 401);
    ck_assert_double_eq(http_metric(service(), "grove_memory_used_bytes"), 0);
}
