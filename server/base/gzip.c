/*
 * Unpacking uses zlib, which says what is wrong with damaged input. Packing makes one member (RFC
 * 1952): a grid at the start of the text goes through our own encoder, and the rest through ISA-L.
 */
#include "server/base/gzip.h"

#include "core/base/cause.h"
#include "server/base/gzip_grid.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS, /* The 16 asks for gzip's header and trailer. */
    UNPACK_STEP = 32 << 10,       /* The most that goes in or comes out between two polls. */
    UNPACK_WORK_PER_BYTE = 3,
    WORK_PER_BLOCK = 1500, /* A block of a dozen bytes may hold nothing but code tables to build. */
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

/* Inflates at most one block, and leaves zlib's return code in *result. */
static Status inflate_step(Job *job, z_stream *stream, Text input, Buffer *out, int *result)
{
    /* At the limit, one byte of the buffer's slack shows whether there is more to come. */
    size_t room = out->limit ? MIN(UNPACK_STEP, out->limit - out->length) : UNPACK_STEP;
    TRY(buffer_reserve(job, out, room));
    size_t offered = MIN(unread(stream, input).length, UNPACK_STEP), space = MAX(room, 1);
    stream->avail_in = (uInt)offered;
    stream->next_out = (Bytef *)buffer_end(out);
    stream->avail_out = (uInt)space;
    *result = inflate(stream, Z_BLOCK);

    size_t taken = offered - stream->avail_in, made = space - stream->avail_out;
    TRY(buffer_check_room(job, out, made));
    out->length += made;
    return job_poll(job, WORK_PER_BLOCK + (taken + made) * UNPACK_WORK_PER_BYTE);
}

static Status unpack_member(Job *job, z_stream *stream, Text packed, Buffer *out)
{
    int result = Z_OK;
    /* Z_BUF_ERROR says only that no byte moved, as when a block ends in bits already read. */
    while (result == Z_OK || (result == Z_BUF_ERROR && unread(stream, packed).length))
        TRY(inflate_step(job, stream, packed, out, &result));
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

enum {
    PACK_STEP = 256 << 10, /* The most that goes in between two polls. */
    ROOM_MIN = 16 << 10,
    PACK_WORK_PER_BYTE = 2,
    CRC_BYTES_PER_WORK = 8,
    USUAL_RATIO = 8,
};

/* A member's header: the method is deflate, and there is no file name, time or system. */
static const char header[10] = "\x1F\x8B\x08\0\0\0\0\0\0\xFF";

typedef struct {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_SMALL];
} Deflater;

static Status deflate_steps(Job *job, struct isal_zstream *stream, Text text, Buffer *out)
{
    stream->next_in = (uint8_t *)text.bytes;
    while (stream->internal_state.state != ZSTATE_END) {
        size_t left = (size_t)(text_end(text) - (const char *)stream->next_in);
        stream->avail_in = (uint32_t)MIN(left, (size_t)PACK_STEP);
        stream->end_of_stream = stream->avail_in == left;
        TRY(job_poll(job, (uint64_t)stream->avail_in * PACK_WORK_PER_BYTE));
        TRY(buffer_reserve(job, out, ROOM_MIN));
        stream->next_out = (uint8_t *)buffer_end(out);
        stream->avail_out = (uint32_t)MIN(out->capacity - out->length, (size_t)PACK_STEP);
        if (isal_deflate(stream) != COMP_OK)
            return job_fail(job, STATUS_UNSUPPORTED, "This build of ISA-L cannot pack the reply.");
        out->length = (size_t)((char *)stream->next_out - out->bytes);
    }
    return STATUS_OK;
}

/* Appends blocks that end the stream. */
static Status deflate_with_isal(Job *job, Text text, Buffer *out)
{
    Deflater *deflater = job_alloc(job, 1, sizeof *deflater);
    if (!deflater)
        return STATUS_NO_MEMORY;
    isal_deflate_init(&deflater->stream);
    deflater->stream.level = 1;
    deflater->stream.level_buf = deflater->tables;
    deflater->stream.level_buf_size = sizeof deflater->tables;
    Status status = deflate_steps(job, &deflater->stream, text, out);
    job_free(job, deflater);
    return status;
}

static Status append_trailer(Job *job, Text plain, Buffer *out)
{
    uint32_t crc = 0;
    for (size_t done = 0; done < plain.length; done += PACK_STEP) {
        size_t length = MIN(plain.length - done, (size_t)PACK_STEP);
        crc = crc32_gzip_refl(crc, (const uint8_t *)plain.bytes + done, length);
        TRY(job_poll(job, length / CRC_BYTES_PER_WORK));
    }
    uint32_t trailer[2] = {htole32(crc), htole32((uint32_t)plain.length)};
    return buffer_append(job, out, trailer, sizeof trailer);
}

Status gzip_pack(Job *job, Text plain, Buffer *out)
{
    size_t taken = 0;
    TRY(buffer_reserve(job, out, plain.length / USUAL_RATIO + 2 * (size_t)ROOM_MIN));
    TRY(buffer_append(job, out, header, sizeof header));
    TRY(gzip_deflate_grid(job, plain, out, &taken));
    if (taken < plain.length || plain.length == 0)
        TRY(deflate_with_isal(job, text_between(plain.bytes + taken, text_end(plain)), out));
    return append_trailer(job, plain, out);
}
