/* Most tests here run once for each leaf format, which is then the index of the run. */
#include "core/life/cells/pattern.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdlib.h>

#define QUINTILLION INT64_C(1000000000000000000)

enum { FORMATS = LEAF_BYTES + 1 };

/* The oracle: a byte for each cell of a rectangle. */
typedef struct {
    Rect rect;
    uint8_t *states;
} Model;

static Model empty_model(Rect rect)
{
    return (Model){rect, calloc((size_t)(rect.width * rect.height) + 1, 1)};
}

static uint8_t *model_cell(const Model *model, int64_t x, int64_t y)
{
    return &model->states[(y - model->rect.y) * model->rect.width + (x - model->rect.x)];
}

static uint8_t model_state(const Model *model, int64_t x, int64_t y)
{
    return rect_contains(model->rect, (Rect){x, y, 1, 1}) ? *model_cell(model, x, y) : 0;
}

static int64_t random_start(Random *random, int64_t length)
{
    const int64_t starts[] = {-COORDINATE_MAX, COORDINATE_MAX - length + 1,
                              (int64_t)random_below(random, 80) - 60,
                              123456789012 + (int64_t)random_below(random, 40)};
    return starts[random_below(random, COUNT_OF(starts))];
}

static Model random_model(Random *random, LeafFormat format)
{
    static const double densities[] = {0, 0.002, 0.3, 0.95, 1};
    static const size_t live_states[] = {1, 2, STATES_MAX - 1};
    double density = densities[random_below(random, COUNT_OF(densities))];
    size_t states = live_states[format == LEAF_BITS ? 0 : random_below(random, 3)];
    int64_t width = (int64_t)random_side(random), height = (int64_t)random_side(random);
    int64_t x = random_start(random, width), y = random_start(random, height);
    Model model = empty_model((Rect){x, y, width, height});
    for (int64_t i = 0; i < width * height; i++)
        if (random_chance(random, density))
            model.states[i] = (uint8_t)(1 + random_below(random, states));
    return model;
}

static Cells board_of(Job *job, const Model *model)
{
    Cells cells = {.origin = {model->rect.x, model->rect.y}};
    size_t width = (size_t)model->rect.width, height = (size_t)model->rect.height;
    assert_ok(job, bitgrid_init(job, &cells.board, width, height));
    for (size_t i = 0; i < width * height; i++)
        if (model->states[i])
            bitgrid_set(&cells.board, i % width, i / width);
    return cells;
}

/* The top half comes as a block, and the rest cell by cell from the end. They share a row. */
static Status add_model(Job *job, CellsBuilder *builder, const Model *model)
{
    Rect rect = model->rect, top = {rect.x, rect.y, rect.width, (rect.height + 1) / 2};
    TRY(cells_builder_add_block(job, builder, top, model->states, (size_t)rect.width));
    for (int64_t i = rect.width * rect.height - 1; i >= rect.width * MAX(top.height - 1, 0); i--) {
        Point cell = {rect.x + i % rect.width, rect.y + i / rect.width};
        TRY(cells_builder_add(job, builder, cell, 1, model->states[i]));
    }
    return STATUS_OK;
}

typedef struct {
    Point start;
    int64_t length;
    uint8_t state;
} Stroke;

/* Builds the model, if there is one, and then the strokes. */
static Status build(Job *job, LeafFormat format, const Model *model, const Stroke *strokes,
                    size_t count, Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, format, &builder));
    Status status = model ? add_model(job, builder, model) : STATUS_OK;
    for (const Stroke *run = strokes; count-- && status == STATUS_OK; run++)
        status = cells_builder_add(job, builder, run->start, run->length, run->state);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

/* Draws runs on a model, and checks that they come in order and are as long as can be. */
typedef struct {
    Model drawn;
    Point end;
    uint8_t state;
} Drawing;

