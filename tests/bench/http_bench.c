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

enum { ROUNDS = 3, ROUND_SECONDS = 2, TEXTBOOK_SECONDS = 8, MIB = 1 << 20 };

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

typedef struct {
    double grove, floor;
} Rates;

/* The two take turns, so that a drift in the machine's speed falls on both. */
static Rates race_floor(const Services *services, const HttpRequest *request, unsigned connections)
{
    Rates mean = {0};
    check_answer(services, request);
    for (int round = 0; round < ROUNDS; round++) {
        mean.grove += wrk_rate(services->grove.port, request, connections, ROUND_SECONDS) / ROUNDS;
        mean.floor += wrk_rate(services->floor.port, request, connections, ROUND_SECONDS) / ROUNDS;
    }
    return mean;
}

static void report_floor(const char *work, Rates rates, double target)
{
    bench_report(
        (BenchResult){work, 100 * rates.grove / rates.floor, "% of the floor", AT_LEAST, target},
        "%.0f and %.0f requests/s", rates.grove, rates.floor);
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

static void measure_throughput(const Services *services)
{
    char *small = board_request(25), *large = board_request(1024);
    char *crate = grid_request("grid", 1024, 0.1, 0.001);

    HttpRequest request = {.target = "/life", .body = text_of(small)};
    report_floor("/life, 25^2, 16 connections", race_floor(services, &request, 16), 70);

    request.body = text_of(large);
    Rates rates = race_floor(services, &request, 2);
    report_floor("/life, 1024^2, 2 connections", rates, 50);
    race_textbook(services, "/life, 1024^2, 2 connections", &request, rates.grove, 100);

    request = (HttpRequest){.target = "/oranges", .body = text_of(crate)};
    check_answer(services, &request);
    double rate = wrk_rate(services->grove.port, &request, 2, ROUNDS * ROUND_SECONDS);
    race_textbook(services, "/oranges, 1024^2, 2 connections", &request, rate, 40);
    free(small);
    free(large);
    free(crate);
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
    bench_heading("Over HTTP on loopback, with logging off");
    measure_memory();
    Services services = {grove_start(WORDS("--log", "off")), yardstick_start(YARDSTICK_FLOOR),
                         yardstick_start(YARDSTICK_TEXTBOOK)};
    measure_throughput(&services);
    measure_frames(&services.grove);
    yardstick_stop(&services.floor);
    yardstick_stop(&services.textbook);
    grove_stop(&services.grove);
    return 0;
}
