/*
 * A pattern's cells and their places in one number: the sum of state a^x b^y over the cells, modulo
 * a prime. A quadtree gives it without being expanded, so patterns of any size are compared cell
 * for cell. This file reads macrocell by itself, so that Grove's reader does not vouch for Grove.
 */
#pragma once

#include "core/base/geometry.h"

#include <jansson.h>

typedef struct {
    uint64_t sum;
    Wide population;
} Fingerprint;

/* Of a well-formed macrocell file. */
Fingerprint fingerprint_of_macrocell(const char *file);
/* Of RLE as bgolly writes it, with its top-left cell at `corner`. */
Fingerprint fingerprint_of_rle(const char *file, Point corner);
/* Of a reply's `cells`. */
Fingerprint fingerprint_of_cells(const json_t *cells);

void assert_same_cells(Fingerprint grove, Fingerprint golly, const char *what);
