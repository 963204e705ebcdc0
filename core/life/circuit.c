#include "core/life/circuit.h"

#include "core/base/status.h"

#include <string.h>

/* Stands for the answer to inputs that cannot occur, which may be any wire. */
enum { ANY_WIRE = UINT8_MAX };

/* The values of the polynomial's variables in a neighbourhood. */
static unsigned variables_of(unsigned neighborhood)
{
    unsigned count = (unsigned)__builtin_popcount(neighborhood);
    return count * TERM_ONES + (neighborhood & NEIGHBOR_SELF ? TERM_SELF : 0);
}

/* Returns false if the rule depends on more than the cell and the count. */
static bool compile_polynomial(uint32_t *terms, const Rule *rule)
{
    uint32_t alive = 0, dead = 0;
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
        *(rule_next(rule, neighborhood) ? &alive : &dead) |= 1U << variables_of(neighborhood);
    if (alive & dead)
        return false;

    /* Two inputs cannot occur. Answering them like their twins spares most rules the eights. */
    alive |= (alive >> (TERM_EIGHTS | TERM_SELF) & 1) << TERM_SELF;
    alive |= (alive >> TERM_ONES & 1) << (TERM_EIGHTS | TERM_ONES);

    /* The Möbius transform turns the truth table into terms. */
    *terms = alive;
    for (unsigned variable = 1; variable < TERMS; variable *= 2)
        for (unsigned term = 0; term < TERMS; term++)
            if (term & variable)
                *terms ^= (*terms >> (term ^ variable) & 1) << term;
    return true;
}

static unsigned turn_ring(unsigned ring, unsigned steps)
{
    return (ring << steps | ring >> (8 - steps)) & 0xFF;
}

static unsigned traits_of(unsigned neighborhood)
{
    enum { EDGES = 0x55, CORNERS = 0xAA };
    static const uint16_t clockwise[] = {NEIGHBOR_N, NEIGHBOR_NE, NEIGHBOR_E, NEIGHBOR_SE,
                                         NEIGHBOR_S, NEIGHBOR_SW, NEIGHBOR_W, NEIGHBOR_NW};
    unsigned ring = 0;
    for (unsigned i = 0; i < COUNT_OF(clockwise); i++)
        ring |= (neighborhood & clockwise[i] ? 1U : 0) << i;
    unsigned contacts = ring & turn_ring(ring, 1), opposites = ring & turn_ring(ring, 4);
    return ((contacts & turn_ring(ring, 2)) != 0) << TRAIT_THREE_IN_A_ROW |
           __builtin_parity(contacts) << TRAIT_ODD_CONTACTS |
           ((opposites & CORNERS) != 0) << TRAIT_OPPOSITE_CORNERS |
           ((opposites & EDGES) != 0) << TRAIT_OPPOSITE_EDGES |
           __builtin_popcount(ring & EDGES) % 4 << TRAIT_EDGE_ONES |
           ((neighborhood & NEIGHBOR_SELF) != 0) << TRAIT_SELF |
           __builtin_popcount(ring) % 8 << TRAIT_ONES;
}

/* The wire that carries this gate's output. Adds the gate to the layer if it is needed and new. */
static uint8_t wire_for(Diagram *diagram, unsigned layer, uint8_t if_clear, uint8_t if_set)
{
    if (if_clear == if_set || if_set == ANY_WIRE)
        return if_clear;
    if (if_clear == ANY_WIRE)
        return if_set;
    unsigned index = layer ? diagram->layer_end[layer - 1] : 0;
    for (; index < diagram->layer_end[layer]; index++)
        if (diagram->gates[index].if_clear == if_clear && diagram->gates[index].if_set == if_set)
            return diagram->gates[index].output;
    diagram->gates[index] = (Gate){if_clear, if_set, (uint8_t)(FIRST_GATE_WIRE + index)};
    diagram->layer_end[layer]++;
    return diagram->gates[index].output;
}

