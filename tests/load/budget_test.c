/* Resident memory stays within the budget and the overhead that docs/operations.md states. */
#include "core/base/number.h"
#include "tests/http/harness/crowd.h"
#include "tests/http/harness/fixture.h"
#include "tests/support/random.h"

#include <inttypes.h>
#include <math.h>
#include <tiffio.h>
#include <unistd.h>

#define MEGA (UINT64_C(1) << 20)

enum {
    CLIENTS = 8,
    ROUNDS = 2,
    CROWDS_MAX = 5, /* One is enough, unless the machine is busy. */
    PATIENCE_MILLISECONDS = 600,
    PROCESS_OVERHEAD = 12 << 20,
    CLIENT_OVERHEAD = 128 << 10, /* A connection and a stack. */
};

typedef void BodyWriter(FILE *out);

/* Random runs, so that the file is far smaller than the board. Its rule never settles. */
static void write_crowded_torus(FILE *out)
{
    enum { SIDE = 4096, RUN_MAX = 128 };
    Random random = {1};
    fprintf(out, "x = %d, y = %d, rule = B2/S:T%d,%d\n", SIDE, SIDE, SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0, run; x + RUN_MAX <= SIDE; x += run) {
            run = 1 + (int)random_below(&random, RUN_MAX);
            fprintf(out, "%d%c", run, random_chance(&random, 0.5) ? 'o' : 'b');
        }
        fputs(y + 1 < SIDE ? "$\n" : "!", out);
    }
}

/* They lie far apart and all differ, so every engine needs memory for each. */
static void write_scattered_soups(FILE *out)
{
    enum { SOUPS = 150, SIDE = 16, SPACING = 512 };
    Random random = {1};
    fputs("#Life 1.06\n", out);
    for (int soup = 0; soup < SOUPS; soup++)
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            if (random_chance(&random, 0.4))
                fprintf(out, "%d %d\n", soup % 20 * SPACING + cell % SIDE,
                        soup / 20 * SPACING + cell / SIDE);
}

/* Two streams of gliders, at random gaps, that pass each other. */
static void write_opposed_streams(FILE *out)
{
    static const int glider[][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    Random random = {1};
    fputs("#Life 1.06\n", out);
    for (int way = -1; way <= 1; way += 2) {
        for (int i = 0, at = -40000; i < 2000; i++, at += 10 + (int)random_below(&random, 60))
            for (size_t cell = 0; cell < COUNT_OF(glider); cell++)
                fprintf(out, "%d %d\n", way * (at + glider[cell][0] + 10),
                        way * (at + glider[cell][1]));
    }
}

static void write_costs(FILE *out)
{
    enum { SIDE = 700 };
    Random random = {1};
    for (int cell = 1; cell <= SIDE * SIDE; cell++)
        fprintf(out, "%d%c", 1 + (int)random_below(&random, 9), cell % SIDE ? ',' : '\n');
}

/* Its one strip is large, and libtiff holds that with malloc. */
static void write_geotiff(FILE *out)
{
    enum { SIDE = 2000 };
    FILE *file = tmpfile();
    TIFF *tiff = file ? TIFFFdOpen(dup(fileno(file)), "", "w") : NULL;
    ck_assert_ptr_nonnull(tiff);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, SIDE);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS);
    Random random = {1};
    for (uint32_t y = 0; y < SIDE; y++) {
        uint8_t row[SIDE];
        for (size_t x = 0; x < SIDE; x++)
            row[x] = (uint8_t)(1 + random_below(&random, 9));
        ck_assert_int_eq(TIFFWriteScanline(tiff, row, y, 0), 1);
    }
    TIFFClose(tiff);
    rewind(file);
    for (int byte; (byte = fgetc(file)) != EOF;)
        fputc(byte, out);
    fclose(file);
}

#define LIFE "/life?output=summary&"
#define ALL_FRESH "/oranges?legend=1..9:fresh&sources=0:0&"

