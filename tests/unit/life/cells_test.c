#include "core/life/cells/pattern.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#define QUINTILLION INT64_C(1000000000000000000)

static Point random_origin(Random *random)
{
    static const int64_t places[] = {
        -40, 0, -1000, 123456789012, -COORDINATE_MAX, COORDINATE_MAX - 300};
    int64_t x = places[random_below(random, COUNT_OF(places))];
    int64_t y = places[random_below(random, COUNT_OF(places))];
    return (Point){x + (int64_t)random_below(random, 40), y + (int64_t)random_below(random, 40)};
}

static Cells random_board(Job *job, Random *random)
{
    static const double densities[] = {0, 0.002, 0.3, 0.95, 1};
    double density = densities[random_below(random, COUNT_OF(densities))];
    Cells cells = {.origin = random_origin(random)};
    size_t width = random_side(random), height = random_side(random);
    assert_ok(job, bitgrid_init(job, &cells.board, width, height));
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            if (random_chance(random, density))
                bitgrid_set(&cells.board, x, y);
    return cells;
}

static bool lives(const Cells *board, int64_t x, int64_t y)
{
    uint64_t column = (uint64_t)(x - board->origin.x), row = (uint64_t)(y - board->origin.y);
    return column < board->board.width && row < board->board.height &&
           bitgrid_get(&board->board, column, row);
}

/* Draws runs on a board, and checks that they come in order and do not touch. */
typedef struct {
    Rect window;
    BitGrid drawn;
    Point end;
} Drawing;

static Status draw_run(Job *job, void *context, Point start, int64_t length)
{
    (void)job;
    Drawing *drawing = context;
    if (length <= 0 || !rect_contains(drawing->window, (Rect){start.x, start.y, length, 1}) ||
        start.y < drawing->end.y || (start.y == drawing->end.y && start.x <= drawing->end.x))
        ck_abort_msg("a run is out of place");
    bitgrid_set_run(&drawing->drawn, (size_t)(start.x - drawing->window.x),
                    (size_t)(start.y - drawing->window.y), (size_t)length);
    drawing->end = (Point){start.x + length, start.y};
    return STATUS_OK;
}

static void assert_window_matches(Job *job, const Cells *cells, const Cells *model, Rect window)
{
    Drawing drawing = {.window = window, .end = {INT64_MIN, INT64_MIN}};
    BitGrid copied;
    assert_ok(job, bitgrid_init(job, &drawing.drawn, (size_t)window.width, (size_t)window.height));
    assert_ok(job, cells_visit_runs(job, cells, window, draw_run, &drawing));
    assert_ok(job, cells_to_board(job, cells, window, &copied));
    Wide expected = 0, counted = 0, kept = 0;
    Rect expected_bounds = {0}, bounds;
    for (int64_t y = 0; y < window.height; y++)
        for (int64_t x = 0; x < window.width; x++) {
            bool alive = lives(model, window.x + x, window.y + y);
            if (alive != bitgrid_get(&copied, (size_t)x, (size_t)y))
                ck_abort_msg("a copied cell is wrong");
            expected += alive;
            if (alive)
                expected_bounds =
                    rect_union(expected_bounds, (Rect){window.x + x, window.y + y, 1, 1});
        }
    Cells cropped;
    assert_ok(job, cells_crop(job, cells, window, &cropped));
    assert_ok(job, cells_population_in(job, cells, window, &counted));
    assert_ok(job, cells_population(job, &cropped, &kept));
    assert_ok(job, cells_bounds(job, &cropped, &bounds));
    ck_assert(bitgrid_equals(&copied, &drawing.drawn) && counted == expected && kept == expected &&
              rect_equals(bounds, expected_bounds));
    cells_free(job, &cropped);
    bitgrid_free(job, &copied);
    bitgrid_free(job, &drawing.drawn);
}

static Status add_to_builder(Job *job, void *builder, Point start, int64_t length)
{
    return cells_builder_add(job, builder, start, length);
}

static Status build_runs(Job *job, const Rect *runs, size_t count, Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, &builder));
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        status = cells_builder_add(job, builder, (Point){runs[i].x, runs[i].y}, runs[i].width);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

