/* Every rule family beside the Life-like one, run against an oracle that goes cell by cell. */
#include "core/format/rule/rule_file.h"
#include "core/life/engine/run.h"
#include "core/life/rule/marks.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The oracle's cells. On an endless side they are given room enough not to reach its end. */
typedef struct {
    Rect rect;
    uint8_t *cells;
} Board;

static Board board_create(Rect rect)
{
    return (Board){rect, calloc((size_t)(rect.width * rect.height), 1)};
}

static uint8_t *cell_at(const Board *board, int64_t x, int64_t y)
{
    return &board->cells[(y - board->rect.y) * board->rect.width + (x - board->rect.x)];
}

static uint8_t state_seen(const Board *board, const Surface *surface, int64_t x, int64_t y)
{
    Point at = {x, y};
    if (rect_contains(board->rect, (Rect){x, y, 1, 1}))
        return *cell_at(board, x, y);
    bool shows = surface_source(surface, at, &at);
    return shows && rect_contains(board->rect, (Rect){at.x, at.y, 1, 1})
               ? *cell_at(board, at.x, at.y)
               : 0;
}

static uint8_t live_or_age(const Rule *rule, uint8_t state, bool lives)
{
    if (state <= 1 && lives)
        return 1;
    return state ? (uint8_t)((state + 1U) % rule_states(rule)) : 0;
}

static uint8_t next_in_range(const Rule *rule, const Board *board, const Surface *surface,
                             int64_t x, int64_t y)
{
    const LargerThanLife *larger = &rule->larger;
    int range = (int)larger->range;
    uint32_t count = 0;
    for (int dy = -range; dy <= range; dy++)
        for (int dx = -range; dx <= range; dx++) {
            bool inside = larger->shape == RANGE_SQUARE ||
                          (larger->shape == RANGE_DIAMOND
                               ? abs(dx) + abs(dy) <= range
                               : dx * dx + dy * dy < (range + 0.5) * (range + 0.5));
            if (inside && (dx || dy || larger->counts_self))
                count += state_seen(board, surface, x + dx, y + dy) == 1;
        }
    uint8_t state = *cell_at(board, x, y);
    const CountList *list = state ? &larger->survival : &larger->birth;
    bool lives = false;
    for (size_t i = 0; i < list->length; i++)
        lives |= count >= list->intervals[i].least && count <= list->intervals[i].most;
    return live_or_age(rule, state, lives);
}

static uint8_t next_state(const Rule *rule, const Board *board, const Surface *surface, int64_t x,
                          int64_t y)
{
    if (rule->family == RULE_LARGER_THAN_LIFE)
        return next_in_range(rule, board, surface, x, y);
    uint8_t square[9];
    unsigned ones = 0;
    for (int i = 0; i < 9; i++) {
        square[i] = state_seen(board, surface, x + i % 3 - 1, y + i / 3 - 1);
        ones = 2 * ones + (square[i] == 1);
    }
    if (rule->family == RULE_FROM_FILE)
        return rule_tree_next(rule->tree->next, rule->tree->has_corners, square + 4, 3);
    if (rule_has_marks(rule))
        return marks_next(rule, square + 4, 3);
    if (rule->family == RULE_GENERATIONS)
        return live_or_age(rule, square[4], rule->table[ones / 64] >> ones % 64 & 1);
    int heads = __builtin_popcount(ones);
    return (uint8_t[]){0, 2, 3, heads == 1 || heads == 2 ? 1 : 3}[square[4]];
}

static void board_advance(Board *board, const Rule *rule, const Surface *surface,
                          uint64_t generations)
{
    Rect rect = board->rect;
    Board next = board_create(rect);
    while (generations--) {
        for (int64_t y = rect.y; y < rect.y + rect.height; y++)
            for (int64_t x = rect.x; x < rect.x + rect.width; x++)
                *cell_at(&next, x, y) = next_state(rule, board, surface, x, y);
        memcpy(board->cells, next.cells, (size_t)(rect.width * rect.height));
    }
    free(next.cells);
}

