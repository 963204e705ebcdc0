#include "core/life/analysis/period.h"

#include "core/base/word.h"
#include "core/life/analysis/replay.h"

#include <string.h>

/* Shapes */

/*
 * A pattern's cells in a form that is quick to hash and to compare, wherever the pattern lies.
 * shape_take() keeps dense cells as a board and sparse ones as runs. The shape alone decides which,
 * so equal shapes have equal forms.
 */
typedef struct {
    Wide population;
    Rect bounds;
    BitGrid board;
    Buffer runs;
} Shape;

enum { COST_OF_A_CALL = 20000, COST_OF_A_WORD = 10, COST_OF_A_CELL = 100 };

static Wide board_cost(Rect bounds)
{
    return ((Wide)bounds.width + 63) / 64 * bounds.height * COST_OF_A_WORD;
}

static bool suits_a_board(Wide population, Rect bounds)
{
    return board_cost(bounds) / COST_OF_A_CELL <= population;
}

Wide shape_cost(Wide population, Rect bounds)
{
    return COST_OF_A_CALL +
           (suits_a_board(population, bounds) ? board_cost(bounds) : population * COST_OF_A_CELL);
}

/* A state other than 1 follows its run as a negative number, which no offset can be. */
static Status add_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    Shape *shape = context;
    int64_t run[] = {start.x - shape->bounds.x, start.y - shape->bounds.y, length, -state};
    return buffer_append(job, &shape->runs, run, (state == 1 ? 3 : 4) * sizeof *run);
}

static Status shape_measure(Job *job, const Cells *cells, Shape *shape)
{
    TRY(cells_population(job, cells, &shape->population));
    return cells_bounds(job, cells, &shape->bounds);
}

/* Lists the runs of cells that have been measured. Unlike a board, runs can hold any state. */
static Status shape_list_runs(Job *job, const Cells *cells, Shape *shape)
{
    shape->runs.length = 0;
    return cells_visit_runs(job, cells, shape->bounds, add_run, shape);
}

/*
 * For two states. Sets *cost to shape_cost(). If that is above `limit`, the shape is of no use.
 * Free the shape after a failure too.
 */
static Status shape_take(Job *job, const Cells *cells, Wide limit, Shape *shape, Wide *cost)
{
    *shape = (Shape){0};
    TRY(shape_measure(job, cells, shape));
    *cost = shape_cost(shape->population, shape->bounds);
    if (*cost > limit || shape->population == 0)
        return STATUS_OK;
    if (suits_a_board(shape->population, shape->bounds))
        return cells_to_board(job, cells, shape->bounds, &shape->board);
    return shape_list_runs(job, cells, shape);
}

static void shape_free(Job *job, Shape *shape)
{
    bitgrid_free(job, &shape->board);
    buffer_free(job, &shape->runs);
}

static Text content(const Shape *shape)
{
    const BitGrid *board = &shape->board;
    if (!board->words)
        return buffer_text(&shape->runs);
    return (Text){(const char *)board->words, bitgrid_word_count(board) * sizeof *board->words};
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    state = (state ^ state >> 32) * 0xBF58476D1CE4E5B9;
    return state ^ state >> 29;
}

/* `with_place` gives equal shapes in different places different hashes. */
static Status shape_hash(Job *job, const Shape *shape, bool with_place, uint64_t *hash)
{
    enum { BYTES_PER_POLL = 1 << 16 };
    Text bytes = content(shape);
    uint64_t state = mix(1, (uint64_t)shape->bounds.width);
    if (with_place)
        state = mix(mix(state, (uint64_t)shape->bounds.x), (uint64_t)shape->bounds.y);
    for (size_t start = 0; start < bytes.length; start += BYTES_PER_POLL) {
        size_t end = MIN(start + BYTES_PER_POLL, bytes.length);
        for (size_t i = start; i < end; i += sizeof(uint64_t))
            state = mix(state, load_word(bytes.bytes + i));
        TRY(job_poll(job, (end - start) / 4));
    }
    *hash = state;
    return STATUS_OK;
}

