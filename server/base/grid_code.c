/* The alphabets, the canonical code and the block's header are those of RFC 1951, section 3.2. */
#include "server/base/grid_code.h"

#include <pthread.h>

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    LITERAL_SYMBOLS = 286, /* Literals, the end of a block, and lengths. */
    DISTANCE_SYMBOLS = 30,
    HEADER_SYMBOLS = 19,
    WORD_BITS_MAX = 15,
    DYNAMIC_BLOCK = 2,
};

/*
 * How many bits each symbol's word has. Decoders refuse a code with a word too few or too many, so
 * in each table the sum of 2^-bits is exactly 1.
 *
 * Any symbol that the first table leaves out gets GRID_CODE_BITS_MAX. Symbol 267 is a match of one
 * piece, 272 of two, and 284 of the most.
 */
static const uint8_t common_literal_bits[LITERAL_SYMBOLS] = {
    [','] = 2,  ['0'] = 3, ['1'] = 3, ['2'] = 5, ['['] = 6, [']'] = 6, ['"'] = 10,
    [':'] = 11, [267] = 2, [272] = 5, [274] = 6, [276] = 7, [277] = 7, [278] = 7,
    [279] = 8,  [280] = 8, [281] = 8, [282] = 8, [283] = 8, [284] = 5,
};
/* No whole number of pieces falls in the range of a symbol that has 0. */
static const uint8_t distance_bits[DISTANCE_SYMBOLS] = {
    0, 0, 0, 0, 0, 0, 0, 5, 0, 5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5,
};
/* The header spells the two tables in this third code. */
static const uint8_t header_bits[HEADER_SYMBOLS] = {5, 5, 5, 5, 5, 4, 5, 5, 5, 5, 5, 5, 1, 5, 5, 5};
static const uint8_t header_order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                     11, 4,  12, 3, 13, 2, 14, 1, 15};

static GridCode code;

/* Unlike numbers, Huffman words are sent from their highest bit. */
static Bits reversed(uint32_t word, uint32_t count)
{
    Bits bits = {0, count};
    for (uint32_t i = 0; i < count; i++)
        bits.value |= (word >> i & 1) << (count - 1 - i);
    return bits;
}

static void assign_canonical_words(const uint8_t *bit_counts, size_t symbols, Bits *words)
{
    uint32_t next = 0;
    for (uint32_t count = 1; count <= WORD_BITS_MAX; count++, next *= 2)
        for (size_t symbol = 0; symbol < symbols; symbol++)
            if (bit_counts[symbol] == count)
                words[symbol] = reversed(next++, count);
}

/*
 * Lengths and distances are both sent like floating-point numbers: a symbol for the exponent and
 * the first `fraction_bits` after the leading 1, and then the other bits as they are.
 */
static Bits spell_number(const Bits *words, uint32_t number, uint32_t fraction_bits)
{
    uint32_t extra = 31 - (uint32_t)__builtin_clz(number) - fraction_bits;
    uint32_t symbol = (extra << fraction_bits) + (number >> extra);
    return bits_join(words[symbol], (Bits){number & ((1U << extra) - 1), extra});
}

static void write_header(const uint8_t *literal_bits)
{
    Bits words[HEADER_SYMBOLS] = {0};
    assign_canonical_words(header_bits, HEADER_SYMBOLS, words);
    BitWriter writer = {.out = code.header};
    bit_writer_put(&writer, (Bits){0, 1}); /* It is not the last block. */
    bit_writer_put(&writer, (Bits){DYNAMIC_BLOCK, 2});
    bit_writer_put(&writer, (Bits){LITERAL_SYMBOLS - 257, 5});
    bit_writer_put(&writer, (Bits){DISTANCE_SYMBOLS - 1, 5});
    bit_writer_put(&writer, (Bits){HEADER_SYMBOLS - 4, 4});
    for (size_t i = 0; i < HEADER_SYMBOLS; i++)
        bit_writer_put(&writer, (Bits){header_bits[header_order[i]], 3});
    for (size_t i = 0; i < LITERAL_SYMBOLS; i++)
        bit_writer_put(&writer, words[literal_bits[i]]);
    for (size_t i = 0; i < DISTANCE_SYMBOLS; i++)
        bit_writer_put(&writer, words[distance_bits[i]]);
    code.after_header = writer;
}

static void build_code(void)
{
    uint8_t literal_bits[LITERAL_SYMBOLS];
    for (size_t i = 0; i < LITERAL_SYMBOLS; i++)
        literal_bits[i] = common_literal_bits[i] ? common_literal_bits[i] : GRID_CODE_BITS_MAX;
    write_header(literal_bits);

    Bits literals[LITERAL_SYMBOLS] = {0}, distances[DISTANCE_SYMBOLS] = {0};
    assign_canonical_words(literal_bits, LITERAL_SYMBOLS, literals);
    assign_canonical_words(distance_bits, DISTANCE_SYMBOLS, distances);
    memcpy(code.literals, literals, sizeof code.literals);
    code.end_of_block = literals[END_OF_BLOCK];
    for (uint32_t pieces = 1; pieces <= MATCH_PIECES_MAX; pieces++)
        code.lengths[pieces] = spell_number(literals + FIRST_LENGTH_SYMBOL, pieces * PIECE - 3, 2);
    for (uint32_t pieces = 1; pieces <= DISTANCE_PIECES_MAX; pieces++)
        code.distances[pieces] = spell_number(distances, pieces * PIECE - 1, 1);
}

const GridCode *grid_code(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_code);
    return &code;
}
