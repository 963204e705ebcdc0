#include "core/life/analysis/catalog.h"
#include "core/life/analysis/growth.h"
#include "core/life/analysis/replay.h"
#include "core/life/engine/run.h"
#include "tests/support/patterns.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

typedef struct {
    const char *rle;
    Point place;
} Piece;

static Status combine(Job *job, const Piece *pieces, size_t count, Pattern *pattern)
{
    CellList all = {0}, one = {0};
    for (size_t i = 0; i < count; i++) {
        const CatalogEntry *entry = catalog_find(text_of(pieces[i].rle));
        TRY(read_guarded(job, text_of(entry ? entry->rle : pieces[i].rle), NULL, pattern));
        one.count = 0;
        TRY(cell_list_collect(job, &one, &pattern->cells));
        TRY(cell_list_append(job, &all, cell_list_span(&one), pieces[i].place));
        pattern_free(job, pattern);
    }
    TRY(cell_span_to_cells(job, cell_list_span(&all), &pattern->cells));
    cell_list_free(job, &all);
    cell_list_free(job, &one);
    return STATUS_OK;
}

static Wide population_at(const Pattern *pattern, int64_t generation)
{
    Job *job = test_job();
    Pattern later;
    Wide population = 0;
    assert_ok(job, replay_copy(job, pattern, (uint64_t)generation, &later));
    assert_ok(job, cells_population(job, &later.cells, &population));
    pattern_free(job, &later);
    return population;
}

/* Finds the growth, and runs the pattern to check that it holds long after the horizon. */
static Growth checked_growth(const Piece *pieces, size_t count, int64_t horizon)
{
    Job *job = test_job();
    Pattern pattern;
    Growth growth;
    assert_ok(job, combine(job, pieces, count, &pattern));
    assert_ok(job, growth_find(job, &pattern, (Horizon){horizon, population_at(&pattern, horizon)},
                               &growth));
    if (growth.kind != GROWTH_NONE) {
        int64_t periods = 60000, later = 2 * horizon + periods * growth.motion.period;
        Wide gain = population_at(&pattern, later) - population_at(&pattern, 2 * horizon);
        Piece b = pieces[count - 1];
        ck_assert_msg(gain == periods * growth.cells, "with %s at %ld, %ld, the growth ends", b.rle,
                      (long)b.place.x, (long)b.place.y);
    }
    Growth found = {growth.kind, growth.motion, .cells = growth.cells};
    growth_free(job, &growth);
    pattern_free(job, &pattern);
    return found;
}

#define NORTH_WEST_GLIDER "3o$o$bo!"
#define WEST_SHIP "bo2bo$o$o3bo$4o!"

static const struct {
    Piece pieces[2];
    GrowthKind kind;
    int64_t period;
} pairs[] = {
    /* Hit before the horizon, just before it, and long after it. */
    {{{"Gosper gun", {0}}, {WEST_SHIP, {500, 3}}}, GROWTH_NONE, 0},
    {{{"Gosper gun", {0}}, {WEST_SHIP, {1530, 3}}}, GROWTH_NONE, 0},
    {{{"Gosper gun", {0}}, {WEST_SHIP, {1000000, 3}}}, GROWTH_NONE, 0},
    /* In the way of the stream, or of the engine. */
    {{{"Gosper gun", {0}}, {"block", {1000014, 1000000}}}, GROWTH_NONE, 0},
    {{{"blinker puffer", {0}}, {"block", {-1000000, 2}}}, GROWTH_NONE, 0},
    /* The first glider will miss it, and a later one will not. */
    {{{"Gosper gun", {0}}, {"blocker", {1022, 1000}}}, GROWTH_NONE, 0},
    /* Harmless, and no part of the engine's period. */
    {{{"Gosper gun", {0}}, {"block", {1000000000, -1000000000}}}, GROWTH_GUN, 30},
    {{{"Gosper gun", {0}}, {"figure eight", {-40, 0}}}, GROWTH_GUN, 30},
    {{{"Gosper gun", {0}}, {"figure eight", {200, 200}}}, GROWTH_GUN, 30},
    {{{"p45 gun", {0}}, {"beacon", {-300, 0}}}, GROWTH_GUN, 45},
    {{{"Gosper gun", {0}}, {NORTH_WEST_GLIDER, {-50, -50}}}, GROWTH_GUN, 30},
    /* Two engines are one if they keep pace. */
    {{{"Gosper gun", {0}}, {"Gosper gun", {100, -100}}}, GROWTH_GUN, 30},
    {{{"Gosper gun", {0}}, {"blinker puffer", {-100, -100}}}, GROWTH_OTHER, 120},
};

