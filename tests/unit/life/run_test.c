#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

static const EngineChoice engines[] = {ENGINE_AUTO, ENGINE_TILES, ENGINE_HASHLIFE,
                                       ENGINE_STREAMLIFE};

/* Pictures, with a slash between rows. */
#define GLIDER ".o./..o/ooo"
#define R_PENTOMINO ".oo/oo./.o."
#define GOSPER_GUN                                                                \
    "........................o/......................o.o/"                        \
    "............oo......oo............oo/...........o...o....oo............oo/"  \
    "oo........o.....o...oo/oo........o...o.oo....o.o/..........o.....o.......o/" \
    "...........o...o/............oo"

static Status draw(Job *job, const char *picture, Point corner, Pattern *pattern)
{
    *pattern = (Pattern){.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = STATUS_OK;
    for (Point at = corner; *picture && status == STATUS_OK; picture++) {
        if (*picture == 'o')
            status = cells_builder_add(job, builder, at, 1, 1);
        at = *picture == '/' ? (Point){corner.x, at.y + 1} : (Point){at.x + 1, at.y};
    }
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, &pattern->cells);
    cells_builder_free(job, builder);
    return status;
}

static Pattern drawn(Job *job, const char *picture, Point corner)
{
    Pattern pattern;
    assert_ok(job, draw(job, picture, corner, &pattern));
    return pattern;
}

/* A soup in the middle of a board that is its grid. */
static Pattern soup(Job *job, Random *random, Rule rule, int64_t side, int64_t margin)
{
    Point origin = {(int64_t)random_below(random, 600) - 400,
                    (int64_t)random_below(random, 600) - 400};
    Pattern pattern = {.cells.origin = origin, .rule = rule, .surface.topology = TOPOLOGY_INFINITE};
    pattern.surface.grid = (Rect){origin.x, origin.y, side + 2 * margin, side + 2 * margin};
    size_t length = (size_t)pattern.surface.grid.width;
    assert_ok(job, bitgrid_init(job, &pattern.cells.board, length, length));
    random_soup(random, &pattern.cells.board, (Rect){margin, margin, side, side}, 0.4);
    return pattern;
}

static Pattern copy_of(Job *job, const Pattern *pattern)
{
    Pattern copy = *pattern;
    assert_ok(job, cells_copy_as_tree(job, &pattern->cells, &copy.cells));
    return copy;
}

static void assert_same_cells(Job *job, const Pattern *a, const Pattern *b)
{
    Cells first, second;
    assert_ok(job, cells_copy_as_tree(job, &a->cells, &first));
    second = first;
    assert_ok(job, cells_assign(job, &second, &b->cells));
    if (first.root != second.root)
        ck_abort_msg("the cells differ at generation %s", decimal(b->generation).string);
    cells_free(job, &first);
}

static void assert_population(Job *job, const Pattern *pattern, Wide expected)
{
    Wide population = 0;
    assert_ok(job, cells_population(job, &pattern->cells, &population));
    if (population != expected)
        ck_abort_msg("the population is %s", decimal(population).string);
}

static void assert_engines_reach(Job *job, const Pattern *start, uint64_t generations,
                                 const Pattern *expected)
{
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        Pattern pattern = copy_of(job, start);
        assert_ok(job, run_once(job, &pattern, engines[i], generations));
        assert_same_cells(job, expected, &pattern);
        pattern_free(job, &pattern);
    }
}

TEST_EACH(every_engine_agrees_with_the_oracle, LIFE_LIKE_FAMILIES)
{
    static const Topology topologies[] = {TOPOLOGY_INFINITE, TOPOLOGY_BOUNDED, TOPOLOGY_TORUS};
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (size_t round = 0; round < 6; round++) {
        Topology topology = topologies[round % COUNT_OF(topologies)];
        bool infinite = topology == TOPOLOGY_INFINITE;
        int64_t generations = (int64_t)random_below(&random, 70);
        int64_t margin = infinite ? generations : (int64_t)random_below(&random, 20);
        Pattern model = soup(job, &random, random_rule(&random, _i, !infinite),
                             1 + (int64_t)random_below(&random, 50), margin);
        model.surface.topology = topology;
        Pattern start = copy_of(job, &model);
        assert_ok(job,
                  oracle_advance(job, &model.rule, &model.cells.board,
                                 infinite ? TOPOLOGY_BOUNDED : topology, (uint64_t)generations));
        assert_engines_reach(job, &start, (uint64_t)generations, &model);
        pattern_free(job, &start);
        pattern_free(job, &model);
    }
}

