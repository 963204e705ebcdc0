#include "core/life/rule/automaton.h"

#include "core/life/rule/colours.h"
#include "core/life/rule/rule_tree.h"

#include <math.h>
#include <string.h>

bool automaton_has_b0(const Automaton *automaton)
{
    static const uint8_t empty[3];
    switch (automaton->family) {
    case AUTOMATON_GENERATIONS:
        return automaton->table[0] & 1;
    case AUTOMATON_LARGER_THAN_LIFE:
        return automaton->larger.birth_min == 0;
    case AUTOMATON_TREE:
        return rule_tree_next(automaton->tree->next, automaton->tree->has_corners, empty + 1, 0) !=
               0;
    case AUTOMATON_WIREWORLD:
        break;
    }
    return false;
}

unsigned larger_half_width(const LargerThanLife *larger, unsigned dy)
{
    unsigned range = larger->range;
    if (larger->shape != RANGE_CIRCLE)
        return larger->shape == RANGE_SQUARE ? range : range - dy;
    /* The circle's radius is half a cell more than the range. */
    return (unsigned)sqrt(range * range + range - dy * dy);
}

uint32_t larger_size(const LargerThanLife *larger)
{
    uint32_t size = 0;
    for (unsigned dy = 0; dy <= larger->range; dy++)
        size += (dy ? 2 : 1) * (2 * larger_half_width(larger, dy) + 1);
    return size;
}

void automaton_colours(const Automaton *automaton, uint32_t colours[STATES_MAX])
{
    static const uint32_t wireworld[WIREWORLD_STATES] = {DARK_GREY, 0x0080FF, 0xFFFFFF, 0xFF8000};
    memset(colours, 0, STATES_MAX * sizeof *colours);
    colours[0] = DARK_GREY;
    switch (automaton->family) {
    case AUTOMATON_GENERATIONS:
        colours_grade(colours, automaton->states, PURE_RED, PURE_YELLOW);
        break;
    case AUTOMATON_LARGER_THAN_LIFE:
        colours_grade(colours, automaton->states, PURE_YELLOW, PURE_RED);
        break;
    case AUTOMATON_WIREWORLD:
        memcpy(colours, wireworld, sizeof wireworld);
        break;
    case AUTOMATON_TREE:
        memcpy(colours, automaton->tree->colours, sizeof automaton->tree->colours);
        break;
    }
}
