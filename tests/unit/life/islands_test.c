#include "core/life/analysis/analysis.h"
#include "core/life/analysis/period.h"
#include "core/life/analysis/replay.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

static bool recurs(const Pattern *pattern, int64_t generation, int64_t period)
{
    Job *job = test_job();
    Pattern later;
    bool same = false;
    Point shift;
    assert_ok(job, replay_copy(job, pattern, (uint64_t)generation, &later));
    assert_ok(job, recurrence_check(job, &later, period, &same, &shift));
    pattern_free(job, &later);
    return same && shift.x == 0 && shift.y == 0;
}

static void assert_rules_of_a_whole_run(const Pattern *pattern, const IslandCycle *cycle)
{
    Statistics whole;
    assert_ok(test_job(), statistics_take(test_job(), pattern, cycle->lifespan,
                                          (Motion){.period = (int64_t)cycle->period}, &whole));
    ck_assert(whole.is_known && cycle->has_neighborhoods);
    RuleRange expected = rule_range_of(&whole.neighborhoods, &pattern->rule);
    RuleRange found = rule_range_of(&cycle->neighborhoods, &pattern->rule);
    ck_assert_mem_eq(found.min.table, expected.min.table, sizeof found.min.table);
    ck_assert_mem_eq(found.max.table, expected.max.table, sizeof found.max.table);
}

TEST_EACH(the_cycle_of_scattered_soups_is_the_first_and_the_shortest, 2)
{
    Job *job = test_job();
    Rule rules[] = {*rule_conway(), totalistic_rule(1 << 3 | 1 << 6, 1 << 1 | 1 << 2 | 1 << 5)};
    Random random = {_i};
    int found = 0;
    for (int round = 0; round < 20; round++) {
        Pattern pattern = {.rule = rules[_i], .surface.topology = TOPOLOGY_INFINITE};
        assert_ok(job, bitgrid_init(job, &pattern.cells.board, 70, 20));
        for (int64_t x = 0; x < 64; x += 16)
            random_soup(&random, &pattern.cells.board, (Rect){x, x % 13, 4 + 2 * _i, 4 + 2 * _i},
                        0.5);
        IslandCycle cycle;
        assert_ok(job, islands_find_cycle(job, &pattern, 10000, &cycle));
        int64_t period = (int64_t)cycle.period;
        if (period > 0) {
            found++;
            assert_rules_of_a_whole_run(&pattern, &cycle);
            ck_assert(recurs(&pattern, cycle.lifespan, period));
            ck_assert(cycle.lifespan == 0 || !recurs(&pattern, cycle.lifespan - 1, period));
        }
        for (int64_t shorter = 1; shorter < period; shorter++)
            ck_assert(period % shorter || !recurs(&pattern, cycle.lifespan, shorter));
        pattern_free(job, &pattern);
    }
    ck_assert_int_ge(found, 5);
}

/* Between two live cells, one above and one below, a row follows Wolfram's rule 90. */
static Rule rule_90_between_rails(void)
{
    Rule rule = {0};
    for (unsigned around = 0; around < NEIGHBORHOODS; around++) {
        bool is_between = (around & NEIGHBOR_N) && (around & NEIGHBOR_S);
        bool lives = is_between ? !(around & NEIGHBOR_W) != !(around & NEIGHBOR_E)
                                : (around & NEIGHBOR_SELF) != 0;
        rule.table[around / 64] |= (uint64_t)lives << around % 64;
    }
    return rule;
}

/* Each row has one live cell, at its end. */
static Status rows_between_rails(Job *job, const size_t *lengths, size_t count, Pattern *pattern)
{
    enum { PITCH = 5, LENGTH_MAX = 150 };
    *pattern = (Pattern){.rule = rule_90_between_rails(), .surface.topology = TOPOLOGY_INFINITE};
    BitGrid *board = &pattern->cells.board;
    TRY(bitgrid_init(job, board, LENGTH_MAX, PITCH * count));
    for (size_t i = 0; i < count; i++) {
        bitgrid_set_run(board, 0, PITCH * i, lengths[i]);
        bitgrid_set(board, 0, PITCH * i + 1);
        bitgrid_set_run(board, 0, PITCH * i + 2, lengths[i]);
    }
    return STATUS_OK;
}

/* Such a row of n cells has the period 2 * (2^k - 1), for the least k with 2^k = ±1 mod n + 1. */
TEST(a_period_may_be_longer_than_any_run)
{
    static const size_t lengths[] = {42, 50, 18, 24, 22, 34, 28, 150}; /* k is 7 to 12, 14, 15. */
    Job *job = test_job();
    Pattern pattern;
    assert_ok(job, rows_between_rails(job, lengths, COUNT_OF(lengths), &pattern));
    Analysis analysis;
    assert_ok(job, analysis_run(job, &pattern, 100000, &analysis));
    ck_assert(analysis.kind == KIND_OSCILLATOR && analysis.lifespan == 0);
    ck_assert_str_eq(decimal(analysis.period).string, "5850285070583583630");
    analysis_free(job, &analysis);
    pattern_free(job, &pattern);
}

static Status find_cycle_of_two_rows(Job *job, const void *unused)
{
    (void)unused;
    Pattern pattern;
    TRY(rows_between_rails(job, (size_t[]){2, 4}, 2, &pattern));
    IslandCycle cycle;
    Status status = islands_find_cycle(job, &pattern, 100, &cycle);
    ck_assert(status != STATUS_OK || cycle.period == 6);
    pattern_free(job, &pattern);
    return status;
}

static Status find_cycle_of_two_blinkers(Job *job, const void *unused)
{
    (void)unused;
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    TRY(bitgrid_init(job, &pattern.cells.board, 13, 1));
    bitgrid_set_run(&pattern.cells.board, 0, 0, 3);
    bitgrid_set_run(&pattern.cells.board, 10, 0, 3);
    IslandCycle cycle;
    Status status = islands_find_cycle(job, &pattern, 100, &cycle);
    ck_assert(status != STATUS_OK || (cycle.period == 2 && cycle.has_neighborhoods));
    pattern_free(job, &pattern);
    return status;
}

TEST(islands_survive_every_fault)
{
    assert_survives_every_fault(find_cycle_of_two_blinkers, NULL);
    assert_survives_every_fault(find_cycle_of_two_rows, NULL);
}
