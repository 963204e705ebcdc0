/* B0 without a small grid, against the literal run on a torus that is wide enough. */
#include "core/life/engine/run.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

enum { SOUP = 12, FIRST = 7, SECOND = 12, MARGIN = FIRST + SECOND + 1, SIDE = SOUP + 2 * MARGIN };

static const Rect area = {0, 0, SIDE, SIDE};

typedef struct {
    Rule rule;
    Surface surface;
    Wide generation;
    EngineChoice engine;
    BitGrid boards[3]; /* The live cells at the start, and after each advance. */
} Trial;

/* Gives the area's live cells from those that differ from the background, or the reverse. */
static Status toggle(Job *job, const Cells *cells, Rect window, bool background, Cells *toggled)
{
    StateMap map = {{background, !background}};
    return cells_recolour(job, cells, window, &map, LEAF_BITS, toggled);
}

static Status check_cells(Job *job, const Pattern *pattern, const BitGrid *expected)
{
    Cells live, wanted = {0}, board = cells_of_board(*expected, (Point){0});
    TRY(toggle(job, &pattern->cells, area, pattern_background(pattern), &live));
    bool equal = true;
    Status status = cells_copy_as_tree(job, &board, &wanted);
    if (status == STATUS_OK)
        status = cells_equal(job, &live, &wanted, &equal);
    ck_assert(status != STATUS_OK || equal);
    cells_free(job, &live);
    cells_free(job, &wanted);
    return status;
}

static Status advance_twice(Job *job, const Trial *trial, Pattern *pattern, Run **run)
{
    Cells board = cells_of_board(trial->boards[0], (Point){0}), differences;
    bool background = rule_background(&trial->rule, trial->generation);
    TRY(toggle(job, &board, area, background, &differences));
    bool is_finite = surface_is_finite(&trial->surface);
    Status status = toggle(job, &differences, is_finite ? trial->surface.grid : area,
                           is_finite && background, &pattern->cells);
    cells_free(job, &differences);
    TRY(status);
    TRY(run_start(job, pattern, trial->engine, run));
    TRY(run_advance(job, *run, FIRST));
    TRY(check_cells(job, pattern, &trial->boards[1]));
    TRY(run_advance(job, *run, SECOND));
    return check_cells(job, pattern, &trial->boards[2]);
}

static Status run_trial(Job *job, const void *argument)
{
    const Trial *trial = argument;
    Pattern pattern = {
        .rule = trial->rule, .surface = trial->surface, .generation = trial->generation};
    Run *run = NULL;
    Status status = advance_twice(job, trial, &pattern, &run);
    run_free(job, run);
    pattern_free(job, &pattern);
    return status;
}

static Trial trial_create(Job *job, uint64_t seed, bool strobes)
{
    const Surface surfaces[] = {
        {.topology = TOPOLOGY_INFINITE},
        {TOPOLOGY_TORUS, .grid = {-COORDINATE_MAX, 0, ENDLESS_SIDE, SIDE}},
        {TOPOLOGY_TORUS, .grid = {0, -3, 1000000007, 999999}},
    };
    Random random = {seed};
    Trial trial = {.surface = surfaces[seed % COUNT_OF(surfaces)]};
    trial.generation = (Wide)random_below(&random, 6) - 3;
    trial.rule = random_rule(
        &random, (LifeLikeFamily)(1 + random_below(&random, LIFE_LIKE_FAMILIES - 1)), true);
    rule_add(&trial.rule, 0);
    trial.rule.table[COUNT_OF(trial.rule.table) - 1] &= UINT64_MAX >> 1;
    if (!strobes)
        rule_add(&trial.rule, NEIGHBORHOODS - 1);
    const uint64_t ages[] = {0, FIRST, FIRST + SECOND};
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        Random same = random;
        BitGrid *board = &trial.boards[i];
        assert_ok(job, bitgrid_init(job, board, SIDE, SIDE));
        for (size_t y = 0; y < SIDE && (!strobes || trial.generation % 2); y++) {
            bool has_soup = y >= MARGIN && y < MARGIN + SOUP;
            bitgrid_set_run(board, 0, y, has_soup ? MARGIN : SIDE);
            bitgrid_set_run(board, MARGIN + SOUP, y, MARGIN);
        }
        random_soup(&same, board, (Rect){MARGIN, MARGIN, SOUP, SOUP}, 0.5);
        assert_ok(job, oracle_advance(job, &trial.rule, board, TOPOLOGY_TORUS, ages[i]));
    }
    return trial;
}

static void trial_free(Job *job, Trial *trial)
{
    for (size_t i = 0; i < COUNT_OF(trial->boards); i++)
        bitgrid_free(job, &trial->boards[i]);
}

TEST_EACH(the_differences_are_those_of_the_literal_run, 36)
{
    Job *job = test_job();
    Trial trial = trial_create(job, (uint64_t)_i / 2, _i % 2);
    for (trial.engine = ENGINE_AUTO; trial.engine <= ENGINE_STREAMLIFE; trial.engine++)
        assert_ok(job, run_trial(job, &trial));
    trial_free(job, &trial);
}
END_TEST

TEST_EACH(a_run_on_a_background_survives_every_fault, 2)
{
    Job *job = test_job();
    Trial trial = trial_create(job, 2 * (uint64_t)_i, !_i);
    trial.engine = ENGINE_TILES;
    assert_survives_every_fault(run_trial, &trial);
    trial_free(job, &trial);
}
END_TEST
