/* Most tests here run once for each leaf format, which is then the index of the run. */
#include "core/life/cells/placer.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

enum { FORMATS = LEAF_BYTES + 1, SIDE = 70, STAGE = 2 * SIDE, COPIES = 3, CELLS = 40 };

static const Orientation orientations[] = {
    {1, 0, 0, 1}, {-1, 0, 0, 1}, {1, 0, 0, -1}, {-1, 0, 0, -1},
    {0, 1, 1, 0}, {0, -1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0},
};

static int64_t random_start(Random *random, int64_t room)
{
    const int64_t starts[] = {-COORDINATE_MAX, COORDINATE_MAX - room + 1,
                              (int64_t)random_below(random, 400) - 300,
                              (int64_t)random_below(random, INT64_C(1) << 50)};
    return starts[random_below(random, COUNT_OF(starts))];
}

static Point random_corner(Random *random, int64_t room)
{
    int64_t x = random_start(random, room);
    return (Point){x, random_start(random, room)};
}

static Point random_cell(Random *random, size_t side)
{
    int64_t x = (int64_t)random_below(random, side);
    return (Point){x, (int64_t)random_below(random, side)};
}

static Status cells_of_bytes(Job *job, LeafFormat format, Rect block, const uint8_t *bytes,
                             Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, format, &builder));
    Status status = cells_builder_add_block(job, builder, block, bytes, (size_t)block.width);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

/* The oracle: a byte for each cell of a square. */
typedef struct {
    Point origin;
    uint8_t states[STAGE][STAGE];
} Stage;

static void assert_shows_stage(Job *job, const Cells *cells, const Stage *stage, Rect window)
{
    uint8_t got[STAGE][STAGE] = {{0}};
    Wide population = 0;
    Rect whole = {stage->origin.x, stage->origin.y, STAGE, STAGE};
    assert_ok(job, cells_population(job, cells, &population));
    assert_ok(job, cells_to_bytes(job, cells, whole, (uint8_t *)got, STAGE));
    for (int64_t y = 0; y < STAGE; y++)
        for (int64_t x = 0; x < STAGE; x++) {
            bool is_shown = rect_contains(window, (Rect){whole.x + x, whole.y + y, 1, 1});
            if (got[y][x] != (is_shown ? stage->states[y][x] : 0))
                ck_abort_msg("cell %d, %d is wrong", (int)x, (int)y);
            population -= got[y][x] != 0;
        }
    ck_assert(population == 0);
}

/*
 * Places random cells on the tree, and one by one on the stage. A cell's state follows from where
 * it lands, so that copies agree where they overlap.
 */
static void place_random_copy(Job *job, Random *random, Cells *onto, Stage *stage)
{
    Orientation orientation = orientations[random_below(random, COUNT_OF(orientations))];
    Point places[CELLS], least = {SIDE, SIDE}, at = random_cell(random, SIDE);
    size_t side = 1 + random_below(random, SIDE);
    for (size_t i = 0; i < CELLS; i++) {
        places[i] = random_cell(random, side);
        Point turned = orient(orientation, places[i]);
        least = (Point){MIN(least.x, turned.x), MIN(least.y, turned.y)};
    }
    uint8_t source[SIDE][SIDE] = {{0}};
    bool has_bits = cells_format(onto) == LEAF_BITS;
    for (size_t i = 0; i < CELLS; i++) {
        Point turned = orient(orientation, places[i]);
        int64_t x = at.x + turned.x - least.x, y = at.y + turned.y - least.y;
        stage->states[y][x] = has_bits ? 1 : (uint8_t)(1 + (x + 7 * y) % 255);
        source[places[i].y][places[i].x] = stage->states[y][x];
    }
    Cells cells;
    Point from = random_corner(random, SIDE);
    LeafFormat format = has_bits && random_chance(random, 0.7) ? LEAF_BITS : LEAF_BYTES;
    assert_ok(job, cells_of_bytes(job, format, (Rect){from.x, from.y, SIDE, SIDE},
                                  (const uint8_t *)source, &cells));
    Placement placement = {orientation, {stage->origin.x + at.x, stage->origin.y + at.y}};
    assert_ok(job, cells_place(job, onto, &cells, placement));
    cells_free(job, &cells);
}

TEST_EACH(copies_land_where_their_cells_would_one_by_one, FORMATS)
{
    Job *job = test_job();
    Random random = {7};
    for (int round = 0; round < 200; round++) {
        Stage stage = {.origin = random_corner(&random, STAGE)};
        Cells cells;
        assert_ok(job, cells_create(job, _i, &cells));
        for (int copy = 0; copy < COPIES; copy++)
            place_random_copy(job, &random, &cells, &stage);
        assert_shows_stage(job, &cells, &stage, WHOLE_PLANE);
        cells_free(job, &cells);
    }
}

