#include "core/life/analysis/cell_list.h"

#include "core/base/sort.h"

enum { WORK_PER_CELL = 5, CELLS_A_POLL = 4096 };

void cell_list_free(Job *job, CellList *list)
{
    job_free(job, list->cells);
    *list = (CellList){0};
}

Status cell_list_reserve(Job *job, CellList *list, size_t count)
{
    LiveCell *cells =
        job_grow(job, list->cells, &list->capacity, list->count + count, sizeof *cells);
    if (!cells)
        return STATUS_NO_MEMORY;
    list->cells = cells;
    return STATUS_OK;
}

Status cell_list_append(Job *job, CellList *list, CellSpan span, Point offset)
{
    TRY(cell_list_reserve(job, list, span.count));
    for (size_t done = 0; done < span.count; done += CELLS_A_POLL) {
        size_t count = MIN(span.count - done, (size_t)CELLS_A_POLL);
        const LiveCell *from = span.cells + done;
        LiveCell *to = list->cells + list->count;
        for (size_t i = 0; i < count; i++)
            to[i] = (LiveCell){from[i].x + offset.x, from[i].y + offset.y, from[i].group};
        list->count += count;
        TRY(job_poll(job, WORK_PER_CELL * count));
    }
    return STATUS_OK;
}

Status cell_list_merge(Job *job, CellList *list, CellSpan span)
{
    TRY(cell_list_reserve(job, list, span.count));
    LiveCell *cells = list->cells;
    size_t own = list->count;
    list->count += span.count;
    for (size_t left = span.count; left > 0; left--) {
        LiveCell last = span.cells[left - 1];
        for (; own > 0 && !cell_is_before(&cells[own - 1], last.x, last.y); own--)
            cells[own - 1 + left] = cells[own - 1];
        cells[own + left - 1] = last;
    }
    return job_poll(job, WORK_PER_CELL * list->count);
}

static Status collect_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    CellList *list = context;
    TRY(cell_list_reserve(job, list, (size_t)length));
    for (int64_t i = 0; i < length; i++, list->count++) {
        list->cells[list->count] = (LiveCell){start.x + i, start.y, list->count};
        TRY(job_poll(job, WORK_PER_CELL));
    }
    return STATUS_OK;
}

Status cell_list_collect(Job *job, CellList *list, const Cells *cells)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    return cells_visit_runs(job, cells, bounds, collect_run, list);
}

