/*
 * GeoTIFF in and out. libtiff calls malloc, so this format lives outside the core. Of the
 * coordinate system, Grove reads a few keys and copies them all, so it needs neither GDAL nor PROJ.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/format/grid/grid_text.h"

enum { GEOTIFF_CELLS_MAX = 16384 * 16384, GEOTIFF_SIDE_MAX = 1 << 20 };

/* Whether the file opens as a TIFF or a BigTIFF does. */
bool geotiff_detect(Text file);

/* Reads its one band as any raster's numbers. On failure *terrain is empty. */
MUST_CHECK Status geotiff_read(Job *job, Text file, GridOptions options, Terrain *terrain);

typedef struct GeoTiffBand GeoTiffBand;
struct GeoTiffBand {
    uint32_t width, height;
    bool is_whole; /* Int32, and not Float64 */
    double no_data;
    void (*get_row)(const GeoTiffBand *band, size_t row, double *numbers);
    const void *source; /* For get_row() */
};

/* Writes an uncompressed file into an empty buffer. */
MUST_CHECK Status geotiff_write(Job *job, const GeoTiffBand *band, const Georeference *map,
                                Buffer *out);
