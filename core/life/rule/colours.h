/* The colours of states, each as 0xRRGGBB. */
#pragma once

#include "core/life/rule/automaton.h"

enum { DARK_GREY = 0x303030, PURE_RED = 0xFF0000, PURE_YELLOW = 0xFFFF00 };

/* Gives state 1 the first colour, the last state the last, and the others even steps between. */
static inline void colours_grade(uint32_t *colours, unsigned states, uint32_t first, uint32_t last)
{
    int steps = MAX((int)states - 2, 1);
    for (int step = 0; step < (int)states - 1; step++) {
        colours[step + 1] = 0;
        for (unsigned shift = 0; shift < 24; shift += 8) {
            int from = (int)(first >> shift & 0xFF), to = (int)(last >> shift & 0xFF);
            int mixed = (from * (steps - step) + to * step + steps / 2) / steps;
            colours[step + 1] |= (uint32_t)mixed << shift;
        }
    }
}
