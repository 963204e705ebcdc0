/*
 * Catagolue's seeded soups of symmetry C1. A soup's id is a seed followed by a number in decimal,
 * and its cells are the SHA-256 of that id: 16 rows of 16 bits, high bit first, from (0, 0).
 */
#pragma once

#include "core/life/cells/cells.h"

#include <nettle/sha2.h>

enum { SOUP_SIDE = 16 };

/* Cell x of a row is bit x. */
typedef struct {
    uint16_t rows[SOUP_SIDE];
} Soup;

/* A seed, hashed as far as it goes, so that its length costs nothing for each soup. */
typedef struct {
    struct sha256_ctx hash;
} SoupSeed;

MUST_CHECK Status soup_seed_init(Job *job, SoupSeed *seed, Text text);

Soup soup_of_seed(const SoupSeed *seed, uint64_t number);
/* Refuses an id that does not end in a number. */
MUST_CHECK Status soup_of_id(Job *job, Text id, Soup *soup);

MUST_CHECK Status soup_to_cells(Job *job, const Soup *soup, Cells *cells);

typedef struct {
    char string[sizeof "x = 16, y = 16\n" + SOUP_SIDE * (SOUP_SIDE + 1)];
} SoupRle;
/* With a header, so that a finite grid centres it as it would a file. */
SoupRle soup_to_rle(const Soup *soup);
