/* A Life-like rule compiled to logic gates, each of which decides a whole vector of cells at once.
 */
#pragma once

#include "core/life/rule/rule.h"

/*
 * A diagram is any function of a few bits, as a short program for a machine with one accumulator.
 *
 * The truth table is first reduced to a binary decision diagram, in which each node passes on one
 * of two others as an input is clear or set. The diagram is then written out depth first, so most
 * results never leave the accumulator. The machine has no jumps, and so runs on whole vectors.
 */

enum {
    DIAGRAM_INPUTS = 10,
    /*
     * No more nodes ask for an input than paths lead to them, or than functions exist of the inputs
     * below. This is the sum for nine inputs, and it holds for ten if few of their cases can occur.
     */
    DIAGRAM_NODES_MAX = 1 + 2 + 4 + 8 + 16 + 32 + 64 + 12 + 2,
    DIAGRAM_SLOTS = DIAGRAM_INPUTS + DIAGRAM_NODES_MAX, /* The inputs, then stored results. */
};

/* What becomes of the accumulator, a. Each is a bit of its own: see run_diagram(). */
typedef enum {
    OP_END = 0,                /* It is the answer. */
    OP_LOAD = 1 << 0,          /* slot */
    OP_LOAD_NOT = 1 << 1,      /* ~input */
    OP_AND = 1 << 2,           /* a & input */
    OP_AND_NOT = 1 << 3,       /* a & ~input */
    OP_OR = 1 << 4,            /* a | input */
    OP_OR_NOT = 1 << 5,        /* a | ~input */
    OP_KEEP_IF_SET = 1 << 6,   /* input ? a : slot */
    OP_KEEP_IF_CLEAR = 1 << 7, /* input ? slot : a */
    OP_STORE = 1 << 8,         /* It is copied to the slot. */
} Opcode;

typedef struct {
    uint16_t opcode;
    uint8_t input, slot;
} Instruction;

typedef struct {
    Instruction program[3 * DIAGRAM_NODES_MAX + 1]; /* A node may add a load and a store. */
    uint16_t length;
    uint16_t inputs_used; /* A bit for each. */
} Diagram;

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
