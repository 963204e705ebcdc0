/* A soup search beside /life/analyze of each soup, and three analyses, by their Server-Timing. */
#include "core/life/analysis/soup.h"
#include "tests/bench/bench.h"
#include "tests/http/harness/client.h"
#include "tests/support/heap_job.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SOUPS = 10000, ROUNDS = 3, LONGEST = 10 };

#define SEED "grove"

/* Gives the reply's JSON to the caller. */
static double compute_milliseconds(const Grove *grove, HttpRequest request, json_t **json)
{
    static const char label[] = "compute;dur=";
    HttpReply reply = http_send(grove, request);
    const char *timing = strstr(http_header(&reply, "server-timing"), label);
    if (reply.status != 200 || !timing)
        bench_fail("%s answered %s", request.target, reply.body.bytes);
    double milliseconds = strtod(timing + strlen(label), NULL);
    json_decref(*json);
    *json = json_incref(reply.json);
    http_reply_free(&reply);
    return milliseconds;
}

static json_int_t number_at(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

/* What /life/analyze says of the soups. */
typedef struct {
    json_t *counts;              /* By apgcode. */
    json_int_t lifespans[SOUPS]; /* -1 if unsettled. */
    double milliseconds;
} Reference;

static void add_census(json_t *counts, const json_t *census, int sign)
{
    for (size_t i = 0; i < json_array_size(census); i++) {
        const json_t *entry = json_array_get(census, i);
        const char *code = json_string_value(json_object_get(entry, "apgcode"));
        code = code ? code : "";
        json_int_t count = number_at(counts, code) + sign * number_at(entry, "count");
        json_object_set_new(counts, code, json_integer(count));
    }
}

static void analyze_one_by_one(const Grove *grove, Reference *reference)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    SoupSeed seed;
    bench_require(job, soup_seed_init(job, &seed, text_of(SEED)));
    json_t *reply = NULL;
    for (uint64_t number = 0; number < SOUPS; number++) {
        Soup soup = soup_of_seed(&seed, number);
        Buffer rle = {0};
        bench_require(job, soup_to_rle(job, &soup, 0, false, &rle));
        HttpRequest request = {.target = "/life/analyze", .body = buffer_text(&rle)};
        reference->milliseconds += compute_milliseconds(grove, request, &reply);
        buffer_free(job, &rle);
        add_census(reference->counts, json_object_get(reply, "census"), +1);
        bool has_settled = json_is_integer(json_object_get(reply, "lifespan"));
        reference->lifespans[number] = has_settled ? number_at(reply, "lifespan") : -1;
    }
    json_decref(reply);
}

static void check_search(const json_t *search, Reference *reference)
{
    add_census(reference->counts, json_object_get(search, "census"), -1);
    const char *code = NULL;
    json_t *difference = NULL;
    json_object_foreach(reference->counts, code, difference)
    {
        if (json_integer_value(difference) != 0)
            bench_fail("the counts of %s differ", code);
    }
    for (size_t rank = 0; rank < LONGEST; rank++) {
        size_t longest = 0;
        for (size_t soup = 0; soup < SOUPS; soup++)
            if (reference->lifespans[soup] > reference->lifespans[longest])
                longest = soup;
        const json_t *entry = json_array_get(json_object_get(search, "longest"), rank);
        if (number_at(entry, "soup") != (json_int_t)longest ||
            number_at(entry, "lifespan") != reference->lifespans[longest])
            bench_fail("soup %zu is not in its place among the longest lived", longest);
        reference->lifespans[longest] = -1;
    }
}

static void compare_searches(const Grove *single, const Grove *pair)
{
    static Reference reference;
    reference.counts = json_object();
    analyze_one_by_one(single, &reference);

    char target[64];
    snprintf(target, sizeof target, "/life/soups?seed=" SEED "&count=%d", SOUPS);
    json_t *by_one = NULL, *by_two = NULL;
    double alone = 0, shared = 0;
    for (int round = 0; round < ROUNDS; round++) {
        alone += compute_milliseconds(single, (HttpRequest){.target = target}, &by_one) / ROUNDS;
        shared += compute_milliseconds(pair, (HttpRequest){.target = target}, &by_two) / ROUNDS;
    }
    if (!json_equal(by_one, by_two))
        bench_fail("two workers give another reply than one");
    check_search(by_one, &reference);

    bench_report((BenchResult){"10,000 soups, one worker", reference.milliseconds / alone,
                               "x one by one", NO_TARGET, 0},
                 "%.0f against %.0f soups/s", 1000 * SOUPS / alone,
                 1000 * SOUPS / reference.milliseconds);
    bench_report(
        (BenchResult){"The same, two idle workers", alone / shared, "x one worker", AT_LEAST, 1.8},
        "%.0f soups/s", 1000 * SOUPS / shared);
    json_decref(by_one);
    json_decref(by_two);
    json_decref(reference.counts);
}

static void time_analysis(const Grove *single, const char *name, json_int_t population)
{
    HttpRequest request = {.target = "/life/analyze", .body = text_of(name)};
    json_t *reply = NULL;
    double best = INFINITY;
    for (int round = 0; round < 3 * ROUNDS; round++)
        best = fmin(best, compute_milliseconds(single, request, &reply));
    if (number_at(reply, "population") != population)
        bench_fail("%s: the population is wrong", name);
    bench_report((BenchResult){name, best, "ms", NO_TARGET, 0}, "its analysis, best of %d",
                 3 * ROUNDS);
    json_decref(reply);
}

/* Its header lists its oscillators' periods, and this is their least common multiple. */
static void time_collection(const Grove *single)
{
    static const char path[] = "/usr/share/golly/Patterns/Life/Oscillators/DRH-oscillators.rle";
    int file = open(path, O_RDONLY);
    if (file < 0)
        bench_fail("cannot read %s", path);
    char *text = grove_read(file);
    close(file);
    json_t *reply = NULL;
    HttpRequest request = {.target = "/life/analyze", .body = text_of(text)};
    double seconds = compute_milliseconds(single, request, &reply) / 1000;
    const char *period = json_string_value(json_object_get(reply, "period"));
    if (!period || strcmp(period, "4729616579535966518400") != 0)
        bench_fail("the collection's period is wrong");
    bench_report((BenchResult){"DRH-oscillators.rle's analysis", seconds, "s", AT_MOST, 2},
                 "period %s", period);
    json_decref(reply);
    free(text);
}

int main(void)
{
    bench_heading("Analyses and soups, over HTTP");
    Grove single = grove_start(WORDS("--workers", "1")),
          pair = grove_start(WORDS("--workers", "2"));
    time_analysis(&single, "Acorn", 633);
    time_analysis(&single, "Gosper glider gun", 16713);
    time_collection(&single);
    compare_searches(&single, &pair);
    grove_stop(&single);
    grove_stop(&pair);
    return 0;
}
