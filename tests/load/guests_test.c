/* Guests fill each of their shares in turn, and a caller with a token still gets its answer. */
#include "tests/http/harness/fixture.h"

#include <unistd.h>

#define TOKEN "Authorization: Bearer secret"
#define WITH_GUESTS \
    "GROVE_TOKEN=secret", "--timeout=1000", "--guest-timeout=1000", "--upload-timeout=1000"

enum { MEGA = 1 << 20 };

static HttpRequest with_token(HttpRequest request)
{
    request.headers[0] = TOKEN;
    return request;
}

static HttpRequest board_request(size_t side)
{
    return (HttpRequest){.target = "/life", .body = text_of(keep(workload_board(side, 1)))};
}

/* Far longer than a trial, so it needs a place of its own. */
static void assert_long_work_passes(void)
{
    HttpRequest request = workload_soup("/life?rule=B2/S&generations=200000&output=summary");
    assert_reply_status(ask(with_token(request)), 200);
}

static void assert_share_is_full(const HttpReply *reply)
{
    assert_problem(reply, 503, "busy", "token");
    ck_assert_str_eq(http_string(reply, "cause"), "guest-share-in-use");
}

static double memory_used(void)
{
    return http_metric(service(), "grove_memory_used_bytes");
}

HTTP_TEST(guests_fill_half_of_the_queue)
{
    serve(WORDS(WITH_GUESTS, "--workers=2", "--queue=6"));
    HttpRequest endless = workload_endless();
    for (int i = 0; i < 4; i++)
        wire_start(service(), &endless);
    http_await_metric(service(), "grove_queue_length", 2);
    assert_share_is_full(ask(endless));

    HttpRequest trusted = with_token(endless);
    for (int i = 0; i < 3; i++)
        wire_start(service(), &trusted);
    http_await_metric(service(), "grove_queue_length", 5);
    assert_long_work_passes();
}

HTTP_TEST(guests_streams_leave_threads_for_a_stream_with_a_token)
{
    serve(WORDS(WITH_GUESTS, "--workers=1", "--queue=1000", "--max-memory=1G"));
    HttpRequest stream = workload_soup(
        "/life/frames?rule=B2/S&topology=torus&generations=1e15&every=1e14&output=summary");
    for (int i = 0; i < 300; i++)
        wire_start(service(), &stream);
    http_await_metric(service(), "grove_queue_length", 299);
    const HttpReply *reply = ask(with_token(workload_soup("/life/frames?generations=300")));
    assert_contains(reply->body.bytes, "{\"done\":true}");
}

HTTP_TEST(guests_fill_half_of_the_connections)
{
    serve(WORDS(WITH_GUESTS, "--max-connections=20", "--idle-timeout=1000"));
    HttpRequest tiny = workload_tiny(), trusted = with_token(tiny);
    for (int i = 0; i < 10; i++)
        assert_reply_status(await_reply(wire_start(service(), &tiny), tiny), 200);
    assert_share_is_full(ask(tiny));
    assert_reply_status(get("/healthz"), 200);
    assert_reply_status(ask((HttpRequest){.method = "OPTIONS", .target = "/life"}), 204);
    for (int i = 0; i < 8; i++)
        assert_reply_status(await_reply(wire_start(service(), &trusted), trusted), 200);
}

HTTP_TEST(guests_stalled_uploads_leave_room_for_an_upload_with_a_token)
{
    serve(WORDS(WITH_GUESTS, "--max-memory=64M"));
    HttpRequest stalled = board_request(990);
    stalled.headers[0] = "Content-Length: 2000000";
    for (int i = 0; i < 8; i++)
        wire_start(service(), &stalled);
    while (memory_used() < 8 * (double)stalled.body.length)
        usleep(10000);
    assert_share_is_full(ask(board_request(990)));
    assert_reply_status(ask(with_token(board_request(2500))), 200);
}

static const char *const hoards[] = {"/life?topology=infinite&window=0,0,1800,1800",
                                     "/life/frames?topology=infinite&window=0,0,1000,1000"};

HTTP_TEST_EACH(guests_unread_replies_give_way_to_work_that_needs_their_memory, COUNT_OF(hoards))
{
    serve(WORDS(WITH_GUESTS, "--max-memory=192M", "--idle-timeout=1000"));
    HttpRequest hoard = workload_soup(hoards[_i]);
    for (int i = 0; i < 40; i++)
        ck_assert(wire_is_readable(wire_start(service(), &hoard), 30000));
    while (http_metric(service(), "grove_workers_busy") > 0)
        usleep(10000);
    ck_assert_double_gt(memory_used(), 70 * MEGA);
    ck_assert_double_le(memory_used(), 96 * MEGA);

    HttpRequest large = workload_soup("/life?topology=infinite&window=0,0,8000,8000");
    const HttpReply *reply = ask(with_token(large));
    assert_reply_status(reply, 200);
    ck_assert_uint_gt(reply->body.length, 120 * MEGA);
}
