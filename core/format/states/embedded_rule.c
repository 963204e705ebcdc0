#include "core/format/states/embedded_rule.h"

#include "core/format/pattern/pattern_lines.h"
#include "core/life/rule/rule_tree.h"

#include <stdio.h>

#define TABLE_TAG "#T"

static Status append_printable(Job *job, Buffer *out, Text line)
{
    TRY(buffer_reserve(job, out, line.length + 1));
    for (size_t i = 0; i < line.length; i++) {
        char c = line.bytes[i];
        out->bytes[out->length++] = (char)(c >= ' ' && c <= '~' ? c : is_space(c) ? ' ' : '?');
    }
    out->bytes[out->length++] = '\n';
    return job_poll(job, 20 + line.length);
}

Status embedded_rule_copy(Job *job, Text file, Buffer *out)
{
    bool is_kept = false;
    for (Text line; text_take_line(&file, &line);) {
        line = text_trim(line);
        if (text_starts_with(line, "@"))
            is_kept = !text_starts_with(line, "@ICONS");
        TRY(is_kept ? append_printable(job, out, line) : job_poll(job, 20 + line.length));
    }
    return STATUS_OK;
}

Status embedded_rule_find(Job *job, Text rest, Text name, Text *file)
{
    char wanted[RULE_NAME_MAX + 2];
    snprintf(wanted, sizeof wanted, "%.*s", (int)MIN(name.length, sizeof wanted), name.bytes);
    *file = (Text){0};
    for (Line line; line_take(&rest, &line);) {
        TRY(job_poll(job, 100 + (uint64_t)(rest.bytes - line.start)));
        Text text = line.text;
        if (!file->bytes) {
            if (line_take_tag(&text, "@RULE") &&
                text_equals_any_case(line_take_word(&text), wanted))
                *file = line.text;
            continue;
        }
        bool closes_code = text.length == 0 && is_one_of(*line.start, "[`<");
        if (closes_code || is_rule_file_opening(text))
            break;
        if (text.length)
            *file = text_between(file->bytes, text_end(text));
    }
    return STATUS_OK;
}

Status embedded_rule_write_tagged(Job *job, Text file, Buffer *out)
{
    for (Text line; file.length && text_take_line(&file, &line);) {
        TRY(buffer_append_string(job, out, line.length ? TABLE_TAG " " : TABLE_TAG));
        TRY(append_printable(job, out, line));
    }
    return STATUS_OK;
}

Status embedded_rule_untag(Job *job, Text rest, Buffer *out)
{
    for (Line line; line_take(&rest, &line);) {
        Text text = line.text;
        if (text.length && is_digit(text.bytes[0]))
            break;
        if (text_take_prefix(&text, TABLE_TAG)) {
            TRY(buffer_printf(job, out, "%*s", (int)(text.bytes - line.start), ""));
            TRY(buffer_append(job, out, text.bytes, text.length));
        }
        TRY(buffer_append_string(job, out, "\n"));
        TRY(job_poll(job, 200 + (uint64_t)(rest.bytes - line.start)));
    }
    return STATUS_OK;
}
