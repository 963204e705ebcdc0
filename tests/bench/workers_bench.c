/* A dense run in the real service, by its Server-Timing: on one worker and on two. */
#include "tests/bench/bench.h"
#include "tests/http/harness/client.h"
#include "tests/http/harness/crowd.h"
#include "tests/http/harness/workload.h"

#include <stdlib.h>
#include <string.h>

/* Both sides take turns, so that a change in the machine's speed falls on each alike. */
enum { ROUNDS = 20, SIDE = 2048, CLIENTS = 4, REQUESTS_A_CLIENT = 5 };

typedef struct {
    HttpRequest request;
    json_int_t population; /* The first reply's, which all others must repeat. */
    const Grove *services[2];
} Load;

static json_int_t population_of(const HttpReply *reply)
{
    if (reply->status != 200)
        bench_fail("the service answered %s", reply->body.bytes);
    return json_integer_value(json_object_get(reply->json, "population"));
}

static double compute_milliseconds(const Load *load, const Grove *grove)
{
    static const char label[] = "compute;dur=";
    HttpReply reply = http_send(grove, load->request);
    const char *timing = strstr(http_header(&reply, "server-timing"), label);
    if (population_of(&reply) != load->population || !timing)
        bench_fail("a reply differs from the first: %s", reply.body.bytes);
    double milliseconds = strtod(timing + strlen(label), NULL);
    http_reply_free(&reply);
    return milliseconds;
}

static void compare_idle(const Load *load, const Grove *single, const Grove *pair)
{
    double alone = 0, shared = 0;
    for (int round = 0; round < ROUNDS; round++) {
        alone += compute_milliseconds(load, single) / ROUNDS;
        shared += compute_milliseconds(load, pair) / ROUNDS;
    }
    bench_report((BenchResult){"Two idle workers", alone / shared, "x one worker", AT_LEAST, 1.6},
                 "%.1f ms against %.1f ms", shared, alone);
}

static void send_requests(size_t client, void *argument)
{
    const Load *load = argument;
    for (int i = 0; i < REQUESTS_A_CLIENT; i++)
        compute_milliseconds(load, load->services[client % 2]);
}

static double time_crowd(Load load, const Grove *first, const Grove *second)
{
    load.services[0] = first;
    load.services[1] = second;
    double start = bench_seconds();
    crowd_run(CLIENTS, send_requests, &load);
    return bench_seconds() - start;
}

/* Workers in separate processes cannot share a run, so they lose nothing to sharing. */
static void compare_busy(const Load *load, const Grove singles[2], const Grove *pair)
{
    enum { CROWDS = 3, REQUESTS = CROWDS * CLIENTS * REQUESTS_A_CLIENT };
    double apart = 0, together = 0;
    for (int round = 0; round < CROWDS; round++) {
        apart += time_crowd(*load, &singles[0], &singles[1]);
        together += time_crowd(*load, pair, pair);
    }
    bench_report(
        (BenchResult){"Two busy workers", apart / together, "of two processes", AT_LEAST, 0.95},
        "%.1f against %.1f requests/s", REQUESTS / together, REQUESTS / apart);
}

int main(void)
{
    bench_heading("A bounded 2048x2048 soup for 1,024 generations, over HTTP");
    Grove singles[] = {grove_start(WORDS("--workers", "1")), grove_start(WORDS("--workers", "1"))};
    Grove pair = grove_start(WORDS("--workers", "2"));
    char *board = workload_board(SIDE, 1);
    Load load = {
        .request = {.target = "/life?generations=1024&output=summary", .body = text_of(board)}};
    HttpReply first = http_send(&singles[0], load.request);
    load.population = population_of(&first);
    http_reply_free(&first);

    compare_idle(&load, &singles[0], &pair);
    compare_busy(&load, singles, &pair);
    free(board);
    grove_stop(&singles[0]);
    grove_stop(&singles[1]);
    grove_stop(&pair);
    return 0;
}
