#include "server/api/oranges/oranges_arrays.h"

#include "core/oranges/search/path.h"
#include "core/oranges/search/regions.h"
#include "server/api/oranges/oranges_numbers.h"
#include "server/base/json_digits.h"

#include <string.h>

enum {
    NUMBERS_A_POLL = 1 << 14,
    ITEM_LENGTH_MAX = 192, /* Of a place or a region, with room for put_natural() to scribble. */
};

static inline char *put(char *out, const char *string)
{
    return mempcpy(out, string, strlen(string));
}

/* Measuring first spares a huge reply from being moved as it grows, or written in vain. */
static Status reserve_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count,
                              size_t punctuation)
{
    size_t total = punctuation;
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        total += oranges_numbers_length(numbers + done, end - done);
        TRY(job_poll(job, end - done));
    }
    return buffer_reserve(job, out, total);
}

/* The room has been reserved. The last number's comma becomes the closing bracket. */
static Status put_numbers(Job *job, Buffer *out, const int32_t *numbers, size_t count)
{
    char *p = put(buffer_end(out), "[");
    for (size_t done = 0; done < count; done += NUMBERS_A_POLL) {
        size_t end = MIN(count, done + NUMBERS_A_POLL);
        p = oranges_numbers_put(p, numbers + done, end - done);
        TRY(job_poll(job, 2 * (end - done)));
    }
    out->length = (size_t)(put(p - (count > 0), "]") - out->bytes);
    return STATUS_OK;
}

Status oranges_write_numbers(Writer *writer, const char *name, const int32_t *numbers, size_t count)
{
    TRY(writer_begin_value(writer, name));
    TRY(reserve_numbers(writer->job, writer->out, numbers, count, count ? 1 : 2));
    return put_numbers(writer->job, writer->out, numbers, count);
}

Status oranges_write_rows(Writer *writer, const char *name, const int32_t *numbers, GridGraph graph)
{
    Job *job = writer->job;
    size_t punctuation = (size_t)graph.rows * (graph.cols ? 2 : 3);
    TRY(writer_open_array(writer, name));
    TRY(reserve_numbers(job, writer->out, numbers, graph_size(graph), punctuation));
    for (size_t row = 0; row < graph.rows; row++) {
        TRY(writer_begin_value(writer, NULL));
        TRY(put_numbers(job, writer->out, numbers + row * graph.cols, graph.cols));
        TRY(job_poll(job, 5));
    }
    return writer_close_array(writer);
}

/* Leaves the object open. */
static char *put_corner(char *out, uint64_t row, uint64_t col)
{
    return put_natural(put(put_natural(put(out, "{\"row\":"), row), ",\"col\":"), col);
}

static Status append_item(Writer *writer, const char *item, const char *end)
{
    TRY(writer_begin_value(writer, NULL));
    TRY(buffer_append(writer->job, writer->out, item, (size_t)(end - item)));
    return job_poll(writer->job, (uint64_t)(end - item));
}

Status oranges_write_places(Writer *writer, const char *name, const Place *places, size_t count)
{
    TRY(writer_open_array(writer, name));
    for (size_t i = 0; i < count; i++) {
        char item[ITEM_LENGTH_MAX];
        TRY(append_item(writer, item, put(put_corner(item, places[i].row, places[i].col), "}")));
    }
    return writer_close_array(writer);
}

/* `path` has room for the longest. */
static Status write_each_path(Writer *writer, const char *name, const Spread *spread,
                              const Place *targets, size_t count, Place *path)
{
    TRY(writer_open_array(writer, name));
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        TRY(path_measure(writer->job, spread, targets[i], &length));
        TRY(path_trace(writer->job, spread, targets[i], length, path));
        TRY(length ? oranges_write_places(writer, NULL, path, length) : writer_null(writer, NULL));
        TRY(job_poll(writer->job, 40));
    }
    return writer_close_array(writer);
}

Status oranges_write_paths(Writer *writer, const char *name, const Spread *spread,
                           const Place *targets, size_t count)
{
    Job *job = writer->job;
    size_t longest = 0;
    Wide total = 0;
    for (size_t i = 0; i < count; i++) {
        size_t length = 0;
        TRY(path_measure(job, spread, targets[i], &length));
        longest = MAX(longest, length);
        total += length;
        TRY(buffer_check_room(job, writer->out, total * PLACE_LENGTH_MIN));
    }
    Place *path = job_alloc(job, longest, sizeof *path);
    if (!path)
        return STATUS_NO_MEMORY;
    Status status = write_each_path(writer, name, spread, targets, count, path);
    job_free(job, path);
    return status;
}

static Status write_region(Job *job, const Region *region, void *writer)
{
    (void)job;
    char item[ITEM_LENGTH_MAX];
    char *p = put_natural(put(item, "{\"size\":"), region->size);
    p = put_corner(put(p, ",\"first\":"), region->first.row, region->first.col);
    p = put_corner(put(p, "},\"bounds\":"), (uint64_t)region->bounds.y, (uint64_t)region->bounds.x);
    p = put_natural(put(p, ",\"rows\":"), (uint64_t)region->bounds.height);
    p = put_natural(put(p, ",\"cols\":"), (uint64_t)region->bounds.width);
    return append_item(writer, item, put(p, "}}"));
}

Status oranges_write_regions(Writer *writer, const char *name, const CellGrid *grid,
                             Adjacency adjacency)
{
    TRY(writer_open_array(writer, name));
    TRY(regions_visit(writer->job, grid, adjacency, write_region, writer));
    return writer_close_array(writer);
}
