/* Writes what a search has found: numbers, times and places as JSON, and a layer as text. */
#pragma once

#include "server/api/oranges/spread_layer.h"
#include "server/base/json_writer.h"

/* Whole numbers. None may be below SPREAD_EMPTY, which is written as null. */

/* The length of up to 2^24 numbers as text, each with a comma after it. */
size_t numbers_length(const int32_t *numbers, size_t count);
/* Writes that text and returns its end. It may overwrite 8 bytes after the end. */
char *numbers_put(char *out, const int32_t *numbers, size_t count);

MUST_CHECK Status write_numbers(Writer *writer, const char *name, const int32_t *numbers,
                                size_t count);
/* Writes a number for each cell, as an array of rows. */
MUST_CHECK Status write_number_rows(Writer *writer, const char *name, const int32_t *numbers,
                                    GridGraph graph);

/* Times and other fractions */

/* With the digits of exact_text(). */
MUST_CHECK Status write_exactly(Writer *writer, const char *name, double number);

/* Rounds as time_digits.h says, and leaves out trailing zeros. */
MUST_CHECK Status write_time(Writer *writer, const char *name, double time);

/* Each writes an array of rows, with null for an empty cell. */
MUST_CHECK Status write_time_rows(Writer *writer, const char *name, const Spread *spread);
MUST_CHECK Status write_flow_rows(Writer *writer, const char *name, const Spread *spread);

/* An empty cell is blank, and any other that has no value is -1. */
MUST_CHECK Status write_layer_csv(Job *job, const Spread *spread, Layer layer, Buffer *out);
/* Writes an ESRI ASCII raster, in which both kinds of cell have the no-data value. */
MUST_CHECK Status write_layer_asc(Job *job, const Spread *spread, Layer layer,
                                  const Georeference *map, Buffer *out);

/* Places, paths and regions. They are x and y in the `frame`, or rows and columns if it is NULL. */

/* The length of the shortest place, with its comma. */
enum { PLACE_LENGTH_MIN = sizeof "{\"x\":0,\"y\":0}," - 1 };

MUST_CHECK Status write_place(Writer *writer, const char *name, const Georeference *frame,
                              Place place);
MUST_CHECK Status write_places(Writer *writer, const char *name, const Georeference *frame,
                               const Place *places, size_t count);
/* A place with its minute, as an array's item. */
MUST_CHECK Status write_source(Writer *writer, const Georeference *frame, Source source);
/* Writes each rotten cell of the grid, with its minute. */
MUST_CHECK Status write_reached(Writer *writer, const char *name, const Georeference *frame,
                                const Spread *spread, const BitGrid *rotten);

/* The values of the option `paths`. */
typedef enum { PATHS_WHOLE, PATHS_NONE, PATHS_TURNS } PathForm;
extern const char *const path_form_names[];

typedef struct {
    const Place *places;
    size_t length; /* 0 if there is no way */
    double minutes;
    const char *why; /* There is none; or NULL. */
} TimedPath;

/* Writes a path as an array's item. */
typedef Status PathWriter(Writer *writer, const Georeference *frame, const TimedPath *path);
/* As an array of places, or null. */
MUST_CHECK PathWriter write_path_as_places;

typedef struct {
    PathForm form;
    PathWriter *write;
    const Georeference *frame;
} PathStyle;

/* Writes the path to each target, into an array that is open. */
MUST_CHECK Status write_paths(Writer *writer, const Spread *spread, const Place *targets,
                              size_t count, PathStyle style);
MUST_CHECK Status write_regions(Writer *writer, const char *name, const Georeference *frame,
                                const CellGrid *grid, Adjacency adjacency);
/* Writes each cell's index among those regions, as an array of rows. */
MUST_CHECK Status write_labels(Writer *writer, const char *name, const CellGrid *grid,
                               Adjacency adjacency);
