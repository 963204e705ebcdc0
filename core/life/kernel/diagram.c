#include "core/life/kernel/diagram.h"

#include <stdbool.h>
#include <stddef.h>

/* Nodes 0 and 1 are those constants. */
enum { FIRST_NODE = 2, NOWHERE = UINT8_MAX };

typedef struct {
    uint8_t input, if_clear, if_set;
    uint8_t readers; /* Those that have yet to run. */
    uint8_t slot;    /* Where its value is, or NOWHERE. */
} Node;

typedef struct {
    Diagram *diagram;
    Node nodes[FIRST_NODE + DIAGRAM_NODES_MAX];
    uint8_t node_count;
    bool taken[DIAGRAM_SLOTS];
} Compiler;

static uint8_t find_or_add_node(Compiler *compiler, uint8_t input, uint8_t if_clear, uint8_t if_set)
{
    if (if_clear == if_set || if_set == CANNOT_OCCUR)
        return if_clear;
    if (if_clear == CANNOT_OCCUR)
        return if_set;
    Node *nodes = compiler->nodes;
    for (uint8_t id = compiler->node_count - 1; id >= FIRST_NODE && nodes[id].input == input; id--)
        if (nodes[id].if_clear == if_clear && nodes[id].if_set == if_set)
            return id;
    bool is_input = if_clear == 0 && if_set == 1;
    nodes[compiler->node_count] =
        (Node){input, if_clear, if_set, .slot = is_input ? input : NOWHERE};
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
static void store(Compiler *compiler, Node *node)
{
    node->slot = DIAGRAM_INPUTS;
    while (compiler->taken[node->slot])
        node->slot++;
    compiler->taken[node->slot] = true;
    emit(compiler, OP_STORE, 0, node->slot);
}

static void mark_read(Compiler *compiler, Node *node)
{
    if (--node->readers == 0 && node->slot != NOWHERE)
        compiler->taken[node->slot] = false;
}

static void compute(Compiler *compiler, const Node *node);

/* Brings a node's value to the accumulator, for one of its readers. */
static void fetch(Compiler *compiler, Node *node)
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

static void compute_choice(Compiler *compiler, uint8_t input, Node *if_clear, Node *if_set)
{
    bool keeps_set = if_set->slot == NOWHERE;
    Node *stored = keeps_set ? if_clear : if_set;
    if (stored->slot == NOWHERE) {
        compute(compiler, stored);
        store(compiler, stored);
    }
    fetch(compiler, keeps_set ? if_set : if_clear);
    emit(compiler, keeps_set ? OP_KEEP_IF_SET : OP_KEEP_IF_CLEAR, input, stored->slot);
    mark_read(compiler, stored);
}

/* It recurs no deeper than there are inputs. */
static void compute(Compiler *compiler, const Node *node)
{
    Node *if_clear = &compiler->nodes[node->if_clear], *if_set = &compiler->nodes[node->if_set];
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

void diagram_compile(Diagram *diagram, uint8_t table[1 << DIAGRAM_INPUTS])
{
    diagram->length = diagram->inputs_used = 0;
    Compiler compiler = {.diagram = diagram, .node_count = FIRST_NODE};
    /* Each input folds the table in half, until only the root is left. */
    for (uint8_t input = 0; input < (uint8_t)DIAGRAM_INPUTS; input++)
        for (size_t i = 0; i < 1U << (DIAGRAM_INPUTS - 1 - input); i++)
            table[i] = find_or_add_node(&compiler, input, table[2 * i], table[2 * i + 1]);
    Node *root = &compiler.nodes[table[0]];
    root->readers = 1;
    fetch(&compiler, root);
    emit(&compiler, OP_END, 0, 0);
}
