/* The well-known patterns of B3/S23, by name and by apgcode. */
#pragma once

#include "core/base/text.h"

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
