/*
 * The bit kernel: a Life-like rule made ready to run on this CPU, with a loop for each layout of
 * cells that the engines use. Cell x of a row is always bit x.
 */
#pragma once

#include "core/life/cells/tree.h"
#include "core/life/kernel/circuit.h"

/* A tile is advanced inside a margin of its neighbours' cells, which wears away a cell a step. */
enum { TILE_SIDE = 48, TILE_MARGIN = 8 };

/* The cells are these middle bits of each word, and the margins are clear. */
#define TILE_COLUMNS (((UINT64_C(1) << TILE_SIDE) - 1) << TILE_MARGIN)
typedef struct {
    _Alignas(JOB_ALIGNMENT) uint64_t rows[TILE_SIDE];
} TileCells;

/* A tile with its margins. */
enum { TILE_WINDOW_SIDE = TILE_SIDE + 2 * TILE_MARGIN };
typedef struct {
    uint64_t rows[TILE_WINDOW_SIDE];
} TileWindow;

/* A tile and its neighbours are numbered in reading order. */
enum { AROUND_SELF = 4, AROUND = 9 };

/* What a tile's step is to do. */
typedef struct {
    const TileCells *around[AROUND];
    const TileWindow *room; /* If there is one, only its cells may live. */
    uint64_t due;           /* A bit for each row that may change. At least one is set. */
    unsigned generations;   /* At most TILE_MARGIN. */
} TileStep;

/* Which cells of a tile changed. */
typedef struct {
    uint64_t top, all, bottom; /* Unions of the first TILE_MARGIN rows, every row, and the last. */
    uint64_t rows;             /* A bit for each row that did, and perhaps for some beside it. */
} TileChange;

/* A small tile is a tile of half the side, for patterns whose activity would not fill a tile. */
enum { SMALL_TILE_SIDE = 24, SMALL_TILE_MARGIN = 4, SMALL_TILE_WORDS = 16 };

/* 32 rows of 32 bits, with clear margins. Word y holds row y, and row y + 16 in its high half. */
typedef struct {
    _Alignas(JOB_ALIGNMENT) uint64_t words[SMALL_TILE_WORDS];
} SmallTileCells;

typedef struct {
    uint32_t top, all, bottom; /* What changed, as in TileChange. */
    uint32_t population;       /* After the step. */
} SmallTileStep;

/* The words of a row of a strip are a multiple of this, which any vector divides. */
enum { STRIP_UNIT = 8 };

/* The shape of some long rows. */
typedef struct {
    size_t stride;        /* In words. */
    size_t words;         /* Those of a row that are to be advanced. */
    const uint64_t *mask; /* The cells of a row that may live. */
} Strip;

/* This many spare rows lie before and after those that a step is given. */
enum { STRIP_ROWS_BEFORE = 2, STRIP_ROWS_AFTER = 10 };

/* The inner loops, for one vector width. */
typedef struct {
    Leaf (*leaf)(const Circuit *circuit, const Leaf *const quadrants[QUADRANTS],
                 unsigned generations);
    TileChange (*tile)(const Circuit *circuit, const TileStep *step, TileCells *next);
    SmallTileStep (*small_tile)(const Circuit *circuit, const SmallTileCells *const around[AROUND],
                                SmallTileCells *next);
    void (*strip)(const Circuit *circuit, const Strip *strip, const uint64_t *rows, size_t count,
                  uint64_t *next);
} KernelLoops;

extern const KernelLoops kernel_portable, kernel_128, kernel_avx2, kernel_avx512;

enum { KERNEL_COST_CELLS = 4096 };

/* Plain data: it may be copied, shared by threads and dropped. */
typedef struct {
    const KernelLoops *loops;
    Circuit circuit;
    unsigned cost; /* Units of work for one generation of KERNEL_COST_CELLS. */
    bool has_b0;
} Kernel;

/* Takes nanoseconds for B3/S23, and at most some 20 microseconds for any other rule. */
void kernel_init(Kernel *kernel, const Rule *rule, SimdLevel simd);

/* The centre of a square of four leaves, after 0 to 8 generations. */
static inline Leaf kernel_step_leaves(const Kernel *kernel, const Leaf *const quadrants[QUADRANTS],
                                      unsigned generations)
{
    return kernel->loops->leaf(&kernel->circuit, quadrants, generations);
}

/* Advances the middle one of nine tiles, under a rule without B0. */
static inline TileChange kernel_step_tile(const Kernel *kernel, const TileStep *step,
                                          TileCells *next)
{
    return kernel->loops->tile(&kernel->circuit, step, next);
}

/* The middle one of nine small tiles, after SMALL_TILE_MARGIN generations of such a rule. */
static inline SmallTileStep kernel_step_small_tile(const Kernel *kernel,
                                                   const SmallTileCells *const around[AROUND],
                                                   SmallTileCells *next)
{
    return kernel->loops->small_tile(&kernel->circuit, around, next);
}

/*
 * One generation of `count` rows. A row's first cell takes the last of the row above for its
 * neighbour. Past the words to be advanced, `next` may stay as it was, and up to STRIP_ROWS_AFTER
 * rows after the last get noise.
 */
static inline void kernel_step_strip(const Kernel *kernel, const Strip *strip, const uint64_t *rows,
                                     size_t count, uint64_t *next)
{
    kernel->loops->strip(&kernel->circuit, strip, rows, count, next);
}
