/*
 * The period of a collection of oscillators, which may be far too long to wait for.
 *
 * A short run shows the envelope: the cells that ever live. An island is a part of it that shares
 * no neighbour with the rest. Each is then run alone, on a board of its own, until it repeats. If
 * even their full envelopes share no neighbour, they never act on each other, and the pattern's
 * period is the least common multiple of theirs.
 *
 * The boards go straight to the dense engine, and not through run.h, because their words are read
 * after every generation, and a Run may hold its cells in any form.
 */
#include "core/life/analysis/period.h"
#include "core/life/engine/dense.h"

#include <string.h>

/* One board, run until it repeats */

/* A board that stands for a piece of the plane. The caller fills in `start` and zeroes the rest. */
typedef struct {
    BitGrid start;
    BitGrid envelope;    /* Every cell that has lived. */
    int64_t generations; /* How many were run. */
    bool has_escaped;    /* A cell reached the edge, past which the board is not the plane. */
    int64_t period;      /* The least, or 0. */
    int64_t lifespan;
    BitGrid now, earlier;
} BoardCycle;

enum { EDGE_CHECK_INTERVAL = 32 };

static void board_cycle_free(Job *job, BoardCycle *cycle)
{
    bitgrid_free(job, &cycle->start);
    bitgrid_free(job, &cycle->envelope);
    bitgrid_free(job, &cycle->now);
    bitgrid_free(job, &cycle->earlier);
    *cycle = (BoardCycle){0};
}

static void assign(BitGrid *to, const BitGrid *from)
{
    memcpy(to->words, from->words, bitgrid_word_count(from) * sizeof *from->words);
}

static void add_to_envelope(uint64_t *restrict envelope, const uint64_t *restrict now, size_t words)
{
    for (size_t i = 0; i < words; i++)
        envelope[i] |= now[i];
}

static Status check_edge(Job *job, BoardCycle *cycle)
{
    const BitGrid *envelope = &cycle->envelope;
    Rect bounds, inside = {1, 1, (int64_t)envelope->width - 2, (int64_t)envelope->height - 2};
    TRY(bitgrid_bounds(job, envelope, &bounds));
    cycle->has_escaped = !rect_contains(inside, bounds);
    return STATUS_OK;
}

/*
 * Brent's cycle detection. Most oscillators are in their cycle from the start, so each generation
 * is compared with the start too.
 */
static Status find_period(Job *job, const Kernel *kernel, int64_t generations, BoardCycle *cycle)
{
    for (int64_t earlier = 0; cycle->generations < generations && !cycle->has_escaped;) {
        TRY(dense_advance(job, kernel, &cycle->now, TOPOLOGY_BOUNDED, 1));
        int64_t now = ++cycle->generations;
        add_to_envelope(cycle->envelope.words, cycle->now.words, bitgrid_word_count(&cycle->now));
        if (bitgrid_equals(&cycle->now, &cycle->start))
            cycle->period = now;
        else if (bitgrid_equals(&cycle->now, &cycle->earlier))
            cycle->period = now - earlier;
        if (cycle->period > 0)
            break;
        if (now >= 2 * earlier) {
            assign(&cycle->earlier, &cycle->now);
            earlier = now;
        }
        if (now % EDGE_CHECK_INTERVAL == 0)
            TRY(check_edge(job, cycle));
        TRY(job_poll(job, bitgrid_word_count(&cycle->now)));
    }
    return check_edge(job, cycle);
}

/* Two boards a period apart first agree at the lifespan. */
static Status find_lifespan(Job *job, const Kernel *kernel, BoardCycle *cycle)
{
    assign(&cycle->earlier, &cycle->start);
    assign(&cycle->now, &cycle->start);
    TRY(dense_advance(job, kernel, &cycle->now, TOPOLOGY_BOUNDED, (uint64_t)cycle->period));
    for (; !bitgrid_equals(&cycle->now, &cycle->earlier); cycle->lifespan++) {
        TRY(dense_advance(job, kernel, &cycle->now, TOPOLOGY_BOUNDED, 1));
        TRY(dense_advance(job, kernel, &cycle->earlier, TOPOLOGY_BOUNDED, 1));
    }
    return STATUS_OK;
}

/* Looks for a repetition within so many generations, under a rule without B0. */
static Status board_cycle_find(Job *job, const Kernel *kernel, int64_t generations,
                               BoardCycle *cycle)
{
    TRY(bitgrid_copy(job, &cycle->start, &cycle->envelope));
    TRY(bitgrid_copy(job, &cycle->start, &cycle->now));
    TRY(bitgrid_copy(job, &cycle->start, &cycle->earlier));
    TRY(find_period(job, kernel, generations, cycle));
    if (cycle->has_escaped)
        cycle->period = 0;
    bool began_late = cycle->period > 0 && cycle->period < cycle->generations;
    return began_late ? find_lifespan(job, kernel, cycle) : STATUS_OK;
}

/* Islands */

