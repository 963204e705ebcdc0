/* The circuits that are decision diagrams. */
#pragma once

#include "core/life/kernel_gates.h"

/* A diagram is interpreted, so each gate takes up to this many vectors to spread its cost. */
enum { BATCH = 8 };

typedef struct {
    Vector layers[DIAGRAM_LAYERS][BATCH];
} DiagramInputs;

/* In the order of a neighbourhood's bits. */
INLINE void set_cells(DiagramInputs *inputs, size_t index, Row above, Row own, Row below)
{
    const Row rows[] = {below, own, above};
    UNROLLED
    for (size_t row = 0; row < 3; row++) {
        inputs->layers[3 * row][index] = rows[row].east;
        inputs->layers[3 * row + 1][index] = rows[row].self;
        inputs->layers[3 * row + 2][index] = rows[row].west;
    }
    inputs->layers[DIAGRAM_LAYERS - 1][index] = broadcast(0); /* There is no tenth cell. */
}

INLINE void set_traits(DiagramInputs *inputs, size_t index, Row above, Row own, Row below)
{
    /* Clockwise, so that edge i lies between corners i and i + 1. */
    const Vector edges[] = {above.self, own.east, below.self, own.west};
    const Vector corners[] = {above.west, above.east, below.east, below.west};
    Vector three_in_a_row = {0}, odd_contacts = {0};
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        size_t next = (i + 1) % 4;
        three_in_a_row |= edges[i] & corners[next] & (corners[i] | edges[next]);
        odd_contacts ^= edges[i] & (corners[i] ^ corners[next]);
    }

    Vector three_edges = parity(edges[0], edges[1], edges[2]);
    Vector edge_pair = majority(edges[0], edges[1], edges[2]);
    Vector edge_ones = three_edges ^ edges[3];
    Vector edge_twos = add_product(edge_pair, three_edges, edges[3]);
    Vector three_corners = parity(corners[0], corners[1], corners[2]);
    Vector corner_pair = majority(corners[0], corners[1], corners[2]);
    Vector carry = majority(three_corners, corners[3], edge_ones);

    const Vector traits[TRAITS] = {
        [TRAIT_THREE_IN_A_ROW] = three_in_a_row,
        [TRAIT_ODD_CONTACTS] = odd_contacts,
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
    for (size_t trait = 0; trait < TRAITS; trait++)
        inputs->layers[trait][index] = traits[trait];
}

INLINE void set_inputs(const Circuit *circuit, DiagramInputs *inputs, size_t index, Row above,
                       Row own, Row below)
{
    if (circuit->kind == CIRCUIT_ISOTROPIC)
        set_traits(inputs, index, above, own, below);
    else
        set_cells(inputs, index, above, own, below);
}

typedef struct {
    Vector values[DIAGRAM_WIRES_MAX][BATCH];
} Wires;

INLINE void wires_init(Wires *wires, size_t count)
{
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        wires->values[0][i] = broadcast(0);
        wires->values[1][i] = broadcast(UINT64_MAX);
    }
}

/* Returns the wire that holds the next states. */
INLINE const Vector *run_diagram(const Diagram *diagram, const DiagramInputs *inputs, size_t count,
                                 Wires *wires)
{
    const Gate *gate = diagram->gates;
    UNROLLED
    for (size_t layer = 0; layer < DIAGRAM_LAYERS; layer++) {
        const Gate *end = diagram->gates + diagram->layer_end[layer];
        if (gate == end)
            continue;
        Vector input[BATCH];
        UNROLLED
        for (size_t i = 0; i < count; i++)
            input[i] = inputs->layers[layer][i];
        for (; gate < end; gate++) {
            const Vector *if_set = wires->values[gate->if_set];
            const Vector *if_clear = wires->values[gate->if_clear];
            Vector *output = wires->values[gate->output];
            UNROLLED
            for (size_t i = 0; i < count; i++)
                output[i] = choose(input[i], if_set[i], if_clear[i]);
        }
    }
    return wires->values[diagram->output];
}
