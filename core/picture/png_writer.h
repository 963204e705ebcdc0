/* PNG, through libpng, whose memory is all charged to the job. */
#pragma once

#include "core/base/buffer.h"
#include "core/picture/raster.h"

MUST_CHECK Status raster_write_png(Job *job, const Raster *raster, Buffer *out);
