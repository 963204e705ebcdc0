/*
 * Counts, bounds and equality. On a tree each is a memoised recursion, so a node that occurs many
 * times is measured once.
 */
#include "core/life/cells/square.h"

enum { WORK_A_NODE = 30 };

/* Counting cells and squares */

typedef struct {
    const Tree *tree;
    Box window;
    unsigned unit_level; /* Of the squares to count: 0 for cells. */
    Memo counts;
} Counter;

/* Adds all of a node's cells to the total. */
static Status count_node(Job *job, Counter *counter, NodeId node, unsigned level, Wide *total)
{
    const Tree *tree = counter->tree;
    if (level <= counter->unit_level) {
        ++*total;
        return STATUS_OK;
    }
    if (level == tree->leaf_level) {
        Leaf leaf = tree_leaf_cells(tree, node);
        *total += leaf_population(tree->format, &leaf);
        return STATUS_OK;
    }
    /* The lowest branches are the most numerous, and as quick to count as to look up. */
    bool memoised = level > MAX(tree->leaf_level, counter->unit_level) + 1;
    Wide count = 0;
    if (!memoised || !memo_find(&counter->counts, node, 0, &count)) {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            NodeId child = tree_child(tree, node, quadrant);
            if (child != EMPTY_NODE)
                TRY(count_node(job, counter, child, level - 1, &count));
        }
        if (memoised)
            TRY(memo_add(job, &counter->counts, node, 0, count));
    }
    *total += count;
    return STATUS_OK;
}

/* Adds those of the square's cells that lie in the window. */
static Status count_square(Job *job, Counter *counter, Square square, Wide *total)
{
    if (square.node == EMPTY_NODE || !square_touches(square, counter->window))
        return STATUS_OK;
    unsigned cuts = square_cuts(square, counter->window);
    if (!cuts || square.level <= counter->unit_level)
        return count_node(job, counter, square.node, square.level, total);
    const Tree *tree = counter->tree;
    if (square.level == tree->leaf_level) {
        Leaf leaf = square_cells_in(tree, square, counter->window);
        *total += leaf_population(tree->format, &leaf);
        return STATUS_OK;
    }
    Wide count = 0;
    if (!memo_find(&counter->counts, square.node, cuts, &count)) {
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            TRY(count_square(job, counter, square_child(tree, square, quadrant), &count));
        TRY(memo_add(job, &counter->counts, square.node, cuts, count));
    }
    *total += count;
    return STATUS_OK;
}

Status square_population(Job *job, const Tree *tree, Memo *memo, Square square, Wide *population)
{
    Counter counter = {.tree = tree, .window = square_box(square), .counts = *memo};
    *population = 0;
    Status status = count_square(job, &counter, square, population);
    *memo = counter.counts;
    return status;
}

static Status count_board(Job *job, const Cells *cells, Box part, Wide *total)
{
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++) {
        for (int64_t x = part.left; x <= part.right; x += 64)
            *total += count_bits(board_word(cells, x, y, part.right));
        TRY(job_poll(job, 4 + (uint64_t)(part.right - part.left) / 16));
    }
    return STATUS_OK;
}

static Status count_tree(Job *job, const Cells *cells, Rect window, unsigned unit_level,
                         Wide *total)
{
    Counter counter = {.tree = cells->tree, .window = box_of(window), .unit_level = unit_level};
    Status status = count_square(job, &counter, square_of_root(cells), total);
    memo_free(job, &counter.counts);
    return status;
}

Status cells_count_squares(Job *job, const Cells *cells, unsigned level, Wide *count)
{
    *count = 0;
    return count_tree(job, cells, WHOLE_PLANE, level, count);
}

Status cells_population_in(Job *job, const Cells *cells, Rect window, Wide *population)
{
    *population = 0;
    return cells->tree ? count_tree(job, cells, window, 0, population)
                       : count_board(job, cells, board_box_in(cells, window), population);
}

