#include "core/life/kernel/circuit.h"

#include <string.h>

/* An entry of a truth table is 0, 1 or this. */
enum { CANNOT_OCCUR = UINT8_MAX };

/* Nodes 0 and 1 are the constants 0 and 1. */
enum { FIRST_NODE = 2, NOWHERE = UINT8_MAX };

typedef struct {
    uint8_t input, if_clear, if_set;
    uint8_t readers; /* Those that have yet to run. */
    uint8_t slot;    /* Where its value is, or NOWHERE. */
} DiagramNode;

typedef struct {
    Diagram *diagram;
    DiagramNode nodes[FIRST_NODE + DIAGRAM_NODES_MAX];
    uint8_t node_count;
    bool taken[DIAGRAM_SLOTS];
} Compiler;

static uint8_t find_or_add_node(Compiler *compiler, uint8_t input, uint8_t if_clear, uint8_t if_set)
{
    if (if_clear == if_set || if_set == CANNOT_OCCUR)
        return if_clear;
    if (if_clear == CANNOT_OCCUR)
        return if_set;
    DiagramNode *nodes = compiler->nodes;
    for (uint8_t id = compiler->node_count - 1; id >= FIRST_NODE && nodes[id].input == input; id--)
        if (nodes[id].if_clear == if_clear && nodes[id].if_set == if_set)
            return id;
    bool is_input = if_clear == 0 && if_set == 1;
    nodes[compiler->node_count] =
        (DiagramNode){input, if_clear, if_set, .slot = is_input ? input : NOWHERE};
    nodes[if_clear].readers++;
    nodes[if_set].readers++;
    compiler->diagram->inputs_used |= 1U << input;
    return compiler->node_count++;
}

static void emit(Compiler *compiler, Opcode opcode, uint8_t input, uint8_t slot)
{
    Diagram *diagram = compiler->diagram;
    diagram->program[diagram->length++] = (Instruction){opcode, input, slot};
}

/* Takes the lowest free slot, so that those in use stay few and stay in the cache. */
static void store(Compiler *compiler, DiagramNode *node)
{
    node->slot = DIAGRAM_INPUTS;
    while (compiler->taken[node->slot])
        node->slot++;
    compiler->taken[node->slot] = true;
    emit(compiler, OP_STORE, 0, node->slot);
}

static void mark_read(Compiler *compiler, DiagramNode *node)
{
    if (--node->readers == 0 && node->slot != NOWHERE)
        compiler->taken[node->slot] = false;
}

static void compute(Compiler *compiler, const DiagramNode *node);

/* Brings a node's value to the accumulator, for one of its readers. */
static void fetch(Compiler *compiler, DiagramNode *node)
{
    if (node->slot != NOWHERE) {
        emit(compiler, OP_LOAD, 0, node->slot);
    } else {
        compute(compiler, node);
        if (node->readers > 1)
            store(compiler, node);
    }
    mark_read(compiler, node);
}

static void compute_choice(Compiler *compiler, uint8_t input, DiagramNode *if_clear,
                           DiagramNode *if_set)
{
    bool keeps_set = if_set->slot == NOWHERE;
    DiagramNode *stored = keeps_set ? if_clear : if_set;
    if (stored->slot == NOWHERE) {
        compute(compiler, stored);
        store(compiler, stored);
    }
    fetch(compiler, keeps_set ? if_set : if_clear);
    emit(compiler, keeps_set ? OP_KEEP_IF_SET : OP_KEEP_IF_CLEAR, input, stored->slot);
    mark_read(compiler, stored);
}

/* It recurses no deeper than there are inputs. */
static void compute(Compiler *compiler, const DiagramNode *node)
{
    DiagramNode *if_clear = &compiler->nodes[node->if_clear],
                *if_set = &compiler->nodes[node->if_set];
    if (node->if_clear < FIRST_NODE && node->if_set < FIRST_NODE) {
        emit(compiler, OP_LOAD_NOT, node->input, 0); /* The input itself is in a slot already. */
    } else if (node->if_clear < FIRST_NODE) {
        fetch(compiler, if_set);
        emit(compiler, node->if_clear ? OP_OR_NOT : OP_AND, node->input, 0);
    } else if (node->if_set < FIRST_NODE) {
        fetch(compiler, if_clear);
        emit(compiler, node->if_set ? OP_OR : OP_AND_NOT, node->input, 0);
    } else {
        compute_choice(compiler, node->input, if_clear, if_set);
    }
}

/* The table is used up. It must hold a 0 and a 1. The highest input is asked for first. */
static void diagram_compile(Diagram *diagram, uint8_t table[1 << DIAGRAM_INPUTS])
{
    diagram->length = diagram->inputs_used = 0;
    Compiler compiler = {.diagram = diagram, .node_count = FIRST_NODE};
    /* Each input folds the table in half, until only the root is left. */
    for (uint8_t input = 0; input < (uint8_t)DIAGRAM_INPUTS; input++)
        for (size_t i = 0; i < 1U << (DIAGRAM_INPUTS - 1 - input); i++)
            table[i] = find_or_add_node(&compiler, input, table[2 * i], table[2 * i + 1]);
    DiagramNode *root = &compiler.nodes[table[0]];
    root->readers = 1;
    fetch(&compiler, root);
    emit(&compiler, OP_END, 0, 0);
}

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
    enum { INSTRUCTIONS_PER_UNIT = 12 };
    static const unsigned fixed[] = {[CIRCUIT_CONWAY] = 1,
                                     [CIRCUIT_TOTALISTIC] = 2,
                                     [CIRCUIT_ISOTROPIC] = 3,
                                     [CIRCUIT_TABLE] = 2};
    bool is_diagram = circuit->kind == CIRCUIT_ISOTROPIC || circuit->kind == CIRCUIT_TABLE;
    return fixed[circuit->kind] +
           (is_diagram ? circuit->diagram.length / INSTRUCTIONS_PER_UNIT : 0);
}
