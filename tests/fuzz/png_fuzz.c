/* A wrong checksum would stop every mutation at its chunk, so they are put right first. */
#include "tests/fuzz/terrain_check.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_LENGTH = 8, FIELD = 4, CHUNK_FRAME = 3 * FIELD };

static void mend_checksums(uint8_t *bytes, size_t length)
{
    for (size_t at = SIGNATURE_LENGTH; at + CHUNK_FRAME <= length;) {
        size_t size = png_get_uint_32(bytes + at);
        if (size > length - at - CHUNK_FRAME)
            return;
        uLong checksum = crc32_z(0, bytes + at + FIELD, FIELD + size);
        at += CHUNK_FRAME + size;
        png_save_uint_32(bytes + at - FIELD, (png_uint_32)checksum);
    }
}

Status fuzz_one(Job *job, Text input)
{
    uint8_t *bytes = memcpy(malloc(input.length + !input.length), input.bytes, input.length);
    mend_checksums(bytes, input.length);
    Text file = {(const char *)bytes, input.length};
    check_terrain(job, file, NULL, true);
    check_terrain(job, file, "0:empty,1..2:target,3:rotten,other:fresh", false);
    Status status = check_terrain(job, file, NULL, false);
    free(bytes);
    return status;
}
