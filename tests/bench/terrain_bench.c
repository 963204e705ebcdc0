/* The spread over costs, against a textbook heap in the core and against scikit-image over HTTP. */
#include "core/oranges/search/spread.h"
#include "tests/bench/bench.h"
#include "tests/bench/bgolly.h"
#include "tests/bench/textbook_dijkstra.h"
#include "tests/http/harness/client.h"
#include "tests/support/heap_job.h"
#include "tests/support/oranges.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 2048, ROUNDS = 3 };

typedef double CostMaker(Random *random);

static double whole_to_10(Random *random)
{
    return (double)(1 + random_below(random, 10));
}

static double hundredths_to_10(Random *random)
{
    return (double)(100 + random_below(random, 901)) / 100;
}

static double even_to_1000(Random *random)
{
    return (double)(1 + random_below(random, 1000000)) / 1000;
}

static double any_magnitude(Random *random)
{
    return pow(10, (double)random_below(random, 6001) / 1000 - 3);
}

static double whole_from_0(Random *random)
{
    return (double)random_below(random, 11);
}

static double *make_costs(CostMaker *make, size_t side)
{
    Random random = {1};
    double *costs = malloc(side * side * sizeof *costs);
    if (!costs)
        bench_fail("out of memory");
    for (size_t i = 0; i < side * side; i++)
        costs[i] = make(&random);
    return costs;
}

static size_t middle_of(size_t side)
{
    return side / 2 * side + side / 2;
}

static const SpreadOptions as_in_gis = {.moves.adjacency.diagonal = true,
                                        .until = SPREAD_FOREVER,
                                        .times = true,
                                        .moves.step = STEP_MEAN,
                                        .moves.diagonal_length = M_SQRT2};

typedef struct {
    double seconds, bytes; /* The best of some rounds; the peak, with the terrain. */
} Usage;

/* Takes over the oranges. `expected` times may be NULL. */
static Usage measure(Oranges oranges, const double *costs, SpreadOptions options,
                     const double *expected)
{
    size_t size = oranges.rows * oranges.cols;
    Usage usage = {INFINITY, 0};
    for (int round = 0; round < ROUNDS; round++) {
        HeapJob heap;
        Job *job = heap_job_init(&heap);
        Terrain terrain = {.costs = job_alloc(job, size, sizeof *costs)};
        if (!terrain.costs)
            bench_fail("out of memory");
        memcpy(terrain.costs, costs, size * sizeof *costs);
        bench_require(job, oranges_pack(job, &oranges, &terrain.cells));
        Spread spread;
        double start = bench_seconds();
        bench_require(job, spread_run(job, &terrain, options, &spread));
        usage = (Usage){fmin(usage.seconds, bench_seconds() - start), (double)heap.memory_peak};
        for (size_t i = 0; expected && i < size; i++)
            if (spread.real_times[i] != expected[i])
                bench_fail("Grove and the textbook disagree");
        spread_free(job, &spread);
        terrain_free(job, &terrain);
    }
    oranges_free(&oranges);
    return usage;
}

static Oranges open_field(size_t side)
{
    Oranges oranges = oranges_random(&(Random){1}, side, side, 0, 0);
    oranges.cells[middle_of(side)] = ORANGE_ROTTEN;
    return oranges;
}

static void race_textbook(const char *work, CostMaker *make, double target)
{
    double *costs = make_costs(make, SIDE), *times = make_costs(whole_to_10, SIDE);
    double textbook = INFINITY;
    for (int round = 0; round < 2; round++) {
        double start = bench_seconds();
        textbook_dijkstra(costs, SIDE, (int)middle_of(SIDE), times);
        textbook = fmin(textbook, bench_seconds() - start);
    }
    double grove = measure(open_field(SIDE), costs, as_in_gis, times).seconds;
    bench_report((BenchResult){work, textbook / grove, "x the textbook", AT_LEAST, target},
                 "%.0f ms against %.0f", grove * 1e3, textbook * 1e3);
    free(times);
    free(costs);
}

static void report_memory(const char *work, CostMaker *make, double sources)
{
    enum { SMALL = SIDE / 2 };
    double *costs = make_costs(make, SMALL);
    SpreadOptions options = as_in_gis;
    options.nearest = options.flow = options.timeline = true;
    Usage usage =
        measure(oranges_random(&(Random){1}, SMALL, SMALL, 0, sources), costs, options, NULL);
    bench_report((BenchResult){work, usage.bytes / SMALL / SMALL, "bytes a cell", AT_MOST, 32},
                 "with times, nearest, flow and timeline");
    free(costs);
}

typedef struct {
    double seconds, latest;
} Outcome;

