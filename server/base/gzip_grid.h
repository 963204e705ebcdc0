/* A deflate encoder for the JSON text of grids, several times as fast as a general one. */
#pragma once

#include "core/base/buffer.h"

/*
 * Appends deflate blocks for as much of the start of the text as packs to about a quarter or less,
 * which may be none of it, and says how much in *taken. The blocks end on a byte's boundary. If
 * they hold all of the text they end the stream, and else another encoder can go on from there.
 */
MUST_CHECK Status gzip_deflate_grid(Job *job, Text text, Buffer *out, size_t *taken);
