/*
 * A lane is eight neighbouring diagonals, and a node has a bit for each lane with a cell. Lanes are
 * numbered in a ring, so those far apart may share a bit, which can only hide that cells are apart.
 */
#include "core/life/engine/lanes.h"

#include "core/life/engine/hashlife_stages.h"

enum {
    LANE_LEVEL = 3,
    RING_LEVEL = 10,
    RING = 1 << RING_LEVEL,
    WORD_BITS = 32,
    WORDS = RING / WORD_BITS,
    /* Nodes from this level up are memoised. They lie whole words of lanes apart. */
    MEMOISED_LEVEL = 8,
    WORK_PER_LANE_SET = 200,
};
_Static_assert(2 << LANE_LEVEL >= LANES_CLEARANCE, "Two empty lanes must keep cells apart");

/* The store keeps a set of lanes as a square of four leaves. */
typedef union {
    uint32_t words[WORDS];
    Leaf leaves[QUADRANTS];
} Lanes;
_Static_assert(RING / 8 == QUADRANTS * sizeof(Leaf), "The lanes must fill four leaves");

typedef struct {
    HashLife *life;
    Diagonal diagonal;
} Walk;

static void add_leaf(const Walk *walk, NodeId node, unsigned first, Lanes *lanes)
{
    Leaf leaf = tree_leaf_cells(walk->life->tree, node);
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
        TRY(add_node(job, walk, tree_child(walk->life->tree, node, quadrant), level - 1,
                     (first + quadrant % 2 * right + quadrant / 2 * down) % RING, lanes));
    return STATUS_OK;
}

static Status look_up(Job *job, const Walk *walk, NodeId node, unsigned level, Lanes *lanes)
{
    HashLife *life = walk->life;
    Quad question = {{NOTE_UNKNOWN, NOTE_UNKNOWN, EMPTY_NODE, EMPTY_NODE}};
    question.children[SW + walk->diagonal] = node;
    NodeId *asked = life->top, square = EMPTY_NODE;
    TRY(hashlife_ask(job, life, question, &square));
    if (square == NOTE_UNKNOWN) {
        TRY(hashlife_spend(job, life, WORK_PER_LANE_SET));
        TRY(add_children(job, walk, node, level, 0, lanes));
        TRY(hashlife_make_room(job, life, QUADRANTS + 1));
        Quad leaves;
        tree_intern_leaves(life->tree, lanes->leaves, QUADRANTS, leaves.children);
        tree_intern_branches(life->tree, LEAST_BRANCH_LEVEL, &leaves, 1, &square);
        hashlife_answer(life, *asked, square);
    }
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        lanes->leaves[quadrant] =
            tree_leaf_cells(life->tree, tree_child(life->tree, square, quadrant));
    life->top = asked;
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
    Lanes own = {{0}};
    TRY(look_up(job, walk, node, level, &own));
    for (unsigned word = 0; word < WORDS; word++)
        lanes->words[(first / WORD_BITS + word) % WORDS] |= own.words[word];
    return STATUS_OK;
}

Status lanes_are_apart(Job *job, HashLife *life, unsigned level, const NodeId nodes[2],
                       Diagonal diagonal, bool *apart)
{
    Walk walk = {life, diagonal};
    TRY(hashlife_spend(job, life, WORK_PER_LANE_SET));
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
