/* Clients that crowd in, vanish or trickle. */
#include "tests/http/harness/fixture.h"

#include "server/base/machine.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CONNECTIONS = 1000, RESIDUE = 4 << 20, PATIENCE_ROUNDS = 300, ROUND_MILLISECONDS = 100 };

typedef struct {
    size_t descriptors;
    uint64_t resident;
} Footprint;

static Footprint footprint(void)
{
    return (Footprint){grove_descriptors(service()), grove_memory(service(), "VmRSS")};
}

static void assert_nothing_is_left(Footprint before)
{
    for (int round = 0;; round++) {
        Footprint now = footprint();
        if (now.descriptors == before.descriptors && now.resident < before.resident + RESIDUE)
            break;
        ck_assert_msg(round < PATIENCE_ROUNDS, "%zu descriptors and %ju bytes, from %zu and %ju",
                      now.descriptors, (uintmax_t)now.resident, before.descriptors,
                      (uintmax_t)before.resident);
        usleep(ROUND_MILLISECONDS * 1000);
    }
    http_await_metric(service(), "grove_memory_used_bytes", 0);
    double cpu = grove_cpu_seconds(service());
    sleep(1);
    ck_assert_double_lt(grove_cpu_seconds(service()) - cpu, 0.05);
}

HTTP_TEST(a_thousand_connections_are_all_served_and_leave_nothing)
{
    ck_assert_uint_gt(machine_raise_file_limit(), CONNECTIONS + 200);
    serve(WORDS("--max-memory", "256M", "--upload-timeout", "60"));
    Footprint before = footprint();
    HttpRequest tiny = workload_tiny();
    int wires[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++)
        wires[i] = wire_open(service());
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < CONNECTIONS; i++)
            wire_send(wires[i], &tiny);
        for (size_t i = 0; i < CONNECTIONS; i++)
            assert_reply_status(await_reply(wires[i], tiny), 200);
    }
    ck_assert_double_gt(http_metric(service(), "grove_connections"), CONNECTIONS);
    for (size_t i = 0; i < CONNECTIONS; i++)
        close(wires[i]);
    assert_nothing_is_left(before);
}

