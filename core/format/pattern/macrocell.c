/*
 * Macrocell: a quadtree with one node a line, children first and the root last. A line is a level
 * and the line numbers of four children, 0 being empty. The smallest squares have two spellings:
 * a picture of 8 by 8 live and dead cells, or a line of level 1, whose four numbers are states.
 * Either is read under any rule. Golly wants pictures under a Life-like rule, unless that comes
 * from a rule file, and states under the rest.
 *
 * In both leaf formats, the smallest square that Grove writes is a quarter of a leaf.
 */
#include "core/base/memo.h"
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_reader.h"
#include "core/format/pattern/pattern_writer.h"
#include "core/life/cells/placer.h"

#include <string.h>

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8, FILE_LEVEL_MAX = 255, NODE_WORK = 200 };

/*
 * A square smaller than a leaf, at the top-left of a quarter of one: 8 by 8 cells of a bit each, or
 * 2 by 2 of a byte each, packed in reading order from the lowest bit.
 */
typedef uint64_t Quarter;

/* Where the quarter's cell (x, y) starts. */
static unsigned quarter_offset(LeafFormat format, unsigned x, unsigned y)
{
    return format == LEAF_BITS ? x + PICTURE_SIDE * y : 8 * (x + 2 * y);
}

static void paste_quarter(LeafFormat format, Leaf *leaf, Quarter quarter, unsigned x, unsigned y)
{
    if (format == LEAF_BITS)
        for (unsigned row = 0; row < PICTURE_SIDE; row++)
            leaf->rows[y + row] |= (uint16_t)((quarter >> 8 * row & 0xFF) << x);
    else
        for (unsigned i = 0; i < QUADRANTS; i++)
            leaf->states[y + i / 2][x + i % 2] = (uint8_t)(quarter >> 8 * i);
}

/* Reading */

typedef struct {
    uint64_t content; /* A Quarter below the level of the leaves, and otherwise a NodeId. */
    uint8_t level;
    bool used;
} FileNode;

typedef struct {
    Tree *tree; /* Made at the first node, when the rule is known. */
    FileNode *squares;
    size_t count, capacity;
    bool ends_in_picture;
} FileNodes;

static Status join(Job *job, Tree *tree, const uint64_t parts[QUADRANTS], FileNode *square)
{
    LeafFormat format = tree->format;
    NodeId node = EMPTY_NODE;
    if (square->level > tree->leaf_level) {
        const NodeId children[] = {(NodeId)parts[NW], (NodeId)parts[NE], (NodeId)parts[SW],
                                   (NodeId)parts[SE]};
        TRY(tree_branch(job, tree, square->level, children, &node));
        square->content = node;
        return STATUS_OK;
    }
    unsigned half = (1U << square->level) / 2;
    if (square->level < tree->leaf_level) {
        for (unsigned i = 0; i < QUADRANTS; i++)
            square->content |= parts[i] << quarter_offset(format, i % 2 * half, i / 2 * half);
        return STATUS_OK;
    }
    Leaf leaf = {{0}};
    for (unsigned i = 0; i < QUADRANTS; i++)
        paste_quarter(format, &leaf, parts[i], i % 2 * half, i / 2 * half);
    TRY(tree_leaf(job, tree, &leaf, &node));
    square->content = node;
    return STATUS_OK;
}

/* In a tree of bytes a picture is larger than a leaf, so it becomes a branch of four. */
static Status picture_to_branch(Job *job, Tree *tree, uint64_t picture, FileNode *square)
{
    uint64_t leaves[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++) {
        uint64_t part =
            picture >> quarter_offset(LEAF_BITS, i % 2 * BYTE_LEAF_SIDE, i / 2 * BYTE_LEAF_SIDE);
        Leaf leaf = {{0}};
        for (unsigned y = 0; y < BYTE_LEAF_SIDE; y++)
            for (unsigned x = 0; x < BYTE_LEAF_SIDE; x++)
                leaf.states[y][x] = part >> quarter_offset(LEAF_BITS, x, y) & 1;
        NodeId node = EMPTY_NODE;
        TRY(tree_leaf(job, tree, &leaf, &node));
        leaves[i] = node;
    }
    return join(job, tree, leaves, square);
}

