#include "core/life/analysis/islands.h"

#include "core/life/analysis/board_cycle.h"
#include "core/life/analysis/clusters.h"

enum {
    FIRST_RUN = 512,
    LAST_RUN = 4096, /* For gliders that take long to get from one part to another. */
    MARGIN = 24,     /* Around a board, for what the short run did not show. */
    AREA_PER_CELL = 256,
    AREA_MAX = 1 << 25,
    ENVELOPE_MAX = 1 << 20,
    NEAR = 2,
    WORK_PER_CELL = 30,
};

/* Words stepped, in all. A second's worth. */
#define EFFORT INT64_C(300000000)

typedef struct {
    Job *job;
    Kernel kernel;
    int64_t horizon, effort;
    bool has_islands;
    /* All places are counted from the corner of the whole's board. */
    CellList cells; /* A cell's group is its island. */
    CellList envelope;
    Groups islands;   /* Of the envelope's cells. */
    Rect *bounds;     /* Of each island's envelope, by its first cell. */
    BitGrid taken;    /* The full envelopes of the islands that are done. */
    BoardCycle board; /* The whole's, and then each island's in turn. */
} IslandSearch;

static Status list_board(Job *job, const BitGrid *board, Point corner, CellList *list)
{
    Cells borrowed = cells_of_board(*board, corner);
    list->count = 0;
    return cell_list_collect(job, list, &borrowed);
}

static Rect with_margin(Rect rect)
{
    return (Rect){rect.x - MARGIN, rect.y - MARGIN, rect.width + 2 * MARGIN,
                  rect.height + 2 * MARGIN};
}

/* Sorts the cells by island. */
static Status find_islands(IslandSearch *all)
{
    Job *job = all->job;
    TRY(list_board(job, &all->board.start, (Point){0}, &all->cells));
    TRY(list_board(job, &all->board.envelope, (Point){0}, &all->envelope));
    TRY(groups_init(job, &all->islands, all->envelope.count));
    TRY(clusters_join(job, cell_list_span(&all->envelope), &all->islands));
    all->bounds = job_alloc_zeroed(job, all->envelope.count, sizeof *all->bounds);
    if (!all->bounds)
        return STATUS_NO_MEMORY;

    LiveCell *cell = all->cells.cells, *end = cell + all->cells.count;
    for (size_t i = 0; i < all->envelope.count; i++) {
        LiveCell place = all->envelope.cells[i];
        size_t island = groups_find(&all->islands, i);
        all->bounds[island] = rect_union(all->bounds[island], (Rect){place.x, place.y, 1, 1});
        if (cell < end && cell->x == place.x && cell->y == place.y)
            cell++->group = island;
        TRY(job_poll(job, WORK_PER_CELL));
    }
    return cell_list_sort_by_group(job, &all->cells);
}

static bool is_near_taken(const BitGrid *taken, LiveCell cell)
{
    if (cell.x < NEAR || cell.y < NEAR || cell.x + NEAR >= (int64_t)taken->width ||
        cell.y + NEAR >= (int64_t)taken->height)
        return true;
    bool is_near = false;
    for (int64_t y = cell.y - NEAR; y <= cell.y + NEAR; y++)
        for (int64_t x = cell.x - NEAR; x <= cell.x + NEAR; x++)
            is_near |= bitgrid_get(taken, (size_t)x, (size_t)y);
    return is_near;
}

static Status take_envelope(IslandSearch *all, Point corner, bool *is_apart)
{
    CellList *list = &all->envelope;
    TRY(list_board(all->job, &all->board.envelope, corner, list));
    *is_apart = true;
    for (size_t i = 0; i < list->count && *is_apart; i++) {
        *is_apart = !is_near_taken(&all->taken, list->cells[i]);
        TRY(job_poll(all->job, WORK_PER_CELL));
    }
    for (size_t i = 0; i < list->count && *is_apart; i++)
        bitgrid_set(&all->taken, (size_t)list->cells[i].x, (size_t)list->cells[i].y);
    return STATUS_OK;
}

/* 0 if it is too large to hold. */
static Wide common_multiple(Wide period, int64_t other)
{
    const Wide limit = (Wide)INT64_MAX << 63;
    int64_t factor = other / common_divisor(other, (int64_t)(period % other));
    return period <= limit / factor ? period * factor : 0;
}

