#include "core/format/pattern/pattern_lines.h"

#include <string.h>

/* Nothing here polls, so these bound the work of a call. Longer padding or words cause an error. */
enum { PADDING_MAX = 1 << 16, WORD_MAX = 256, SAMPLE_MAX = 256 };

#define SPELT(string)                \
    {                                \
        (string), sizeof(string) - 1 \
    }

enum { SPACE_SPELLINGS = 3 }; /* The first so many of `blanks` are spaces. */
static const Text blanks[] = {
    SPELT(" "),
    SPELT("\xC2\xA0"), /* No-break space */
    SPELT("\xA0"),     /* The same in Latin-1 */
    SPELT("\t"),
    SPELT("\xE2\x80\x8B"), /* Zero-width space */
    SPELT("\xEF\xBB\xBF"), /* Byte order mark */
    SPELT("\x1A"),         /* DOS's end of file */
};
static const Text openers[] = {
    SPELT(">"),       SPELT("[code]"),  SPELT("[CODE]"),       SPELT("<pre>"),
    SPELT("```rle"),  SPELT("```text"), SPELT("```plaintext"), SPELT("```"),
    SPELT("[/code]"), SPELT("[/CODE]"), SPELT("</pre>"),
};
static const Text closers[] = {SPELT("[/code]"), SPELT("[/CODE]"), SPELT("</pre>"), SPELT("```")};

static bool take_first(Text *text, const Text *choices, size_t count)
{
    for (size_t i = 0; text->length && i < count; i++)
        if (text->bytes[0] == choices[i].bytes[0] && text_take_prefix(text, choices[i].bytes))
            return true;
    return false;
}

/* The last byte of many UTF-8 characters, such as U+00E0, is a no-break space in Latin-1. */
static bool ends_in_utf8(Text text)
{
    for (size_t length = 2; length <= MIN(text.length, 4U); length++)
        if (text_character_length((Text){text_end(text) - length, length}) == length)
            return true;
    return false;
}

static bool take_last(Text *text, const Text *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Text choice = choices[i];
        if (text->length >= choice.length && text_end(*text)[-1] == text_end(choice)[-1] &&
            memcmp(text_end(*text) - choice.length, choice.bytes, choice.length) == 0 &&
            !(choice.length == 1 && ends_in_utf8(*text))) {
            text->length -= choice.length;
            return true;
        }
    }
    return false;
}

static Text skip_blanks(Text text)
{
    for (int i = 0; i < PADDING_MAX; i++)
        if (!take_first(&text, blanks, COUNT_OF(blanks)))
            break;
    return text;
}

Text line_skip_padding(Text text)
{
    for (int i = 0; i < PADDING_MAX; i++)
        if (!take_first(&text, blanks, COUNT_OF(blanks)) &&
            !take_first(&text, openers, COUNT_OF(openers)))
            break;
    return text;
}

static Text drop_closing_padding(Text text)
{
    /* Most lines end in one of these, and no padding does. */
    if (text.length && (is_letter(text_end(text)[-1]) || is_digit(text_end(text)[-1])))
        return text;
    for (int i = 0; i < PADDING_MAX; i++)
        if (!take_last(&text, blanks, COUNT_OF(blanks)) &&
            !take_last(&text, closers, COUNT_OF(closers)))
            break;
    return text;
}

/* In pieces, so that a file with only CRs is not searched to its end for an LF each time. */
static const char *find_line_end(Text text)
{
    enum { PIECE = 512 };
    for (size_t done = 0; done < text.length; done += PIECE) {
        const char *piece = text.bytes + done;
        size_t length = MIN(PIECE, text.length - done);
        const char *feed = memchr(piece, '\n', length);
        const char *carriage = memchr(piece, '\r', feed ? (size_t)(feed - piece) : length);
        if (carriage || feed)
            return carriage ? carriage : feed;
    }
    return text_end(text);
}

bool line_take(Text *rest, Line *line)
{
    if (rest->length == 0)
        return false;
    const char *end = find_line_end(*rest);
    line->start = rest->bytes;
    line->text = drop_closing_padding(line_skip_padding(text_between(rest->bytes, end)));
    *rest = text_between(end, text_end(*rest));
    /* CR CR LF is a CRLF that was converted twice. */
    if (!text_take_prefix(rest, "\r\r\n")) {
        text_take_prefix(rest, "\r");
        text_take_prefix(rest, "\n");
    }
    return true;
}

