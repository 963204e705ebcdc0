#include "core/life/engine/dense.h"
#include "core/life/engine/tiles.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"
#include "tests/support/threaded_job.h"

#include <inttypes.h>

static Tiles *tiles_of(Job *job, const Rule *rule, const Cells *cells)
{
    Kernel kernel;
    kernel_init(&kernel, rule, job->simd);
    Tiles *tiles = NULL;
    Cells tree;
    assert_ok(job, cells_copy_as_tree(job, cells, &tree));
    assert_ok(job, tiles_create(job, &kernel, &tree, NULL, &tiles));
    cells_free(job, &tree);
    return tiles;
}

static Status tiles_to_cells(Job *job, const Tiles *tiles, Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = tiles_draw(job, tiles, builder);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

static TilesSlice advance(Job *job, Tiles *tiles, uint64_t generations)
{
    TilesSlice slice;
    assert_ok(job, tiles_advance(job, tiles, generations, UINT64_MAX, &slice));
    if (slice.generations != generations)
        ck_abort_msg("it went %" PRIu64 " of %" PRIu64, slice.generations, generations);
    return slice;
}

/* The tiles hold the board's cells, and no others. */
static void assert_holds(Job *job, const Tiles *tiles, const Cells *expected)
{
    Rect window = {expected->origin.x, expected->origin.y, (int64_t)expected->board.width,
                   (int64_t)expected->board.height};
    Cells cells;
    BitGrid board;
    Rect bounds;
    assert_ok(job, tiles_to_cells(job, tiles, &cells));
    assert_ok(job, cells_to_board(job, &cells, window, &board));
    assert_ok(job, cells_bounds(job, &cells, &bounds));
    if (!bitgrid_equals(&board, &expected->board))
        ck_abort_msg("the cells differ at level %s", simd_name(job->simd));
    if (!rect_is_empty(bounds) && !rect_contains(window, bounds))
        ck_abort_msg("there are stray cells at level %s", simd_name(job->simd));
    bitgrid_free(job, &board);
    cells_free(job, &cells);
}

/* A soup at a random place, on a board with room around it. */
static Cells roomy_soup(Job *job, Random *random, int64_t side, int64_t room)
{
    Cells cells = {.origin = {(int64_t)random_below(random, 400) - 300,
                              (int64_t)random_below(random, 400) - 300}};
    assert_ok(job, bitgrid_init(job, &cells.board, side + 2 * room, side + 2 * room));
    random_soup(random, &cells.board, (Rect){room, room, side, side}, 0.4);
    return cells;
}

/* Frees the cells. */
static void assert_matches_oracle(const Rule *rule, Cells start, uint64_t generations)
{
    Job *job = test_job();
    Cells expected = {.origin = start.origin};
    assert_ok(job, bitgrid_copy(job, &start.board, &expected.board));
    assert_ok(job, oracle_advance(job, rule, &expected.board, TOPOLOGY_BOUNDED, generations));
    for (SimdLevel simd = SIMD_PORTABLE; simd <= simd_best(); simd++) {
        job->simd = simd;
        Tiles *tiles = tiles_of(job, rule, &start);
        advance(job, tiles, generations);
        assert_holds(job, tiles, &expected);
        tiles_free(job, tiles);
    }
    cells_free(job, &start);
    cells_free(job, &expected);
}

TEST_EACH(soups_match_the_oracle, LIFE_LIKE_FAMILIES)
{
    Random random = {_i};
    for (int round = 0; round < 6; round++) {
        Rule rule = random_rule(&random, _i, false);
        int64_t generations = 1 + (int64_t)random_below(&random, 26);
        int64_t side = 1 + (int64_t)random_below(&random, 70);
        assert_matches_oracle(&rule, roomy_soup(test_job(), &random, side, generations),
                              generations);
    }
}

/* A few cells leave most of a tile dead, and under these rules they spread at full speed. */
TEST_EACH(specks_match_the_oracle_in_every_row_and_column_of_a_tile, 2)
{
    enum { GENERATIONS = 3 * TILE_MARGIN };
    Job *job = test_job();
    Random random = {_i};
    Rule rule = _i ? random_rule(&random, FAMILY_MAP, false) : totalistic_rule(1 << 1, 1 << 2);
    for (int64_t y = 0; y < TILE_HEIGHT; y++) {
        Cells start = roomy_soup(job, &random, 3, GENERATIONS);
        start.origin = (Point){_i ? y : -y, y};
        assert_matches_oracle(&rule, start, GENERATIONS);
    }
}

/* Long enough for tiles to sleep, be dropped and be woken, in steps of changing length. */
TEST_EACH(settling_soups_match_the_dense_engine, 4)
{
    enum { GENERATIONS = 1400, GLIDER_PERIOD = 4 };
    Job *job = test_job();
    Random random = {_i};
    Kernel kernel;
    kernel_init(&kernel, rule_conway(), job->simd);
    Cells cells = roomy_soup(job, &random, 150, GENERATIONS / GLIDER_PERIOD);
    Tiles *tiles = tiles_of(job, rule_conway(), &cells);
    for (uint64_t done = 0; done + 200 <= GENERATIONS;) {
        uint64_t length = 1 + random_below(&random, 40), times = 1 + random_below(&random, 5);
        for (uint64_t i = 0; i < times; i++)
            advance(job, tiles, length);
        assert_ok(job, dense_advance(job, &kernel, &cells.board, TOPOLOGY_BOUNDED, length * times));
        done += length * times;
    }
    assert_holds(job, tiles, &cells);
    tiles_free(job, tiles);
    cells_free(job, &cells);
}

TEST(threads_change_nothing)
{
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 3);
    Random random = {0};
    Rule rule = random_rule(&random, FAMILY_MAP, false);
    Kernel kernel;
    kernel_init(&kernel, &rule, job->simd);
    Cells cells = roomy_soup(job, &random, 600, 30);
    Tiles *tiles = tiles_of(job, &rule, &cells);
    advance(job, tiles, 30);
    ck_assert_uint_gt(threaded.loops, 0);
    assert_ok(job, dense_advance(job, &kernel, &cells.board, TOPOLOGY_BOUNDED, 30));
    assert_holds(job, tiles, &cells);
    tiles_free(job, tiles);
    cells_free(job, &cells);
    threaded_job_stop(&threaded);
}

