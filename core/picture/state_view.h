/* Draws cells with states. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/picture/raster.h"

/*
 * Draws on blank dots. Zoomed out, a dot takes the colour of one of its cells, and all cells must
 * lie in the viewport.
 */
MUST_CHECK Status state_view_draw(Job *job, const Cells *cells, Rect viewport, Raster *raster);
