/* Small tiles against the engines, and settling against plain separation. */
#include "core/format/rule/rule_text.h"
#include "core/life/analysis/replay.h"
#include "core/life/analysis/separation.h"
#include "core/life/analysis/small_tiles.h"
#include "core/life/analysis/soup.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

static Pattern soup_pattern(const Rule *rule, uint64_t number)
{
    SoupSeed seed;
    assert_ok(test_job(), soup_seed_init(test_job(), &seed, text_of("settling")));
    Soup soup = soup_of_seed(&seed, number);
    Pattern pattern = {.rule = *rule, .surface.topology = TOPOLOGY_INFINITE};
    assert_ok(test_job(), soup_to_cells(test_job(), &soup, 0, &pattern.cells));
    return pattern;
}

typedef struct {
    size_t taken_off, put_back;
} ShipCounts;

/* Releases the pattern. */
static ShipCounts assert_tiles_match_engines(Pattern pattern, SimdLevel simd, uint32_t steps)
{
    Job *job = test_job();
    Kernel kernel;
    kernel_init(&kernel, &pattern.rule, simd);
    SmallTiles tiles;
    CellList actual = {0}, expected = {0};
    assert_ok(job, cell_list_collect(job, &actual, &pattern.cells));
    assert_ok(job, small_tiles_init(job, &tiles, &kernel));
    assert_ok(job, small_tiles_add(job, &tiles, cell_list_span(&actual), (Point){0}));
    ShipCounts counts = {0};
    while (tiles.steps < steps) {
        size_t before = tiles.ships.count;
        if (small_tiles_step(job, &tiles) != STATUS_OK)
            ck_abort_msg("%s", job->error.detail);
        counts.taken_off += tiles.ships.count > before;
        counts.put_back += tiles.ships.count < before;
    }

    Pattern later;
    assert_ok(job, replay_copy(job, &pattern, (uint64_t)steps * SMALL_TILES_STEP, &later));
    assert_ok(job, cell_list_collect(job, &expected, &later.cells));
    assert_ok(job, small_tiles_list(job, &tiles, &actual));
    ck_assert(cell_span_equals(cell_list_span(&actual), cell_list_span(&expected), (Point){0}));
    ck_assert_uint_eq(small_tiles_population(&tiles), expected.count);
    cell_list_free(job, &actual);
    cell_list_free(job, &expected);
    pattern_free(job, &later);
    pattern_free(job, &pattern);
    small_tiles_free(job, &tiles);
    return counts;
}

TEST_EACH(small_tiles_match_the_engines_at_every_vector_width, LIFE_LIKE_FAMILIES)
{
    Random random = {_i};
    for (uint64_t soup = 0; soup < 6; soup++) {
        Rule rule = random_rule(&random, _i, false);
        for (SimdLevel simd = SIMD_PORTABLE; simd <= simd_best(); simd++)
            assert_tiles_match_engines(soup_pattern(&rule, soup), simd, 13);
    }
}

/* Over a whole life, tiles fall asleep beside oscillators, and sparks and ships wake them. */
TEST_EACH(sleeping_tiles_miss_nothing, SIMD_AVX512 + 1)
{
    static const char *const lasting[] = {"B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12"};
    for (uint64_t soup = 0; soup < 40; soup++) {
        RuleSpec spec;
        const char *name = lasting[soup % COUNT_OF(lasting)];
        assert_ok(test_job(), rule_text_read(test_job(), text_of(name), &spec));
        assert_tiles_match_engines(soup_pattern(&spec.rule, 100 * (uint64_t)_i + soup),
                                   MIN((SimdLevel)_i, simd_best()), 200);
    }
}