Status cell_span_to_cells(Job *job, CellSpan span, Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = STATUS_OK;
    for (size_t i = 0; i < span.count && status == STATUS_OK; i++)
        status = cells_builder_add(job, builder, (Point){span.cells[i].x, span.cells[i].y}, 1, 1);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

static bool is_read_before(const void *first, const void *second)
{
    const LiveCell *b = second;
    return cell_is_before(first, b->x, b->y);
}

Status cell_list_sort(Job *job, CellList *list)
{
    return sort(job, list->cells, list->count, sizeof *list->cells, is_read_before);
}

static bool in_earlier_group(const void *a, const void *b)
{
    return ((const LiveCell *)a)->group < ((const LiveCell *)b)->group;
}

Status cell_list_sort_by_group(Job *job, CellList *list)
{
    return sort(job, list->cells, list->count, sizeof *list->cells, in_earlier_group);
}

CellSpan cell_list_group_at(const CellList *list, size_t start)
{
    size_t end = start;
    while (end < list->count && list->cells[end].group == list->cells[start].group)
        end++;
    return (CellSpan){list->cells + start, end - start};
}

Rect cell_span_bounds(CellSpan span)
{
    if (!span.count)
        return (Rect){0};
    int64_t left = INT64_MAX, right = INT64_MIN;
    for (size_t i = 0; i < span.count; i++) {
        left = MIN(left, span.cells[i].x);
        right = MAX(right, span.cells[i].x);
    }
    int64_t top = span.cells[0].y, bottom = span.cells[span.count - 1].y;
    return (Rect){left, top, right - left + 1, bottom - top + 1};
}

/* Each cell is written as its offset from the cell before, which usually fits two bytes. */
Status cell_span_write_shape(Job *job, CellSpan span, Buffer *key)
{
    key->length = 0;
    for (size_t i = 0; i < span.count; i++) {
        LiveCell last = span.cells[i > 0 ? i - 1 : 0];
        Point step = {span.cells[i].x - last.x, span.cells[i].y - last.y};
        bool is_short = step.x >= INT8_MIN && step.x <= INT8_MAX && step.y <= INT8_MAX;
        int8_t bytes[] = {(int8_t)(is_short ? step.x : 0), (int8_t)(is_short ? step.y : -1)};
        TRY(buffer_append(job, key, bytes, sizeof bytes));
        if (!is_short)
            TRY(buffer_append(job, key, &step, sizeof step));
    }
    return job_poll(job, WORK_PER_CELL * span.count);
}

bool cell_span_same_shape(CellSpan from, CellSpan to, Point *offset)
{
    *offset = (Point){0};
    if (from.count && to.count)
        *offset = (Point){to.cells[0].x - from.cells[0].x, to.cells[0].y - from.cells[0].y};
    return cell_span_equals(from, to, *offset);
}

bool cell_span_equals(CellSpan from, CellSpan to, Point offset)
{
    if (from.count != to.count)
        return false;
    for (size_t i = 0; i < from.count; i++)
        if ((Wide)from.cells[i].x + offset.x != to.cells[i].x ||
            (Wide)from.cells[i].y + offset.y != to.cells[i].y)
            return false;
    return true;
}

/* Groups */

Status groups_init(Job *job, Groups *groups, size_t count)
{
    groups->parents = job_alloc(job, count, sizeof *groups->parents);
    if (!groups->parents)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        groups->parents[i] = i;
        TRY(job_poll(job, 4));
    }
    return STATUS_OK;
}

void groups_free(Job *job, Groups *groups)
{
    job_free(job, groups->parents);
    groups->parents = NULL;
}

/* Moves *next on to the first cell that is not before (x, y), which must exist. */
static void skip_to(const LiveCell *cells, size_t *next, int64_t x, int64_t y)
{
    while (cell_is_before(&cells[*next], x, y))
        ++*next;
}

/* It takes each chain of near cells in a row at once, and joins it to the rows above. */
Status cell_span_join_near(Job *job, CellSpan span, Groups *groups)
{
    const LiveCell *cells = span.cells;
    size_t first_near[NEAR_DISTANCE] = {0}; /* In each row above. */
    for (size_t first = 0, end = 1; first < span.count; first = end++) {
        int64_t y = cells[first].y;
        for (; end < span.count && cells[end].y == y &&
               cells[end].x - cells[end - 1].x <= NEAR_DISTANCE;
             end++)
            groups_join(groups, first, end);
        for (int up = 1; up <= NEAR_DISTANCE; up++) {
            skip_to(cells, &first_near[up - 1], cells[first].x - NEAR_DISTANCE, y - up);
            for (size_t other = first_near[up - 1];
                 cell_is_before(&cells[other], cells[end - 1].x + NEAR_DISTANCE + 1, y - up);
                 other++)
                groups_join(groups, other, first);
        }
        TRY(job_poll(job, (end - first) * 4 * WORK_PER_CELL));
    }
    return STATUS_OK;
}

/*
 * The stepper
 *
 * Each row is stepped from the cells of three rows. Those are read into words, a window of 64
 * columns at a time, so that the neighbourhoods come from shifts and empty stretches cost nothing.
 */

enum {
    ROWS = 3,
    WINDOW_WIDTH = 64,
    WORK_PER_STEPPED_CELL = 15,
};

/* The unread cells of the row that is being stepped, and of the rows above and below it. */
typedef struct {
    const LiveCell *next[ROWS], *end[ROWS];
} RowCursors;

/* 64 columns of those rows as bits. As in a neighbourhood, a higher bit lies further west. */
typedef struct {
    int64_t east; /* The column of bit 0. */
    uint64_t bits[ROWS];
    size_t groups[ROWS][WINDOW_WIDTH]; /* Set only for live cells. */
    bool is_mixed;                     /* If false, every cell is in `first_group`. */
    size_t first_group;
} RowWindow;

