#include "core/life/engine/drift.h"
#include "core/life/engine/hashlife_stages.h"
#include "core/life/engine/lanes.h"
#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"
#include "tests/support/threaded_job.h"

#include <stdlib.h>

/* Streams along a diagonal, each on its own lane and in the direction opposite to the last's. */
typedef struct {
    uint64_t seed;
    int streams, gliders;
    int64_t gap; /* Diagonals from one stream to the next. */
    bool mirrored;
    int blocks; /* Strewn near the streams. */
} Traffic;

static Status add_cells(Job *job, CellsBuilder *builder, const Traffic *traffic, Point at,
                        const Point *cells, size_t count, int64_t sign)
{
    for (size_t i = 0; i < count; i++) {
        Point cell = {at.x + sign * cells[i].x, at.y + sign * cells[i].y};
        TRY(cells_builder_add(job, builder, (Point){traffic->mirrored ? -cell.x : cell.x, cell.y},
                              1, 1));
    }
    return STATUS_OK;
}

static Status add_traffic(Job *job, CellsBuilder *builder, const Traffic *traffic)
{
    static const Point glider[] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    static const Point block[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    enum { LEAST_SPACING = 12, SPACINGS = 40 };
    Random random = {traffic->seed};
    int64_t first_lane = (int64_t)random_below(&random, 1000);
    for (int stream = 0; stream < traffic->streams; stream++) {
        int64_t sign = stream % 2 ? -1 : 1, along = 0;
        for (int i = 0; i < traffic->gliders; i++) {
            along -= sign * (LEAST_SPACING + (int64_t)random_below(&random, SPACINGS));
            Point at = {along + first_lane + stream * traffic->gap, along};
            TRY(add_cells(job, builder, traffic, at, glider, COUNT_OF(glider), sign));
        }
    }
    for (int i = 0; i < traffic->blocks; i++) {
        int64_t along = (int64_t)random_below(&random, 2000) - 1000;
        int64_t lane = first_lane + (int64_t)random_below(&random, 200) - 50;
        TRY(add_cells(job, builder, traffic, (Point){along + lane, along}, block, COUNT_OF(block),
                      1));
    }
    return STATUS_OK;
}

static Status draw(Job *job, const Traffic *traffic, const Rule *rule, Pattern *pattern)
{
    *pattern = (Pattern){.rule = *rule, .surface.topology = TOPOLOGY_INFINITE};
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = add_traffic(job, builder, traffic);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, &pattern->cells);
    cells_builder_free(job, builder);
    return status;
}

static Pattern after(Job *job, const Traffic *traffic, const Rule *rule, EngineChoice engine,
                     uint64_t generations)
{
    Pattern pattern;
    assert_ok(job, draw(job, traffic, rule, &pattern));
    assert_ok(job, run_once(job, &pattern, engine, generations));
    return pattern;
}

static void assert_same_cells(Job *job, const Pattern *a, const Pattern *b, uint64_t seed)
{
    Cells first, second;
    assert_ok(job, cells_copy_as_tree(job, &a->cells, &first));
    second = first;
    assert_ok(job, cells_assign(job, &second, &b->cells));
    if (first.root != second.root)
        ck_abort_msg("the cells differ with seed %s", decimal(seed).string);
    cells_free(job, &first);
}

/* The gaps go from a head-on crash, through grazing, to well clear. The last is a lane ring's. */
TEST_EACH(streams_that_crash_graze_or_pass_agree_with_hashlife, 3)
{
    Job *job = test_job();
    const Rule rules[] = {*rule_conway(), totalistic_rule(1 << 3 | 1 << 6, 1 << 2 | 1 << 3),
                          totalistic_rule(1 << 3 | 1 << 8, 1 << 2 | 1 << 3 | 1 << 8)};
    Random random = {(uint64_t)_i};
    for (int64_t gap = _i; gap < 51; gap += 3) {
        Traffic traffic = {
            .seed = random_next(&random),
            .streams = 2 + (int)random_below(&random, 2),
            .gliders = 1 + (int)random_below(&random, 12),
            .gap = gap < 48 ? gap : 8192,
            .mirrored = random_chance(&random, 0.5),
            .blocks = (int)random_below(&random, 3),
        };
        uint64_t generations = gap % 2 ? 2048 : random_below(&random, 3000);
        Pattern model = after(job, &traffic, &rules[_i], ENGINE_HASHLIFE, generations);
        Pattern pattern = after(job, &traffic, &rules[_i], ENGINE_STREAMLIFE, generations);
        assert_same_cells(job, &model, &pattern, traffic.seed);
        pattern_free(job, &model);
        pattern_free(job, &pattern);
    }
}

