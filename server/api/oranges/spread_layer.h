/* A layer: the one number for each cell that a table or a raster of a spread holds. */
#pragma once

#include "core/base/buffer.h"
#include "core/oranges/search/spread.h"

/* The values of the option `layer`. */
typedef enum { LAYER_TIMES, LAYER_NEAREST, LAYER_FLOW } Layer;
extern const char *const layer_names[];

/* Or SPREAD_EMPTY, or SPREAD_FRESH for any other cell that has none. */
static inline double layer_value(const Spread *spread, Layer layer, size_t cell)
{
    return layer == LAYER_TIMES     ? spread_time(spread, cell)
           : layer == LAYER_NEAREST ? spread->nearest[cell]
                                    : spread_heading(spread, cell);
}

/* The no-data value of an ESRI ASCII raster, as it is to be spelled. */
const char *layer_esri_no_data(const Spread *spread, Layer layer, const Georeference *map);

/* Times are Float64, and the other layers Int32. A cell without a value is no-data. */
MUST_CHECK Status write_layer_geotiff(Job *job, const Spread *spread, Layer layer,
                                      const Georeference *map, Buffer *out);