static Outcome run_scikit(const double *costs)
{
    TemporaryFile file =
        bgolly_write_text((Text){(const char *)costs, sizeof *costs * SIDE * SIDE});
    char command[160], line[80] = "", *rest = NULL;
    /* Debian's own Python, since another may come first in the path. */
    snprintf(command, sizeof command, "/usr/bin/python3 tests/bench/scikit_mcp.py %s", file.path);
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c)
    bool ran = output && fgets(line, sizeof line, output);
    ran = output && pclose(output) == 0 && ran;
    unlink(file.path);
    if (!ran)
        bench_fail("scikit-image did not run; it is Debian's python3-skimage");
    double seconds = strtod(line, &rest);
    return (Outcome){seconds, strtod(rest, NULL)};
}

static char *csv_of(const double *costs, size_t side)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = 0; i < side * side; i++)
        fprintf(out, "%g%c", costs[i], (i + 1) % side ? ',' : '\n');
    fclose(out);
    return text;
}

static HttpReply send_costs(const Grove *grove, const char *csv, size_t side, const char *include)
{
    char target[160];
    snprintf(target, sizeof target,
             "/oranges?costs=true&neighbors=8&diagonal=sqrt2&step=mean&sources=%zu:%zu&include=%s",
             side / 2, side / 2, include);
    return http_send(grove, (HttpRequest){.target = target, .body = text_of(csv)});
}

/* From the first byte sent to the last one received. */
static void race_over_http(const char *work, const char *csv, const char *include, Outcome scikit)
{
    Grove grove = grove_start(WORDS("--workers", "1"));
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_seconds();
        HttpReply reply = send_costs(&grove, csv, SIDE, include);
        best = fmin(best, bench_seconds() - start);
        Text body = reply.body;
        if (!text_take_prefix(&body, "{\"minutes\":") ||
            fabs(strtod(body.bytes, NULL) - scikit.latest) > 1e-6)
            bench_fail("Grove and scikit-image disagree: %.200s", reply.body.bytes);
        http_reply_free(&reply);
    }
    bench_report((BenchResult){work, scikit.seconds / best, "x scikit-image", AT_LEAST, 8},
                 "%.0f ms against %.0f in memory", best * 1e3, scikit.seconds * 1e3);
    grove_stop(&grove);
}

static void race_scikit(const char *name, CostMaker *make)
{
    double *costs = make_costs(make, SIDE);
    Outcome scikit = run_scikit(costs);
    char *csv = csv_of(costs, SIDE), work[80];
    race_over_http(name, csv, "", scikit);
    snprintf(work, sizeof work, "%s, all times sent back", name);
    race_over_http(work, csv, "times", scikit);
    free(csv);
    free(costs);
}

static double compute_milliseconds(const Grove *grove, size_t side)
{
    double *costs = make_costs(whole_to_10, side), best = INFINITY;
    char *csv = csv_of(costs, side);
    for (int round = 0; round < ROUNDS; round++) {
        HttpReply reply = send_costs(grove, csv, side, "");
        const char *phase = strstr(http_header(&reply, "server-timing"), "compute;dur=");
        if (reply.status != 200 || !phase)
            bench_fail("%.200s", reply.body.bytes);
        best = fmin(best, strtod(strchr(phase, '=') + 1, NULL));
        http_reply_free(&reply);
    }
    free(csv);
    free(costs);
    return best;
}

/* In the server, whose huge pages matter here: a frontier crosses thousands of rows. */
static void report_growth(void)
{
    Grove grove = grove_start(WORDS("--workers", "1"));
    double small = compute_milliseconds(&grove, SIDE / 2);
    double large = compute_milliseconds(&grove, 2 * SIDE);
    bench_report((BenchResult){"1 to 10, whole, 4096^2 against 1024^2", large / small / 16,
                               "x the time a cell", AT_MOST, 1.5},
                 "%.0f ms of computing, from %.1f", large, small);
    grove_stop(&grove);
}

int main(void)
{
    /* Freed memory is kept, so that neither side's time is that of page faults. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);

    bench_heading("Costs in the core, %d x %d, eight neighbours, the mean of both cells", SIDE,
                  SIDE);
    race_textbook("1 to 10, whole", whole_to_10, 3);
    race_textbook("1 to 10, in hundredths", hundredths_to_10, 3);
    race_textbook("0.001 to 1,000, evenly", even_to_1000, 1);
    race_textbook("0.001 to 1,000, each magnitude alike", any_magnitude, 1);
    race_textbook("0 to 10, whole", whole_from_0, 1);
    report_memory("1 to 10, 0.01% sources", hundredths_to_10, 0.0001);
    report_memory("0.001 to 1,000, 25% sources", any_magnitude, 0.25);

    bench_heading("The same as a CSV over HTTP, with one worker");
    race_scikit("1 to 10, whole", whole_to_10);
    race_scikit("1 to 10, in hundredths", hundredths_to_10);
    report_growth();
    return 0;
}
