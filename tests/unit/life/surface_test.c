#include "core/format/rule/rule_text.h"
#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/patterns.h"
#include "tests/support/test_job.h"

#include <stdio.h>

static Surface surface_of(const char *suffix)
{
    char text[64];
    RuleSpec spec;
    snprintf(text, sizeof text, "Life:%s", suffix);
    assert_ok(test_job(), rule_text_read(test_job(), text_of(text), &spec));
    return spec.surface;
}

/* The cells are lettered in reading order, and shown with the ring around them. */
static const struct {
    const char *suffix, *rows;
} rings[] = {
    {"P2,2", ".... .AB. .CD. .... "},
    {"T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA "},
    {"T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB "},
    {"T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE "},
    {"K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD "},
    {"K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI "},
    {"K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC "},
    {"K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG "},
    {"C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL "},
    {"S3", "AADGC AABCG BDEFH CGHII GCFII "},
};

TEST_EACH(edges_are_joined_as_in_golly, COUNT_OF(rings))
{
    Surface surface = surface_of(rings[_i].suffix);
    Rect grid = surface.grid;
    char rows[64] = "", *out = rows;
    for (int64_t y = grid.y - 1; y <= grid.y + grid.height; y++) {
        for (int64_t x = grid.x - 1; x <= grid.x + grid.width; x++) {
            Point source;
            bool shows = surface_source(&surface, (Point){x, y}, &source);
            *out++ =
                (char)(shows ? 'A' + (source.y - grid.y) * grid.width + source.x - grid.x : '.');
        }
        *out++ = ' ';
    }
    ck_assert_str_eq(rows, rings[_i].rows);
}

static bool lives(const Surface *surface, const BitGrid *board, Rect area, Point place)
{
    Point source;
    return surface_source(surface, place, &source) &&
           rect_contains(area, (Rect){source.x, source.y, 1, 1}) &&
           bitgrid_get(board, (size_t)(source.x - area.x), (size_t)(source.y - area.y));
}

/* The board shows `area`, which the cells never leave. */
static void step_plainly(const Rule *rule, const Surface *surface, Rect area, BitGrid *board)
{
    Job *job = test_job();
    BitGrid next;
    assert_ok(job, bitgrid_init(job, &next, board->width, board->height));
    for (int64_t y = 0; y < area.height; y++) {
        for (int64_t x = 0; x < area.width; x++) {
            unsigned neighborhood = 0;
            for (int i = 0; i < 9; i++)
                neighborhood = 2 * neighborhood +
                               lives(surface, board, area,
                                     (Point){area.x + x + i % 3 - 1, area.y + y + i / 3 - 1});
            if (rule_next(rule, neighborhood))
                bitgrid_set(&next, (size_t)x, (size_t)y);
        }
    }
    bitgrid_free(job, board);
    *board = next;
}

static const char *const suffixes[] = {"T%zu+%zu,%zu", "T%zu,%zu-%zu", "K%zu*,%zu", "K%zu,%zu*",
                                       "K%zu*+1,%zu",  "K%zu,%zu*+1",  "C%zu,%zu",  "S%zu",
                                       "T0,%zu",       "T%zu,0",       "P0,%zu",    "P%zu,0",
                                       "T%zu,%zu",     "P%zu,%zu"};
static const EngineChoice engines[] = {ENGINE_AUTO, ENGINE_DENSE, ENGINE_TILES, ENGINE_HASHLIFE};

static Surface random_surface(Random *random, const char *format, size_t side_max)
{
    char suffix[48];
    size_t sides[3];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = 1 + random_below(random, side_max);
    snprintf(suffix, sizeof suffix, format, sides[0], sides[1], sides[2]);
    return surface_of(suffix);
}

static Pattern pattern_on(Surface surface, Rule rule)
{
    return (Pattern){.rule = rule,
                     .surface.topology = surface.topology,
                     .surface.grid = surface.grid,
                     .surface.joins = surface.joins};
}

