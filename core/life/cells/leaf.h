/*
 * A leaf of the quadtree: a small square of cells in 32 bytes, in one of two formats. The loops in
 * this file and in leaf.c are the only part of the cell model that differs between the formats.
 *
 * Places within a leaf count from its top-left cell. On the plane, that cell has an x of 0 and a y
 * of 1, modulo the leaf's side, as in macrocell files.
 */
#pragma once

#include "core/base/bitgrid.h"

#include <string.h>

typedef enum {
    LEAF_BITS,  /* 16 by 16 cells of two states, which the bit-parallel kernels step. */
    LEAF_BYTES, /* 4 by 4 cells of up to 256 states. */
} LeafFormat;

/* A square of level k has a side of 2^k cells. */
enum {
    BIT_LEAF_LEVEL = 4,
    BIT_LEAF_SIDE = 1 << BIT_LEAF_LEVEL,
    BYTE_LEAF_LEVEL = 2,
    BYTE_LEAF_SIDE = 1 << BYTE_LEAF_LEVEL,
};

/* The store hashes all 32 bytes, so always start a leaf as {{0}}, which clears them all. */
typedef union {
    uint16_t rows[BIT_LEAF_SIDE];                   /* LEAF_BITS: cell x of a row is bit x. */
    uint8_t states[BYTE_LEAF_SIDE][BYTE_LEAF_SIDE]; /* LEAF_BYTES: by y, then by x. */
} Leaf;

enum { NW, NE, SW, SE, QUADRANTS };

/* Two by two leaves, whose centre a kernel can advance. */
typedef struct {
    const Leaf *quadrants[QUADRANTS];
} LeafSquare;

/*
 * A patch is a square of leaves that a kernel advances at once. It lists them row by row. Its
 * centre lists them as a tree does: all those of one quadrant, and then those of the next.
 */
enum { PATCH_LEVELS = 3, PATCH_LEAVES = 1 << PATCH_LEVELS };

static inline unsigned leaf_level(LeafFormat format)
{
    return format == LEAF_BITS ? BIT_LEAF_LEVEL : BYTE_LEAF_LEVEL;
}

static inline unsigned leaf_side(LeafFormat format)
{
    return 1U << leaf_level(format);
}

static inline bool leaf_is_empty(const Leaf *leaf)
{
    uint64_t words[4];
    memcpy(words, leaf, sizeof words);
    return !(words[0] | words[1] | words[2] | words[3]);
}

static inline uint8_t leaf_state(LeafFormat format, const Leaf *leaf, unsigned x, unsigned y)
{
    return format == LEAF_BITS ? leaf->rows[y] >> x & 1 : leaf->states[y][x];
}

/* Gives a dead cell a state. As bits, every state but 0 becomes 1. */
static inline void leaf_set(LeafFormat format, Leaf *leaf, unsigned x, unsigned y, uint8_t state)
{
    if (format == LEAF_BITS)
        leaf->rows[y] |= (uint16_t)((state != 0) << x);
    else
        leaf->states[y][x] = state;
}

/* Bit x is set if cell x of the row has a state other than 0. */
static inline unsigned leaf_live_row(LeafFormat format, const Leaf *leaf, unsigned y)
{
    if (format == LEAF_BITS)
        return leaf->rows[y];
    uint32_t row = 0;
    memcpy(&row, leaf->states[y], sizeof row);
    /* Sets the top bit of each byte that is not 0, and then gathers those bits in one product. */
    uint32_t tops = (((row & 0x7F7F7F7F) + 0x7F7F7F7F) | row) & 0x80808080;
    return tops * 0x00204081 >> 28;
}

/* Records that a cell was given two states. */
Status leaf_refuse_two_states(Job *job, Point cell, uint8_t state, uint8_t other);

/*
 * Draws a run of a state other than 0 on the leaf that holds all of it. `start` is a place on the
 * plane. Refuses to draw over another state.
 */
MUST_CHECK static inline Status leaf_draw_run(Job *job, LeafFormat format, Leaf *leaf, Point start,
                                              unsigned length, uint8_t state)
{
    unsigned x = (uint64_t)start.x % leaf_side(format);
    unsigned y = (uint64_t)(start.y - 1) % leaf_side(format);
    if (format == LEAF_BITS) {
        leaf->rows[y] |= (uint16_t)(((1U << length) - 1) << x);
        return STATUS_OK;
    }
    for (unsigned i = 0; i < length; i++) {
        uint8_t held = leaf->states[y][x + i];
        if (held && held != state)
            return leaf_refuse_two_states(job, (Point){start.x + i, start.y}, held, state);
        leaf->states[y][x + i] = state;
    }
    return STATUS_OK;
}

/* Adds another leaf's cells to the leaf at `corner`. Refuses a cell that would get two states. */
MUST_CHECK Status leaf_merge(Job *job, LeafFormat format, Leaf *leaf, Point corner,
                             const Leaf *other);

/* How many cells have a state other than 0. */
unsigned leaf_population(LeafFormat format, const Leaf *leaf);
/* How many runs of one state other than 0 its rows have, and how many start in its first column. */
unsigned leaf_count_runs(LeafFormat format, const Leaf *leaf, unsigned *at_left_edge);
/* Which columns and which rows have a cell of such a state, a bit each. */
unsigned leaf_live_columns(LeafFormat format, const Leaf *leaf);
unsigned leaf_live_rows(LeafFormat format, const Leaf *leaf);

/* Only the cells in `part`, which must not be empty and must lie within the leaf. */
Leaf leaf_cropped(LeafFormat format, const Leaf *leaf, Rect part);
/* The leaf turned in place, by one of the square's eight orientations. */
Leaf leaf_turned(LeafFormat format, const Leaf *leaf, Orientation orientation);
/* The leaf whose top-left is cell (x, y) of the first of two by two leaves. */
Leaf leaf_across(LeafFormat format, const Leaf four[QUADRANTS], unsigned x, unsigned y);

/*
 * These copy `part` of a leaf from and to rows of bytes that lie `stride` apart. `bytes` points at
 * the part's top-left cell.
 */
Leaf leaf_from_bytes(LeafFormat format, Rect part, const uint8_t *bytes, size_t stride);
void leaf_to_bytes(LeafFormat format, const Leaf *leaf, Rect part, uint8_t *bytes, size_t stride);
