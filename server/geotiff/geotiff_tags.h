/* The tags that make a TIFF a GeoTIFF, and GDAL's own two. */
#pragma once

#include "core/oranges/terrain/georeference.h"
#include "server/geotiff/tiff_file.h"

/* Refuses a place that is not north up, and numbers that are to be scaled. The caller frees `tags`.
 */
MUST_CHECK Status geotiff_tags_read(TiffFile *file, size_t rows, Georeference *map);
/* NaN if the file names no such value. */
MUST_CHECK Status geotiff_tags_read_no_data(TiffFile *file, double *no_data, bool *is_named);

MUST_CHECK Status geotiff_tags_write(TiffFile *file, const Georeference *map, double no_data);
