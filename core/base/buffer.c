#include "core/base/buffer.h"

#include "core/base/cause.h"

#include <stdarg.h>
#include <stdio.h>

static size_t limit_of(const Buffer *buffer)
{
    return buffer->limit ? buffer->limit : SIZE_MAX / 2;
}

Status buffer_check_room(Job *job, const Buffer *buffer, Wide count)
{
    if (count <= (Wide)limit_of(buffer) - (Wide)buffer->length)
        return STATUS_OK;
    job_fail(job, STATUS_TOO_LARGE, "The output would be larger than %zu bytes.", limit_of(buffer));
    return job_because(job, CAUSE_OUTPUT_TOO_LARGE);
}

Status buffer_reserve(Job *job, Buffer *buffer, Wide count)
{
    TRY(buffer_check_room(job, buffer, count));
    size_t needed = buffer->length + (size_t)count;
    if (buffer->bytes && needed <= buffer->capacity)
        return STATUS_OK;
    /*
     * With this margin a small output needs one allocation, and a few bytes after a large
     * reservation need none.
     */
    size_t roomy = MAX(needed + 2048, buffer->capacity + buffer->capacity / 2);
    size_t capacity = MIN(roomy, limit_of(buffer));
    char *bytes = job_resize(job, buffer->bytes, capacity + BUFFER_SLACK, 1);
    if (!bytes)
        return STATUS_NO_MEMORY;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return STATUS_OK;
}

Status buffer_printf(Job *job, Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    TRY(buffer_reserve(job, buffer, count));
    va_start(arguments, format);
    vsnprintf(buffer_end(buffer), count + 1, format, arguments);
    va_end(arguments);
    buffer->length += count;
    return STATUS_OK;
}

void buffer_free(Job *job, Buffer *buffer)
{
    job_free(job, buffer->bytes);
    *buffer = (Buffer){.limit = buffer->limit};
}
