/* Grove's gzip against ISA-L alone, on real replies: the case for an encoder of its own. */
#include "server/base/gzip.h"
#include "server/base/thread.h"
#include "tests/bench/bench.h"
#include "tests/http/harness/client.h"
#include "tests/http/harness/workload.h"
#include "tests/support/heap_job.h"

#include <isa-l/igzip_lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 15, BYTES_A_ROUND = 8 << 20 };

typedef enum { BY_GROVE, BY_ISAL_0, BY_ISAL_1, PACKERS } Packer;

/* One call, into a buffer that is large enough, with no polls: ISA-L at its fastest. */
static void pack_with_isal(Text plain, unsigned level, Buffer *out)
{
    static struct isal_zstream stream;
    static uint8_t tables[ISAL_DEF_LVL1_SMALL];
    isal_deflate_stateless_init(&stream);
    stream.gzip_flag = IGZIP_GZIP;
    stream.level = level;
    stream.level_buf = tables;
    stream.level_buf_size = sizeof tables;
    stream.next_in = (uint8_t *)plain.bytes;
    stream.avail_in = (uint32_t)plain.length;
    stream.next_out = (uint8_t *)out->bytes;
    stream.avail_out = (uint32_t)out->capacity;
    if (isal_deflate_stateless(&stream) != COMP_OK)
        bench_fail("ISA-L could not pack the reply");
    out->length = stream.total_out;
}

/* Returns the CPU time of one packing, in microseconds. */
static double time_packer(Job *job, Packer packer, Text plain, Buffer *out)
{
    size_t repeats = 1 + BYTES_A_ROUND / plain.length;
    uint64_t start = thread_cpu_time();
    for (size_t i = 0; i < repeats; i++) {
        out->length = 0;
        if (packer == BY_GROVE)
            bench_require(job, gzip_pack(job, plain, out));
        else
            pack_with_isal(plain, packer == BY_ISAL_1, out);
    }
    return (double)(thread_cpu_time() - start) / 1e3 / (double)repeats;
}

static void check_round_trip(Job *job, Text packed, Text plain)
{
    Buffer unpacked = {0};
    bench_require(job, gzip_unpack(job, packed, &unpacked));
    if (!text_equals(buffer_text(&unpacked), plain.bytes))
        bench_fail("a packed reply came back changed");
    buffer_free(job, &unpacked);
}

/* The packers take turns, and the median of each counts. The peer is ISA-L's faster level. */
static void compare(const char *work, Text plain)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Buffer out = {0};
    bench_require(job, buffer_reserve(job, &out, 2 * plain.length));
    double times[PACKERS][ROUNDS], median[PACKERS], percent[PACKERS];
    for (int round = 0; round < ROUNDS; round++) {
        for (Packer packer = 0; packer < PACKERS; packer++) {
            times[packer][round] = time_packer(job, packer, plain, &out);
            percent[packer] = 100.0 * (double)out.length / (double)plain.length;
            if (round == 0)
                check_round_trip(job, buffer_text(&out), plain);
        }
    }
    for (Packer packer = 0; packer < PACKERS; packer++) {
        bench_sort(times[packer], ROUNDS);
        median[packer] = times[packer][ROUNDS / 2];
    }
    double ratio = MIN(median[BY_ISAL_0], median[BY_ISAL_1]) / median[BY_GROVE];
    bench_report((BenchResult){.work = work, .value = ratio, .unit = "x ISA-L", .kind = NO_TARGET},
                 "%.0f us to %.1f%%; level 0: %.0f us to %.1f%%; level 1: %.0f us to %.1f%%",
                 median[BY_GROVE], percent[BY_GROVE], median[BY_ISAL_0], percent[BY_ISAL_0],
                 median[BY_ISAL_1], percent[BY_ISAL_1]);
    buffer_free(job, &out);
}

static const struct {
    const char *name, *target;
} replies[] = {
    {"A random board", "/life"},
    {"A board of ash", "/life?generations=5000"},
    {"Times", "/oranges?legend=0:fresh,1:empty,2:rotten&neighbors=8&include=times"},
};

int main(void)
{
    static const size_t sides[] = {100, 256, 1024};
    bench_heading("Gzip, by the CPU time of one thread");
    Grove grove = grove_start(WORDS("--log", "off"));
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        for (size_t j = 0; j < COUNT_OF(sides); j++) {
            char *grid = workload_board(sides[j], 1), work[64];
            if (strstr(replies[i].target, "/oranges"))
                *strchr(grid + strlen(grid) / 2 + sides[j], '0') = '2'; /* One source, mid-grid. */
            HttpReply reply = http_send(
                &grove, (HttpRequest){.target = replies[i].target, .body = text_of(grid)});
            if (reply.status != 200)
                bench_fail("%s", reply.body.bytes);
            snprintf(work, sizeof work, "%s, %zu^2", replies[i].name, sides[j]);
            compare(work, reply.body);
            http_reply_free(&reply);
            free(grid);
        }
    }
    grove_stop(&grove);
    return 0;
}
