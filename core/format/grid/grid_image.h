/* Images as maps: a legend turns the sample of each pixel into a cell. */
#pragma once

#include "core/format/grid/legend.h"
#include "core/oranges/terrain/terrain.h"

/* Whether the file is a PNG, PBM, PGM or PPM. */
bool grid_image_detect(Text file);

/*
 * A transparent pixel is empty. Without a legend, black is empty and white is fresh, and any other
 * grey is STATUS_AMBIGUOUS. On failure *terrain is empty.
 */
MUST_CHECK Status grid_image_read(Job *job, Text file, const Legend *legend, Terrain *terrain);
