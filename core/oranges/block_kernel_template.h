/* Included once for each vector width, with VECTOR_BYTES and KERNEL_NAME defined. */
#include "core/oranges/block_kernel.h"
#include "core/oranges/spread.h"

typedef uint16_t Rows __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Lanes __attribute__((vector_size(VECTOR_BYTES)));

enum {
    VECTOR_ROWS = sizeof(Rows) / sizeof(uint16_t),
    VECTOR_LANES = sizeof(Lanes) / sizeof(int32_t)
};

static inline Rows load(const uint16_t *words)
{
    Rows rows;
    memcpy(&rows, words, sizeof rows);
    return rows;
}

static inline void store(uint16_t *words, Rows rows)
{
    memcpy(words, &rows, sizeof rows);
}

static inline Rows above_or_below(const uint16_t *front)
{
    return load(front - 1) | load(front + 1);
}

static inline Rows beside(Rows left, Rows middle, Rows right)
{
    return left >> (STRIP_WIDTH - 1) | middle << 1 | middle >> 1 | right << (STRIP_WIDTH - 1);
}

static inline Rows neighbors(const uint16_t *front, size_t pitch, bool diagonal)
{
    Rows left = load(front - pitch), middle = load(front), right = load(front + pitch);
    Rows upright = above_or_below(front);
    if (diagonal) {
        left |= above_or_below(front - pitch);
        middle |= upright;
        right |= above_or_below(front + pitch);
    }
    return upright | beside(left, middle, right);
}

static inline bool step_by(bool diagonal, const Orchard *orchard, BlockList blocks,
                           const uint16_t *front, uint16_t *next)
{
    uint16_t *fresh = orchard->fresh;
    size_t pitch = orchard->pitch;
    Rows any = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        size_t first = (size_t)blocks.items[i] * BLOCK_ROWS;
        for (size_t row = 0; row < BLOCK_ROWS; row += VECTOR_ROWS) {
            size_t word = first + row;
            Rows before = load(fresh + word);
            Rows rotting = before & neighbors(front + word, pitch, diagonal);
            store(next + word, rotting);
            store(fresh + word, before ^ rotting);
            any |= rotting;
        }
    }
    unsigned cells = 0;
    for (size_t row = 0; row < VECTOR_ROWS; row++)
        cells |= any[row];
    return cells != 0;
}

static bool step(const Orchard *orchard, BlockList blocks, const uint16_t *front, uint16_t *next)
{
    return orchard->field.adjacency.diagonal ? step_by(true, orchard, blocks, front, next)
                                             : step_by(false, orchard, blocks, front, next);
}

static uint64_t count_cells(BlockList blocks, const uint16_t *plane)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < blocks.count; i++) {
        const uint16_t *block = plane + (size_t)blocks.items[i] * BLOCK_ROWS;
        for (size_t part = 0; part < BLOCK_PARTS; part++)
            cells += (uint64_t)__builtin_popcountll(block_part(block, part));
    }
    return cells;
}

enum { DIGITS = 3 }; /* Of a minute within its round, in binary. */

/* What rotted in a block during a round, and when. */
typedef struct {
    uint16_t cells[BLOCK_ROWS];
    uint16_t digits[DIGITS][BLOCK_ROWS];
} History;

static inline void gather_history(const Round *round, size_t first, History *history)
{
    for (size_t row = 0; row < BLOCK_ROWS; row += VECTOR_ROWS) {
        Rows cells = {0}, digits[DIGITS] = {{0}};
        for (size_t minute = 0; minute < ROUND_MINUTES; minute++) {
            Rows front =
                minute < round->minutes ? load(round->fronts[minute] + first + row) : (Rows){0};
            cells |= front;
            for (size_t digit = 0; digit < DIGITS; digit++)
                if (minute >> digit & 1)
                    digits[digit] |= front;
        }
        store(history->cells + row, cells);
        for (size_t digit = 0; digit < DIGITS; digit++)
            store(history->digits[digit] + row, digits[digit]);
    }
}

/* In each lane, whether the row has the bit that `columns` has there: -1 or 0. */
static inline Lanes has_bit(uint16_t row, Lanes columns)
{
    return (row & columns) == columns;
}

static inline void write_row(const History *history, size_t row, int32_t first_minute,
                             int32_t *times)
{
    static const int32_t column_bits[STRIP_WIDTH] = {
        1 << 0, 1 << 1, 1 << 2,  1 << 3,  1 << 4,  1 << 5,  1 << 6,  1 << 7,
        1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15};
    for (size_t col = 0; col < STRIP_WIDTH; col += VECTOR_LANES) {
        Lanes columns, lanes, later = {0};
        memcpy(&columns, column_bits + col, sizeof columns);
        memcpy(&lanes, times + col, sizeof lanes);
        for (size_t digit = DIGITS; digit-- > 0;)
            later = 2 * later - has_bit(history->digits[digit][row], columns);
        lanes += later + (has_bit(history->cells[row], columns) & (first_minute - SPREAD_FRESH));
        memcpy(times + col, &lanes, sizeof lanes);
    }
}

/* Goes block by block, not minute by minute, because each row of one lies in a page of its own. */
static void write_times(const Orchard *orchard, BlockList blocks, const Round *round,
                        int32_t *times)
{
    const OrangeField field = orchard->field;
    int32_t first_minute = round->first_minute;
    for (size_t i = 0; i < blocks.count; i++) {
        size_t first = (size_t)blocks.items[i] * BLOCK_ROWS;
        int32_t *corner = times + field_index(field, orchard_place(orchard, first));
        History history;
        gather_history(round, first, &history);
        unsigned rows = 0;
        for (size_t row = 0; row < BLOCK_ROWS; row++)
            rows |= (unsigned)(history.cells[row] != 0) << row;
        for (; rows; rows &= rows - 1) {
            size_t row = (size_t)__builtin_ctz(rows);
            write_row(&history, row, first_minute, corner + row * field.cols);
        }
    }
}

const BlockKernel KERNEL_NAME = {step, count_cells, write_times};
