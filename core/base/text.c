#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

Text text_between(const char *start, const char *end)
{
    return (Text){start, (size_t)(end - start)};
}

bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

bool text_starts_with(Text text, const char *prefix)
{
    /* Prefixes are short and mostly differ at once, so a loop beats strlen() and memcmp(). */
    size_t i = 0;
    while (prefix[i] && i < text.length && text.bytes[i] == prefix[i])
        i++;
    return prefix[i] == '\0';
}

bool text_equals(Text text, const char *string)
{
    return text.length == strlen(string) && text_starts_with(text, string);
}

bool text_equals_any_case(Text text, const char *string)
{
    if (text.length != strlen(string))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (to_lower(text.bytes[i]) != to_lower(string[i]))
            return false;
    return true;
}

static Text skip(Text text, size_t count)
{
    return (Text){text.bytes + count, text.length - count};
}

Text text_trim(Text text)
{
    while (text.length && is_space(text.bytes[0]))
        text = skip(text, 1);
    while (text.length && is_space(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

bool text_take_prefix(Text *text, const char *prefix)
{
    if (!text_starts_with(*text, prefix))
        return false;
    *text = skip(*text, strlen(prefix));
    return true;
}

bool text_take_line(Text *text, Text *line)
{
    if (text->length == 0)
        return false;
    size_t length = 0;
    while (length < text->length && text->bytes[length] != '\n' && text->bytes[length] != '\r')
        length++;
    *line = (Text){text->bytes, length};
    *text = skip(*text, length);
    text_take_prefix(text, "\r");
    text_take_prefix(text, "\n");
    return true;
}

const char *text_find(Text text, const char *part)
{
    /* Most lines lack the first byte, which memchr() tells far sooner than memmem(). */
    const char *first = memchr(text.bytes, part[0], text.length);
    return first ? memmem(first, (size_t)(text_end(text) - first), part, strlen(part)) : NULL;
}

bool text_take_last_line(Text *text, Text *line)
{
    if (text->length == 0)
        return false;
    /* In pieces, so that a kind of line end that the text lacks is not sought all through it. */
    const char *start = text_end(*text);
    while (start > text->bytes && start[-1] != '\n' && start[-1] != '\r') {
        size_t length = MIN((size_t)(start - text->bytes), (size_t)1024);
        const char *feed = memrchr(start - length, '\n', length);
        const char *from = feed ? feed + 1 : start - length;
        const char *carriage = memrchr(from, '\r', (size_t)(start - from));
        start = carriage ? carriage + 1 : from;
    }
    *line = text_between(start, text_end(*text));
    text->length -= line->length + (start > text->bytes);
    return true;
}

bool text_take_field(Text *text, char separator, Text *field)
{
    /* A NULL pointer marks the end, so that a last, empty field still counts. */
    if (!text->bytes)
        return false;
    const char *end = memchr(text->bytes, separator, text->length);
    *field = end ? text_between(text->bytes, end) : *text;
    *text = end ? text_between(end + 1, text_end(*text)) : (Text){0};
    return true;
}

Text text_take_digits(Text *text)
{
    Text digits = {text->bytes, 0};
    while (digits.length < text->length && is_digit(text->bytes[digits.length]))
        digits.length++;
    *text = skip(*text, digits.length);
    return digits;
}

Text text_without_bom(Text text)
{
    text_take_prefix(&text, "\xEF\xBB\xBF");
    return text;
}

size_t text_character_length(Text text)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.length == 0)
        return 0;
    uint8_t lead = (uint8_t)text.bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || text.length < length)
        return 0;
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text.bytes[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

/* Counted without branches, in blocks that compilers vectorize, since the text may be vast. */
enum { COUNTING_BLOCK = 240 };

/* A byte must follow the text, to tell a last CR from half of a CRLF. */
static uint64_t count_line_ends(Text text)
{
    uint64_t total = 0;
    for (; text.length; text = skip(text, MIN(text.length, (size_t)COUNTING_BLOCK))) {
        uint8_t count = 0;
        for (size_t i = 0; i < MIN(text.length, (size_t)COUNTING_BLOCK); i++)
            count +=
                (text.bytes[i] == '\n') | ((text.bytes[i] == '\r') & (text.bytes[i + 1] != '\n'));
        total += count;
    }
    return total;
}

static uint64_t count_characters(Text text)
{
    uint64_t total = 0;
    for (; text.length; text = skip(text, MIN(text.length, (size_t)COUNTING_BLOCK))) {
        uint8_t count = 0;
        for (size_t i = 0; i < MIN(text.length, (size_t)COUNTING_BLOCK); i++)
            count += (text.bytes[i] & 0xC0) != 0x80;
        total += count;
    }
    return total;
}

static const char *after_last(Text text, char byte)
{
    const char *last = text.length ? memrchr(text.bytes, byte, text.length) : NULL;
    return last ? last + 1 : text.bytes;
}

Position text_position(Text whole, const char *place)
{
    /* Both bytes of a CRLF have the same position. */
    if (place > whole.bytes && place < text_end(whole) && place[-1] == '\r' && place[0] == '\n')
        place--;
    const char *line = after_last(text_between(whole.bytes, place), '\n');
    line = after_last(text_between(line, place), '\r');
    uint64_t ends =
        line > whole.bytes ? 1 + count_line_ends(text_between(whole.bytes, line - 1)) : 0;
    return (Position){1 + ends, 1 + count_characters(text_between(line, place))};
}

Quoted text_quote(Text text)
{
    Quoted quoted = {"'"};
    const size_t room = sizeof quoted.string - sizeof "\\xFF...'";
    size_t used = 1;
    while (text.length && used <= room) {
        size_t length = text_character_length(text);
        uint8_t lead = (uint8_t)text.bytes[0];
        bool control = lead < 0x20 || lead == 0x7F ||
                       (length == 2 && lead == 0xC2 && (uint8_t)text.bytes[1] < 0xA0);
        if (length == 0 || control) {
            used += (size_t)snprintf(quoted.string + used, sizeof "\\xFF", "\\x%02X", lead);
            length = 1;
        } else {
            memcpy(quoted.string + used, text.bytes, length);
            used += length;
        }
        text = skip(text, length);
    }
    snprintf(quoted.string + used, sizeof quoted.string - used, "%s'", text.length ? "..." : "");
    return quoted;
}
