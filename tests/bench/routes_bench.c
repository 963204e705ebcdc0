/*
 * Batches of routes over HTTP, with the map's reading and all preparation, beside a textbook A* in
 * memory. Moving AI's maps are not ours: the variable MAPS names the folder that holds them.
 */
#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tests/bench/textbook_astar.h"
#include "tests/http/harness/client.h"
#include "tests/support/heap_job.h"
#include "tests/support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The textbook is timed on so many of the pairs, evenly spaced. */
enum { SAMPLES_OF_MAP = 150, SAMPLES_OF_COSTS = 40 };

#define OCTILE "moves=octile&paths=false"

typedef struct {
    int start, goal;  /* Indexes in reading order. */
    double published; /* NAN if there is none. */
    double minutes;   /* Grove's. */
} Pair;

typedef struct {
    int rows, cols;
    double *costs; /* 0 for a wall. */
    Pair *pairs;
    size_t count;
    const char *target;
    Buffer body;
} Workload;

static Job *job;

static void *allocate(size_t count, size_t size)
{
    void *block = job_alloc_zeroed(job, count, size);
    if (!block)
        bench_fail("%s", job->error.detail);
    return block;
}

static void workload_free(Workload *workload)
{
    job_free(job, workload->costs);
    job_free(job, workload->pairs);
    buffer_free(job, &workload->body);
}

/* The body is the grid's text, as a JSON string, and the pairs. */
static void write_body(Workload *workload, Text grid)
{
    json_t *pairs = json_array();
    for (const Pair *pair = workload->pairs; pair < workload->pairs + workload->count; pair++)
        json_array_append_new(pairs,
                              json_pack("{s[ii]s[ii]}", "from", pair->start / workload->cols,
                                        pair->start % workload->cols, "to",
                                        pair->goal / workload->cols, pair->goal % workload->cols));
    json_t *body = json_pack("{ss%so}", "grid", grid.bytes, grid.length, "pairs", pairs);
    char *text = json_dumps(body, JSON_COMPACT);
    bench_require(job, buffer_append_string(job, &workload->body, text));
    free(text);
    json_decref(body);
}

/* Moving AI's files */

/* It may be gzipped. A NUL follows the text. */
static Buffer read_map_file(const char *folder, const char *name, const char *extension)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension);
    if (access(path, R_OK) != 0)
        snprintf(path, sizeof path, "%s/%s.%s.gz", folder, name, extension);
    if (access(path, R_OK) != 0)
        bench_fail("Cannot read %s. Is MAPS the right folder?", path);
    Buffer text = {0};
    race_read_file(job, path, &text);
    bench_require(job, buffer_append(job, &text, "", 1));
    text.length--;
    return text;
}

static int number_after(const char *text, const char *label)
{
    const char *at = strstr(text, label);
    if (!at)
        bench_fail("a map has no %s", label);
    return (int)strtol(at + strlen(label), NULL, 10);
}

static void read_cells(Workload *workload, const Buffer *map)
{
    workload->rows = number_after(map->bytes, "height");
    workload->cols = number_after(map->bytes, "width");
    size_t size = (size_t)workload->rows * (size_t)workload->cols;
    workload->costs = allocate(size, sizeof *workload->costs);
    for (const char *at = buffer_end(map); size > 0 && at-- > map->bytes;)
        if (*at > ' ')
            workload->costs[--size] = strchr(".GS", *at) != NULL;
}

/* After its first, each line has a bucket, a name, two sides, two places and a length. */
static void read_pairs(Workload *workload, const Buffer *scenarios)
{
    Text rest = buffer_text(scenarios), line;
    workload->pairs = allocate(rest.length / 16, sizeof *workload->pairs);
    text_take_line(&rest, &line);
    while (text_take_line(&rest, &line) && line.length > 0) {
        char *at = strchr(strchr(line.bytes, '\t') + 1, '\t');
        int numbers[6];
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            numbers[i] = (int)strtol(at, &at, 10);
        workload->pairs[workload->count++] =
            (Pair){numbers[3] * workload->cols + numbers[2],
                   numbers[5] * workload->cols + numbers[4], strtod(at, NULL), NAN};
    }
}

