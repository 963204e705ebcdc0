/* Grove over HTTP, beside a textbook service and a floor that only echoes. */
#include "tests/bench/bench.h"
#include "tests/bench/wrk.h"
#include "tests/bench/yardstick.h"
#include "tests/http/harness/client.h"
#include "tests/http/harness/wire.h"
#include "tests/support/oranges.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 3, ROUND_SECONDS = 1, TEXTBOOK_SECONDS = 6, MIB = 1 << 20 };

typedef struct {
    Grove grove;
    Yardstick floor, textbook;
} Services;

/* {"<member>": [[...], ...]}, compact, to free(). */
static char *grid_request(const char *member, size_t side, double zeros, double twos)
{
    Random random = {side};
    Oranges grid = oranges_random(&random, side, side, zeros, twos);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fprintf(out, "{\"%s\":[", member);
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            fputs(x ? "," : y ? ",[" : "[", out);
            fputc('0' + *oranges_at(&grid, y, x), out);
        }
        fputc(']', out);
    }
    fputs("]}", out);
    fclose(out);
    oranges_free(&grid);
    return text;
}

static char *board_request(size_t side)
{
    return grid_request("board", side, 0.5, 0);
}

/* The textbook's members must open Grove's reply, byte for byte. */
static void check_answer(const Services *services, const HttpRequest *request)
{
    Grove textbook = {.port = services->textbook.port};
    int wire = wire_start(&textbook, request);
    HttpReply theirs = wire_reply(wire, request), ours = http_send(&services->grove, *request);
    if (theirs.status != 200 ||
        strncmp(ours.body.bytes, theirs.body.bytes, theirs.body.length - 1) != 0)
        bench_fail("Grove and the textbook differ on %s", request->target);
    close(wire);
    http_reply_free(&theirs);
    http_reply_free(&ours);
}

/* The share of its length that the reply is packed to. It must unpack to the plain one. */
static double packed_share(const Grove *grove, HttpRequest request)
{
    HttpReply plain = http_send(grove, request);
    request.accept_gzip = true;
    HttpReply packed = http_send(grove, request);
    if (plain.status != 200 || !text_equals(packed.body, plain.body.bytes))
        bench_fail("the packed reply to %s is not the plain one", request.target);
    double share = strtod(http_header(&packed, "content-length"), NULL) / (double)plain.body.length;
    http_reply_free(&plain);
    http_reply_free(&packed);
    return share;
}

typedef struct {
    double grove, peer;
} Rates;

/* The two take turns, so that a drift in the machine's speed falls on both. */
static Rates race(const Services *services, unsigned peer_port, const HttpRequest *request,
                  unsigned connections)
{
    Rates mean = {0};
    for (int round = 0; round < ROUNDS; round++) {
        mean.grove += wrk_rate(services->grove.port, request, connections, ROUND_SECONDS) / ROUNDS;
        mean.peer += wrk_rate(peer_port, request, connections, ROUND_SECONDS) / ROUNDS;
    }
    return mean;
}

/* Returns Grove's requests a second. */
static double race_floor(const Services *services, const char *work, const HttpRequest *request,
                         unsigned connections, double target)
{
    check_answer(services, request);
    Rates rates = race(services, services->floor.port, request, connections);
    bench_report(
        (BenchResult){work, 100 * rates.grove / rates.peer, "% of the floor", AT_LEAST, target},
        "%.0f and %.0f requests/s", rates.grove, rates.peer);
    return rates.grove;
}

static void race_textbook(const Services *services, const char *work, const HttpRequest *request,
                          double grove_rate, double target)
{
    double rate = wrk_rate(services->textbook.port, request, 2, TEXTBOOK_SECONDS);
    bench_report((BenchResult){work, grove_rate / rate, "x the textbook", AT_LEAST, target},
                 "%.0f and %.2f requests/s", grove_rate, rate);
    /* The textbook finishes what wrk walked out on before the next race. */
    sleep(2);
}

