/*
 * The fast path. A row nearly always spells all its cells alike: `,1` or `, 1.0` or `;"1,00"`.
 * Once the tokenizer has read one gap and cell, the rest are matched against those bytes, all but
 * the digit. So every spelling is quick, and none needs code of its own.
 */
#pragma once

#include "core/base/cellgrid.h"
#include "core/format/grid/grid_tokens.h"

enum {
    SPELLING_MAX = 40, /* numpy's savetxt takes 25 bytes. */
    CELL_RUN_MAX = 64,
};

typedef struct {
    size_t length, digit_at;
    unsigned highest_digit;
    uint64_t bytes[SPELLING_MAX / 8], mask[SPELLING_MAX / 8];
} Spelling;

typedef struct {
    uint64_t ones, twos;
    unsigned count;
} CellRun;

static inline int highest_cell(GridKind kind)
{
    return kind == GRID_OF_LIFE ? 1 : 2;
}

/* Learns from the current token, a valid cell. False if another digit would not make another. */
bool spelling_learn(const Tokenizer *tokens, GridKind kind, Spelling *spelling);
/* Moves past cells spelled so. The last is left: only a match after it shows where a word ends. */
CellRun spelling_take_run(const Spelling *spelling, Tokenizer *tokens);
