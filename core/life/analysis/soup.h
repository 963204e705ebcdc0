/*
 * Catagolue's seeded soups of symmetry C1, and the search that sums their analyses.
 *
 * A soup's id is a seed followed by a number in decimal, and its cells are the SHA-256 of that id:
 * 16 rows of 16 bits, high bit first, from (0, 0). A search gives the same report on any number of
 * threads.
 */
#pragma once

#include "core/base/key_table.h"
#include "core/life/cells/cells.h"
#include "core/life/rule/rule.h"

#include <nettle/sha2.h>

enum { SOUP_SIDE = 16 };

/* Cell x of a row is bit x. */
typedef struct {
    uint16_t rows[SOUP_SIDE];
} Soup;

/* The state of the hash after the seed, so that a long seed is not hashed again for each soup. */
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
/* The RLE has a header, so that a finite grid centres it as it would a file. */
SoupRle soup_to_rle(const Soup *soup);

/* The search */

enum { LONGEST_SOUPS = 10 };

typedef struct {
    uint64_t soup;
    int64_t lifespan;
    Wide population;
} LongLived;

/* What some soups gave. Zeroed findings are empty. */
typedef struct {
    KeyTable counts;                  /* How often each object was seen. */
    LongLived longest[LONGEST_SOUPS]; /* The longest first, and the lower number in a tie. */
    size_t longest_count;
    uint64_t *unsettled; /* The numbers of the soups without a verdict. */
    size_t unsettled_count, unsettled_capacity;
} SoupFindings;

#define SOUP_NUMBER_MAX INT64_C(1000000000000000000)

typedef struct {
    Text seed;
    uint64_t first, count; /* Each is at most SOUP_NUMBER_MAX. */
    const Rule *rule;
    uint64_t horizon;
} SoupSearch;

typedef struct {
    const char *apgcode; /* NULL for the one entry of all objects too large for a code. */
    uint64_t count;
    uint64_t first; /* The lowest number of a soup that held it. */
} SoupObject;

typedef struct {
    SoupObject *census; /* Commonest first, and then by apgcode. It points into the findings. */
    size_t census_count;
    SoupFindings findings; /* The unsettled soups are in order. */
} SoupReport;

/* Refuses a rule that cannot be analysed on the plane. A failure leaves the report empty. */
MUST_CHECK Status soup_search_run(Job *job, SoupSearch search, SoupReport *report);
void soup_report_free(Job *job, SoupReport *report);
