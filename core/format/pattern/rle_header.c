#include "core/format/pattern/rle_header.h"

#include "core/format/pattern/pattern_kind.h"

#include <string.h>

enum { PAIR_WORK = 500 };

typedef struct {
    PatternReader *reader;
    RleHeader *header;
    bool has_width, has_height, has_position;
    Text rule, comment_rule;
} Draft;

/* Takes `key =` if that comes next. */
static bool take_key(Text *rest, Text *key)
{
    Text after = *rest;
    *key = line_take_word(&after);
    if (key->length == 0 || !is_letter(key->bytes[0]) || !line_take_mark(&after, "="))
        return false;
    *rest = after;
    return true;
}

static bool at_key(Text rest)
{
    Text key;
    return take_key(&rest, &key);
}

/*
 * A value may hold commas, as :T30,20 does, and blanks, as B3 / S23 does, so it lasts until the
 * next key. Where runs share the line, it ends at its first blank instead.
 */
static Text take_value(Text *rest, bool ends_at_blank)
{
    enum { WORDS_MAX = 64 };
    Text value = {rest->bytes, 0};
    for (int words = 0; words < WORDS_MAX && rest->length; words++) {
        Text word = line_take_word(rest);
        /* A MAP rule may end in padding. */
        bool padded = text_starts_with(*rest, "==") && line_take_mark(rest, "==");
        if (word.length)
            value = text_between(value.bytes, text_end(word));
        bool comma = line_take_mark(rest, ",");
        bool blank = rest->bytes > text_end(word) + (comma ? 1 : 0);
        if (at_key(*rest) || (ends_at_blank && (blank || padded)) || (!word.length && !comma))
            break;
    }
    return value;
}

static Status read_position(Draft *draft, Text value)
{
    Text rest = value;
    Wide x = 0, y = 0;
    if (!line_take_number(&rest, &x) || !line_take_mark(&rest, ",") ||
        !line_take_number(&rest, &y) || rest.length)
        return reader_fail(draft->reader, STATUS_MALFORMED, value.bytes,
                           "%s is not a position. Write it like Pos=-7,3.",
                           text_quote(value).string);
    if (!coordinate_fits(x) || !coordinate_fits(y))
        return reader_fail(draft->reader, STATUS_INVALID, value.bytes,
                           "this position lies more than 2^62 - 1 from the origin.");
    draft->header->box.x = (int64_t)x;
    draft->header->box.y = (int64_t)y;
    draft->has_position = true;
    return STATUS_OK;
}

static Status read_extension(Draft *draft, Text rest)
{
    while (rest.length) {
        TRY(job_poll(draft->reader->job, PAIR_WORK));
        Text key;
        if (!take_key(&rest, &key))
            return reader_fail_character(draft->reader, rest.bytes,
                                         "#CXRLE holds pairs such as Pos=-7,3 and Gen=10.");
        Text value = take_value(&rest, false);
        if (text_equals_any_case(key, "Pos"))
            TRY(read_position(draft, value));
        else if (text_equals_any_case(key, "Gen"))
            TRY(reader_use_generation(draft->reader, value));
    }
    return STATUS_OK;
}

static Status read_comment(Draft *draft, Text line)
{
    if (line_take_tag(&line, "#CXRLE"))
        return read_extension(draft, line);
    if (line_take_rule_tag(&line) || line_take_tag(&line, "#r"))
        draft->comment_rule = line;
    return STATUS_OK;
}

static Status read_size(Draft *draft, Text key, Text *rest, bool *seen, int64_t *size)
{
    if (*seen)
        return reader_fail_second_pattern(draft->reader, key.bytes);
    *seen = true;
    Wide number = 0;
    if (!line_take_number(rest, &number))
        return reader_fail(draft->reader, STATUS_MALFORMED, rest->bytes,
                           "%s is not a size. A header looks like x = 3, y = 3, rule = B3/S23.",
                           text_quote(*rest).string);
    *size = (int64_t)MIN(MAX(number, 0), INT64_MAX);
    line_take_mark(rest, ",");
    return STATUS_OK;
}

static bool holds_runs(Text text)
{
    return memchr(text.bytes, '$', text.length) || memchr(text.bytes, '!', text.length);
}

