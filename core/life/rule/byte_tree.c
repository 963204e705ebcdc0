#include "core/life/rule/byte_tree.h"

#include <string.h>

/* The nodes that ask for one input, by their rows in the RuleTree. */
typedef struct {
    size_t count;
    uint32_t rows[256 / 2];
} Nodes;

/* Lists the nodes of the next level too, unless there is none. False if they are too many. */
static bool fill_level(ByteTreeLevel *level, const RuleTree *tree, const Nodes *nodes, Nodes *below)
{
    size_t states = tree->states, entries = nodes->count * states;
    level->parts = (unsigned)(entries + BYTE_TREE_PART - 1) / BYTE_TREE_PART;
    for (size_t i = 0; i < entries; i++) {
        uint32_t entry = tree->next[nodes->rows[i / states] + i % states];
        if (!below) {
            level->next[i] = (uint8_t)entry;
            continue;
        }
        size_t place = 0;
        while (place < below->count && below->rows[place] != entry)
            place++;
        if ((place + 1) * states > sizeof level->next)
            return false;
        below->rows[place] = entry;
        below->count = MAX(below->count, place + 1);
        level->next[i] = (uint8_t)(place * states);
    }
    return true;
}

void byte_tree_init(ByteTree *bytes, const RuleTree *tree)
{
    static const int8_t places[INPUTS][2] = {
        [INPUT_NW] = {-1, -1}, [INPUT_N] = {0, -1},  [INPUT_NE] = {1, -1}, [INPUT_W] = {-1, 0},
        [INPUT_E] = {1, 0},    [INPUT_SW] = {-1, 1}, [INPUT_S] = {0, 1},   [INPUT_SE] = {1, 1},
    };
    memset(bytes, 0, sizeof *bytes);
    Nodes nodes = {.count = 1};
    for (unsigned input = 0; input < INPUTS; input++) {
        if (!tree->has_corners && input != INPUT_SELF && input < INPUT_N)
            continue;
        ByteTreeLevel *level = &bytes->levels[bytes->count++];
        Nodes below = {0};
        if (!fill_level(level, tree, &nodes, input + 1 < INPUTS ? &below : NULL)) {
            bytes->count = 0;
            return;
        }
        level->dx = places[input][0];
        level->dy = places[input][1];
        bytes->parts += level->parts;
        nodes = below;
    }
}
