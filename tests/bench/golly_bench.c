/* The infinite plane, over HTTP with one worker, beside the better of bgolly's two algorithms. */
#include "core/format/pattern/pattern_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tests/support/heap_job.h"
#include "tests/support/life_oracle.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *path; /* NULL for a soup. */
    size_t soup_side;
    unsigned log2_generations;
    BgollyAlgorithm favourite; /* It runs first, and the other gets no longer than it took. */
} Workload;

static const Workload workloads[] = {
    {"2048x2048 soup", NULL, 2048, 10, BGOLLY_QUICKLIFE},
    {"2048x2048 soup", NULL, 2048, 14, BGOLLY_QUICKLIFE},
    {"256x256 soup", NULL, 256, 20, BGOLLY_HASHLIFE},
    {"lidka-predecessor", COLLECTION "Life/Methuselahs/lidka-predecessor.rle", 0, 15,
     BGOLLY_QUICKLIFE},
    {"Turing-Machine-3-state", COLLECTION "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 0, 22,
     BGOLLY_HASHLIFE},
    {"metapixel-galaxy", COLLECTION "HashLife/metapixel-galaxy.mc.gz", 0, 20, BGOLLY_HASHLIFE},
    {"jagged", COLLECTION "HashLife/jagged.mc", 0, 20, BGOLLY_HASHLIFE},
    {"gotts-dots", COLLECTION "HashLife/gotts-dots.mc", 0, 36, BGOLLY_HASHLIFE},
    {"Cordership-gun-p784", COLLECTION "Life/Guns/Cordership-gun-p784.rle", 0, 24, BGOLLY_HASHLIFE},
};

static void write_soup(Job *job, size_t side, Buffer *text)
{
    Random random = {side};
    Pattern soup = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    bench_require(job, bitgrid_init(job, &soup.cells.board, side, side));
    random_soup(&random, &soup.cells.board, (Rect){0, 0, (int64_t)side, (int64_t)side}, 0.5);
    bench_require(job, pattern_file_write(job, &soup, FORMAT_RLE, NULL, text));
    pattern_free(job, &soup);
}

/* QuickLife cannot read macrocell, so it gets such a pattern as RLE. */
static TemporaryFile write_input(Job *job, BgollyAlgorithm algorithm, Text text)
{
    if (algorithm == BGOLLY_HASHLIFE || !text_starts_with(text, "[M2]"))
        return bgolly_write_text(text);
    Pattern pattern;
    PatternFormat format;
    bench_require(job, pattern_file_read(job, text, NULL, &pattern, &format));
    TemporaryFile file = bgolly_write_pattern(job, &pattern);
    pattern_free(job, &pattern);
    return file;
}

static BgollyRun time_bgolly(Job *job, BgollyAlgorithm algorithm, Text text, uint64_t generations,
                             double seconds_cap)
{
    TemporaryFile file = write_input(job, algorithm, text);
    BgollyRun best = race_bgolly(algorithm, file.path, generations, seconds_cap);
    unlink(file.path);
    return best;
}

/* Returns how many times as fast Grove is. */
static double compare(Job *job, const Grove *grove, const Workload *workload, Text text)
{
    uint64_t generations = UINT64_C(1) << workload->log2_generations;
    BgollyAlgorithm winner = workload->favourite;
    BgollyAlgorithm other = winner == BGOLLY_HASHLIFE ? BGOLLY_QUICKLIFE : BGOLLY_HASHLIFE;
    BgollyRun peer = time_bgolly(job, winner, text, generations, BGOLLY_CAP_SECONDS);
    BgollyRun rival = time_bgolly(job, other, text, generations, peer.seconds);
    if (rival.finished) {
        peer = rival;
        winner = other;
    }
    if (!peer.finished)
        bench_fail("bgolly did not finish %s", workload->name);
    double seconds = race_grove(grove, text, generations, peer.population);

    char work[80];
    snprintf(work, sizeof work, "%s at 2^%u", workload->name, workload->log2_generations);
    bench_report((BenchResult){work, peer.seconds / seconds, "x bgolly", AT_LEAST, 3},
                 "%.1f ms, %s %.1f ms", seconds * 1e3, bgolly_algorithm_name(winner),
                 peer.seconds * 1e3);
    return peer.seconds / seconds;
}

static void time_gosper_gun(const Grove *grove)
{
    static const char gun[] = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$"
                              "2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    /* It has 63 cells at generation 100, and adds a glider of 5 every 30. */
    uint64_t generations = 1000000000000000000, population = 63 + (generations - 100) / 30 * 5;
    double seconds = race_grove(grove, text_of(gun), generations, population);
    bench_report((BenchResult){"Gosper gun at 10^18", seconds * 1e3, "ms", AT_MOST, 100},
                 "%" PRIu64 " cells", population);
}

int main(void)
{
    bench_heading("The infinite plane, over HTTP with one worker");
    Grove grove = grove_start(WORDS("--workers", "1", "--log", "off"));
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    double log_sum = 0;
    size_t count = COUNT_OF(workloads);
    for (const Workload *workload = workloads; workload < workloads + count; workload++) {
        Buffer text = {0};
        if (workload->path)
            race_read_file(job, workload->path, &text);
        else
            write_soup(job, workload->soup_side, &text);
        log_sum += log(compare(job, &grove, workload, buffer_text(&text)));
        buffer_free(job, &text);
    }
    bench_report(
        (BenchResult){"Geometric mean", exp(log_sum / (double)count), "x bgolly", AT_LEAST, 8},
        "%zu workloads", count);
    time_gosper_gun(&grove);
    grove_stop(&grove);
    return 0;
}
