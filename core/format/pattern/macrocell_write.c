#include "core/base/memo.h"
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_writer.h"
#include "core/format/states/state_files.h"

enum { PICTURE_SIDE = LEAF_SIDE / 2, NODE_WORK = 200 };
enum { OF_NODE, OF_PICTURE };

/* Each distinct square is written once, and then known by the number of its line. */
typedef struct {
    Job *job;
    Buffer *out;
    const Tree *tree;
    /* The file's leaves are quarters of the tree's. A second tree serves to tell equal ones. */
    Tree *pictures;
    Memo numbers;
    Wide lines;
} Numbering;

static Status write_picture(Numbering *numbering, const Leaf *picture)
{
    char line[PICTURE_SIDE * (PICTURE_SIDE + 1) + 1];
    char *out = line, *end = line;
    for (int y = 0; y < PICTURE_SIDE; y++) {
        for (unsigned row = picture->rows[y]; row; row >>= 1)
            *out++ = row & 1 ? '*' : '.';
        *out++ = '$';
        if (picture->rows[y])
            end = out;
    }
    *end++ = '\n';
    return buffer_append(numbering->job, numbering->out, line, (size_t)(end - line));
}

static Status number_picture(Numbering *numbering, const Leaf *leaf, unsigned quadrant,
                             Wide *number)
{
    Leaf picture = {0};
    for (unsigned y = 0; y < PICTURE_SIDE; y++)
        picture.rows[y] =
            leaf->rows[quadrant / 2 * PICTURE_SIDE + y] >> (quadrant % 2 * PICTURE_SIDE) & 0xFF;
    NodeId id = EMPTY_NODE;
    TRY(tree_leaf(numbering->job, numbering->pictures, &picture, &id));
    *number = 0;
    if (id == EMPTY_NODE || memo_find(&numbering->numbers, id, OF_PICTURE, number))
        return STATUS_OK;
    TRY(write_picture(numbering, &picture));
    *number = ++numbering->lines;
    return memo_add(numbering->job, &numbering->numbers, id, OF_PICTURE, *number);
}

Status macrocell_write_branch(Job *job, Buffer *file, unsigned level,
                              const Wide children[QUADRANTS])
{
    char line[(1 + QUADRANTS) * (DIGITS_MAX + 1)];
    char *out = digits_write(line, level);
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        *out++ = ' ';
        out = digits_write(out, (uint64_t)children[quadrant]);
    }
    *out++ = '\n';
    return buffer_append(job, file, line, (size_t)(out - line));
}

/* Recurses once for each level. */
static Status number_node(Numbering *numbering, NodeId node, unsigned level, Wide *number)
{
    *number = 0;
    if (node == EMPTY_NODE || memo_find(&numbering->numbers, node, OF_NODE, number))
        return STATUS_OK;
    TRY(job_poll(numbering->job, NODE_WORK));
    Wide children[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++) {
        if (level == LEAF_LEVEL) {
            Leaf leaf = tree_leaf_cells(numbering->tree, node);
            TRY(number_picture(numbering, &leaf, i, &children[i]));
        } else {
            NodeId child = tree_child(numbering->tree, node, i);
            TRY(number_node(numbering, child, level - 1, &children[i]));
        }
    }
    TRY(macrocell_write_branch(numbering->job, numbering->out, level, children));
    *number = ++numbering->lines;
    return memo_add(numbering->job, &numbering->numbers, node, OF_NODE, *number);
}

static Status write_tree(Job *job, const Cells *cells, Buffer *out)
{
    Numbering numbering = {.job = job, .out = out, .tree = cells->tree};
    TRY(tree_create(job, LEAF_BITS, &numbering.pictures));
    Wide root = 0;
    Status status = number_node(&numbering, cells->root, cells->level, &root);
    memo_free(job, &numbering.numbers);
    tree_free(job, numbering.pictures);
    return status;
}

/* Only a grid that came as a board is shifted, so it fits a board again. */
static Status copy_shifted(const PatternWriter *writer, Cells *copy)
{
    Rect box = writer->box;
    Cells moved = {.origin = {box.x + writer->shift.x, box.y + writer->shift.y}};
    TRY(cells_to_board(writer->job, writer->cells, box, &moved.board));
    Status status = cells_copy_as_tree(writer->job, &moved, copy);
    cells_free(writer->job, &moved);
    return status;
}

Status macrocell_write(const PatternWriter *writer)
{
    Job *job = writer->job;
    TRY(buffer_printf(job, writer->out, "[M2] (grove)\n#R %s\n", writer->rule_text.string));
    if (writer->generation)
        TRY(buffer_printf(job, writer->out, "#G %s\n", decimal(writer->generation).string));
    TRY(pattern_comments_write(job, writer->comments, FORMAT_MACROCELL, writer->out));
    TRY(embedded_rule_write_tagged(job, writer->rule->file, TABLE_TAG, writer->out));
    /* Golly's engines for these read only the form with states, even if there are just two. */
    if (!rule_is_life_like(writer->rule))
        return macrocell_write_states(writer);
    bool shifted = writer->shift.x || writer->shift.y;
    if (writer->cells->tree && cells_format(writer->cells) == LEAF_BITS && !writer->cuts &&
        !shifted)
        return write_tree(job, writer->cells, writer->out);
    Cells copy;
    if (shifted)
        TRY(copy_shifted(writer, &copy));
    else
        TRY(cells_crop_as(job, writer->cells, writer->box, LEAF_BITS, &copy));
    Status status = write_tree(job, &copy, writer->out);
    cells_free(job, &copy);
    return status;
}