static Status draw_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)job;
    Drawing *drawing = context;
    Point end = drawing->end;
    bool follows =
        start.y > end.y || (start.y == end.y && start.x >= end.x + (state == drawing->state));
    if (!follows || length <= 0 || !state ||
        !rect_contains(drawing->drawn.rect, (Rect){start.x, start.y, length, 1}))
        ck_abort_msg("a run is out of place, or was cut in two");
    memset(model_cell(&drawing->drawn, start.x, start.y), state, (size_t)length);
    drawing->end = (Point){start.x + length, start.y};
    drawing->state = state;
    return STATUS_OK;
}

static void assert_reads_as_model(Job *job, const Cells *cells, const Model *model, Rect window)
{
    Drawing runs = {empty_model(window), .end = {INT64_MIN, INT64_MIN}};
    Model bytes = empty_model(window);
    BitGrid board;
    assert_ok(job, cells_visit_runs(job, cells, window, draw_run, &runs));
    assert_ok(job, cells_to_bytes(job, cells, window, bytes.states, (size_t)window.width));
    assert_ok(job, cells_to_board(job, cells, window, &board));
    for (int64_t y = 0, i = 0; y < window.height; y++)
        for (int64_t x = 0; x < window.width; x++, i++) {
            uint8_t state = model_state(model, window.x + x, window.y + y);
            if (runs.drawn.states[i] != state || bytes.states[i] != state ||
                bitgrid_get(&board, (size_t)x, (size_t)y) != (state != 0))
                ck_abort_msg("a cell was read wrongly");
        }
    bitgrid_free(job, &board);
    free(bytes.states);
    free(runs.drawn.states);
}

static void assert_measures_as_model(Job *job, const Cells *cells, const Model *model, Rect window)
{
    Wide expected = 0, expected_counts[STATES_MAX] = {0};
    Rect expected_bounds = {0};
    for (int64_t y = window.y; y < window.y + window.height; y++)
        for (int64_t x = window.x; x < window.x + window.width; x++) {
            uint8_t state = model_state(model, x, y);
            if (!state)
                continue;
            expected++;
            expected_counts[state]++;
            expected_bounds = rect_union(expected_bounds, (Rect){x, y, 1, 1});
        }
    Cells cropped;
    Wide counted = 0, kept = 0, counts[STATES_MAX];
    Rect bounds;
    assert_ok(job, cells_population_in(job, cells, window, &counted));
    assert_ok(job, cells_crop(job, cells, window, &cropped));
    assert_ok(job, cells_population(job, &cropped, &kept));
    assert_ok(job, cells_count_states(job, &cropped, counts));
    assert_ok(job, cells_bounds(job, &cropped, &bounds));
    ck_assert(counted == expected && kept == expected && rect_equals(bounds, expected_bounds) &&
              memcmp(counts, expected_counts, sizeof counts) == 0);
    cells_free(job, &cropped);
}

static void assert_matches_model(Job *job, const Cells *cells, const Model *model, Rect window)
{
    assert_reads_as_model(job, cells, model, window);
    assert_measures_as_model(job, cells, model, window);
}

