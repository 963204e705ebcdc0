#include "core/format/pattern/pattern_comments.h"

#include "core/format/pattern/embedded_rule.h"
#include "core/format/pattern/pattern_lines.h"
#include "core/format/utf16.h"

enum { NAME = 'N', AUTHOR = 'O', REMARK = 'C' };

static Status add_comment(Job *job, char kind, Text text, Buffer *comments)
{
    TRY(buffer_append(job, comments, &kind, 1));
    return utf8_append_line(job, comments, text);
}

Status pattern_comments_add_name(Job *job, Text name, Buffer *comments)
{
    return add_comment(job, NAME, name, comments);
}

/* A !Rule: line that says more than the rule's spelling is a remark too. */
static bool is_plaintext_data(Text line)
{
    if (!line_take_rule_label(&line))
        return text_starts_with(line, TABLE_TAG) || line_states_live_background(line);
    return !memchr(line.bytes, ' ', line.length);
}

static Status read_plaintext_line(Job *job, Text line, Buffer *comments)
{
    if (!text_take_prefix(&line, "!") || is_plaintext_data(line))
        return STATUS_OK;
    char kind = text_take_prefix(&line, "Name:")     ? NAME
                : text_take_prefix(&line, "Author:") ? AUTHOR
                                                     : REMARK;
    return add_comment(job, kind, kind == REMARK ? line : text_trim(line), comments);
}

/* A remark keeps its indentation, as it may hold a drawing. Other tags are data, not comments. */
static Status read_tagged_line(Job *job, Text line, Buffer *comments)
{
    static const struct {
        const char *tag;
        char kind;
    } tags[] = {{"#N", NAME},   {"#O", AUTHOR}, {"#C", REMARK},
                {"#c", REMARK}, {"#D", REMARK}, {"#", REMARK}};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        Text rest = line;
        if (text_take_prefix(&rest, tags[i].tag) &&
            (rest.length ? text_take_prefix(&rest, " ") || text_take_prefix(&rest, "\t")
                         : tags[i].kind == REMARK))
            return add_comment(job, tags[i].kind, rest, comments);
    }
    return STATUS_OK;
}

/* Golly's own files often have their remarks below the runs. A rule table may follow there too. */
static Status read_rle_line(Job *job, Text line, bool *below_runs, Buffer *comments)
{
    if (text_starts_with(line, "#"))
        return read_tagged_line(job, line, comments);
    if (*below_runs)
        return line.length ? add_comment(job, REMARK, line, comments) : STATUS_OK;
    const char *end = line.length ? memchr(line.bytes, '!', line.length) : NULL;
    if (!end || line_is_prose(text_between(line.bytes, end)))
        return STATUS_OK;
    if (end == line.bytes && line.length > 1)
        return read_plaintext_line(job, line, comments);
    *below_runs = true;
    return read_rle_line(job, text_trim(text_between(end + 1, text_end(line))), below_runs,
                         comments);
}

Status pattern_comments_read(Job *job, Text file, PatternFormat format, Buffer *comments)
{
    bool below_runs = false;
    file = text_without_bom(file);
    for (Line line; line_take(&file, &line) && !text_starts_with(line.text, "@RULE");) {
        TRY(job_poll(job, 50 + line.text.length));
        TRY(format == FORMAT_PLAINTEXT ? read_plaintext_line(job, line.text, comments)
            : format == FORMAT_RLE     ? read_rle_line(job, line.text, &below_runs, comments)
                                       : read_tagged_line(job, line.text, comments));
    }
    return STATUS_OK;
}

/* A remark must not read back as the file's rule or background. */
static const char *plaintext_label(char kind, Text text)
{
    if (kind != REMARK)
        return kind == NAME ? "!Name: " : "!Author: ";
    bool is_data = line_states_live_background(text) || line_take_rule_label(&text);
    return is_data ? "!Remark: " : "!";
}

Status pattern_comments_write(Job *job, Text comments, PatternFormat format, Buffer *out)
{
    for (Text line; comments.length && text_take_line(&comments, &line);) {
        char kind = line.bytes[0];
        Text text = {line.bytes + 1, line.length - 1};
        if (format == FORMAT_PLAINTEXT)
            TRY(buffer_append_string(job, out, plaintext_label(kind, text)));
        else
            TRY(buffer_printf(job, out, "#%c%s", kind, text.length ? " " : ""));
        TRY(buffer_append(job, out, text.bytes, text.length));
        TRY(buffer_append_string(job, out, "\n"));
        TRY(job_poll(job, 200 + text.length / 8));
    }
    return STATUS_OK;
}
