#include "core/format/pattern/embedded_rule.h"

#include "core/format/pattern/pattern_lines.h"
#include "core/format/rule/rule_text.h"
#include "core/format/utf16.h"
#include "core/life/rule/rule_tree.h"

#include <stdio.h>

/*
 * Finds the rule file of that name, which lasts until the next one or until the tag that closes a
 * forum's code. If there is none, or it has only colours and icons, *file has no bytes.
 */
static Status find_rule_file(Job *job, Text rest, Text name, Text *file)
{
    char wanted[RULE_NAME_MAX + 2];
    snprintf(wanted, sizeof wanted, "%.*s", (int)MIN(name.length, sizeof wanted), name.bytes);
    *file = (Text){0};
    const char *start = NULL;
    for (Line line; line_take(&rest, &line);) {
        TRY(job_poll(job, 100 + (uint64_t)(rest.bytes - line.start)));
        Text text = line.text;
        /* Above the table, such a tag belongs to the rule's description. */
        bool closes_code = text.length == 0 && is_one_of(*line.start, "[`<");
        if (file->bytes && (closes_code || is_rule_file_opening(text)))
            break;
        if (line_take_tag(&text, "@RULE"))
            start = text_equals_any_case(line_take_word(&text), wanted) ? line.text.bytes : NULL;
        else if (start && text.length &&
                 (file->bytes || text_starts_with(text, "@TABLE") ||
                  text_starts_with(text, "@TREE")))
            *file = text_between(start, text_end(text));
    }
    return STATUS_OK;
}

/* Copies a file's head with all but the tagged text blanked, so that a fault keeps its position. */
static Status untag(Job *job, Text rest, Buffer *out)
{
    for (Line line; line_take(&rest, &line);) {
        Text text = line.text;
        if (text.length && is_digit(text.bytes[0]))
            break;
        if (text_take_prefix(&text, TABLE_TAG) || text_take_prefix(&text, "!" TABLE_TAG)) {
            TRY(buffer_printf(job, out, "%*s", (int)(text.bytes - line.start), ""));
            TRY(buffer_append(job, out, text.bytes, text.length));
        }
        TRY(buffer_append_string(job, out, "\n"));
        TRY(job_poll(job, 200 + (uint64_t)(rest.bytes - line.start)));
    }
    return STATUS_OK;
}

static Status take_named(Job *job, RuleBook *book, Text whole, Text name)
{
    Text file = {0};
    TRY(find_rule_file(job, whole, name, &file));
    return file.bytes ? rule_book_take_part(job, book, whole, file) : STATUS_OK;
}

bool embedded_rule_may_be_in(Text text)
{
    const char *first = text.length ? memchr(text.bytes, '@', text.length) : NULL;
    return first && memmem(first, (size_t)(text_end(text) - first), "@RULE", strlen("@RULE"));
}

Status embedded_rule_take(Job *job, RuleBook *book, Text pattern, Text rule)
{
    if (!embedded_rule_may_be_in(pattern))
        return STATUS_OK;
    Text name = rule_text_without_grid(rule);
    TRY(take_named(job, book, pattern, name));
    Buffer tagged = {0};
    Status status = untag(job, pattern, &tagged);
    if (status == STATUS_OK)
        status = take_named(job, book, buffer_text(&tagged), name);
    buffer_free(job, &tagged);
    return status;
}

Status embedded_rule_write_tagged(Job *job, Text file, const char *tag, Buffer *out)
{
    for (Text line; file.length && text_take_line(&file, &line);) {
        TRY(buffer_printf(job, out, "%s%s", tag, line.length ? " " : ""));
        TRY(utf8_append_line(job, out, line));
        TRY(job_poll(job, 200));
    }
    return STATUS_OK;
}