size_t line_indent(Line line)
{
    Text padding = text_between(line.start, line.text.bytes);
    size_t spaces = 0;
    while (take_last(&padding, blanks, SPACE_SPELLINGS))
        spaces++;
    return spaces;
}

static bool ends_word(char c)
{
    return c == ' ' || c == '\t' || c == ',' || c == '=' || c == '\xC2' || c == '\xA0';
}

Text line_take_word(Text *rest)
{
    Text word = {rest->bytes, 0};
    while (word.length < MIN(rest->length, WORD_MAX) && !ends_word(word.bytes[word.length]))
        word.length++;
    *rest = skip_blanks(text_between(text_end(word), text_end(*rest)));
    return word;
}

bool line_take_mark(Text *rest, const char *mark)
{
    if (!text_take_prefix(rest, mark))
        return false;
    *rest = skip_blanks(*rest);
    return true;
}

/* The quick way for a macrocell file's numbers, which end the line or precede a single space. */
static bool take_plain_number(Text *rest, Wide *number)
{
    enum { DIGITS = 18 };
    const char *next = rest->bytes;
    size_t length = 0;
    int64_t value = 0;
    for (; length < MIN(rest->length, (size_t)DIGITS) && is_digit(next[length]); length++)
        value = 10 * value + (next[length] - '0');
    size_t left = rest->length - length;
    if (length == 0 || (left && (left == 1 || next[length] != ' ' || !is_digit(next[length + 1]))))
        return false;
    *rest = text_between(next + length + (left > 0), text_end(*rest));
    *number = value;
    return true;
}

bool line_take_number(Text *rest, Wide *number)
{
    if (take_plain_number(rest, number))
        return true;
    Text after = *rest;
    Text word = line_take_word(&after);
    if (word.length == WORD_MAX || number_read(word, number) != NUMBER_WHOLE)
        return false;
    *rest = after;
    return true;
}

bool line_take_tag(Text *rest, const char *tag)
{
    Text after = *rest;
    if (!text_starts_with(after, tag) || !text_equals(line_take_word(&after), tag))
        return false;
    *rest = after;
    return true;
}

bool line_take_rule_tag(Text *rest)
{
    Text after = *rest;
    bool spaced = line_take_tag(&after, "#R") || line_take_tag(&after, "#r");
    if (!spaced && !text_take_prefix(&after, "#R") && !text_take_prefix(&after, "#r"))
        return false;
    Text counts = after;
    bool labelled = text_take_prefix(&counts, "B") || text_take_prefix(&counts, "b");
    bool has_digits = text_take_digits(&counts).length > 0;
    bool is_counts = (labelled && has_digits) || text_starts_with(counts, "/");
    bool is_name = spaced && after.length && is_letter(after.bytes[0]);
    if (is_counts || is_name)
        *rest = after;
    return is_counts || is_name;
}

static bool take_label(Text *rest, const char *name)
{
    Text after = skip_blanks(*rest);
    Text label = {after.bytes, MIN(after.length, strlen(name))};
    after = skip_blanks(text_between(text_end(label), text_end(after)));
    if (!text_equals_any_case(label, name) ||
        (!line_take_mark(&after, ":") && !line_take_mark(&after, "=")))
        return false;
    *rest = after;
    return true;
}

bool line_take_rule_label(Text *rest)
{
    return take_label(rest, "Rule");
}

bool line_states_live_background(Text line)
{
    return take_label(&line, "Background") && text_equals(text_trim(line), "1");
}

bool line_take_signature(Text *rest)
{
    Text after = *rest;
    if (!line_take_mark(&after, "#"))
        return false;
    Text name = {after.bytes, MIN(after.length, strlen("Life"))};
    after = skip_blanks(text_between(text_end(name), text_end(after)));
    if (!text_equals_any_case(name, "Life") || !text_starts_with(after, "1."))
        return false;
    *rest = after;
    return true;
}

bool line_is_comment(Text line)
{
    if (!text_take_prefix(&line, "#"))
        return false;
    for (size_t i = 0; i < MIN(line.length, SAMPLE_MAX); i++)
        if (line.bytes[i] != '#' && line.bytes[i] != '.')
            return true;
    return line.length == 0;
}

bool line_is_prose(Text line)
{
    int letters = 0, cells = 0;
    for (size_t i = 0; i < MIN(line.length, SAMPLE_MAX); i++) {
        char c = to_lower(line.bytes[i]);
        cells += c == '.' || c == '*' || c == 'o' || c == '$';
        letters += is_letter(c) && c != 'o' && c != 'x' && c != 'b';
    }
    return letters >= 2 && letters > cells;
}
