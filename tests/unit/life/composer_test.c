#include "core/life/cells/composer.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

enum { SIDE = 70, STAGE = 2 * SIDE, COPIES = 3, CELLS = 40 };

static int64_t random_start(Random *random, int64_t room)
{
    const int64_t starts[] = {-COORDINATE_MAX, COORDINATE_MAX - room + 1,
                              (int64_t)random_below(random, 400) - 300,
                              (int64_t)random_below(random, INT64_C(1) << 50)};
    return starts[random_below(random, COUNT_OF(starts))];
}

/* Adds random cells to the composer, and one by one to the stage, whose top-left is `origin`. */
static void add_random_copy(Random *random, Composer *composer, Point origin,
                            uint8_t stage[STAGE][STAGE])
{
    Job *job = test_job();
    Symmetries symmetries = symmetries_of(rule_conway());
    Orientation orientation = symmetries.orientations[random_below(random, symmetries.count)];
    Cells cells = {.origin = {random_start(random, SIDE), random_start(random, SIDE)}};
    assert_ok(job, bitgrid_init(job, &cells.board, SIDE, SIDE));
    Point turned[CELLS], least = {SIDE, SIDE};
    size_t side = 1 + random_below(random, SIDE);
    for (size_t i = 0; i < CELLS; i++) {
        size_t x = random_below(random, side), y = random_below(random, side);
        bitgrid_set(&cells.board, x, y);
        turned[i] = orient(orientation, (Point){(int64_t)x, (int64_t)y});
        least = (Point){MIN(least.x, turned[i].x), MIN(least.y, turned[i].y)};
    }
    Point at = {(int64_t)random_below(random, SIDE), (int64_t)random_below(random, SIDE)};
    for (size_t i = 0; i < CELLS; i++)
        stage[at.y + turned[i].y - least.y][at.x + turned[i].x - least.x] = 1;
    assert_ok(job, composer_add(job, composer, &cells, orientation,
                                (Point){origin.x + at.x, origin.y + at.y}));
    cells_free(job, &cells);
}

TEST_EACH(copies_land_where_their_cells_would_one_by_one, 2)
{
    Job *job = test_job();
    Random random = {7};
    for (int round = 0; round < 200; round++) {
        uint8_t stage[STAGE][STAGE] = {{0}};
        Point origin = {random_start(&random, STAGE), random_start(&random, STAGE)};
        Composer composer = {.has_states = _i};
        for (int copy = 0; copy < COPIES; copy++)
            add_random_copy(&random, &composer, origin, stage);
        Cells cells;
        BitGrid board;
        Wide population = 0;
        assert_ok(job, composer_finish(job, &composer, &cells));
        assert_ok(job, cells_population(job, &cells, &population));
        assert_ok(job,
                  cells_to_board(job, &cells, (Rect){origin.x, origin.y, STAGE, STAGE}, &board));
        for (size_t y = 0; y < STAGE; y++) {
            for (size_t x = 0; x < STAGE; x++) {
                if (bitgrid_get(&board, x, y) != stage[y][x])
                    ck_abort_msg("round %d: cell %zu, %zu is wrong", round, x, y);
                population -= stage[y][x];
            }
        }
        ck_assert(population == 0);
        bitgrid_free(job, &board);
        cells_free(job, &cells);
        composer_free(job, &composer);
    }
}
