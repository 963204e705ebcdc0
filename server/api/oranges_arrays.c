/* Each item is written with a comma after it. The last one's then becomes the closing bracket. */
#include "server/api/oranges_arrays.h"

#include "core/oranges/path.h"
#include "core/oranges/regions.h"

#include <endian.h>
#include <string.h>

enum {
    NUMBERS_A_POLL = 1 << 14,
    ITEM_LENGTH_MAX = 192, /* Of a place or a region, with room for put_natural() to scribble. */
};

static inline char *put(char *out, const char *string)
{
    return mempcpy(out, string, strlen(string));
}

/* Divides in the lanes of one word, for eight digits with no branch. May scribble on 8 bytes. */
static inline char *put_natural(char *out, uint64_t value)
{
    if (value >= 100000000)
        return digits_write(out, value);
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    uint64_t digits = tens | (pairs - 10 * tens) << 8;
    int leading_zeros = __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    uint64_t text = htole64((digits | 0x3030303030303030) >> 8 * leading_zeros);
    memcpy(out, &text, sizeof text);
    return out + 8 - leading_zeros;
}

static inline char *put_number(char *out, int32_t number)
{
    if (number < 0)
        return number == SPREAD_EMPTY ? put(out, "null,") : put(out, "-1,");
    return put(put_natural(out, (uint64_t)number), ",");
}

static inline uint32_t number_length(int32_t number)
{
    uint32_t length = 2 + (number < 0) + 2 * (number == SPREAD_EMPTY);
    for (int64_t power = 10; power < INT32_MAX; power *= 10)
        length += number >= (int32_t)power;
    return length;
}

/* Measuring first spares a huge reply from being moved as it grows, or written in vain. */
static Status reserve_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count,
                              size_t punctuation)
{
    size_t total = punctuation;
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        uint32_t length = 0;
        for (size_t i = done; i < end; i++)
            length += number_length(numbers[i]);
        total += length;
        TRY(job_poll(job, 2 * (end - done)));
    }
    return buffer_reserve(job, out, total);
}

/* The room has been reserved. */
static Status put_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count)
{
    char *p = put(buffer_end(out), "[");
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        for (size_t i = done; i < end; i++)
            p = put_number(p, numbers[i]);
        TRY(job_poll(job, 5 * (end - done)));
    }
    out->length = (size_t)(put(p - (count > 0), "]") - out->bytes);
    return STATUS_OK;
}

static Status close_array(Job *job, Buffer *out)
{
    out->length -= buffer_end(out)[-1] == ',';
    return buffer_append_string(job, out, "]");
}

Status oranges_write_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count)
{
    TRY(reserve_numbers(job, out, numbers, count, count ? 1 : 2));
    return put_numbers(job, out, numbers, count);
}

Status oranges_write_rows(Job *job, Buffer *out, const int32_t *numbers, OrangeField field)
{
    size_t punctuation = 1 + (size_t)field.rows * (field.cols ? 2 : 3);
    TRY(reserve_numbers(job, out, numbers, field_size(field), punctuation));
    out->bytes[out->length++] = '[';
    for (size_t row = 0; row < field.rows; row++) {
        TRY(put_numbers(job, out, numbers + row * field.cols, field.cols));
        out->bytes[out->length++] = ',';
        TRY(job_poll(job, 5));
    }
    return close_array(job, out);
}

/* Leaves the object open. */
static char *put_corner(char *out, uint64_t row, uint64_t col)
{
    return put_natural(put(put_natural(put(out, "{\"row\":"), row), ",\"col\":"), col);
}

static Status append_item(Job *job, Buffer *out, const char *item, const char *end)
{
    TRY(buffer_append(job, out, item, (size_t)(end - item)));
    return job_poll(job, (uint64_t)(end - item));
}

Status oranges_write_places(Job *job, Buffer *out, const Place *places, size_t count)
{
    TRY(buffer_append_string(job, out, "["));
    for (size_t i = 0; i < count; i++) {
        char item[ITEM_LENGTH_MAX];
        TRY(append_item(job, out, item, put(put_corner(item, places[i].row, places[i].col), "},")));
    }
    return close_array(job, out);
}

/* `path` has room for the longest. */
static Status write_each_path(Job *job, Buffer *out, const Spread *spread, const Place *targets,
                              size_t count, Place *path)
{
    TRY(buffer_append_string(job, out, "["));
    for (size_t i = 0; i < count; i++) {
        size_t length = path_length(spread, targets[i]);
        TRY(path_trace(job, spread, targets[i], path));
        TRY(length ? oranges_write_places(job, out, path, length)
                   : buffer_append_string(job, out, "null"));
        TRY(buffer_append_string(job, out, ","));
        TRY(job_poll(job, 40));
    }
    return close_array(job, out);
}

Status oranges_write_paths(Job *job, Buffer *out, const Spread *spread, const Place *targets,
                           size_t count)
{
    size_t longest = 0;
    Wide total = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = path_length(spread, targets[i]);
        longest = MAX(longest, length);
        total += length;
        TRY(job_poll(job, 20));
    }
    TRY(buffer_check_room(job, out, total * PLACE_LENGTH_MIN));
    Place *path = job_alloc(job, longest, sizeof *path);
    if (!path)
        return STATUS_NO_MEMORY;
    Status status = write_each_path(job, out, spread, targets, count, path);
    job_free(job, path);
    return status;
}

static Status write_region(Job *job, const Region *region, void *out)
{
    char item[ITEM_LENGTH_MAX];
    char *p = put_natural(put(item, "{\"size\":"), region->size);
    p = put_corner(put(p, ",\"first\":"), region->first.row, region->first.col);
    p = put_corner(put(p, "},\"bounds\":"), (uint64_t)region->bounds.y, (uint64_t)region->bounds.x);
    p = put_natural(put(p, ",\"rows\":"), (uint64_t)region->bounds.height);
    p = put_natural(put(p, ",\"cols\":"), (uint64_t)region->bounds.width);
    return append_item(job, out, item, put(p, "}},"));
}

Status oranges_write_regions(Job *job, Buffer *out, const BitGrid *fresh, Adjacency adjacency)
{
    TRY(buffer_append_string(job, out, "["));
    TRY(regions_visit(job, fresh, adjacency, write_region, out));
    return close_array(job, out);
}