static Status cells_of(Job *job, const Board *board, Cells *cells)
{
    CellsBuilder *builder = NULL;
    *cells = (Cells){0};
    TRY(cells_builder_create(job, LEAF_BYTES, &builder));
    Status status =
        cells_builder_add_block(job, builder, board->rect, board->cells, (size_t)board->rect.width);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

static void assert_same(const Cells *cells, const Board *board, uint64_t seed)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Rect rect = board->rect, bounds;
    Board got = board_create(rect);
    assert_ok(job, cells_bounds(job, cells, &bounds));
    assert_ok(job, cells_to_bytes(job, cells, rect, got.cells, (size_t)rect.width));
    if ((!rect_is_empty(bounds) && !rect_contains(rect, bounds)) ||
        memcmp(got.cells, board->cells, (size_t)(rect.width * rect.height)) != 0)
        ck_abort_msg("the cells differ from the oracle's with seed %" PRIu64, seed);
    free(got.cells);
}

static int64_t random_between(Random *random, int64_t least, int64_t most)
{
    return least + (int64_t)random_below(random, (size_t)(most - least + 1));
}

static RuleTree *read_rule(Job *job, const char *text)
{
    RuleTree *tree = NULL;
    assert_ok(job, rule_file_read(job, text_of(text), text_of(text), &tree));
    return tree;
}

/* A few nodes at each depth, of which the first leads to 0 from 0 unless B0 is allowed. */
static RuleTree *random_tree(Job *job, Random *random, bool allow_b0)
{
    enum { WIDTH = 3 };
    size_t states = 2 + random_below(random, 5), neighbours = random_chance(random, 0.5) ? 4 : 8;
    size_t nodes = WIDTH * neighbours + 1;
    char text[2048], *end = text;
    end += sprintf(end, "@RULE R\n@TREE\nnum_states=%zu\nnum_neighbors=%zu\nnum_nodes=%zu", states,
                   neighbours, nodes);
    for (size_t node = 0; node < nodes; node++) {
        size_t depth = node / WIDTH;
        end += sprintf(end, "\n%zu", depth + 1);
        for (size_t state = 0; state < states; state++) {
            bool quiet = !allow_b0 && node % WIDTH == 0 && state == 0;
            size_t pick = quiet ? 0 : random_below(random, depth ? WIDTH : states);
            end += sprintf(end, " %zu", depth ? (depth - 1) * WIDTH + pick : pick);
        }
    }
    return read_rule(job, text);
}

/* Mostly one interval. */
static CountList random_counts(Random *random, int64_t least, int64_t size)
{
    static const unsigned lengths[] = {0, 1, 1, 1, 2, 5};
    CountList list = {.length = lengths[random_below(random, COUNT_OF(lengths))]};
    for (size_t i = 0; i < list.length; i++) {
        int64_t first = least + random_between(random, 0, size / 3 / list.length);
        int64_t last = first + random_between(random, 0, size / 2 / list.length);
        list.intervals[i] = (CountInterval){(uint32_t)first, (uint32_t)last};
        least = last + 2;
    }
    return list;
}

static LargerThanLife random_larger(Random *random, unsigned range, bool allow_b0)
{
    LargerThanLife rule = {.range = range, .shape = (RangeShape)random_below(random, 3)};
    rule.counts_self = random_chance(random, 0.5);
    rule.birth = random_counts(random, !allow_b0, larger_size(&rule));
    rule.survival = random_counts(random, 0, larger_size(&rule));
    return rule;
}

typedef enum {
    ON_PLANE,
    IN_BOX,
    ON_TORUS,
    PLAIN_GRIDS,
    ON_SHIFTED_TORUS = PLAIN_GRIDS,
    ON_KLEIN_BOTTLE,
    ON_CROSS_SURFACE,
    ON_SPHERE,
    ON_TUBE,
    IN_STRIP,
    GRID_KINDS,
} GridKind;

