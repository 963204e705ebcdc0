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
} Workload;

static const Workload workloads[] = {
    {"Centipede", "centipede.mc.gz", 10, 634549},
    {"Waterbear", "waterbear.mc.gz", 10, 198110},
    {"Gemini", "gemini.mc.gz", 18, 847143},
    {"0hd Demonoid", "0hd-demonoid-p438852.mc.gz", 17, 27573},
    {"Pi calculator", "pi.mc.gz", 32, 1189533},
};

static double seconds_with(const char *workers, Text file, const Workload *workload)
{
    Grove grove = grove_start(WORDS("--workers", workers, "--timeout", "300", "--log", "off"));
    double seconds =
        race_grove(&grove, file, UINT64_C(1) << workload->log2_generations, workload->population);
    grove_stop(&grove);
    return seconds;
}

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
    double one = seconds_with("1", buffer_text(&text), workload);
    double two = seconds_with("2", buffer_text(&text), workload);
    BgollyRun golly = race_bgolly(BGOLLY_HASHLIFE, path, generations, BGOLLY_CAP_SECONDS);
    if (golly.finished && golly.population != workload->population)
        bench_fail("bgolly leaves %s cells of %s", decimal(golly.population).string, path);
    snprintf(work, sizeof work, "%s at 2^%u", workload->name, workload->log2_generations);
    bench_report((BenchResult){work, golly.seconds / two, "x bgolly", NO_TARGET, 0},
                 "%.0f ms with two workers, %.0f ms with one, bgolly %s%.0f ms", two * 1e3,
                 one * 1e3, golly.finished ? "" : "over ", golly.seconds * 1e3);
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
