/* A loop is compared with a long run that is watched in every generation. */
#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/catalog.h"
#include "core/life/analysis/loop.h"
#include "core/life/analysis/soup.h"
#include "core/life/cells/placer.h"
#include "core/life/engine/run.h"
#include "tests/support/patterns.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST = 4096 };

/* `text` is a name or a file. */
static Pattern pattern_of(const char *text, const char *rule)
{
    const CatalogEntry *entry = catalog_find(text_of(text));
    Pattern pattern;
    assert_ok(test_job(),
              read_guarded(test_job(), text_of(entry ? entry->rle : text), rule, &pattern));
    return pattern;
}

static void add(Pattern *whole, const char *text, Orientation orientation, Point corner)
{
    Job *job = test_job();
    Pattern part = pattern_of(text, whole->rule.name);
    assert_ok(job, cells_convert(job, &whole->cells, leaf_format_for(&whole->rule)));
    assert_ok(job, cells_place(job, &whole->cells, &part.cells, (Placement){orientation, corner}));
    pattern_free(job, &part);
}

static Loop loop_of(const Pattern *pattern, Rect window)
{
    Loop loop;
    assert_ok(test_job(), loop_find(test_job(), pattern, &window, LONGEST, &loop));
    return loop;
}

/* The window's bytes in each of so many generations. It uses the pattern up. */
static uint8_t *film(Pattern *pattern, Rect window, int64_t generations)
{
    Job *job = test_job();
    size_t size = (size_t)(window.width * window.height);
    uint8_t *frames = calloc((size_t)generations, size);
    Run *run = NULL;
    assert_ok(job, run_start(job, pattern, ENGINE_AUTO, &run));
    for (int64_t i = 0; i < generations; i++) {
        assert_ok(job, cells_to_bytes(job, &pattern->cells, window, frames + (size_t)i * size,
                                      (size_t)window.width));
        assert_ok(job, run_advance(job, run, 1));
    }
    run_free(job, run);
    pattern_free(job, pattern);
    return frames;
}

/* The loop holds for `beyond` generations, and neither an earlier start nor a shorter period does.
 */
static void confirm(Pattern *pattern, Rect window, Loop loop, int64_t beyond)
{
    size_t size = (size_t)(window.width * window.height), period = (size_t)loop.motion.period;
    ck_assert_uint_gt(period, 0);
    size_t span = (size_t)beyond + period;
    uint8_t *frames = film(pattern, window, loop.start + (int64_t)(span + period));
    const uint8_t *first = frames + (size_t)loop.start * size;
    ck_assert_msg(memcmp(first, first + period * size, span * size) == 0, "it does not repeat");
    ck_assert_msg(loop.start == 0 || memcmp(first - size, first + (period - 1) * size, size) != 0,
                  "it starts before %d", (int)loop.start);
    for (size_t lag = 1; lag < period; lag++)
        ck_assert_msg(memcmp(first, first + lag * size, period * size) != 0, "%zu will do", lag);
    free(frames);
}

#define GOSPER "Gosper glider gun"
#define AROUND_GOSPER  \
    {                  \
        -1, -1, 40, 25 \
    }

static const struct {
    const char *pattern, *rule;
    Rect window;
    int64_t period;
} loops[] = {
    {GOSPER, "B3/S23", AROUND_GOSPER, 30},
    {GOSPER, "B3/S23", {300, 280, 20, 20}, 30}, /* It is empty until the stream comes. */
    {GOSPER, "B3/S23", {-50, -50, 9, 9}, 1},
    {GOSPER, "LifeHistory", AROUND_GOSPER, 30},
    {GOSPER, "B0123478/S01234678", AROUND_GOSPER, 30}, /* The same, with black and white swapped. */
    {"Simkin glider gun", "B3/S23", {-5, -5, 45, 30}, 120},
    {"p44 MWSS gun", "B3/S23", {0, 0, 40, 40}, 44},
    {"blinker puffer", "B3/S23", {-20, -20, 60, 60}, 2},
    {"block-laying switch engine", "B3/S23", {-20, -20, 60, 60}, 2},
    {"R-pentomino", "B3/S23", {-30, -30, 60, 60}, 2},
    {"acorn", "B3/S23", {-30, -30, 60, 60}, 2}, /* It outlives the analysis's horizon. */
    {"diehard", "B3/S23", {0, 0, 9, 9}, 1},
    {"R-pentomino", "B3/S23:T30,30", {-15, -15, 8, 8}, 0},
    {"R-pentomino", "B3/S23:K24*,20", {-12, -10, 24, 3}, 0},
    {"R-pentomino", "B3/S23:T0,20", {-10, -10, 20, 20}, 0},
    {"x = 2, y = 2\nA$A!", "/2/3:T12,12", {-6, -6, 4, 4}, 0},
    {"x = 2, y = 2\nAB$AB6$3.BA$3.BA!", "/2/3", {-9, -3, 20, 12}, 1},
    {"x = 9, y = 3\n.BA$C2.6C$.2C!", "WireWorld", {5, 0, 5, 3}, 6},
};