static Status read_picture(PatternReader *reader, Tree *tree, Text line, FileNode *square)
{
    unsigned x = 0, y = 0;
    *square = (FileNode){.level = PICTURE_LEVEL};
    for (const char *p = line.bytes; p < text_end(line); p++) {
        if (*p != '.' && *p != '*' && *p != '$')
            return reader_fail_character(reader, p, "A leaf is written with ., * and $.");
        if (y == PICTURE_SIDE || (x == PICTURE_SIDE && *p != '$'))
            return reader_fail(reader, STATUS_MALFORMED, p, "a leaf holds only 8 by 8 cells.");
        if (*p == '*')
            square->content |= UINT64_C(1) << (y * PICTURE_SIDE + x);
        y += *p == '$';
        x = *p == '$' ? 0 : x + 1;
    }
    if (tree->format == LEAF_BITS)
        return STATUS_OK;
    return picture_to_branch(reader->job, tree, square->content, square);
}

static Status fail_not_a_node(PatternReader *reader, Text line, const char *place)
{
    return reader_fail(reader, STATUS_MALFORMED, place,
                       "%s is not a node. Write a leaf, or a level and four node numbers.",
                       text_quote(line).string);
}

static Status find_child(PatternReader *reader, FileNodes *nodes, const char *place, Wide number,
                         unsigned level, uint64_t *content)
{
    if (level == 0) {
        uint8_t state = 0;
        TRY(reader_read_state(reader, place, number, &state));
        if (state > 1 && nodes->tree->format == LEAF_BITS)
            return reader_fail(reader, STATUS_MALFORMED, place,
                               "this state needs its rule above the first node. Move #R there.");
        *content = state;
        return STATUS_OK;
    }
    *content = 0;
    if (number == 0)
        return STATUS_OK;
    if (number < 0 || number > (Wide)nodes->count)
        return reader_fail(reader, STATUS_MALFORMED, place,
                           "node %s is not among the %zu above this line.", decimal(number).string,
                           nodes->count);
    FileNode *child = &nodes->squares[number - 1];
    if (child->level != level)
        return reader_fail(reader, STATUS_MALFORMED, place,
                           "node %s has level %u, but a child here needs level %u.",
                           decimal(number).string, (unsigned)child->level, level);
    child->used = true;
    *content = child->content;
    return STATUS_OK;
}

static Status read_branch(PatternReader *reader, FileNodes *nodes, Text line, FileNode *square)
{
    Text rest = line;
    Wide level = 0;
    if (!line_take_number(&rest, &level) || level < 1)
        return fail_not_a_node(reader, line, line.bytes);
    if (level > FILE_LEVEL_MAX)
        return reader_fail(reader, STATUS_INVALID, line.bytes,
                           "level %s is far larger than the plane, which ends 2^62 - 1 from the "
                           "origin.",
                           decimal(level).string);
    *square = (FileNode){.level = (uint8_t)level};
    uint64_t parts[QUADRANTS];
    for (unsigned i = 0; i < QUADRANTS; i++) {
        const char *place = rest.bytes;
        Wide number = 0;
        if (!line_take_number(&rest, &number))
            return fail_not_a_node(reader, line, place);
        TRY(find_child(reader, nodes, place, number, square->level - 1U, &parts[i]));
    }
    if (rest.length)
        return fail_not_a_node(reader, line, rest.bytes);
    return join(reader->job, nodes->tree, parts, square);
}

static Status read_comment(PatternReader *reader, Text line)
{
    if (text_starts_with(line, "#FRAME"))
        return reader_fail(reader, STATUS_UNSUPPORTED, line.bytes,
                           "this is a timeline of several patterns. Save one of its frames.");
    if (line_take_rule_tag(&line) || line_take_mark(&line, "#R"))
        return line.length ? reader_use_rule(reader, line) : STATUS_OK;
    return line_take_mark(&line, "#G") ? reader_use_generation(reader, line) : STATUS_OK;
}

