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
 * Nothing here parses the text, so any text comes out right. Text of another kind only packs badly,
 * and that is how its start is found: the first step that packs badly is taken back.
 */
#include "server/base/grid_deflate.h"

#include "core/base/word.h"

#include "server/base/grid_code.h"

enum {
    HASH_BITS = 12,
    STEP = 16 << 10, /* Long enough for the first to pay for its 256 new pieces. */
    STEP_BYTES_MAX = STEP * GRID_CODE_BITS_MAX / 8,
    LEAST_GAIN = 4,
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

/* In pieces. The first is known to agree. */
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

/* An empty stored block follows, as in zlib's sync flush, for the sake of its alignment. */
static char *close_block(const GridCode *code, BitWriter writer, bool ends_stream)
{
    bit_writer_put(&writer, code->end_of_block);
    bit_writer_put(&writer, (Bits){ends_stream, 3});
    return mempcpy(writer.out + (writer.count > 0), "\0\0\xFF\xFF", 4);
}

Status grid_deflate(Job *job, Text text, Buffer *out, size_t *taken)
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
        if ((size_t)(after.out - before.out) > length / LEAST_GAIN + ALLOWANCE)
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
