/* The well-known patterns of B3/S23, by name and by apgcode. */
#pragma once

#include "core/life/analysis/cell_list.h"

typedef enum {
    CATALOG_STILL_LIFE,
    CATALOG_OSCILLATOR,
    CATALOG_SPACESHIP,
    CATALOG_GUN,
    CATALOG_PUFFER,
    CATALOG_RAKE,
    CATALOG_METHUSELAH,
} CatalogKind;

typedef struct {
    const char *name;
    CatalogKind kind;
    unsigned period;     /* 0 for a methuselah. */
    unsigned population; /* Of the phase in `rle`. */
    const char *apgcode; /* NULL unless it is periodic. */
    const char *rle;     /* Without a header. */
} CatalogEntry;

typedef struct {
    const char *alias, *name;
} CatalogAlias;

enum { CATALOG_NAMES_MAX = 512 }; /* Aliases included. */

/* Both are in catalog_table.c, and end with an empty row. */
extern const CatalogEntry catalog[];
extern const CatalogAlias catalog_aliases[];

/* By name or alias, whatever its case, spaces and punctuation. NULL if there is none. */
const CatalogEntry *catalog_find(Text name);

/* The name of the object with this apgcode, or NULL if it is not in the catalog. */
const char *catalog_name_of(const char *apgcode);

/*
 * The name of an object that is periodic under a two-state rule, if each of its generations is what
 * B3/S23 would give, and it is in the catalog. On hexagons nothing has a name.
 */
MUST_CHECK Status catalog_name_under(Job *job, const Cells *cells, const Rule *rule,
                                     const char **name);

/* By this generation each gun, puffer, rake and methuselah has had every neighbourhood that it
 * will. */
enum { CATALOG_ALL_SEEN_BY = 512 };

/* Whether the cells of such an entry, in any orientation, run under the rule as they do in B3/S23.
 */
MUST_CHECK Status catalog_runs_alike(Job *job, CellSpan cells, const Rule *rule, bool *is_alike);