/* The zones are drawn anew as workers come and go, and tiles sleep and wake on their borders. */
TEST(a_soup_settles_alike_in_any_zones)
{
    static const unsigned offers[] = {4, 2, 1, 3, 2};
    enum { STRIDE = 301, GLIDER_PERIOD = 4 };
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 4);
    Random random = {1};
    Kernel kernel;
    kernel_init(&kernel, rule_conway(), job->simd);
    Cells cells = roomy_soup(job, &random, 1000, COUNT_OF(offers) * STRIDE / GLIDER_PERIOD + 50);
    Tiles *tiles = tiles_of(job, rule_conway(), &cells);
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        threaded.offered = offers[i];
        advance(job, tiles, STRIDE);
    }
    ck_assert_uint_gt(threaded.loops, STRIDE / TILE_MARGIN);
    assert_ok(job, dense_advance(job, &kernel, &cells.board, TOPOLOGY_BOUNDED,
                                 COUNT_OF(offers) * STRIDE));
    assert_holds(job, tiles, &cells);
    tiles_free(job, tiles);
    cells_free(job, &cells);
    threaded_job_stop(&threaded);
}

static unsigned offer_three_threads(void *context)
{
    (void)context;
    return 3;
}

static Status step_in_zones(Job *job, const void *cells)
{
    const JobHost *own_host = job->host;
    JobHost host = *own_host;
    host.threads = offer_three_threads;
    Kernel kernel;
    kernel_init(&kernel, &(Rule){.table = {0x9E3779B97F4A7C14, 0xBF58476D1CE4E5B9}}, SIMD_PORTABLE);
    Tiles *tiles = NULL;
    TRY(tiles_create(job, &kernel, cells, NULL, &tiles));
    TilesSlice slice;
    job->host = &host;
    Status status = tiles_advance(job, tiles, 2 * (uint64_t)TILE_MARGIN, UINT64_MAX, &slice);
    job->host = own_host;
    tiles_free(job, tiles);
    return status;
}

TEST(zones_survive_every_fault)
{
    Job *job = test_job();
    Random random = {2};
    Cells board = roomy_soup(job, &random, 200, 0), cells;
    assert_ok(job, cells_copy_as_tree(job, &board, &cells));
    assert_survives_every_fault(step_in_zones, &cells);
    cells_free(job, &board);
    cells_free(job, &cells);
}

/* Three rows of three cells, with the first at the top left. */
typedef struct {
    Point corner;
    const char *cells;
} Shape;

static const char southeast_glider[] = ".o...oooo", northwest_glider[] = "oooo...o.";

static Cells cells_of(const Shape *shapes, size_t count)
{
    Job *job = test_job();
    CellsBuilder *builder = NULL;
    assert_ok(job, cells_builder_create(job, LEAF_BITS, &builder));
    for (const Shape *shape = shapes; shape < shapes + count; shape++)
        for (int i = 0; i < 9; i++) {
            Point cell = {shape->corner.x + i % 3, shape->corner.y + i / 3};
            if (shape->cells[i] == 'o')
                assert_ok(job, cells_builder_add(job, builder, cell, 1, 1));
        }
    Cells cells;
    assert_ok(job, cells_builder_finish(job, builder, &cells));
    cells_builder_free(job, builder);
    return cells;
}

