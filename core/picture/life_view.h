/* Life's cells as dots. A dot is blank only if no cell in it lives, so zooming out hides none. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/picture/raster.h"

/* Where the colours of a rule's states lie in a palette. */
typedef struct {
    uint8_t of_state[STATES_MAX];
    unsigned count; /* Of distinct inks for live cells. */
    /* Zoomed out, each ink has this many paler shades. Shade n of ink i is i + n * count. */
    unsigned paler_shades;
} LifeInks;

/* Gives a new raster its palette: the style's colours, or else the rule's. State 0 is blank. */
LifeInks life_view_set_palette(const Rule *rule, const PictureStyle *style, Raster *raster);

/* Redraws every dot. The raster has the layout of the viewport, and the palette of the inks. */
MUST_CHECK Status life_view_draw(Job *job, const Cells *cells, Rect viewport, const LifeInks *inks,
                                 Raster *raster);