/* Sets the period to 0 unless the island repeats, apart from the others. */
static Status add_island(IslandSearch *all, CellSpan cells, IslandCycle *cycle)
{
    Job *job = all->job;
    Rect place = with_margin(all->bounds[cells.cells->group]);
    BoardCycle *board = &all->board;
    board_cycle_free(job, board);
    TRY(bitgrid_init(job, &board->start, (size_t)place.width, (size_t)place.height));
    for (size_t i = 0; i < cells.count; i++)
        bitgrid_set(&board->start, (size_t)(cells.cells[i].x - place.x),
                    (size_t)(cells.cells[i].y - place.y));

    /* Brent's method needs up to three times the larger of lifespan and period. */
    int64_t words = (int64_t)(board->start.stride * board->start.height);
    TRY(board_cycle_find(job, &all->kernel, MIN(3 * all->horizon, all->effort / words), board));
    all->effort -= board->generations * words;

    bool is_apart = false;
    if (board->period > 0 && MAX(board->period, board->lifespan) <= all->horizon)
        TRY(take_envelope(all, (Point){place.x, place.y}, &is_apart));
    cycle->period = is_apart ? common_multiple(cycle->period, board->period) : 0;
    cycle->lifespan = MAX(cycle->lifespan, board->lifespan);
    cycle->longest_period = MAX(cycle->longest_period, board->period);
    return STATUS_OK;
}

static CellSpan island_from(const CellList *cells, size_t start)
{
    size_t end = start;
    while (end < cells->count && cells->cells[end].group == cells->cells[start].group)
        end++;
    return (CellSpan){cells->cells + start, end - start};
}

/* Then recurrence would do as well, and HashLife far better. */
static bool is_mostly_one_island(const CellList *cells)
{
    for (size_t start = 0, count = 0; start < cells->count; start += count) {
        count = island_from(cells, start).count;
        if (count > cells->count - cells->count / 8)
            return true;
    }
    return false;
}

static Status find_cycle(IslandSearch *all, const Pattern *pattern, Rect place, int64_t run,
                         IslandCycle *cycle)
{
    Job *job = all->job;
    kernel_init(&all->kernel, &pattern->rule, job->simd);
    TRY(cells_to_board(job, &pattern->cells, place, &all->board.start));
    TRY(board_cycle_find(job, &all->kernel, run, &all->board));
    if (all->board.has_escaped)
        return STATUS_OK;
    uint64_t envelope = 0;
    TRY(bitgrid_count(job, &all->board.envelope, &envelope));
    if (envelope > ENVELOPE_MAX)
        return STATUS_OK;
    TRY(find_islands(all));
    if (is_mostly_one_island(&all->cells))
        return STATUS_OK;

    TRY(bitgrid_init(job, &all->taken, (size_t)place.width, (size_t)place.height));
    all->has_islands = true;
    *cycle = (IslandCycle){.period = 1};
    for (size_t start = 0; start < all->cells.count && cycle->period > 0;) {
        CellSpan island = island_from(&all->cells, start);
        TRY(add_island(all, island, cycle));
        start += island.count;
    }
    return STATUS_OK;
}

static void clear(IslandSearch *all)
{
    Job *job = all->job;
    cell_list_free(job, &all->cells);
    cell_list_free(job, &all->envelope);
    groups_free(job, &all->islands);
    job_free(job, all->bounds);
    all->bounds = NULL;
    bitgrid_free(job, &all->taken);
    board_cycle_free(job, &all->board);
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
        !rect_contains(WHOLE_PLANE, with_margin(bounds)))
        return STATUS_OK;

    IslandSearch all = {.job = job, .horizon = horizon, .effort = EFFORT};
    Status status = find_cycle(&all, pattern, with_margin(bounds), FIRST_RUN, cycle);
    bool may_do_better =
        all.has_islands && all.effort > 0 && bounds.width * bounds.height / 64 * LAST_RUN < EFFORT;
    clear(&all);
    if (status == STATUS_OK && cycle->period == 0 && may_do_better)
        status = find_cycle(&all, pattern, with_margin(bounds), LAST_RUN, cycle);
    clear(&all);
    return status;
}
