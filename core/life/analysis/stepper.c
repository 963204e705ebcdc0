#include "core/life/analysis/stepper.h"

enum {
    ROWS = 3,
    WEST_COLUMN = NEIGHBOR_NW | NEIGHBOR_W | NEIGHBOR_SW,
    WORK_PER_PLACE = 10,
};

/* A neighbourhood that slides east along three rows of the list. */
typedef struct {
    const LiveCell *next[ROWS], *end[ROWS]; /* The cells of each row that have yet to enter. */
    unsigned neighborhood;
} Window;

static unsigned east_bit(int row)
{
    return NEIGHBOR_NE >> 3 * row;
}

/* The first column that still holds a cell, or INT64_MAX. */
static int64_t next_column(const Window *window)
{
    int64_t x = INT64_MAX;
    for (int row = 0; row < ROWS; row++)
        if (window->next[row] < window->end[row])
            x = MIN(x, window->next[row]->x);
    return x;
}

static void slide(Window *window, int64_t entering_column)
{
    window->neighborhood = (window->neighborhood & ~WEST_COLUMN) << 1;
    for (int row = 0; row < ROWS; row++) {
        bool enters =
            window->next[row] < window->end[row] && window->next[row]->x == entering_column;
        window->neighborhood |= enters ? east_bit(row) : 0;
        window->next[row] += enters;
    }
}

/* The part of a neighbourhood that one group holds. */
typedef struct {
    size_t group;
    unsigned neighborhood;
} Share;

static size_t share_out(const Window *window, Groups *groups, Share shares[ROWS * ROWS])
{
    size_t count = 0;
    for (int row = 0; row < ROWS; row++) {
        const LiveCell *cell = window->next[row];
        for (unsigned left = window->neighborhood & 7 * east_bit(row); left; left &= left - 1) {
            size_t group = groups_find(groups, (--cell)->group), i = 0;
            while (i < count && shares[i].group != group)
                i++;
            if (i == count)
                shares[count++] = (Share){group, 0};
            shares[i].neighborhood |= left & -left;
        }
    }
    return count;
}

/* The group of the middle cell, if it lives on. Joins the groups if none alone explains its fate.
 */
static size_t trace_parents(const Window *window, const Rule *rule, Groups *groups)
{
    Share shares[ROWS * ROWS] = {0};
    size_t count = share_out(window, groups, shares);
    size_t parent = shares[0].group, lone_births = 0;
    for (size_t i = 0; i < count; i++) {
        if (rule_next(rule, shares[i].neighborhood)) {
            parent = shares[i].group;
            lone_births++;
        }
    }
    if (lone_births != rule_next(rule, window->neighborhood))
        for (size_t i = 0; i < count; i++)
            groups_join(groups, parent, shares[i].group);
    return parent;
}

static Status step_row(Stepper *stepper, Window window, int64_t y, Groups *groups)
{
    size_t parents = 0;
    for (int row = 0; row < ROWS; row++)
        parents += (size_t)(window.end[row] - window.next[row]);
    CellList *out = &stepper->spare;
    TRY(cell_list_reserve(stepper->job, out, 3 * parents));

    /* Each pass of the outer loop leaps a gap. */
    for (int64_t x = next_column(&window); x != INT64_MAX; x = next_column(&window)) {
        for (slide(&window, x); window.neighborhood; slide(&window, ++x)) {
            size_t group = groups ? trace_parents(&window, stepper->rule, groups) : 0;
            if (rule_next(stepper->rule, window.neighborhood))
                out->cells[out->count++] = (LiveCell){x - 1, y, group};
        }
    }
    return job_poll(stepper->job, 3 * parents * WORK_PER_PLACE);
}

static Status step_rows(Stepper *stepper, CellSpan span, Groups *groups)
{
    const LiveCell *first = span.cells, *end = first + span.count;
    for (int64_t y = INT64_MIN; first < end; y++) {
        y = MAX(y, first->y - 1);
        Window window = {0};
        const LiveCell *cell = first;
        for (int row = 0; row < ROWS; row++) {
            window.next[row] = cell;
            while (cell < end && cell->y == y - 1 + row)
                cell++;
            window.end[row] = cell;
        }
        TRY(step_row(stepper, window, y, groups));
        first = window.end[0];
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
        TRY(job_poll(job, WORK_PER_PLACE));
    }
    return STATUS_OK;
}

Status stepper_advance(Stepper *stepper, CellList *list, Groups *groups)
{
    stepper->effort -= (int64_t)list->count + 1;
    if (!list->count)
        return job_poll(stepper->job, WORK_PER_PLACE);
    if (groups)
        TRY(join_touching(stepper->job, cell_list_span(list), groups));
    stepper->spare.count = 0;
    TRY(step_rows(stepper, cell_list_span(list), groups));

    CellList old = *list;
    *list = stepper->spare;
    stepper->spare = old;
    return STATUS_OK;
}
