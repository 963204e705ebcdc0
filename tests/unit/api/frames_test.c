#include "tests/support/assert_call.h"

#include <stdio.h>

#define R_PENTOMINO "b2o$2o$bo!"

static const struct {
    const char *options, *body;
    long long generations, every;
} films[] = {
    {"output=board", "[[0,1,0,0],[0,0,1,0],[1,1,1,0],[0,0,0,0]]", 9, 1},
    {"topology=torus&output=rle", "[[0,1,0,0,0],[0,0,1,0,0],[1,1,1,0,0],[0,0,0,0,0]]", 50, 7},
    {"topology=infinite", "[[0,1,1],[1,1,0],[0,1,0]]", 20, 5},
    {"output=cells&window=-9,-9,20,20", R_PENTOMINO, 300, 37},
    {"output=plaintext&rule=B36/S23", R_PENTOMINO, 5, 100},
    {"output=macrocell", R_PENTOMINO, 1000000000, 300000000},
    {"output=summary", R_PENTOMINO, 0, 1},
};

static void assert_equals_life(Text line, const char *options, const char *body,
                               long long generations)
{
    Job *job = test_job();
    char query[128];
    snprintf(query, sizeof query, "%s&generations=%lld", options, generations);
    Reply life;
    assert_ok(job, call_endpoint(job, &(Call){life_endpoint, query, .body = body}, &life));
    ck_assert_uint_eq(life.body.length, line.length + 1);
    ck_assert_mem_eq(life.body.bytes, line.bytes, line.length);
    reply_free(job, &life);
}

TEST_EACH(each_frame_equals_life_at_its_generation, COUNT_OF(films))
{
    Job *job = test_job();
    long long last = films[_i].generations, every = films[_i].every;
    char query[128];
    snprintf(query, sizeof query, "%s&generations=%lld&every=%lld", films[_i].options, last, every);
    Call call = {frames_endpoint, query, .body = films[_i].body};
    Reply reply;
    assert_ok(job, call_endpoint(job, &call, &reply));
    ck_assert_str_eq(reply.content_type, "application/x-ndjson");

    Text rest = buffer_text(&reply.body), line;
    for (long long generation = 0; generation < last + every; generation += every) {
        ck_assert(text_take_line(&rest, &line));
        assert_equals_life(line, films[_i].options, films[_i].body, MIN(generation, last));
    }
    ck_assert(text_equals(rest, "{\"done\":true}\n"));
    reply_free(job, &reply);
}

/* The most that the job holds while it streams so many frames of a glider. */
static size_t peak_memory(const char *generations)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    QueryParameter query = {text_of("generations"), text_of(generations)};
    Request request = {.body = text_of("bo$2bo$3o!"), .query = &query, .query_count = 1};
    Reply reply = {0};
    assert_ok(job, frames_endpoint(job, &request, &reply));
    for (bool done = false; !done; reply.body.length = 0)
        assert_ok(job, reply.stream->next(job, &reply, &reply.body, &done));
    reply_free(job, &reply);
    return heap.memory_peak;
}

TEST(a_longer_stream_needs_no_more_memory)
{
    /* Both are long enough for the store to reach the size at which it is tidied. */
    ck_assert_uint_le(peak_memory("50000"), peak_memory("10000") * 5 / 4);
}

TEST(frames_refuses_what_cannot_be_streamed)
{
    Call call = {frames_endpoint, "output=png", .body = "[[1]]"};
    assert_refused(&call, STATUS_INVALID, "/output", "`gif`");
    call.query = "every=0";
    assert_refused(&call, STATUS_INVALID, "/every", "from 1");
}
