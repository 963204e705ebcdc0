/* What an analysis costs, in counted work, and how far it says that it got. */
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/soup.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

/* Its polls then measure the work finely. */
static Job *counting_job(HeapJob *heap)
{
    Job *job = heap_job_init(heap);
    job->poll_interval = 1000;
    return job;
}

/* They head south-east and east. */
static const LiveCell glider[] = {{1, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 2, 0}, {2, 2, 0}};
static const LiveCell lwss[] = {{0, 0, 0}, {3, 0, 0}, {4, 1, 0}, {0, 2, 0}, {4, 2, 0},
                                {1, 3, 0}, {2, 3, 0}, {3, 3, 0}, {4, 3, 0}};

/* Two flocks, of which the second is the mirror image of the first. */
typedef struct {
    CellSpan ship;
    Point next_in_line; /* 0 for a square flock. */
    Point mirror;
} Flocks;

static const Flocks flocks[] = {
    {{glider, COUNT_OF(glider)}, {0, 0}, {-1, -1}},
    {{glider, COUNT_OF(glider)}, {10, 10}, {-1, -1}},
    {{glider, COUNT_OF(glider)}, {0, 0}, {-1, 1}},
    {{lwss, COUNT_OF(lwss)}, {10, 0}, {-1, 1}},
};

static Pattern flocks_pattern(Flocks shape, int64_t side)
{
    CellList list = {0};
    assert_ok(test_job(),
              cell_list_reserve(test_job(), &list, (size_t)(2 * side * side) * shape.ship.count));
    for (int64_t i = 0; i < side * side; i++) {
        Point at = shape.next_in_line.x
                       ? (Point){i * shape.next_in_line.x, i * shape.next_in_line.y}
                       : (Point){i % side * 10, i / side * 10};
        for (size_t k = 0; k < shape.ship.count; k++) {
            int64_t x = 10 + at.x + shape.ship.cells[k].x, y = 10 + at.y + shape.ship.cells[k].y;
            list.cells[list.count++] = (LiveCell){x, y, 0};
            list.cells[list.count++] = (LiveCell){x * shape.mirror.x, y * shape.mirror.y, 0};
        }
    }
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    assert_ok(test_job(), cell_span_to_cells(test_job(), cell_list_span(&list), &pattern.cells));
    cell_list_free(test_job(), &list);
    return pattern;
}

static uint64_t work_for_each_ship(Flocks shape, int64_t side)
{
    Pattern pattern = flocks_pattern(shape, side);
    HeapJob heap;
    Job *job = counting_job(&heap);
    Analysis analysis;
    assert_ok(job, analysis_run(job, &pattern, ANALYSIS_DEFAULT_HORIZON, &analysis));
    ck_assert(analysis.kind == KIND_ASH && analysis.lifespan == 0);
    uint64_t ships = analysis.objects.count;
    ck_assert_uint_eq(ships, 2 * side * side);
    analysis_free(job, &analysis);
    pattern_free(test_job(), &pattern);
    return heap.polls * job->poll_interval / ships;
}

/* Both sizes are too large for settling, so that they are analysed in the same way. */
TEST_EACH(flocks_that_fly_apart_cost_in_proportion_to_their_ships, COUNT_OF(flocks))
{
    uint64_t few = work_for_each_ship(flocks[_i], 32), many = work_for_each_ship(flocks[_i], 90);
    ck_assert_uint_lt(many, few + few / 3);
}

/* A run would cost as much again. The last flocks are left out, since they are crowded. */
TEST_EACH(sparse_flocks_too_large_for_settling_are_separated_without_a_run, COUNT_OF(flocks) - 1)
{
    Pattern pattern = flocks_pattern(flocks[_i], 40);
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Analysis analysis;
    assert_ok(job, analysis_run(job, &pattern, ANALYSIS_DEFAULT_HORIZON, &analysis));
    ck_assert(analysis.kind == KIND_ASH && job->progress.done == 0);
    analysis_free(job, &analysis);
    pattern_free(test_job(), &pattern);
}