TEST_EACH(steps_add_up_in_every_engine, LIFE_LIKE_FAMILIES)
{
    Job *job = test_job();
    Random random = {100 + (uint64_t)_i};
    size_t longest = _i == FAMILY_CONWAY ? 600 : 40;
    Pattern start = soup(job, &random, random_rule(&random, _i, false), 100, 0);
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        Pattern pattern = copy_of(job, &start);
        Run *run = NULL;
        assert_ok(job, run_start(job, &pattern, engines[i], &run));
        for (int step = 0; step < 8; step++)
            assert_ok(job, run_advance(job, run, random_below(&random, step % 2 ? longest : 4)));
        run_free(job, run);
        assert_engines_reach(job, &start, (uint64_t)pattern.generation, &pattern);
        pattern_free(job, &pattern);
    }
    pattern_free(job, &start);
}

TEST(vast_steps_add_up)
{
    Job *job = test_job();
    Random random = {7};
    Pattern whole = soup(job, &random, *rule_conway(), 40, 0), parts = copy_of(job, &whole);
    for (int i = 0; i < 5; i++)
        assert_ok(job, run_once(job, &parts, ENGINE_HASHLIFE,
                                random_next(&random) % (GENERATIONS_MAX >> (3 + 9 * i))));
    assert_ok(job, run_once(job, &whole, ENGINE_AUTO, (uint64_t)parts.generation));
    assert_same_cells(job, &whole, &parts);
    pattern_free(job, &whole);
    pattern_free(job, &parts);
}

TEST(the_gun_fires_a_glider_every_30_generations)
{
    Job *job = test_job();
    Pattern gun = drawn(job, GOSPER_GUN, (Point){0});
    assert_ok(job, run_once(job, &gun, ENGINE_AUTO, 1000000000));
    assert_population(job, &gun, 166666713);
    assert_ok(job, run_once(job, &gun, ENGINE_AUTO, GENERATIONS_MAX - 1000000000));
    assert_population(job, &gun, 166666713 + (GENERATIONS_MAX - 1000000000) / 30 * 5);
    pattern_free(job, &gun);
}

TEST(a_b1_rule_passes_2_to_the_64_cells)
{
    /* Under Fredkin's rule, 2^k generations turn a cell into 8, and 2^k - 1 into very many. */
    Job *job = test_job();
    Pattern pattern = drawn(job, "o", (Point){0});
    pattern.rule = totalistic_rule(0xAA, 0xAA);
    Wide population = 0;
    assert_ok(job, run_once(job, &pattern, ENGINE_AUTO, (UINT64_C(1) << 40) - 1));
    assert_ok(job, cells_population(job, &pattern.cells, &population));
    ck_assert(population == (5 * ((Wide)1 << 80) - 2 * ((Wide)1 << 40)) / 3);
    assert_ok(job, run_once(job, &pattern, ENGINE_AUTO, 1));
    assert_population(job, &pattern, 8);
    pattern_free(job, &pattern);
}

TEST(results_of_one_rule_are_not_used_under_another)
{
    Job *job = test_job();
    Pattern block = drawn(job, "oo/oo", (Point){0});
    assert_ok(job, run_once(job, &block, ENGINE_HASHLIFE, 64));
    block.rule = totalistic_rule(1 << 3, 0);
    assert_ok(job, run_once(job, &block, ENGINE_HASHLIFE, 64));
    assert_population(job, &block, 0);
    pattern_free(job, &block);
}

