/*
 * Any function of a few bits, as a short program for a machine with one accumulator.
 *
 * The truth table is first reduced to a binary decision diagram, in which each node passes on one
 * of two others as an input is clear or set. The diagram is then written out depth first, so most
 * results never leave the accumulator. The machine has no jumps, and so runs on whole vectors.
 */
#pragma once

#include <stdint.h>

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

/* An entry of a truth table is 0, 1 or this. */
enum { CANNOT_OCCUR = UINT8_MAX };

/* The table is used up. It must hold a 0 and a 1. The highest input is asked for first. */
void diagram_compile(Diagram *diagram, uint8_t table[1 << DIAGRAM_INPUTS]);
