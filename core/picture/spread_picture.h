/*
 * Pictures of a spread, which must have been run with `times`; with `paths` if there are targets;
 * and with `flow`, if a time of 0 does not tell what is a source. The file is appended to `out`,
 * of no use after a failure. To refuse one too large before the spread is run, plan its layout.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/oranges/spread.h"
#include "core/picture/raster.h"

typedef struct {
    PictureStyle style;
    const Place *targets; /* Their paths are drawn, in an animation on its last frame. */
    size_t target_count;
} SpreadView;

/* A heat map of the times. */
MUST_CHECK Status spread_png(Job *job, const Spread *spread, SpreadView view, Buffer *out);
/* The heat map as it fills in, looping. A long spread takes several minutes a frame. */
MUST_CHECK Status spread_gif(Job *job, const Spread *spread, SpreadView view, Buffer *out);
