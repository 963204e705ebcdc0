#include "tests/bench/race.h"

#include "tests/bench/bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <zlib.h>

/* Each side runs until this much time has passed or it has had its tries, and its best counts. */
enum { TRIES = 3 };
static const double ENOUGH_SECONDS = 3;

void race_read_file(Job *job, const char *path, Buffer *text)
{
    gzFile file = gzopen(path, "rb");
    char chunk[1 << 16];
    int count = -1;
    while (file && (count = gzread(file, chunk, sizeof chunk)) > 0)
        bench_require(job, buffer_append(job, text, chunk, (size_t)count));
    if (count < 0)
        bench_fail("Cannot read %s. Is Debian's golly package installed?", path);
    gzclose(file);
}

static bool wants_another_try(int tries, double start)
{
    return tries < TRIES && bench_seconds() - start < ENOUGH_SECONDS;
}

BgollyRun race_bgolly(BgollyAlgorithm algorithm, const char *path, uint64_t generations,
                      double seconds_cap)
{
    double start = bench_seconds();
    BgollyRun best = bgolly_run(algorithm, path, generations, seconds_cap);
    for (int tries = 1; wants_another_try(tries, start); tries++) {
        BgollyRun run = bgolly_run(algorithm, path, generations, best.seconds);
        if (run.finished && run.seconds < best.seconds)
            best = run;
    }
    return best;
}

static Wide count_of(const json_t *member)
{
    Wide count = json_integer_value(member);
    if (json_is_string(member))
        number_read(text_of(json_string_value(member)), &count);
    return count;
}

/* As bgolly counts it: with the cells that are dead but marked. */
static Wide population_of(const HttpReply *reply)
{
    const json_t *states = json_object_get(reply->json, "states");
    Wide population = states ? 0 : count_of(json_object_get(reply->json, "population"));
    for (size_t i = 0; i < json_array_size(states); i++)
        population += count_of(json_array_get(states, i));
    return population;
}

double race_grove(const Grove *grove, Text file, uint64_t generations, Wide population)
{
    char target[80];
    snprintf(target, sizeof target, "/life?output=summary&generations=%" PRIu64, generations);
    double best = INFINITY, start = bench_seconds();
    for (int tries = 0; wants_another_try(tries, start); tries++) {
        double sent = bench_seconds();
        HttpReply reply = http_send(grove, (HttpRequest){.target = target, .body = file});
        best = fmin(best, bench_seconds() - sent);
        if (reply.status != 200 || population_of(&reply) != population)
            bench_fail("%s should leave %s cells, but gave %s", target, decimal(population).string,
                       reply.body.bytes);
        http_reply_free(&reply);
    }
    return best;
}
