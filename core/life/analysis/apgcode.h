/*
 * Recognising an object in any orientation: the symmetries of a rule, and apgcodes.
 *
 * Apgcodes are Catagolue's names for periodic objects: xs4_33 is the block, xp2_7 the blinker and
 * xq4_153 the glider. The prefix gives the population of a still life (xs), or the period of an
 * oscillator (xp) or a spaceship (xq). The rest is a picture in extended Wechsler format, cut into
 * strips of five rows with z between them. A strip is a digit of base 32 for each column, the top
 * cell being its lowest bit. w, x and y0 to yz stand for 2, 3 and 4 to 39 empty columns, and a
 * longer gap begins with yz.
 */
#pragma once

#include "core/life/analysis/object_set.h"

enum { SYMMETRIES_MAX = 12 };

/*
 * The turns and reflections that leave a rule the same: up to 8 of the square, or 12 of the
 * hexagon.
 */
typedef struct {
    Orientation orientations[SYMMETRIES_MAX]; /* The first is the identity. */
    size_t count;
} Symmetries;

extern const Symmetries square_symmetries;

Symmetries symmetries_of(const Rule *rule);

/* Whether `to` is `from` in one of the orientations, wherever it stands. */
MUST_CHECK Status symmetries_match(Job *job, const Symmetries *symmetries, CellSpan from,
                                   CellSpan to, bool *match);

/* The symmetries of the square that some cells have. C4 is cyclic, of order 4; D4 is dihedral. */
typedef struct {
    unsigned order;
    bool is_dihedral; /* It has a reflection. */
} SymmetryGroup;

MUST_CHECK Status symmetry_group_of(Job *job, CellSpan cells, SymmetryGroup *group);

enum {
    /* Catagolue's limits: on a phase's box with a border of one cell, and on its picture. */
    APGCODE_AREA_MAX = 40000,
    APGCODE_PICTURE_MAX = 1280,

    APGCODE_STRIP_ROWS = 5,
    APGCODE_LONG_GAP = 4, /* The empty columns of y0. */
};
#define APGCODE_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

typedef struct {
    char string[sizeof "xq_" + DIGITS_MAX + APGCODE_PICTURE_MAX];
} Apgcode;

/*
 * The canonical code: of all the object's phases and symmetric orientations, the shortest, and
 * then the first in ASCII order. It is empty if none is within the limits.
 */
MUST_CHECK Status apgcode_write(Job *job, const ObjectSet *set, const Object *object,
                                Symmetries symmetries, Apgcode *code);

/*
 * Builds the canonical code a phase at a time, from an empty string: it replaces the code if this
 * phase has a better one.
 */
MUST_CHECK Status apgcode_improve(Job *job, CellSpan phase, Motion motion,
                                  const Symmetries *symmetries, Apgcode *code);
