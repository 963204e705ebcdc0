/* Writes what a search has found: numbers, times and places as JSON, and times as CSV or a raster.
 */
#pragma once

#include "core/oranges/search/spread.h"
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

typedef struct {
    char string[32];
} ExactText;

/* Each spells a number with as many digits as it takes to read the same number back. */
ExactText exact_text(double number);
MUST_CHECK Status write_exactly(Writer *writer, const char *name, double number);

/* Rounds as time_digits.h says, and leaves out trailing zeros. */
MUST_CHECK Status write_time(Writer *writer, const char *name, double time);

/* Each writes an array of rows, with null for an empty cell. */
MUST_CHECK Status write_time_rows(Writer *writer, const char *name, const Spread *spread);
MUST_CHECK Status write_flow_rows(Writer *writer, const char *name, const Spread *spread);

/* An empty cell is blank, and a cell that was not reached is -1. */
MUST_CHECK Status write_times_csv(Job *job, const Spread *spread, Buffer *out);
/* Writes an ESRI ASCII raster, in which both kinds of cell have the no-data value. */
MUST_CHECK Status write_times_asc(Job *job, const Spread *spread, const Georeference *georeference,
                                  Buffer *out);

/* Places, paths and regions */

/* The length of the shortest place, with its comma. */
enum { PLACE_LENGTH_MIN = sizeof "{\"row\":0,\"col\":0}," - 1 };

MUST_CHECK Status write_place(Writer *writer, const char *name, Place place);
MUST_CHECK Status write_places(Writer *writer, const char *name, const Place *places, size_t count);
/* Writes each rotten cell of the grid, with its minute. */
MUST_CHECK Status write_reached(Writer *writer, const char *name, const Spread *spread,
                                const BitGrid *rotten);

/* The values of the option `paths`. */
typedef enum { PATHS_WHOLE, PATHS_NONE, PATHS_TURNS } PathForm;
extern const char *const path_form_names[];

/* Writes the path to each target, or null for one that was not reached. */
MUST_CHECK Status write_paths(Writer *writer, const char *name, const Spread *spread,
                              const Place *targets, size_t count, PathForm form);
MUST_CHECK Status write_regions(Writer *writer, const char *name, const CellGrid *grid,
                                Adjacency adjacency);
/* Writes each cell's index among those regions, as an array of rows. */
MUST_CHECK Status write_labels(Writer *writer, const char *name, const CellGrid *grid,
                               Adjacency adjacency);
