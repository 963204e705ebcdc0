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
