#include "tests/http/harness/fixture.h"

#include <signal.h>
#include <unistd.h>

/* Returns once the service has stopped listening. */
static void ask_to_stop(int signal)
{
    kill(service()->pid, signal);
    for (int wire; (wire = wire_try_open(service())) >= 0; usleep(1000))
        close(wire);
}

/* The 100 Continue shows that the service has begun the request. */
static int start_upload(HttpRequest request)
{
    request.headers[0] = "Expect: 100-continue";
    int wire = wire_open(service());
    wire_send_head(wire, &request);
    char interim[64];
    ck_assert_int_eq(read(wire, interim, sizeof interim), strlen("HTTP/1.1 100 Continue\r\n\r\n"));
    return wire;
}

static const int signals[] = {SIGTERM, SIGINT};

HTTP_TEST_EACH(work_in_flight_finishes_and_new_work_is_refused, COUNT_OF(signals))
{
    serve(WORDS("--grace", "1000"));
    HttpRequest tiny = workload_tiny(), health = {.target = "/healthz"};
    HttpRequest heavy = workload_soup("/life?rule=B2/S&generations=3000&output=summary");
    int kept_alive[] = {wire_start(service(), &tiny), wire_start(service(), &tiny)};
    for (size_t i = 0; i < COUNT_OF(kept_alive); i++)
        assert_reply_status(await_reply(kept_alive[i], tiny), 200);
    int in_flight = start_upload(heavy);

    ask_to_stop(signals[_i]);
    wire_send(kept_alive[0], &tiny);
    assert_problem(await_reply(kept_alive[0], tiny), 503, "shutting-down", "again");
    close(kept_alive[0]);
    wire_send(kept_alive[1], &health);
    assert_problem(await_reply(kept_alive[1], health), 503, "shutting-down", "again");

    ck_assert(wire_write(in_flight, heavy.body));
    const HttpReply *reply = await_reply(in_flight, heavy);
    assert_reply_status(reply, 200);
    ck_assert_str_eq(http_header(reply, "connection"), "close");
    ck_assert_int_eq(grove_wait(service()), 0);
}

HTTP_TEST(after_the_grace_time_the_rest_is_answered)
{
    serve(WORDS("--grace", "0.2", "--workers", "1"));
    HttpRequest endless = workload_endless();
    int wires[] = {occupy_workers(1), wire_start(service(), &endless), start_upload(endless)};
    http_await_metric(service(), "grove_queue_length", 1);
    ask_to_stop(SIGTERM);
    for (size_t i = 0; i < COUNT_OF(wires); i++) {
        assert_problem(await_reply(wires[i], endless), 503, "shutting-down", "again");
        close(wires[i]);
    }
    ck_assert_int_eq(grove_wait(service()), 0);
}

HTTP_TEST(a_second_signal_cuts_the_grace_time_short)
{
    serve(WORDS("--grace", "1000", "--timeout", "1000"));
    int wire = occupy_workers(1);
    ask_to_stop(SIGINT);
    kill(service()->pid, SIGINT);
    assert_problem(await_reply(wire, workload_endless()), 503, "shutting-down", "again");
    ck_assert_int_eq(grove_wait(service()), 0);
}

HTTP_TEST(neither_idle_connections_nor_an_unread_stream_hold_it_up)
{
    HttpRequest frames = workload_soup("/life/frames?rule=B2/S&generations=1e9");
    int idle = wire_open(service());
    ck_assert(wire_is_readable(wire_start(service(), &frames), 30000));
    ask_to_stop(SIGTERM);
    ck_assert_int_eq(grove_wait(service()), 0);
    ck_assert_int_eq(wire_drain(idle), 0);
}