static void assert_matches_in_two_windows(Job *job, Random *random, const Cells *cells,
                                          const Model *model)
{
    Rect rect = model->rect, around = {rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
    Rect part = {.x = rect.x - 20 + (int64_t)random_below(random, 80)};
    part.y = rect.y - 20 + (int64_t)random_below(random, 80);
    part.width = (int64_t)random_below(random, 150);
    part.height = (int64_t)random_below(random, 50);
    assert_matches_model(job, cells, model, around);
    assert_matches_model(job, cells, model, part);
}

TEST_EACH(a_tree_reads_back_in_any_window_anywhere_on_the_plane, FORMATS)
{
    Job *job = test_job();
    Random random = {1};
    for (int round = 0; round < 150; round++) {
        Model model = random_model(&random, _i);
        Cells cells;
        assert_ok(job, build(job, _i, &model, NULL, 0, &cells));
        assert_matches_in_two_windows(job, &random, &cells, &model);
        cells_free(job, &cells);
        free(model.states);
    }
}

TEST(a_board_keeps_its_cells_through_both_formats)
{
    static const LeafFormat ways[][2] = {{LEAF_BITS, LEAF_BYTES}, {LEAF_BYTES, LEAF_BITS}};
    Job *job = test_job();
    Random random = {3};
    for (int round = 0; round < 100; round++) {
        Model model = random_model(&random, LEAF_BITS);
        Cells cells = board_of(job, &model);
        assert_matches_in_two_windows(job, &random, &cells, &model);
        for (size_t step = 0; step < 2; step++) {
            LeafFormat format = ways[round % 2][step];
            assert_ok(job, cells_convert(job, &cells, format));
            ck_assert(cells.tree && cells_format(&cells) == format);
            assert_matches_in_two_windows(job, &random, &cells, &model);
        }
        cells_free(job, &cells);
        free(model.states);
    }
}

TEST_EACH(trees_are_equal_until_one_cell_differs, FORMATS)
{
    Job *job = test_job();
    Random random = {4};
    for (int round = 0; round < 50; round++) {
        Model model = random_model(&random, _i);
        Cells cells, copy, changed;
        bool same = false, same_after_change = true;
        assert_ok(job, build(job, _i, &model, NULL, 0, &cells));
        assert_ok(job, cells_copy_as_tree(job, &cells, &copy));
        size_t area = (size_t)(model.rect.width * model.rect.height);
        model.states[random_below(&random, area)] ^= 1;
        assert_ok(job, build(job, _i, &model, NULL, 0, &changed));
        assert_ok(job, cells_equal(job, &cells, &copy, &same));
        assert_ok(job, cells_equal(job, &cells, &changed, &same_after_change));
        ck_assert(same && !same_after_change);
        cells_free(job, &cells);
        cells_free(job, &copy);
        cells_free(job, &changed);
        free(model.states);
    }
}

TEST(zeroed_cells_are_empty)
{
    assert_matches_model(test_job(), &(Cells){0}, &(Model){0}, (Rect){-3, -3, 7, 7});
    assert_matches_model(test_job(), &(Cells){0}, &(Model){0}, (Rect){0});
}

TEST_EACH(long_and_short_runs_overlap_in_any_order, FORMATS)
{
    Job *job = test_job();
    Random random = {2};
    Model model = empty_model((Rect){-9000, -20, 20000, 40});
    Stroke strokes[200];
    for (size_t i = 0; i < COUNT_OF(strokes); i++) {
        Point start = {.x = (int64_t)random_below(&random, 10000) - 9000};
        start.y = (int64_t)random_below(&random, 40) - 20;
        size_t length = random_below(&random, i % 4 ? 50 : 10000);
        uint8_t state = _i == LEAF_BITS ? 1 : (uint8_t)(100 + start.y);
        memset(model_cell(&model, start.x, start.y), state, length);
        strokes[i] = (Stroke){start, (int64_t)length, state};
    }
    Cells cells;
    assert_ok(job, build(job, _i, NULL, strokes, COUNT_OF(strokes), &cells));
    assert_matches_model(job, &cells, &model, model.rect);
    cells_free(job, &cells);
    free(model.states);
}

/* How many runs came, and the length of the last one of each state. */
typedef struct {
    size_t count;
    int64_t lengths[STATES_MAX];
} RunsSeen;

static Status see_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)job;
    (void)start;
    RunsSeen *seen = context;
    seen->count++;
    seen->lengths[state] = length;
    return STATUS_OK;
}

static Status span_the_plane(Job *job, LeafFormat format, Cells *cells)
{
    const int64_t far = COORDINATE_MAX;
    const Stroke strokes[] = {{{-far, far}, far, 1}, {{0, far}, 1, 2}, {{1, far}, far, 3}};
    RunsSeen seen = {0};
    Wide counts[STATES_MAX];
    Rect bounds;
    TRY(build(job, format, NULL, strokes, COUNT_OF(strokes), cells));
    TRY(cells_visit_runs(job, cells, WHOLE_PLANE, see_run, &seen));
    TRY(cells_count_states(job, cells, counts));
    TRY(cells_bounds(job, cells, &bounds));
    /* As bits, the three are one run of state 1. */
    const int64_t lengths[FORMATS][4] = {{0, INT64_MAX}, {0, far, 1, far}};
    for (size_t state = 0; state < 4; state++)
        ck_assert(seen.lengths[state] == lengths[format][state] &&
                  counts[state] == lengths[format][state]);
    ck_assert(rect_equals(bounds, (Rect){-far, far, INT64_MAX, 1}));
    return STATUS_OK;
}

