/*
 * What the numbers of a raster mean, be it ESRI's, GRASS's or a GeoTIFF: no-data is empty, and the
 * legend has the rest.
 *
 * Most rasters hold 32-bit floats, which a GIS shows as 9999.9 and writes as 9999.900390625. So a
 * value is compared with the no-data value, and with a legend's keys, at that precision too.
 */
#pragma once

#include "core/format/grid/grid_rows.h"

#include <float.h>
#include <math.h>

/* Reads a no-data value as GDAL spells it: a number, or NaN or an infinity by name. */
bool raster_mark_read(Text text, double *mark);

/* The reader sets the first three members, and raster_values_start() the rest. */
typedef struct {
    double no_data;    /* NaN if no number stands for it. */
    bool are_integers; /* By the file's type, so only that very number is no-data. */
    bool are_scaled;   /* The legend's keys name other numbers than the file holds. */
    const Legend *legend;
    bool no_data_has_key;    /* The legend names that number, and not as empty. */
    bool keys_need_rounding; /* Some key of the legend is no 32-bit float. */
} RasterValues;

/* Takes the rows' legend. If they have none, it gives them that of the plain digits. */
MUST_CHECK Status raster_values_start(RasterValues *values, GridRows *rows);

static inline bool raster_is_no_data(const RasterValues *values, double number)
{
    /* Not where a float would underflow or overflow, which makes very different numbers equal. */
    if ((float)number == (float)values->no_data &&
        (number == values->no_data || (!values->are_integers && isnormal((float)number))))
        return true;
    /* The extreme float is a common no-data, and headers cut it as short as -3.4e38. */
    return fabs(number) > 0.99 * FLT_MAX && fabs(number / values->no_data - 1) < 1e-3;
}

/* Each meaning is CELL_UNKNOWN if the value is to be refused. */

static inline Meaning raster_meaning_of_no_data(const RasterValues *values)
{
    return (Meaning){values->no_data_has_key ? CELL_UNKNOWN : CELL_EMPTY, 1};
}

/* The key that covers a float, once the key is rounded to floats too; or NULL. */
const LegendKey *raster_find_as_float(const Legend *legend, double number);

static inline Meaning raster_meaning_of_data(const RasterValues *values, double number)
{
    const LegendKey *key =
        values->keys_need_rounding ? raster_find_as_float(values->legend, number) : NULL;
    return key ? key->meaning : legend_look_up(values->legend, number);
}

/* Refuses the rows' next cell, which the file spells so. */
Status raster_refuse_value(const RasterValues *values, const GridRows *rows, Text word,
                           Position at);

/* For a file that holds its numbers in binary: adds these to the current row. */
MUST_CHECK Status raster_add_numbers(const RasterValues *values, GridRows *rows,
                                     const double *numbers, size_t count);
