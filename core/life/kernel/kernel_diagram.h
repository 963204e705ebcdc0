/* The circuits that are decision diagrams. */
#pragma once

#include "core/life/kernel/kernel_gates.h"

/* A diagram is interpreted, so each instruction takes up to this many vectors to spread its cost.
 */
enum { BATCH = 8 };

typedef struct {
    Vector values[DIAGRAM_SLOTS][BATCH];
} Slots;

/* In the order of a neighbourhood's bits. */
INLINE void set_cells(Slots *slots, size_t index, Row above, Row own, Row below)
{
    const Row rows[] = {below, own, above};
    UNROLLED
    for (size_t row = 0; row < 3; row++) {
        slots->values[3 * row][index] = rows[row].east;
        slots->values[3 * row + 1][index] = rows[row].self;
        slots->values[3 * row + 2][index] = rows[row].west;
    }
}

/* Both go clockwise, so that edge i lies between corners i and i + 1. */
INLINE Vector three_in_a_row(const Vector edges[4], const Vector corners[4])
{
    Vector found = {0};
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        found |= edges[i] & corners[(i + 1) % 4] & (corners[i] | edges[(i + 1) % 4]);
    return found;
}

INLINE Vector odd_contacts(const Vector edges[4], const Vector corners[4])
{
    Vector odd = {0};
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        odd ^= edges[i] & (corners[i] ^ corners[(i + 1) % 4]);
    return odd;
}

INLINE void set_traits(unsigned used, Slots *slots, size_t index, Row above, Row own, Row below)
{
    const Vector edges[] = {above.self, own.east, below.self, own.west};
    const Vector corners[] = {above.west, above.east, below.east, below.west};
    if (used >> TRAIT_THREE_IN_A_ROW & 1)
        slots->values[TRAIT_THREE_IN_A_ROW][index] = three_in_a_row(edges, corners);
    if (used >> TRAIT_ODD_CONTACTS & 1)
        slots->values[TRAIT_ODD_CONTACTS][index] = odd_contacts(edges, corners);

    Vector three_edges = parity(edges[0], edges[1], edges[2]);
    Vector edge_pair = majority(edges[0], edges[1], edges[2]);
    Vector edge_ones = three_edges ^ edges[3];
    Vector edge_twos = add_product(edge_pair, three_edges, edges[3]);
    Vector three_corners = parity(corners[0], corners[1], corners[2]);
    Vector corner_pair = majority(corners[0], corners[1], corners[2]);
    Vector carry = majority(three_corners, corners[3], edge_ones);

    const Vector traits[TRAITS] = {
        [TRAIT_OPPOSITE_CORNERS] = (corners[0] & corners[2]) | (corners[1] & corners[3]),
        [TRAIT_OPPOSITE_EDGES] = (edges[0] & edges[2]) | (edges[1] & edges[3]),
        [TRAIT_EDGE_ONES] = edge_ones,
        [TRAIT_EDGE_TWOS] = edge_twos,
        [TRAIT_SELF] = own.self,
        [TRAIT_ONES] = parity(three_corners, corners[3], edge_ones),
        [TRAIT_TWOS] = parity(corner_pair, carry, edge_twos),
        [TRAIT_FOURS] = majority(corner_pair, carry, edge_twos) ^ (edge_pair & ~edge_twos),
    };
    UNROLLED
    for (size_t trait = TRAIT_OPPOSITE_CORNERS; trait < TRAITS; trait++)
        slots->values[trait][index] = traits[trait];
}

/* The kind is a constant, as in next_by_count(). */
INLINE void set_inputs(CircuitKind kind, unsigned used, Slots *slots, size_t index, Row above,
                       Row own, Row below)
{
    if (kind == CIRCUIT_ISOTROPIC)
        set_traits(used, slots, index, above, own, below);
    else
        set_cells(slots, index, above, own, below);
}

/* The same as choose(), in the operand order that overwrites the accumulator. */
INLINE Vector keep_if_set(Vector kept, Vector condition, Vector other)
{
    return GATE(0xE2, kept, condition, other, choose(condition, kept, other));
}

/*
 * `next` is the accumulator, and must be a local array so that it can live in registers.
 * A switch would be one indirect jump, which AMD's Zen 3 foresees less well than these tests.
 */
INLINE void run_diagram(const Diagram *diagram, Slots *slots, size_t count, Vector *next)
{
#define ON(bit, statement)                                      \
    if (now->opcode & (bit)) {                                  \
        UNROLLED for (size_t i = 0; i < count; i++)(statement); \
        continue;                                               \
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        next[i] = broadcast(0);
    for (const Instruction *now = diagram->program; now->opcode != OP_END; now++) {
        const Vector *input = slots->values[now->input];
        Vector *slot = slots->values[now->slot];
        ON(OP_AND, next[i] &= input[i])
        ON(OP_AND_NOT, next[i] &= ~input[i])
        ON(OP_STORE, slot[i] = next[i])
        ON(OP_LOAD, next[i] = slot[i])
        ON(OP_KEEP_IF_SET, next[i] = keep_if_set(next[i], input[i], slot[i]))
        ON(OP_OR, next[i] |= input[i])
        ON(OP_OR_NOT, next[i] |= ~input[i])
        ON(OP_LOAD_NOT, next[i] = ~input[i])
        ON(OP_KEEP_IF_CLEAR, next[i] = choose(input[i], slot[i], next[i]))
    }
}