TEST_EACH(a_window_loops_from_its_first_repetition, COUNT_OF(loops))
{
    Pattern pattern = pattern_of(loops[_i].pattern, loops[_i].rule);
    Loop loop = loop_of(&pattern, loops[_i].window);
    if (loops[_i].period)
        ck_assert_int_eq(loop.motion.period, loops[_i].period);
    confirm(&pattern, loops[_i].window, loop, 2000);
}

TEST(an_empty_window_waits_for_a_strobing_background)
{
    Pattern pattern = pattern_of("x = 0, y = 0\n!", "B0/S");
    ck_assert_int_eq(loop_of(&pattern, (Rect){0, 0, 5, 5}).motion.period, 2);
    pattern_free(test_job(), &pattern);
}

TEST(each_gun_of_the_catalog_loops)
{
    for (const CatalogEntry *entry = catalog; entry->name; entry++) {
        if (entry->kind != CATALOG_GUN)
            continue;
        Pattern gun = pattern_of(entry->name, NULL);
        Rect window;
        assert_ok(test_job(), cells_bounds(test_job(), &gun.cells, &window));
        Loop loop = loop_of(&gun, window);
        ck_assert_msg(loop.motion.period == entry->period, "%s", entry->name);
        confirm(&gun, window, loop, 300);
    }
}

TEST(soups_loop_in_any_window)
{
    Job *job = test_job();
    Random random = {1};
    SoupSeed seed;
    assert_ok(job, soup_seed_init(job, &seed, text_of("loop")));
    for (uint64_t number = 0; number < 20; number++) {
        Soup soup = soup_of_seed(&seed, number);
        Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
        assert_ok(job, soup_to_cells(job, &soup, 0, &pattern.cells));
        Rect window = {(int64_t)random_below(&random, 80) - 50,
                       (int64_t)random_below(&random, 80) - 50, 30, 30};
        confirm(&pattern, window, loop_of(&pattern, window), 2000);
    }
}

static const Orientation half_turn = {.xx = -1, .yy = -1};

TEST(a_loop_starts_after_a_glider_that_comes_much_later)
{
    const int64_t far = 1000000000000;
    Pattern pattern = pattern_of("blinker", NULL);
    add(&pattern, "bo$2bo$3o!", UPRIGHT, (Point){-far, 10 - far});
    Loop loop = loop_of(&pattern, (Rect){-5, -5, 20, 20});
    ck_assert(loop.start > 4 * far && loop.start < 4 * far + 100);
    assert_ok(test_job(), run_once(test_job(), &pattern, ENGINE_AUTO, (uint64_t)(4 * far - 100)));
    loop.start -= 4 * far - 100;
    confirm(&pattern, (Rect){-5, -5, 20, 20}, loop, 200);
}

/* Each is added to the gun, and lets its window repeat for a long while. */
static const struct {
    const char *pattern;
    bool is_turned;
    Point corner;
} threats[] = {
    {"bo$2bo$3o!", false, {-1000000000, -1000000000}}, /* It will hit the gun. */
    {"bo$2bo$3o!", true, {1000000000, 1000000000}},    /* It comes up beside the stream. */
    {"block", false, {1000000014, 1000000000}},        /* The stream will hit it. */
    {"LWSS", false, {3000000000, 1000000000}},         /* It will cross the stream. */
};

TEST_EACH(a_gun_that_something_may_disturb_has_no_loop, COUNT_OF(threats))
{
    Pattern pattern = pattern_of(GOSPER, NULL);
    add(&pattern, threats[_i].pattern, threats[_i].is_turned ? half_turn : UPRIGHT,
        threats[_i].corner);
    Loop loop;
    assert_ok(test_job(), loop_find(test_job(), &pattern, &(Rect)AROUND_GOSPER, 60, &loop));
    ck_assert_int_eq(loop.motion.period, 0);
    pattern_free(test_job(), &pattern);
}

