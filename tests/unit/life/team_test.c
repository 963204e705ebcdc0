/* HashLife on several threads. `make race-test` runs this under ThreadSanitizer. */
#include "core/life/engine/run.h"
#include "tests/support/patterns.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"
#include "tests/support/threaded_job.h"

typedef struct {
    const char *rule;
    int side;
    unsigned generations;
    EngineChoice engine;
} Soup;

/* One for each kind of leaf, and counts with many partial steps. */
static const Soup soups[] = {
    {"B3/S23", 400, 333, ENGINE_HASHLIFE},     {"B36/S23:P300,300", 300, 150, ENGINE_HASHLIFE},
    {"345/2/4", 150, 45, ENGINE_HASHLIFE},     {"LifeHistory", 400, 99, ENGINE_HASHLIFE},
    {"B3/S23", 120, 20001, ENGINE_STREAMLIFE},
};

static Status run_soup(Job *job, const Soup *soup, Pattern *pattern)
{
    static char text[1 << 18];
    Random random = {(uint64_t)soup->side};
    size_t size = 0;
    for (int y = 0; y < soup->side; y++) {
        for (int x = 0; x < soup->side; x++)
            text[size++] = random_chance(&random, 0.4) ? 'o' : 'b';
        text[size++] = y + 1 < soup->side ? '$' : '!';
    }
    TRY(read_guarded(job, (Text){text, size}, soup->rule, pattern));
    Status status = run_once(job, pattern, soup->engine, soup->generations);
    if (status != STATUS_OK)
        pattern_free(job, pattern);
    return status;
}

static void assert_as_on_one_thread(ThreadedJob *threaded, const Soup *soup)
{
    Job *job = test_job(), *shared = &threaded->heap.job;
    Pattern model, pattern;
    bool match = false;
    assert_ok(job, run_soup(job, soup, &model));
    assert_ok(shared, run_soup(shared, soup, &pattern));
    assert_ok(job, cells_match(job, &model.cells, &pattern.cells, (Point){0, 0}, &match));
    ck_assert(match);
    pattern_free(job, &model);
    pattern_free(shared, &pattern);
    ck_assert_uint_eq(shared->memory_used, 0);
    threaded_job_stop(threaded);
}

TEST_EACH(a_team_gives_the_cells_that_one_thread_does, 2 * COUNT_OF(soups))
{
    ThreadedJob threaded;
    threaded_job_start(&threaded, _i % 2 ? 8 : 2);
    assert_as_on_one_thread(&threaded, &soups[_i / 2]);
    ck_assert_uint_gt(threaded.yield_questions, 10);
}

TEST_EACH(a_run_ends_however_soon_its_teams_must_yield, 3)
{
    ThreadedJob threaded;
    threaded_job_start(&threaded, 4)->poll_interval = 0;
    threaded.yield_interval = 1U << 3 * _i;
    assert_as_on_one_thread(&threaded, &soups[0]);
    ck_assert_uint_gt(threaded.yield_questions, threaded.yield_interval);
}

TEST_EACH(teams_take_turns_with_collections_in_little_memory, 3)
{
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 4);
    job->memory_share = job->memory_limit = (size_t)3 << (20 + _i);
    assert_as_on_one_thread(&threaded, &soups[0]);
    ck_assert_uint_gt(threaded.yield_questions, 0);
}

TEST(a_small_machine_gets_no_team)
{
    ThreadedJob threaded;
    threaded_job_start(&threaded, 4);
    assert_as_on_one_thread(&threaded, &(Soup){"B3/S23", 24, 1 << 20, ENGINE_HASHLIFE});
    ck_assert_uint_eq(threaded.yield_questions, 0);
}

static unsigned two_threads(void *context)
{
    (void)context;
    return 2;
}

static bool every_third_time(void *context)
{
    (void)context;
    static unsigned questions;
    return ++questions % 3 == 0;
}

/* Its host has no threads to lend, so a team's members run one after the other. */
static Status run_in_teams(Job *job, const void *soup)
{
    const JobHost *plain = job->host;
    JobHost host = *plain;
    host.threads = two_threads;
    host.should_yield = every_third_time;
    job->host = &host;
    Pattern pattern;
    Status status = run_soup(job, soup, &pattern);
    if (status == STATUS_OK)
        pattern_free(job, &pattern);
    job->host = plain;
    return status;
}

TEST(teams_survive_every_lack_of_memory)
{
    const Soup soup = {"B3/S23", 256, 100, ENGINE_HASHLIFE};
    HeapJob heap;
    assert_ok(&heap.job, run_in_teams(heap_job_init(&heap), &soup));
    for (uint64_t n = heap.allocations; n; n--) {
        Job *job = heap_job_init(&heap);
        heap.failing_allocation = n;
        Status status = run_in_teams(job, &soup);
        ck_assert(status == STATUS_OK || status == STATUS_NO_MEMORY);
        ck_assert_uint_eq(job->memory_used, 0);
    }
}

TEST(teams_stop_when_the_host_says_so)
{
    HeapJob heap;
    assert_ok(&heap.job, run_in_teams(heap_job_init(&heap), &soups[0]));
    for (uint64_t polls = heap.polls, n = 1; n < polls * 3 / 4; n += 1 + polls / 12) {
        Job *job = heap_job_init(&heap);
        heap.stopping_poll = n;
        assert_status(job, run_in_teams(job, &soups[0]), STATUS_STOPPED);
        ck_assert_uint_eq(job->memory_used, 0);
    }
}
