/* The spread of rot against a textbook queue. Each side starts from a grid in its own form. */
#include "core/oranges/search/spread.h"
#include "tests/bench/bench.h"
#include "tests/bench/textbook_oranges.h"
#include "tests/support/heap_job.h"
#include "tests/support/oranges.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 2048, ROUNDS = 4 };

typedef enum { SCATTERED, MAZE, SERPENTINE, UPRIGHT_SERPENTINE } Layout;

typedef struct {
    const char *name;
    Layout layout;
    bool from_corner;     /* The first of `sources` is the top-left cell. */
    size_t sources;       /* Rotten cells, evenly spaced along the diagonal. */
    double empty, rotten; /* Shares of a scattered grid. */
} Workload;

static const Workload fields[] = {
    {"open field, one source", SCATTERED, .sources = 1},
    {"25% empty, one source", SCATTERED, .empty = 0.25, .sources = 1},
    {"10% empty, 0.1% sources", SCATTERED, .empty = 0.1, .rotten = 0.001},
};

static const Workload corridors[] = {
    {"40% empty, 16 sources", SCATTERED, .empty = 0.4, .sources = 16},
    {"maze", MAZE, .sources = 1, .from_corner = true},
    {"serpentine", SERPENTINE, .sources = 1, .from_corner = true},
    {"serpentine from the middle", SERPENTINE, .sources = 1},
    {"serpentine, 16 sources", SERPENTINE, .sources = 16},
    {"serpentine, 256 sources", SERPENTINE, .sources = 256},
    {"upright serpentine", UPRIGHT_SERPENTINE, .sources = 1, .from_corner = true},
};

static Oranges lay_out(const Workload *work, size_t side)
{
    Random random = {1};
    if (work->layout == SCATTERED)
        return oranges_random(&random, side, side, work->empty, work->rotten);
    if (work->layout == MAZE)
        return oranges_maze(&random, side, side);
    return oranges_serpentine(side, side, work->layout == UPRIGHT_SERPENTINE);
}

static Oranges make_grid(const Workload *work, size_t side)
{
    Oranges oranges = lay_out(work, side);
    for (size_t i = 0; i < work->sources; i++) {
        size_t at = (2 * i + !work->from_corner) * side / (2 * work->sources);
        *oranges_at(&oranges, at, at) = ORANGE_ROTTEN;
    }
    return oranges;
}

typedef struct {
    double grove, textbook; /* The best seconds of each. */
    double bytes;           /* Grove's peak, with its grid. */
} Race;

typedef enum { MINUTES_ONLY, WITH_TIMES, WITH_NEAREST, ON_TORUS } Variant;

static void compare(const Spread *spread, TextbookSpread expected, const int32_t *numbers)
{
    size_t size = graph_size(spread->graph);
    const int32_t *ours = spread->times ? spread->times : spread->nearest;
    if (spread_minutes(spread) != expected.minutes || (int)spread->elapsed != expected.elapsed ||
        (int)spread->rotted != expected.rotted || (int)spread->fresh != expected.fresh ||
        (ours && memcmp(numbers, ours, size * sizeof *ours) != 0))
        bench_fail("Grove and the textbook disagree");
    if (spread->rotted < size / 8)
        bench_fail("the sources are walled in");
}

static TextbookSpread run_textbook(uint8_t *cells, int side, Variant variant, int32_t *numbers)
{
    if (variant == WITH_NEAREST)
        return textbook_oranges_nearest(cells, side, side, numbers);
    if (variant == ON_TORUS)
        return textbook_oranges_on_torus(cells, side, side);
    return textbook_oranges(cells, side, side, variant == WITH_TIMES ? numbers : NULL);
}

static void race_textbook(const Oranges *oranges, Variant variant, const Spread *spread, Race *race)
{
    size_t size = oranges->rows * oranges->cols;
    uint8_t *cells = malloc(size);
    int32_t *numbers = malloc(size * sizeof *numbers);
    if (!cells || !numbers)
        bench_fail("out of memory");
    memcpy(cells, oranges->cells, size);
    double start = bench_seconds();
    TextbookSpread expected = run_textbook(cells, (int)oranges->rows, variant, numbers);
    race->textbook = fmin(race->textbook, bench_seconds() - start);
    compare(spread, expected, numbers);
    free(numbers);
    free(cells);
}