/* Each crash happens in empty space, where a wrong move would miss it. */
TEST(two_gliders_meet_or_miss_on_every_lane)
{
    Job *job = test_job();
    for (uint64_t seed = 0; seed < 200; seed++) {
        Traffic traffic = {seed, 2, 1, (int64_t)seed % 25 - 12, seed % 2, 0};
        Pattern model = after(job, &traffic, rule_conway(), ENGINE_TILES, 256);
        Pattern pattern = after(job, &traffic, rule_conway(), ENGINE_STREAMLIFE, 256);
        assert_same_cells(job, &model, &pattern, seed);
        pattern_free(job, &model);
        pattern_free(job, &pattern);
    }
}

TEST(the_choice_finds_streams_and_gains_by_it)
{
    enum { GENERATIONS = 1 << 17 };
    HeapJob plain, chosen;
    Job *plain_job = heap_job_init(&plain), *job = heap_job_init(&chosen);
    Traffic traffic = {1, 4, 750, 64, false, 0};
    Pattern model = after(plain_job, &traffic, rule_conway(), ENGINE_HASHLIFE, GENERATIONS);
    Pattern pattern = after(job, &traffic, rule_conway(), ENGINE_AUTO, GENERATIONS);
    ck_assert_uint_le(3 * chosen.polls, plain.polls);
    assert_same_cells(job, &model, &pattern, traffic.seed);
    pattern_free(plain_job, &model);
    pattern_free(job, &pattern);
}

/* With so little memory StreamLife may have to give up, which must not stop HashLife. */
TEST_EACH(the_choice_finishes_streams_in_little_memory, 3)
{
    enum { GENERATIONS = 1 << 17 };
    HeapJob heap;
    Job *job = test_job(), *tight = heap_job_init(&heap);
    Traffic traffic = {4, 4, 300, 64, true, 0};
    tight->memory_share = tight->memory_limit = (size_t)1 << (20 + _i);
    Pattern model = after(job, &traffic, rule_conway(), ENGINE_STREAMLIFE, GENERATIONS);
    Pattern pattern = after(tight, &traffic, rule_conway(), ENGINE_AUTO, GENERATIONS);
    assert_same_cells(job, &model, &pattern, traffic.seed);
    pattern_free(job, &model);
    pattern_free(tight, &pattern);
}

TEST(collections_within_a_step_change_nothing)
{
    enum { GENERATIONS = 30001, LIMIT = 1 << 20 };
    HeapJob heap;
    Job *job = test_job(), *tight = heap_job_init(&heap);
    Traffic traffic = {2, 2, 200, 40, true, 1};
    tight->memory_share = 0;
    tight->memory_limit = LIMIT;
    Pattern model = after(job, &traffic, rule_conway(), ENGINE_HASHLIFE, GENERATIONS);
    Pattern pattern = after(tight, &traffic, rule_conway(), ENGINE_STREAMLIFE, GENERATIONS);
    assert_same_cells(job, &model, &pattern, traffic.seed);
    ck_assert_uint_le(heap.memory_peak, LIMIT);
    pattern_free(job, &model);
    pattern_free(tight, &pattern);
}

