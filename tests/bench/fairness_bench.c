/* What other clients cost a request: endless jobs, guests, and idle connections. */
#include "server/base/machine.h"
#include "tests/bench/bench.h"
#include "tests/http/harness/client.h"
#include "tests/http/harness/wire.h"
#include "tests/http/harness/workload.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { GUEST_PLACES = 33, GUEST_STREAMS = 200 }; /* Half of two workers and their usual queue. */
enum { WORKERS = 2, SAMPLES = 9, IDLE_CONNECTIONS = 4000, ROUNDS = 5, REQUESTS_A_ROUND = 1500 };

static void require_success(const HttpRequest *request, HttpReply reply)
{
    if (reply.status != 200)
        bench_fail("%s gave %ld: %.200s", request->target, reply.status, reply.body.bytes);
    http_reply_free(&reply);
}

typedef struct {
    double median, worst;
} Latency;

/* The reply is not parsed, which would take longer than the service does. */
static void fetch(const Grove *grove, HttpRequest request)
{
    request.headers[0] = "Connection: close";
    request.headers[1] = "Authorization: Bearer secret"; /* A service without a token ignores it. */
    int wire = wire_start(grove, &request);
    char status[sizeof "HTTP/1.1 200"] = "";
    if (recv(wire, status, sizeof status - 1, MSG_WAITALL) < 0 || !strstr(status, " 200"))
        bench_fail("%s gave '%s'", request.target, status);
    wire_drain(wire);
    close(wire);
}

static Latency milliseconds_for(const Grove *grove, const HttpRequest *request)
{
    double times[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        double start = bench_seconds();
        fetch(grove, *request);
        times[i] = 1000 * (bench_seconds() - start);
        usleep(3000);
    }
    bench_sort(times, SAMPLES);
    return (Latency){times[SAMPLES / 2], times[SAMPLES - 1]};
}

static void start_endless_jobs(const Grove *grove)
{
    HttpRequest endless = {.target = "/life?generations=1e9&output=summary&rule=B2/S",
                           .body = text_of("2o$2o!")};
    for (int i = 0; i < 2 * WORKERS; i++)
        wire_start(grove, &endless);
    http_await_metric(grove, "grove_queue_length", WORKERS);
}

/* Endless streams, and then endless jobs in every place that guests may have. */
static void start_guests(const Grove *grove)
{
    HttpRequest
        endless = workload_endless(),
        stream = workload_soup(
            "/life/frames?rule=B2/S&topology=torus&generations=1e15&every=1e14&output=summary");
    for (int i = 0; i < GUEST_STREAMS; i++)
        wire_is_readable(wire_start(grove, &stream), 10000);
    for (int i = 0; i < GUEST_PLACES; i++)
        wire_start(grove, &endless);
    http_await_metric(grove, "grove_queue_length", GUEST_STREAMS + GUEST_PLACES - WORKERS);
    HttpReply refusal = http_send(grove, endless);
    if (strcmp(http_string(&refusal, "cause"), "guest-share-in-use") != 0)
        bench_fail("the guests' share is not full");
    http_reply_free(&refusal);
}

static void beside_others(const char *const *words, void (*start_others)(const Grove *grove))
{
    char *medium = workload_board(400, 1), *large = workload_board(2048, 1);
    const struct {
        const char *work;
        HttpRequest request;
    } rows[] = {
        {"A PNG", workload_soup("/life?output=png&scale=8")},
        {"A 400^2 board", {.target = "/life", .body = text_of(medium)}},
        {"/oranges, 2048^2", {.target = "/oranges", .body = text_of(large)}},
        {"A gun at 10^18",
         {.target = "/life?pattern=gosper+glider+gun&generations=1e18&output=summary"}},
        {"A stream of boards", workload_soup("/life/frames?generations=1000")},
        {"A stream of summaries",
         workload_soup("/life/frames?rule=B2/S&generations=1e5&every=100&output=summary")},
        {"2048^2 for 1,000 generations",
         {.target = "/life?generations=1000&output=summary", .body = text_of(large)}},
    };
    Grove grove = grove_start(words);
    double alone[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        alone[i] = milliseconds_for(&grove, &rows[i].request).median;

    start_others(&grove);
    double waiting = http_metric(&grove, "grove_queue_length");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Latency beside = milliseconds_for(&grove, &rows[i].request);
        bench_report((BenchResult){rows[i].work, 100 * beside.worst / (4 * alone[i] + 50),
                                   "% of 4t + 50 ms", AT_MOST, 100},
                     "t = %.1f ms; median %.1f, worst %.1f", alone[i], beside.median, beside.worst);
    }
    if (http_metric(&grove, "grove_queue_length") < waiting)
        bench_fail("an endless job ended");
    grove_stop(&grove);
    free(medium);
    free(large);
}

/* One request at a time, so that each pays for a whole wake-up. */
static double cpu_seconds_for_round(const Grove *grove, const HttpRequest *request)
{
    int wire = wire_open(grove);
    double before = grove_cpu_seconds(grove);
    for (int i = 0; i < REQUESTS_A_ROUND; i++) {
        wire_send(wire, request);
        require_success(request, wire_reply(wire, request));
    }
    close(wire);
    return grove_cpu_seconds(grove) - before;
}

static void beside_idle_connections(void)
{
    if (machine_raise_file_limit() < IDLE_CONNECTIONS + 300)
        bench_fail("the limit on open files is too low for %d connections", IDLE_CONNECTIONS);
    const char *const *words = WORDS("--max-connections", "8192", "--idle-timeout", "1000");
    Grove quiet = grove_start(words), crowded = grove_start(words);
    char *board = workload_board(25, 1);
    HttpRequest request = {.target = "/life", .body = text_of(board)};
    for (int i = 0; i < IDLE_CONNECTIONS; i++)
        require_success(&request, wire_reply(wire_start(&crowded, &request), &request));

    double alone = 0, beside = 0, to_microseconds = 1e6 / (ROUNDS * REQUESTS_A_ROUND);
    for (int round = 0; round < ROUNDS; round++) {
        alone += cpu_seconds_for_round(&quiet, &request);
        beside += cpu_seconds_for_round(&crowded, &request);
    }
    if (http_metric(&crowded, "grove_connections") < IDLE_CONNECTIONS)
        bench_fail("the idle connections were closed");
    bench_report(
        (BenchResult){"CPU for 25^2, 4,000 idle", beside / alone, "x with none", AT_MOST, 1.5},
        "%.1f against %.1f us", beside * to_microseconds, alone * to_microseconds);
    free(board);
    grove_stop(&quiet);
    grove_stop(&crowded);
}

int main(void)
{
    bench_heading("A request beside four endless jobs on two workers, at worst");
    beside_others(WORDS("--workers=2", "--timeout=1000"), start_endless_jobs);
    bench_heading("A request with the token beside guests who fill their share, at worst");
    beside_others(
        WORDS("GROVE_TOKEN=secret", "--workers=2", "--timeout=1000", "--guest-timeout=1000"),
        start_guests);
    bench_heading("A request beside idle connections");
    beside_idle_connections();
    return EXIT_SUCCESS;
}