static Workload scenario_workload(const char *folder, const char *name)
{
    Workload workload = {.target = "/oranges/routes?" OCTILE};
    Buffer map = read_map_file(folder, name, "map");
    Buffer scenarios = read_map_file(folder, name, "map.scen");
    read_cells(&workload, &map);
    read_pairs(&workload, &scenarios);
    write_body(&workload, buffer_text(&map));
    buffer_free(job, &map);
    buffer_free(job, &scenarios);
    return workload;
}

static Workload costs_workload(void)
{
    enum { SIDE = 1024, SIZE = SIDE * SIDE, PAIRS = 1000 };
    Workload workload = {SIDE,
                         SIDE,
                         allocate(SIZE, sizeof(double)),
                         allocate(PAIRS, sizeof(Pair)),
                         PAIRS,
                         .target = "/oranges/routes?costs&step=mean&" OCTILE};
    Random random = {1};
    char *text = allocate(SIZE, 2);
    for (size_t i = 0; i < SIZE; i++) {
        size_t cost = 1 + random_below(&random, 9);
        workload.costs[i] = (double)cost;
        text[2 * i] = (char)('0' + cost);
        text[2 * i + 1] = (i + 1) % SIDE ? ',' : '\n';
    }
    for (size_t i = 0; i < PAIRS; i++) {
        int start = (int)random_below(&random, SIZE), goal = (int)random_below(&random, SIZE);
        workload.pairs[i] = (Pair){start, goal, NAN, NAN};
    }
    write_body(&workload, (Text){text, 2 * (size_t)SIZE});
    job_free(job, text);
    return workload;
}

/* Timing */

static double timed_send(const Grove *grove, const char *target, Text body, HttpReply *reply)
{
    double start = bench_seconds();
    *reply = http_send(grove, (HttpRequest){.target = target, .body = body, .skip_json = true});
    double seconds = bench_seconds() - start;
    if (reply->status != 200)
        bench_fail("the service answered %.500s", reply->body.bytes);
    return seconds;
}

/* Some files give a length to six significant digits, and from a root of 2 that is cut short. */
static void take_minutes(Workload *workload, const HttpReply *reply)
{
    const char *at = reply->body.bytes, label[] = "\"minutes\":";
    for (Pair *pair = workload->pairs; pair < workload->pairs + workload->count; pair++) {
        at = strstr(at, label);
        if (!at)
            bench_fail("a reply has too few routes");
        at += strlen(label);
        double minutes = strtod(at, NULL);
        if (fabs(minutes - pair->published) > 6e-6 * minutes || fabs(minutes - pair->minutes) > 0)
            bench_fail("route %td takes %f minutes, not %f", pair - workload->pairs, minutes,
                       isnan(pair->minutes) ? pair->published : pair->minutes);
        pair->minutes = minutes;
    }
}

/* The seconds for a route, in the best of as many requests as begin within a second. */
static double time_grove(const Grove *grove, Workload *workload)
{
    double best = INFINITY;
    double end = bench_seconds() + 1;
    while (bench_seconds() < end) {
        HttpReply reply;
        double seconds = timed_send(grove, workload->target, buffer_text(&workload->body), &reply);
        best = MIN(best, seconds);
        take_minutes(workload, &reply);
        http_reply_free(&reply);
    }
    return best / (double)workload->count;
}

static double time_textbook(const Workload *workload, size_t samples)
{
    TextbookAstar *search = textbook_astar_create(workload->costs, workload->rows, workload->cols);
    double start = bench_seconds();
    for (size_t i = 0; i < samples; i++) {
        Pair pair = workload->pairs[workload->count * (2 * i + 1) / (2 * samples)];
        double minutes = textbook_astar(search, pair.start, pair.goal);
        if (fabs(minutes - pair.minutes) > 1e-6)
            bench_fail("a route takes %f minutes, but %f by the textbook", pair.minutes, minutes);
    }
    double seconds = bench_seconds() - start;
    textbook_astar_free(search);
    return seconds / (double)samples;
}

/* Returns the ratio. A target of 0 is none. */
static double compare(const Grove *grove, const char *name, Workload *workload, size_t samples,
                      double target)
{
    double ours = time_grove(grove, workload), textbook = time_textbook(workload, samples);
    char work[80];
    snprintf(work, sizeof work, "%s, %zu routes", name, workload->count);
    bench_report((BenchResult){work, textbook / ours, "x the textbook A*",
                               target > 0 ? AT_LEAST : NO_TARGET, target},
                 "%.1f us a route against %.0f, on %zu of them", ours * 1e6, textbook * 1e6,
                 samples);
    return textbook / ours;
}

