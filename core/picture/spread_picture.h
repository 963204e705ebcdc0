/*
 * Pictures of a spread, which must have been run with `times`. `scale` is pixels a cell; 0 fits
 * the picture to about 512 pixels. The file is appended to `out`, of no use after a failure.
 * To refuse a picture too large before the spread is run, call layout_plan().
 */
#pragma once

#include "core/base/buffer.h"
#include "core/oranges/spread.h"
#include "core/picture/layout.h"

/* A heat map of the times. */
MUST_CHECK Status spread_png(Job *job, const Spread *spread, uint64_t scale, Buffer *out);
/* The heat map as it fills in, looping. A long spread takes several minutes a frame. */
MUST_CHECK Status spread_gif(Job *job, const Spread *spread, uint64_t scale, Buffer *out);
