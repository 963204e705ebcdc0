#include "core/life/cells/cells.h"
#include "core/life/cells/state_cells.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

enum { SIDE = 24 };

typedef struct {
    Point corner;
    uint8_t cells[SIDE][SIDE];
    Rect window;
} Sample;

static Sample random_sample(uint64_t seed)
{
    static const int64_t corners[] = {-COORDINATE_MAX, -13, 1, 1001, COORDINATE_MAX - SIDE + 1};
    Random random = {seed};
    Sample sample = {.corner.x = corners[seed % 5], .corner.y = corners[seed / 5 % 5]};
    double density = (double)(1 + random_below(&random, 10)) / 10;
    size_t states = seed % 2 ? 2 : STATES_MAX - 1;
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++)
            if (random_chance(&random, density * density))
                sample.cells[y][x] = (uint8_t)(1 + random_below(&random, states));
    int64_t left = (int64_t)random_below(&random, 9), top = (int64_t)random_below(&random, 9);
    sample.window = (Rect){sample.corner.x + left, sample.corner.y + top, SIDE - left - top / 2,
                           SIDE - top - left / 2};
    return sample;
}

/* What a sample's window should give, and what runs have been seen in it. */
typedef struct {
    const Sample *sample;
    Wide counts[STATES_MAX], population, seen;
    Rect bounds, last_run;
    uint8_t last_state;
} Facts;

static Facts facts_of(const Sample *sample)
{
    Facts facts = {.sample = sample};
    for (int64_t y = 0; y < SIDE; y++)
        for (int64_t x = 0; x < SIDE; x++) {
            Rect cell = {sample->corner.x + x, sample->corner.y + y, 1, 1};
            if (!sample->cells[y][x] || !rect_contains(sample->window, cell))
                continue;
            facts.counts[sample->cells[y][x]]++;
            facts.population++;
            facts.bounds = rect_union(facts.bounds, cell);
        }
    return facts;
}

static Status check_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)job;
    Facts *facts = context;
    Rect run = {start.x, start.y, length, 1}, last = facts->last_run;
    Point corner = facts->sample->corner;
    bool follows = !facts->seen || run.y > last.y ||
                   (run.y == last.y && run.x >= last.x + last.width + (state == facts->last_state));
    if (!follows || !state || !rect_contains(facts->sample->window, run))
        ck_abort_msg("a run is out of place, or was cut in two");
    for (int64_t i = 0; i < length; i++)
        if (facts->sample->cells[start.y - corner.y][start.x - corner.x + i] != state)
            ck_abort_msg("a run has the wrong state");
    facts->seen += length;
    facts->last_run = run;
    facts->last_state = state;
    return STATUS_OK;
}

typedef struct {
    StateBuilder *builder;
    StateCells cells, cropped;
} Parts;

/* The top half comes as a block, and the rest cell by cell from the end. */
static Status build_and_measure(Job *job, const Sample *sample, Parts *parts)
{
    Point corner = sample->corner;
    TRY(state_builder_create(job, &parts->builder));
    TRY(state_builder_add_block(job, parts->builder, (Rect){corner.x, corner.y, SIDE, SIDE / 2 + 1},
                                (const uint8_t *)sample->cells, SIDE));
    for (int64_t i = SIDE * SIDE - 1; i >= SIDE * SIDE / 2; i--)
        TRY(state_builder_add(job, parts->builder,
                              (Point){corner.x + i % SIDE, corner.y + i / SIDE}, 1,
                              sample->cells[i / SIDE][i % SIDE]));
    TRY(state_builder_finish(job, parts->builder, &parts->cells));

    Facts facts = facts_of(sample);
    uint8_t painted[SIDE][SIDE] = {0};
    Wide counts[STATES_MAX], population = 0, cropped = 0;
    Rect bounds;
    TRY(state_cells_paint(job, &parts->cells, (Rect){corner.x, corner.y, SIDE, SIDE},
                          (uint8_t *)painted, SIDE));
    TRY(state_cells_census(job, &parts->cells, sample->window, counts));
    TRY(state_cells_population(job, &parts->cells, sample->window, &population));
    TRY(state_cells_visit_runs(job, &parts->cells, sample->window, check_run, &facts));
    TRY(state_cells_crop(job, &parts->cells, sample->window, &parts->cropped));
    TRY(state_cells_population(job, &parts->cropped, WHOLE_PLANE, &cropped));
    TRY(state_cells_bounds(job, &parts->cropped, &bounds));
    ck_assert(memcmp(painted, sample->cells, sizeof painted) == 0 &&
              memcmp(counts, facts.counts, sizeof counts) == 0 && population == facts.population &&
              facts.seen == population && cropped == population &&
              rect_equals(bounds, facts.bounds));
    return STATUS_OK;
}

