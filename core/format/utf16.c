#include "core/format/utf16.h"

static bool is_little_endian(Text text)
{
    return text_starts_with(text, "\xFF\xFE") ||
           (text.length >= 4 && text.bytes[0] && !text.bytes[1] && text.bytes[2] && !text.bytes[3]);
}

static bool is_big_endian(Text text)
{
    return text_starts_with(text, "\xFE\xFF") ||
           (text.length >= 4 && !text.bytes[0] && text.bytes[1] && !text.bytes[2] && text.bytes[3]);
}

bool utf16_detect(Text text)
{
    return is_little_endian(text) || is_big_endian(text);
}

Status utf8_append(Job *job, Buffer *out, uint32_t code)
{
    static const uint8_t lead_marks[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint8_t bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = 0x80 | (code & 0x3F);
    bytes[0] = lead_marks[length] | code;
    return buffer_append(job, out, bytes, length);
}

static uint32_t unit_at(Text text, size_t offset, bool little_endian)
{
    uint32_t first = (uint8_t)text.bytes[offset], second = (uint8_t)text.bytes[offset + 1];
    return little_endian ? second << 8 | first : first << 8 | second;
}

static Status fail_broken(Job *job, const Buffer *decoded)
{
    Text text = text_without_bom(buffer_text(decoded));
    return job_fail_at(job, STATUS_MALFORMED, text_position(text, text_end(text)),
                       "the text is UTF-16, but has half a character here. Save it as UTF-8.");
}

Status utf16_decode(Job *job, Text text, Buffer *out)
{
    bool little_endian = is_little_endian(text);
    TRY(buffer_reserve(job, out, text.length / 2));
    for (size_t offset = 0; offset + 2 <= text.length; offset += 2) {
        uint32_t code = unit_at(text, offset, little_endian);
        uint32_t next = offset + 4 <= text.length ? unit_at(text, offset + 2, little_endian) : 0;
        if (utf16_is_high_surrogate(code) && utf16_is_low_surrogate(next)) {
            code = utf16_join(code, next);
            offset += 2;
        } else if (utf16_is_high_surrogate(code) || utf16_is_low_surrogate(code)) {
            return fail_broken(job, out);
        }
        TRY(utf8_append(job, out, code));
        TRY(job_poll(job, 16));
    }
    return text.length % 2 ? fail_broken(job, out) : STATUS_OK;
}

Status utf8_append_line(Job *job, Buffer *out, Text line)
{
    while (line.length) {
        size_t length = text_character_length(line);
        uint8_t first = (uint8_t)line.bytes[0];
        if (length == 0 || first < ' ')
            TRY(utf8_append(job, out, first < ' ' ? ' ' : first));
        else
            TRY(buffer_append(job, out, line.bytes, length));
        line = text_between(line.bytes + MAX(length, 1U), text_end(line));
        TRY(job_poll(job, 10));
    }
    return buffer_append_string(job, out, "\n");
}