static void assert_engines_reach(Random *random, const Pattern *start, uint64_t generations,
                                 const Cells *expected)
{
    Job *job = test_job();
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        Pattern pattern = *start;
        assert_ok(job, cells_copy_as_tree(job, &start->cells, &pattern.cells));
        Run *run = NULL;
        uint64_t first = random_below(random, generations);
        assert_ok(job, run_start(job, &pattern, engines[i], &run));
        assert_ok(job, run_advance(job, run, first));
        assert_ok(job, run_advance(job, run, generations - first));
        run_free(job, run);
        bool match = false;
        if (cells_format(expected) == LEAF_BYTES)
            assert_ok(job, cells_equal(job, &pattern.cells, expected, &match));
        else
            assert_ok(job, cells_match(job, &pattern.cells, expected, (Point){0, 0}, &match));
        ck_assert_msg(match, "engine %zu differs", i);
        pattern_free(job, &pattern);
    }
}

static void compare_with_oracle(Random *random, Surface surface, uint64_t generations)
{
    enum { SOUP_SIDE = 8 };
    Job *job = test_job();
    Pattern pattern =
        pattern_on(surface, random_rule(random, random_below(random, LIFE_LIKE_FAMILIES),
                                        surface_is_finite(&surface)));
    int64_t reach = (int64_t)generations;
    Rect area = pattern_extent(
        &pattern, (Rect){-reach, -reach, SOUP_SIDE + 2 * reach, SOUP_SIDE + 2 * reach});
    Rect soup = pattern_extent(&pattern, (Rect){0, 0, SOUP_SIDE, SOUP_SIDE});
    Cells expected = {.origin = {area.x, area.y}};
    assert_ok(job, bitgrid_init(job, &expected.board, (size_t)area.width, (size_t)area.height));
    random_soup(random, &expected.board,
                (Rect){soup.x - area.x, soup.y - area.y, soup.width, soup.height}, 0.4);
    assert_ok(job, cells_copy_as_tree(job, &expected, &pattern.cells));

    for (uint64_t i = 0; i < generations; i++)
        step_plainly(&pattern.rule, &surface, area, &expected.board);
    assert_engines_reach(random, &pattern, generations, &expected);
    cells_free(job, &expected);
    pattern_free(job, &pattern);
}

TEST_EACH(each_grid_agrees_with_a_plain_oracle, COUNT_OF(suffixes))
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 8; round++) {
        Surface surface = random_surface(&random, suffixes[_i], round % 2 ? 70 : 6);
        compare_with_oracle(&random, surface, 1 + random_below(&random, 12));
    }
    /* Long enough for a cycle to be found and skipped. */
    for (int round = 0; round < 6; round++) {
        Surface surface = random_surface(&random, suffixes[_i], 5);
        if (surface_is_finite(&surface))
            compare_with_oracle(&random, surface, 300 + random_below(&random, 100));
    }
}

/* Scatters small soups over the corners and the edges of a finite grid. */
static Cells soups_at_edges(Random *random, Rect grid)
{
    enum { SIDE = 12 };
    Job *job = test_job();
    Cells board = {.origin = {grid.x, grid.y}}, tree;
    assert_ok(job, bitgrid_init(job, &board.board, (size_t)grid.width, (size_t)grid.height));
    for (int64_t i = 0; i < 9; i++)
        random_soup(
            random, &board.board,
            (Rect){i % 3 * (grid.width - SIDE) / 2, i / 3 * (grid.height - SIDE) / 2, SIDE, SIDE},
            0.4);
    assert_ok(job, cells_copy_as_tree(job, &board, &tree));
    cells_free(job, &board);
    return tree;
}

static const char *const roomy_grids[] = {"T1100,1001",  "T1100+77,1001", "T1001,1100-1099",
                                          "K1100*,1001", "K1001,1100*+1", "C1100,1001",
                                          "S1051",       "P1100,1001"};

TEST_EACH(a_sparse_grid_agrees_with_its_board, COUNT_OF(roomy_grids))
{
    enum { GENERATIONS = 700 };
    Job *job = test_job();
    Random random = {50 + (uint64_t)_i};
    Pattern start = pattern_on(surface_of(roomy_grids[_i]), *rule_conway()), board = start;
    start.cells = soups_at_edges(&random, start.surface.grid);
    assert_ok(job, cells_copy_as_tree(job, &start.cells, &board.cells));
    assert_ok(job, run_once(job, &board, ENGINE_DENSE, GENERATIONS));
    assert_engines_reach(&random, &start, GENERATIONS, &board.cells);
    pattern_free(job, &start);
    pattern_free(job, &board);
}

