/* Life as a textbook solves it: eight neighbours a cell, and a bounds check for each. */
#pragma once

#include <stdint.h>

/* One generation of B3/S23, in place, on a bounded board that holds a byte a cell. */
void textbook_life(uint8_t *board, int rows, int cols);