enum {
    FIRST_RUN = 512,
    LAST_RUN = 4096, /* For gliders that take long to get from one part to another. */
    MARGIN = 24,     /* Around a board, for cells that the short run did not reach. */
    AREA_PER_CELL = 256,
    AREA_MAX = 1 << 25,
    ENVELOPE_MAX = 1 << 20,
    WORK_PER_CELL = 30,
    NOTED_CELLS_MAX = 20000000, /* For the neighbourhoods of all the islands together. */
};

/* The most words of boards that are stepped in all: about a second's work. */
#define EFFORT INT64_C(300000000)

typedef struct {
    Job *job;
    Kernel kernel;
    const Rule *rule;
    int64_t horizon, effort, noted_cells;
    bool has_islands;
    /* All places are counted from the corner of the whole pattern's board. */
    CellList cells; /* A cell's group is its island. */
    CellList envelope;
    Groups islands;   /* Of the envelope's cells. */
    Rect *bounds;     /* Of each island's envelope, by its first cell. */
    BitGrid taken;    /* The full envelopes of the islands that are done. */
    BoardCycle board; /* The whole pattern's, and then each island's in turn. */
} IslandSearch;

static Status list_board(Job *job, const BitGrid *board, Point corner, CellList *list)
{
    Cells borrowed = cells_of_board(*board, corner);
    list->count = 0;
    return cell_list_collect(job, list, &borrowed);
}

/* Splits the envelope into islands, and sorts the pattern's cells by island. */
static Status find_islands(IslandSearch *search)
{
    Job *job = search->job;
    TRY(list_board(job, &search->board.start, (Point){0}, &search->cells));
    TRY(list_board(job, &search->board.envelope, (Point){0}, &search->envelope));
    TRY(groups_init(job, &search->islands, search->envelope.count));
    TRY(cell_span_join_near(job, cell_list_span(&search->envelope), &search->islands));
    search->bounds = job_alloc_zeroed(job, search->envelope.count, sizeof *search->bounds);
    if (!search->bounds)
        return STATUS_NO_MEMORY;

    LiveCell *cell = search->cells.cells, *end = cell + search->cells.count;
    for (size_t i = 0; i < search->envelope.count; i++) {
        LiveCell place = search->envelope.cells[i];
        size_t island = groups_find(&search->islands, i);
        search->bounds[island] = rect_union(search->bounds[island], (Rect){place.x, place.y, 1, 1});
        if (cell < end && cell->x == place.x && cell->y == place.y)
            cell++->group = island;
        TRY(job_poll(job, WORK_PER_CELL));
    }
    return cell_list_sort_by_group(job, &search->cells);
}

static bool is_near_taken(const BitGrid *taken, LiveCell cell)
{
    if (cell.x < NEAR_DISTANCE || cell.y < NEAR_DISTANCE ||
        cell.x + NEAR_DISTANCE >= (int64_t)taken->width ||
        cell.y + NEAR_DISTANCE >= (int64_t)taken->height)
        return true;
    bool is_near = false;
    for (int64_t y = cell.y - NEAR_DISTANCE; y <= cell.y + NEAR_DISTANCE; y++)
        for (int64_t x = cell.x - NEAR_DISTANCE; x <= cell.x + NEAR_DISTANCE; x++)
            is_near |= bitgrid_get(taken, (size_t)x, (size_t)y);
    return is_near;
}

/* Adds the island's full envelope to `taken`, unless it comes near one that is there. */
static Status take_envelope(IslandSearch *search, Point corner, bool *is_apart)
{
    CellList *list = &search->envelope;
    TRY(list_board(search->job, &search->board.envelope, corner, list));
    *is_apart = true;
    for (size_t i = 0; i < list->count && *is_apart; i++) {
        *is_apart = !is_near_taken(&search->taken, list->cells[i]);
        TRY(job_poll(search->job, WORK_PER_CELL));
    }
    for (size_t i = 0; i < list->count && *is_apart; i++)
        bitgrid_set(&search->taken, (size_t)list->cells[i].x, (size_t)list->cells[i].y);
    return STATUS_OK;
}

/* The least common multiple, or 0 if it is too large to hold. */
static Wide common_multiple(Wide period, int64_t other)
{
    const Wide limit = (Wide)INT64_MAX << 63;
    int64_t factor = other / common_divisor(other, (int64_t)(period % other));
    return period <= limit / factor ? period * factor : 0;
}

/* Runs the island for one more period. A large collection soon leaves only one rule, and is done.
 */
static Status note_neighborhoods(IslandSearch *search, IslandCycle *cycle)
{
    RuleRange range = rule_range_of(&cycle->neighborhoods, search->rule);
    if (memcmp(range.min.table, range.max.table, sizeof range.min.table) == 0)
        return STATUS_OK;
    BoardCycle *board = &search->board;
    CellList *list = &search->envelope;
    for (int64_t age = 0; age < board->period && cycle->has_neighborhoods; age++) {
        TRY(list_board(search->job, &board->now, (Point){0}, list));
        TRY(neighborhoods_add(search->job, &cycle->neighborhoods, cell_list_span(list), NULL));
        TRY(dense_advance(search->job, &search->kernel, &board->now, TOPOLOGY_BOUNDED, 1));
        search->noted_cells += (int64_t)(list->count + bitgrid_word_count(&board->now) / 8);
        cycle->has_neighborhoods = search->noted_cells <= NOTED_CELLS_MAX;
    }
    return STATUS_OK;
}

