/*
 * The circuits, written once for any vector width. See kernel_template.h for what comes first.
 *
 * They are bit-sliced: a vector holds one bit of a number for each of its cells, so an adder is a
 * few logic operations. Each row is summed across once, and serves three rows of the result.
 */
#pragma once

#include "core/life/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { LANES = sizeof(Vector) / sizeof(uint64_t) };

INLINE Vector load(const uint64_t *words)
{
    Vector vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

INLINE void store(uint64_t *words, Vector vector)
{
    memcpy(words, &vector, sizeof vector);
}

INLINE Vector broadcast(uint64_t word)
{
    return (Vector){0} | word;
}

/* A gate of three inputs: one instruction, given its truth table, or else a plain formula. */
#ifdef TERNARY
#define GATE(table, a, b, c, formula) TERNARY(table, a, b, c)
#else
#define GATE(table, a, b, c, formula) (formula)
#endif

INLINE Vector parity(Vector a, Vector b, Vector c)
{
    return GATE(0x96, a, b, c, (a ^ b) ^ c);
}

INLINE Vector majority(Vector a, Vector b, Vector c)
{
    return GATE(0xE8, a, b, c, (a & b) | ((a ^ b) & c));
}

INLINE Vector choose(Vector condition, Vector if_set, Vector if_clear)
{
    return GATE(0xD8, if_clear, if_set, condition, (condition & if_set) | (~condition & if_clear));
}

/* a + b * c, modulo 2. */
INLINE Vector add_product(Vector a, Vector b, Vector c)
{
    return GATE(0x78, a, b, c, a ^ (b & c));
}

/* The live count of each cell and its two neighbours in the row. */
typedef struct {
    Vector ones, twos;
} RowSum;

/* Cells, and the same row moved so that each cell's neighbour stands in its place. */
typedef struct {
    Vector west, self, east;
} Row;

INLINE RowSum row_sum(Row row)
{
    return (RowSum){parity(row.west, row.east, row.self), majority(row.west, row.east, row.self)};
}

/* The live count of each 3x3 square: ones + 2 * (carry + twos) + 4 * fours. */
typedef struct {
    Vector ones, carry, twos, fours;
} SquareSum;

INLINE SquareSum square_sum(RowSum above, RowSum own, RowSum below)
{
    return (SquareSum){
        .ones = parity(above.ones, below.ones, own.ones),
        .carry = majority(above.ones, below.ones, own.ones),
        .twos = parity(above.twos, below.twos, own.twos),
        .fours = majority(above.twos, below.twos, own.twos),
    };
}

#ifdef TERNARY
/* Nine gates with the row's sum: a cell lives if its square holds 3, or 4 with itself. */
INLINE Vector next_conway(RowSum above, Row row, RowSum own, RowSum below)
{
    SquareSum sum = square_sum(above, own, below);
    Vector not_0_1_4_5 = TERNARY(0xBC, sum.carry, sum.twos, sum.fours);
    Vector decider = choose(sum.ones, sum.fours, row.self);
    /* An odd count must be in that set with no fours; an even one, outside it and alive. */
    return TERNARY(0x42, sum.ones, not_0_1_4_5, decider);
}
#else
/* 19 gates with the row's sum: the neighbours make exactly one pair, and one more cell lives. */
INLINE Vector next_conway(RowSum above, Row row, RowSum own, RowSum below)
{
    (void)own;
    Vector side_ones = row.west ^ row.east, side_twos = row.west & row.east;
    Vector ones = parity(above.ones, below.ones, side_ones);
    Vector carry = majority(above.ones, below.ones, side_ones);
    Vector odd_pairs = (above.twos ^ below.twos) ^ (side_twos ^ carry);
    Vector few_pairs = (above.twos | below.twos) ^ (side_twos | carry);
    return odd_pairs & few_pairs & (ones | row.self);
}
#endif

/* A circuit's coefficients in every lane, where no store to the cells can alias them. */
typedef struct {
    Vector terms[TERMS];
    bool has_eights;
} Polynomial;

INLINE void polynomial_init(Polynomial *polynomial, const Circuit *circuit)
{
    uint64_t eights = 0;
#pragma GCC unroll 20
    for (unsigned term = 0; term < TERMS; term++) {
        polynomial->terms[term] = broadcast(circuit->coefficients[term]);
        eights |= term & TERM_EIGHTS ? circuit->coefficients[term] : 0;
    }
    polynomial->has_eights = eights != 0;
}

/* Four terms that differ only in the cell and the ones. */
INLINE Vector low_terms(const Vector *terms, Vector self, Vector ones)
{
    return add_product(add_product(terms[0], self, terms[TERM_SELF]), ones,
                       add_product(terms[TERM_ONES], self, terms[TERM_ONES | TERM_SELF]));
}

/* Horner's rule, one variable at a time. */
INLINE Vector next_totalistic(const Polynomial *polynomial, Vector self, SquareSum sum)
{
    const Vector *terms = polynomial->terms;
    Vector twos = sum.carry ^ sum.twos;
    Vector fours = add_product(sum.fours, sum.carry, sum.twos);
    Vector low = add_product(low_terms(terms, self, sum.ones), twos,
                             low_terms(terms + TERM_TWOS, self, sum.ones));
    Vector high = add_product(low_terms(terms + TERM_FOURS, self, sum.ones), twos,
                              low_terms(terms + TERM_FOURS + TERM_TWOS, self, sum.ones));
    if (polynomial->has_eights)
        low = add_product(low, sum.fours & ~fours, low_terms(terms + TERM_EIGHTS, self, sum.ones));
    return add_product(low, fours, high);
}

/* Either circuit that counts. The polynomial is NULL for B3/S23. */
INLINE Vector next_by_count(const Polynomial *polynomial, RowSum above, Row row, RowSum own,
                            RowSum below)
{
    return polynomial ? next_totalistic(polynomial, row.self, square_sum(above, own, below))
                      : next_conway(above, row, own, below);
}

/* A diagram is interpreted, so each gate takes up to this many vectors to spread its cost. */
enum { BATCH = 8 };

/* For each bit of a neighbourhood, a batch of vectors in which that neighbour stands. */
typedef struct {
    Vector cells[DIAGRAM_LAYERS][BATCH];
} Neighbors;

INLINE void neighbors_set(Neighbors *neighbors, size_t index, Row above, Row own, Row below)
{
    const Row rows[] = {below, own, above};
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        neighbors->cells[3 * row][index] = rows[row].east;
        neighbors->cells[3 * row + 1][index] = rows[row].self;
        neighbors->cells[3 * row + 2][index] = rows[row].west;
    }
}

INLINE void next_by_diagram(const Diagram *diagram, const Neighbors *neighbors, size_t count,
                            Vector *next)
{
    Vector wires[DIAGRAM_WIRES_MAX][BATCH];
    for (size_t i = 0; i < count; i++) {
        wires[0][i] = broadcast(0);
        wires[1][i] = broadcast(UINT64_MAX);
    }
    size_t gate = 0;
    for (size_t layer = 0; layer < DIAGRAM_LAYERS; layer++) {
        Vector cell[BATCH];
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            cell[i] = neighbors->cells[diagram->layer_cell[layer]][i];
        for (size_t end = diagram->layer_end[layer]; gate < end; gate++) {
            const Vector *if_alive = wires[diagram->gates[gate].if_alive];
            const Vector *if_dead = wires[diagram->gates[gate].if_dead];
#pragma GCC unroll 8
            for (size_t i = 0; i < count; i++)
                wires[FIRST_GATE_WIRE + gate][i] = choose(cell[i], if_alive[i], if_dead[i]);
        }
    }
    for (size_t i = 0; i < count; i++)
        next[i] = wires[diagram->output][i];
}
