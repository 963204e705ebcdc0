#include "server/runtime/metrics.h"

#include "server/runtime/memory.h"
#include "server/runtime/workers.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { STATUS_END = 600 };

static const double bucket_seconds[] = {0.0001, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30};

static struct {
    _Atomic uint64_t by_status[STATUS_END];
    _Atomic uint64_t by_bucket[COUNT_OF(bucket_seconds) + 1];
    _Atomic uint64_t nanoseconds;
} requests[ROUTES];

static _Atomic uint64_t problems[PROBLEMS], bytes_in, bytes_out;

atomic_size_t metrics_open_connections;

static double seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / SECOND;
}

void metrics_count(const Outcome *outcome)
{
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_seconds) &&
           seconds(outcome->nanoseconds) > bucket_seconds[bucket])
        bucket++;
    requests[outcome->route].by_status[outcome->status]++;
    requests[outcome->route].by_bucket[bucket]++;
    requests[outcome->route].nanoseconds += outcome->nanoseconds;
    bytes_in += outcome->bytes_in;
    bytes_out += outcome->bytes_out;
    if (outcome->problem == PROBLEM_UNSUPPORTED_ENCODING) /* One code is one series. */
        problems[PROBLEM_UNSUPPORTED]++;
    else if (outcome->problem)
        problems[outcome->problem]++;
}

static void describe(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_requests(FILE *out)
{
    const char *name = "grove_requests_total";
    describe(out, name, "counter", "Requests that have ended.");
    for (RouteId route = 0; route < ROUTES; route++) {
        for (unsigned status = 0; status < STATUS_END; status++) {
            uint64_t count = requests[route].by_status[status];
            if (count)
                fprintf(out, "%s{route=\"%s\",status=\"%u\"} %" PRIu64 "\n", name,
                        routes[route].path, status, count);
        }
    }
}

static void write_problems(FILE *out)
{
    const char *name = "grove_problems_total";
    describe(out, name, "counter", "Requests and streams that ended with a problem.");
    for (Problem problem = PROBLEM_NONE + 1; problem < PROBLEMS; problem++)
        if (problem != PROBLEM_UNSUPPORTED_ENCODING)
            fprintf(out, "%s{code=\"%s\"} %" PRIu64 "\n", name, problem_kinds[problem].code,
                    (uint64_t)problems[problem]);
}

static void write_durations(FILE *out)
{
    const char *name = "grove_request_duration_seconds";
    describe(out, name, "histogram", "From a request's headers to the end of its reply.");
    for (RouteId route = 0; route < ROUTES; route++) {
        const char *path = routes[route].path;
        uint64_t count = 0;
        for (size_t i = 0; i <= COUNT_OF(bucket_seconds); i++) {
            char bound[16] = "+Inf";
            if (i < COUNT_OF(bucket_seconds))
                snprintf(bound, sizeof bound, "%g", bucket_seconds[i]);
            count += requests[route].by_bucket[i];
            fprintf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, path, bound,
                    count);
        }
        fprintf(out, "%s_sum{route=\"%s\"} %.6f\n", name, path,
                seconds(requests[route].nanoseconds));
        fprintf(out, "%s_count{route=\"%s\"} %" PRIu64 "\n", name, path, count);
    }
}

static double resident_bytes(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    bool found = fscanf(file, "%*s %31s", pages) == 1;
    fclose(file);
    return found ? strtod(pages, NULL) * getpagesize() : 0;
}

static void write_totals(FILE *out, const Config *config)
{
    const struct {
        const char *name, *type, *help;
        double value;
    } totals[] = {
        {"grove_received_bytes_total", "counter", "Bytes of request bodies.", (double)bytes_in},
        {"grove_sent_bytes_total", "counter", "Bytes of reply bodies.", (double)bytes_out},
        {"grove_connections", "gauge", "Open connections.", (double)metrics_open_connections},
        {"grove_workers", "gauge", "Requests that may compute at once.", (double)config->workers},
        {"grove_workers_busy", "gauge", "Workers that are running a request.", workers_busy()},
        {"grove_queue_length", "gauge", "Requests waiting for a turn.", (double)workers_queued()},
        {"grove_queue_limit", "gauge", "The value of --queue.", (double)config->queue},
        {"grove_memory_used_bytes", "gauge", "Memory held by requests.", (double)memory_in_use()},
        {"grove_memory_limit_bytes", "gauge", "The value of --max-memory.",
         (double)config->max_memory},
        {"grove_log_dropped_lines_total", "counter", "Lines lost because the log was not read.",
         (double)log_dropped_lines()},
        {"process_cpu_seconds_total", "counter", "User and system CPU time.",
         (double)clock() / CLOCKS_PER_SEC},
        {"process_resident_memory_bytes", "gauge", "Resident memory.", resident_bytes()},
    };
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        describe(out, totals[i].name, totals[i].type, totals[i].help);
        fprintf(out, "%s %.15g\n", totals[i].name, totals[i].value);
    }
}

char *metrics_write(const Config *config)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    describe(out, "grove_build_info", "gauge", "The version, and the vector kernels in use.");
    fprintf(out, "grove_build_info{version=\"%s\",simd=\"%s\"} 1\n", GROVE_VERSION,
            simd_name(simd_best()));
    write_requests(out);
    write_problems(out);
    write_durations(out);
    write_totals(out, config);
    fclose(out);
    return text;
}