static const struct {
    const char *work;
    unsigned side, connections;
    double floor_target, textbook_target;
    bool packed;
} boards[] = {
    {"/life, 25^2, 16 connections", 25, 16, .floor_target = 80},
    {"/life, 100^2, 16 connections", 100, 16, .floor_target = 60, .packed = true},
    {"/life, 256^2, 16 connections", 256, 16, .floor_target = 60, .packed = true},
    {"/life, 1024^2, 2 connections", 1024, 2, .floor_target = 60, .textbook_target = 100,
     .packed = true},
};

static void measure_life(const Services *services)
{
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const char *work = boards[i].work;
        char *board = board_request(boards[i].side);
        HttpRequest request = {.target = "/life", .body = text_of(board)};
        double rate =
            race_floor(services, work, &request, boards[i].connections, boards[i].floor_target);
        if (boards[i].packed)
            bench_report((BenchResult){work, 100 * packed_share(&services->grove, request),
                                       "% of the plain size", AT_MOST, 25},
                         "gzip");
        if (boards[i].textbook_target > 0)
            race_textbook(services, work, &request, rate, boards[i].textbook_target);
        free(board);
    }
}

static void measure_oranges(const Services *services)
{
    char *grid = grid_request("grid", 1024, 0.1, 0.001);
    HttpRequest request = {.target = "/oranges", .body = text_of(grid)};
    check_answer(services, &request);
    double rate = wrk_rate(services->grove.port, &request, 2, ROUNDS * ROUND_SECONDS);
    race_textbook(services, "/oranges, 1024^2, 2 connections", &request, rate, 40);

    request.target = "/oranges?include=times";
    double share = packed_share(&services->grove, request);
    double with_times = wrk_rate(services->grove.port, &request, 2, ROUNDS * ROUND_SECONDS);
    bench_report((BenchResult){"/oranges?include=times, 1024^2, 2 connections",
                               100 * with_times / rate, "% of without times", NO_TARGET, 0},
                 "%.1f requests/s, packed to %.0f%%", with_times, 100 * share);
    free(grid);
}

static void measure_memory(void)
{
    Grove grove = grove_start(WORDS("--log", "off"));
    char *board = board_request(4096);
    HttpReply reply = http_send(&grove, (HttpRequest){.target = "/life", .body = text_of(board)});
    if (reply.status != 200)
        bench_fail("%s", reply.body.bytes);
    double peak = (double)grove_memory(&grove, "VmHWM") / MIB;
    double payload = (double)(strlen(board) + reply.body.length) / MIB;
    bench_report(
        (BenchResult){"Peak memory, 4096^2", peak - payload, "MiB + body + reply", AT_MOST, 16},
        "%.1f MiB resident", peak);
    http_reply_free(&reply);
    free(board);
    grove_stop(&grove);
}

static void measure_frames(const Grove *grove)
{
    enum { FRAMES = 2001 };
    char *board = board_request(256);
    HttpRequest request = {.target = "/life/frames?generations=2000", .body = text_of(board)};
    double start = bench_seconds();
    HttpReply reply = http_send(grove, request);
    double seconds = bench_seconds() - start;
    if (!strstr(reply.body.bytes, "\"generation\":2000,") ||
        !strstr(reply.body.bytes, "{\"done\":true}"))
        bench_fail("the stream did not finish");
    bench_report(
        (BenchResult){"/life/frames, 256^2 board", FRAMES / seconds, "frames/s", AT_LEAST, 1000},
        "%.0f MB/s", (double)reply.body.length / 1e6 / seconds);
    http_reply_free(&reply);
    free(board);
}

int main(void)
{
    bench_heading("Over HTTP on loopback, with logging off and " BROWSER_ENCODINGS);
    measure_memory();
    Services services = {grove_start(WORDS("--log", "off")), yardstick_start(YARDSTICK_FLOOR),
                         yardstick_start(YARDSTICK_TEXTBOOK)};
    measure_life(&services);
    measure_oranges(&services);
    measure_frames(&services.grove);
    yardstick_stop(&services.floor);
    yardstick_stop(&services.textbook);
    grove_stop(&services.grove);
    return 0;
}
