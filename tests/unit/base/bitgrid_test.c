#include "core/base/bitgrid.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

TEST_EACH(a_run_has_its_own_count_and_bounds, 20)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    size_t width = random_side(&random), height = random_side(&random);
    size_t x = random_below(&random, width), y = random_below(&random, height);
    size_t length = 1 + random_below(&random, width - x);
    BitGrid grid;
    uint64_t count = 0;
    Rect bounds;
    assert_ok(job, bitgrid_init(job, &grid, width, height));
    bitgrid_set_run(&grid, x, y, length);
    assert_ok(job, bitgrid_set_height(job, &grid, height + 3));
    assert_ok(job, bitgrid_count(job, &grid, &count));
    assert_ok(job, bitgrid_bounds(job, &grid, &bounds));
    ck_assert_uint_eq(count, length);
    ck_assert(rect_equals(bounds, (Rect){(int64_t)x, (int64_t)y, (int64_t)length, 1}));
    bitgrid_free(job, &grid);
}

TEST(a_grid_too_large_to_count_is_refused)
{
    Job *job = test_job();
    BitGrid grid;
    assert_status(job, bitgrid_init(job, &grid, SIZE_MAX, SIZE_MAX), STATUS_NO_MEMORY);
}

static Status make_and_copy(Job *job, const void *unused)
{
    (void)unused;
    BitGrid grid, copy = {0};
    TRY(bitgrid_init(job, &grid, 70, 3));
    bitgrid_set(&grid, 69, 2);
    Status status = bitgrid_copy(job, &grid, &copy);
    ck_assert(status != STATUS_OK || bitgrid_equals(&grid, &copy));
    bitgrid_free(job, &grid);
    bitgrid_free(job, &copy);
    return status;
}

TEST(grids_survive_every_fault)
{
    assert_survives_every_fault(make_and_copy, NULL);
}
