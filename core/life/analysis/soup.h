/*
 * Catagolue's seeded soups, and the search that sums their analyses.
 *
 * A soup's id is a seed followed by a number in decimal, and its bits are the SHA-256 of that id.
 * Under the symmetry C1 they are 16 rows of 16 cells, high bit first, from (0, 0). The others add
 * images of that square, or of half of it. A search gives the same report on any number of threads.
 */
#pragma once

#include "core/base/key_table.h"
#include "core/life/cells/cells.h"
#include "core/life/rule/rule.h"

#include <nettle/sha2.h>

/* An index into soup_symmetry_names. 0 is C1. */
typedef unsigned SoupSymmetry;

/* As Catagolue spells them. The list ends in NULL. */
extern const char *const soup_symmetry_names[];

typedef struct {
    uint8_t bits[SHA256_DIGEST_SIZE];
} Soup;

/* The state of the hash after the seed, so that a long seed is not hashed again for each soup. */
typedef struct {
    struct sha256_ctx hash;
} SoupSeed;

MUST_CHECK Status soup_seed_init(Job *job, SoupSeed *seed, Text text);

Soup soup_of_seed(const SoupSeed *seed, uint64_t number);
/* Refuses an id that does not end in a number. */
MUST_CHECK Status soup_of_id(Job *job, Text id, Soup *soup);

/* The cells are a board, which a symmetric soup has around (0, 0). */
MUST_CHECK Status soup_to_cells(Job *job, const Soup *soup, SoupSymmetry symmetry, Cells *cells);

/*
 * Appends an RLE file. With `is_placed` it states the board's position. Otherwise a finite grid
 * centres it, as it would any file.
 */
MUST_CHECK Status soup_to_rle(Job *job, const Soup *soup, SoupSymmetry symmetry, bool is_placed,
                              Buffer *out);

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
    SoupSymmetry symmetry;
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
