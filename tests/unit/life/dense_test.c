#include "core/life/engine/dense.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"
#include "tests/support/threaded_job.h"

#include <inttypes.h>

#define QUINTILLION UINT64_C(1000000000000000000)

static BitGrid soup(Random *random, size_t width, size_t height)
{
    Job *job = test_job();
    BitGrid board;
    assert_ok(job, bitgrid_init(job, &board, width, height));
    for (size_t y = 0; y < height && width; y++) {
        uint64_t *row = bitgrid_row(&board, y);
        for (size_t x = 0; x < board.stride; x++)
            row[x] = random_next(random);
        row[board.stride - 1] &= UINT64_MAX >> (63 - (width - 1) % 64);
    }
    return board;
}

static BitGrid copy_of(const BitGrid *board)
{
    Job *job = test_job();
    BitGrid copy;
    assert_ok(job, bitgrid_copy(job, board, &copy));
    return copy;
}

static void advance(Job *job, const Rule *rule, BitGrid *board, Topology topology,
                    uint64_t generations)
{
    Kernel kernel;
    kernel_init(&kernel, rule, job->simd);
    assert_ok(job, dense_advance(job, &kernel, board, topology, generations));
}

/* Frees both. */
static void assert_same(BitGrid *board, BitGrid *expected)
{
    ck_assert(bitgrid_equals(board, expected));
    bitgrid_free(test_job(), board);
    bitgrid_free(test_job(), expected);
}

/* Frees the board. */
static void assert_matches_oracle(const Rule *rule, BitGrid start, Topology topology,
                                  uint64_t generations)
{
    Job *job = test_job();
    BitGrid expected = copy_of(&start);
    assert_ok(job, oracle_advance(job, rule, &expected, topology, generations));
    for (SimdLevel simd = SIMD_PORTABLE; simd <= simd_best(); simd++) {
        BitGrid board = copy_of(&start);
        job->simd = simd;
        advance(job, rule, &board, topology, generations);
        if (!bitgrid_equals(&board, &expected))
            ck_abort_msg("%s differs on %zux%zu, topology %d, after %" PRIu64 " generations",
                         simd_name(simd), board.width, board.height, topology, generations);
        bitgrid_free(job, &board);
    }
    bitgrid_free(job, &expected);
    bitgrid_free(job, &start);
}

/* Often a width at which a margin, a vector or a strip ends. */
static size_t random_width(Random *random)
{
    static const size_t edges[] = {32,  64,   96,   192,  224,  256,  448,
                                   512, 2048, 2944, 3008, 3936, 3968, 4000};
    if (random_chance(random, 0.5))
        return random_side(random);
    return edges[random_below(random, COUNT_OF(edges))] - 1 + random_below(random, 3);
}

TEST_EACH(boards_match_the_oracle, 2 * LIFE_LIKE_FAMILIES)
{
    Random random = {_i};
    for (int round = 0; round < 20; round++) {
        Rule rule = random_rule(&random, _i / 2, true);
        size_t width = random_width(&random), height = random_side(&random);
        uint64_t most = MIN(70, 1 + 60000 / (width * height));
        assert_matches_oracle(&rule, soup(&random, width, height), _i % 2,
                              1 + random_below(&random, most));
    }
}

static const struct {
    size_t width, height;
} deep_sizes[] = {{1, 1500},  {31, 700},  {256, 600}, {3009, 280},
                  {3968, 70}, {3985, 70}, {140000, 3}};

/* Single generations are checked against the oracle above, and are far quicker than it. */
TEST_EACH(deep_passes_equal_single_generations, 2 * COUNT_OF(deep_sizes))
{
    Random random = {_i};
    Rule rule = random_rule(&random, FAMILY_MAP, true);
    BitGrid deep = soup(&random, deep_sizes[_i / 2].width, deep_sizes[_i / 2].height);
    BitGrid single = copy_of(&deep);
    advance(test_job(), &rule, &deep, _i % 2, 37);
    for (int i = 0; i < 37; i++)
        advance(test_job(), &rule, &single, _i % 2, 1);
    assert_same(&deep, &single);
}

