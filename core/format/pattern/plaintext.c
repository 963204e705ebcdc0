/*
 * Plaintext (.cells): a picture of dots and Os, below comments that start with !. People also draw
 * with X or #, and # opens a comment too, so the ink is found first. A comment
 * `!Rule: B36/S23` gives the rule. Where B0 makes the background strobe, `!Background: 1` stands
 * for an odd generation.
 */
#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_reader.h"
#include "core/format/pattern/pattern_writer.h"

#include <string.h>

/* The picture is gone through twice: to measure it, and then to draw it. */
typedef struct {
    Ink ink;
    bool drawing, named;
    bool begun; /* From the first comment or row on, a blank line is a row, as in Golly. */
    int64_t row, rows, width, height;
    Point origin;
    size_t indent;             /* The first row's indentation. */
    const char *uneven_indent; /* The first row that is indented differently. */
    bool has_dots, has_short_rows, has_hash_comment, has_live_background;
    const char *lone_hash; /* The first row that is only a #. */
    const char *rule_line; /* The first !Rule: line. */
} Picture;

static void measure_row(Picture *picture, Line line)
{
    size_t indent = line_indent(line);
    if (picture->height == 0)
        picture->indent = indent;
    else if ((int64_t)line.text.length != picture->width)
        picture->has_short_rows = true;
    if (indent != picture->indent && !picture->uneven_indent)
        picture->uneven_indent = line.start;
    picture->has_dots = picture->has_dots || memchr(line.text.bytes, '.', line.text.length);
    picture->width = MAX(picture->width, (int64_t)line.text.length);
    picture->height = picture->row + 1;
    picture->rows++;
    if (text_equals(line.text, "#") && !picture->lone_hash)
        picture->lone_hash = line.text.bytes;
}

static Status find_ink(PatternReader *reader, Ink *ink)
{
    bool has_rows = false;
    Text rest = reader->whole;
    *ink = INK_NONE;
    for (Line line; !*ink && line_take(&rest, &line);) {
        Text text = line.text;
        TRY(reader_poll_line(reader, line, rest));
        if (!text.length || text.bytes[0] == '!' || line_is_comment(text) ||
            reader_is_title(reader, text))
            continue;
        has_rows = true;
        for (size_t i = 0; i < text.length && !*ink; i++) {
            *ink = ink_of(text.bytes[i]);
            TRY(job_poll(reader->job, 1));
        }
    }
    *ink = *ink ? *ink : has_rows ? INK_O : INK_HASH;
    return STATUS_OK;
}

static bool holds_only_cells(Text line, bool or_spaces)
{
    enum { GLANCE = 256 };
    for (size_t i = 0; i < MIN(line.length, GLANCE); i++)
        if (line.bytes[i] != '.' && !ink_of(line.bytes[i]) && !(or_spaces && line.bytes[i] == ' '))
            return false;
    return true;
}

/* In a picture drawn with #, a row with a slip in it must not pass for a comment. */
static bool is_comment(const Picture *picture, Text line)
{
    if (!line_is_comment(line) || picture->ink != INK_HASH)
        return line_is_comment(line);
    return !holds_only_cells(line, true) &&
           (line_is_prose(line) || !is_one_of(line.bytes[1], "#."));
}

static Status refuse_comment(PatternReader *reader, const char *place)
{
    return reader_fail(reader, STATUS_AMBIGUOUS, place,
                       "this line may be a comment or a row of the picture. Start a comment with "
                       "!, and write a row in full.");
}

static bool take_rule_label(Text *line)
{
    return text_take_prefix(line, "!") && line_take_rule_label(line);
}

/* The first word that has a slash beside a digit, as B36/S23 has, without its punctuation. */
static Text find_counts(Text words)
{
    enum { GLANCE = 256 };
    words.length = MIN(words.length, GLANCE);
    for (size_t i = 1; i + 1 < words.length; i++) {
        const char *start = words.bytes + i, *end = start;
        if (*start != '/' || !(is_digit(start[-1]) || is_digit(start[1])))
            continue;
        while (start > words.bytes && !is_one_of(start[-1], " (["))
            start--;
        while (end < text_end(words) && !is_one_of(*end, " )];"))
            end++;
        return text_between(start, is_one_of(end[-1], ".,") ? end - 1 : end);
    }
    return (Text){0};
}

/* People add words to the rule, as in `B36/S23 (HighLife)`. Words without a rule are a remark. */
static Status read_rule_line(PatternReader *reader, Line line, void *unused)
{
    (void)unused;
    Text words = line.text;
    if (!take_rule_label(&words) || words.length == 0)
        return STATUS_OK;
    if (!memchr(words.bytes, ' ', words.length))
        return reader_use_rule(reader, words);
    const char *bracket = memchr(words.bytes, '(', words.length);
    Text rule = bracket ? text_trim(text_between(words.bytes, bracket)) : words;
    RuleSpec spec;
    if (rule_text_read(reader->job, rule, &spec) != STATUS_OK)
        rule = find_counts(words);
    return rule.length ? reader_use_rule(reader, rule) : STATUS_OK;
}