static void run_round(const Oranges *oranges, Variant variant, bool with_textbook, Race *race)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Terrain terrain = {0};
    Spread spread;
    bench_require(job, oranges_pack(job, oranges, &terrain.cells));
    SpreadOptions options = {.moves.adjacency.torus = variant == ON_TORUS,
                             .until = SPREAD_FOREVER,
                             .times = variant == WITH_TIMES,
                             .nearest = variant == WITH_NEAREST};
    double start = bench_seconds();
    bench_require(job, spread_run(job, &terrain, options, &spread));
    race->grove = fmin(race->grove, bench_seconds() - start);
    race->bytes = (double)heap.memory_peak;
    if (with_textbook)
        race_textbook(oranges, variant, &spread, race);
    spread_free(job, &spread);
    terrain_free(job, &terrain);
}

static const Race unrun = {INFINITY, INFINITY, 0};

static double report_race(const Workload *work, Variant variant, double target)
{
    Oranges oranges = make_grid(work, SIDE);
    Race race = unrun;
    for (int i = 0; i < ROUNDS; i++)
        run_round(&oranges, variant, true, &race);
    oranges_free(&oranges);
    double ratio = race.textbook / race.grove;
    bench_report((BenchResult){work->name, ratio, "x the textbook", AT_LEAST, target},
                 "%.1f ms against %.1f", race.grove * 1e3, race.textbook * 1e3);
    return ratio;
}

static const struct {
    const char *name;
    double open_target, mean_target;
} variants[] = {
    [MINUTES_ONLY] = {"minutes only", 1, 6},
    [WITH_TIMES] = {"with times", 3, 2},
    [WITH_NEAREST] = {"with nearest", 2, 2},
    [ON_TORUS] = {"minutes only, on a torus", 6, 6},
};

static void report_speed(Variant variant)
{
    bench_heading("Oranges, %d x %d, %s", SIDE, SIDE, variants[variant].name);
    double product = 1;
    size_t count = COUNT_OF(fields);
    for (size_t i = 0; i < count; i++)
        product *= report_race(&fields[i], variant, i == 0 ? variants[variant].open_target : 1);
    double mean = pow(product, 1.0 / (double)count);
    bench_report((BenchResult){"geometric mean", mean, "x the textbook", AT_LEAST,
                               variants[variant].mean_target},
                 "of the %zu above", count);
    if (variant == WITH_NEAREST) /* One source is nearest to all, which takes no search. */
        report_race(&(Workload){"open field, 16 sources", SCATTERED, .sources = 16}, variant, 2);
    for (size_t i = 0; i < (variant <= WITH_TIMES ? COUNT_OF(corridors) : 2); i++)
        report_race(&corridors[i], variant, 1);
}

/* Growth in step with the cells gives 1. Time is allowed more, as the grid outgrows the caches. */
static void report_growth(const Workload *work)
{
    Oranges small_grid = make_grid(work, SIDE / 2), large_grid = make_grid(work, SIDE * 2);
    Race small = unrun, large = unrun;
    for (int i = 0; i < ROUNDS; i++) {
        run_round(&small_grid, MINUTES_ONLY, i == 0, &small);
        run_round(&large_grid, MINUTES_ONLY, i == 0, &large);
    }
    oranges_free(&small_grid);
    oranges_free(&large_grid);
    bench_report(
        (BenchResult){work->name, large.grove / small.grove / 16, "x the time a cell", AT_MOST, 2},
        "%.1f ms, from %.2f", large.grove * 1e3, small.grove * 1e3);
    bench_report((BenchResult){work->name, large.bytes / small.bytes / 16, "x the memory a cell",
                               AT_MOST, 1.25},
                 "%.1f MB, from %.2f", large.bytes / 1e6, small.bytes / 1e6);
}

int main(void)
{
    /* Freed memory is kept, or the textbook's long queue would spend its time on page faults. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);

    for (Variant variant = 0; variant < COUNT_OF(variants); variant++)
        report_speed(variant);
    bench_heading("Oranges, minutes only, %d x %d against %d x %d", SIDE * 2, SIDE * 2, SIDE / 2,
                  SIDE / 2);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        report_growth(&fields[i]);
    report_growth(&corridors[1]);
    report_growth(&corridors[2]);
    return 0;
}
