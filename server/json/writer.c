#include "server/json/writer.h"

#include "server/json/digits.h"

#define SAFE_INTEGER_MAX ((INT64_C(1) << 53) - 1)

enum { CELLS_A_POLL = 1 << 20, BYTES_A_POLL = 1 << 18 };

Status writer_open(Job *job, Buffer *out)
{
    return buffer_append_string(job, out, "{");
}

Status writer_close(Job *job, Buffer *out)
{
    return buffer_append_string(job, out, "}\n");
}

static Status separate(Job *job, Buffer *out)
{
    return buffer_end(out)[-1] == '{' ? STATUS_OK : buffer_append_string(job, out, ",");
}

static Status dump_members(Job *job, Buffer *out, const json_t *object)
{
    const size_t flags = JSON_COMPACT | JSON_EMBED;
    if (json_object_size(object) == 0)
        return STATUS_OK;
    TRY(separate(job, out));
    size_t room = out->capacity - out->length;
    size_t length = json_dumpb(object, buffer_end(out), room, flags);
    if (length > room) {
        TRY(buffer_reserve(job, out, length));
        length = json_dumpb(object, buffer_end(out), length, flags);
    }
    out->length += length;
    return length ? STATUS_OK : job_out_of_memory(job);
}

Status writer_members(Job *job, Buffer *out, json_t *object)
{
    Status status = object ? dump_members(job, out, object) : job_out_of_memory(job);
    json_decref(object);
    return status;
}

static Status write_quoted(Job *job, Buffer *out, const char *word)
{
    TRY(buffer_append_string(job, out, "\""));
    TRY(buffer_append_string(job, out, word));
    return buffer_append_string(job, out, "\"");
}

Status writer_name(Job *job, Buffer *out, const char *name)
{
    TRY(separate(job, out));
    TRY(write_quoted(job, out, name));
    return buffer_append_string(job, out, ":");
}

Status writer_word(Job *job, Buffer *out, const char *name, const char *word)
{
    TRY(writer_name(job, out, name));
    return write_quoted(job, out, word);
}

static bool is_safe(Wide value)
{
    return value >= -SAFE_INTEGER_MAX && value <= SAFE_INTEGER_MAX;
}

Status writer_whole(Job *job, Buffer *out, const char *name, Wide value)
{
    if (!is_safe(value))
        return writer_word(job, out, name, decimal(value).string);
    char digits[WHOLE_LENGTH_MAX];
    TRY(writer_name(job, out, name));
    return buffer_append(job, out, digits, (size_t)(write_whole(digits, (int64_t)value) - digits));
}

static Status open_at_point(Job *job, Buffer *out, const char *name, Point point)
{
    TRY(writer_name(job, out, name));
    TRY(writer_open(job, out));
    TRY(writer_whole(job, out, "x", point.x));
    return writer_whole(job, out, "y", point.y);
}

Status writer_point(Job *job, Buffer *out, const char *name, Point point)
{
    TRY(open_at_point(job, out, name, point));
    return buffer_append_string(job, out, "}");
}

Status writer_rect(Job *job, Buffer *out, const char *name, Rect rect)
{
    if (rect_is_empty(rect)) {
        TRY(writer_name(job, out, name));
        return buffer_append_string(job, out, "null");
    }
    TRY(open_at_point(job, out, name, (Point){rect.x, rect.y}));
    TRY(writer_whole(job, out, "width", rect.width));
    TRY(writer_whole(job, out, "height", rect.height));
    return buffer_append_string(job, out, "}");
}

static Wide grid_length(Wide width, Wide height)
{
    /* Clamped far above any limit, so that the product cannot overflow. */
    width = MIN(width, (Wide)1 << 62);
    return height ? height * (width ? 2 * width + 2 : 3) + 1 : 2;
}

Status writer_check_grid(Job *job, const Buffer *out, Wide width, Wide height)
{
    return buffer_check_room(job, out, grid_length(width, height));
}

/* Each item leaves a comma behind. The last one's becomes the closing bracket. */
static char *close_array(char *end)
{
    end -= end[-1] == ',';
    *end = ']';
    return end + 1;
}

Status writer_grid(Job *job, Buffer *out, const BitGrid *ones, const BitGrid *twos)
{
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
        p = close_array(p);
        *p++ = ',';
        TRY(job_poll(job, 8));
    }
    out->length = (size_t)(close_array(p) - out->bytes);
    return STATUS_OK;
}

static bool needs_escape(char c)
{
    return (c == '\n') | (c == '"') | (c == '\\');
}

Status writer_quote_from(Job *job, Buffer *out, size_t start)
{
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

json_t *json_whole(Wide value)
{
    return is_safe(value) ? json_integer((json_int_t)value) : json_string(decimal(value).string);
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