Status cells_population(Job *job, const Cells *cells, Wide *population)
{
    if (cells->tree)
        return cells_population_in(job, cells, WHOLE_PLANE, population);
    uint64_t count = 0;
    Status status = bitgrid_count(job, &cells->board, &count);
    *population = count;
    return status;
}

/*
 * Counting each state
 *
 * To memoise 256 counts for each node would take too much memory. So this goes down the tree a
 * level at a time, and lists each distinct branch once, with how often it occurs.
 */

typedef struct {
    NodeId node;
    unsigned level;
    Wide times;
} Occurrence;

typedef struct {
    Occurrence *list;
    size_t count, capacity;
    Memo places; /* Of each node in the list. */
} Occurrences;

static Status add_occurrence(Job *job, Occurrences *found, Occurrence occurrence)
{
    Wide place = 0;
    if (found->list && memo_find(&found->places, occurrence.node, 0, &place)) {
        found->list[place].times += occurrence.times;
        return STATUS_OK;
    }
    Occurrence *list = job_grow(job, found->list, &found->capacity, found->count + 1, sizeof *list);
    if (!list)
        return STATUS_NO_MEMORY;
    found->list = list;
    list[found->count] = occurrence;
    return memo_add(job, &found->places, occurrence.node, 0, found->count++);
}

static void count_leaf_states(const Tree *tree, Occurrence occurrence, Wide counts[STATES_MAX])
{
    Leaf leaf = tree_leaf_cells(tree, occurrence.node);
    for (unsigned y = 0; y < BYTE_LEAF_SIDE; y++)
        for (unsigned x = 0; x < BYTE_LEAF_SIDE; x++)
            counts[leaf.states[y][x]] += occurrence.times;
}

static Status count_tree_states(Job *job, const Cells *cells, Occurrences *found,
                                Wide counts[STATES_MAX])
{
    const Tree *tree = cells->tree;
    if (cells->root != EMPTY_NODE)
        TRY(add_occurrence(job, found, (Occurrence){cells->root, cells->level, 1}));
    for (size_t i = 0; i < found->count; i++) {
        Occurrence parent = found->list[i];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            Occurrence child = {tree_child(tree, parent.node, quadrant), parent.level - 1,
                                parent.times};
            if (child.node == EMPTY_NODE)
                continue;
            if (child.level == tree->leaf_level)
                count_leaf_states(tree, child, counts);
            else
                TRY(add_occurrence(job, found, child));
        }
        TRY(job_poll(job, QUADRANTS * WORK_A_NODE));
    }
    return STATUS_OK;
}

Status cells_count_states(Job *job, const Cells *cells, Wide counts[STATES_MAX])
{
    memset(counts, 0, STATES_MAX * sizeof *counts);
    if (cells_format(cells) == LEAF_BITS)
        return cells_population(job, cells, &counts[1]);
    Occurrences found = {0};
    Status status = count_tree_states(job, cells, &found, counts);
    counts[0] = 0;
    job_free(job, found.list);
    memo_free(job, &found.places);
    return status;
}

/* Bounds */

typedef enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDES } Side;

static unsigned leaf_margin(LeafFormat format, const Leaf *leaf, Side side)
{
    unsigned lines = side == SIDE_LEFT || side == SIDE_RIGHT ? leaf_live_columns(format, leaf)
                                                             : leaf_live_rows(format, leaf);
    return (unsigned)(side == SIDE_LEFT || side == SIDE_TOP
                          ? __builtin_ctz(lines)
                          : __builtin_clz(lines << (32 - leaf_side(format))));
}