TEST_EACH(only_growth_that_lasts_is_found, COUNT_OF(pairs))
{
    Growth growth = checked_growth(pairs[_i].pieces, 2, 3000);
    ck_assert_int_eq(growth.kind, pairs[_i].kind);
    ck_assert_int_eq(growth.motion.period, pairs[_i].period);
}

#define TUBSTRETCHER "7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!"

/* The block is met after the horizon, and has fewer cells than the pulsar behind the wick. */
TEST(a_wick_that_will_meet_an_obstacle_is_no_growth)
{
    for (int64_t distance = 800; distance < 4000; distance += 800) {
        Piece pieces[] = {
            {TUBSTRETCHER, {0}}, {"pulsar", {30, 30}}, {"block", {7 - distance, -distance}}};
        ck_assert_int_eq(checked_growth(pieces, 2, 3000).kind, GROWTH_OTHER);
        ck_assert_int_eq(checked_growth(pieces, 3, 3000).kind, GROWTH_NONE);
    }
}

TEST(a_gun_with_an_obstacle_grows_as_is_said)
{
    static const char *const obstacles[] = {"block", "eater", "blinker", NORTH_WEST_GLIDER,
                                            WEST_SHIP};
    enum { ROUNDS = 25 };
    Random random = {1};
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t distance = 40 + (int64_t)random_below(&random, 600);
        Piece obstacle = {obstacles[round % COUNT_OF(obstacles)],
                          {distance + (int64_t)random_below(&random, 30), distance}};
        found +=
            checked_growth((Piece[]){{"Gosper gun", {0}}, obstacle}, 2, 2000).kind != GROWTH_NONE;
    }
    ck_assert(found > 0 && found < ROUNDS);
}

/* Under this rule a line gains a cell at each end in each generation. */
static Rule stretching_rule(void)
{
    Rule rule = {0};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        if (neighborhood & (NEIGHBOR_W | NEIGHBOR_SELF | NEIGHBOR_E))
            rule.table[neighborhood / 64] |= UINT64_C(1) << neighborhood % 64;
    return rule;
}

static Status search_a_line(Job *job, const void *unused)
{
    (void)unused;
    Pattern pattern;
    TRY(read_guarded(job, text_of("2o!"), NULL, &pattern));
    pattern.rule = stretching_rule();
    Growth growth;
    Status status = growth_find(job, &pattern, (Horizon){80, 162}, &growth);
    ck_assert(status != STATUS_OK || (growth.kind == GROWTH_OTHER && growth.cells == 2));
    growth_free(job, &growth);
    pattern_free(job, &pattern);
    return status;
}

/* It is given twice the true period, and must find the true one. */
static Status confirm_a_puffer(Job *job, const void *unused)
{
    (void)unused;
    Pattern pattern;
    TRY(read_guarded(job, text_of(catalog_find(text_of("blinker puffer"))->rle), NULL, &pattern));
    Confirmation confirmation = {0};
    int64_t effort = 10000000;
    Status status = run_once(job, &pattern, ENGINE_AUTO, 64);
    if (status == STATUS_OK)
        status = growth_confirm(job, &pattern, 16, (Horizon){0}, &effort, &confirmation);
    ck_assert(status != STATUS_OK || confirmation.growth.motion.period == 8);
    growth_free(job, &confirmation.growth);
    pattern_free(job, &pattern);
    return status;
}

TEST(growth_survives_faults)
{
    assert_survives_some_faults(search_a_line, NULL, 40);
    assert_survives_some_faults(confirm_a_puffer, NULL, 60);
}
