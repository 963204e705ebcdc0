/* Unpacks with zlib, which says what is wrong with damaged input. */
#include "server/base/gzip.h"

#include "core/base/cause.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS, /* The 16 asks for gzip's header and trailer. */
    STEP = 32 << 10,              /* The most that goes in or comes out between two polls. */
    WORK_PER_BYTE = 3,
    WORK_A_STEP = 1500, /* A block of a dozen bytes may hold nothing but code tables to build. */
};

bool gzip_has_magic(Text text)
{
    return text_starts_with(text, "\x1F\x8B");
}

static void *allocate(void *job, unsigned count, unsigned size)
{
    return job_alloc(job, count, size);
}

static void release(void *job, void *block)
{
    job_free(job, block);
}

static z_stream stream_on(Job *job, Text input)
{
    return (z_stream){
        .next_in = (const Bytef *)input.bytes, .zalloc = allocate, .zfree = release, .opaque = job};
}

static Text unread(const z_stream *stream, Text input)
{
    return text_between((const char *)stream->next_in, text_end(input));
}

/* Inflates a block at most, and leaves the result in *result. */
static Status step(Job *job, z_stream *stream, Text input, Buffer *out, int *result)
{
    /* At the limit, one byte of the buffer's slack shows whether there is more to come. */
    size_t room = out->limit ? MIN(STEP, out->limit - out->length) : STEP;
    TRY(buffer_reserve(job, out, room));
    size_t offered = MIN(unread(stream, input).length, STEP), space = MAX(room, 1);
    stream->avail_in = (uInt)offered;
    stream->next_out = (Bytef *)buffer_end(out);
    stream->avail_out = (uInt)space;
    *result = inflate(stream, Z_BLOCK);

    size_t taken = offered - stream->avail_in, made = space - stream->avail_out;
    TRY(buffer_check_room(job, out, made));
    out->length += made;
    return job_poll(job, WORK_A_STEP + (taken + made) * WORK_PER_BYTE);
}

static Status unpack_member(Job *job, z_stream *stream, Text packed, Buffer *out)
{
    int result = Z_OK;
    /* Z_BUF_ERROR says only that no byte moved, as when a block ends in bits that are in hand. */
    while (result == Z_OK || (result == Z_BUF_ERROR && unread(stream, packed).length))
        TRY(step(job, stream, packed, out, &result));
    switch (result) {
    case Z_STREAM_END:
        return STATUS_OK;
    case Z_MEM_ERROR:
        return job_out_of_memory(job);
    case Z_BUF_ERROR:
        job_fail(job, STATUS_MALFORMED, "The gzip data is cut short.");
        return job_because(job, CAUSE_GZIP_DAMAGED);
    default:
        job_fail(job, STATUS_MALFORMED, "The gzip data is damaged near byte %zu (%s).",
                 packed.length - unread(stream, packed).length,
                 stream->msg ? stream->msg : "unknown fault");
        return job_because(job, CAUSE_GZIP_DAMAGED);
    }
}

/* Some archivers pad a file with zeros. Anything else would be input that is dropped. */
static Status check_padding(Job *job, Text rest)
{
    for (size_t i = 0; i < rest.length; i++) {
        if (rest.bytes[i])
            return job_fail(
                job, STATUS_MALFORMED,
                "The gzip data is followed by %zu bytes that are not gzip. Remove them.",
                rest.length);
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

static Status unpack_members(Job *job, z_stream *stream, Text packed, Buffer *out)
{
    do {
        TRY(unpack_member(job, stream, packed, out));
        inflateReset(stream);
    } while (gzip_has_magic(unread(stream, packed)));
    return check_padding(job, unread(stream, packed));
}

Status gzip_unpack(Job *job, Text packed, Buffer *out)
{
    z_stream stream = stream_on(job, packed);
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return job_out_of_memory(job);
    Status status = unpack_members(job, &stream, packed, out);
    inflateEnd(&stream);
    return status;
}