/* Hands a wire on once its last reader has run, so that all wires fit the first-level cache. */
static void reuse_wires(Diagram *diagram)
{
    unsigned count = diagram_size(diagram);
    uint8_t readers[DIAGRAM_WIRES_MAX] = {0};
    for (unsigned i = 0; i < count; i++) {
        readers[diagram->gates[i].if_clear]++;
        readers[diagram->gates[i].if_set]++;
    }
    uint8_t renamed[DIAGRAM_WIRES_MAX] = {0, 1}, spare[DIAGRAM_WIRES_MAX];
    uint8_t spare_count = 0, unused = FIRST_GATE_WIRE;
    for (Gate *gate = diagram->gates; gate < diagram->gates + count; gate++) {
        const uint8_t inputs[] = {gate->if_clear, gate->if_set};
        for (unsigned i = 0; i < 2; i++)
            if (inputs[i] >= FIRST_GATE_WIRE && --readers[inputs[i]] == 0)
                spare[spare_count++] = renamed[inputs[i]];
        renamed[gate->output] = spare_count ? spare[--spare_count] : unused++;
        *gate = (Gate){renamed[gate->if_clear], renamed[gate->if_set], renamed[gate->output]};
    }
    diagram->output = renamed[diagram->output];
}

/* Returns false if the rule depends on more than these inputs. */
static bool compile_diagram(Circuit *circuit, const Rule *rule, CircuitKind kind)
{
    uint8_t wires[1 << DIAGRAM_LAYERS];
    memset(wires, ANY_WIRE, sizeof wires);
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        uint8_t *wire = &wires[kind == CIRCUIT_ISOTROPIC ? traits_of(neighborhood) : neighborhood];
        if (*wire == !rule_next(rule, neighborhood))
            return false;
        *wire = rule_next(rule, neighborhood);
    }

    /* Each layer folds the table in half, until one wire is left. */
    *circuit = (Circuit){.kind = kind, .diagram = {.output = 0}};
    Diagram *diagram = &circuit->diagram;
    for (unsigned layer = 0; layer < DIAGRAM_LAYERS; layer++) {
        diagram->layer_end[layer] = layer ? diagram->layer_end[layer - 1] : 0;
        for (size_t i = 0; i < sizeof wires >> (layer + 1); i++)
            wires[i] = wire_for(diagram, layer, wires[2 * i], wires[2 * i + 1]);
    }
    diagram->output = wires[0];
    reuse_wires(diagram);
    return true;
}

void circuit_compile(Circuit *circuit, const Rule *rule)
{
    if (rule_is_conway(rule)) {
        circuit->kind = CIRCUIT_CONWAY;
    } else if (compile_polynomial(&circuit->terms, rule)) {
        circuit->kind = CIRCUIT_TOTALISTIC;
    } else {
        /* A rule that ignores some cells can be cheaper as a table, even if it is isotropic. */
        Circuit isotropic;
        compile_diagram(circuit, rule, CIRCUIT_TABLE);
        if (compile_diagram(&isotropic, rule, CIRCUIT_ISOTROPIC) &&
            circuit_cost(&isotropic) < circuit_cost(circuit))
            *circuit = isotropic;
    }
}

unsigned circuit_cost(const Circuit *circuit)
{
    enum { GATES_A_UNIT = 6 };
    static const unsigned fixed[] = {[CIRCUIT_CONWAY] = 1,
                                     [CIRCUIT_TOTALISTIC] = 2,
                                     [CIRCUIT_ISOTROPIC] = 4,
                                     [CIRCUIT_TABLE] = 2};
    bool is_diagram = circuit->kind == CIRCUIT_ISOTROPIC || circuit->kind == CIRCUIT_TABLE;
    return fixed[circuit->kind] + (is_diagram ? diagram_size(&circuit->diagram) / GATES_A_UNIT : 0);
}