TEST_EACH(cells_with_states_unfold_as_their_tiles_run, 8)
{
    Job *job = test_job();
    Random random = {70 + (uint64_t)_i};
    RuleSpec spec;
    assert_ok(job, rule_text_read(job, text_of("345/2/4"), &spec));
    Surface surface;
    do
        surface = random_surface(&random, suffixes[_i], 40);
    while (MIN(surface.grid.width, surface.grid.height) < 12);
    Pattern start = pattern_on(surface, spec.rule), tiled = start;
    start.cells = soups_at_edges(&random, start.surface.grid);
    assert_ok(job, cells_copy_as_tree(job, &start.cells, &tiled.cells));
    assert_ok(job, run_once(job, &tiled, ENGINE_AUTO, 40));
    assert_engines_reach(&random, &start, 40, &tiled.cells);
    pattern_free(job, &start);
    pattern_free(job, &tiled);
}

#define GLIDER "bo$2bo$3o!"
#define AT(x, y) "#CXRLE Pos=" #x "," #y "\nx = 0, y = 0\n"

/* Each is as it was after so many generations, in a few megabytes. */
static const struct {
    const char *file, *rule;
    uint64_t generations;
} round_trips[] = {
    {AT(0, 0) GLIDER, "Life:T1000000", 4000000},
    {AT(0, 0) GLIDER, "Life:T1000000", GENERATIONS_MAX},
    {AT(0, 0) GLIDER, "Life:T1000000+500000,1000000", 8000000},
    {AT(0, 0) GLIDER, "Life:K1000000*,1000000", 8000000},
    {AT(0, 0) GLIDER, "Life:T2000000000", 8000000000},
    {AT(1000, 0) GLIDER, "Life:C1000000", 8000000},
    {AT(1000, 0) GLIDER, "Life:S1000000", 16000000},
    {AT(0, 0) GLIDER, "Life:T1000000,999999", 4 * UINT64_C(999999000000)},
    {AT(0, 0) GLIDER, "Life:T1000000000,20", 4000000000},
    {AT(0, 0) "2A$2B!", "/2/3:T1000000", 1000000000000},
    {AT(0, 0) "bo$2bo$3o97b2o$100b2o!", "Life:T1000000", 1000000000000},
    {AT(0, 0) "bo$2bo$3o50$101bo$100bo$100b3o!", "Life:T1000001", 4000004},
    {AT(0, 499996) "bo2bo$o$o3bo$4o!", "Life:T1000000", 2000000},
    {AT(0, 0) "bo2bo$o$o3bo$4o!", "Life:T1000000,0", 1000000000000},
    {AT(499998, 499998) "2o$2o!", "Life:P1000000,1000000", 1000000000000},
    {AT(499997, 0) "3o!", "Life:P1000000,0", 1000000000000},
    {AT(-500000, 0) "2bo4bo$2ob4ob2o$2bo4bo!", "Life:T1000000", 1500000000000},
    {AT(499998, 0) "2A$2A!", "23/3/3:P1000000,1000000", 1000000000000},
    /* Mirrored, a hexagonal rule is another rule. */
    {AT(499998, 0) "2o!", "B/S1H:K1000000,1000000*", 1000000000000},
};

TEST_EACH(a_vast_grid_costs_what_it_holds, COUNT_OF(round_trips))
{
    Job *job = test_job();
    job->memory_limit = job->memory_share = 16 << 20;
    Pattern start, later;
    Text file = text_of(round_trips[_i].file);
    assert_ok(job, read_guarded(job, file, round_trips[_i].rule, &start));
    assert_ok(job, read_guarded(job, file, round_trips[_i].rule, &later));
    assert_ok(job, run_once(job, &later, ENGINE_AUTO, round_trips[_i].generations));
    bool match = false;
    assert_ok(job, cells_match(job, &start.cells, &later.cells, (Point){0, 0}, &match));
    ck_assert(match);
    pattern_free(job, &start);
    pattern_free(job, &later);
}