/* A slip in the key must not lose the rule. */
static bool names_rule(Text key, Text value)
{
    return text_equals_any_case((Text){key.bytes, MIN(key.length, strlen("rul"))}, "rul") ||
           (to_lower(key.bytes[0]) == 'r' && memchr(value.bytes, '/', value.length));
}

static Status read_pair(Draft *draft, Text key, Text *rest, bool shares_line)
{
    Rect *box = &draft->header->box;
    if (text_equals_any_case(key, "x"))
        return read_size(draft, key, rest, &draft->has_width, &box->width);
    if (text_equals_any_case(key, "y"))
        return read_size(draft, key, rest, &draft->has_height, &box->height);
    Text value = take_value(rest, shares_line);
    if (holds_runs(value))
        return reader_fail(draft->reader, STATUS_MALFORMED, value.bytes,
                           "the header runs into the cells in %s. Start them on a new line.",
                           text_quote(value).string);
    if (names_rule(key, value)) {
        if (draft->rule.length)
            return reader_fail_second_rule(draft->reader, key.bytes);
        draft->rule = value;
    }
    return STATUS_OK;
}

/* Leaves in *line any runs that follow, as they do where a paste made spaces of the line ends. */
static Status read_header_line(Draft *draft, Text *line)
{
    bool shares_line = holds_runs(*line);
    draft->header->present = true;
    for (Text key; take_key(line, &key);) {
        TRY(job_poll(draft->reader->job, PAIR_WORK));
        TRY(read_pair(draft, key, line, shares_line));
    }
    if (line->length && !shares_line)
        return reader_fail_character(draft->reader, line->bytes,
                                     "A header looks like x = 3, y = 3, rule = B3/S23.");
    return STATUS_OK;
}

static bool is_title(const PatternReader *reader, Text line)
{
    if (line.bytes >= reader->opening.bytes)
        return false;
    if (line.length == 0 || line.bytes[0] == '!')
        return true;
    /* Above a header, a comment that lost its # can say anything. */
    if (is_rle_header(reader->opening))
        return line_is_prose(line) || !holds_runs(line);
    /* Without one, any more than `name: value` may be a broken header, with a rule in it. */
    Text value = line, name = line_take_word(&value);
    bool is_setting = line_take_mark(&value, "=") || line_take_mark(&value, ":") ||
                      (name.length && text_end(name)[-1] == ':');
    return line_is_prose(line) && !memchr(value.bytes, '=', value.length) &&
           (is_setting || !memchr(line.bytes, '/', line.length));
}

static Status read_lines(Draft *draft)
{
    PatternReader *reader = draft->reader;
    Text rest = reader->whole;
    for (Line line; line_take(&rest, &line);) {
        TRY(reader_poll_line(reader, line, rest));
        Text text = line.text;
        if (text_starts_with(text, "#")) {
            TRY(read_comment(draft, text));
            continue;
        }
        if (is_title(reader, text))
            continue;
        if (is_rle_header(text))
            TRY(read_header_line(draft, &text));
        if (text.length) {
            rest = text_between(text.bytes, text_end(rest));
            break;
        }
    }
    draft->header->runs = rest;
    return STATUS_OK;
}

static Status use_rule_of_table(PatternReader *reader, Line line, void *unused)
{
    (void)unused;
    Text name = line.text;
    return line_take_tag(&name, "@RULE") ? reader_use_rule(reader, name) : STATUS_OK;
}

Status rle_header_read(PatternReader *reader, RleHeader *header)
{
    *header = (RleHeader){0};
    Draft draft = {.reader = reader, .header = header};
    TRY(read_lines(&draft));
    Text rule = draft.rule.length ? draft.rule : draft.comment_rule;
    if (rule.length)
        TRY(reader_use_rule(reader, rule));
    /* A table below the runs is the rule of a file that names none. */
    else if (!reader->replacement && memchr(header->runs.bytes, '@', header->runs.length))
        TRY(reader_each_line(reader, header->runs.bytes, use_rule_of_table, NULL));
    if (!draft.has_position) {
        Point corner = reader_corner(reader, header->box.width, header->box.height);
        header->box.x = corner.x;
        header->box.y = corner.y;
    }
    return STATUS_OK;
}
