/* The corners of HTTP itself. */
#include "tests/http/harness/fixture.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

/* All that comes until the service closes its side. */
static const char *read_to_end(int wire)
{
    char *text = keep(calloc(1, 4096));
    ck_assert_int_gt(recv(wire, text, 4095, MSG_WAITALL), 0);
    return text;
}

HTTP_TEST(a_target_may_be_a_whole_url)
{
    assert_reply_status(post("http://localhost:8080/life?generations=2", "[[1]]"), 200);
    assert_reply_status(get("HTTPS://localhost/healthz"), 200);
    assert_contains(http_header(get("http://localhost"), "content-type"), "text/html");
    assert_problem(get("http://localhost/nothing"), 404, "not-found", "'/nothing'");
}

HTTP_TEST(an_early_refusal_is_dated)
{
    const HttpReply *reply = post("/nothing", "[[1]]");
    struct tm parts = {0};
    ck_assert_pstr_eq(strptime(http_header(reply, "date"), "%a, %d %b %Y %T GMT", &parts), "");
    ck_assert_int_lt(llabs(timegm(&parts) - time(NULL)), 600);
}

static const char *const head_targets[] = {"/nothing", "/healthz"};

HTTP_TEST_EACH(a_refused_head_gets_no_body, COUNT_OF(head_targets))
{
    HttpRequest request = {.method = "HEAD", .target = head_targets[_i], .body = text_of("x")};
    const char *reply = read_to_end(wire_start(service(), &request));
    assert_contains(reply, "HTTP/1.1 40");
    ck_assert_str_eq(strstr(reply, "\r\n\r\n"), "\r\n\r\n");
}

HTTP_TEST(a_client_that_sends_expect_but_does_not_wait_still_hears_the_refusal)
{
    serve(WORDS("--max-body", "100K", "--upload-timeout", "1000"));
    HttpRequest request = {.target = "/life",
                           .body = text_of(keep(workload_board(3000, 1))),
                           .headers = {"Expect: 100-continue"}};
    int wire = wire_start(service(), &request);
    assert_problem(await_reply(wire, request), 413, "body-limit", "100K");
    ck_assert_int_eq(wire_drain(wire), 0);
    close(wire);
    http_await_metric(service(), "grove_problems_total{code=\"body-limit\"}", 1);
}

HTTP_TEST(a_refused_client_that_neither_sends_nor_leaves_holds_up_no_shutdown)
{
    serve(WORDS("--upload-timeout", "1000"));
    HttpRequest request = {.target = "/nothing",
                           .body = text_of(""),
                           .headers = {"Expect: 100-continue", "Content-Length: 5"}};
    assert_reply_status(await_reply(wire_start(service(), &request), request), 404);
    grove_stop(service());
}

static const char *const long_headers[] = {"X-Long: ", "Cookie: a="};

HTTP_TEST_EACH(headers_may_be_as_long_as_documented, COUNT_OF(long_headers))
{
    enum { DOCUMENTED_LENGTH = 60 << 10 };
    bool counts_twice = long_headers[_i][0] == 'C' && strverscmp(MHD_get_version(), "1.0.1") > 0;
    char *header = keep(calloc(1, DOCUMENTED_LENGTH + 1));
    memset(header, 'x', counts_twice ? DOCUMENTED_LENGTH / 2 : DOCUMENTED_LENGTH);
    memcpy(header, long_headers[_i], strlen(long_headers[_i]));
    HttpRequest request = {
        .target = "/life", .body = text_of(keep(workload_board(300, 1))), .headers = {header}};
    assert_reply_status(await_reply(wire_start(service(), &request), request), 200);
}

static char *repeated(const char *start, const char *piece, size_t count)
{
    char *text = keep(malloc(strlen(start) + count * strlen(piece) + 1)),
         *end = stpcpy(text, start);
    while (count--)
        end = stpcpy(end, piece);
    return text;
}