/* `area` is where the cells start. */
static Surface random_surface(Random *random, GridKind kind, int64_t least_side, Rect *area)
{
    static const Topology topologies[GRID_KINDS] = {
        TOPOLOGY_INFINITE,      TOPOLOGY_BOUNDED, TOPOLOGY_TORUS, TOPOLOGY_TORUS,  TOPOLOGY_KLEIN,
        TOPOLOGY_CROSS_SURFACE, TOPOLOGY_SPHERE,  TOPOLOGY_TORUS, TOPOLOGY_BOUNDED};
    static const int64_t sides[] = {1, 2, 3, 7, 31, 33, 63, 64, 65, 70, 130};
    int64_t width = MAX(least_side, 0), height = width;
    width += sides[random_below(random, COUNT_OF(sides))] - 1;
    height = kind == ON_SPHERE ? width : height + sides[random_below(random, COUNT_OF(sides))] - 1;
    *area = (Rect){random_between(random, -99, 9), random_between(random, -99, 9), width, height};
    Surface surface = {.topology = topologies[kind], .grid = *area};
    bool across = random_chance(random, 0.5);
    Join *join = across ? &surface.joins.top_bottom : &surface.joins.left_right;
    int64_t length = across ? width : height;
    if (kind == ON_SHIFTED_TORUS)
        join->shift = random_between(random, 1 - length, length - 1);
    if (kind == ON_KLEIN_BOTTLE)
        *join = (Join){true, length % 2 == 0 && random_chance(random, 0.5)};
    if (kind == ON_TUBE || kind == IN_STRIP) {
        *(across ? &surface.grid.x : &surface.grid.y) = -COORDINATE_MAX;
        *(across ? &surface.grid.width : &surface.grid.height) = ENDLESS_SIDE;
    }
    return surface;
}

typedef struct {
    uint64_t seed;
    Rule rule;
    RuleTree *tree;
    Surface surface;
    Board start, middle, end;
    uint64_t generations[2];
    EngineChoice engine;
} Trial;

static void choose_rule(Job *job, Random *random, Trial *trial, RuleFamily family, bool allow_b0)
{
    static const unsigned states[] = {2, 3, 3, 4, 9, 255, 256};
    Rule *rule = &trial->rule;
    *rule = (Rule){.family = family};
    if (family != RULE_WIREWORLD)
        rule->dying_states = states[random_below(random, COUNT_OF(states))] - 2;
    if (family == RULE_GENERATIONS || rule_has_marks(rule)) {
        Rule life =
            random_rule(random, (LifeLikeFamily)random_below(random, LIFE_LIKE_FAMILIES), allow_b0);
        memcpy(rule->table, life.table, sizeof rule->table);
    } else if (family == RULE_LARGER_THAN_LIFE) {
        rule->larger = random_larger(random, 1 + (unsigned)random_below(random, 5), allow_b0);
    } else if (family == RULE_FROM_FILE) {
        trial->tree = random_tree(job, random, allow_b0);
        *rule = (Rule){.family = RULE_FROM_FILE, .tree = trial->tree};
    }
}

static Board board_copy(const Board *board)
{
    Board copy = board_create(board->rect);
    memcpy(copy.cells, board->cells, (size_t)(board->rect.width * board->rect.height));
    return copy;
}

