/* Verdicts on random soups and on ships bound to meet, each checked by running the pattern. */
#include "core/format/pattern/apgcode_read.h"
#include "core/life/analysis/analysis.h"
#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/replay.h"
#include "tests/support/life_oracle.h"
#include "tests/support/rule_named.h"
#include "tests/support/test_job.h"

#include <inttypes.h>
#include <string.h>

/* An assertion that is cheap enough for hot loops, and names the soup when it fails. */
#define require(condition)                                                   \
    do {                                                                     \
        if (!(condition))                                                    \
            ck_abort_msg("seed %" PRIu64 ": %s is false", seed, #condition); \
    } while (0)

static uint64_t seed;

static bool motion_equals(Motion a, Motion b)
{
    return a.period == b.period && a.shift.x == b.shift.x && a.shift.y == b.shift.y;
}

static Pattern plane_with(const Rule *rule, CellSpan span)
{
    Job *job = test_job();
    Pattern pattern = {.rule = *rule, .surface.topology = TOPOLOGY_INFINITE};
    CellsBuilder *builder = NULL;
    assert_ok(job, cells_builder_create(job, LEAF_BITS, &builder));
    for (size_t i = 0; i < span.count; i++)
        assert_ok(job,
                  cells_builder_add(job, builder, (Point){span.cells[i].x, span.cells[i].y}, 1, 1));
    assert_ok(job, cells_builder_finish(job, builder, &pattern.cells));
    cells_builder_free(job, builder);
    return pattern;
}

static Analysis analyze(const Pattern *pattern, int64_t horizon)
{
    Analysis analysis;
    assert_ok(test_job(), analysis_run(test_job(), pattern, (uint64_t)horizon, &analysis));
    return analysis;
}

static CellList cells_at(const Pattern *pattern, int64_t generation)
{
    Job *job = test_job();
    Pattern later;
    CellList list = {0};
    assert_ok(job, replay_copy(job, pattern, (uint64_t)generation, &later));
    assert_ok(job, cell_list_collect(job, &list, &later.cells));
    pattern_free(job, &later);
    return list;
}

static bool has_same_shape(const Pattern *pattern, int64_t generation, int64_t period, Point *shift)
{
    CellList before = cells_at(pattern, generation), after = cells_at(pattern, generation + period);
    bool same = cell_span_same_shape(cell_list_span(&before), cell_list_span(&after), shift);
    cell_list_free(test_job(), &before);
    cell_list_free(test_job(), &after);
    return same;
}

static bool is_predicted(const Pattern *pattern, const Analysis *analysis, int64_t generation)
{
    Job *job = test_job();
    CellList actual = cells_at(pattern, generation), predicted = {0};
    assert_ok(job, object_set_predict(job, &analysis->objects, generation, &predicted));
    bool same = cell_span_equals(cell_list_span(&actual), cell_list_span(&predicted), (Point){0});
    cell_list_free(job, &actual);
    cell_list_free(job, &predicted);
    return same;
}

static void confirm_period(const Pattern *pattern, const Analysis *analysis)
{
    Motion motion = {.period = analysis->motion.period};
    require(has_same_shape(pattern, analysis->lifespan, motion.period, &motion.shift));
    require(motion_equals(motion, analysis->motion));
    for (int64_t shorter = 1; shorter < motion.period; shorter++)
        require(motion.period % shorter ||
                !has_same_shape(pattern, analysis->lifespan, shorter, &motion.shift));
    require(analysis->lifespan == 0 ||
            !has_same_shape(pattern, analysis->lifespan - 1, motion.period, &motion.shift));
}

static void confirm_census(const Pattern *pattern, const Analysis *analysis)
{
    Job *job = test_job();
    Census census;
    assert_ok(job, census_take(job, analysis, &pattern->rule, &census));
    Wide population = 0;
    for (const CensusEntry *entry = census.entries; entry < census.entries + census.count;
         entry++) {
        population += entry->cells;
        require(entry == census.entries || entry[-1].count >= entry->count);
        if (!entry->apgcode)
            continue;
        Pattern object = {.rule = pattern->rule, .surface.topology = TOPOLOGY_INFINITE};
        assert_ok(job, apgcode_read(job, text_of(entry->apgcode), &object.cells));
        Analysis alone = analyze(&object, 1000);
        Statistics statistics;
        require(alone.lifespan == 0);
        assert_ok(job, statistics_take(job, &object, 0, alone.motion, &statistics));
        require(strcmp(statistics.apgcode.string, entry->apgcode) == 0);
        analysis_free(job, &alone);
        pattern_free(job, &object);
    }
    require(population == analysis->population);
    census_free(job, &census);
}

static void confirm_verdict(const Pattern *pattern, const Analysis *analysis)
{
    CellList cells = cells_at(pattern, analysis->lifespan);
    require(cells.count == analysis->population);
    cell_list_free(test_job(), &cells);
    if (analysis->kind == KIND_UNSETTLED)
        return;

    for (int64_t later = 0; later < 1000000000; later = 3 * later + 1)
        require(is_predicted(pattern, analysis, analysis->lifespan + later));
    require(analysis->lifespan == 0 || !is_predicted(pattern, analysis, analysis->lifespan - 1));
    require((analysis->kind == KIND_ASH) == !object_set_is_rigid(&analysis->objects));
    require((analysis->kind == KIND_EXTINCT) == (analysis->population == 0));
    if (analysis->kind != KIND_ASH && analysis->kind != KIND_EXTINCT)
        confirm_period(pattern, analysis);
}

/* The verdict is given exactly when the horizon reaches it. */
static void confirm_horizon(const Pattern *pattern, const Analysis *analysis)
{
    Analysis in_time = analyze(pattern, MAX(analysis->lifespan, MAX(analysis->motion.period, 64)));
    require(in_time.kind == analysis->kind && in_time.lifespan == analysis->lifespan);
    analysis_free(test_job(), &in_time);
    if (analysis->lifespan > 0)
        require(analyze(pattern, analysis->lifespan - 1).kind == KIND_UNSETTLED);
}

enum { SOUP_SIDE = 7, HORIZON = 400 };

static CellSpan random_cells(Random *random, LiveCell cells[SOUP_SIDE * SOUP_SIDE])
{
    size_t count = 0;
    for (int64_t place = 0; place < SOUP_SIDE * SOUP_SIDE; place++)
        if (random_chance(random, 0.4))
            cells[count++] = (LiveCell){.x = place % SOUP_SIDE, .y = place / SOUP_SIDE};
    return (CellSpan){cells, count};
}

/* Rules under which soups settle. The first five treat all eight orientations alike. */
static const char *const rules[] = {
    "B3/S23",     "B36/S23",      "B368/S245", "B2-a/S12",
    "B3/S2-i34q", "B3678/S34678", "B2/S34H",   "B2/S013V",
};

TEST_EACH(verdicts_on_soups_come_true, COUNT_OF(rules))
{
    Rule rule = rule_named(rules[_i]);
    int settled = 0;
    for (seed = 0; seed < 8; seed++) {
        LiveCell cells[SOUP_SIDE * SOUP_SIDE];
        Pattern pattern = plane_with(&rule, random_cells(&(Random){seed}, cells));
        Analysis analysis = analyze(&pattern, HORIZON);
        confirm_verdict(&pattern, &analysis);
        if (analysis.kind != KIND_UNSETTLED) {
            settled++;
            confirm_census(&pattern, &analysis);
            confirm_horizon(&pattern, &analysis);
        }
        analysis_free(test_job(), &analysis);
        pattern_free(test_job(), &pattern);
    }
    ck_assert_int_ge(settled, 4);
}

static Point turn(Point point, unsigned orientation)
{
    Point mirrored = {orientation & 1 ? -point.x : point.x, orientation & 2 ? -point.y : point.y};
    return orientation & 4 ? (Point){mirrored.y, mirrored.x} : mirrored;
}

static void require_same_census(const Analysis *a, const Analysis *b, const Rule *rule)
{
    Job *job = test_job();
    Census first, second;
    assert_ok(job, census_take(job, a, rule, &first));
    assert_ok(job, census_take(job, b, rule, &second));
    require(first.count == second.count);
    for (size_t i = 0; i < first.count; i++) {
        CensusEntry one = first.entries[i], other = second.entries[i];
        require(one.count == other.count && one.cells == other.cells);
        require(strcmp(one.apgcode, other.apgcode) == 0);
    }
    census_free(job, &first);
    census_free(job, &second);
}

TEST_EACH(orientation_and_place_change_nothing, 5)
{
    Job *job = test_job();
    Rule rule = rule_named(rules[_i]);
    for (seed = 100; seed < 116; seed++) {
        Random random = {seed};
        LiveCell cells[SOUP_SIDE * SOUP_SIDE];
        CellSpan soup = random_cells(&random, cells);
        Pattern pattern = plane_with(&rule, soup);
        unsigned orientation = seed % 8;
        Point shift = {(int64_t)random_next(&random) / 4, (int64_t)random_next(&random) / 4};
        for (size_t i = 0; i < soup.count; i++) {
            Point place = turn((Point){cells[i].x, cells[i].y}, orientation);
            cells[i] = (LiveCell){.x = place.x + shift.x, .y = place.y + shift.y};
        }
        Pattern turned = plane_with(&rule, soup);

        Analysis a = analyze(&pattern, HORIZON), b = analyze(&turned, HORIZON);
        require(a.kind == b.kind && a.lifespan == b.lifespan && a.population == b.population);
        require(
            motion_equals((Motion){a.motion.period, turn(a.motion.shift, orientation)}, b.motion));
        require_same_census(&a, &b, &rule);
        analysis_free(job, &a);
        analysis_free(job, &b);
        pattern_free(job, &pattern);
        pattern_free(job, &turned);
    }
}

/* Each is an oscillator and a still life that shares a dead neighbour with several of its parts. */
static const char *const close_pairs[] = {"xp6_222b8b2q2", "xp3_882a0ngz0701"};

static Status analyze_pattern(Job *job, const void *pattern)
{
    Analysis analysis;
    TRY(analysis_run(job, pattern, HORIZON, &analysis));
    analysis_free(job, &analysis);
    return STATUS_OK;
}

TEST_EACH(a_harmless_neighbour_is_an_object_of_its_own_in_every_phase, COUNT_OF(close_pairs))
{
    Job *job = test_job();
    Pattern pair = {.rule = rule_named("B2-a/S12"), .surface.topology = TOPOLOGY_INFINITE};
    assert_ok(job, apgcode_read(job, text_of(close_pairs[_i]), &pair.cells));
    for (uint64_t phase = 0; phase < 6; phase++) {
        Pattern later;
        assert_ok(job, replay_copy(job, &pair, phase, &later));
        Analysis analysis = analyze(&later, HORIZON);
        ck_assert_uint_eq(analysis.objects.count, 2);
        confirm_verdict(&later, &analysis);
        analysis_free(job, &analysis);
        pattern_free(job, &later);
    }
    assert_survives_every_fault(analyze_pattern, &pair);
    pattern_free(job, &pair);
}

TEST_EACH(finite_grids_agree_with_their_whole_history, LIFE_LIKE_FAMILIES)
{
    Job *job = test_job();
    enum { SIDE = 4 };
    for (seed = 0; seed < 24; seed++) {
        Random random = {seed};
        Pattern pattern = {.rule = random_rule(&random, (LifeLikeFamily)_i, true),
                           .surface.topology = seed % 2 ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED,
                           .surface.grid = {0, 0, SIDE, SIDE}};
        BitGrid *board = &pattern.cells.board;
        assert_ok(job, bitgrid_init(job, board, SIDE, SIDE));
        random_soup(&random, board, pattern.surface.grid, 0.5);
        Analysis analysis = analyze(&pattern, 100000);

        static int64_t age_when_seen[1 << SIDE * SIDE];
        memset(age_when_seen, -1, sizeof age_when_seen);
        int64_t age = 0;
        uint64_t state = 0;
        for (;; age_when_seen[state] = age++) {
            state = 0;
            for (size_t y = 0; y < SIDE; y++)
                state = state << SIDE | *bitgrid_row(board, y);
            if (age_when_seen[state] >= 0)
                break;
            assert_ok(job, oracle_advance(job, &pattern.rule, board, pattern.surface.topology, 1));
        }
        int64_t period = age - age_when_seen[state];
        require(analysis.lifespan == age_when_seen[state]);
        require(analysis.population == __builtin_popcountll(state));
        require(state == 0 && period == 1
                    ? analysis.kind == KIND_EXTINCT
                    : motion_equals(analysis.motion, (Motion){.period = period}));
        analysis_free(job, &analysis);
        pattern_free(job, &pattern);
    }
}

typedef struct {
    const char *apgcode;
    unsigned orientation;
} Piece;

static const Piece glider = {"xq4_456", 0}, oncoming_glider = {"xq4_456", 3}, block = {"xs4_33", 0};

static void add_piece(CellList *list, Piece piece, Point at)
{
    Job *job = test_job();
    Cells cells;
    size_t first = list->count;
    assert_ok(job, apgcode_read(job, text_of(piece.apgcode), &cells));
    assert_ok(job, cell_list_collect(job, list, &cells));
    for (LiveCell *cell = list->cells + first; cell < list->cells + list->count; cell++) {
        Point place = turn((Point){cell->x, cell->y}, piece.orientation);
        *cell = (LiveCell){.x = place.x + at.x, .y = place.y + at.y};
    }
    cells_free(job, &cells);
}

static Pattern pair_of(Piece first, Piece second, Point apart)
{
    CellList list = {0};
    add_piece(&list, first, (Point){0});
    add_piece(&list, second, apart);
    Pattern pattern = plane_with(rule_conway(), cell_list_span(&list));
    cell_list_free(test_job(), &list);
    return pattern;
}

/* The second piece lies so that they meet after about `generations`. */
static const struct {
    const Piece *first, *second;
    Point apart;
    int64_t generations;
} collisions[] = {
    {&glider, &oncoming_glider, {5010, 5010}, 10000},
    {&glider, &oncoming_glider, {500000000010, 500000000010}, 1000000000000},
    {&glider, &block, {200000000000000010, 200000000000000010}, 800000000000000000},
    /* A lightweight spaceship, at c/2, runs down a loafer, at c/7. */
    {&(Piece){"xq4_6frc", 0}, &(Piece){"xq7_3nw17862z6952", 0}, {1, 5020}, 14000},
};

TEST_EACH(ships_that_will_collide_are_not_ash_before_that, COUNT_OF(collisions))
{
    Pattern pattern = pair_of(*collisions[_i].first, *collisions[_i].second, collisions[_i].apart);
    int64_t approach = collisions[_i].generations;
    ck_assert_int_eq(analyze(&pattern, 100).kind, KIND_UNSETTLED);
    ck_assert_int_eq(analyze(&pattern, approach / 3).kind, KIND_UNSETTLED);

    Analysis analysis = analyze(&pattern, approach + 10000);
    ck_assert_int_ne(analysis.kind, KIND_UNSETTLED);
    ck_assert_int_gt(analysis.lifespan, approach);
    confirm_verdict(&pattern, &analysis);
    analysis_free(test_job(), &analysis);
    pattern_free(test_job(), &pattern);
}

/* A pass far beyond the horizon is ash exactly if the same pass, run nearby, does no harm. */
TEST_EACH(a_near_miss_is_told_from_a_hit, 2)
{
    Piece target = _i ? oncoming_glider : block;
    int misses = 0;
    for (int64_t lane = -9; lane <= 9; lane++) {
        Pattern near = pair_of(glider, target, (Point){20 + lane, 20});
        Pattern far = pair_of(glider, target, (Point){1000000000020 + lane, 1000000000020});
        Analysis seen = analyze(&near, 2000), foreseen = analyze(&far, 100);
        confirm_verdict(&near, &seen);
        bool is_miss = seen.kind == KIND_ASH && seen.lifespan == 0;
        ck_assert_int_eq(foreseen.kind, is_miss ? KIND_ASH : KIND_UNSETTLED);
        misses += is_miss;
        analysis_free(test_job(), &seen);
        analysis_free(test_job(), &foreseen);
        pattern_free(test_job(), &near);
        pattern_free(test_job(), &far);
    }
    ck_assert(misses > 2 && misses < 10);
}

/* A passing ship and an oscillator disturb each other's sparks, and then go on as before. */
TEST(a_disturbance_that_leaves_no_trace_still_counts)
{
    Pattern pattern = pair_of((Piece){"xq4_6frc", 0}, (Piece){"xp15_4r4z4r4", 2}, (Point){8, 1514});
    ck_assert_int_eq(analyze(&pattern, 2000).kind, KIND_UNSETTLED);
    Analysis analysis = analyze(&pattern, 100000);
    ck_assert(is_predicted(&pattern, &analysis, 0) && is_predicted(&pattern, &analysis, 2900));
    ck_assert_int_gt(analysis.lifespan, 3000);
    confirm_verdict(&pattern, &analysis);
    analysis_free(test_job(), &analysis);
    pattern_free(test_job(), &pattern);
}

/* A replicator has 8 cells at each power of two, so it shows no growth until the horizon. */
TEST(a_late_burst_is_not_searched_for_objects)
{
    Rule rule = rule_named("B1357/S1357");
    Pattern pattern = plane_with(&rule, (CellSpan){&(LiveCell){0}, 1});
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    job->memory_limit = 16 << 20; /* Too little for a list of the cells and its successor. */
    Analysis analysis;
    assert_ok(job, analysis_run(job, &pattern, 511, &analysis));
    ck_assert(analysis.kind == KIND_UNSETTLED && analysis.population > 400000);
    pattern_free(test_job(), &pattern);
}