static Tiles *tiles_with(const Shape *shapes, size_t count)
{
    Cells cells = cells_of(shapes, count);
    Tiles *tiles = tiles_of(test_job(), rule_conway(), &cells);
    cells_free(test_job(), &cells);
    return tiles;
}

static Status check_bounds(Job *job, const Tiles *tiles, Rect expected)
{
    Cells cells;
    Rect bounds;
    TRY(tiles_to_cells(job, tiles, &cells));
    assert_ok(test_job(), cells_bounds(test_job(), &cells, &bounds));
    cells_free(job, &cells);
    if (!rect_equals(bounds, expected))
        ck_abort_msg("the cells span %" PRId64 "x%" PRId64 " from (%" PRId64 ", %" PRId64 ")",
                     bounds.width, bounds.height, bounds.x, bounds.y);
    return STATUS_OK;
}

TEST(far_apart_gliders_hold_few_tiles)
{
    const int64_t far = 1000000000000;
    Job *job = test_job();
    Tiles *tiles =
        tiles_with((Shape[]){{{0, 0}, northwest_glider}, {{far, far}, southeast_glider}}, 2);
    ck_assert_uint_le(advance(job, tiles, 40000).tiles, 8);
    assert_ok(job, check_bounds(job, tiles, (Rect){-10000, -10000, far + 20003, far + 20003}));
    tiles_free(job, tiles);
}

TEST(a_blinker_sleeps_through_any_count)
{
    Job *job = test_job();
    Tiles *tiles = tiles_with(&(Shape){{-1, -1}, "...ooo..."}, 1);
    ck_assert_uint_lt(advance(job, tiles, 1000000000000000000).work, 10000);
    assert_ok(job, check_bounds(job, tiles, (Rect){-1, 0, 3, 1}));
    advance(job, tiles, 999999999999999999);
    assert_ok(job, check_bounds(job, tiles, (Rect){0, -1, 1, 3}));
    tiles_free(job, tiles);
}

TEST(a_slice_ends_at_its_work_limit)
{
    Job *job = test_job();
    Tiles *tiles = tiles_with(&(Shape){{0, 0}, southeast_glider}, 1);
    TilesSlice slice;
    assert_ok(job, tiles_advance(job, tiles, UINT64_MAX, 100000, &slice));
    ck_assert(slice.work >= 100000 && slice.work < 200000);
    int64_t moved = (int64_t)slice.generations / 4;
    assert_ok(job, check_bounds(job, tiles, (Rect){moved, moved, 3, 3}));
    tiles_free(job, tiles);
}

/* Each touches an edge of the plane after 400 generations. */
static const Shape leavers[] = {
    {{COORDINATE_MAX - 102, 0}, southeast_glider},
    {{0, COORDINATE_MAX - 102}, southeast_glider},
    {{100 - COORDINATE_MAX, 0}, northwest_glider},
    {{0, 100 - COORDINATE_MAX}, northwest_glider},
};

TEST_EACH(a_cell_may_reach_the_edge_of_the_plane_but_not_pass_it, COUNT_OF(leavers))
{
    Job *job = test_job();
    Point start = leavers[_i].corner;
    int64_t moved = leavers[_i].cells == southeast_glider ? 100 : -100;
    Tiles *tiles = tiles_with(&leavers[_i], 1);
    advance(job, tiles, 400);
    assert_ok(job, check_bounds(job, tiles, (Rect){start.x + moved, start.y + moved, 3, 3}));
    TilesSlice slice;
    assert_status(job, tiles_advance(job, tiles, 4, UINT64_MAX, &slice), STATUS_INVALID);
    tiles_free(job, tiles);
}

static Status fly_gliders(Job *job, const void *cells)
{
    Kernel kernel;
    kernel_init(&kernel, rule_conway(), job->simd);
    Tiles *tiles = NULL;
    TRY(tiles_create(job, &kernel, cells, NULL, &tiles));
    TilesSlice slice;
    Status status = tiles_advance(job, tiles, 20, UINT64_MAX, &slice);
    if (status == STATUS_OK)
        status = check_bounds(job, tiles, (Rect){5, 5, 483, 3});
    tiles_free(job, tiles);
    return status;
}

TEST(tiles_survive_every_fault)
{
    Job *job = test_job();
    Shape gliders[6];
    for (size_t i = 0; i < COUNT_OF(gliders); i++)
        gliders[i] = (Shape){{96 * (int64_t)i, 0}, southeast_glider};
    Cells cells = cells_of(gliders, COUNT_OF(gliders));
    assert_survives_every_fault(fly_gliders, &cells);
    cells_free(job, &cells);
}
