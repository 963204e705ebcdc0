/* GeoJSON (RFC 7946, with the `crs` that GDAL still writes): points in, and paths out. */
#pragma once

#include "server/api/oranges/spread_text.h"
#include "server/api/value.h"

/* Reading */

typedef struct {
    MapPoint at;
    double minute; /* Its feature's property of that name, or 0. */
    unsigned epsg; /* The code that `crs` names, or 0. */
} GeoPoint;

typedef Status GeoPointVisitor(Job *job, GeoPoint point, void *context);

/* Visits each point of a FeatureCollection, a Feature, a MultiPoint or a Point, in order. */
MUST_CHECK Status geojson_read_points(Value *value, bool with_minutes, GeoPointVisitor *visit,
                                      void *context);

/* Writing */

#define GEOJSON_TYPE "application/geo+json"

/* Refuses paths that are no lines on a map, or that a GIS would put in the wrong place. */
MUST_CHECK Status geojson_check_paths(Job *job, const Moves *moves, const Georeference *map);

/* Opens the reply and its array of features. The caller closes both. */
MUST_CHECK Status geojson_open_collection(Writer *writer, const Georeference *map);
/* A Feature, on a map that has a place. */
MUST_CHECK PathWriter geojson_write_path;