/* How many empty lines lie between a side of a node and its cells. The node must have some. */
static Status find_margin(Job *job, const Tree *tree, Memo *margins, NodeId node, unsigned level,
                          Side side, Wide *margin)
{
    static const uint8_t quadrants_along[SIDES][2] = {{NW, SW}, {NW, NE}, {NE, SE}, {SW, SE}};
    if (level == tree->leaf_level) {
        Leaf leaf = tree_leaf_cells(tree, node);
        *margin = leaf_margin(tree->format, &leaf, side);
        return STATUS_OK;
    }
    if (memo_find(margins, node, side, margin))
        return STATUS_OK;
    const uint8_t *near = quadrants_along[side];
    bool near_is_empty = !tree_child(tree, node, near[0]) && !tree_child(tree, node, near[1]);
    Wide half = (Wide)1 << (level - 1), least = half;
    for (unsigned i = 0; i < 2; i++) {
        NodeId child = tree_child(tree, node, near_is_empty ? opposite_quadrant(near[i]) : near[i]);
        Wide found = half;
        if (child != EMPTY_NODE)
            TRY(find_margin(job, tree, margins, child, level - 1, side, &found));
        least = MIN(least, found);
    }
    *margin = near_is_empty ? half + least : least;
    return memo_add(job, margins, node, side, *margin);
}

Status square_bounds(Job *job, const Tree *tree, Memo *memo, Square square, Rect *bounds)
{
    Wide margins[SIDES] = {0};
    for (Side side = 0; side < SIDES; side++)
        TRY(find_margin(job, tree, memo, square.node, square.level, side, &margins[side]));
    Wide length = (Wide)1 << square.level;
    *bounds =
        (Rect){(int64_t)(square.x + margins[SIDE_LEFT]), (int64_t)(square.y + margins[SIDE_TOP]),
               (int64_t)(length - margins[SIDE_LEFT] - margins[SIDE_RIGHT]),
               (int64_t)(length - margins[SIDE_TOP] - margins[SIDE_BOTTOM])};
    return STATUS_OK;
}

static Status tree_bounds(Job *job, const Cells *cells, Rect *bounds)
{
    Memo memo = {0};
    Status status = square_bounds(job, cells->tree, &memo, square_of_root(cells), bounds);
    memo_free(job, &memo);
    return status;
}

Status cells_bounds(Job *job, const Cells *cells, Rect *bounds)
{
    *bounds = (Rect){0};
    if (cells->tree)
        return cells->root == EMPTY_NODE ? STATUS_OK : tree_bounds(job, cells, bounds);
    TRY(bitgrid_bounds(job, &cells->board, bounds));
    if (!rect_is_empty(*bounds)) {
        bounds->x += cells->origin.x;
        bounds->y += cells->origin.y;
    }
    return STATUS_OK;
}

/* Equality, between trees of two stores */

typedef struct {
    const Tree *first, *second;
    Memo twins; /* For a node of the first tree, the equal node of the second. */
    bool equal;
} Comparison;

static Status compare(Job *job, Comparison *comparison, unsigned level, NodeId a, NodeId b)
{
    Wide twin = EMPTY_NODE;
    if (a == EMPTY_NODE || memo_find(&comparison->twins, a, 0, &twin)) {
        comparison->equal = twin == b;
        return STATUS_OK;
    }
    if (level == comparison->first->leaf_level) {
        Leaf first = tree_leaf_cells(comparison->first, a);
        Leaf second = tree_leaf_cells(comparison->second, b);
        comparison->equal = memcmp(first.rows, second.rows, sizeof first) == 0;
        return STATUS_OK;
    }
    for (unsigned quadrant = 0; quadrant < QUADRANTS && comparison->equal; quadrant++)
        TRY(compare(job, comparison, level - 1, tree_child(comparison->first, a, quadrant),
                    tree_child(comparison->second, b, quadrant)));
    return memo_add(job, &comparison->twins, a, 0, b);
}

Status cells_equal(Job *job, const Cells *a, const Cells *b, bool *equal)
{
    Comparison comparison = {.first = a->tree, .second = b->tree, .equal = a->level == b->level};
    Status status =
        comparison.equal ? compare(job, &comparison, a->level, a->root, b->root) : STATUS_OK;
    memo_free(job, &comparison.twins);
    *equal = comparison.equal;
    return status;
}
