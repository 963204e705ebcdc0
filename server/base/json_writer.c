#include "server/base/json_writer.h"

#include "server/base/json_digits.h"

#include <float.h>
#include <stdio.h>

#define SAFE_INTEGER_MAX ((INT64_C(1) << 53) - 1)

enum { CELLS_A_POLL = 1 << 20, BYTES_A_POLL = 1 << 18 };

Writer writer_start_fixed(FixedOutput *output, char *bytes, size_t size)
{
    output->buffer = (Buffer){.bytes = bytes, .capacity = size, .limit = size};
    return writer_start(&output->job, &output->buffer);
}

static Status append(Writer *writer, const char *string)
{
    return buffer_append_string(writer->job, writer->out, string);
}

Status writer_begin_value(Writer *writer, const char *name)
{
    bool comma = writer->after_value;
    writer->after_value = true;
    if (!name)
        return comma ? append(writer, ",") : STATUS_OK;
    TRY(comma ? append(writer, ",\"") : append(writer, "\""));
    TRY(append(writer, name));
    return append(writer, "\":");
}

static Status write_token(Writer *writer, const char *name, Text token)
{
    TRY(writer_begin_value(writer, name));
    return buffer_append(writer->job, writer->out, token.bytes, token.length);
}

static Status open_container(Writer *writer, const char *name, const char *bracket)
{
    TRY(writer_begin_value(writer, name));
    writer->after_value = false;
    return append(writer, bracket);
}

static Status close_container(Writer *writer, const char *bracket)
{
    writer->after_value = true;
    return append(writer, bracket);
}

Status writer_open_object(Writer *writer, const char *name)
{
    return open_container(writer, name, "{");
}

Status writer_close_object(Writer *writer)
{
    return close_container(writer, "}");
}

Status writer_open_array(Writer *writer, const char *name)
{
    return open_container(writer, name, "[");
}

Status writer_close_array(Writer *writer)
{
    return close_container(writer, "]");
}

Status writer_finish(Writer *writer)
{
    return close_container(writer, "}\n");
}

Status writer_members(Writer *writer, Text members)
{
    return members.length ? write_token(writer, NULL, members) : STATUS_OK;
}

Status writer_null(Writer *writer, const char *name)
{
    return write_token(writer, name, text_of("null"));
}

Status writer_boolean(Writer *writer, const char *name, bool value)
{
    return write_token(writer, name, text_of(value ? "true" : "false"));
}

static bool is_safe(Wide value)
{
    return value >= -SAFE_INTEGER_MAX && value <= SAFE_INTEGER_MAX;
}

Status writer_whole(Writer *writer, const char *name, Wide value)
{
    if (!is_safe(value))
        return writer_string(writer, name, decimal(value).string);
    char digits[WHOLE_LENGTH_MAX];
    return write_token(writer, name, text_between(digits, write_whole(digits, (int64_t)value)));
}

Status writer_fraction(Writer *writer, const char *name, double value)
{
    char digits[DBL_MAX_10_EXP + sizeof "-1.000000"];
    Text token = {digits, (size_t)snprintf(digits, sizeof digits, "%.6f", value)};
    while (digits[token.length - 1] == '0')
        token.length--;
    token.length -= digits[token.length - 1] == '.';
    return write_token(writer, name, token);
}

static bool needs_escape(char c)
{
    return (c == '\n') | (c == '"') | (c == '\\');
}

/* How many bytes at the front of the text stand for themselves. */
static size_t plain_length(Text text)
{
    const char *p = text.bytes, *end = text_end(text);
    while (p < end && (uint8_t)*p >= ' ' && !needs_escape(*p)) {
        size_t length = (uint8_t)*p < 0x80 ? 1 : text_character_length(text_between(p, end));
        if (length == 0)
            break;
        p += length;
    }
    return (size_t)(p - text.bytes);
}

static Status write_escape(Writer *writer, char c)
{
    char escape[sizeof "\\u0000"];
    if (needs_escape(c))
        snprintf(escape, sizeof escape, "\\%c", c == '\n' ? 'n' : c);
    else
        snprintf(escape, sizeof escape, "\\u%04X", (uint8_t)c < ' ' ? (uint8_t)c : 0xFFFD);
    return append(writer, escape);
}

