#include "core/oranges/search/regions.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_queue.h"

typedef struct {
    Oranges oranges; /* Loses each region as it is confirmed. */
    Adjacency adjacency;
    size_t from;
} Checker;

static Status check_region(Job *job, const Region *region, void *context)
{
    (void)job;
    Checker *checker = context;
    Region plain;
    if (!plain_take_region(&checker->oranges, checker->adjacency, &checker->from, &plain) ||
        region->size != plain.size || region->first.row != plain.first.row ||
        region->first.col != plain.first.col || !rect_equals(region->bounds, plain.bounds))
        ck_abort_msg("%zu x %zu: the region at %u:%u is wrong", checker->oranges.rows,
                     checker->oranges.cols, region->first.row, region->first.col);
    return STATUS_OK;
}

/* Takes over the oranges. */
static Status check_regions(Job *job, Oranges oranges, Adjacency adjacency)
{
    Checker checker = {oranges, adjacency, 0};
    CellGrid grid;
    Status status = oranges_pack(job, &oranges, &grid);
    if (status == STATUS_OK)
        status = regions_visit(job, &grid, adjacency, check_region, &checker);
    Region missed;
    if (status == STATUS_OK && plain_take_region(&oranges, adjacency, &checker.from, &missed))
        ck_abort_msg("the region at %u:%u was missed", missed.first.row, missed.first.col);
    cellgrid_free(job, &grid);
    oranges_free(&oranges);
    return status;
}

TEST_EACH(regions_agree_with_a_plain_queue, ADJACENCIES)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (unsigned round = 0; round < 150; round++) {
        job->simd = round % (simd_best() + 1);
        assert_ok(job, check_regions(job, any_oranges(&random), nth_adjacency(_i)));
    }
}

static Status keep_only_region(Job *job, const Region *region, void *context)
{
    Region *kept = context;
    if (kept->size)
        return job_fail(job, STATUS_TOO_LARGE, "There is a second region.");
    *kept = *region;
    return STATUS_OK;
}

TEST(a_region_may_hold_sixteen_million_cells)
{
    enum { SIDE = 4096 };
    Job *job = test_job();
    BitGrid fresh;
    assert_ok(job, bitgrid_init(job, &fresh, SIDE, SIDE));
    for (size_t y = 0; y < SIDE; y++)
        bitgrid_set_run(&fresh, 0, y, SIDE);
    Region region = {0};
    assert_ok(job, regions_visit(job, &(CellGrid){.ones = fresh}, (Adjacency){0}, keep_only_region,
                                 &region));
    ck_assert_uint_eq(region.size, SIDE * SIDE);
    ck_assert(rect_equals(region.bounds, (Rect){0, 0, SIDE, SIDE}));
    bitgrid_free(job, &fresh);
}

TEST(a_visitor_that_fails_ends_the_search)
{
    Job *job = test_job();
    BitGrid fresh;
    assert_ok(job, bitgrid_init(job, &fresh, 5, 1));
    fresh.words[0] = 0x15;
    Region region = {0};
    assert_status(
        job,
        regions_visit(job, &(CellGrid){.ones = fresh}, (Adjacency){0}, keep_only_region, &region),
        STATUS_TOO_LARGE);
    bitgrid_free(job, &fresh);
}

static Status find_regions(Job *job, const void *argument)
{
    Random random = {5};
    return check_regions(job, oranges_random(&random, 18, 34, 0.3, 0),
                         *(const Adjacency *)argument);
}

TEST_EACH(regions_survive_every_fault, ADJACENCIES)
{
    Adjacency adjacency = nth_adjacency(_i);
    assert_survives_every_fault(find_regions, &adjacency);
}
