/* Counts and bounds of StateCells. Each shared node is measured once. */
#include "core/life/cells/state_square.h"

enum { WORK_A_NODE = 30 };

typedef struct {
    const Tree *tree;
    Box window;
    unsigned unit_level; /* Of the squares to count: 0 for cells. */
    Memo counts;
} Tally;

static unsigned leaf_population(StateLeaf leaf)
{
    unsigned count = 0;
    for (size_t y = 0; y < STATE_LEAF_SIDE; y++)
        for (size_t x = 0; x < STATE_LEAF_SIDE; x++)
            count += leaf.rows[y][x] != 0;
    return count;
}

static Status tally_square(Job *job, Tally *tally, Square square, Wide *total)
{
    if (square.node == EMPTY_NODE || !square_touches(square, tally->window))
        return STATUS_OK;
    if (square.level <= MAX(tally->unit_level, (unsigned)STATE_LEAF_LEVEL)) {
        *total += tally->unit_level
                      ? 1
                      : leaf_population(state_leaf_in(tally->tree, square, tally->window));
        return STATUS_OK;
    }
    unsigned cuts = square_cuts(square, tally->window);
    Wide count = 0;
    if (!memo_find(&tally->counts, square.node, cuts, &count)) {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(tally_square(job, tally, square_child(tally->tree, square, quadrant), &count));
        TRY(memo_add(job, &tally->counts, square.node, cuts, count));
    }
    *total += count;
    return STATUS_OK;
}

static Status tally_cells(Job *job, const StateCells *cells, Box window, unsigned unit_level,
                          Wide *total)
{
    Tally tally = {.tree = cells->tree, .window = window, .unit_level = unit_level};
    *total = 0;
    Status status = tally_square(job, &tally, state_root(cells), total);
    memo_free(job, &tally.counts);
    return status;
}

Status state_square_population(Job *job, const Tree *tree, Memo *memo, Square square,
                               Wide *population)
{
    Tally tally = {.tree = tree, .window = square_box(square), .counts = *memo};
    *population = 0;
    Status status = tally_square(job, &tally, square, population);
    *memo = tally.counts;
    return status;
}

Status state_cells_population(Job *job, const StateCells *cells, Rect window, Wide *population)
{
    return tally_cells(job, cells, box_of(window), 0, population);
}

Status state_cells_count_squares(Job *job, const StateCells *cells, unsigned level, Wide *count)
{
    return tally_cells(job, cells, square_box(state_root(cells)), level, count);
}

/*
 * A note of 256 counts for each node would be too much. So a census goes down a level at a time,
 * and lists each different square once, with how often it occurs.
 */
typedef struct {
    Square square;
    Wide times;
} Occurrence;

typedef struct {
    const Tree *tree;
    Box window;
    Occurrence *list;
    size_t count, capacity;
    Memo places; /* In the list. */
} StateCount;

static Status note_square(Job *job, StateCount *census, Square square, Wide times)
{
    if (square.node == EMPTY_NODE || !square_touches(square, census->window))
        return STATUS_OK;
    unsigned cuts = square_cuts(square, census->window);
    Wide place = 0;
    if (census->list && memo_find(&census->places, square.node, cuts, &place)) {
        census->list[place].times += times;
        return STATUS_OK;
    }
    Occurrence *list =
        job_grow(job, census->list, &census->capacity, census->count + 1, sizeof *list);
    if (!list)
        return STATUS_NO_MEMORY;
    census->list = list;
    list[census->count] = (Occurrence){square, times};
    return memo_add(job, &census->places, square.node, cuts, census->count++);
}

static void count_leaf(const StateCount *census, Square square, Wide times, Wide counts[STATES_MAX])
{
    if (square.node == EMPTY_NODE || !square_touches(square, census->window))
        return;
    StateLeaf leaf = state_leaf_in(census->tree, square, census->window);
    for (size_t y = 0; y < STATE_LEAF_SIDE; y++)
        for (size_t x = 0; x < STATE_LEAF_SIDE; x++)
            counts[leaf.rows[y][x]] += times;
}

static Status take_census(Job *job, StateCount *census, Square root, Wide counts[STATES_MAX])
{
    TRY(note_square(job, census, root, 1));
    for (size_t i = 0; i < census->count; i++) {
        Occurrence parent = census->list[i];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            Square child = square_child(census->tree, parent.square, quadrant);
            if (child.level == STATE_LEAF_LEVEL)
                count_leaf(census, child, parent.times, counts);
            else
                TRY(note_square(job, census, child, parent.times));
        }
        TRY(job_poll(job, QUADRANTS * WORK_A_NODE));
    }
    return STATUS_OK;
}

Status state_cells_census(Job *job, const StateCells *cells, Rect window, Wide counts[STATES_MAX])
{
    StateCount census = {.tree = cells->tree, .window = box_of(window)};
    memset(counts, 0, STATES_MAX * sizeof *counts);
    Status status = take_census(job, &census, state_root(cells), counts);
    counts[0] = 0;
    job_free(job, census.list);
    memo_free(job, &census.places);
    return status;
}

static Box leaf_box(StateLeaf leaf)
{
    Box box = NO_CELLS;
    for (int64_t y = 0; y < STATE_LEAF_SIDE; y++)
        for (int64_t x = 0; x < STATE_LEAF_SIDE; x++)
            if (leaf.rows[y][x])
                box = box_around(box, (Box){x, y, x, y});
    return box;
}

/* The box around a node's cells, from its own top-left. It takes two notes, a corner in each. */
static Status node_box(Job *job, const Tree *tree, Memo *memo, Square square, Box *box)
{
    if (square.level == STATE_LEAF_LEVEL) {
        *box = leaf_box(state_leaf_cells(tree, square.node));
        return STATUS_OK;
    }
    Wide first = 0, last = 0;
    if (memo_find(memo, square.node, 0, &first) && memo_find(memo, square.node, 1, &last)) {
        *box = (Box){(int64_t)(first >> 64), (int64_t)first, (int64_t)(last >> 64), (int64_t)last};
        return STATUS_OK;
    }
    *box = NO_CELLS;
    square.x = square.y = 0;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Square child = square_child(tree, square, quadrant);
        if (child.node == EMPTY_NODE)
            continue;
        Box part;
        TRY(node_box(job, tree, memo, child, &part));
        *box = box_around(*box, (Box){child.x + part.left, child.y + part.top, child.x + part.right,
                                      child.y + part.bottom});
    }
    TRY(memo_add(job, memo, square.node, 0, (Wide)box->left << 64 | box->top));
    return memo_add(job, memo, square.node, 1, (Wide)box->right << 64 | box->bottom);
}

Status state_cells_bounds(Job *job, const StateCells *cells, Rect *bounds)
{
    *bounds = (Rect){0};
    if (cells->root == EMPTY_NODE)
        return STATUS_OK;
    Square root = state_root(cells);
    Memo memo = {0};
    Box box;
    Status status = node_box(job, cells->tree, &memo, root, &box);
    memo_free(job, &memo);
    if (status == STATUS_OK)
        *bounds = (Rect){root.x + box.left, root.y + box.top, box.right - box.left + 1,
                         box.bottom - box.top + 1};
    return status;
}
