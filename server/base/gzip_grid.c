/*
 * A general encoder looks for a match at every byte, and counts symbols to build a code. For a
 * board that takes several times as long as all the rest of the request.
 *
 * But cut a board's text into pieces of 16 bytes, and nearly all are one of the 256 ways to write
 * eight cells. Deflate's window holds 2,048 pieces, so each has almost surely been seen in it. So
 * this is LZ77 that looks only at the starts of pieces: one probe of a hash table, and one match in
 * a fixed code, for eight cells. That comes to two bits a cell. Where the next piece was last seen
 * as far back, as in an empty area, the match goes on for as long as whole pieces agree. A new
 * piece is spelt in literals.
 *
 * Nothing here parses the text, so any text comes out right. Text of another kind only packs badly.
 * So the encoder works in steps, and at the first step that packs badly it undoes that step and
 * leaves the rest to the caller.
 *
 * The alphabets, the canonical code and the block's header are those of RFC 1951, section 3.2.
 * `make bench-gzip` compares this encoder with ISA-L.
 */
#include "server/base/gzip_grid.h"

#include "core/base/word.h"

#include <endian.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

/* A code word with its extra bits. The lowest bit goes first. */
typedef struct {
    uint32_t value, count;
} Bits;

/* Writes bits in deflate's order: each byte fills from its lowest bit. */
typedef struct {
    char *out;
    uint64_t pending;
    uint32_t count; /* Below 8 after a flush. */
} BitWriter;

static inline Bits bits_join(Bits first, Bits second)
{
    return (Bits){first.value | second.value << first.count, first.count + second.count};
}

/* At most 56 bits may be added between two flushes. */
static inline void bit_writer_add(BitWriter *writer, Bits bits)
{
    writer->pending |= (uint64_t)bits.value << writer->count;
    writer->count += bits.count;
}

/* Stores eight bytes, and advances past those that are complete. */
static inline void bit_writer_flush(BitWriter *writer)
{
    uint64_t word = htole64(writer->pending);
    memcpy(writer->out, &word, sizeof word);
    writer->out += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

static inline void bit_writer_put(BitWriter *writer, Bits bits)
{
    bit_writer_add(writer, bits);
    bit_writer_flush(writer);
}

/* Matches are counted in pieces of text, each as long as eight cells with their commas. */
enum {
    PIECE = 16,
    MATCH_PIECES_MAX = 258 / PIECE,
    DISTANCE_PIECES_MAX = 32768 / PIECE,
    GRID_CODE_BITS_MAX = 12, /* Of a literal. */
    GRID_HEADER_BYTES_MAX = 128,
};

/* One Huffman code for the text of every grid, as tables that the encoder only looks up. */
typedef struct {
    Bits literals[256], end_of_block;
    Bits lengths[MATCH_PIECES_MAX + 1], distances[DISTANCE_PIECES_MAX + 1];
    /* A block's header, which spells this code, and the state of a writer just after it. */
    char header[GRID_HEADER_BYTES_MAX];
    BitWriter after_header;
} GridCode;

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
/* A symbol with 0 bits is never used, since its distances hold no multiple of PIECE. */
static const uint8_t distance_bits[DISTANCE_SYMBOLS] = {
    0, 0, 0, 0, 0, 0, 0, 5, 0, 5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5,
};
/* The header spells the two tables in this third code. */
static const uint8_t header_bits[HEADER_SYMBOLS] = {5, 5, 5, 5, 5, 4, 5, 5, 5, 5, 5, 5, 1, 5, 5, 5};
static const uint8_t header_order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                     11, 4,  12, 3, 13, 2, 14, 1, 15};

static GridCode fixed_code;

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
    BitWriter writer = {.out = fixed_code.header};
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
    fixed_code.after_header = writer;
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
    memcpy(fixed_code.literals, literals, sizeof fixed_code.literals);
    fixed_code.end_of_block = literals[END_OF_BLOCK];
    for (uint32_t pieces = 1; pieces <= MATCH_PIECES_MAX; pieces++)
        fixed_code.lengths[pieces] =
            spell_number(literals + FIRST_LENGTH_SYMBOL, pieces * PIECE - 3, 2);
    for (uint32_t pieces = 1; pieces <= DISTANCE_PIECES_MAX; pieces++)
        fixed_code.distances[pieces] = spell_number(distances, pieces * PIECE - 1, 1);
}

static const GridCode *grid_code(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_code);
    return &fixed_code;
}

enum {
    HASH_BITS = 12,
    STEP = 16 << 10, /* The first step must pack well despite its 256 new pieces. */
    STEP_BYTES_MAX = STEP * GRID_CODE_BITS_MAX / 8,
    LEAST_RATIO = 4,
    ALLOWANCE = 256, /* For the few small members after a grid. */
    ENDING_BYTES_MAX = 8,
};

