/* The choice of engine is judged by work, which the job counts, and never by a clock. */
#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/rule_named.h"
#include "tests/support/test_job.h"

static void soup(Job *job, Pattern *pattern)
{
    Random random = {5};
    assert_ok(job, bitgrid_init(job, &pattern->cells.board, 300, 300));
    random_soup(&random, &pattern->cells.board, (Rect){0, 0, 300, 300}, 0.4);
}

/* Its ash is full of oscillators of period 3, 6 and 14, which keep the tiles awake. */
static void soup_with_rich_ash(Job *job, Pattern *pattern)
{
    soup(job, pattern);
    pattern->rule = rule_named("B2-a/S12");
}

/* It grows without end, and is always made of copies of itself. */
static void replicator(Job *job, Pattern *pattern)
{
    assert_ok(job, bitgrid_init(job, &pattern->cells.board, 1, 1));
    bitgrid_set(&pattern->cells.board, 0, 0);
    pattern->rule = totalistic_rule(0xAA, 0xAA);
}

static void field_of_blinkers(Job *job, Pattern *pattern)
{
    enum { LEVEL = 13 };
    Tree *tree = NULL;
    NodeId node = EMPTY_NODE;
    assert_ok(job, tree_create(job, LEAF_BITS, &tree));
    assert_ok(job, tree_leaf(job, tree, &(Leaf){{[5] = 0x70}}, &node));
    for (unsigned level = LEAST_BRANCH_LEVEL; level <= LEVEL; level++)
        assert_ok(job, tree_branch(job, tree, level, (NodeId[]){node, node, node, node}, &node));
    assert_ok(job, cells_from_tree(job, tree, node, LEVEL, &pattern->cells));
}

/* The tiles have little to do for each glider, but HashLife has nothing once it has seen one. */
static void fleet_of_gliders(Job *job, Pattern *pattern)
{
    enum { SIDE = 1000, SPACING = 37 };
    static const Point glider[] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    assert_ok(job, bitgrid_init(job, &pattern->cells.board, SIDE + 3, SIDE + 3));
    for (int64_t y = 0; y < SIDE; y += SPACING)
        for (int64_t x = 0; x < SIDE; x += SPACING)
            for (size_t i = 0; i < COUNT_OF(glider); i++)
                bitgrid_set(&pattern->cells.board, x + glider[i].x, y + glider[i].y);
}

static const struct {
    void (*make)(Job *job, Pattern *pattern);
    uint64_t generations;
    EngineChoice best;
} races[] = {
    {soup, 1000, ENGINE_TILES},
    {soup, GENERATIONS_MAX, ENGINE_HASHLIFE},
    {soup_with_rich_ash, 100000, ENGINE_HASHLIFE},
    {fleet_of_gliders, 10000, ENGINE_HASHLIFE},
    {replicator, 2048, ENGINE_HASHLIFE},
    {field_of_blinkers, 1, ENGINE_HASHLIFE},
};

/* In units of JOB_POLL_INTERVAL. */
static uint64_t work_of(int race, EngineChoice engine)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    races[race].make(job, &pattern);
    heap.polls = 0;
    assert_ok(job, run_once(job, &pattern, engine, races[race].generations));
    pattern_free(job, &pattern);
    return heap.polls;
}

TEST_EACH(the_choice_is_never_far_behind_the_best_engine, COUNT_OF(races))
{
    enum { SLACK = 30 };
    ck_assert_uint_le(work_of(_i, ENGINE_AUTO), 2 * work_of(_i, races[_i].best) + SLACK);
}

/* The tiles take its chaos, and HashLife the gliders that are left. */
TEST(a_soup_runs_in_less_than_either_engine_alone_needs)
{
    enum { LONG_SOUP = 1 };
    /* Narrower vectors slow the tiles more than they do HashLife. */
    uint64_t percent = simd_best() >= SIMD_AVX2 ? 67 : 90;
    ck_assert_uint_lt(100 * work_of(LONG_SOUP, ENGINE_AUTO),
                      percent * work_of(LONG_SOUP, ENGINE_HASHLIFE));
}
