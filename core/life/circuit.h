/* A rule compiled to logic gates, each of which decides a whole vector of cells at once. */
#pragma once

#include "core/life/rule.h"

typedef enum {
    CIRCUIT_CONWAY,     /* B3/S23, wired into the kernels. */
    CIRCUIT_TOTALISTIC, /* Any other B/S rule: a polynomial in the bits of the live count. */
    CIRCUIT_DIAGRAM,    /* Any table at all: a reduced binary decision diagram. */
} CircuitKind;

/*
 * The variables of the polynomial: the cell, and the bits of the live count of its 3x3 square.
 * A set of them is a term.
 */
enum { TERM_SELF = 1, TERM_ONES = 2, TERM_TWOS = 4, TERM_FOURS = 8, TERM_EIGHTS = 16, TERMS = 20 };

enum {
    DIAGRAM_LAYERS = 9, /* One for each cell of a neighbourhood. */
    /* A layer holds no more than paths lead to it, or than functions exist of the layers below. */
    DIAGRAM_GATES_MAX = 1 + 2 + 4 + 8 + 16 + 32 + 64 + 12 + 2,
    /* Wires 0 and 1 are those constants. The gates' outputs follow, in order. */
    FIRST_GATE_WIRE = 2,
    DIAGRAM_WIRES_MAX = FIRST_GATE_WIRE + DIAGRAM_GATES_MAX,
};

/* Passes on one of two wires, as its layer's cell is dead or alive. */
typedef struct {
    uint8_t if_dead, if_alive;
} Gate;

typedef struct {
    Gate gates[DIAGRAM_GATES_MAX];
    uint8_t layer_end[DIAGRAM_LAYERS];  /* The index after each layer's last gate. */
    uint8_t layer_cell[DIAGRAM_LAYERS]; /* The bit of a neighbourhood that each layer reads. */
    uint8_t output;
} Diagram;

typedef struct {
    CircuitKind kind;
    union {
        /* All ones for each term that is present. The next state is the XOR of those. */
        uint64_t coefficients[TERMS];
        Diagram diagram;
    };
} Circuit;

void circuit_compile(Circuit *circuit, const Rule *rule);