TEST_EACH(a_glider_may_reach_the_last_coordinate_but_not_pass_it, COUNT_OF(engines))
{
    Job *job = test_job();
    Pattern glider = drawn(job, GLIDER, (Point){COORDINATE_MAX - 102, COORDINATE_MAX - 102});
    assert_ok(job, run_once(job, &glider, engines[_i], 400));
    assert_population(job, &glider, 5);
    assert_status(job, run_once(job, &glider, engines[_i], 4), STATUS_INVALID);
    pattern_free(job, &glider);
}

TEST(impossible_runs_are_refused)
{
    Job *job = test_job();
    Pattern pattern = drawn(job, GLIDER, (Point){0});
    assert_status(job, run_once(job, &pattern, ENGINE_AUTO, GENERATIONS_MAX + 1), STATUS_INVALID);
    number_read(text_of("99999999999999999999999999999999999998"), &pattern.generation);
    assert_ok(job, run_once(job, &pattern, ENGINE_AUTO, 1));
    assert_status(job, run_once(job, &pattern, ENGINE_AUTO, 1), STATUS_INVALID);
    pattern.rule = totalistic_rule(1, 0);
    pattern.surface = (Surface){TOPOLOGY_BOUNDED, .grid = {-COORDINATE_MAX, 0, ENDLESS_SIDE, 9}};
    assert_status(job, run_once(job, &pattern, ENGINE_AUTO, 1), STATUS_UNSUPPORTED);
    pattern_free(job, &pattern);
}

static Pattern on_vast_torus(Job *job, const char *picture)
{
    Pattern pattern = drawn(job, picture, (Point){0});
    pattern.surface.topology = TOPOLOGY_TORUS;
    pattern.surface.grid = (Rect){-500000, -500000, 1000000, 1000000};
    return pattern;
}

TEST(a_glider_crosses_the_seam_of_a_vast_torus)
{
    Job *job = test_job();
    Pattern glider = on_vast_torus(job, GLIDER),
            moved = drawn(job, GLIDER, (Point){-499979, -499979});
    assert_ok(job, run_once(job, &glider, ENGINE_AUTO, 4 * 499996));
    assert_ok(job, run_once(job, &glider, ENGINE_AUTO, 100));
    assert_same_cells(job, &glider, &moved);
    pattern_free(job, &glider);
    pattern_free(job, &moved);
}

TEST(an_oscillator_on_a_vast_grid_skips_ahead)
{
    Job *job = test_job();
    const char *pentadecathlon = "..o....o../oo.oooo.oo/..o....o..";
    Pattern far = on_vast_torus(job, pentadecathlon), near = on_vast_torus(job, pentadecathlon);
    assert_ok(job, run_once(job, &far, ENGINE_AUTO, GENERATIONS_MAX));
    assert_ok(job, run_once(job, &near, ENGINE_TILES, GENERATIONS_MAX % 15));
    assert_same_cells(job, &near, &far);
    pattern_free(job, &far);
    pattern_free(job, &near);
}

static const struct {
    EngineChoice engine;
    size_t share, limit;
} budgets[] = {
    {ENGINE_HASHLIFE, 256 << 10, 256 << 10}, {ENGINE_HASHLIFE, 768 << 10, 1 << 30},
    {ENGINE_HASHLIFE, 0, 1 << 20},           {ENGINE_STREAMLIFE, 0, 1 << 20},
    {ENGINE_AUTO, 300 << 10, 300 << 10},
};

TEST_EACH(little_memory_gives_the_same_result, COUNT_OF(budgets))
{
    HeapJob heap;
    Job *job = test_job(), *tight = heap_job_init(&heap);
    Random random = {3};
    Pattern roomy = soup(job, &random, *rule_conway(), 100, 0), pattern = copy_of(tight, &roomy);
    tight->memory_share = budgets[_i].share;
    tight->memory_limit = budgets[_i].limit;
    assert_ok(job, run_once(job, &roomy, ENGINE_TILES, 5001));
    assert_ok(tight, run_once(tight, &pattern, budgets[_i].engine, 5001));
    assert_same_cells(job, &roomy, &pattern);
    ck_assert_uint_le(heap.memory_peak, 1 << 20);
    pattern_free(job, &roomy);
    pattern_free(tight, &pattern);
}

