/* Grids of oranges for tests and benchmarks: a byte a cell, in reading order. */
#pragma once

#include "core/base/cellgrid.h"
#include "tests/support/random.h"

enum { ORANGE_NONE, ORANGE_FRESH, ORANGE_ROTTEN };

typedef struct {
    uint8_t *cells;
    size_t rows, cols;
} Oranges;

/* Each cell is empty or rotten with the given chance, and else fresh. */
Oranges oranges_random(Random *random, size_t rows, size_t cols, double empty, double rotten);
/* One fresh corridor that winds to and fro from the top-left cell, along rows or along columns. */
Oranges oranges_serpentine(size_t rows, size_t cols, bool upright);
/* A fresh maze without loops. Every cell with an even row and column is part of it. */
Oranges oranges_maze(Random *random, size_t rows, size_t cols);
void oranges_free(Oranges *oranges);

static inline uint8_t *oranges_at(const Oranges *oranges, size_t row, size_t col)
{
    return &oranges->cells[row * oranges->cols + col];
}

/* On failure the grid is left empty. */
MUST_CHECK Status oranges_pack(Job *job, const Oranges *oranges, CellGrid *grid);