TEST_EACH(four_copies_of_a_frame_show_only_inside_the_window, FORMATS)
{
    Job *job = test_job();
    Random random = {8};
    for (int round = 0; round < 100; round++) {
        Stage stage = {.origin = random_corner(&random, STAGE)};
        uint8_t source[SIDE][SIDE] = {{0}};
        for (size_t i = 0; i < 10 * CELLS; i++) {
            Point cell = random_cell(&random, SIDE - 9);
            source[cell.y + 2][cell.x + 7] = _i == LEAF_BITS ? 1 : (uint8_t)i;
        }
        Placement placements[QUADRANTS];
        for (int64_t i = 0; i < QUADRANTS; i++) {
            Orientation orientation = orientations[random_below(&random, COUNT_OF(orientations))];
            Point at = {i % 2 * SIDE, i / 2 * SIDE};
            placements[i] =
                (Placement){orientation, {stage.origin.x + at.x, stage.origin.y + at.y}};
            for (int64_t y = 0; y < SIDE; y++)
                for (int64_t x = 0; x < SIDE; x++) {
                    Point to = orient_in_square(orientation, SIDE - 1, (Point){x, y});
                    stage.states[at.y + to.y][at.x + to.x] = source[y][x];
                }
        }
        Point from = random_corner(&random, SIDE), inset = random_cell(&random, SIDE);
        Rect frame = {from.x, from.y, SIDE, SIDE};
        Rect window = {stage.origin.x + inset.x, stage.origin.y + inset.y, SIDE, SIDE};
        Cells cells, copies;
        assert_ok(job, cells_of_bytes(job, _i, frame, (const uint8_t *)source, &cells));
        assert_ok(job,
                  cells_place_copies(job, &cells, frame, placements, QUADRANTS, window, &copies));
        assert_shows_stage(job, &copies, &stage, window);
        cells_free(job, &cells);
        cells_free(job, &copies);
    }
}

TEST_EACH(a_vast_run_is_turned_without_being_walked, FORMATS)
{
    Job *job = test_job();
    job->memory_limit = 1 << 20;
    CellsBuilder *builder = NULL;
    Cells row, column;
    Rect bounds;
    Wide population = 0;
    assert_ok(job, cells_builder_create(job, _i, &builder));
    assert_ok(job, cells_builder_add(job, builder, (Point){-COORDINATE_MAX, 3}, INT64_MAX, 1));
    assert_ok(job, cells_builder_finish(job, builder, &row));
    assert_ok(job, cells_create(job, _i, &column));
    Placement placement = {{0, -1, 1, 0}, {11, -COORDINATE_MAX}};
    assert_ok(job, cells_place(job, &column, &row, placement));
    placement.corner.y++;
    assert_status(job, cells_place(job, &column, &row, placement), STATUS_INVALID);
    assert_ok(job, cells_bounds(job, &column, &bounds));
    assert_ok(job, cells_population(job, &column, &population));
    ck_assert(rect_equals(bounds, (Rect){11, -COORDINATE_MAX, 1, INT64_MAX}) &&
              population == INT64_MAX);
    cells_builder_free(job, builder);
    cells_free(job, &row);
    cells_free(job, &column);
}

static const uint8_t domino[] = {1, 2};

TEST(copies_that_disagree_on_a_cell_are_refused)
{
    Job *job = test_job();
    Cells cells, onto;
    assert_ok(job, cells_of_bytes(job, LEAF_BYTES, (Rect){0, 0, 2, 1}, domino, &cells));
    assert_ok(job, cells_create(job, LEAF_BYTES, &onto));
    assert_ok(job, cells_place(job, &onto, &cells, (Placement){UPRIGHT, {30, -9}}));
    assert_status(job, cells_place(job, &onto, &cells, (Placement){UPRIGHT, {31, -9}}),
                  STATUS_INVALID);
    assert_detail_has(job, "(31, -9) is given two states, 1 and 2");
    cells_free(job, &cells);
    cells_free(job, &onto);
}

static Status move_scenario(Job *job, const void *format)
{
    Cells cells = {0};
    Rect bounds = {0};
    TRY(cells_of_bytes(job, *(const LeafFormat *)format, (Rect){-1, 0, 2, 1}, domino, &cells));
    Status status = cells_move_to(job, &cells, (Point){1023, -77});
    if (status == STATUS_OK)
        status = cells_bounds(job, &cells, &bounds);
    if (status == STATUS_OK)
        ck_assert(rect_equals(bounds, (Rect){1023, -77, 2, 1}));
    cells_free(job, &cells);
    return status;
}

TEST_EACH(a_move_survives_every_fault, FORMATS)
{
    assert_survives_every_fault(move_scenario, &(LeafFormat){_i});
}
