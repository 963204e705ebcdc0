/* UTF-16, as PowerShell and spreadsheets save text. */
#pragma once

#include "core/base/buffer.h"

/* Known by its byte order mark or, without one, by the zero bytes of its first two characters. */
bool utf16_detect(Text text);

/* Appends the text as UTF-8. */
MUST_CHECK Status utf16_decode(Job *job, Text text, Buffer *out);

static inline bool utf16_is_high_surrogate(uint32_t unit)
{
    return (unit & 0xFC00) == 0xD800;
}

static inline bool utf16_is_low_surrogate(uint32_t unit)
{
    return (unit & 0xFC00) == 0xDC00;
}

static inline uint32_t utf16_join(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

/* Appends one character as UTF-8. */
MUST_CHECK Status utf8_append(Job *job, Buffer *out, uint32_t code);
/*
 * Appends the line and a line end as UTF-8. Bytes that are no UTF-8 are taken as Latin-1, and
 * control characters become spaces.
 */
MUST_CHECK Status utf8_append_line(Job *job, Buffer *out, Text line);