TEST_EACH(life_enters_empty_blocks, 2)
{
    Job *job = test_job();
    Random random = {_i};
    BitGrid board;
    assert_ok(job, bitgrid_init(job, &board, 1000, 300));
    random_soup(&random, &board, (Rect){440, 0, 6, 6}, 0.5);
    Rule spreading = totalistic_rule(1 << 1, 1 << 1), filling = totalistic_rule(1 << 0, 1 << 8);
    assert_matches_oracle(&filling, copy_of(&board), _i, 2);
    assert_matches_oracle(&spreading, board, _i, 5);
}

TEST(a_board_without_cells_takes_no_time)
{
    Random random = {0};
    assert_matches_oracle(rule_conway(), soup(&random, 0, 5), TOPOLOGY_TORUS, 3);
    assert_matches_oracle(rule_conway(), soup(&random, 5, 0), TOPOLOGY_BOUNDED, 3);
    advance(test_job(), rule_conway(), &(BitGrid){0}, TOPOLOGY_TORUS, QUINTILLION);
}

TEST_EACH(threads_change_nothing, 2)
{
    Random random = {_i};
    Rule rule = random_rule(&random, FAMILY_MAP, true);
    ThreadedJob threaded;
    Job *job = threaded_job_start(&threaded, 3);
    BitGrid shared = soup(&random, 500, 701), alone = copy_of(&shared);
    for (threaded.offered = 2; threaded.offered <= 4; threaded.offered++) {
        advance(job, &rule, &shared, _i, 45);
        advance(test_job(), &rule, &alone, _i, 45);
    }
    threaded_job_stop(&threaded);
    ck_assert_uint_gt(threaded.loops, 0);
    assert_same(&shared, &alone);
}

static BitGrid glider_on(size_t width, size_t height, uint64_t shift)
{
    static const Point cells[] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    Job *job = test_job();
    BitGrid board;
    assert_ok(job, bitgrid_init(job, &board, width, height));
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        bitgrid_set(&board, (cells[i].x + shift) % width, (cells[i].y + shift) % height);
    return board;
}

TEST(a_glider_circles_a_torus_for_a_quintillion_generations)
{
    BitGrid board = glider_on(21, 13, 0), expected = glider_on(21, 13, QUINTILLION / 4);
    advance(test_job(), rule_conway(), &board, TOPOLOGY_TORUS, QUINTILLION);
    assert_same(&board, &expected);
}

TEST_EACH(skipped_cycles_match_the_oracle, LIFE_LIKE_FAMILIES)
{
    Random random = {_i};
    for (int round = 0; round < 4; round++) {
        Rule rule = random_rule(&random, _i, true);
        BitGrid board = soup(&random, 1 + random_below(&random, 7), 1 + random_below(&random, 7));
        assert_matches_oracle(&rule, board, round % 2, 2000 + random_below(&random, 3000));
    }
}

TEST(a_short_run_needs_only_a_few_rows)
{
    Random random = {0};
    BitGrid board = soup(&random, 8192, 2048);
    HeapJob heap;
    advance(heap_job_init(&heap), rule_conway(), &board, TOPOLOGY_TORUS, 40);
    ck_assert_uint_lt(heap.memory_peak, 256 * board.stride * sizeof *board.words);
    bitgrid_free(test_job(), &board);
}

TEST_EACH(thin_boards_poll_within_a_generation, 2)
{
    Random random = {0};
    BitGrid board = _i ? soup(&random, 1, 1 << 18) : soup(&random, 1 << 26, 1);
    HeapJob heap;
    advance(heap_job_init(&heap), rule_conway(), &board, TOPOLOGY_TORUS, 1);
    ck_assert_uint_gt(heap.polls, 20);
    bitgrid_free(test_job(), &board);
}

static Status circle_torus(Job *job, const void *argument)
{
    (void)argument;
    Kernel kernel;
    kernel_init(&kernel, rule_conway(), job->simd);
    BitGrid board = glider_on(8, 8, 0), expected = glider_on(8, 8, 513);
    Status status = dense_advance(job, &kernel, &board, TOPOLOGY_TORUS, 4 * 513);
    if (status == STATUS_OK && !bitgrid_equals(&board, &expected))
        ck_abort_msg("the glider went astray");
    bitgrid_free(test_job(), &board);
    bitgrid_free(test_job(), &expected);
    return status;
}

TEST(dense_survives_every_fault)
{
    assert_survives_every_fault(circle_torus, NULL);
}