static void compare_workers(const Grove *single, const Grove *pair, const char *work,
                            Workload *workload)
{
    double alone = time_grove(single, workload), shared = time_grove(pair, workload);
    bench_report((BenchResult){work, alone / shared, "x one worker", AT_LEAST, 1.7},
                 "%.1f us a route against %.1f", shared * 1e6, alone * 1e6);
}

static void compare_maps(const Grove *single, const Grove *pair, const char *folder)
{
    static const char *const names[] = {"Berlin_0_1024", "AcrosstheCape", "brc202d"};
    size_t count = COUNT_OF(names);
    double product = 1;
    for (size_t i = 0; i < count; i++) {
        Workload workload = scenario_workload(folder, names[i]);
        product *= compare(single, names[i], &workload, SAMPLES_OF_MAP, 0);
        workload_free(&workload);
    }
    bench_report((BenchResult){"Their geometric mean", pow(product, 1 / (double)count),
                               "x the textbook A*", AT_LEAST, 150},
                 "every length is the published one");
    Workload workload = scenario_workload(folder, "arena");
    compare(single, "arena", &workload, workload.count, 0);
    workload_free(&workload);
    workload = scenario_workload(folder, "random512-40-0");
    compare(single, "random512-40-0", &workload, SAMPLES_OF_MAP, 3);
    compare_workers(single, pair, "The same on two workers", &workload);
    workload_free(&workload);
}

/* Reading alone is timed by a request that is refused straight after it, for having no pairs. */
static void compare_short_route(const Grove *grove)
{
    enum { SIDE = 4096, LINE = SIDE + 1, TURNS = 15 };
    char *map = allocate(SIDE, LINE);
    Random random = {2};
    for (size_t i = 0; i < (size_t)SIDE * LINE; i++) {
        bool is_wall = i / LINE != 2000 && random_chance(&random, 0.2);
        map[i] = (char)(i % LINE == SIDE ? '\n' : is_wall ? '0' : '1');
    }
    Text body = {map, (size_t)SIDE * LINE};
    double routed = INFINITY, read = INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
        HttpReply reply;
        double seconds =
            timed_send(grove, "/oranges/routes?pairs=2000:2000:2000:2040&" OCTILE, body, &reply);
        routed = MIN(routed, seconds);
        if (!strstr(reply.body.bytes, "\"minutes\":40}"))
            bench_fail("the short route is %s", reply.body.bytes);
        http_reply_free(&reply);
        double start = bench_seconds();
        reply = http_send(grove, (HttpRequest){.target = "/oranges/routes", .body = body});
        seconds = bench_seconds() - start;
        read = MIN(read, seconds);
        if (!strstr(reply.body.bytes, "needs `pairs`"))
            bench_fail("a map without pairs gets %s", reply.body.bytes);
        http_reply_free(&reply);
    }
    bench_report((BenchResult){"One short route on 4096x4096", routed / read, "x reading the map",
                               AT_MOST, 1.25},
                 "%.1f ms against %.1f ms", routed * 1e3, read * 1e3);
    job_free(job, map);
}

int main(void)
{
    HeapJob heap;
    job = heap_job_init(&heap);
    bench_heading("Routes, over HTTP");
    Grove single = grove_start(WORDS("--workers", "1", "--timeout", "300"));
    Grove pair = grove_start(WORDS("--workers", "2", "--timeout", "300"));
    const char *folder = getenv("MAPS");
    if (folder && *folder)
        compare_maps(&single, &pair, folder);
    else
        printf(
            "Moving AI's maps are skipped. To run them, set MAPS to a folder that holds the .map\n"
            "and .map.scen files of Berlin_0_1024, AcrosstheCape, brc202d, arena and "
            "random512-40-0.\n");
    Workload workload = costs_workload();
    compare(&single, "Random costs on 1024x1024", &workload, SAMPLES_OF_COSTS, 3);
    compare_workers(&single, &pair, "The same on two workers", &workload);
    workload_free(&workload);
    compare_short_route(&single);
    grove_stop(&single);
    grove_stop(&pair);
    return 0;
}