/* With this, no two pieces of a grid that has two kinds of cell get the same hash. */
#define HASH_MULTIPLIER UINT64_C(0xCD613E30D8F16ADF)

typedef struct {
    const GridCode *code;
    const char *text;
    /* By hash, the number of the latest such piece, modulo 2^16. It is only a guess. */
    uint16_t latest[1 << HASH_BITS];
} Encoder;

static inline size_t hash_of(const char *piece)
{
    return (load_word(piece) + (load_word(piece + 8) << 4)) * HASH_MULTIPLIER >> (64 - HASH_BITS);
}

static inline bool pieces_are_equal(const char *a, const char *b)
{
    return ((load_word(a) ^ load_word(b)) | (load_word(a + 8) ^ load_word(b + 8))) == 0;
}

static inline void put_literal_piece(BitWriter *writer, const GridCode *code, const char *piece)
{
    for (size_t i = 0; i < PIECE; i += 4) {
        for (size_t j = 0; j < 4; j++)
            bit_writer_add(writer, code->literals[(uint8_t)piece[i + j]]);
        bit_writer_flush(writer);
    }
}

/* A pass of its own, so that a mispredicted match does not wait for the table. */
static void guess_distances(Encoder *encoder, size_t first, size_t count, uint16_t *distances)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t *latest = &encoder->latest[hash_of(encoder->text + (first + i) * PIECE)];
        distances[i] = (uint16_t)(first + i - *latest);
        *latest = (uint16_t)(first + i);
    }
    distances[count] = 0;
}

/* Counts the pieces that agree with those `distance` earlier. The first is known to. */
static inline size_t match_length(const char *piece, size_t distance, size_t most)
{
    const char *earlier = piece - distance * PIECE;
    size_t length = 1;
    while (length < most && pieces_are_equal(piece + length * PIECE, earlier + length * PIECE))
        length++;
    return length;
}

/* Encodes at most a step of text, from `start`, which is a multiple of PIECE, to `end`. */
static BitWriter encode(Encoder *encoder, size_t start, size_t end, BitWriter writer)
{
    const GridCode *code = encoder->code;
    const char *text = encoder->text;
    uint16_t distances[STEP / PIECE + 1];
    size_t count = (end - start) / PIECE;
    guess_distances(encoder, start / PIECE, count, distances);
    for (size_t i = 0; i < count;) {
        const char *piece = text + start + i * PIECE;
        size_t distance = distances[i], length = 1;
        if (distance - 1 < DISTANCE_PIECES_MAX &&
            pieces_are_equal(piece, piece - distance * PIECE)) {
            if (distances[i + 1] == distance)
                length = match_length(piece, distance, MIN(count - i, (size_t)MATCH_PIECES_MAX));
            bit_writer_put(&writer, bits_join(code->lengths[length], code->distances[distance]));
        } else {
            put_literal_piece(&writer, code, piece);
        }
        i += length;
    }
    for (size_t i = end - end % PIECE; i < end; i++)
        bit_writer_put(&writer, code->literals[(uint8_t)text[i]]);
    return writer;
}

static BitWriter open_block(const GridCode *code, char *out)
{
    BitWriter writer = code->after_header;
    writer.out = mempcpy(out, code->header, (size_t)(writer.out - code->header));
    return writer;
}

/* Adds an empty stored block, as zlib's sync flush does, to end on a byte's boundary. */
static char *close_block(const GridCode *code, BitWriter writer, bool ends_stream)
{
    bit_writer_put(&writer, code->end_of_block);
    bit_writer_put(&writer, (Bits){ends_stream, 3});
    return mempcpy(writer.out + (writer.count > 0), "\0\0\xFF\xFF", 4);
}

Status gzip_deflate_grid(Job *job, Text text, Buffer *out, size_t *taken)
{
    Encoder encoder = {.code = grid_code(), .text = text.bytes};
    BitWriter writer = {0};
    for (*taken = 0; *taken < text.length;) {
        size_t length = MIN(text.length - *taken, (size_t)STEP);
        TRY(job_poll(job, length / 4));
        TRY(buffer_reserve(job, out, GRID_HEADER_BYTES_MAX + STEP_BYTES_MAX + ENDING_BYTES_MAX));
        writer.out = buffer_end(out);
        BitWriter before = *taken ? writer : open_block(encoder.code, writer.out);
        BitWriter after = encode(&encoder, *taken, *taken + length, before);
        if ((size_t)(after.out - before.out) > length / LEAST_RATIO + ALLOWANCE)
            break;
        writer = after;
        out->length = (size_t)(writer.out - out->bytes);
        *taken += length;
    }
    if (*taken)
        out->length =
            (size_t)(close_block(encoder.code, writer, *taken == text.length) - out->bytes);
    return STATUS_OK;
}
