/* A raster keeps its input's no-data value, unless one of its own could be taken for that. */
#include "server/api/oranges/spread_layer.h"

#include "core/base/real.h"
#include "core/format/grid/raster_values.h"
#include "server/geotiff/geotiff.h"

#include <float.h>

#define USUAL_NO_DATA (-9999)

const char *const layer_names[] = {
    [LAYER_TIMES] = "times", [LAYER_NEAREST] = "nearest", [LAYER_FLOW] = "flow", NULL};

static bool fits_layer(double mark, Layer layer)
{
    return layer == LAYER_TIMES || (mark == floor(mark) && mark >= INT32_MIN && mark <= INT32_MAX);
}

/*
 * GDAL reads such a raster as 32-bit integers or floats, unless its mark fits neither. So times
 * that need more get such a mark.
 */
const char *layer_esri_no_data(const Spread *spread, Layer layer, const Georeference *map)
{
    double latest = layer == LAYER_TIMES ? spread->elapsed : 0, mark = 0;
    if (latest > 1 << FLT_MANT_DIG || (latest > 0 && latest < FLT_MIN))
        return "-1e+99";
    bool is_number = real_read(text_of(map->no_data), &mark) && isfinite(mark);
    return is_number && mark <= -FLT_MIN && fits_layer(mark, layer) ? map->no_data : "-9999";
}

static double geotiff_no_data(const Spread *spread, Layer layer, const Georeference *map)
{
    double greatest = layer == LAYER_TIMES     ? spread->elapsed
                      : layer == LAYER_NEAREST ? (double)spread->source_count
                                               : NEIGHBORS_MAX;
    double mark = 0;
    if (!raster_mark_read(text_of(map->no_data), &mark) || !fits_layer(mark, layer))
        return USUAL_NO_DATA;
    /* GDAL takes a number for no-data if it is within a few digits of a float's last. */
    bool may_clash = mark > -FLT_MIN && mark <= greatest * (1 + 1e-5) + FLT_MIN;
    return may_clash ? USUAL_NO_DATA : mark;
}

typedef struct {
    const Spread *spread;
    Layer layer;
} LayerSource;

static void get_row(const GeoTiffBand *band, size_t row, double *numbers)
{
    LayerSource source = *(const LayerSource *)band->source;
    double no_data = band->no_data;
    for (size_t col = 0, first = row * band->width; col < band->width; col++) {
        double value = layer_value(source.spread, source.layer, first + col);
        numbers[col] = value < 0 ? no_data : value;
    }
}

Status write_layer_geotiff(Job *job, const Spread *spread, Layer layer, const Georeference *map,
                           Buffer *out)
{
    GeoTiffBand band = {
        .width = spread->graph.cols,
        .height = spread->graph.rows,
        .is_whole = layer != LAYER_TIMES,
        .no_data = geotiff_no_data(spread, layer, map),
        .get_row = get_row,
        .source = &(LayerSource){spread, layer},
    };
    return geotiff_write(job, &band, map, out);
}
