/* SVG. It holds numbers alone, so no text of a user's can become markup. */
#pragma once

#include "core/base/buffer.h"
#include "core/picture/raster.h"

/* Draws the dots as squares, or as hexagons if there is a strip. */
MUST_CHECK Status raster_write_svg(Job *job, const Raster *raster, const HexStrip *strip,
                                   Buffer *out);
