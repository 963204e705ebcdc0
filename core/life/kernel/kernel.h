/*
 * The bit kernel: a Life-like rule made ready to run on this CPU, with a loop for each layout of
 * cells that the engines use. Cell x of a row is always bit x.
 */
#pragma once

#include "core/life/cells/box.h"
#include "core/life/cells/tree.h"
#include "core/life/kernel/circuit.h"

/*
 * A tile is advanced inside a margin of its neighbours' cells, which wears away a cell a
 * generation. Its rows come in bands, each as high as the margin.
 */
enum { TILE_WIDTH = 56, TILE_HEIGHT = 64, TILE_MARGIN = 4, TILE_BANDS = TILE_HEIGHT / TILE_MARGIN };
typedef uint64_t Band __attribute__((vector_size(TILE_MARGIN * sizeof(uint64_t))));
typedef uint16_t BandSet; /* A bit for each band of a tile. */

/* The cells are these middle bits of each word, and the margins are clear. */
#define TILE_COLUMNS (((UINT64_C(1) << TILE_WIDTH) - 1) << TILE_MARGIN)
typedef union {
    _Alignas(JOB_ALIGNMENT) uint64_t rows[TILE_HEIGHT];
    Band bands[TILE_BANDS];
} TileCells;

/* A tile and its neighbours are numbered in reading order. */
enum { AROUND_SELF = 4, AROUND = 9 };

/* The bands that have a change: within a margin of the tile's west side, at all, and east. */
typedef BandSet TileChange __attribute__((vector_size(sizeof(uint64_t))));
enum { CHANGE_WEST, CHANGE_ANY, CHANGE_EAST };

typedef struct Tile Tile;
struct Tile {
    TileCells cells[2]; /* Now and next, in turns. */
    Tile *around[AROUND];
    BandSet due[2];    /* For each set of cells, the bands that a step from it may change. */
    TileChange change; /* In its last step. */
    Point corner;
    /* The kernel leaves these to the tile's owner. */
    Tile *chain;
    size_t index;
};

/* From the first band of a set to its last. */
static inline unsigned band_span(BandSet bands)
{
    return (unsigned)(32 - __builtin_clz(bands) - __builtin_ctz(bands));
}

/* Tiles go through the kernel side by side, so it is quickest if they are in order of that span. */
typedef struct {
    Tile *const *tiles; /* Each has a band that is due. */
    size_t count;
    unsigned now;         /* The set of cells to step from. */
    unsigned generations; /* At most TILE_MARGIN. */
    const Box *walls;     /* If there are any, no cell lives outside them. */
} TileBatch;

/* A small tile is a tile of half the side, for patterns whose activity would not fill a tile. */
enum { SMALL_TILE_SIDE = 24, SMALL_TILE_MARGIN = 4, SMALL_WINDOW_SIDE = 32, SMALL_SPARE_ROWS = 8 };
#define SMALL_TILE_COLUMNS (((UINT32_C(1) << SMALL_TILE_SIDE) - 1) << SMALL_TILE_MARGIN)

/*
 * A step takes SMALL_TILE_MARGIN generations. Its windows are the tile with its margins before each
 * of them, and they are kept so that the next step can be compared with this one.
 */
typedef struct SmallTileCells {
    _Alignas(JOB_ALIGNMENT) uint32_t rows[SMALL_TILE_SIDE]; /* The margins are clear. */
    uint32_t windows[SMALL_SPARE_ROWS + SMALL_TILE_MARGIN * SMALL_WINDOW_SIDE + SMALL_SPARE_ROWS];
    /* The columns where the windows changed: in the tile's first row, in any, and in its last. */
    uint32_t news[3];
    uint32_t population;
    bool has_changed; /* Whether the last step changed the rows. */
    struct SmallTileCells *around[AROUND];
    _Alignas(JOB_ALIGNMENT) uint32_t differences[SMALL_WINDOW_SIDE]; /* The news, row by row. */
} SmallTileCells;

/* The window of so many generations into the step. */
static inline uint32_t *small_tile_window(SmallTileCells *tile, size_t age)
{
    return tile->windows + SMALL_SPARE_ROWS + age * SMALL_WINDOW_SIDE;
}

typedef enum {
    SMALL_TILES_BEGIN,  /* Sets the windows and the news. It reads the rows of the tiles around. */
    SMALL_TILES_FINISH, /* Sets the rest from the last window. */
} SmallTileStage;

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
    void (*squares)(const Circuit *circuit, const LeafSquare *squares, size_t count,
                    unsigned generations, Leaf *centres);
    void (*tiles)(const Circuit *circuit, TileBatch batch);
    void (*small_tiles)(const Circuit *circuit, SmallTileCells *const *tiles, size_t count,
                        SmallTileStage stage);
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

/* The centre of each square, after 0 to 8 generations. Many at once are quicker. */
static inline void kernel_step_squares(const Kernel *kernel, const LeafSquare *squares,
                                       size_t count, unsigned generations, Leaf *centres)
{
    kernel->loops->squares(&kernel->circuit, squares, count, generations, centres);
}

static inline Leaf kernel_step_leaves(const Kernel *kernel, const Leaf *const quadrants[QUADRANTS],
                                      unsigned generations)
{
    LeafSquare square = {{quadrants[NW], quadrants[NE], quadrants[SW], quadrants[SE]}};
    Leaf centre;
    kernel_step_squares(kernel, &square, 1, generations, &centre);
    return centre;
}

/* Sets each tile's change, and its next cells in the bands that are due. It cannot run B0. */
static inline void kernel_step_tiles(const Kernel *kernel, TileBatch batch)
{
    kernel->loops->tiles(&kernel->circuit, batch);
}

/* One stage of a step for each of these small tiles, under such a rule. */
static inline void kernel_step_small_tiles(const Kernel *kernel, SmallTileCells *const *tiles,
                                           size_t count, SmallTileStage stage)
{
    kernel->loops->small_tiles(&kernel->circuit, tiles, count, stage);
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