static bool shape_equals(const Shape *a, const Shape *b)
{
    Text first = content(a), second = content(b);
    return a->bounds.width == b->bounds.width && a->bounds.height == b->bounds.height &&
           !a->board.words == !b->board.words && first.length == second.length &&
           memcmp(first.bytes, second.bytes, first.length) == 0;
}

/*
 * Baby steps and giant steps
 *
 * The search hashes n generations in a row (the baby steps), and then only every nth (the giant
 * steps). One giant step lands less than n past the period, on a shape that a baby step has seen.
 * So periods up to n * n cost 2n hashes.
 */

static Status compare_shapes(Job *job, const Pattern *before, const Pattern *after, Shape shapes[2],
                             bool *recurs, Point *shift)
{
    Wide cost = 0, later_cost = 0;
    TRY(shape_take(job, &before->cells, INT64_MAX, &shapes[0], &cost));
    TRY(shape_take(job, &after->cells, cost, &shapes[1], &later_cost));
    Rect from = shapes[0].bounds, to = shapes[1].bounds;
    *shift = (Point){to.x - from.x, to.y - from.y};
    *recurs = cost <= INT64_MAX && cost == later_cost && shape_equals(&shapes[0], &shapes[1]) &&
              (before->surface.topology == TOPOLOGY_INFINITE || rect_equals(from, to));
    return STATUS_OK;
}

Status recurrence_check(Job *job, const Pattern *pattern, int64_t period, bool *recurs,
                        Point *shift)
{
    Pattern later;
    TRY(replay_copy(job, pattern, (uint64_t)period, &later));
    Shape shapes[2] = {0};
    Status status = compare_shapes(job, pattern, &later, shapes, recurs, shift);
    shape_free(job, &shapes[0]);
    shape_free(job, &shapes[1]);
    pattern_free(job, &later);
    return status;
}

/* Hashes the running pattern, unless that would take the effort below zero. */
static Status hash_running(Job *job, RecurrenceSearch *search, uint64_t *hash)
{
    Shape shape;
    Wide cost = 0;
    Status status = shape_take(job, &search->running->cells, search->effort, &shape, &cost);
    search->effort -= cost;
    if (status == STATUS_OK)
        status =
            shape_hash(job, &shape, search->running->surface.topology != TOPOLOGY_INFINITE, hash);
    shape_free(job, &shape);
    return status;
}

/*
 * The length of a giant step, which is also the number of baby steps. It is a power of two, which
 * suits HashLife, and leaves at least half of the affordable samples for the giant steps.
 */
static int64_t choose_stride(int64_t longest_period, Wide samples)
{
    int64_t stride = 1;
    while (stride < RECURRENCE_STRIDE_MAX && stride * stride < longest_period &&
           4 * stride <= samples)
        stride *= 2;
    return stride;
}

/* The generations between the first two samples that hash alike, or 0. */
static Status find_match(Job *job, RecurrenceSearch search, uint64_t *hashes, int64_t *period)
{
    Wide effort = search.effort;
    TRY(hash_running(job, &search, &hashes[0]));
    int64_t stride = choose_stride(search.longest_period, effort / (effort - search.effort));
    int64_t last_age = MIN(search.longest_period, stride * (stride + 1));

    for (int64_t age = 0, known = 1; age < last_age && search.effort > 0;) {
        int64_t step = known < stride ? 1 : MIN(stride, last_age - age);
        TRY(replay_advance_leading(job, search.run, search.running, (uint64_t)step));
        age += step;
        uint64_t hash = 0;
        TRY(hash_running(job, &search, &hash));
        for (int64_t earlier = known - 1; earlier >= 0 && search.effort >= 0; earlier--) {
            if (hashes[earlier] == hash) {
                *period = age - earlier;
                return STATUS_OK;
            }
        }
        if (known < stride)
            hashes[known++] = hash;
    }
    return STATUS_OK;
}

Status recurrence_find(Job *job, RecurrenceSearch search, Motion *motion)
{
    *motion = (Motion){0};
    uint64_t *hashes = job_alloc(job, RECURRENCE_STRIDE_MAX, sizeof *hashes);
    if (!hashes)
        return STATUS_NO_MEMORY;
    int64_t period = 0;
    Status status = find_match(job, search, hashes, &period);
    job_free(job, hashes);
    if (status != STATUS_OK || period == 0)
        return status;

    /* This also fails if the cycle began just after `start`. A later search will find it. */
    bool recurs = false;
    Point shift;
    TRY(recurrence_check(job, search.start, period, &recurs, &shift));
    if (recurs)
        *motion = (Motion){period, shift};
    return STATUS_OK;
}

