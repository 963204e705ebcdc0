/* The big arrays of an /oranges reply, written straight into the buffer. */
#pragma once

#include "core/oranges/search/spread.h"
#include "server/base/json_writer.h"

/* The shortest that a place can be, with its comma. */
enum { PLACE_LENGTH_MIN = sizeof "{\"row\":0,\"col\":0}," - 1 };

/* [1,2,null], where null stands for SPREAD_EMPTY. */
MUST_CHECK Status oranges_write_numbers(Writer *writer, const char *name, const int32_t *numbers,
                                        size_t count);
/* Rows of the same, for an array with a number for each cell. */
MUST_CHECK Status oranges_write_rows(Writer *writer, const char *name, const int32_t *numbers,
                                     GridGraph graph);
MUST_CHECK Status oranges_write_places(Writer *writer, const char *name, const Place *places,
                                       size_t count);
MUST_CHECK Status oranges_write_paths(Writer *writer, const char *name, const Spread *spread,
                                      const Place *targets, size_t count);
MUST_CHECK Status oranges_write_regions(Writer *writer, const char *name, const CellGrid *grid,
                                        Adjacency adjacency);