TEST_EACH(endless_chaos_runs_out_of_memory, COUNT_OF(engines))
{
    Job *job = test_job();
    Random random = {4};
    Pattern pattern = soup(job, &random, totalistic_rule(1 << 2, 0), 20, 0);
    job->memory_limit = job->memory_share = 256 << 10;
    assert_status(job, run_once(job, &pattern, engines[_i], GENERATIONS_MAX), STATUS_NO_MEMORY);
    pattern_free(job, &pattern);
}

TEST(many_short_advances_keep_memory_small)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Pattern glider = drawn(job, GLIDER, (Point){0});
    Run *run = NULL;
    assert_ok(job, run_start(job, &glider, ENGINE_AUTO, &run));
    for (int frame = 0; frame < 3000; frame++)
        assert_ok(job, run_advance(job, run, 100003));
    assert_population(job, &glider, 5);
    ck_assert_uint_le(heap.memory_peak, 12 << 20);
    run_free(job, run);
    pattern_free(job, &glider);
}

static const struct {
    EngineChoice engine;
    Topology topology;
    uint64_t generations;
    size_t share;
    int population;
} faulty_runs[] = {
    {ENGINE_AUTO, TOPOLOGY_INFINITE, 100, SIZE_MAX, 121},
    {ENGINE_DENSE, TOPOLOGY_BOUNDED, 100, SIZE_MAX, 121},
    {ENGINE_TILES, TOPOLOGY_INFINITE, 100, SIZE_MAX, 121},
    {ENGINE_HASHLIFE, TOPOLOGY_INFINITE, 200, 0, 120},
    {ENGINE_HASHLIFE, TOPOLOGY_TORUS, 100, SIZE_MAX, 121},
    {ENGINE_AUTO, TOPOLOGY_INFINITE, 200, SIZE_MAX, 120},
};

static Status run_scenario(Job *job, const void *argument)
{
    int index = *(const int *)argument;
    Pattern pattern;
    Run *run = NULL;
    Wide population = 0;
    job->memory_share = faulty_runs[index].share;
    TRY(draw(job, R_PENTOMINO, (Point){0}, &pattern));
    pattern.surface.topology = faulty_runs[index].topology;
    pattern.surface.grid = (Rect){-45, -45, 90, 90};
    Status status = run_start(job, &pattern, faulty_runs[index].engine, &run);
    if (status == STATUS_OK)
        status = run_advance(job, run, faulty_runs[index].generations);
    if (status == STATUS_OK)
        status = cells_population(job, &pattern.cells, &population);
    if (status == STATUS_OK && population != faulty_runs[index].population)
        ck_abort_msg("the population is %s", decimal(population).string);
    run_free(job, run);
    pattern_free(job, &pattern);
    return status;
}

TEST_EACH(runs_survive_every_fault, COUNT_OF(faulty_runs))
{
    assert_survives_every_fault(run_scenario, &_i);
}

/* So far out, each new root is checked against the plane's edges, and that takes memory too. */
static Status run_far_glider(Job *job, const void *engine)
{
    const int64_t far = COORDINATE_MAX - 1000;
    Pattern glider;
    Rect bounds;
    TRY(draw(job, GLIDER, (Point){far, far}, &glider));
    Status status = run_once(job, &glider, *(const EngineChoice *)engine, 16);
    if (status == STATUS_OK)
        status = cells_bounds(job, &glider.cells, &bounds);
    if (status == STATUS_OK)
        ck_assert_int_eq(bounds.x - far, 4);
    pattern_free(job, &glider);
    return status;
}

TEST(a_step_that_fails_at_its_very_end_is_not_taken_twice)
{
    assert_survives_every_fault(run_far_glider, &(EngineChoice){ENGINE_HASHLIFE});
    assert_survives_every_fault(run_far_glider, &(EngineChoice){ENGINE_STREAMLIFE});
}
