/* Times /life/analyze on patterns whose fate is published, without a socket. */
#include "tests/bench/bench.h"
#include "tests/support/call.h"
#include "tests/support/heap_job.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 5 };

typedef struct {
    const char *work, *rle;
    const char *verdict; /* The reply holds this. */
    double target;       /* In milliseconds, or 0. */
} Workload;

static const Workload workloads[] = {
    {"R-pentomino", "b2o$2o$bo!", "\"lifespan\":1103,\"population\":116,", 0},
    {"Acorn", "bo$3bo$2o2b3o!", "\"lifespan\":5206,\"population\":633,", 100},
    {"Rabbits", "o3b3o$3o2bo$bo!", "\"lifespan\":17331,\"population\":1744,", 0},
    {"Gosper gun, to 100,000 generations",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
     "11bo3bo$12b2o!",
     "\"kind\":\"unsettled\",", 0},
};

static double milliseconds_for(const Workload *workload)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Call call = {.endpoint = analyze_endpoint, .body = workload->rle};
    Reply reply;
    double start = bench_seconds();
    bench_require(job, call_endpoint(job, &call, &reply));
    double seconds = bench_seconds() - start;
    if (!memmem(reply.body.bytes, reply.body.length, workload->verdict, strlen(workload->verdict)))
        bench_fail("%s: the reply lacks %s", workload->work, workload->verdict);
    reply_free(job, &reply);
    return 1000 * seconds;
}

int main(void)
{
    bench_heading("Analysis, with the census");
    for (const Workload *workload = workloads; workload < workloads + COUNT_OF(workloads);
         workload++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++)
            best = fmin(best, milliseconds_for(workload));
        TargetKind kind = workload->target > 0 ? AT_MOST : NO_TARGET;
        bench_report((BenchResult){workload->work, best, "ms", kind, workload->target},
                     "best of %d", ROUNDS);
    }
    return 0;
}