/* Gliders from all sides, and blocks, in a space so small that many meet. */
static Pattern crossfire(Random *random)
{
    static const Point glider[] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    static const Point block[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    LiveCell cells[6 * COUNT_OF(glider) + 2 * COUNT_OF(block)];
    size_t count = 0;
    for (int piece = 0; piece < 8; piece++) {
        bool is_block = piece < 2;
        Point heading = {random_chance(random, 0.5) ? 1 : -1, random_chance(random, 0.5) ? 1 : -1};
        int64_t distance = is_block ? 0 : 50 + 25 * piece + (int64_t)random_below(random, 20);
        Point at = {(int64_t)random_below(random, 30) - heading.x * distance,
                    (int64_t)random_below(random, 30) - heading.y * distance};
        for (size_t i = 0; i < (is_block ? COUNT_OF(block) : COUNT_OF(glider)); i++) {
            Point cell = is_block ? block[i] : glider[i];
            cells[count++] = (LiveCell){at.x + heading.x * cell.x, at.y + heading.y * cell.y, 0};
        }
    }
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    assert_ok(test_job(), cell_span_to_cells(test_job(), (CellSpan){cells, count}, &pattern.cells));
    return pattern;
}

TEST(lone_ships_are_back_in_time_for_what_they_hit)
{
    Random random = {1};
    ShipCounts total = {0};
    for (int round = 0; round < 60; round++) {
        ShipCounts counts = assert_tiles_match_engines(crossfire(&random), simd_best(), 320);
        total.taken_off += counts.taken_off;
        total.put_back += counts.put_back;
    }
    ck_assert(total.put_back > 60 && total.taken_off > 60);
}

static bool has_object(const ObjectSet *set, CellSpan cells, int64_t generation)
{
    Job *job = test_job();
    bool found = false;
    for (size_t i = 0; i < set->count && !found; i++) {
        CellList list = {0};
        if (object_set_place(job, set, &set->objects[i], generation, (WidePoint){0}, &list))
            ck_abort_msg("%s", job->error.detail);
        found = cell_span_equals(cells, cell_list_span(&list), (Point){0});
        cell_list_free(job, &list);
    }
    return found;
}

static void assert_same_objects(const ObjectSet *a, const ObjectSet *b)
{
    ck_assert_uint_eq(a->count, b->count);
    for (size_t i = 0; i < a->count; i++)
        ck_assert(has_object(b, object_set_phase(a, &a->objects[i], a->epoch), a->epoch));
}

/* Under the last two rules, cells can touch at a corner without any effect. */
static const char *const rules[] = {"B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "B2/S013V"};

TEST_EACH(settling_finds_the_objects_that_separation_does, COUNT_OF(rules))
{
    Job *job = test_job();
    RuleSpec spec;
    assert_ok(job, rule_text_read(job, text_of(rules[_i]), &spec));
    Kernel kernel;
    kernel_init(&kernel, &spec.rule, job->simd);
    KnownClusters known = {0};
    for (uint64_t soup = 0; soup < 25; soup++) {
        Pattern pattern = soup_pattern(&spec.rule, soup), settled;
        Settling settling;
        SettlingSearch search = {&kernel, &known, 100000, .exact_from = 0};
        assert_ok(job, settling_find(job, &pattern, search, &settling));
        ck_assert_int_eq(settling.outcome, SETTLING_PROVED);
        assert_ok(job, replay_copy(job, &pattern, (uint64_t)settling.latest, &settled));
        Separation separation;
        assert_ok(job, separation_find(job, &settled, 100000, 10000000, &separation));
        assert_same_objects(&settling.objects, &separation.objects);
        object_set_free(job, &separation.objects);
        settling_free(job, &settling);
        pattern_free(job, &settled);
        pattern_free(job, &pattern);
    }
    known_clusters_free(job, &known);
}

/* A glider is taken off, is put back at a block, and both vanish. Another escapes. */
static Status settle_glider_and_block(Job *job, const void *unused)
{
    (void)unused;
    static const LiveCell cells[] = {
        {1, 0, 0},     {2, 1, 0},     {0, 2, 0},     {1, 2, 0},     {2, 2, 0},
        {52, 53, 0},   {53, 53, 0},   {52, 54, 0},   {53, 54, 0},   {-71, -70, 0},
        {-72, -71, 0}, {-70, -72, 0}, {-71, -72, 0}, {-72, -72, 0},
    };
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    TRY(cell_span_to_cells(job, (CellSpan){cells, COUNT_OF(cells)}, &pattern.cells));
    Kernel kernel;
    kernel_init(&kernel, &pattern.rule, job->simd);
    KnownClusters known = {0};
    Settling settling;
    SettlingSearch search = {&kernel, &known, 1000, .exact_from = 0};
    Status status = settling_find(job, &pattern, search, &settling);
    if (status == STATUS_OK)
        ck_assert(settling.outcome == SETTLING_PROVED && settling.objects.count == 1);
    settling_free(job, &settling);
    known_clusters_free(job, &known);
    pattern_free(job, &pattern);
    return status;
}

TEST(settling_survives_every_fault)
{
    assert_survives_every_fault(settle_glider_and_block, NULL);
}
