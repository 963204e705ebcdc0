/*
 * Output that grows, up to a limit, in the job's memory. A zeroed Buffer is empty and has no limit.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/number.h"
#include "core/base/text.h"

#include <string.h>

typedef struct {
    char *bytes;
    size_t length, capacity;
    size_t limit; /* Past this length a call fails with STATUS_TOO_LARGE. 0 means no limit. */
} Buffer;

/* Vector stores may overwrite this many bytes beyond those that were reserved. */
enum { BUFFER_SLACK = 128 };

/* Fails if `count` more bytes would pass the limit. Allocates nothing: call it before long work. */
MUST_CHECK Status buffer_check_room(Job *job, const Buffer *buffer, Wide count);
/* Makes room for `count` more bytes at buffer_end(). The caller then adds to `length`. */
MUST_CHECK Status buffer_reserve(Job *job, Buffer *buffer, Wide count);

MUST_CHECK PRINTF_LIKE(3) Status buffer_printf(Job *job, Buffer *buffer, const char *format, ...);

/* Leaves the buffer empty, with its limit. */
void buffer_free(Job *job, Buffer *buffer);

static inline char *buffer_end(const Buffer *buffer)
{
    return buffer->bytes + buffer->length;
}

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

MUST_CHECK static inline Status buffer_append(Job *job, Buffer *buffer, const void *bytes,
                                              size_t count)
{
    if (count == 0)
        return STATUS_OK;
    if (count > buffer->capacity - buffer->length)
        TRY(buffer_reserve(job, buffer, count));
    memcpy(buffer_end(buffer), bytes, count);
    buffer->length += count;
    return STATUS_OK;
}

MUST_CHECK static inline Status buffer_append_string(Job *job, Buffer *buffer, const char *string)
{
    return buffer_append(job, buffer, string, strlen(string));
}