static Status vast_runs_scenario(Job *job, const void *format)
{
    job->memory_limit = MIN(job->memory_limit, (size_t)1 << 20);
    job->poll_interval = MAX(job->poll_interval, 1000);
    Cells cells = {0};
    Status status = span_the_plane(job, *(const LeafFormat *)format, &cells);
    cells_free(job, &cells);
    return status;
}

TEST_EACH(runs_across_the_plane_are_never_walked, FORMATS)
{
    assert_survives_every_fault(vast_runs_scenario, &(LeafFormat){_i});
}

TEST_EACH(far_runs_are_refused, FORMATS)
{
    static const Stroke far_runs[] = {
        {{COORDINATE_MAX, 0}, 2, 1},     {{-COORDINATE_MAX - 1, 0}, 1, 1},
        {{0, COORDINATE_MAX + 1}, 1, 1}, {{0, -COORDINATE_MAX - 1}, 1, 1},
        {{5, 5}, INT64_MAX, 1},          {{INT64_MIN, INT64_MIN}, 1, 1},
    };
    Job *job = test_job();
    Cells cells;
    for (size_t i = 0; i < COUNT_OF(far_runs); i++)
        assert_status(job, build(job, _i, NULL, &far_runs[i], 1, &cells), STATUS_INVALID);
}

TEST_EACH(a_cell_with_two_states_is_refused, 4)
{
    Job *job = test_job();
    Stroke strokes[] = {{{5, -2}, _i % 2 ? 100000 : 1, 1}, {{5, -2}, _i / 2 ? 100000 : 1, 2}};
    Cells cells;
    assert_status(job, build(job, LEAF_BYTES, NULL, strokes, 2, &cells), STATUS_INVALID);
    assert_detail_has(job, "(5, -2) is given two states, 1 and 2");
}

/* A root that is tiled with a leaf of one cell, and then set in empty space up to the outer level.
 */
static Status tile_with(Job *job, LeafFormat format, Point cell, unsigned level,
                        unsigned outer_level, Cells *cells)
{
    Tree *tree = NULL;
    NodeId node = EMPTY_NODE;
    Leaf leaf = {{0}};
    leaf_set(format, &leaf, (unsigned)cell.x, (unsigned)cell.y, 1);
    assert_ok(job, tree_create(job, format, &tree));
    assert_ok(job, tree_leaf(job, tree, &leaf, &node));
    for (unsigned k = leaf_level(format) + 1; k <= level; k++)
        assert_ok(job, tree_branch(job, tree, k, (NodeId[]){node, node, node, node}, &node));
    for (unsigned k = level; k < outer_level; k++)
        assert_ok(job, tree_surround(job, tree, k, &node));
    return cells_from_tree(job, tree, node, outer_level, cells);
}

TEST_EACH(only_cells_beyond_the_plane_refuse_a_root, FORMATS)
{
    Job *job = test_job();
    Cells cells;
    Wide population = 0, squares = 0;
    Point inner = {1, 0}, in_first_column = {0, 0}, in_last_row = {1, leaf_side(_i) - 1};
    assert_ok(job, tile_with(job, _i, inner, PLANE_LEVEL, 500, &cells));
    assert_ok(job, cells_population(job, &cells, &population));
    assert_ok(job, cells_count_squares(job, &cells, PLANE_LEVEL - 3, &squares));
    ck_assert(population == (Wide)1 << 2 * (PLANE_LEVEL - leaf_level(_i)) && squares == 64);
    cells_free(job, &cells);
    assert_status(job, tile_with(job, _i, inner, 64, 64, &cells), STATUS_INVALID);
    assert_status(job, tile_with(job, _i, in_first_column, 63, 63, &cells), STATUS_INVALID);
    assert_status(job, tile_with(job, _i, in_last_row, 63, 63, &cells), STATUS_INVALID);
}