/* Generation by generation */

/* Trees compare by their distinct nodes, but only where they lie alike. */
static Status compare_in_place(Job *job, const Cells *before, const Cells *after, Rect area,
                               bool *match)
{
    LeafFormat format = cells_format(before) == LEAF_BYTES ? LEAF_BYTES : cells_format(after);
    Cells first = {0}, second = {0};
    Status status = cells_crop_as(job, before, area, format, &first);
    if (status == STATUS_OK)
        status = cells_crop_as(job, after, area, format, &second);
    if (status == STATUS_OK)
        status = cells_equal(job, &first, &second, match);
    cells_free(job, &first);
    cells_free(job, &second);
    return status;
}

static Status compare_areas(Job *job, const Cells *before, const Cells *after, Shape shapes[2],
                            bool *match)
{
    TRY(cells_population_in(job, before, shapes[0].bounds, &shapes[0].population));
    TRY(cells_population_in(job, after, shapes[1].bounds, &shapes[1].population));
    *match = shapes[0].population == shapes[1].population;
    if (!*match || shapes[0].population == 0)
        return STATUS_OK;
    if (rect_equals(shapes[0].bounds, shapes[1].bounds))
        return compare_in_place(job, before, after, shapes[0].bounds, match);
    TRY(shape_list_runs(job, before, &shapes[0]));
    TRY(shape_list_runs(job, after, &shapes[1]));
    *match = shape_equals(&shapes[0], &shapes[1]);
    return STATUS_OK;
}

Status cells_match_in(Job *job, const Cells *before, const Cells *after, Rect area, Point shift,
                      bool *match)
{
    Shape shapes[] = {{.bounds = rect_moved(area, (Point){-shift.x, -shift.y})}, {.bounds = area}};
    Status status = compare_areas(job, before, after, shapes, match);
    shape_free(job, &shapes[0]);
    shape_free(job, &shapes[1]);
    return status;
}

typedef struct {
    Pattern running;
    Run *run;
    Shape first, latest;
} PeriodSearch;

static Status search_period(Job *job, PeriodSearch *search, uint64_t longest, Motion *motion)
{
    const Cells *cells = &search->running.cells;
    Shape *first = &search->first, *latest = &search->latest;
    bool on_plane = search->running.surface.topology == TOPOLOGY_INFINITE;
    bool background = pattern_background(&search->running);
    TRY(run_start(job, &search->running, ENGINE_AUTO, &search->run));
    TRY(shape_measure(job, cells, first));
    TRY(shape_list_runs(job, cells, first));
    for (uint64_t period = 1; period <= longest && first->population; period++) {
        TRY(run_advance(job, search->run, 1));
        TRY(shape_measure(job, cells, latest));
        TRY(job_poll(job, 1000));
        if (on_plane && latest->population > period_population_max(first->population))
            break;
        Point shift = {latest->bounds.x - first->bounds.x, latest->bounds.y - first->bounds.y};
        if (latest->population != first->population || (!on_plane && (shift.x || shift.y)) ||
            !rect_equals(latest->bounds, rect_moved(first->bounds, shift)))
            continue;
        TRY(shape_list_runs(job, cells, latest));
        if (shape_equals(first, latest) && pattern_background(&search->running) == background) {
            *motion = (Motion){(int64_t)period, shift};
            break;
        }
    }
    return STATUS_OK;
}

Status period_find(Job *job, const Pattern *pattern, uint64_t longest, Motion *motion)
{
    *motion = (Motion){0};
    PeriodSearch search = {.running = *pattern};
    TRY(cells_copy_as_tree(job, &pattern->cells, &search.running.cells));
    Status status = search_period(job, &search, longest, motion);
    run_free(job, search.run);
    pattern_free(job, &search.running);
    shape_free(job, &search.first);
    shape_free(job, &search.latest);
    return status;
}