/*
 * Runs one island alone, and folds its period into the cycle's. That becomes 0 if the island does
 * not repeat in time, or comes near another.
 */
static Status add_island(IslandSearch *search, CellSpan cells, IslandCycle *cycle)
{
    Job *job = search->job;
    Rect place = rect_with_margin(search->bounds[cells.cells->group], MARGIN);
    BoardCycle *board = &search->board;
    board_cycle_free(job, board);
    TRY(bitgrid_init(job, &board->start, (size_t)place.width, (size_t)place.height));
    for (size_t i = 0; i < cells.count; i++)
        bitgrid_set(&board->start, (size_t)(cells.cells[i].x - place.x),
                    (size_t)(cells.cells[i].y - place.y));

    /* Brent's method needs up to three times the larger of lifespan and period. */
    int64_t words = (int64_t)bitgrid_word_count(&board->start);
    TRY(board_cycle_find(job, &search->kernel, MIN(3 * search->horizon, search->effort / words),
                         board));
    search->effort -= board->generations * words;

    bool is_apart = false;
    if (board->period > 0 && MAX(board->period, board->lifespan) <= search->horizon)
        TRY(take_envelope(search, (Point){place.x, place.y}, &is_apart));
    cycle->period = is_apart ? common_multiple(cycle->period, board->period) : 0;
    cycle->lifespan = MAX(cycle->lifespan, board->lifespan);
    cycle->longest_period = MAX(cycle->longest_period, board->period);
    return is_apart && cycle->has_neighborhoods ? note_neighborhoods(search, cycle) : STATUS_OK;
}

/* Such a pattern is left to recurrence_find(), which can use HashLife. */
static bool is_mostly_one_island(const CellList *cells)
{
    for (size_t start = 0, count = 0; start < cells->count; start += count) {
        count = cell_list_group_at(cells, start).count;
        if (count > cells->count - cells->count / 8)
            return true;
    }
    return false;
}

static Status find_cycle(IslandSearch *search, const Pattern *pattern, Rect place, int64_t run,
                         IslandCycle *cycle)
{
    Job *job = search->job;
    kernel_init(&search->kernel, &pattern->rule, job->simd);
    TRY(cells_to_board(job, &pattern->cells, place, &search->board.start));
    TRY(board_cycle_find(job, &search->kernel, run, &search->board));
    if (search->board.has_escaped)
        return STATUS_OK;
    uint64_t envelope = 0;
    TRY(bitgrid_count(job, &search->board.envelope, &envelope));
    if (envelope > ENVELOPE_MAX)
        return STATUS_OK;
    TRY(find_islands(search));
    if (is_mostly_one_island(&search->cells))
        return STATUS_OK;

    TRY(bitgrid_init(job, &search->taken, (size_t)place.width, (size_t)place.height));
    search->has_islands = true;
    *cycle = (IslandCycle){.period = 1, .has_neighborhoods = rule_is_isotropic(search->rule)};
    search->noted_cells = 0;
    for (size_t start = 0; start < search->cells.count && cycle->period > 0;) {
        CellSpan island = cell_list_group_at(&search->cells, start);
        TRY(add_island(search, island, cycle));
        start += island.count;
    }
    return STATUS_OK;
}

static void clear(IslandSearch *search)
{
    Job *job = search->job;
    cell_list_free(job, &search->cells);
    cell_list_free(job, &search->envelope);
    groups_free(job, &search->islands);
    job_free(job, search->bounds);
    search->bounds = NULL;
    bitgrid_free(job, &search->taken);
    board_cycle_free(job, &search->board);
}

Status islands_find_cycle(Job *job, const Pattern *pattern, int64_t horizon, IslandCycle *cycle)
{
    *cycle = (IslandCycle){0};
    Wide population = 0;
    Rect bounds;
    TRY(cells_population(job, &pattern->cells, &population));
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    if (pattern->surface.topology != TOPOLOGY_INFINITE || population == 0 ||
        population > ENVELOPE_MAX ||
        (Wide)bounds.width * bounds.height > MIN(AREA_PER_CELL * population, AREA_MAX) ||
        !rect_contains(WHOLE_PLANE, rect_with_margin(bounds, MARGIN)))
        return STATUS_OK;

    IslandSearch search = {
        .job = job, .rule = &pattern->rule, .horizon = horizon, .effort = EFFORT};
    Status status =
        find_cycle(&search, pattern, rect_with_margin(bounds, MARGIN), FIRST_RUN, cycle);
    bool may_do_better = search.has_islands && search.effort > 0 &&
                         bounds.width * bounds.height / 64 * LAST_RUN < EFFORT;
    clear(&search);
    if (status == STATUS_OK && cycle->period == 0 && may_do_better)
        status = find_cycle(&search, pattern, rect_with_margin(bounds, MARGIN), LAST_RUN, cycle);
    clear(&search);
    return status;
}
