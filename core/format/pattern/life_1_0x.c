/*
 * Life 1.05 and Life 1.06, which share their # lines. The first holds pictures, each placed by a
 * #P line, and the second a line of `x y` for each live cell.
 */
#include "core/format/pattern/pattern_reader.h"

typedef struct {
    bool has_signature, has_cells;
    size_t indent; /* Of the first row of a picture. */
    Wide x, y;     /* Where its next row goes. */
} BlockCursor;

static Status read_pair(PatternReader *reader, Text text, Wide *x, Wide *y)
{
    Text rest = text;
    bool has_x = line_take_number(&rest, x);
    line_take_mark(&rest, ",");
    if (has_x && line_take_number(&rest, y) && rest.length == 0)
        return STATUS_OK;
    return reader_fail(reader, STATUS_MALFORMED, rest.bytes,
                       "%s is not a place. Write two whole numbers, x and y.",
                       text_quote(text).string);
}

static Status read_signature(PatternReader *reader, BlockCursor *cursor, Text line, Text version)
{
    if (cursor->has_signature)
        return reader_fail_second_pattern(reader, line.bytes);
    cursor->has_signature = true;
    if (text_equals(version, "1.05") || text_equals(version, "1.06"))
        return STATUS_OK;
    return reader_fail(reader, STATUS_MALFORMED, version.bytes,
                       "%s is not a version. Write #Life 1.05 or #Life 1.06 on a line of its own.",
                       text_quote(version).string);
}

static Status read_comment(PatternReader *reader, BlockCursor *cursor, Text line)
{
    Text rest = line;
    if (line_take_signature(&rest))
        return read_signature(reader, cursor, line, rest);
    if (line_take_rule_tag(&rest) || (line_take_tag(&rest, "#R") && rest.length))
        return reader_use_rule(reader, rest);
    /* #N asks for the normal rule, which is the default. */
    reader->pattern->names_rule |= text_equals(line, "#N");
    return STATUS_OK;
}

/* Above the first cell, words are a title, or a comment that lost its #. */
static bool is_remark(const PatternReader *reader, const BlockCursor *cursor, Text line)
{
    return reader_is_title(reader, line) ||
           (!cursor->has_cells && is_letter(line.bytes[0]) && line_is_prose(line));
}

/* #P followed by its place, with or without a blank between. */
static bool take_block_tag(Text *line)
{
    Text rest = *line;
    if (!line_take_mark(&rest, "#P") || (rest.length && is_letter(rest.bytes[0])))
        return false;
    *line = rest;
    return true;
}

static Status read_picture_line(PatternReader *reader, Line line, void *context)
{
    BlockCursor *cursor = context;
    Text text = line.text;
    if (text.length == 0 || text.bytes[0] == '!')
        return STATUS_OK;
    if (take_block_tag(&text)) {
        bool may_lack_place = !cursor->has_cells && text.length == 0;
        return may_lack_place ? STATUS_OK : read_pair(reader, text, &cursor->x, &cursor->y);
    }
    if (line_is_comment(text))
        return read_comment(reader, cursor, text);
    if (is_remark(reader, cursor, text))
        return STATUS_OK;
    if (cursor->has_cells && line_indent(line) != cursor->indent)
        return reader_fail_uneven_indent(reader, line.start);
    cursor->indent = line_indent(line);
    cursor->has_cells = true;
    return reader_add_picture_row(reader, text, INK_O, cursor->x, cursor->y++);
}

static Status read_cell_line(PatternReader *reader, Line line, void *context)
{
    BlockCursor *cursor = context;
    Text text = line.text;
    if (text.length == 0)
        return STATUS_OK;
    if (take_block_tag(&text))
        return reader_fail(reader, STATUS_MALFORMED, line.text.bytes,
                           "#P belongs to Life 1.05. In Life 1.06 each cell has its own place.");
    if (line_is_comment(text))
        return read_comment(reader, cursor, text);
    if (is_remark(reader, cursor, text))
        return STATUS_OK;
    cursor->has_cells = true;
    Wide x = 0, y = 0;
    TRY(read_pair(reader, text, &x, &y));
    return reader_add_run(reader, text.bytes, x, y, 1, 1);
}

Status life_105_read(PatternReader *reader)
{
    return reader_each_line(reader, reader->whole.bytes, read_picture_line, &(BlockCursor){0});
}

Status life_106_read(PatternReader *reader)
{
    return reader_each_line(reader, reader->whole.bytes, read_cell_line, &(BlockCursor){0});
}