/* Each is work for which that engine is chosen. tests/musl/engines_on_workers.c forces them. */
static const struct {
    const char *name;
    uint64_t budget;
    const char *target;
    BodyWriter *write_body;
} works[] = {
    {"dense", 48 * MEGA, LIFE "generations=1e9", write_crowded_torus},
    {"bit tiles", 48 * MEGA, LIFE "rule=B34/S34&generations=3000", write_scattered_soups},
    {"byte tiles", 48 * MEGA,
     LIFE "pattern=o!&rule=R2,C0,M0,S1..3,B0..3,NM:T4000,4000&generations=1e6", NULL},
    {"HashLife", 48 * MEGA, LIFE "generations=1e15", write_scattered_soups},
    {"StreamLife", 48 * MEGA, LIFE "generations=1e12", write_opposed_streams},
    {"analysis", 48 * MEGA, "/life/analyze", write_scattered_soups},
    {"soups", 8 * MEGA, "/life/soups?seed=a&count=100000&rule=B38/S23", NULL},
    {"BFS", 48 * MEGA, ALL_FRESH "include=times,nearest,reached", write_costs},
    {"Dijkstra", 48 * MEGA, "/oranges?costs&neighbors=8&sources=0:0&include=times,nearest,flow",
     write_costs},
    {"routes", 48 * MEGA, "/oranges/routes?costs&sources=0:0,1:-1,-1:5,350:350&targets=-1:-1,9:9",
     write_costs},
    {"GeoTIFF", 48 * MEGA, ALL_FRESH "output=geotiff", write_geotiff},
};

static Text make_body(BodyWriter *write_body)
{
    if (!write_body)
        return (Text){0};
    char *bytes = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&bytes, &length);
    ck_assert_ptr_nonnull(out);
    write_body(out);
    fclose(out);
    return (Text){keep(bytes), length};
}

static void give_up_and_retry(size_t client, void *request)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        int wire = wire_start(service(), request);
        if (wire_is_readable(wire, PATIENCE_MILLISECONDS + 20 * (int)client)) {
            HttpReply reply = wire_reply(wire, request);
            const char *code = http_string(&reply, "code");
            if (reply.status != 200 && !strstr(code, "-limit") && !strstr(code, "busy"))
                harness_fail("Client %zu got %ld: %.300s", client, reply.status, reply.body.bytes);
            http_reply_free(&reply);
        }
        close(wire);
    }
}

/* One block of most of the budget, which cannot lie in the gaps that small blocks have left. */
static void ask_for_a_wide_window(uint64_t budget)
{
    char target[80];
    int side = (int)sqrt((double)budget / 3);
    snprintf(target, sizeof target, "/life?topology=infinite&window=0,0,%d,%d", side, side);
    assert_reply_status(ask(workload_soup(target)), 200);
}

HTTP_TEST_EACH(clients_that_give_up_and_retry_stay_within_the_budget, COUNT_OF(works))
{
    uint64_t budget = works[_i].budget;
    serve(
        WORDS("--max-memory", decimal(budget).string, "--workers", "4", "--upload-timeout", "60"));
    uint64_t idle = grove_memory(service(), "VmHWM");
    HttpRequest work = {.target = works[_i].target, .body = make_body(works[_i].write_body)};
    for (int crowds = 0; grove_memory(service(), "VmHWM") < idle + budget / 2; crowds++) {
        ck_assert_msg(crowds < CROWDS_MAX, "%s takes too little memory to test the budget",
                      works[_i].name);
        crowd_run(CLIENTS, give_up_and_retry, &work);
    }
    http_await_metric(service(), "grove_memory_used_bytes", 0);
    ask_for_a_wide_window(budget);

    uint64_t peak = grove_memory(service(), "VmHWM");
    ck_assert_msg(peak <= budget + PROCESS_OVERHEAD + CLIENTS * CLIENT_OVERHEAD,
                  "%s reached %" PRIu64 "M under a budget of %" PRIu64 "M", works[_i].name,
                  peak / MEGA, budget / MEGA);
}
