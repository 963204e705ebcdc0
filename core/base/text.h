/* A borrowed span of bytes. It may hold NULs and invalid UTF-8, and has no terminator. */
#pragma once

#include "core/base/status.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *bytes;
    size_t length;
} Text;

Text text_of(const char *string);
Text text_between(const char *start, const char *end);

static inline const char *text_end(Text text)
{
    return text.bytes + text.length;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Unlike strchr(), it does not find a NUL. */
bool is_one_of(char c, const char *set);

static inline char to_lower(char c)
{
    return (char)(is_letter(c) ? c | 0x20 : c);
}

/* The value of a hexadecimal digit, or -1 for any other character. */
static inline int hex_digit_value(char c)
{
    char letter = to_lower(c);
    return is_digit(c) ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

bool text_equals(Text text, const char *string);
bool text_equals_any_case(Text text, const char *string);
bool text_starts_with(Text text, const char *prefix);
/* Where the string first occurs, or NULL. */
const char *text_find(Text text, const char *part);
Text text_trim(Text text);

/* Each takes from the front of *text, and returns whether there was something to take. */
bool text_take_prefix(Text *text, const char *prefix);
/* A line ends in LF, CRLF or CR, which is left out. The last line needs no end. */
bool text_take_line(Text *text, Text *line);
/* The same from the back. A CRLF gives an empty line too. */
bool text_take_last_line(Text *text, Text *line);
/* An empty text has one field, and "a," has two. */
bool text_take_field(Text *text, char separator, Text *field);

/* Takes the digits that open *text, if any. */
Text text_take_digits(Text *text);

Text text_without_bom(Text text);

/* The length of the valid UTF-8 character that opens the text, or 0. */
size_t text_character_length(Text text);

/* Where `place` stands in `whole`, with columns in characters. It reads all before it. */
Position text_position(Text whole, const char *place);

/* User text made safe for a message: in quotes, short, valid UTF-8, without control characters. */
typedef struct {
    char string[64];
} Quoted;
Quoted text_quote(Text text);
