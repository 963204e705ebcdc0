/*
 * A pattern's cells and their places in one number: the sum of a^x b^y over the live cells, modulo
 * a prime. A quadtree gives it without being expanded, so patterns of any size are compared cell
 * for cell. This file reads macrocell by itself, so that Grove's reader does not vouch for Grove.
 */
#pragma once

#include "core/base/number.h"

#include <jansson.h>

typedef struct {
    uint64_t sum;
    Wide population;
} Fingerprint;

/* Of a well-formed macrocell file. Odd states live, as in LifeHistory. */
Fingerprint fingerprint_of_macrocell(const char *file);
/* Of a reply's `cells`. */
Fingerprint fingerprint_of_cells(const json_t *cells);

void assert_same_cells(Fingerprint grove, Fingerprint golly, const char *what);