HTTP_TEST(a_url_may_be_all_parameters)
{
    HttpRequest request = {.target = repeated("/oranges?", "sources=0:0&", 5100),
                           .body = text_of("[[1,1]]")};
    assert_contains(await_reply(wire_start(service(), &request), request)->body.bytes,
                    "{\"minutes\":1,");
    request.target = repeated("/oranges?", "a&", 30000);
    assert_problem(await_reply(wire_start(service(), &request), request), 422, "invalid", "'a'");
    request.target = repeated("/oranges?", "sources=0:0&", 5300);
    assert_problem(await_reply(wire_start(service(), &request), request), 400, "malformed", "62K");
}

HTTP_TEST(a_query_is_decoded_as_a_form_is)
{
    assert_reply_status(get("/life?&patter%6E=gosper+glider%20gun&&comments&"), 200);
    assert_problem(get("/life?pattern=glider&rule=a%2Bb=c%26d%"), 422, "unsupported", "a+b=c&d%");
    assert_reply_status(post("/life?", "[[1]]"), 200);
}

static const struct {
    const char *start, *piece;
    size_t least, most, step;
} growing_heads[] = {
    {"X-Long: ", "x", 61 << 10, (64 << 10) - 700, 37},
    {"X: a", "\r\nX: a", 850, 910, 1},
};

/* With no answer, a proxy would try the next replica, and then invite its client to try again. */
HTTP_TEST_EACH(a_head_near_the_limit_always_gets_an_answer, COUNT_OF(growing_heads))
{
    int answers = 0, refusals = 0;
    for (size_t count = growing_heads[_i].least; count < growing_heads[_i].most;
         count += growing_heads[_i].step) {
        int wire = wire_open(service());
        wire_write(wire, text_of("GET /life/frames?pattern=acorn&generations=300 HTTP/1.1\r\nHost: "
                                 "a\r\nOrigin: http://a.example\r\n"));
        wire_write(wire,
                   text_of(repeated(growing_heads[_i].start, growing_heads[_i].piece, count)));
        wire_write(wire, text_of("\r\n\r\n"));
        char status[sizeof "HTTP/1.1 200"] = "";
        ck_assert_msg(recv(wire, status, sizeof status - 1, MSG_WAITALL) > 0, "none at %zu", count);
        answers += strcmp(status, "HTTP/1.1 200") == 0;
        refusals += text_starts_with(text_of(status), "HTTP/1.1 4");
        close(wire);
    }
    ck_assert(answers && refusals);
}

/* libmicrohttpd takes the space off from version 1.0. */
HTTP_TEST(a_space_after_chunked_is_answered_at_once)
{
    serve(WORDS("--upload-timeout", "1000"));
    HttpRequest request = {.target = "/life",
                           .body = text_of("5\r\n[[1]]\r\n0\r\n\r\n"),
                           .headers = {"Transfer-Encoding: chunked "}};
    long status = await_reply(wire_start(service(), &request), request)->status;
    ck_assert(status == 200 || status == 400);
}

HTTP_TEST(the_log_keeps_the_method_and_path_of_a_request_that_breaks_http)
{
    int log = serve(WORDS("--log", "text"))->log;
    HttpRequest request = {
        .target = "/life", .body = text_of("zz\r\n"), .headers = {"Transfer-Encoding: chunked"}};
    wire_drain(wire_start(service(), &request));
    grove_stop(service());
    assert_contains(keep(grove_read(log)), " POST /life 499 client-left ");
}

static const char *const last_words[] = {
    "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n",
    "GET /hea",
    "POST /life HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n[[1",
};

HTTP_TEST_EACH(an_end_that_comes_with_the_last_bytes_is_noticed, COUNT_OF(last_words))
{
    serve(WORDS("--upload-timeout", "1000", "--idle-timeout", "1000"));
    int wire = wire_open(service());
    ck_assert_int_gt(send(wire, last_words[_i], strlen(last_words[_i]), MSG_MORE), 0);
    shutdown(wire, SHUT_WR);
    wire_drain(wire);
    http_await_metric(service(), "grove_connections", 1);
}
