/* Life computed plainly, cell by cell, and random inputs to compare the engines on. */
#pragma once

#include "core/base/bitgrid.h"
#include "core/life/rule/rule.h"
#include "tests/support/random.h"

/*
 * Advances a bounded board or a torus. For the infinite plane, use a bounded board with a margin
 * as wide as the generations are many.
 */
MUST_CHECK Status oracle_advance(Job *job, const Rule *rule, BitGrid *board, Topology topology,
                                 uint64_t generations);

/* Brings each cell of the area to life by the given chance. */
void random_soup(Random *random, BitGrid *board, Rect area, double density);

/* Bit n of each set stands for n neighbours. */
Rule totalistic_rule(unsigned births, unsigned survivals);

typedef enum {
    FAMILY_CONWAY,
    FAMILY_TOTALISTIC,
    FAMILY_ISOTROPIC, /* Hensel notation. */
    FAMILY_VON_NEUMANN,
    FAMILY_HEXAGONAL,
    FAMILY_MAP, /* No symmetry at all. */
    LIFE_LIKE_FAMILIES,
} LifeLikeFamily;

/* Only B3/S23 has a name. */
Rule random_rule(Random *random, LifeLikeFamily family, bool allow_b0);