static Status read_line(PatternReader *reader, Line line, void *context)
{
    FileNodes *nodes = context;
    Text text = line.text;
    if (text.length == 0)
        return STATUS_OK;
    if (text.bytes < reader->opening.bytes)
        return line_take_rule_tag(&text) ? reader_use_rule(reader, text) : STATUS_OK;
    if (text.bytes == reader->opening.bytes) {
        const char *leaf = memchr(text.bytes, '$', text.length);
        return leaf ? reader_fail_character(reader, leaf, "Nodes start below the [M2] line.")
                    : STATUS_OK;
    }
    if (text.bytes[0] == '#')
        return read_comment(reader, text);
    if (text_starts_with(text, "[M2]"))
        return reader_fail_second_pattern(reader, text.bytes);

    if (!nodes->tree)
        TRY(tree_create(reader->job, leaf_format_for(&reader->pattern->rule), &nodes->tree));
    FileNode square = {0};
    nodes->ends_in_picture = text.bytes[0] == '.' || text.bytes[0] == '*' || text.bytes[0] == '$';
    TRY(nodes->ends_in_picture ? read_picture(reader, nodes->tree, text, &square)
                               : read_branch(reader, nodes, text, &square));
    FileNode *squares =
        job_grow(reader->job, nodes->squares, &nodes->capacity, nodes->count + 1, sizeof square);
    if (!squares)
        return STATUS_NO_MEMORY;
    nodes->squares = squares;
    squares[nodes->count++] = square;
    return STATUS_OK;
}

/* A file has no end mark, but one that was cut short has a node without a parent. */
static Status check_complete(PatternReader *reader, const FileNodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const FileNode *square = &nodes->squares[i];
        bool is_root = i + 1 == nodes->count && !nodes->ends_in_picture;
        if (square->content && !square->used && !is_root)
            return reader_fail(reader, STATUS_MALFORMED, text_end(reader->whole),
                               "the file seems cut short: node %zu is not part of any root.",
                               i + 1);
        TRY(job_poll(reader->job, 2));
    }
    return STATUS_OK;
}

static Status read_tree(PatternReader *reader, FileNodes *nodes)
{
    Job *job = reader->job;
    TRY(reader_each_line(reader, reader->whole.bytes, read_line, nodes));
    TRY(check_complete(reader, nodes));
    if (nodes->count == 0)
        return STATUS_OK;
    Tree *tree = nodes->tree;
    FileNode last = nodes->squares[nodes->count - 1];
    NodeId root = (NodeId)last.content;
    /* A root that is smaller than a leaf goes at the centre of one. */
    if (last.level < tree->leaf_level) {
        unsigned margin = (leaf_side(tree->format) - (1U << last.level)) / 2;
        Leaf leaf = {{0}};
        paste_quarter(tree->format, &leaf, last.content, margin, margin);
        TRY(tree_leaf(job, tree, &leaf, &root));
    }
    nodes->tree = NULL;
    return cells_from_tree(job, tree, root, MAX(last.level, tree->leaf_level),
                           &reader->pattern->cells);
}

Status macrocell_read(PatternReader *reader)
{
    FileNodes nodes = {0};
    Status status = read_tree(reader, &nodes);
    tree_free(reader->job, nodes.tree);
    job_free(reader->job, nodes.squares);
    return status;
}

/* Writing */

/* Each distinct square is written once, and is then known by the number of its line. */
typedef struct {
    Job *job;
    Buffer *out;
    const Tree *tree;
    /* A picture is too large for a memo's key, so it is hash-consed here, and its id is the key. */
    Tree *pictures;
    Memo numbers;
    Wide lines;
} Numbering;

/* The variants of the memo. */
enum { OF_NODE, OF_QUARTER };

/* Gives a square the number of the line that was just written. */
static Status number_line(Numbering *numbering, uint32_t key, unsigned variant, Wide *number)
{
    *number = ++numbering->lines;
    return memo_add(numbering->job, &numbering->numbers, key, variant, *number);
}

static Status write_branch(Numbering *numbering, unsigned level, const Wide children[QUADRANTS])
{
    char line[(1 + QUADRANTS) * (DIGITS_MAX + 1)];
    char *out = digits_write(line, level);
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        *out++ = ' ';
        out = digits_write(out, (uint64_t)children[quadrant]);
    }
    *out++ = '\n';
    return buffer_append(numbering->job, numbering->out, line, (size_t)(out - line));
}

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
    Leaf picture = {{0}};
    for (unsigned y = 0; y < PICTURE_SIDE; y++)
        picture.rows[y] =
            leaf->rows[quadrant / 2 * PICTURE_SIDE + y] >> (quadrant % 2 * PICTURE_SIDE) & 0xFF;
    NodeId id = EMPTY_NODE;
    TRY(tree_leaf(numbering->job, numbering->pictures, &picture, &id));
    *number = 0;
    if (id == EMPTY_NODE || memo_find(&numbering->numbers, id, OF_QUARTER, number))
        return STATUS_OK;
    TRY(write_picture(numbering, &picture));
    return number_line(numbering, id, OF_QUARTER, number);
}

