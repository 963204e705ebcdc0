/* The big arrays of an /oranges reply, written straight into the buffer. */
#pragma once

#include "core/base/buffer.h"
#include "core/oranges/spread.h"

/* The shortest that a place can be, with its comma. */
enum { PLACE_LENGTH_MIN = sizeof "{\"row\":0,\"col\":0}," - 1 };

/* [1,2,null], where null stands for SPREAD_EMPTY. */
MUST_CHECK Status oranges_write_numbers(Job *job, Buffer *out, const int32_t *numbers,
                                        size_t count);
/* Rows of the same, for an array with a number for each cell. */
MUST_CHECK Status oranges_write_rows(Job *job, Buffer *out, const int32_t *numbers,
                                     OrangeField field);
MUST_CHECK Status oranges_write_places(Job *job, Buffer *out, const Place *places, size_t count);
MUST_CHECK Status oranges_write_paths(Job *job, Buffer *out, const Spread *spread,
                                      const Place *targets, size_t count);
MUST_CHECK Status oranges_write_regions(Job *job, Buffer *out, const BitGrid *fresh,
                                        Adjacency adjacency);