/* Ships in each direction, which a skip may leave astride a seam. */
TEST_EACH(a_drifting_cycle_ends_where_a_board_does, 4)
{
    static const char *const ships[] = {"bo$2bo$3o!", "3o$o$bo!", "bo2bo$o$o3bo$4o!", "3o$2bo$bo!"};
    Job *job = test_job();
    Random random = {90 + (uint64_t)_i};
    for (int round = 0; round < 12; round++) {
        Pattern start, board;
        assert_ok(job, read_guarded(job, text_of(ships[_i]), "Life:T16,23", &start));
        assert_ok(job, read_guarded(job, text_of(ships[_i]), "Life:T16,23", &board));
        uint64_t generations = 500 + random_below(&random, 1500);
        assert_ok(job, run_once(job, &board, ENGINE_DENSE, generations));
        assert_engines_reach(&random, &start, generations, &board.cells);
        pattern_free(job, &start);
        pattern_free(job, &board);
    }
}

static Status run_glider(Job *job, const char *rule, uint64_t generations, Rect *bounds)
{
    Pattern pattern;
    TRY(read_guarded(job, text_of("x = 3, y = 3\nbo$2bo$3o!"), rule, &pattern));
    Status status = run_once(job, &pattern, ENGINE_AUTO, generations);
    if (status == STATUS_OK)
        status = cells_bounds(job, &pattern.cells, bounds);
    pattern_free(job, &pattern);
    return status;
}

TEST(vast_grids_and_counts_are_not_walked)
{
    Job *job = test_job();
    Rect bounds;
    assert_ok(job, run_glider(job, "Life:K16*,16", UINT64_C(128) << 40, &bounds));
    ck_assert(rect_equals(bounds, (Rect){-1, -1, 3, 3}));
    assert_ok(job, run_glider(job, "Life:S2000000000", 4000000, &bounds));
    ck_assert(rect_equals(bounds, (Rect){999999, 999999, 3, 3}));
    assert_ok(job, run_glider(job, "Life:T0,2000000000", 4000000, &bounds));
    ck_assert(rect_equals(bounds, (Rect){999999, 999999, 3, 3}));
    assert_ok(job, run_glider(job, "Life:T0,10", GENERATIONS_MAX, &bounds));
    ck_assert(rect_equals(bounds, (Rect){GENERATIONS_MAX / 4 - 1, -1, 3, 3}));
    assert_ok(job, run_glider(job, "Life:T1000003,999999", 4 * UINT64_C(1000000000000), &bounds));
    ck_assert(rect_equals(bounds, (Rect){8, 0, 3, 3}));
    assert_ok(job, run_glider(job, "Life:T0,10", 4000, &bounds));
    ck_assert(rect_equals(bounds, (Rect){999, -1, 3, 3}));
}

static Status run_briefly(Job *job, const void *rule)
{
    Rect bounds;
    return run_glider(job, rule, 70, &bounds);
}

TEST_EACH(a_run_on_each_grid_survives_every_fault, 5)
{
    static const char *const rules[] = {"Life:T8+1,8", "Life:K8*,8", "Life:C8", "Life:S8",
                                        "Life:T0,8"};
    assert_survives_every_fault(run_briefly, rules[_i]);
}

static const struct {
    const char *rule;
    EngineChoice engine;
} sparse_faults[] = {
    {"Life:P12,12", ENGINE_HASHLIFE}, {"Life:P12,12", ENGINE_TILES}, {"Life:P12,0", ENGINE_AUTO},
    {"Life:T12,12", ENGINE_TILES},    {"Life:S12", ENGINE_HASHLIFE}, {"23/3/3:T12", ENGINE_TILES},
    {"B2/S34H:K12", ENGINE_TILES},
};

static Status run_sparsely(Job *job, const void *argument)
{
    int index = *(const int *)argument;
    Pattern pattern;
    TRY(read_guarded(job, text_of(AT(1, 1) GLIDER), sparse_faults[index].rule, &pattern));
    Status status = run_once(job, &pattern, sparse_faults[index].engine, 50);
    pattern_free(job, &pattern);
    return status;
}

TEST_EACH(sparse_engines_on_a_grid_survive_every_fault, COUNT_OF(sparse_faults))
{
    assert_survives_every_fault(run_sparsely, &_i);
}
