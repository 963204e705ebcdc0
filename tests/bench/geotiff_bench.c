/* The command, from a GeoTIFF of costs to one of times, against GRASS's r.cost by itself. */
#include "tests/bench/bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 2048, ROUNDS = 3 };

/* Debian's own Python, since another may come first in the path. */
#define FRICTION "/usr/bin/python3 tests/bench/friction.py"
/* The centre of the cell in the middle of a raster of SIDE */
#define SOURCE_X "530735"
#define SOURCE_Y "4069265"

typedef struct {
    double seconds, bytes;
} Usage;

/* Runs a shell command, in which $D is the folder for files. */
PRINTF_LIKE(1) static Usage run(const char *format, ...)
{
    char command[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    double start = bench_seconds();
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0)
        bench_fail("this failed: %s", command);
    return (Usage){bench_seconds() - start, 1024.0 * (double)usage.ru_maxrss};
}

/* Through standard output, since -o waits for the disk, and r.cost does not. */
static Usage run_grove(int side, int rounds)
{
    Usage best = {INFINITY, 0};
    run(FRICTION " make %d $D/friction.tif", side);
    for (int round = 0; round < rounds; round++) {
        run("rm -f $D/grove.tif");
        Usage usage = run("$GROVE oranges $D/friction.tif --costs --moves raster --unit map "
                          "--coordinates map --sources " SOURCE_X ":" SOURCE_Y
                          " --output geotiff --workers 1 >$D/grove.tif");
        best = usage.seconds < best.seconds ? usage : best;
    }
    return best;
}

/* Neither GRASS's start nor its import and export count. It has memory enough for all the map. */
static double run_r_cost(void)
{
    const char *grass = "grass $D/grass/PERMANENT --exec";
    run("grass -c $D/friction.tif -e $D/grass >/dev/null 2>&1");
    run("%s r.in.gdal input=$D/friction.tif output=friction >/dev/null 2>&1", grass);
    double idle = run("%s true >/dev/null 2>&1", grass).seconds, best = INFINITY;
    for (int round = 0; round < 2; round++)
        best = fmin(best, run("%s r.cost --overwrite input=friction output=times memory=2000 "
                              "start_coordinates=" SOURCE_X "," SOURCE_Y " >/dev/null 2>&1",
                              grass)
                              .seconds);
    run("%s r.out.gdal -c input=times output=$D/grass.tif >/dev/null 2>&1", grass);
    run(FRICTION " compare $D/grove.tif $D/grass.tif");
    return best - idle;
}

static void remove_folder(void)
{
    if (system("rm -r $D")) /* NOLINT(cert-env33-c) */
        perror("rm");
}

int main(void)
{
    char folder[] = "/tmp/grove-bench-XXXXXX";
    if (!mkdtemp(folder) || setenv("D", folder, 1) != 0 || atexit(remove_folder) != 0)
        bench_fail("there is no folder for the files");

    bench_heading("From a Float32 GeoTIFF to a GeoTIFF of times, by the command with one worker");
    Usage small = run_grove(SIDE, ROUNDS);
    double r_cost = run_r_cost();
    bench_report((BenchResult){"2048^2", r_cost / small.seconds, "x r.cost alone", AT_LEAST, 8},
                 "%.0f ms against %.0f", small.seconds * 1e3, r_cost * 1e3);

    Usage large = run_grove(4 * SIDE, 1);
    bench_report((BenchResult){"8192^2 against 2048^2", large.seconds / small.seconds / 16,
                               "x the time a cell", AT_MOST, 1.5},
                 "%.1f s", large.seconds);
    bench_report((BenchResult){"8192^2 against 2048^2", large.bytes / small.bytes / 16,
                               "x the memory a cell", AT_MOST, 1.5},
                 "%.0f MB, from %.0f", large.bytes / 1e6, small.bytes / 1e6);
    return 0;
}
