/*
 * Large constructions, over HTTP, beside bgolly's HashLife. The files are not ours: the variable
 * CONSTRUCTIONS names the folder that holds them.
 */
#include "tests/bench/bench.h"
#include "tests/bench/race.h"
#include "tests/support/heap_job.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name, *file;
    unsigned log2_generations;
    unsigned population;
    const char *workers;
} Workload;

static const Workload workloads[] = {
    {"0hd Demonoid", "0hd-demonoid-p438852.mc.gz", 17, 27573, "1"},
    {"Gemini", "gemini.mc.gz", 18, 847143, "2"},
    {"Pi calculator", "pi.mc.gz", 32, 1189533, "2"},
};

static void compare(Job *job, const char *folder, const Workload *workload)
{
    char path[4096], work[80];
    snprintf(path, sizeof path, "%s/%s", folder, workload->file);
    FILE *file = fopen(path, "rb");
    if (!file)
        bench_fail("Cannot read %s. Is CONSTRUCTIONS the right folder?", path);
    fclose(file);
    Buffer text = {0};
    race_read_file(job, path, &text);

    uint64_t generations = UINT64_C(1) << workload->log2_generations;
    Grove grove =
        grove_start(WORDS("--workers", workload->workers, "--timeout", "300", "--log", "off"));
    double seconds = race_grove(&grove, buffer_text(&text), generations, workload->population);
    grove_stop(&grove);
    BgollyRun golly = race_bgolly(BGOLLY_HASHLIFE, path, generations, BGOLLY_CAP_SECONDS);
    if (golly.finished && golly.population != workload->population)
        bench_fail("bgolly leaves %s cells of %s", decimal(golly.population).string, path);
    snprintf(work, sizeof work, "%s at 2^%u, --workers %s", workload->name,
             workload->log2_generations, workload->workers);
    bench_report((BenchResult){work, golly.seconds / seconds, "x bgolly", NO_TARGET, 0},
                 "%.0f ms, bgolly %s%.0f ms", seconds * 1e3, golly.finished ? "" : "over ",
                 golly.seconds * 1e3);
    buffer_free(job, &text);
}

int main(void)
{
    bench_heading("Large constructions, over HTTP");
    const char *folder = getenv("CONSTRUCTIONS");
    if (!folder || !*folder) {
        printf("Skipped. To run it, set CONSTRUCTIONS to a folder that holds:\n");
        for (size_t i = 0; i < COUNT_OF(workloads); i++)
            printf("  %s\n", workloads[i].file);
        return 0;
    }
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        compare(job, folder, &workloads[i]);
    return 0;
}