/* Cells start all over the area, or in a patch from which they have to spread. */
static void fill_trial(Random *random, Trial *trial, Rect area, int64_t range)
{
    const Surface *surface = &trial->surface;
    int64_t reach = range * (int64_t)(trial->generations[0] + trial->generations[1]);
    bool plane = surface->topology == TOPOLOGY_INFINITE;
    int64_t across = plane || surface->grid.width == ENDLESS_SIDE ? reach : 0;
    int64_t down = plane || surface->grid.height == ENDLESS_SIDE ? reach : 0;
    trial->start = board_create(
        (Rect){area.x - across, area.y - down, area.width + 2 * across, area.height + 2 * down});
    if (random_chance(random, 0.5)) {
        int64_t width = MIN(area.width, 8 * range), height = MIN(area.height, 8 * range);
        area = (Rect){area.x + random_between(random, 0, 2) * (area.width - width) / 2,
                      area.y + random_between(random, 0, 2) * (area.height - height) / 2, width,
                      height};
    }
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x++)
            *cell_at(&trial->start, x, y) = (uint8_t)random_below(
                random, random_chance(random, 0.7) ? 2 : rule_states(&trial->rule));
    trial->middle = board_copy(&trial->start);
    board_advance(&trial->middle, &trial->rule, surface, trial->generations[0]);
    trial->end = board_copy(&trial->middle);
    board_advance(&trial->end, &trial->rule, surface, trial->generations[1]);
}

static Trial trial_create(Job *job, uint64_t seed, RuleFamily family, GridKind kind,
                          size_t generations_max)
{
    Random random = {seed};
    Trial trial = {.seed = seed};
    bool finite = kind != ON_PLANE && kind != ON_TUBE && kind != IN_STRIP;
    choose_rule(job, &random, &trial, family, finite && random_chance(&random, 0.3));
    int64_t range = family == RULE_LARGER_THAN_LIFE ? trial.rule.larger.range : 1;
    Rect area;
    trial.surface =
        random_surface(&random, kind, family == RULE_LARGER_THAN_LIFE ? 2 * range : 1, &area);
    for (size_t i = 0; i < COUNT_OF(trial.generations); i++)
        trial.generations[i] = 1 + random_below(&random, generations_max / (size_t)range + 1);
    fill_trial(&random, &trial, area, range);
    return trial;
}

static void trial_free(Job *job, Trial *trial)
{
    rule_tree_free(job, trial->tree);
    free(trial->start.cells);
    free(trial->middle.cells);
    free(trial->end.cells);
}

static Status advance_twice(Job *job, const Trial *trial, Pattern *pattern, Run **run)
{
    TRY(cells_of(job, &trial->start, &pattern->cells));
    TRY(run_start(job, pattern, trial->engine, run));
    TRY(run_advance(job, *run, trial->generations[0]));
    assert_same(&pattern->cells, &trial->middle, trial->seed);
    TRY(run_advance(job, *run, trial->generations[1]));
    assert_same(&pattern->cells, &trial->end, trial->seed);
    return STATUS_OK;
}

static Status run_trial(Job *job, const void *argument)
{
    const Trial *trial = argument;
    Pattern pattern = {.rule = trial->rule, .surface = trial->surface};
    Run *run = NULL;
    Status status = advance_twice(job, trial, &pattern, &run);
    run_free(job, run);
    pattern_free(job, &pattern);
    return status;
}

/* An engine that cannot run the rule must hand it to one that can. */
static void run_in_every_way(Job *job, Trial *trial)
{
    for (unsigned i = 0; i < 2 * ENGINES; i++) {
        trial->engine = (EngineChoice)(i / 2);
        job->simd = i % 2 ? simd_best() : SIMD_PORTABLE;
        assert_ok(job, run_trial(job, trial));
    }
}

enum { FAMILIES = RULE_SUPER };

TEST_EACH(every_family_matches_the_oracle_on_every_grid, FAMILIES *GRID_KINDS)
{
    Job *job = test_job();
    RuleFamily family = (RuleFamily)(RULE_GENERATIONS + _i % FAMILIES);
    bool larger = family == RULE_LARGER_THAN_LIFE;
    GridKind kind = (GridKind)(_i / FAMILIES % (larger ? PLAIN_GRIDS : GRID_KINDS));
    for (uint64_t seed = 0; seed < (larger ? 2 : 5); seed++) {
        Trial trial = trial_create(job, 1000 * (uint64_t)_i + seed, family, kind, larger ? 8 : 14);
        run_in_every_way(job, &trial);
        trial_free(job, &trial);
    }
}
END_TEST

