/*
 * Macrocell: a quadtree with one node a line, children first and the root last. A line is a picture
 * of 8 by 8 cells, or a level and the line numbers of four children, 0 being empty. Files of
 * multi-state rules go down to level 1 instead, whose four numbers are states.
 *
 * Squares smaller than the tree's leaves are kept as bitmaps until their leaf comes.
 */
#include "core/format/pattern/pattern_reader.h"
#include "core/format/states/state_files.h"

#include <string.h>

enum { PICTURE_LEVEL = 3, PICTURE_SIDE = 8, FILE_LEVEL_MAX = 255 };

typedef struct {
    uint64_t content; /* A NodeId, or below the leaves a bitmap with a byte for each row. */
    uint8_t level;
    bool used;
} FileNode;

typedef struct {
    Tree *tree;
    FileNode *squares;
    size_t count, capacity;
    bool ends_in_picture;
    bool has_states; /* The tree is one of states, and so is the meaning of each content. */
} Nodes;

static Status read_picture(PatternReader *reader, Text line, FileNode *square)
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
    return STATUS_OK;
}

static void paste_bitmap(Leaf *leaf, uint64_t bitmap, unsigned x, unsigned y)
{
    for (unsigned row = 0; row < PICTURE_SIDE; row++)
        leaf->rows[y + row] |= (uint16_t)((bitmap >> (row * PICTURE_SIDE) & 0xFF) << x);
}

static Status join(Job *job, Tree *tree, const uint64_t parts[QUADRANTS], FileNode *square)
{
    NodeId node = EMPTY_NODE;
    if (square->level < LEAF_LEVEL) {
        unsigned half = 1U << (square->level - 1);
        square->content = parts[NW] | parts[NE] << half |
                          (parts[SW] | parts[SE] << half) << (half * PICTURE_SIDE);
        return STATUS_OK;
    }
    if (square->level == LEAF_LEVEL) {
        Leaf leaf = {0};
        for (unsigned i = 0; i < QUADRANTS; i++)
            paste_bitmap(&leaf, parts[i], i % 2 * PICTURE_SIDE, i / 2 * PICTURE_SIDE);
        TRY(tree_leaf(job, tree, &leaf, &node));
    } else {
        const NodeId children[] = {(NodeId)parts[NW], (NodeId)parts[NE], (NodeId)parts[SW],
                                   (NodeId)parts[SE]};
        TRY(tree_branch(job, tree, square->level, children, &node));
    }
    square->content = node;
    return STATUS_OK;
}

static Status fail_not_a_node(PatternReader *reader, Text line, const char *place)
{
    return reader_fail(reader, STATUS_MALFORMED, place,
                       "%s is not a node. Write a leaf, or a level and four node numbers.",
                       text_quote(line).string);
}

static Status find_child(PatternReader *reader, Nodes *nodes, const char *place, Wide number,
                         unsigned level, uint64_t *content)
{
    if (level == 0) {
        uint8_t state = 0;
        TRY(reader_read_state(reader, place, number, &state));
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

static Status read_branch(PatternReader *reader, Nodes *nodes, Text line, FileNode *square)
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
    if (nodes->has_states)
        return macrocell_join_states(reader->job, nodes->tree, square->level, parts,
                                     &square->content);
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
    Nodes *nodes = context;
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

    if (!nodes->tree) {
        nodes->has_states = !rule_is_life_like(&reader->pattern->rule);
        TRY(tree_create(reader->job, nodes->has_states ? LEAF_BYTES : LEAF_BITS, &nodes->tree));
    }
    FileNode square = {0};
    nodes->ends_in_picture = text.bytes[0] == '.' || text.bytes[0] == '*' || text.bytes[0] == '$';
    TRY(nodes->ends_in_picture ? read_picture(reader, text, &square)
                               : read_branch(reader, nodes, text, &square));
    if (nodes->ends_in_picture && nodes->has_states)
        TRY(macrocell_picture_as_states(reader->job, nodes->tree, &square.content));
    FileNode *squares =
        job_grow(reader->job, nodes->squares, &nodes->capacity, nodes->count + 1, sizeof square);
    if (!squares)
        return STATUS_NO_MEMORY;
    nodes->squares = squares;
    squares[nodes->count++] = square;
    return STATUS_OK;
}

/* A file has no end mark. What shows that it was cut short is a node that no parent took up. */
static Status check_complete(PatternReader *reader, const Nodes *nodes)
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

static Status read_tree(PatternReader *reader, Nodes *nodes)
{
    Job *job = reader->job;
    TRY(reader_each_line(reader, reader->whole.bytes, read_line, nodes));
    TRY(check_complete(reader, nodes));
    if (nodes->count == 0)
        return STATUS_OK;
    FileNode last = nodes->squares[nodes->count - 1];
    NodeId root = (NodeId)last.content;
    if (last.level < LEAF_LEVEL && !nodes->has_states) {
        unsigned margin = (LEAF_SIDE - (1U << last.level)) / 2;
        Leaf leaf = {0};
        paste_bitmap(&leaf, last.content, margin, margin);
        TRY(tree_leaf(job, nodes->tree, &leaf, &root));
    }
    Tree *tree = nodes->tree;
    nodes->tree = NULL;
    if (nodes->has_states)
        return macrocell_root_of_states(job, tree, last.level, last.content,
                                        &reader->pattern->cells);
    return cells_from_tree(job, tree, root, MAX(last.level, LEAF_LEVEL), &reader->pattern->cells);
}

Status macrocell_read(PatternReader *reader)
{
    Nodes nodes = {0};
    Status status = read_tree(reader, &nodes);
    tree_free(reader->job, nodes.tree);
    job_free(reader->job, nodes.squares);
    return status;
}