HTTP_TEST(clients_that_vanish_leave_nothing)
{
    serve(WORDS("--timeout", "1000", "--upload-timeout", "1000", "--workers", "2"));
    Footprint before = footprint();
    HttpRequest whole = {.target = "/life", .body = text_of(keep(workload_board(1500, 1)))};
    HttpRequest half = whole;
    half.headers[0] = "Content-Length: 9000000";
    const HttpRequest requests[] = {
        half, whole, workload_soup("/life/frames?rule=B2/S&generations=1e9"), workload_endless()};
    for (size_t kind = 0; kind < COUNT_OF(requests); kind++) {
        int wires[40];
        for (size_t i = 0; i < COUNT_OF(wires); i++)
            wires[i] = wire_start(service(), &requests[kind]);
        usleep(300000);
        for (size_t i = 0; i < COUNT_OF(wires); i++) {
            struct linger reset = {.l_onoff = i % 2}; /* Half of them leave without a goodbye. */
            setsockopt(wires[i], SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
            close(wires[i]);
        }
    }
    assert_nothing_is_left(before);
}

/* Returns whether the service answered or hung up before the trickle ran dry. */
static bool trickle(int wire)
{
    for (int round = 0; round < PATIENCE_ROUNDS; round++)
        if (wire_is_readable(wire, ROUND_MILLISECONDS) || !wire_write(wire, text_of("a")))
            return true;
    return false;
}

static const char *const openings[] = {"POST /", "POST /life HTTP/1.1\r\nX-Slow: "};

HTTP_TEST_EACH(trickled_headers_time_out, COUNT_OF(openings))
{
    serve(WORDS("--upload-timeout", "1"));
    int wire = wire_open(service());
    ck_assert(wire_write(wire, text_of(openings[_i])));
    ck_assert(trickle(wire));
}

HTTP_TEST(a_trickled_body_times_out_even_after_a_fast_start_and_is_then_cut_off)
{
    serve(WORDS("--upload-timeout", "1"));
    Footprint before = footprint();
    HttpRequest request = {.target = "/life",
                           .body = text_of(keep(workload_board(2000, 1))),
                           .headers = {"Content-Length: 9000000"}};
    int wire = wire_start(service(), &request);
    ck_assert(trickle(wire));
    assert_problem(await_reply(wire, request), 408, "upload-timeout", "1 s");
    assert_nothing_is_left(before);
}

HTTP_TEST(a_steady_upload_may_take_longer_than_the_timeout)
{
    serve(WORDS("--upload-timeout", "2"));
    HttpRequest request = {.target = "/life", .body = text_of(keep(workload_board(500, 1)))};
    int wire = wire_open(service());
    wire_send_head(wire, &request);
    for (size_t sent = 0, piece = 16000; sent < request.body.length; sent += piece) {
        piece = MIN(piece, request.body.length - sent);
        ck_assert(wire_write(wire, (Text){request.body.bytes + sent, piece}));
        usleep(ROUND_MILLISECONDS * 1000);
    }
    assert_reply_status(await_reply(wire, request), 200);
}

static const char *const long_replies[] = {"/life?topology=infinite&window=0,0,2500,2500",
                                           "/life/frames?generations=400"};

/* For the first seconds it reads far less than the buffers between the two ends hold. */
HTTP_TEST_EACH(a_slow_steady_reader_gets_its_whole_reply, COUNT_OF(long_replies))
{
    serve(WORDS("--idle-timeout", "1", "--upload-timeout", "1"));
    HttpRequest request = workload_soup(long_replies[_i]);
    request.headers[0] = "Connection: close";
    size_t whole = ask(request)->body.length, received = 0;
    int wire = wire_start(service(), &request);
    for (int round = 0; round < 35; round++) {
        char piece[4000];
        ck_assert_int_eq(recv(wire, piece, sizeof piece, MSG_WAITALL), sizeof piece);
        received += sizeof piece;
        usleep(ROUND_MILLISECONDS * 1000);
    }
    ck_assert_uint_gt(received + wire_drain(wire), whole);
    ck_assert_int_eq(http_metric(service(), "grove_problems_total{code=\"client-left\"}"), 0);
}

HTTP_TEST(health_is_answered_when_silent_connections_hold_every_slot)
{
    ck_assert_uint_gt(machine_raise_file_limit(), CONNECTIONS + 200);
    serve(WORDS("--max-connections", "10", "--upload-timeout", "1000", "--idle-timeout", "1000"));
    HttpRequest tiny = workload_tiny();
    int within_limit = wire_start(service(), &tiny);
    assert_reply_status(await_reply(within_limit, tiny), 200);
    for (int i = 0; i < CONNECTIONS / 2; i++)
        wire_write(wire_open(service()), text_of(i % 2 ? "" : "GET /"));
    assert_reply_status(get("/healthz"), 200);
    assert_problem(ask(tiny), 503, "busy", "--max-connections");
    wire_send(within_limit, &tiny);
    assert_reply_status(await_reply(within_limit, tiny), 200);
}

HTTP_TEST(a_burst_does_not_pass_the_cap_on_connections)
{
    enum { CAP = 10 + 128 };
    ck_assert_uint_gt(machine_raise_file_limit(), 2 * CONNECTIONS + 200);
    serve(WORDS("--max-connections", "10", "--upload-timeout", "1000"));
    size_t before = grove_descriptors(service()), most = 0;
    kill(service()->pid, SIGSTOP);
    for (int i = 0; i < 2 * CONNECTIONS; i++)
        wire_open(service());
    kill(service()->pid, SIGCONT);
    for (int round = 0; round < 500 || most < CAP - 10; round++, usleep(1000)) {
        size_t open = grove_descriptors(service()) - before;
        most = MAX(most, open);
    }
    /* The library closes a socket just after it reports its end, on each of up to 16 threads. */
    ck_assert_uint_le(most, CAP + 16);
}

HTTP_TEST(a_reply_or_a_stream_that_is_never_read_is_given_up)
{
    serve(WORDS("--idle-timeout", "1", "--upload-timeout", "1"));
    Footprint before = footprint();
    HttpRequest requests[] = {workload_soup("/life?topology=infinite&window=0,0,4000,4000"),
                              workload_soup("/life/frames?rule=B2/S&generations=1e9")};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        ck_assert(wire_is_readable(wire_start(service(), &requests[i]), 30000));
    assert_nothing_is_left(before);
    ck_assert_int_eq(http_metric(service(), "grove_problems_total{code=\"client-left\"}"), 2);
}
