#include "core/oranges/search/priority_queue.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

enum { CELLS = 3000 };

/* Gives a cell a time after `now`, from the next bucket to billions of buckets away, if sooner. */
static void offer_time(Job *job, Random *random, BucketQueue *queue, double *times, double now)
{
    uint32_t cell = (uint32_t)random_below(random, CELLS);
    double before = times[cell];
    double time = now + 1 + (double)random_below(random, (size_t)2 << random_below(random, 33)) / 4;
    if (time >= before)
        return;
    times[cell] = time;
    if (bucket_queue_decrease_key(job, queue, cell, before, time) != STATUS_OK)
        ck_abort_msg("cell %u could not be queued", cell);
}

TEST(each_cell_comes_out_once_in_the_bucket_of_its_last_time)
{
    Job *job = test_job();
    Random random = {1};
    double times[CELLS];
    unsigned taken[CELLS] = {0};
    for (size_t i = 0; i < CELLS; i++)
        times[i] = INFINITY;
    BucketQueue queue;
    assert_ok(job, bucket_queue_init(job, &queue, times, 1));
    for (size_t i = 0; i < CELLS; i++)
        offer_time(job, &random, &queue, times, 0);
    for (bool found = true; found;) {
        int64_t last = queue.current;
        assert_ok(job, bucket_queue_advance(job, &queue, &found));
        ck_assert_int_ge(queue.current, last);
        uint32_t cells[CHUNK_CELLS];
        for (size_t count; (count = bucket_queue_take(&queue, cells)) > 0;)
            for (size_t i = 0; i < count; i++) {
                ck_assert_int_eq((int64_t)times[cells[i]], queue.current);
                taken[cells[i]]++;
                offer_time(job, &random, &queue, times, times[cells[i]]);
            }
    }
    for (size_t i = 0; i < CELLS; i++)
        ck_assert_uint_eq(taken[i], times[i] != INFINITY);
    bucket_queue_free(job, &queue);
}

TEST(the_heap_gives_the_earliest_cell_and_then_the_lowest_source)
{
    Job *job = test_job();
    Random random = {2};
    CellHeap heap = {0};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        HeapEntry entry = {(double)random_below(&random, 40), (int32_t)random_below(&random, 9),
                           cell};
        assert_ok(job, cell_heap_push(job, &heap, entry));
    }
    bool is_taken[CELLS] = {0};
    HeapEntry last = {0};
    for (size_t i = 0; i < CELLS; i++) {
        HeapEntry entry = cell_heap_pop(&heap);
        ck_assert(entry.time > last.time ||
                  (entry.time == last.time && entry.source >= last.source));
        ck_assert(!is_taken[entry.cell]);
        is_taken[entry.cell] = true;
        last = entry;
    }
    ck_assert_uint_eq(heap.count, 0);
    job_free(job, heap.entries);
}
