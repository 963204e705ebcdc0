#include "core/life/circuit.h"

#include <string.h>

/* The values of the polynomial's variables in a neighbourhood. */
static unsigned variables_of(unsigned neighborhood)
{
    unsigned count = (unsigned)__builtin_popcount(neighborhood);
    return count * TERM_ONES + (neighborhood & NEIGHBOR_SELF ? TERM_SELF : 0);
}

/* Returns false if the rule depends on more than the cell and the count. */
static bool compile_polynomial(uint64_t coefficients[TERMS], const Rule *rule)
{
    memset(coefficients, 0, TERMS * sizeof *coefficients);
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        coefficients[variables_of(neighborhood)] = rule_next(rule, neighborhood) ? UINT64_MAX : 0;
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        if ((coefficients[variables_of(neighborhood)] != 0) != rule_next(rule, neighborhood))
            return false;

    /* Two inputs cannot occur. Answering them like their twins spares most rules the eights. */
    coefficients[TERM_SELF] = coefficients[TERM_EIGHTS | TERM_SELF];
    coefficients[TERM_EIGHTS | TERM_ONES] = coefficients[TERM_ONES];

    /* The Möbius transform turns the truth table into coefficients. */
    for (unsigned variable = 1; variable < TERMS; variable *= 2)
        for (unsigned term = 0; term < TERMS; term++)
            if (term & variable)
                coefficients[term] ^= coefficients[term ^ variable];
    return true;
}

/* The wire that carries this gate's output. Adds the gate to the layer if it is needed and new. */
static uint8_t wire_for(Diagram *diagram, unsigned layer, Gate gate)
{
    if (gate.if_dead == gate.if_alive)
        return gate.if_dead;
    unsigned index = layer ? diagram->layer_end[layer - 1] : 0;
    while (index < diagram->layer_end[layer] &&
           memcmp(&diagram->gates[index], &gate, sizeof gate) != 0)
        index++;
    if (index == diagram->layer_end[layer])
        diagram->gates[diagram->layer_end[layer]++] = gate;
    return (uint8_t)(FIRST_GATE_WIRE + index);
}

/* Folds the table in half once for each cell, until one wire is left. */
static void compile_diagram(Diagram *diagram, const Rule *rule)
{
    /* Going round the ring keeps the diagrams of isotropic rules small. */
    *diagram = (Diagram){.layer_cell = {4, 8, 7, 6, 3, 0, 1, 2, 5}};
    uint8_t wires[NEIGHBORHOODS];
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        wires[neighborhood] = rule_next(rule, neighborhood);

    unsigned folded = 0;
    for (unsigned layer = 0; layer < DIAGRAM_LAYERS; layer++) {
        unsigned cell = 1U << diagram->layer_cell[layer];
        folded |= cell;
        diagram->layer_end[layer] = layer ? diagram->layer_end[layer - 1] : 0;
        for (unsigned rest = 0; rest < NEIGHBORHOODS; rest = ((rest | folded) + 1) & ~folded)
            wires[rest] = wire_for(diagram, layer, (Gate){wires[rest], wires[rest | cell]});
    }
    diagram->output = wires[0];
}

void circuit_compile(Circuit *circuit, const Rule *rule)
{
    if (rule_is_conway(rule)) {
        circuit->kind = CIRCUIT_CONWAY;
    } else if (compile_polynomial(circuit->coefficients, rule)) {
        circuit->kind = CIRCUIT_TOTALISTIC;
    } else {
        circuit->kind = CIRCUIT_DIAGRAM;
        compile_diagram(&circuit->diagram, rule);
    }
}