static Status check_sample(Job *job, const void *sample)
{
    Parts parts = {0};
    Status status = build_and_measure(job, sample, &parts);
    state_builder_free(job, parts.builder);
    state_cells_free(job, &parts.cells);
    state_cells_free(job, &parts.cropped);
    return status;
}

TEST(cells_read_back_anywhere_on_the_plane)
{
    Job *job = test_job();
    for (uint64_t seed = 0; seed < 200; seed++) {
        Sample sample = random_sample(seed);
        assert_ok(job, check_sample(job, &sample));
    }
}
END_TEST

TEST(cells_survive_every_fault)
{
    Sample sample = random_sample(6);
    assert_survives_every_fault(check_sample, &sample);
}
END_TEST

static Status note_length(Job *job, void *lengths, Point start, int64_t length, uint8_t state)
{
    (void)job;
    (void)start;
    ((int64_t *)lengths)[state] = length;
    return STATUS_OK;
}

static Status span_the_plane(Job *job, Parts *parts)
{
    int64_t lengths[4] = {0};
    Wide counts[STATES_MAX];
    TRY(state_builder_create(job, &parts->builder));
    TRY(state_builder_add(job, parts->builder, (Point){-COORDINATE_MAX, 7}, COORDINATE_MAX, 1));
    TRY(state_builder_add(job, parts->builder, (Point){0, 7}, 1, 2));
    TRY(state_builder_add(job, parts->builder, (Point){1, 7}, COORDINATE_MAX, 3));
    TRY(state_builder_finish(job, parts->builder, &parts->cells));
    TRY(state_cells_visit_runs(job, &parts->cells, WHOLE_PLANE, note_length, lengths));
    TRY(state_cells_census(job, &parts->cells, WHOLE_PLANE, counts));
    ck_assert(lengths[1] == COORDINATE_MAX && lengths[2] == 1 && lengths[3] == COORDINATE_MAX &&
              counts[1] == COORDINATE_MAX && counts[2] == 1 && counts[3] == COORDINATE_MAX);
    return STATUS_OK;
}

static Status check_vast_runs(Job *job, const void *argument)
{
    (void)argument;
    job->poll_interval = MAX(job->poll_interval, 1000);
    Parts parts = {0};
    Status status = span_the_plane(job, &parts);
    state_builder_free(job, parts.builder);
    state_cells_free(job, &parts.cells);
    return status;
}

TEST(vast_runs_are_never_walked)
{
    assert_survives_every_fault(check_vast_runs, NULL);
}
END_TEST

TEST_EACH(a_cell_with_two_states_is_refused, 4)
{
    Job *job = test_job();
    StateBuilder *builder = NULL;
    StateCells cells;
    assert_ok(job, state_builder_create(job, &builder));
    assert_ok(job, state_builder_add(job, builder, (Point){5, -2}, _i % 2 ? 100000 : 1, 1));
    Status status = state_builder_add(job, builder, (Point){5, -2}, _i / 2 ? 100000 : 1, 2);
    assert_status(job, status ? status : state_builder_finish(job, builder, &cells),
                  STATUS_INVALID);
    assert_detail_has(job, "(5, -2) is given two states, 1 and 2");
    state_builder_free(job, builder);
}
END_TEST

TEST(a_lone_leaf_lies_about_the_origin)
{
    Job *job = test_job();
    Tree *tree = NULL;
    NodeId root = EMPTY_NODE;
    StateLeaf leaf = {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {13, 14, 15, 16}}}, got = {0};
    StateCells cells;
    assert_ok(job, tree_create(job, &tree));
    assert_ok(job, state_leaf(job, tree, &leaf, &root));
    assert_ok(job, state_cells_from_tree(job, tree, root, STATE_LEAF_LEVEL, &cells));
    assert_ok(job, state_cells_paint(job, &cells, (Rect){-2, -1, 4, 4}, (uint8_t *)&got, 4));
    ck_assert_mem_eq(&got, &leaf, sizeof leaf);
    state_cells_free(job, &cells);
}
END_TEST
