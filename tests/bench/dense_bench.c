/* A soup on a bounded board, beside the textbook loop, bgolly and Grove's own B3/S23. */
#include "core/format/rule/rule_text.h"
#include "core/life/engine/dense.h"
#include "core/life/engine/run.h"
#include "tests/bench/bench.h"
#include "tests/bench/bgolly.h"
#include "tests/bench/textbook_life.h"
#include "tests/support/heap_job.h"
#include "tests/support/life_oracle.h"

#include <stdlib.h>
#include <unistd.h>

/* All sides take turns, so that a change in the machine's speed falls on each alike. */
enum { ROUNDS = 5 };
enum { SIDE = 2048, GENERATIONS = 1024, TEXTBOOK_GENERATIONS = 8, BGOLLY_CAP_SECONDS = 60 };

typedef struct {
    const char *rule;
    size_t side;
    SimdLevel simd_max;
} Workload;

enum { CONWAY, CONWAY_AVX2, LARGE, HIGHLIFE, DAY_AND_NIGHT, HENSEL, WORKLOADS };

static const Workload workloads[WORKLOADS] = {
    [CONWAY] = {"B3/S23", SIDE, SIMD_AVX512},
    [CONWAY_AVX2] = {"B3/S23", SIDE, SIMD_AVX2},
    [LARGE] = {"B3/S23", 8192, SIMD_AVX512},
    [HIGHLIFE] = {"B36/S23", SIDE, SIMD_AVX512},
    [DAY_AND_NIGHT] = {"B3678/S34678", SIDE, SIMD_AVX512},
    [HENSEL] = {"B3/S2-i34q", SIDE, SIMD_AVX512},
};

typedef struct {
    Pattern soup;
    Kernel kernel;
    double seconds; /* The mean of the rounds. */
} Trial;

static Trial prepare(Job *job, const Workload *workload)
{
    RuleSpec spec;
    bench_require(job, rule_text_read(job, text_of(workload->rule), &spec));
    Trial trial = {.soup = {.rule = spec.rule, .surface.topology = TOPOLOGY_INFINITE}};
    kernel_init(&trial.kernel, &spec.rule, MIN(job->simd, workload->simd_max));
    int64_t side = (int64_t)workload->side;
    bench_require(job, bitgrid_init(job, &trial.soup.cells.board, side, side));
    random_soup(&(Random){1}, &trial.soup.cells.board, (Rect){0, 0, side, side}, 0.5);
    return trial;
}

static BitGrid copy_of_soup(Job *job, const Trial *trial)
{
    BitGrid board;
    bench_require(job, bitgrid_copy(job, &trial->soup.cells.board, &board));
    return board;
}

/* Frees the peer's board. */
static void check_board(Job *job, const Trial *trial, uint64_t generations, BitGrid *expected)
{
    BitGrid board = copy_of_soup(job, trial);
    bench_require(job, dense_advance(job, &trial->kernel, &board, TOPOLOGY_BOUNDED, generations));
    if (!bitgrid_equals(&board, expected))
        bench_fail("the cells differ from the peer's under %s", trial->soup.rule.name);
    bitgrid_free(job, &board);
    bitgrid_free(job, expected);
}

static void check_against_oracle(Job *job, const Trial *trial)
{
    BitGrid expected = copy_of_soup(job, trial);
    bench_require(job, oracle_advance(job, &trial->soup.rule, &expected, TOPOLOGY_BOUNDED, 1));
    check_board(job, trial, 1, &expected);
}

static double time_dense(Job *job, const Trial *trial)
{
    BitGrid board = copy_of_soup(job, trial);
    double start = bench_seconds();
    bench_require(job, dense_advance(job, &trial->kernel, &board, TOPOLOGY_BOUNDED, GENERATIONS));
    double seconds = bench_seconds() - start;
    bitgrid_free(job, &board);
    return seconds;
}

/* Runs one round's share of the textbook's generations. */
static double time_textbook(uint8_t *cells)
{
    double start = bench_seconds();
    for (int i = 0; i < TEXTBOOK_GENERATIONS; i++)
        textbook_life(cells, SIDE, SIDE);
    return (bench_seconds() - start) * GENERATIONS / TEXTBOOK_GENERATIONS;
}

/* The bytes are to free(). */
static uint8_t *bytes_of(const BitGrid *board)
{
    uint8_t *cells = malloc((size_t)SIDE * SIDE);
    if (!cells)
        bench_fail("the textbook's board does not fit in memory");
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        cells[i] = bitgrid_get(board, i % SIDE, i / SIDE);
    return cells;
}