TEST_EACH(a_run_survives_every_fault, 3 * FAMILIES)
{
    Job *job = test_job();
    RuleFamily family = (RuleFamily)(RULE_GENERATIONS + _i % FAMILIES);
    Random random = {(uint64_t)_i};
    Trial trial = {.generations = {3, 2}, .surface.topology = TOPOLOGY_INFINITE};
    Rect area = {-4, -3, 10, 10};
    trial.engine = _i < FAMILIES ? ENGINE_HASHLIFE : ENGINE_AUTO;
    if (_i >= 2 * FAMILIES)
        trial.surface = (Surface){.topology = family == RULE_LARGER_THAN_LIFE ? TOPOLOGY_TORUS
                                                                              : TOPOLOGY_SPHERE,
                                  .grid = area};
    choose_rule(job, &random, &trial, family, false);
    if (family == RULE_GENERATIONS)
        trial.rule.dying_states = 1;
    fill_trial(&random, &trial, area, family == RULE_LARGER_THAN_LIFE ? 5 : 1);
    assert_survives_every_fault(run_trial, &trial);
    trial_free(job, &trial);
}
END_TEST

/* Marks never change the run, unless there are boundary cells. */
TEST_EACH(the_odd_states_run_as_the_plain_rule, 2 * GRID_KINDS)
{
    Job *job = test_job();
    for (uint64_t seed = 0; seed < 4; seed++) {
        Trial trial = trial_create(job, 100 * (uint64_t)_i + seed,
                                   _i % 2 ? RULE_SUPER : RULE_HISTORY, (GridKind)(_i / 2), 0);
        for (int64_t i = 0; i < trial.start.rect.width * trial.start.rect.height; i++)
            trial.start.cells[i] =
                trial.start.cells[i] == BOUNDARY_STATE ? 4 : trial.start.cells[i];
        Rule rule = trial.rule;
        rule.family = RULE_LIFE_LIKE;
        rule.dying_states = 0;
        Pattern marked = {.rule = trial.rule, .surface = trial.surface}, plain = marked;
        assert_ok(job, cells_of(job, &trial.start, &marked.cells));
        assert_ok(job, cells_of(job, &trial.start, &plain.cells));
        assert_ok(job, pattern_drop_marks(job, &plain, &rule));
        assert_ok(job, run_once(job, &plain, ENGINE_AUTO, 50));
        assert_ok(job, run_once(job, &marked, seed % 2 ? ENGINE_HASHLIFE : ENGINE_AUTO, 50));

        Wide population = 0, expected = 0;
        assert_ok(job, pattern_population(job, &marked, &population));
        assert_ok(job, cells_population(job, &plain.cells, &expected));
        bool same = false;
        assert_ok(job, pattern_drop_marks(job, &marked, &rule));
        assert_ok(job, cells_convert(job, &plain.cells, LEAF_BITS));
        assert_ok(job, cells_equal(job, &marked.cells, &plain.cells, &same));
        ck_assert_msg(same && population == expected, "seed %" PRIu64, trial.seed);
        pattern_free(job, &marked);
        pattern_free(job, &plain);
        trial_free(job, &trial);
    }
}
END_TEST

/* A pair of cells gives birth to its two neighbourhoods, less what they share. */
TEST_EACH(the_greatest_range_has_the_right_shape, 3)
{
    Job *job = test_job();
    Rule rule = {.family = RULE_LARGER_THAN_LIFE};
    rule.larger = (LargerThanLife){RANGE_MAX, (RangeShape)_i, true, {1, {{1, 1}}}, {1, {{1, 1}}}};
    Trial trial = {.rule = rule, .surface.topology = TOPOLOGY_INFINITE};
    trial.generations[0] = 1;
    trial.start = board_create((Rect){0, 0, 2, 1});
    trial.start.cells[0] = trial.start.cells[1] = 1;
    trial.middle =
        board_create((Rect){-RANGE_MAX, -RANGE_MAX, 2 * RANGE_MAX + 2, 2 * RANGE_MAX + 1});
    for (int64_t y = -RANGE_MAX; y <= RANGE_MAX; y++) {
        int64_t x = _i == RANGE_DIAMOND ? RANGE_MAX - llabs(y) : RANGE_MAX;
        while (_i == RANGE_CIRCLE && 4 * (x * x + y * y) >= 1001 * INT64_C(1001))
            x--;
        *cell_at(&trial.middle, -x, y) = *cell_at(&trial.middle, x + 1, y) = 1;
    }
    trial.end = board_copy(&trial.middle);
    assert_ok(job, run_trial(job, &trial));
    trial_free(job, &trial);
}
END_TEST

