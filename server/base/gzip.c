/* Packs a grid with our own encoder, and all other text with ISA-L, into one member (RFC 1952). */
#include "server/base/gzip.h"
#include "server/base/grid_deflate.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

enum {
    STEP = 256 << 10, /* The most that goes in between two polls. */
    ROOM_MIN = 16 << 10,
    WORK_PER_BYTE = 2,
    CRC_BYTES_PER_WORK = 8,
    USUAL_GAIN = 8,
};

/* Deflate, with no name, time or named system. */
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
        stream->avail_in = (uint32_t)MIN(left, (size_t)STEP);
        stream->end_of_stream = stream->avail_in == left;
        TRY(job_poll(job, (uint64_t)stream->avail_in * WORK_PER_BYTE));
        TRY(buffer_reserve(job, out, ROOM_MIN));
        stream->next_out = (uint8_t *)buffer_end(out);
        stream->avail_out = (uint32_t)MIN(out->capacity - out->length, (size_t)STEP);
        if (isal_deflate(stream) != COMP_OK)
            return job_fail(job, STATUS_UNSUPPORTED, "This build of ISA-L cannot pack the reply.");
        out->length = (size_t)((char *)stream->next_out - out->bytes);
    }
    return STATUS_OK;
}

/* Appends blocks that end the stream. */
static Status general_deflate(Job *job, Text text, Buffer *out)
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
    for (size_t done = 0; done < plain.length; done += STEP) {
        size_t length = MIN(plain.length - done, (size_t)STEP);
        crc = crc32_gzip_refl(crc, (const uint8_t *)plain.bytes + done, length);
        TRY(job_poll(job, length / CRC_BYTES_PER_WORK));
    }
    uint32_t trailer[2] = {htole32(crc), htole32((uint32_t)plain.length)};
    return buffer_append(job, out, trailer, sizeof trailer);
}

Status gzip_pack(Job *job, Text plain, Buffer *out)
{
    size_t taken = 0;
    TRY(buffer_reserve(job, out, plain.length / USUAL_GAIN + 2 * (size_t)ROOM_MIN));
    TRY(buffer_append(job, out, header, sizeof header));
    TRY(grid_deflate(job, plain, out, &taken));
    if (taken < plain.length || plain.length == 0)
        TRY(general_deflate(job, text_between(plain.bytes + taken, text_end(plain)), out));
    return append_trailer(job, plain, out);
}