TEST(a_gun_among_random_gliders_loops_only_once_they_are_done)
{
    Random random = {2};
    int found = 0;
    for (int trial = 0; trial < 8; trial++) {
        Pattern pattern = pattern_of(GOSPER, NULL);
        int64_t distance = 100 + (int64_t)random_below(&random, 300);
        int64_t lane = (int64_t)random_below(&random, 70) - 20, side = trial % 2 ? 1 : -1;
        add(&pattern, "bo$2bo$3o!", side > 0 ? half_turn : UPRIGHT,
            (Point){side * distance + lane, side * distance});
        Loop loop = loop_of(&pattern, (Rect)AROUND_GOSPER);
        found += loop.motion.period > 0;
        if (loop.motion.period)
            confirm(&pattern, (Rect)AROUND_GOSPER, loop, 4000);
        pattern_free(test_job(), &pattern);
    }
    ck_assert_int_gt(found, 4);
}

static void add_heading_east(Pattern *whole, const char *name, Point corner)
{
    Pattern ship = pattern_of(name, NULL);
    Motion motion = loop_of(&ship, (Rect){0, 0, 1, 1}).motion;
    pattern_free(test_job(), &ship);
    const Orientation *to = square_symmetries.orientations;
    while (orient(*to, motion.shift).x <= 0)
        to++;
    add(whole, name, *to, corner);
}

/*
 * The ships share a zone, but no one shift suits both. B0 keeps an analysis out of it,
 * and this rule is B3/S23 with black and white swapped.
 */
TEST(zones_prove_nothing_of_ships_that_go_one_way_at_two_speeds)
{
    Pattern pattern = pattern_of("x = 0, y = 0\n!", "B0123478/S01234678");
    add_heading_east(&pattern, "LWSS", (Point){0, 0});
    add_heading_east(&pattern, "30P5H2V0", (Point){1000, 100});
    Loop loop;
    assert_ok(test_job(), loop_find(test_job(), &pattern, &(Rect){0, 0, 9, 9}, 20, &loop));
    pattern_free(test_job(), &pattern);
    ck_assert_int_eq(loop.motion.period, 0);
}

TEST(a_window_on_one_of_many_oscillators_has_its_period)
{
    Pattern pattern = pattern_of("pentadecathlon", NULL);
    int64_t x = 0;
    for (const CatalogEntry *entry = catalog; entry->name; entry++)
        if (entry->period == 37 || entry->period == 51)
            add(&pattern, entry->name, UPRIGHT, (Point){x += 200, 0});
    Loop loop = loop_of(&pattern, (Rect){-9, -9, 30, 30});
    ck_assert(loop.period > LONGEST && loop.motion.period == 15);
    confirm(&pattern, (Rect){-9, -9, 30, 30}, loop, 100);
}

TEST_EACH(what_never_comes_back_is_refused_without_stepping_to_the_horizon, 3)
{
    static const char *const patterns[][2] = {
        {"R-pentomino", "B3/S23"}, {GOSPER, "B3/S23"}, {"R-pentomino", "B2/S"}};
    Pattern pattern = pattern_of(patterns[_i][0], patterns[_i][1]);
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    heap.stopping_poll = 3000;
    Loop loop;
    assert_ok(job, loop_find(job, &pattern, NULL, 1000000, &loop));
    ck_assert_int_eq(loop.motion.period, 0);
    pattern_free(test_job(), &pattern);
}

static Status find_small_loop(Job *job, const void *pattern)
{
    Loop loop;
    TRY(loop_find(job, pattern, &(Rect){0, 0, 4, 4}, 8, &loop));
    ck_assert(loop.motion.period == 1 && loop.start > 0);
    return STATUS_OK;
}

TEST_EACH(both_proofs_survive_faults, 2)
{
    Pattern pattern = _i ? pattern_of("x = 2, y = 2\nAB$AB6$3.BA$3.BA!", "/2/3")
                         : pattern_of("bo$2bo$3o9$2o$2o!", NULL);
    assert_survives_some_faults(find_small_loop, &pattern, 150);
    pattern_free(test_job(), &pattern);
}
