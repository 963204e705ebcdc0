/*
 * A looping GIF, through giflib. The caller redraws one raster and adds it, again and again; each
 * frame after the first holds only the dots that changed.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/picture/raster.h"

enum { GIF_FRAME_BYTES_MIN = 20 };

typedef struct GifWriter GifWriter;

/* Refuses an animation that is too large. Allocates nothing. */
MUST_CHECK Status gif_check_size(Job *job, Layout layout, uint64_t frames, const Buffer *out);
/* How long to show each of so many frames, in hundredths of a second. */
unsigned gif_frame_delay(uint64_t frames);

/* The raster's palette must be complete. It and `out` must outlive the writer. */
MUST_CHECK Status gif_writer_begin(Job *job, const Raster *raster, Buffer *out, GifWriter **writer);
MUST_CHECK Status gif_writer_add(Job *job, GifWriter *writer, unsigned delay);
MUST_CHECK Status gif_writer_finish(Job *job, GifWriter *writer);
/* Needed after a failure and after finishing too. Takes NULL. */
void gif_writer_free(Job *job, GifWriter *writer);
