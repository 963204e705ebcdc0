/*
 * Where a grid lies on a map. ESRI and GRASS headers, a GeoTIFF's tags, and a request's `cell_size`
 * and `lower_left` all come down to these numbers. The first row is the northernmost, x grows
 * eastward and y northward.
 */
#pragma once

#include "core/oranges/terrain/places.h"

/* No step's length overflows between these. */
#define CELL_SIZE_MIN 1e-40
#define CELL_SIZE_MAX 1e40
#define MAP_COORDINATE_MAX 1e50

enum { EPSG_WGS_84 = 4326 };

typedef struct {
    double x, y;
} MapPoint;

/* What a file says of its coordinate system. Only a GeoTIFF says anything. */
typedef enum { SYSTEM_UNKNOWN, SYSTEM_PROJECTED, SYSTEM_GEOGRAPHIC } SystemKind;

/* One block of the job's memory, which only the GeoTIFF reader and writer look into. */
typedef struct GeoTiffTags GeoTiffTags;

/* A zeroed one is that of a grid that has no place. */
typedef struct {
    double cell_width, cell_height; /* In the map's units, and exactly equal if square. */
    /* The outer edges. Files state the top or the bottom, and neither should be rounded. */
    double left, top, bottom;
    bool degrees; /* x and y are longitude and latitude on WGS 84. */
    SystemKind system;
    unsigned epsg; /* The system's code, or 0. */

    /* The file's own words, so that a reply of the same format repeats them digit for digit. */
    char no_data[48];     /* The number that marked an empty cell; or empty. */
    char esri_lines[256]; /* As in "xllcorner 5.5\nyllcorner 7\ncellsize 30\n"; or empty. */
    GeoTiffTags *tags;    /* Or NULL */
} Georeference;

static inline bool georeference_has_place(const Georeference *map)
{
    return map->cell_width > 0;
}

/* Whether so many columns leave no gap between the east edge and the west, rounding aside. */
static inline bool georeference_circles_the_earth(const Georeference *map, size_t cols)
{
    return map->degrees && ((double)cols + 0.5) * map->cell_width > 360;
}

static inline bool is_cell_size(double size)
{
    return size >= CELL_SIZE_MIN && size <= CELL_SIZE_MAX;
}

/* Sides that differ only by the rounding of a file's digits become equal. */
void georeference_set_cell_size(Georeference *map, double width, double height);
/* Each places a grid of so many rows, whose cells have their size. */
void georeference_set_lower_left(Georeference *map, MapPoint corner, size_t rows);
void georeference_set_upper_left(Georeference *map, MapPoint corner, size_t rows);

/* The same if it has a place. Else cells of 1 by 1, with the lower left corner at 0, 0. */
Georeference georeference_or_default(const Georeference *map, size_t rows);

/* The point so many rows below and columns right of the upper left corner, without stray digits. */
MapPoint georeference_point(const Georeference *map, double rows, double cols);

static inline MapPoint georeference_centre(const Georeference *map, Place place)
{
    return georeference_point(map, place.row + 0.5, place.col + 0.5);
}

/*
 * Finds the cell that holds a point, or returns false if that is off the grid. A line between two
 * cells belongs to the one east or south of it, as in GDAL. A longitude may be a whole turn off.
 */
bool georeference_find(const Georeference *map, const BitGrid *grid, MapPoint point, Place *place);
