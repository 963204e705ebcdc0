#include "core/life/engine/drift.h"

#include "core/life/cells/tree_store.h"

enum { SIDE = 2 * BIT_LEAF_SIDE, BORDER = DRIFT_PERIOD, CENTRE = BIT_LEAF_SIDE / 2 };
#define INSIDE_BORDER (UINT32_MAX >> 2 * BORDER << BORDER)

enum { SAMPLES = 96, DESCENTS = 8, LEAST_STREAM_LEVEL = 6 };

typedef struct {
    uint32_t rows[SIDE];
} Patch;

static uint32_t move_row(uint32_t row, int64_t columns)
{
    return columns < 0 ? row >> -columns : row << columns;
}

static Patch patch_of(const Tree *tree, NodeId node)
{
    Patch patch = {{0}};
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        const Leaf *leaf = &tree->nodes[tree->nodes[node].branch.children[quadrant]].leaf;
        for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
            patch.rows[quadrant / 2 * BIT_LEAF_SIDE + y] |= (uint32_t)leaf->rows[y]
                                                            << quadrant % 2 * BIT_LEAF_SIDE;
    }
    return patch;
}

/* The kernel gives only a centre, so each corner of the inside is moved there in turn. */
static Patch after_a_period(const Kernel *kernel, const Patch *patch)
{
    Patch after = {{0}};
    for (unsigned corner = 0; corner < QUADRANTS; corner++) {
        int right = corner % 2 ? BORDER : -BORDER, down = corner / 2 ? BORDER : -BORDER;
        uint32_t rows[SIDE] = {0};
        for (int y = BORDER; y < SIDE - BORDER; y++)
            rows[y] = move_row(patch->rows[y + down], -right);
        Leaf moved[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
                moved[quadrant].rows[y] = (uint16_t)(rows[quadrant / 2 * BIT_LEAF_SIDE + y] >>
                                                     quadrant % 2 * BIT_LEAF_SIDE);
        const Leaf *quadrants[] = {&moved[NW], &moved[NE], &moved[SW], &moved[SE]};
        Leaf centre = kernel_step_leaves(kernel, quadrants, DRIFT_PERIOD);
        for (int y = 0; y < BIT_LEAF_SIDE; y++)
            after.rows[CENTRE + down + y] |= (uint32_t)centre.rows[y] << (CENTRE + right);
    }
    return after;
}

/* The cells inside the border that are not as the drift would have them. */
static Patch strays(const Patch *before, const Patch *after, Drift drift)
{
    Point move = drift_move(drift);
    Patch patch = {{0}};
    for (int y = BORDER; y < SIDE - BORDER; y++)
        patch.rows[y] =
            (after->rows[y] ^ move_row(before->rows[y - move.y], move.x)) & INSIDE_BORDER;
    return patch;
}

DriftSet drift_of_leaves(const Kernel *kernel, const Tree *tree, NodeId node)
{
    Patch before = patch_of(tree, node), after = after_a_period(kernel, &before);
    DriftSet drifts = 0;
    for (Drift drift = 0; drift < DRIFTS; drift++) {
        Patch patch = strays(&before, &after, drift);
        uint32_t any = 0;
        for (unsigned y = 0; y < SIDE; y++)
            any |= patch.rows[y];
        drifts |= (DriftSet)!any << drift;
    }
    return drifts;
}

/* The cells of the centre that are within a border's width of one in the patch. */
static Leaf centre_near(const Patch *patch)
{
    uint32_t rows[BIT_LEAF_SIDE] = {0}, near[BIT_LEAF_SIDE] = {0};
    for (unsigned offset = CENTRE - BORDER; offset <= CENTRE + BORDER; offset++)
        for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
            rows[y] |= patch->rows[y + offset];
    for (unsigned offset = CENTRE - BORDER; offset <= CENTRE + BORDER; offset++)
        for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
            near[y] |= rows[y] >> offset;
    Leaf leaf;
    for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
        leaf.rows[y] = (uint16_t)near[y];
    return leaf;
}

Leaf drift_northbound_cells(const Kernel *kernel, const Tree *tree, NodeId node)
{
    Patch before = patch_of(tree, node), after = after_a_period(kernel, &before);
    Patch west = strays(&before, &after, DRIFT_NW), east = strays(&before, &after, DRIFT_NE);
    Leaf not_west = centre_near(&west), not_east = centre_near(&east), cells;
    for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
        cells.rows[y] = (uint16_t) ~(not_west.rows[y] & not_east.rows[y]);
    return cells;
}

/* Follows children that have cells, as the bits of `path` pick them. */
static NodeId descend(const Tree *tree, NodeId node, uint64_t path)
{
    for (unsigned level = tree->levels[node]; level > LEAST_BRANCH_LEVEL; level--) {
        const NodeId *children = tree->nodes[node].branch.children;
        unsigned quadrant = (path >> 2 * level % 64) % QUADRANTS;
        while (children[quadrant] == EMPTY_NODE)
            quadrant = (quadrant + 1) % QUADRANTS;
        node = children[quadrant];
    }
    return node;
}

static uint64_t scramble(uint64_t number)
{
    number *= 0x9E3779B97F4A7C15;
    return (number ^ number >> 32) * 0xD6E8FEB86659FD93;
}

static bool has_opposed_streams(const Kernel *kernel, const Tree *tree, NodeId node)
{
    DriftSet seen = 0;
    for (uint64_t i = 0; i < DESCENTS; i++) {
        NodeId square = descend(tree, node, scramble(node + (i << 32)));
        DriftSet drifts = drift_of_leaves(kernel, tree, square);
        if (!drifts || drifts == 1 << DRIFT_STILL)
            return false;
        seen |= drifts & (drifts - 1) ? 0 : drifts;
    }
    return (seen >> DRIFT_NW & seen >> DRIFT_SE & 1) || (seen >> DRIFT_NE & seen >> DRIFT_SW & 1);
}

double drift_sample_store(const Kernel *kernel, const Tree *tree)
{
    unsigned streams = 0, nodes = 0;
    for (uint64_t i = 1; i <= SAMPLES; i++) {
        /* The later half of the store shows the later work. */
        NodeId node = (NodeId)(tree->id_limit - 1 - (scramble(i) >> 32) % (tree->id_limit / 2 + 1));
        unsigned level = tree->levels[node];
        if (level == LEVEL_FREE || level == LEVEL_CAP)
            continue;
        nodes++;
        streams += level >= LEAST_STREAM_LEVEL && has_opposed_streams(kernel, tree, node);
    }
    return (double)streams / MAX(nodes, 1U);
}

/*
 * A lane is eight neighbouring diagonals, and a node has a bit for each lane with a cell. Lanes are
 * numbered in a ring, so those far apart may share a bit, which can only hide that cells are apart.
 */

enum {
    LANE_LEVEL = 3,
    RING_LEVEL = 10,
    RING = 1 << RING_LEVEL,
    WORD_BITS = 32,
    WORDS = RING / WORD_BITS,
    /* Nodes from this level up are memoised. They lie whole words of lanes apart. */
    MEMOISED_LEVEL = 8,
};
_Static_assert(2 << LANE_LEVEL >= LANES_CLEARANCE, "Two empty lanes must keep cells apart");

struct Lanes {
    uint32_t words[WORDS];
};

typedef struct {
    LaneBook *book;
    const Tree *tree;
    Diagonal diagonal;
} Walk;

static void add_leaf(const Walk *walk, NodeId node, unsigned first, Lanes *lanes)
{
    Leaf leaf = tree_leaf_cells(walk->tree, node);
    uint32_t diagonals = 0;
    for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
        diagonals |= (uint32_t)leaf.rows[y]
                     << (walk->diagonal == DIAGONAL_NW_SE ? BIT_LEAF_SIDE - y : y);
    for (unsigned lane = first; diagonals; lane++, diagonals >>= 1 << LANE_LEVEL)
        lanes->words[lane / WORD_BITS % WORDS] |= (uint32_t)((uint8_t)diagonals != 0)
                                                  << lane % WORD_BITS;
}

static Status add_node(Job *job, const Walk *walk, NodeId node, unsigned level, unsigned first,
                       Lanes *lanes);

static Status add_children(Job *job, const Walk *walk, NodeId node, unsigned level, unsigned first,
                           Lanes *lanes)
{
    unsigned right = 1U << MIN(level - 1 - LANE_LEVEL, (unsigned)RING_LEVEL);
    unsigned down = walk->diagonal == DIAGONAL_NW_SE ? RING - right : right;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(add_node(job, walk, tree_child(walk->tree, node, quadrant), level - 1,
                     (first + quadrant % 2 * right + quadrant / 2 * down) % RING, lanes));
    return STATUS_OK;
}

/* The pointer is valid until the next call. */
static Status look_up(Job *job, const Walk *walk, NodeId node, unsigned level, const Lanes **found)
{
    LaneBook *book = walk->book;
    Wide place = 0;
    if (!memo_find(&book->places, node, walk->diagonal, &place)) {
        Lanes lanes = {{0}};
        TRY(add_children(job, walk, node, level, 0, &lanes));
        Lanes *all = job_grow(job, book->lanes, &book->capacity, book->count + 1, sizeof *all);
        if (!all)
            return STATUS_NO_MEMORY;
        book->lanes = all;
        /* Along a stream, node after node has the same lanes. */
        if (!book->count || memcmp(&all[book->count - 1], &lanes, sizeof lanes) != 0)
            all[book->count++] = lanes;
        place = book->count - 1;
        TRY(memo_add(job, &book->places, node, walk->diagonal, place));
    }
    *found = &book->lanes[place];
    return STATUS_OK;
}

/* `first` is the lane of the node's top-left cell. */
static Status add_node(Job *job, const Walk *walk, NodeId node, unsigned level, unsigned first,
                       Lanes *lanes)
{
    if (node == EMPTY_NODE)
        return STATUS_OK;
    if (level == BIT_LEAF_LEVEL) {
        add_leaf(walk, node, first, lanes);
        return STATUS_OK;
    }
    if (level < MEMOISED_LEVEL)
        return add_children(job, walk, node, level, first, lanes);
    const Lanes *own = NULL;
    TRY(look_up(job, walk, node, level, &own));
    for (unsigned word = 0; word < WORDS; word++)
        lanes->words[(first / WORD_BITS + word) % WORDS] |= own->words[word];
    return STATUS_OK;
}

Status lanes_are_apart(Job *job, LaneBook *book, const Tree *tree, unsigned level,
                       const NodeId nodes[2], Diagonal diagonal, bool *apart)
{
    Walk walk = {book, tree, diagonal};
    Lanes one = {{0}}, other = {{0}};
    TRY(add_node(job, &walk, nodes[0], level, 0, &one));
    TRY(add_node(job, &walk, nodes[1], level, 0, &other));
    uint64_t close = 0;
    for (unsigned word = 0; word < WORDS; word++) {
        unsigned next = (word + 1) % WORDS;
        uint64_t a = one.words[word] | (uint64_t)one.words[next] << WORD_BITS;
        uint64_t b = other.words[word] | (uint64_t)other.words[next] << WORD_BITS;
        close |= a & (b << 2 | b << 1 | b | b >> 1 | b >> 2);
    }
    *apart = !close;
    return STATUS_OK;
}

void lane_book_free(Job *job, LaneBook *book)
{
    memo_free(job, &book->places);
    job_free(job, book->lanes);
    *book = (LaneBook){0};
}
