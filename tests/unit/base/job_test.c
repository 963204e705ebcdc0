#include "core/base/buffer.h"
#include "tests/support/test_job.h"

TEST(sizes_that_overflow_are_refused)
{
    Job *job = test_job();
    job->memory_limit = SIZE_MAX;
    ck_assert_ptr_null(job_alloc(job, SIZE_MAX / 2 + 1, 2));
    ck_assert_ptr_null(job_alloc(job, SIZE_MAX - 8, 1));
    ck_assert_int_eq(job->error.status, STATUS_NO_MEMORY);
}

TEST(the_limit_covers_all_blocks_together)
{
    Job *job = test_job();
    job->memory_limit = 10000;
    char *first = job_alloc_zeroed(job, 6000, 1);
    ck_assert_uint_eq((uintptr_t)first % JOB_ALIGNMENT, 0);
    ck_assert_ptr_null(job_alloc(job, 6000, 1));
    ck_assert_ptr_null(job_resize(job, first, 12000, 1));
    ck_assert_int_eq(first[5999], 0);
    job_free(job, first);
    char *second = job_alloc(job, 9000, 1);
    ck_assert_ptr_nonnull(second);
    job_free(job, second);
}

TEST(the_host_is_asked_once_an_interval)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    heap.stopping_poll = 2;
    assert_ok(job, job_poll(job, JOB_POLL_INTERVAL));
    assert_ok(job, job_poll(job, JOB_POLL_INTERVAL - 1));
    assert_status(job, job_poll(job, 1), STATUS_STOPPED);
}

TEST(a_failure_can_build_on_the_one_before)
{
    Job *job = test_job();
    job_fail(job, STATUS_INVALID, "a cause.");
    job_fail_at(job, STATUS_MALFORMED, (Position){3, 7}, "%s A hint.", job->error.detail);
    ck_assert_str_eq(job->error.detail, "Line 3, column 7: a cause. A hint.");
}

TEST(a_buffer_fills_to_its_limit_and_no_further)
{
    Job *job = test_job();
    Buffer buffer = {.limit = 8};
    assert_ok(job, buffer_printf(job, &buffer, "%d", 12345678));
    assert_status(job, buffer_append_string(job, &buffer, "9"), STATUS_TOO_LARGE);
    assert_status(job, buffer_reserve(job, &buffer, (Wide)1 << 64), STATUS_TOO_LARGE);
    ck_assert(text_equals(buffer_text(&buffer), "12345678"));
    buffer_free(job, &buffer);
}