static uint64_t work_of_soups(uint64_t horizon)
{
    HeapJob heap;
    Job *job = counting_job(&heap);
    SoupSearch search = {text_of("a"), .count = 40, .rule = rule_conway(), .horizon = horizon};
    SoupReport report;
    assert_ok(job, soup_search_run(job, search, &report));
    soup_report_free(job, &report);
    return heap.polls;
}

TEST(soups_cost_no_more_under_a_horizon_shorter_than_their_periods)
{
    uint64_t usual = work_of_soups(20);
    ck_assert_uint_gt(usual, 100);
    for (uint64_t horizon = 0; horizon < 4; horizon++)
        ck_assert_uint_le(work_of_soups(horizon), usual + usual / 10);
}

enum { HORIZON = ANALYSIS_DEFAULT_HORIZON };

/* The generation that it reports if it is stopped at this poll. */
static Wide generation_when_stopped(const Pattern *pattern, uint64_t poll)
{
    HeapJob heap;
    Job *job = counting_job(&heap);
    heap.stopping_poll = poll;
    Analysis analysis;
    assert_status(job, analysis_run(job, pattern, HORIZON, &analysis), STATUS_STOPPED);
    ck_assert(job->progress.unit == PROGRESS_ANALYSIS && job->progress.done <= HORIZON);
    return job->progress.done;
}

/* Of eight later stops, most must get further. A rival engine's trial may hold it up for a few. */
static void assert_progress_is_fresh(const Pattern *pattern, uint64_t first_poll, uint64_t polls)
{
    Wide before = generation_when_stopped(pattern, first_poll);
    int rises = 0;
    for (uint64_t stop = 1; stop <= 8; stop++) {
        Wide reached = generation_when_stopped(pattern, first_poll + stop * polls / 8);
        ck_assert(reached >= before);
        rises += reached > before;
        before = reached;
    }
    ck_assert_int_ge(rises, 5);
}

static Pattern soup_named(const char *id, Rule rule)
{
    Soup soup;
    Pattern pattern = {.rule = rule, .surface.topology = TOPOLOGY_INFINITE};
    assert_ok(test_job(), soup_of_id(test_job(), text_of(id), &soup));
    assert_ok(test_job(), soup_to_cells(test_job(), &soup, 0, &pattern.cells));
    return pattern;
}

TEST(an_analysis_that_is_stopped_while_settling_says_how_far_it_got)
{
    Pattern pattern = soup_named("grove1", *rule_conway());
    assert_progress_is_fresh(&pattern, 1, 400);
    pattern_free(test_job(), &pattern);
}

/* It explodes, so the engines take it most of the way in one advance. */
TEST(an_analysis_that_is_stopped_between_checkpoints_says_how_far_it_got)
{
    Pattern pattern = soup_named("a1", totalistic_rule(1 << 3 | 1 << 4, 1 << 3 | 1 << 4));
    assert_progress_is_fresh(&pattern, 2000, 6000);
    pattern_free(test_job(), &pattern);
}

TEST(an_analysis_that_is_stopped_in_search_of_a_period_says_how_far_it_got)
{
    enum { SIDE = 64 };
    Pattern pattern = {.rule = totalistic_rule(1 << 3 | 1 << 4, 1 << 3 | 1 << 4),
                       .surface = {.topology = TOPOLOGY_TORUS, .grid = {0, 0, SIDE, SIDE}}};
    assert_ok(test_job(), bitgrid_init(test_job(), &pattern.cells.board, SIDE, SIDE));
    random_soup(&(Random){1}, &pattern.cells.board, pattern.surface.grid, 0.5);
    assert_progress_is_fresh(&pattern, 2000, 2000);
    pattern_free(test_job(), &pattern);
}
