#include "core/life/kernel/circuit.h"

#include "core/base/status.h"

#include <string.h>

_Static_assert((int)TRAITS == DIAGRAM_INPUTS, "Each trait is an input of a diagram.");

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

    /* A live cell cannot count 0, nor a dead one 9. These answers spare most rules the eights. */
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

/* Returns false if the rule depends on more than the inputs of this kind of circuit. */
static bool compile_diagram(Circuit *circuit, const Rule *rule, CircuitKind kind)
{
    uint8_t table[1 << DIAGRAM_INPUTS];
    memset(table, CANNOT_OCCUR, sizeof table);
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        uint8_t *entry = &table[kind == CIRCUIT_ISOTROPIC ? traits_of(neighborhood) : neighborhood];
        if (*entry == !rule_next(rule, neighborhood))
            return false;
        *entry = rule_next(rule, neighborhood);
    }
    circuit->kind = kind;
    diagram_compile(&circuit->diagram, table);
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
    enum { INSTRUCTIONS_A_UNIT = 12 };
    static const unsigned fixed[] = {[CIRCUIT_CONWAY] = 1,
                                     [CIRCUIT_TOTALISTIC] = 2,
                                     [CIRCUIT_ISOTROPIC] = 3,
                                     [CIRCUIT_TABLE] = 2};
    bool is_diagram = circuit->kind == CIRCUIT_ISOTROPIC || circuit->kind == CIRCUIT_TABLE;
    return fixed[circuit->kind] + (is_diagram ? circuit->diagram.length / INSTRUCTIONS_A_UNIT : 0);
}