TEST(boards_and_trees_answer_alike_in_any_window)
{
    Job *job = test_job();
    Random random = {1};
    for (int round = 0; round < 150; round++) {
        Cells forms[3] = {random_board(job, &random)};
        const Cells *model = &forms[0];
        assert_ok(job, cells_copy_as_tree(job, model, &forms[1]));
        CellsBuilder *builder = NULL;
        assert_ok(job, cells_builder_create(job, &builder));
        assert_ok(job, cells_visit_runs(job, model, WHOLE_PLANE, add_to_builder, builder));
        assert_ok(job, cells_builder_finish(job, builder, &forms[2]));
        cells_builder_free(job, builder);

        Rect around = {model->origin.x - 1, model->origin.y - 1, (int64_t)model->board.width + 2,
                       (int64_t)model->board.height + 2};
        Rect part = {around.x - 20 + (int64_t)random_below(&random, 80),
                     around.y - 20 + (int64_t)random_below(&random, 80),
                     (int64_t)random_below(&random, 150), (int64_t)random_below(&random, 50)};
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            assert_window_matches(job, &forms[i], model, around);
            assert_window_matches(job, &forms[i], model, part);
        }
        for (size_t i = 0; i < COUNT_OF(forms); i++)
            cells_free(job, &forms[i]);
    }
}

TEST(zeroed_cells_are_empty)
{
    Cells none = {0};
    assert_window_matches(test_job(), &none, &none, (Rect){-3, -3, 7, 7});
    assert_window_matches(test_job(), &none, &none, (Rect){0});
}

TEST(long_and_short_runs_overlap_in_any_order)
{
    Job *job = test_job();
    Random random = {2};
    Cells model = {.origin = {-9000, -20}}, built;
    assert_ok(job, bitgrid_init(job, &model.board, 20000, 40));
    Rect runs[200];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        size_t x = random_below(&random, 10000), y = random_below(&random, 40);
        size_t length = random_below(&random, i % 4 ? 50 : 10000);
        bitgrid_set_run(&model.board, x, y, length);
        runs[i] = (Rect){(int64_t)x - 9000, (int64_t)y - 20, (int64_t)length, 1};
    }
    assert_ok(job, build_runs(job, runs, COUNT_OF(runs), &built));
    assert_window_matches(job, &built, &model, (Rect){-9000, -20, 20000, 40});
    cells_free(job, &model);
    cells_free(job, &built);
}

static Status keep_run(Job *job, void *context, Point start, int64_t length)
{
    (void)job;
    Rect *run = context;
    *run = (Rect){start.x, start.y, length, run->height + 1};
    return STATUS_OK;
}

TEST(a_run_across_the_plane_stays_small)
{
    Job *job = test_job();
    job->memory_limit = 1 << 20;
    Rect run = {-COORDINATE_MAX, COORDINATE_MAX, INT64_MAX, 1}, seen = {0}, bounds;
    Cells cells;
    assert_ok(job, build_runs(job, &run, 1, &cells));
    assert_ok(job, cells_visit_runs(job, &cells, WHOLE_PLANE, keep_run, &seen));
    assert_ok(job, cells_bounds(job, &cells, &bounds));
    ck_assert(rect_equals(seen, run) && rect_equals(bounds, run));
    cells_free(job, &cells);
}

static const Rect far_runs[] = {
    {COORDINATE_MAX, 0, 2, 1},      {-COORDINATE_MAX - 1, 0, 1, 1}, {0, COORDINATE_MAX + 1, 1, 1},
    {0, -COORDINATE_MAX - 1, 1, 1}, {5, 5, INT64_MAX, 1},           {INT64_MIN, INT64_MIN, 1, 1},
};

TEST_EACH(far_runs_are_refused, COUNT_OF(far_runs))
{
    Cells cells;
    assert_status(test_job(), build_runs(test_job(), &far_runs[_i], 1, &cells), STATUS_INVALID);
}

/* A root that is tiled with one leaf, and then set in empty space up to the outer level. */
static Status tile_with(Job *job, Leaf leaf, unsigned level, unsigned outer_level, Cells *cells)
{
    Tree *tree = NULL;
    NodeId node = EMPTY_NODE;
    assert_ok(job, tree_create(job, &tree));
    assert_ok(job, tree_leaf(job, tree, &leaf, &node));
    for (unsigned k = LEAST_BRANCH_LEVEL; k <= level; k++)
        assert_ok(job, tree_branch(job, tree, k, (NodeId[]){node, node, node, node}, &node));
    for (unsigned k = level; k < outer_level; k++)
        assert_ok(job, tree_surround(job, tree, k, &node));
    return cells_from_tree(job, tree, node, outer_level, cells);
}

