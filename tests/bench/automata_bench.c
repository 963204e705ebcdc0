/* Rules of more states, over HTTP with one worker, beside bgolly's algorithm for each family. */
#include "core/format/pattern/pattern_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tests/support/heap_job.h"

#include <math.h>
#include <stdio.h>

typedef struct {
    const char *path;
    unsigned log2_generations;
    BgollyAlgorithm algorithm;
} Workload;

static const Workload collection[] = {
    {COLLECTION "Generations/Sawfish.rle", 12, BGOLLY_GENERATIONS},
    {COLLECTION "Generations/What-a-mess.mcl", 10, BGOLLY_GENERATIONS},
    {COLLECTION "Larger-than-Life/BugCollection.rle", 10, BGOLLY_LARGER_THAN_LIFE},
    {COLLECTION "Larger-than-Life/R100-alien-bug.rle", 8, BGOLLY_LARGER_THAN_LIFE},
    {COLLECTION "WireWorld/primes.mc", 20, BGOLLY_RULE_LOADER},
    {COLLECTION "Loops/Langtons-Loops.rle", 13, BGOLLY_RULE_LOADER},
    {COLLECTION "Margolus/HPP_large.rle", 10, BGOLLY_RULE_LOADER},
    {COLLECTION "Self-Rep/Codd/golly-constructor.rle.gz", 20, BGOLLY_RULE_LOADER},
};

/* Files of Life, which run under LifeHistory: chaos, escaping gliders, growth and a machine. */
static const Workload histories[] = {
    {COLLECTION "Life/Methuselahs/acorn.lif", 16, BGOLLY_RULE_LOADER},
    {COLLECTION "Life/Methuselahs/lidka-predecessor.rle", 15, BGOLLY_RULE_LOADER},
    {COLLECTION "Life/Breeders/breeder.lif", 14, BGOLLY_RULE_LOADER},
    {COLLECTION "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 14, BGOLLY_RULE_LOADER},
};

static void put_under_rule(Job *job, const char *rule, Buffer *text)
{
    RuleSpec spec;
    Pattern pattern;
    PatternFormat format;
    bench_require(job, rule_text_read(job, text_of(rule), &spec));
    bench_require(job, pattern_file_read(job, buffer_text(text), &spec, &pattern, &format));
    text->length = 0;
    bench_require(job, pattern_file_write(job, &pattern, FORMAT_RLE, NULL, text));
    pattern_free(job, &pattern);
}

/* Returns how many times as fast Grove is. `rule`, unless NULL, replaces the file's. */
static double measure(Job *job, const Grove *grove, Workload workload, const char *rule)
{
    const char *name = strrchr(workload.path, '/') + 1;
    uint64_t generations = UINT64_C(1) << workload.log2_generations;
    Buffer text = {0};
    race_read_file(job, workload.path, &text);
    TemporaryFile copy = {""};
    if (rule) {
        put_under_rule(job, rule, &text);
        copy = bgolly_write_text(buffer_text(&text));
    }
    BgollyRun peer = race_bgolly(workload.algorithm, rule ? copy.path : workload.path, generations,
                                 BGOLLY_CAP_SECONDS);
    if (rule)
        remove(copy.path);
    if (!peer.finished)
        bench_fail("bgolly did not finish %s", name);
    double seconds = race_grove(grove, buffer_text(&text), generations, peer.population);
    buffer_free(job, &text);

    char work[80];
    snprintf(work, sizeof work, "%.*s at 2^%u", (int)strcspn(name, "."), name,
             workload.log2_generations);
    bench_report((BenchResult){work, peer.seconds / seconds, "x bgolly", AT_LEAST, 1},
                 "%.1f ms, %s %.1f ms", seconds * 1e3, bgolly_algorithm_name(workload.algorithm),
                 peer.seconds * 1e3);
    return peer.seconds / seconds;
}

static void measure_all(const Grove *grove, const Workload *workloads, size_t count,
                        const char *rule)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    double product = 1;
    for (size_t i = 0; i < count; i++)
        product *= measure(job, grove, workloads[i], rule);
    bench_report(
        (BenchResult){"Geometric mean", pow(product, 1 / (double)count), "x bgolly", AT_LEAST, 3},
        "%zu workloads", count);
}

int main(void)
{
    Grove grove = grove_start(WORDS("--workers", "1", "--log", "off", "--rules", BGOLLY_RULES));
    bench_heading("More states, over HTTP with one worker");
    measure_all(&grove, collection, COUNT_OF(collection), NULL);
    bench_heading("LifeHistory, over HTTP with one worker");
    measure_all(&grove, histories, COUNT_OF(histories), "LifeHistory");
    grove_stop(&grove);
    return 0;
}