static Rule brians_brain(void)
{
    Rule rule = {.family = RULE_GENERATIONS, .dying_states = 1};
    memcpy(rule.table, totalistic_rule(1 << 2, 0).table, sizeof rule.table);
    return rule;
}

/* It flies east, a cell a generation. */
static Board ship_at(int64_t x, int64_t y)
{
    Board ship = board_create((Rect){x, y, 2, 2});
    memcpy(ship.cells, (uint8_t[]){2, 1, 2, 1}, 4);
    return ship;
}

static Status fly(Job *job, Surface surface, EngineChoice engine, int64_t from,
                  uint64_t generations, int64_t to)
{
    Trial trial = {.rule = brians_brain(), .surface = surface, .engine = engine};
    trial.generations[0] = generations;
    trial.start = ship_at(from, 0);
    trial.middle = ship_at(to, 0);
    trial.end = ship_at(to, 0);
    Status status = run_trial(job, &trial);
    trial_free(job, &trial);
    return status;
}

TEST(a_ship_flies_for_the_most_generations)
{
    Job *job = test_job();
    const int64_t most = GENERATIONS_MAX;
    Surface plane = {.topology = TOPOLOGY_INFINITE};
    Surface tube = {.topology = TOPOLOGY_TORUS, .grid = {0, -COORDINATE_MAX, 97, ENDLESS_SIDE}};
    Surface vast = {.topology = TOPOLOGY_TORUS, .grid = {-most, -most, 2 * most, 2 * most}};
    assert_ok(job, fly(job, plane, ENGINE_AUTO, 0, most, most));
    assert_ok(job, fly(job, tube, ENGINE_AUTO, 0, most, most % 97));
    assert_ok(job, fly(job, vast, ENGINE_AUTO, most / 2, most / 4, most / 4 * 3));
    assert_ok(job, fly(job, vast, ENGINE_AUTO, most - 5000, 9000, 4000 - most));
}
END_TEST

/* It runs as on the plane until the ship is near, and must then go on with the edge in place. */
TEST_EACH(a_ship_meets_a_distant_edge, ENGINES)
{
    enum { SIDE = 3000 };
    Job *job = test_job();
    Rect grid = {-SIDE / 2, -SIDE / 2, SIDE, SIDE};
    Surface torus = {.topology = TOPOLOGY_TORUS, .grid = grid};
    assert_ok(job, fly(job, torus, _i, 0, SIDE - 700, -700));

    Pattern boxed = {.rule = brians_brain(),
                     .surface = {.topology = TOPOLOGY_BOUNDED, .grid = grid}};
    Board ship = ship_at(0, 0);
    Wide population = 1;
    assert_ok(job, cells_of(job, &ship, &boxed.cells));
    assert_ok(job, run_once(job, &boxed, _i, SIDE));
    assert_ok(job, cells_population(job, &boxed.cells, &population));
    ck_assert(population == 0);
    pattern_free(job, &boxed);
    free(ship.cells);
}
END_TEST

TEST_EACH(no_cell_is_carried_off_the_plane, 2)
{
    Job *job = test_job();
    Surface plane = {.topology = TOPOLOGY_INFINITE};
    EngineChoice engine = _i ? ENGINE_TILES : ENGINE_HASHLIFE;
    assert_ok(job, fly(job, plane, engine, COORDINATE_MAX - 101, 100, COORDINATE_MAX - 1));
    assert_status(job, fly(job, plane, engine, COORDINATE_MAX - 101, 101, 0), STATUS_INVALID);
    assert_detail_has(job, "beyond the coordinates");
}
END_TEST