static Status read_line(PatternReader *reader, Line line, void *context)
{
    Picture *picture = context;
    Text text = line.text;
    if (text.length == 0) {
        picture->row += picture->begun;
        return STATUS_OK;
    }
    if (text.bytes[0] == '!') {
        if (picture->named && picture->height && text_starts_with(text, "!Name:"))
            return reader_fail_second_pattern(reader, text.bytes);
        picture->named |= text_starts_with(text, "!Name:");
        picture->has_live_background |=
            line_states_live_background(text_between(text.bytes + 1, text_end(text)));
        picture->begun = true;
        if (!picture->rule_line && take_rule_label(&text))
            picture->rule_line = line.start;
        return STATUS_OK;
    }
    if (is_comment(picture, text)) {
        picture->has_hash_comment = true;
        bool fits = picture->drawing && text.length > 1 && (int64_t)text.length == picture->width;
        return fits && holds_only_cells(text, false) ? refuse_comment(reader, text.bytes)
                                                     : STATUS_OK;
    }
    if (reader_is_title(reader, text))
        return STATUS_OK;
    if (picture->drawing)
        TRY(reader_add_picture_row(reader, text, picture->ink, picture->origin.x,
                                   picture->origin.y + picture->row));
    else
        measure_row(picture, line);
    picture->begun = true;
    picture->row++;
    return STATUS_OK;
}

static Status measure(PatternReader *reader, Picture *picture)
{
    *picture = (Picture){0};
    TRY(find_ink(reader, &picture->ink));
    return reader_each_line(reader, reader->whole.bytes, read_line, picture);
}

Status plaintext_measure(PatternReader *reader, Rect *size)
{
    Picture picture;
    TRY(measure(reader, &picture));
    bool is_full = !picture.has_short_rows && picture.rows == picture.height;
    *size = is_full ? (Rect){0, 0, picture.width, picture.height} : (Rect){0};
    return STATUS_OK;
}

Status plaintext_read(PatternReader *reader)
{
    Picture size;
    TRY(measure(reader, &size));
    if (size.lone_hash && size.has_hash_comment)
        return refuse_comment(reader, size.lone_hash);
    if (size.height == 0)
        return reader_fail(reader, STATUS_MALFORMED, text_end(reader->whole),
                           "the text ends before any picture begins.");
    /* Leading spaces could be dead cells, unless all rows are full and dead cells are dots. */
    if (size.uneven_indent && (!size.has_dots || size.has_short_rows))
        return reader_fail_uneven_indent(reader, size.uneven_indent);
    if (size.rule_line)
        TRY(reader_each_line(reader, size.rule_line, read_rule_line, NULL));
    const Rule *rule = &reader->pattern->rule;
    if (size.has_live_background && rule_background(rule, 1) != rule_background(rule, 0))
        reader->pattern->generation = 1;
    Picture picture = {size.ink, .drawing = true, .width = size.width,
                       .origin = reader_corner(reader, size.width, size.height)};
    Rect box = {picture.origin.x, picture.origin.y, size.width, size.height};
    TRY(reader_expect(reader, box, reader->whole.length));
    return reader_each_line(reader, reader->whole.bytes, read_line, &picture);
}

/* The picture being written, with the place of its next character. */
typedef struct {
    Rect box;
    char *out;
    Point next;
} PlaintextPen;

static Status repeat(Job *job, PlaintextPen *pen, char cell, int64_t count)
{
    enum { PIECE = 1 << 16 };
    pen->next.x += count;
    for (; count > 0; count -= PIECE) {
        size_t piece = (size_t)MIN(count, PIECE);
        memset(pen->out, cell, piece);
        pen->out += piece;
        TRY(job_poll(job, 10 + piece));
    }
    return STATUS_OK;
}

static Status write_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    PlaintextPen *pen = context;
    while (pen->next.y < start.y) {
        TRY(repeat(job, pen, '.', pen->box.x + pen->box.width - pen->next.x));
        *pen->out++ = '\n';
        pen->next = (Point){pen->box.x, pen->next.y + 1};
    }
    TRY(repeat(job, pen, '.', start.x - pen->next.x));
    return repeat(job, pen, 'O', length);
}

Status plaintext_write(const PatternWriter *writer)
{
    Job *job = writer->job;
    Rect box = writer->box;
    TRY(pattern_comments_write(job, writer->comments, FORMAT_PLAINTEXT, writer->out));
    if (strcmp(writer->rule_text.string, rule_conway()->name) != 0 || writer->rule->file.length)
        TRY(buffer_printf(job, writer->out, "!Rule: %s\n", writer->rule_text.string));
    if (rule_background(writer->rule, writer->generation))
        TRY(buffer_append_string(job, writer->out, "!Background: 1\n"));
    TRY(embedded_rule_write_tagged(job, writer->rule->file, "!" TABLE_TAG, writer->out));
    /* An empty text would not read back. */
    if (rect_is_empty(box))
        return buffer_append_string(job, writer->out, ".\n");
    Wide size = ((Wide)box.width + 1) * box.height;
    TRY(buffer_reserve(job, writer->out, size));
    PlaintextPen pen = {box, buffer_end(writer->out), {box.x, box.y}};
    TRY(cells_visit_runs(job, writer->cells, box, write_run, &pen));
    TRY(write_run(job, &pen, (Point){box.x, box.y + box.height}, 0, 0));
    writer->out->length += (size_t)size;
    return STATUS_OK;
}
