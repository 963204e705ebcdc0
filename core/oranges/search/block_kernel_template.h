/* Included once for each vector width, with VECTOR_BYTES and KERNEL_NAME defined. */
#include "core/oranges/search/block_kernel.h"

typedef uint16_t Rows __attribute__((vector_size(VECTOR_BYTES)));

enum { VECTOR_ROWS = sizeof(Rows) / sizeof(uint16_t) };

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

static inline Rows above_or_below(const uint16_t *frontier)
{
    return load(frontier - 1) | load(frontier + 1);
}

static inline Rows beside(Rows left, Rows middle, Rows right)
{
    return left >> (STRIP_WIDTH - 1) | middle << 1 | middle >> 1 | right << (STRIP_WIDTH - 1);
}

static inline Rows neighbors(const uint16_t *frontier, size_t stride, bool diagonal)
{
    Rows left = load(frontier - stride), middle = load(frontier), right = load(frontier + stride);
    Rows upright = above_or_below(frontier);
    if (diagonal) {
        left |= above_or_below(frontier - stride);
        middle |= upright;
        right |= above_or_below(frontier + stride);
    }
    return upright | beside(left, middle, right);
}

static inline void note_minute(TimePlanes *planes, size_t row, unsigned minute, Rows rotting)
{
    store(planes->cells + row, load(planes->cells + row) | rotting);
    for (size_t digit = 0; digit < TIME_DIGITS; digit++)
        if (minute >> digit & 1)
            store(planes->digits[digit] + row, load(planes->digits[digit] + row) | rotting);
}

__attribute__((always_inline)) static inline bool
run_level_with(bool diagonal, const StripGrid *strips, BlockLevel level)
{
    uint16_t *fresh = strips->fresh;
    size_t stride = strips->stride;
    Rows any = {0};
    for (size_t i = 0; i < level.blocks.count; i++) {
        size_t first = (size_t)level.blocks.items[i] * BLOCK_ROWS;
        for (size_t row = 0; row < BLOCK_ROWS; row += VECTOR_ROWS) {
            size_t word = first + row;
            Rows before = load(fresh + word);
            Rows rotting = before & neighbors(level.frontier + word, stride, diagonal);
            store(level.next + word, rotting);
            store(fresh + word, before ^ rotting);
            any |= rotting;
            if (level.time_planes)
                note_minute(&level.time_planes[level.blocks.items[i]], row, level.minute, rotting);
        }
    }
    unsigned cells = 0;
    for (size_t row = 0; row < VECTOR_ROWS; row++)
        cells |= any[row];
    return cells != 0;
}

static bool run_level(const StripGrid *strips, const BlockLevel *level)
{
    return strips->graph.adjacency.diagonal ? run_level_with(true, strips, *level)
                                            : run_level_with(false, strips, *level);
}

static inline Rows from_left(const uint16_t *words, size_t stride)
{
    return load(words - stride) >> (STRIP_WIDTH - 1) | load(words) << 1;
}

static inline Rows from_right(const uint16_t *words, size_t stride)
{
    return load(words) >> 1 | load(words + stride) << (STRIP_WIDTH - 1);
}

/* Shifts a plane so that each cell gets its neighbour's bit, for each of `count` directions. */
__attribute__((always_inline)) static inline void look_around(const uint16_t *words, size_t stride,
                                                              size_t count, Rows seen[])
{
    seen[0] = load(words - 1);
    seen[1] = load(words + 1);
    seen[2] = from_left(words, stride);
    seen[3] = from_right(words, stride);
    if (count < NEIGHBORS_MAX)
        return;
    seen[4] = from_left(words - 1, stride);
    seen[5] = from_left(words + 1, stride);
    seen[6] = from_right(words - 1, stride);
    seen[7] = from_right(words + 1, stride);
}

/*
 * Gives each rotting cell the lowest source among its neighbours in the frontier. From the highest
 * digit down, a neighbour with a 1 drops out wherever another has a 0.
 */