static Status find_cycle(Job *job, const void *argument)
{
    (void)argument;
    job->poll_interval = JOB_POLL_INTERVAL;
    Surface torus = {.topology = TOPOLOGY_TORUS, .grid = {0, -2, 7, 6}};
    return fly(job, torus, ENGINE_AUTO, 0, GENERATIONS_MAX, GENERATIONS_MAX % 7);
}

TEST(the_search_for_a_cycle_survives_every_fault)
{
    assert_survives_every_fault(find_cycle, NULL);
}
END_TEST

/* HashLife has to collect garbage, and the choice has time to try both engines. */
TEST_EACH(a_long_run_agrees_with_tiles_in_little_memory, 2)
{
    Job *job = test_job();
    Random random = {7};
    Trial trial = {.rule = brians_brain(), .surface.topology = TOPOLOGY_INFINITE};
    fill_trial(&random, &trial, (Rect){0, 0, 24, 24}, 3);
    Board results[2];
    size_t limit = job->memory_limit;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        job->memory_share = job->memory_limit = i && _i ? 1 << 20 : limit;
        Pattern pattern = {.rule = trial.rule, .surface = trial.surface};
        EngineChoice engine = !i ? ENGINE_TILES : _i ? ENGINE_HASHLIFE : ENGINE_AUTO;
        assert_ok(job, cells_of(job, &trial.start, &pattern.cells));
        assert_ok(job, run_once(job, &pattern, engine, 300));
        results[i] = board_create((Rect){-300, -300, 624, 624});
        assert_ok(job, cells_to_bytes(job, &pattern.cells, results[i].rect, results[i].cells, 624));
        ck_assert_uint_ne(pattern.cells.root, EMPTY_NODE);
        assert_same(&pattern.cells, &results[0], 0);
        pattern_free(job, &pattern);
    }
    free(results[0].cells);
    free(results[1].cells);
    trial_free(job, &trial);
}
END_TEST

static Status run_empty(Job *job, Rule rule, Surface surface)
{
    Pattern pattern = {.rule = rule, .surface = surface};
    Status status = run_once(job, &pattern, ENGINE_AUTO, 1);
    pattern_free(job, &pattern);
    return status;
}

TEST(a_vast_grid_is_refused_before_b0_fills_it)
{
    HeapJob heap;
    Job *job = heap_job_init(&heap);
    Rule b0 = brians_brain();
    b0.table[0] |= 1;
    Surface vast = {.topology = TOPOLOGY_TORUS, .grid = {0, 0, 2000000000, 2000000000}};
    assert_status(job, run_empty(job, b0, vast), STATUS_NO_MEMORY);
    ck_assert_uint_lt(heap.memory_peak, 1 << 20);
}
END_TEST

TEST(rules_and_grids_that_do_not_go_together_are_refused)
{
    Job *job = test_job();
    Rule larger = {.family = RULE_LARGER_THAN_LIFE};
    larger.larger = (LargerThanLife){5, RANGE_SQUARE, true, {1, {{34, 58}}}, {1, {{34, 45}}}};
    Rule b0 = brians_brain();
    b0.table[0] |= 1;
    Surface tube = {.topology = TOPOLOGY_TORUS, .grid = {0, -COORDINATE_MAX, 97, ENDLESS_SIDE}};
    Surface small = {.topology = TOPOLOGY_TORUS, .grid = {0, 0, 20, 9}};
    assert_status(job, run_empty(job, b0, tube), STATUS_UNSUPPORTED);
    assert_detail_has(job, "B0");
    assert_status(job, run_empty(job, larger, tube), STATUS_UNSUPPORTED);
    assert_status(job, run_empty(job, larger, small), STATUS_INVALID);
    assert_detail_has(job, "at least 10 by 10");
}
END_TEST