TEST(only_cells_beyond_the_plane_refuse_a_root)
{
    Job *job = test_job();
    Cells cells;
    Wide population = 0;
    assert_ok(job, tile_with(job, (Leaf){{2}}, PLANE_LEVEL, 500, &cells));
    assert_ok(job, cells_population(job, &cells, &population));
    ck_assert(population == (Wide)1 << 2 * (PLANE_LEVEL - LEAF_LEVEL));
    cells_free(job, &cells);
    assert_status(job, tile_with(job, (Leaf){{2}}, 64, 64, &cells), STATUS_INVALID);
    assert_status(job, tile_with(job, (Leaf){{1}}, 63, 63, &cells), STATUS_INVALID);
    assert_status(job, tile_with(job, (Leaf){{[15] = 2}}, 63, 63, &cells), STATUS_INVALID);
}

TEST(a_lone_leaf_is_centred)
{
    Job *job = test_job();
    Cells cells;
    Rect bounds;
    assert_ok(job, tile_with(job, (Leaf){{[1] = 4, [12] = 1 << 14}}, 4, 4, &cells));
    assert_ok(job, cells_bounds(job, &cells, &bounds));
    ck_assert(rect_equals(bounds, (Rect){-6, -6, 13, 12}));
    cells_free(job, &cells);
}

TEST(thin_windows_across_a_vast_pattern_are_cheap)
{
    Job *job = test_job();
    job->memory_limit = 1 << 20;
    Cells cells;
    assert_ok(job, tile_with(job, (Leaf){{1}}, 62, 62, &cells));
    Wide population = 0;
    assert_ok(job, cells_population_in(job, &cells, (Rect){0, 1, QUINTILLION, 1}, &population));
    ck_assert(population == QUINTILLION / LEAF_SIDE);
    Rect seen = {0};
    assert_ok(job, cells_visit_runs(job, &cells, (Rect){0, 2, QUINTILLION, 15}, keep_run, &seen));
    assert_ok(job, cells_visit_runs(job, &cells, (Rect){1, 0, 15, QUINTILLION}, keep_run, &seen));
    ck_assert_int_eq(seen.height, 0);
    cells_free(job, &cells);
}

TEST(cells_outside_a_grid_are_counted)
{
    Job *job = test_job();
    Pattern pattern = {.topology = TOPOLOGY_TORUS, .grid = {-5, -5, 10, 10}};
    assert_ok(job, build_runs(job, &(Rect){-5, 4, 13, 1}, 1, &pattern.cells));
    assert_status(job, pattern_check_grid(job, &pattern), STATUS_INVALID);
    assert_detail_has(job, "3 live cells lie outside the 10x10 grid");
    pattern.grid.width = 13;
    assert_ok(job, pattern_check_grid(job, &pattern));
    pattern_free(job, &pattern);
}

static Status use_cells(Job *job, Cells *tree, Cells *board, Cells *copy)
{
    static const Rect runs[] = {{-3, 0, 40, 1}, {900, -70, 3, 1}, {-5000, 9, 9000, 1}};
    Rect window = {-10, -10, 40, 40}, seen = {0};
    Wide population = 0;
    TRY(build_runs(job, runs, COUNT_OF(runs), tree));
    TRY(cells_visit_runs(job, tree, window, keep_run, &seen));
    TRY(cells_to_board(job, tree, window, &board->board));
    TRY(cells_copy_as_tree(job, board, copy));
    TRY(cells_population(job, copy, &population));
    if (seen.height != 2 || population != 73)
        ck_abort_msg("the cells are wrong");
    return STATUS_OK;
}

static Status cells_scenario(Job *job, const void *argument)
{
    (void)argument;
    Cells cells[3] = {0};
    Status status = use_cells(job, &cells[0], &cells[1], &cells[2]);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells_free(job, &cells[i]);
    return status;
}

TEST(cells_survive_every_fault)
{
    assert_survives_every_fault(cells_scenario, NULL);
}