static void check_against_textbook(Job *job, const Trial *trial, const uint8_t *cells)
{
    BitGrid expected;
    bench_require(job, bitgrid_init(job, &expected, SIDE, SIDE));
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        if (cells[i])
            bitgrid_set(&expected, i % SIDE, i / SIDE);
    check_board(job, trial, ROUNDS * TEXTBOOK_GENERATIONS, &expected);
}

/* The same soup on the infinite plane, with the engines that a request would get. */
static double time_plane(Job *job, const Trial *trial, Wide expected)
{
    Pattern pattern = trial->soup;
    pattern.cells.board = copy_of_soup(job, trial);
    Wide population = 0;
    double start = bench_seconds();
    bench_require(job, run_once(job, &pattern, ENGINE_AUTO, GENERATIONS));
    bench_require(job, cells_population(job, &pattern.cells, &population));
    double seconds = bench_seconds() - start;
    if (population != expected)
        bench_fail("the population differs from bgolly's under %s", pattern.rule.name);
    pattern_free(job, &pattern);
    return seconds;
}

/* Mean seconds. The last two are under the Hensel rule. */
typedef struct {
    double textbook, quicklife, plane;
} Others;

static Others run_rounds(Job *job, Trial trials[WORKLOADS])
{
    Others others = {0};
    uint8_t *cells = bytes_of(&trials[CONWAY].soup.cells.board);
    TemporaryFile file = bgolly_write_pattern(job, &trials[HENSEL].soup);
    for (int round = 0; round < ROUNDS; round++) {
        others.textbook += time_textbook(cells) / ROUNDS;
        for (size_t i = 0; i < WORKLOADS; i++)
            trials[i].seconds += time_dense(job, &trials[i]) / ROUNDS;
        BgollyRun peer = bgolly_run(BGOLLY_QUICKLIFE, file.path, GENERATIONS, BGOLLY_CAP_SECONDS);
        /* Grove's side does not read a file, so bgolly's time for that is taken off. */
        BgollyRun reading = bgolly_run(BGOLLY_QUICKLIFE, file.path, 1, BGOLLY_CAP_SECONDS);
        others.quicklife += (peer.seconds - reading.seconds) / ROUNDS;
        others.plane += time_plane(job, &trials[HENSEL], peer.population) / ROUNDS;
    }
    unlink(file.path);
    check_against_textbook(job, &trials[CONWAY], cells);
    check_against_textbook(job, &trials[CONWAY_AVX2], cells);
    free(cells);
    return others;
}

/* In billions of cells a second. */
static double rate(size_t side, double seconds)
{
    return (double)(side * side) * GENERATIONS / seconds / 1e9;
}

static void report(const char *work, const Trial *trial, double peer_seconds, const char *unit,
                   double target)
{
    double ours = rate(trial->soup.cells.board.width, trial->seconds);
    double theirs = rate(SIDE, peer_seconds);
    bench_report((BenchResult){work, ours / theirs, unit, AT_LEAST, target},
                 "%.0f ms; %.1f against %.3g G cells/s", trial->seconds * 1e3, ours, theirs);
}

int main(void)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    bench_heading("A bounded 2048x2048 soup for 1,024 generations, one thread, %s (the textbook "
                  "runs %d of them, scaled)",
                  simd_name(job->simd), ROUNDS * TEXTBOOK_GENERATIONS);
    Trial trials[WORKLOADS];
    for (size_t i = 0; i < WORKLOADS; i++) {
        trials[i] = prepare(job, &workloads[i]);
        check_against_oracle(job, &trials[i]);
    }
    Others others = run_rounds(job, trials);

    double conway = trials[CONWAY].seconds;
    report("B3/S23", &trials[CONWAY], others.textbook, "x the textbook", 250);
    if (job->simd > SIMD_AVX2)
        report("B3/S23, held to AVX2", &trials[CONWAY_AVX2], others.textbook, "x the textbook",
               250);
    report("B3/S23 at 8192x8192", &trials[LARGE], conway, "of the 2048x2048 rate", 0.8);
    report("B36/S23", &trials[HIGHLIFE], conway, "of B3/S23", 0.5);
    report("B3678/S34678", &trials[DAY_AND_NIGHT], conway, "of B3/S23", 0.5);
    report("B3/S2-i34q, QuickLife's on the infinite plane", &trials[HENSEL], others.quicklife,
           "x QuickLife", 1);
    trials[HENSEL].seconds = others.plane;
    report("B3/S2-i34q, both on the infinite plane", &trials[HENSEL], others.quicklife,
           "x QuickLife", 1);
    for (size_t i = 0; i < WORKLOADS; i++)
        pattern_free(job, &trials[i].soup);
    return 0;
}