__attribute__((always_inline)) static inline void take_lowest(size_t count, size_t stride,
                                                              const BlockLevel *level,
                                                              const SourcePlanes *planes,
                                                              size_t word)
{
    Rows rotting = load(level->next + word), candidates[NEIGHBORS_MAX], ones[NEIGHBORS_MAX];
    look_around(level->frontier + word, stride, count, candidates);
    store(planes->cells + word, load(planes->cells + word) | rotting);
    for (size_t digit = planes->digit_count; digit-- > 0;) {
        uint16_t *words = planes->digits[digit] + word;
        look_around(words, stride, count, ones);
        Rows has_zero = {0};
        for (size_t i = 0; i < count; i++)
            has_zero |= candidates[i] & ~ones[i];
        for (size_t i = 0; i < count; i++)
            candidates[i] &= ~(ones[i] & has_zero);
        store(words, load(words) | (rotting & ~has_zero));
    }
}

static void pass_sources(const StripGrid *strips, const BlockLevel *level,
                         const SourcePlanes *planes)
{
    for (size_t i = 0; i < level->blocks.count; i++) {
        size_t first = (size_t)level->blocks.items[i] * BLOCK_ROWS;
        if (block_is_clear(level->next + first))
            continue;
        for (size_t word = first; word < first + BLOCK_ROWS; word += VECTOR_ROWS)
            if (strips->graph.adjacency.diagonal)
                take_lowest(NEIGHBORS_MAX, strips->stride, level, planes, word);
            else
                take_lowest(NEIGHBORS_MAX / 2, strips->stride, level, planes, word);
    }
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

static const uint16_t column_bits[STRIP_WIDTH] = {
    1 << 0, 1 << 1, 1 << 2,  1 << 3,  1 << 4,  1 << 5,  1 << 6,  1 << 7,
    1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15};

/*
 * Expands a row's bits from `col` on into lanes: all ones where a bit is set. From here on, a
 * vector holds cells of one row.
 */
static inline Rows has_bit(uint16_t row, size_t col)
{
    Rows columns = load(column_bits + col);
    return (Rows)((row & columns) == columns);
}

/* A row's numbers as 16-bit halves. `present` is all ones for each cell that has a number. */
typedef struct {
    uint16_t low[STRIP_WIDTH], high[STRIP_WIDTH], present[STRIP_WIDTH];
} RowNumbers;

static inline void write_row(const RowNumbers *restrict numbers, int32_t base,
                             int32_t *restrict line)
{
    __builtin_prefetch(line + 2 * STRIP_WIDTH);
#pragma GCC unroll 1 /* Unrolled, it is not vectorized. */
    for (size_t col = 0; col < STRIP_WIDTH; col++) {
        int32_t present = (int16_t)numbers->present[col];
        int32_t number = base + (numbers->high[col] << 16 | numbers->low[col]);
        line[col] = (line[col] & ~present) | (number & present);
    }
}

static void write_times(const TimePlanes *planes, int32_t first_minute, int32_t *times, size_t cols)
{
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        if (!planes->cells[row])
            continue;
        RowNumbers numbers;
        for (size_t col = 0; col < STRIP_WIDTH; col += VECTOR_ROWS) {
            Rows minutes = {0};
            for (size_t digit = TIME_DIGITS; digit-- > 0;)
                minutes = 2 * minutes - has_bit(planes->digits[digit][row], col);
            store(numbers.low + col, (minutes - (uint16_t)first_minute) % TIME_PLANE_MINUTES);
            store(numbers.high + col, (Rows){0});
            store(numbers.present + col, has_bit(planes->cells[row], col));
        }
        write_row(&numbers, first_minute, times + row * cols);
    }
}

/* The number that the digits from `first` up to `end` spell. */
static inline Rows read_digits(const SourcePlanes *planes, size_t first, size_t end, size_t word,
                               size_t col)
{
    Rows number = {0};
    for (size_t digit = MIN(end, planes->digit_count); digit-- > first;)
        number = 2 * number - has_bit(planes->digits[digit][word], col);
    return number;
}

static void write_sources(const SourcePlanes *planes, size_t word, int32_t *nearest, size_t cols)
{
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        if (!planes->cells[word + row])
            continue;
        RowNumbers numbers;
        for (size_t col = 0; col < STRIP_WIDTH; col += VECTOR_ROWS) {
            store(numbers.low + col, read_digits(planes, 0, 16, word + row, col));
            store(numbers.high + col, read_digits(planes, 16, 32, word + row, col));
            store(numbers.present + col, has_bit(planes->cells[word + row], col));
        }
        write_row(&numbers, 0, nearest + row * cols);
    }
}

const BlockKernel KERNEL_NAME = {run_level, pass_sources, count_cells, write_times, write_sources};
