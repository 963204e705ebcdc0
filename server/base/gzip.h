/* Gzip both ways, on a job: all memory is charged to it, and the loops poll. */
#pragma once

#include "core/base/buffer.h"

bool gzip_has_magic(Text text);

/* Appends the content of every member. Past the buffer's limit it gives STATUS_TOO_LARGE. */
MUST_CHECK Status gzip_unpack(Job *job, Text packed, Buffer *out);

/* Appends one member. It reserves room for the worst case, so the buffer should have no limit. */
MUST_CHECK Status gzip_pack(Job *job, Text plain, Buffer *out);
