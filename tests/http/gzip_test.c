#include "tests/http/harness/fixture.h"

#include "server/base/gzip.h"
#include "server/runtime/assets.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <stdlib.h>

static Text gzipped(Text plain)
{
    Buffer packed = {0};
    assert_ok(test_job(), gzip_pack(test_job(), plain, &packed));
    Text copy = {memcpy(keep(malloc(packed.length)), packed.bytes, packed.length), packed.length};
    buffer_free(test_job(), &packed);
    return copy;
}

static const HttpReply *post_with(Text body, const char *header)
{
    return ask((HttpRequest){.target = "/life", .body = body, .headers = {header}});
}

static const size_t sides[] = {5, 400, 1000}; /* At once; on a worker after a try; on a worker. */

HTTP_TEST_EACH(a_body_may_be_gzipped_once_or_twice_with_or_without_a_label, COUNT_OF(sides))
{
    Text board = text_of(keep(workload_board(sides[_i], 1))), once = gzipped(board);
    const HttpReply *plain = post_with(board, NULL);
    assert_reply_status(plain, 200);
    ck_assert(text_equals(post_with(once, NULL)->body, plain->body.bytes));
    ck_assert(text_equals(post_with(once, "Content-Encoding: gzip")->body, plain->body.bytes));
    ck_assert(
        text_equals(post_with(gzipped(once), "Content-Encoding: gzip")->body, plain->body.bytes));
}

HTTP_TEST(a_body_that_cannot_be_unpacked_is_refused)
{
    Text board = workload_tiny().body, once = gzipped(board);
    assert_problem(post_with((Text){once.bytes, once.length - 1}, NULL), 400, "malformed",
                   "cut short");
    assert_problem(post_with(board, "Content-Encoding: gzip"), 400, "malformed", "not gzip");
    assert_problem(post_with(gzipped(gzipped(once)), NULL), 422, "unsupported", "twice");
    assert_reply_status(post_with(board, "Content-Encoding: identity"), 200);
}

HTTP_TEST(an_unknown_encoding_is_415_and_counts_with_the_other_unsupported_requests)
{
    const HttpReply *reply = post_with(workload_tiny().body, "Content-Encoding: gzip, br");
    assert_problem(reply, 415, "unsupported", "'br'");
    ck_assert_str_eq(http_header(reply, "accept-encoding"), "gzip");
    const char *series = "grove_problems_total{code=\"unsupported\"}";
    http_await_metric(service(), series, 1);
    ck_assert_ptr_null(strstr(strstr(get("/metrics")->body.bytes, series) + 1, series));
}

HTTP_TEST(max_body_holds_after_gunzip)
{
    enum { LIMIT = 1 << 20 };
    serve(WORDS("--max-body", "1M"));
    char *padded = memset(keep(malloc(LIMIT + 1)), ' ', LIMIT + 1);
    *stpcpy(padded, "[[1]]") = ' ';
    assert_reply_status(post_with(gzipped((Text){padded, LIMIT}), NULL), 200);
    Text over = gzipped((Text){padded, LIMIT + 1});
    assert_problem(post_with(over, NULL), 413, "body-limit", "--max-body");
    assert_problem(post_with(gzipped(over), NULL), 413, "body-limit", "--max-body");
}

HTTP_TEST(a_large_reply_is_gzipped_for_those_who_accept_it)
{
    HttpRequest request = workload_soup("/life");
    const HttpReply *plain = ask(request);
    ck_assert_str_eq(http_header(plain, "content-encoding"), "");

    request.accept_gzip = true;
    const HttpReply *packed = ask(request);
    ck_assert_str_eq(http_header(packed, "content-encoding"), "gzip");
    assert_contains(http_header(packed, "vary"), "Accept-Encoding");
    ck_assert_int_lt(strtol(http_header(packed, "content-length"), NULL, 10),
                     plain->body.length / 4);
    ck_assert(text_equals(packed->body, plain->body.bytes));

    request.target = "/life?output=summary";
    ck_assert_str_eq(http_header(ask(request), "content-encoding"), "");
}

HTTP_TEST(every_built_in_file_is_gzipped_for_those_who_accept_it)
{
    for (const Asset *asset = assets; asset->name; asset++) {
        char target[200];
        snprintf(target, sizeof target, "/%s", asset->name);
        for (int accepted = 0; accepted < 2; accepted++) {
            const HttpReply *reply = ask((HttpRequest){.target = target, .accept_gzip = accepted});
            ck_assert_str_eq(http_header(reply, "content-encoding"), accepted ? "gzip" : "");
            assert_contains(http_header(reply, "vary"), "Accept-Encoding");
            ck_assert_uint_eq(reply->body.length, asset->content.length);
            ck_assert_mem_eq(reply->body.bytes, asset->content.bytes, asset->content.length);
        }
    }
}