Status writer_text(Writer *writer, const char *name, Text text)
{
    TRY(writer_begin_value(writer, name));
    TRY(append(writer, "\""));
    for (;;) {
        size_t plain = plain_length(text);
        TRY(buffer_append(writer->job, writer->out, text.bytes, plain));
        if (plain == text.length)
            return append(writer, "\"");
        TRY(write_escape(writer, text.bytes[plain]));
        text = text_between(text.bytes + plain + 1, text_end(text));
    }
}

Status writer_string(Writer *writer, const char *name, const char *string)
{
    return string ? writer_text(writer, name, text_of(string)) : writer_null(writer, name);
}

static Status open_at_point(Writer *writer, const char *name, Point point)
{
    TRY(writer_open_object(writer, name));
    TRY(writer_whole(writer, "x", point.x));
    return writer_whole(writer, "y", point.y);
}

Status writer_point(Writer *writer, const char *name, Point point)
{
    TRY(open_at_point(writer, name, point));
    return writer_close_object(writer);
}

Status writer_rect(Writer *writer, const char *name, Rect rect)
{
    if (rect_is_empty(rect))
        return writer_null(writer, name);
    TRY(open_at_point(writer, name, (Point){rect.x, rect.y}));
    TRY(writer_whole(writer, "width", rect.width));
    TRY(writer_whole(writer, "height", rect.height));
    return writer_close_object(writer);
}

static Wide grid_length(Wide width, Wide height)
{
    /* Clamped far above any limit, so that the product cannot overflow. */
    width = MIN(width, (Wide)1 << 62);
    return height ? height * (width ? 2 * width + 2 : 3) + 1 : 2;
}

Status writer_check_grid(const Writer *writer, Wide width, Wide height)
{
    return buffer_check_room(writer->job, writer->out, grid_length(width, height));
}

/* Every item is followed by a comma. This turns the last comma into the closing bracket. */
static char *close_items(char *end, size_t count)
{
    end -= count > 0;
    *end = ']';
    return end + 1;
}

Status writer_grid(Writer *writer, const char *name, const BitGrid *ones, const BitGrid *twos)
{
    Job *job = writer->job;
    Buffer *out = writer->out;
    TRY(writer_begin_value(writer, name));
    TRY(buffer_reserve(job, out, grid_length(ones->width, ones->height)));
    const DigitKernels *kernels = digit_kernels(job->simd);
    char *p = buffer_end(out);
    *p++ = '[';
    for (size_t y = 0; y < ones->height; y++) {
        *p++ = '[';
        for (size_t x = 0; x < ones->width; x += CELLS_A_POLL) {
            size_t count = MIN(ones->width - x, (size_t)CELLS_A_POLL);
            kernels->write(p, bitgrid_row(ones, y) + x / 64,
                           twos ? bitgrid_row(twos, y) + x / 64 : NULL, count);
            p += 2 * count;
            TRY(job_poll(job, count / 4));
        }
        p = close_items(p, ones->width);
        *p++ = ',';
        TRY(job_poll(job, 8));
    }
    out->length = (size_t)(close_items(p, ones->height) - out->bytes);
    return STATUS_OK;
}

Status writer_quote_from(Writer *writer, size_t start)
{
    Job *job = writer->job;
    Buffer *out = writer->out;
    size_t added = 2;
    for (size_t from = start; from < out->length; from += BYTES_A_POLL) {
        size_t end = MIN(out->length, from + BYTES_A_POLL);
        for (size_t i = from; i < end; i++)
            added += needs_escape(out->bytes[i]);
        TRY(job_poll(job, (end - from) / 4));
    }
    TRY(buffer_reserve(job, out, added));

    /* From the back, so that nothing is overwritten before it has moved. */
    const char *first = out->bytes + start, *source = buffer_end(out);
    char *target = buffer_end(out) + added;
    *--target = '"';
    while (source > first) {
        size_t count = MIN((size_t)(source - first), (size_t)BYTES_A_POLL);
        for (const char *stop = source - count; source > stop;) {
            char c = *--source;
            *--target = (char)(c == '\n' ? 'n' : c);
            if (needs_escape(c))
                *--target = '\\';
        }
        TRY(job_poll(job, count));
    }
    *--target = '"';
    out->length += added;
    return STATUS_OK;
}

char *write_whole(char *out, int64_t value)
{
    bool quoted = !is_safe(value);
    if (quoted)
        *out++ = '"';
    if (value < 0)
        *out++ = '-';
    out = digits_write(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
    if (quoted)
        *out++ = '"';
    return out;
}
