/* Macrocell with states, whose nodes go down to squares of 2 by 2 cells. */
#include "core/base/memo.h"
#include "core/format/states/state_files.h"
#include "core/life/cells/placer.h"

enum { BLOCK_LEVEL = 1, PICTURE_SIDE = 8, NODE_WORK = 200 };

static uint8_t block_cell(uint64_t block, unsigned quadrant)
{
    return (uint8_t)(block >> 8 * quadrant);
}

static void paste_block(Leaf *leaf, uint64_t block, unsigned x, unsigned y)
{
    for (unsigned i = 0; i < QUADRANTS; i++)
        leaf->states[y + i / 2][x + i % 2] = block_cell(block, i);
}

Status macrocell_join_states(Job *job, Tree *tree, unsigned level,
                             const uint64_t children[QUADRANTS], uint64_t *content)
{
    if (level == BLOCK_LEVEL) {
        *content = children[NW] | children[NE] << 8 | children[SW] << 16 | children[SE] << 24;
        return STATUS_OK;
    }
    NodeId node = EMPTY_NODE;
    if (level == BYTE_LEAF_LEVEL) {
        Leaf leaf = {{0}};
        for (unsigned i = 0; i < QUADRANTS; i++)
            paste_block(&leaf, children[i], i % 2 * 2, i / 2 * 2);
        TRY(tree_leaf(job, tree, &leaf, &node));
    } else {
        const NodeId nodes[] = {(NodeId)children[NW], (NodeId)children[NE], (NodeId)children[SW],
                                (NodeId)children[SE]};
        TRY(tree_branch(job, tree, level, nodes, &node));
    }
    *content = node;
    return STATUS_OK;
}

Status macrocell_picture_as_states(Job *job, Tree *tree, uint64_t *content)
{
    Leaf leaves[QUADRANTS] = {{{0}}};
    for (unsigned y = 0; y < PICTURE_SIDE; y++)
        for (unsigned x = 0; x < PICTURE_SIDE; x++)
            leaves[y / BYTE_LEAF_SIDE * 2 + x / BYTE_LEAF_SIDE]
                .states[y % BYTE_LEAF_SIDE][x % BYTE_LEAF_SIDE] =
                *content >> (y * PICTURE_SIDE + x) & 1;
    NodeId children[QUADRANTS], node = EMPTY_NODE;
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(tree_leaf(job, tree, &leaves[i], &children[i]));
    TRY(tree_branch(job, tree, BYTE_LEAF_LEVEL + 1, children, &node));
    *content = node;
    return STATUS_OK;
}

Status macrocell_root_of_states(Job *job, Tree *tree, unsigned level, uint64_t content,
                                Cells *cells)
{
    *cells = (Cells){0};
    NodeId root = (NodeId)content;
    if (level == BLOCK_LEVEL) {
        Leaf leaf = {0};
        paste_block(&leaf, content, 1, 1);
        Status status = tree_leaf(job, tree, &leaf, &root);
        if (status != STATUS_OK) {
            tree_free(job, tree);
            return status;
        }
    }
    return cells_from_tree(job, tree, root, MAX(level, (unsigned)BYTE_LEAF_LEVEL), cells);
}

/* Each distinct square is written once, and then known by the number of its line. */
typedef struct {
    Job *job;
    Buffer *out;
    const Tree *tree;
    Memo numbers; /* By level and content. */
    Wide lines;
} Numbering;

static uint32_t child_of(const Tree *tree, uint32_t content, unsigned level, unsigned quadrant)
{
    if (level == BLOCK_LEVEL)
        return block_cell(content, quadrant);
    if (level > BYTE_LEAF_LEVEL)
        return tree_child(tree, content, quadrant);
    Leaf leaf = tree_leaf_cells(tree, content);
    uint32_t block = 0;
    for (unsigned i = 0; i < QUADRANTS; i++)
        block |= (uint32_t)leaf.states[quadrant / 2 * 2 + i / 2][quadrant % 2 * 2 + i % 2] << 8 * i;
    return block;
}

/* Recurses once for each level. */
static Status number_square(Numbering *numbering, uint32_t content, unsigned level, Wide *number)
{
    *number = content;
    bool is_block = level == BLOCK_LEVEL;
    if (content == 0 || level == 0 || memo_find(&numbering->numbers, content, is_block, number))
        return STATUS_OK;
    TRY(job_poll(numbering->job, NODE_WORK));
    Wide children[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++)
        TRY(number_square(numbering, child_of(numbering->tree, content, level, i), level - 1,
                          &children[i]));
    TRY(macrocell_write_branch(numbering->job, numbering->out, level, children));
    *number = ++numbering->lines;
    return memo_add(numbering->job, &numbering->numbers, content, is_block, *number);
}

static Status write_tree(Job *job, const Cells *cells, Buffer *out)
{
    Numbering numbering = {.job = job, .out = out, .tree = cells->tree};
    Wide root = 0;
    Status status = number_square(&numbering, cells->root, cells->level, &root);
    memo_free(job, &numbering.numbers);
    return status;
}

Status macrocell_write_states(const PatternWriter *writer)
{
    Job *job = writer->job;
    if (cells_format(writer->cells) == LEAF_BYTES && !writer->cuts && !writer->shift.x &&
        !writer->shift.y)
        return write_tree(job, writer->cells, writer->out);
    Cells copy;
    TRY(cells_crop_as(job, writer->cells, writer->box, LEAF_BYTES, &copy));
    Rect bounds;
    Status status = cells_bounds(job, &copy, &bounds);
    if (status == STATUS_OK && (writer->shift.x || writer->shift.y))
        status = cells_move_to(job, &copy,
                               (Point){bounds.x + writer->shift.x, bounds.y + writer->shift.y});
    if (status == STATUS_OK)
        status = write_tree(job, &copy, writer->out);
    cells_free(job, &copy);
    return status;
}
