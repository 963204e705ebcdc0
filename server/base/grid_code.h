/* One Huffman code for the text of every grid, as tables that an encoder only looks up. */
#pragma once

#include "server/base/bit_writer.h"

/* Matches are counted in pieces of text, each as long as eight cells with their commas. */
enum {
    PIECE = 16,
    MATCH_PIECES_MAX = 258 / PIECE,
    DISTANCE_PIECES_MAX = 32768 / PIECE,
    GRID_CODE_BITS_MAX = 12, /* Of a literal. */
    GRID_HEADER_BYTES_MAX = 128,
};

typedef struct {
    Bits literals[256], end_of_block;
    Bits lengths[MATCH_PIECES_MAX + 1], distances[DISTANCE_PIECES_MAX + 1];
    /* What opens a block in this code, and a writer that stands at its end. */
    char header[GRID_HEADER_BYTES_MAX];
    BitWriter after_header;
} GridCode;

const GridCode *grid_code(void);
