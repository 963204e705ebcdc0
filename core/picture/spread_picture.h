/*
 * Pictures of a spread. It must have been run with `times`, and with `paths` if there are targets.
 * With costs or late sources it needs `flow` too, because a time of 0 then does not tell which
 * cells are sources. The file is appended to `out`, and is of no use after a failure.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/oranges/search/spread.h"
#include "core/picture/raster.h"

typedef struct {
    PictureStyle style;
    const Place *targets; /* The paths to these are drawn; in an animation, on its last frame. */
    size_t target_count;
} SpreadView;

/* Refuses a picture that is too large, and may be called before the spread is run. */
MUST_CHECK Status spread_plan_layout(Job *job, GridGraph graph, const PictureStyle *style,
                                     Layout *layout);

/* A heat map of the times. */
MUST_CHECK Status spread_png(Job *job, const Spread *spread, SpreadView view, Buffer *out);
/* The heat map as it fills in, looping. A long spread takes several minutes a frame. */
MUST_CHECK Status spread_gif(Job *job, const Spread *spread, SpreadView view, Buffer *out);