void stepper_init(Stepper *stepper, Job *job, const Rule *rule, int64_t effort)
{
    *stepper = (Stepper){.job = job, .rule = rule, .effort = effort};
    /*
     * Each neighbourhood passes its bit on to those with one more live cell. The six low bits of a
     * neighbourhood choose its place in a word, and the others choose the word.
     */
    static const uint64_t places_without[] = {0x5555555555555555, 0x3333333333333333,
                                              0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                              0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (unsigned word = 0; word < COUNT_OF(stepper->may_give_life); word++) {
        uint64_t bits = rule->table[word];
        for (unsigned cell = 0; cell < COUNT_OF(places_without); cell++)
            bits |= (bits & places_without[cell]) << (1U << cell);
        for (unsigned left = word; left; left &= left - 1)
            bits |= stepper->may_give_life[word - (left & -left)];
        stepper->may_give_life[word] = bits;
    }
}

static bool may_give_life(const Stepper *stepper, unsigned neighborhood)
{
    return stepper->may_give_life[neighborhood / 64] >> neighborhood % 64 & 1;
}

/* Reads a window that starts two columns before the next cell. Returns false if there is none. */
static bool read_window(RowCursors *rows, int64_t west_limit, RowWindow *window)
{
    const LiveCell *first = NULL;
    for (int row = 0; row < ROWS; row++)
        if (rows->next[row] < rows->end[row] && (!first || rows->next[row]->x < first->x))
            first = rows->next[row];
    if (!first)
        return false;
    window->east = MAX(first->x - 2, west_limit) + WINDOW_WIDTH - 1;
    window->first_group = first->group;
    window->is_mixed = false;
    for (int row = 0; row < ROWS; row++) {
        uint64_t bits = 0;
        const LiveCell *cell = rows->next[row];
        for (; cell < rows->end[row] && cell->x <= window->east; cell++) {
            bits |= UINT64_C(1) << (window->east - cell->x);
            window->groups[row][window->east - cell->x] = cell->group;
            window->is_mixed |= cell->group != window->first_group;
        }
        window->bits[row] = bits;
        /* The last two columns belong to the next window as well. */
        rows->next[row] = cell - (bits & 1) - (bits >> 1 & 1);
    }
    return true;
}

/* The part of a neighbourhood that one group holds. */
typedef struct {
    size_t group;
    unsigned neighborhood;
} GroupShare;

/* Splits a neighbourhood by group, and returns the number of groups in it. */
static size_t split_by_group(const RowWindow *window, int column, unsigned neighborhood,
                             Groups *groups, GroupShare shares[ROWS * ROWS])
{
    size_t count = 0;
    do {
        int bit = __builtin_ctz(neighborhood);
        size_t group = groups_find(groups, window->groups[2 - bit / 3][column - 1 + bit % 3]),
               i = 0;
        while (i < count && shares[i].group != group)
            i++;
        if (i == count)
            shares[count++] = (GroupShare){group, 0};
        shares[i].neighborhood |= 1U << bit;
        neighborhood &= neighborhood - 1;
    } while (neighborhood);
    return count;
}

/*
 * Returns the group that a dead cell would be born into. The groups around it are joined unless
 * they would give the same outcome apart: no birth at all, or a birth from exactly one of them.
 */
static size_t trace_parents(Stepper *stepper, const RowWindow *window, int column,
                            unsigned neighborhood, Groups *groups)
{
    const Rule *rule = stepper->rule;
    GroupShare shares[ROWS * ROWS];
    size_t count = split_by_group(window, column, neighborhood, groups, shares);
    size_t parent = shares[0].group, lone_births = 0;
    for (size_t i = 0; i < count; i++) {
        if (rule_next(rule, shares[i].neighborhood)) {
            parent = shares[i].group;
            lone_births++;
        }
    }
    bool is_born = rule_next(rule, neighborhood), is_guess = !is_born && count > 2;
    if (lone_births == is_born || (is_guess && stepper->must_not_guess))
        return parent;
    stepper->has_guessed |= is_guess;
    for (size_t i = 0; i < count; i++)
        groups_join(groups, parent, shares[i].group);
    return parent;
}

/* Steps all but the two outer columns. Writes at most WINDOW_WIDTH cells, and returns their end. */
static LiveCell *step_window(Stepper *stepper, const RowWindow *window, int64_t y, Groups *groups,
                             LiveCell *out)
{
    const uint64_t *bits = window->bits;
    uint64_t live = bits[0] | bits[1] | bits[2];
    uint64_t columns = (live << 1 | live | live >> 1) & (UINT64_MAX >> 1) & ~UINT64_C(1);
    bool must_trace = groups && window->is_mixed;
    while (columns) {
        int column = WINDOW_WIDTH - 1 - __builtin_clzll(columns), east = column - 1;
        columns ^= UINT64_C(1) << column;
        unsigned neighborhood =
            (bits[0] >> east & 7) << 6 | (bits[1] >> east & 7) << 3 | (bits[2] >> east & 7);
        size_t group = window->first_group;
        if (must_trace && neighborhood & NEIGHBOR_SELF)
            group = groups_find(groups, window->groups[1][column]);
        else if (must_trace && may_give_life(stepper, neighborhood))
            group = trace_parents(stepper, window, column, neighborhood, groups);
        *out = (LiveCell){window->east - column, y, group};
        out += rule_next(stepper->rule, neighborhood);
    }
    return out;
}

static Status step_row(Stepper *stepper, RowCursors *rows, int64_t y, Groups *groups)
{
    CellList *out = &stepper->spare;
    RowWindow window;
    for (int64_t west = INT64_MIN; read_window(rows, west, &window); west = window.east - 1) {
        if (out->capacity - out->count < WINDOW_WIDTH)
            TRY(cell_list_reserve(stepper->job, out, WINDOW_WIDTH));
        LiveCell *end = step_window(stepper, &window, y, groups, out->cells + out->count);
        out->count = (size_t)(end - out->cells);
        TRY(job_poll(stepper->job, 10 * WORK_PER_STEPPED_CELL));
    }
    return STATUS_OK;
}

static Status step_rows(Stepper *stepper, CellSpan span, Groups *groups)
{
    const LiveCell *first = span.cells, *end = first + span.count;
    for (int64_t y = INT64_MIN; first < end; y++) {
        y = MAX(y, first->y - 1);
        RowCursors rows;
        const LiveCell *cell = first;
        for (int row = 0; row < ROWS; row++) {
            rows.next[row] = cell;
            while (cell < end && cell->y == y - 1 + row)
                cell++;
            rows.end[row] = cell;
        }
        TRY(step_row(stepper, &rows, y, groups));
        first = rows.end[0];
    }
    return STATUS_OK;
}

static Status join_touching(Job *job, CellSpan span, Groups *groups)
{
    const LiveCell *above = span.cells;
    for (const LiveCell *cell = span.cells; cell < span.cells + span.count; cell++) {
        while (above->y < cell->y - 1 || (above->y == cell->y - 1 && above->x < cell->x - 1))
            above++;
        for (const LiveCell *other = above; other->y < cell->y && other->x <= cell->x + 1; other++)
            groups_join(groups, other->group, cell->group);
        if (cell > span.cells && cell[-1].y == cell->y && cell[-1].x == cell->x - 1)
            groups_join(groups, cell[-1].group, cell->group);
        TRY(job_poll(job, WORK_PER_STEPPED_CELL));
    }
    return STATUS_OK;
}

Status stepper_advance(Stepper *stepper, CellList *list, Groups *groups)
{
    stepper->effort -= (int64_t)list->count + 1;
    if (!list->count)
        return job_poll(stepper->job, WORK_PER_STEPPED_CELL);
    if (groups)
        TRY(join_touching(stepper->job, cell_list_span(list), groups));
    stepper->spare.count = 0;
    TRY(step_rows(stepper, cell_list_span(list), groups));

    CellList old = *list;
    *list = stepper->spare;
    stepper->spare = old;
    return STATUS_OK;
}