TEST_EACH(a_lone_leaf_lies_about_the_origin, FORMATS)
{
    Job *job = test_job();
    unsigned level = leaf_level(_i);
    int64_t side = leaf_side(_i);
    for (int64_t i = 0; i < side * side; i++) {
        Cells cells;
        Rect bounds, expected = {i % side - side / 2, i / side - side / 2 + 1, 1, 1};
        assert_ok(job, tile_with(job, _i, (Point){i % side, i / side}, level, level, &cells));
        assert_ok(job, cells_bounds(job, &cells, &bounds));
        ck_assert(rect_equals(bounds, expected));
        cells_free(job, &cells);
    }
}

TEST_EACH(thin_windows_across_a_vast_pattern_are_cheap, FORMATS)
{
    Job *job = test_job();
    job->memory_limit = 1 << 20;
    int64_t side = leaf_side(_i);
    Cells cells;
    assert_ok(job, tile_with(job, _i, (Point){0, 0}, 62, 62, &cells));
    Wide population = 0;
    assert_ok(job, cells_population_in(job, &cells, (Rect){0, 1, QUINTILLION, 1}, &population));
    ck_assert(population == QUINTILLION / side);
    RunsSeen seen = {0};
    Rect between_rows = {0, 2, QUINTILLION, side - 1};
    Rect between_columns = {1, 0, side - 1, QUINTILLION};
    assert_ok(job, cells_visit_runs(job, &cells, between_rows, see_run, &seen));
    assert_ok(job, cells_visit_runs(job, &cells, between_columns, see_run, &seen));
    ck_assert_uint_eq(seen.count, 0);
    cells_free(job, &cells);
}

TEST_EACH(cells_outside_a_grid_are_counted, FORMATS)
{
    Job *job = test_job();
    Pattern pattern = {.surface = {TOPOLOGY_TORUS, .grid = {-5, -5, 10, 10}}};
    assert_ok(job, build(job, _i, NULL, &(Stroke){{-5, 4}, 13, 1}, 1, &pattern.cells));
    assert_status(job, pattern_check_grid(job, &pattern), STATUS_INVALID);
    assert_detail_has(job, "3 live cells lie outside the 10x10 grid");
    pattern.surface.grid.width = 13;
    assert_ok(job, pattern_check_grid(job, &pattern));
    pattern_free(job, &pattern);
}

static Status use_cells(Job *job, LeafFormat format, Cells *tree, Cells *board, Cells *copy)
{
    static const Stroke strokes[] = {{{-3, 0}, 40, 1}, {{900, -70}, 3, 2}, {{-5000, 9}, 9000, 3}};
    Model block = {{-8, -8, 2, 2}, (uint8_t[]){0, 4, 4, 0}};
    Rect window = {-10, -10, 40, 40};
    RunsSeen seen = {0};
    Wide counts[STATES_MAX];
    TRY(build(job, format, &block, strokes, COUNT_OF(strokes), tree));
    TRY(cells_visit_runs(job, tree, window, see_run, &seen));
    TRY(cells_to_board(job, tree, window, &board->board));
    TRY(cells_crop_as(job, board, WHOLE_PLANE, format, copy));
    TRY(cells_count_states(job, copy, counts));
    if (seen.count != 4 || counts[1] != 75)
        ck_abort_msg("the cells are wrong");
    return STATUS_OK;
}

static Status cells_scenario(Job *job, const void *format)
{
    Cells cells[3] = {0};
    Status status = use_cells(job, *(const LeafFormat *)format, &cells[0], &cells[1], &cells[2]);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells_free(job, &cells[i]);
    return status;
}

TEST_EACH(cells_survive_every_fault, FORMATS)
{
    assert_survives_every_fault(cells_scenario, &(LeafFormat){_i});
}
