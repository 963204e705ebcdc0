#include "tests/bench/bench.h"

#include "server/base/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

double bench_seconds(void)
{
    return (double)clock_now() / 1e9;
}

static int compare(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void bench_sort(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare);
}

static void finish_line(FILE *file, const char *format, va_list arguments)
{
    vfprintf(file, format, arguments);
    fputc('\n', file);
    fflush(file);
}

void bench_heading(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("\n## ");
    finish_line(stdout, format, arguments);
    va_end(arguments);
}

void bench_report(BenchResult result, const char *format, ...)
{
    char verdict[40] = "";
    if (result.kind != NO_TARGET) {
        bool at_least = result.kind == AT_LEAST;
        bool met = at_least ? result.value >= result.target : result.value <= result.target;
        snprintf(verdict, sizeof verdict, "%s %s %g", met ? "met" : "MISSED",
                 at_least ? ">=" : "<=", result.target);
    }
    printf("%-52s %9.2f %-22s %-16s ", result.work, result.value, result.unit, verdict);
    va_list arguments;
    va_start(arguments, format);
    finish_line(stdout, format, arguments);
    va_end(arguments);
}

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "benchmark failed: ");
    finish_line(stderr, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void bench_require(const Job *job, Status status)
{
    if (status != STATUS_OK)
        bench_fail("%s", job->error.detail);
}