static Status number_states(Numbering *numbering, const Leaf *leaf, unsigned quadrant, Wide *number)
{
    Wide states[QUADRANTS];
    uint32_t key = 0;
    for (unsigned i = 0; i < QUADRANTS; i++) {
        uint8_t state = leaf->states[quadrant / 2 * 2 + i / 2][quadrant % 2 * 2 + i % 2];
        states[i] = state;
        key |= (uint32_t)state << 8 * i;
    }
    *number = 0;
    if (key == 0 || memo_find(&numbering->numbers, key, OF_QUARTER, number))
        return STATUS_OK;
    TRY(write_branch(numbering, 1, states));
    return number_line(numbering, key, OF_QUARTER, number);
}

/* Recurses once for each level. */
static Status number_node(Numbering *numbering, NodeId node, unsigned level, Wide *number)
{
    const Tree *tree = numbering->tree;
    *number = 0;
    if (node == EMPTY_NODE || memo_find(&numbering->numbers, node, OF_NODE, number))
        return STATUS_OK;
    TRY(job_poll(numbering->job, NODE_WORK));
    Wide children[QUADRANTS];
    if (level == tree->leaf_level) {
        Leaf leaf = tree_leaf_cells(tree, node);
        for (unsigned i = 0; i < QUADRANTS; i++)
            TRY(tree->format == LEAF_BITS ? number_picture(numbering, &leaf, i, &children[i])
                                          : number_states(numbering, &leaf, i, &children[i]));
    } else {
        for (unsigned i = 0; i < QUADRANTS; i++)
            TRY(number_node(numbering, tree_child(tree, node, i), level - 1, &children[i]));
    }
    TRY(write_branch(numbering, level, children));
    return number_line(numbering, node, OF_NODE, number);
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

/* Copies the writer's box into a tree of the format, at Golly's coordinates. The caller frees it.
 */
static Status copy_for_file(const PatternWriter *writer, LeafFormat format, Cells *copy)
{
    Cells cells = *writer->cells;
    Rect box = writer->box;
    Point shift = writer->shift;
    /* A board is moved by its origin, which costs nothing. */
    if (!cells.tree) {
        cells.origin = (Point){cells.origin.x + shift.x, cells.origin.y + shift.y};
        box = (Rect){box.x + shift.x, box.y + shift.y, box.width, box.height};
    }
    TRY(cells_crop_as(writer->job, &cells, box, format, copy));
    if (!cells.tree || !(shift.x || shift.y))
        return STATUS_OK;
    Rect bounds;
    TRY(cells_bounds(writer->job, copy, &bounds));
    return cells_move_to(writer->job, copy, (Point){bounds.x + shift.x, bounds.y + shift.y});
}

Status macrocell_write(const PatternWriter *writer)
{
    Job *job = writer->job;
    TRY(buffer_printf(job, writer->out, "[M2] (grove)\n#R %s\n", writer->rule_text.string));
    if (writer->generation)
        TRY(buffer_printf(job, writer->out, "#G %s\n", decimal(writer->generation).string));
    TRY(pattern_comments_write(job, writer->comments, FORMAT_MACROCELL, writer->out));
    TRY(embedded_rule_write_tagged(job, writer->rule->file, TABLE_TAG, writer->out));
    const Cells *cells = writer->cells;
    LeafFormat format = writer->rule->tree ? LEAF_BYTES : leaf_format_for(writer->rule);
    bool is_shifted = writer->shift.x || writer->shift.y;
    if (cells->tree && cells_format(cells) == format && !writer->cuts && !is_shifted)
        return write_tree(job, cells, writer->out);
    Cells copy;
    Status status = copy_for_file(writer, format, &copy);
    if (status == STATUS_OK)
        status = write_tree(job, &copy, writer->out);
    cells_free(job, &copy);
    return status;
}
