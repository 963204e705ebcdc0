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

TEST(a_transposed_grid_has_each_bit_across_the_diagonal)
{
    Job *job = test_job();
    Random random = {1};
    for (int round = 0; round < 20; round++) {
        size_t width = random_side(&random), height = random_side(&random);
        BitGrid grid, expected, transposed;
        assert_ok(job, bitgrid_init(job, &grid, width, height));
        assert_ok(job, bitgrid_init(job, &expected, grid.height, grid.width));
        for (size_t i = 0; i < width * height / 2 + 1; i++) {
            Point cell = {(int64_t)random_below(&random, width),
                          (int64_t)random_below(&random, height)};
            bitgrid_set(&grid, cell.x, cell.y);
            bitgrid_set(&expected, cell.y, cell.x);
        }
        assert_ok(job, bitgrid_transpose(job, &grid, &transposed));
        ck_assert(bitgrid_equals(&transposed, &expected));
        bitgrid_free(job, &grid);
        bitgrid_free(job, &expected);
        bitgrid_free(job, &transposed);
    }
}
