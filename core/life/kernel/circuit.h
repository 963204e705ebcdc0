/* A rule compiled to logic gates, each of which decides a whole vector of cells at once. */
#pragma once

#include "core/life/kernel/diagram.h"
#include "core/life/rule/rule.h"

/* From the quickest to the most general. */
typedef enum {
    CIRCUIT_CONWAY,     /* B3/S23, wired into the kernels. */
    CIRCUIT_TOTALISTIC, /* Any B/S rule: a polynomial in the bits of the live count. */
    CIRCUIT_ISOTROPIC,  /* Any Hensel rule: a decision diagram over a neighbourhood's traits. */
    CIRCUIT_TABLE,      /* Any table at all: a decision diagram over the nine cells. */
} CircuitKind;

/*
 * The variables of the polynomial: the cell, and the bits of the live count of its 3x3 square.
 * A set of them is a term.
 */
enum { TERM_SELF = 1, TERM_ONES = 2, TERM_TWOS = 4, TERM_FOURS = 8, TERM_EIGHTS = 16, TERMS = 20 };

/*
 * Bits that stay the same when a neighbourhood is turned or mirrored, and that together tell any
 * two others apart: 102 cases. The eight neighbours form a ring of edges and corners. A diagram
 * asks for the last trait first, so the parts of a rule that only count never reach the finer ones.
 */
enum {
    TRAIT_THREE_IN_A_ROW,   /* Three live neighbours follow one another on the ring. */
    TRAIT_ODD_CONTACTS,     /* An odd number of live pairs do. */
    TRAIT_OPPOSITE_CORNERS, /* Two live corners face each other. */
    TRAIT_OPPOSITE_EDGES,
    TRAIT_EDGE_ONES, /* Two bits of the number of live edges. */
    TRAIT_EDGE_TWOS,
    TRAIT_SELF,
    TRAIT_ONES, /* Three bits of the number of live neighbours. */
    TRAIT_TWOS,
    TRAIT_FOURS,
    TRAITS,
};

typedef struct {
    CircuitKind kind;
    union {
        uint32_t terms; /* A bit for each that is present. The next state is the XOR of those. */
        Diagram diagram;
    };
} Circuit;

void circuit_compile(Circuit *circuit, const Rule *rule);

/* About how many times as long as B3/S23 it takes. */
unsigned circuit_cost(const Circuit *circuit);