/* In the last run memory is short, so collections come between the teams. */
TEST_EACH(threads_change_nothing, 4)
{
    enum { GENERATIONS = 50001 };
    ThreadedJob threaded;
    Job *job = test_job(), *shared = threaded_job_start(&threaded, 2 + (unsigned)_i);
    threaded.yield_interval = _i % 2 ? 7 : 0;
    if (_i == 3)
        shared->memory_share = 4 << 20;
    Traffic traffic = {(uint64_t)_i, 4, 400, 40, _i % 2, 2};
    Pattern model = after(job, &traffic, rule_conway(), ENGINE_STREAMLIFE, GENERATIONS);
    Pattern pattern = after(shared, &traffic, rule_conway(), ENGINE_STREAMLIFE, GENERATIONS);
    ck_assert_uint_gt(threaded.yield_questions, 0);
    assert_same_cells(job, &model, &pattern, traffic.seed);
    pattern_free(job, &model);
    pattern_free(shared, &pattern);
    threaded_job_stop(&threaded);
}

static Status pass_by(Job *job, const void *traffic)
{
    Pattern pattern;
    Rect bounds;
    job->memory_share = 0;
    TRY(draw(job, traffic, rule_conway(), &pattern));
    Status status = run_once(job, &pattern, ENGINE_STREAMLIFE, 4100);
    if (status == STATUS_OK)
        status = cells_bounds(job, &pattern.cells, &bounds);
    if (status == STATUS_OK)
        ck_assert_int_gt(bounds.height, 1900);
    pattern_free(job, &pattern);
    return status;
}

TEST(passing_streams_survive_every_fault)
{
    assert_survives_every_fault(pass_by, &(Traffic){3, 2, 3, 64, false, 0});
}

static NodeId node_with_cell(Job *job, Tree *tree, unsigned level, Point cell)
{
    Leaf leaf = {{0}};
    leaf.rows[cell.y % BIT_LEAF_SIDE] = (uint16_t)(1U << cell.x % BIT_LEAF_SIDE);
    NodeId node = EMPTY_NODE;
    assert_ok(job, tree_leaf(job, tree, &leaf, &node));
    for (unsigned below = BIT_LEAF_LEVEL; below < level; below++) {
        NodeId children[QUADRANTS] = {EMPTY_NODE};
        children[(cell.y >> below & 1) * 2 + (cell.x >> below & 1)] = node;
        assert_ok(job, tree_branch(job, tree, below + 1, children, &node));
    }
    return node;
}

TEST_EACH(lanes_are_apart_only_beyond_the_clearance, DIAGONALS)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    Tree *tree = NULL;
    HashLife *life = NULL;
    assert_ok(job, tree_create(job, LEAF_BITS, &tree));
    Cache cache = cache_of(tree, NULL);
    assert_ok(job, hashlife_create(job, (Universe){0}, &cache, (LeafRule){0}, &life));
    assert_ok(job, hashlife_reserve_stack(job, life, 1));
    life->top = life->stack;
    life->work_limit = UINT64_MAX;
    for (int round = 0; round < 2000; round++) {
        unsigned level = 8 + (unsigned)random_below(&random, 10);
        size_t side = (size_t)1 << level;
        int64_t sign = _i == DIAGONAL_NW_SE ? 1 : -1, gap = (int64_t)random_below(&random, 61) - 30;
        Point one = {(int64_t)random_below(&random, side), (int64_t)random_below(&random, side)};
        Point other = {.y = (int64_t)random_below(&random, side)};
        other.x = one.x + sign * (other.y - one.y) + gap;
        if (other.x < 0 || other.x >= (int64_t)side)
            continue;
        NodeId nodes[] = {node_with_cell(job, tree, level, one),
                          node_with_cell(job, tree, level, other)};
        bool apart = false;
        assert_ok(job, lanes_are_apart(job, life, level, nodes, _i, &apart));
        if (llabs(gap) <= LANES_CLEARANCE || llabs(gap) >= LANES_CLEARANCE + 8)
            ck_assert_int_eq(apart, llabs(gap) > LANES_CLEARANCE);
    }
    hashlife_free(job, life);
    tree_free(job, tree);
}
