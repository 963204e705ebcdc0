/*
 * The byte kernel's loops, written once for any vector width. The file that includes this
 * defines, first:
 *
 *   Bytes                      a vector of uint8_t, no wider than BLOCK_SLACK
 *   repeat_table(table)        16 bytes, as often as they fit
 *   look_up(table, indexes)    for each lane, that byte of the table's first 16, which repeat
 *   look_up_or_0(t, indexes)   the same, but 0 for an index past 15
 *   is_clear(bytes)            whether every lane is 0
 *   Sums                       a vector of uint32_t, of the same size
 *   widen(bytes)               as many bytes as Sums has lanes, one in each
 *   narrow(masks)              the lanes of four Sums, each all ones or all zeros, as Bytes
 *
 * and then lists its ByteLoops.
 */
#pragma once

#include "core/life/kernel/byte_kernel.h"
#include "core/life/rule/marks.h"

#include <string.h>

static inline Bytes load_bytes(const uint8_t *bytes)
{
    Bytes vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static inline Bytes either(Bytes mask, Bytes if_set, Bytes if_clear)
{
    return if_clear ^ ((if_set ^ if_clear) & mask);
}

/* A cell that is neither born nor survives ages by one state, unless it is 0. */
static inline Bytes live_or_age(Bytes cells, Bytes lives, uint8_t states)
{
    Bytes aged = cells - (Bytes)(cells != 0);
    return either(lives, (Bytes){0} + 1, aged & (Bytes)(aged != states));
}

/* The lanes that lie inside the block. A row's last vector must leave the others as they are. */
static inline Bytes lanes_within(size_t width_left)
{
    Bytes lanes;
    for (size_t lane = 0; lane < sizeof lanes; lane++)
        lanes[lane] = (uint8_t)lane;
    return (Bytes)(lanes < (uint8_t)MIN(width_left, sizeof lanes));
}

static inline void store_cells(uint8_t *to, Bytes within, Bytes cells)
{
    cells = either(within, cells, load_bytes(to));
    memcpy(to, &cells, sizeof cells);
}

/* Which of three cells side by side are alive: each as a mask, and all as three bits. */
typedef struct {
    Bytes west, middle, east, bits;
} Triple;

static inline Triple triple_of(Bytes west, Bytes middle, Bytes east)
{
    return (Triple){west, middle, east, (west & 4) | (middle & 2) | (east & 1)};
}

/* A rule's 512 bits are 64 bytes. */
typedef struct {
    Bytes quarters[4], bit_of;
} VectorTable;

static inline VectorTable vector_table(const Rule *rule)
{
    static const uint8_t powers[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint8_t *table = (const uint8_t *)rule->table;
    return (VectorTable){{repeat_table(table), repeat_table(table + 16), repeat_table(table + 32),
                          repeat_table(table + 48)},
                         repeat_table(powers)};
}

/* The upper two triples pick a byte of the table, and the lowest its bit. */
static inline Bytes lives_by_table(const VectorTable *table, Triple above, Triple own, Triple below)
{
    const Bytes *quarters = table->quarters;
    Bytes index = (above.east & 8) | own.bits;
    Bytes byte = either(
        above.west, either(above.middle, look_up(quarters[3], index), look_up(quarters[2], index)),
        either(above.middle, look_up(quarters[1], index), look_up(quarters[0], index)));
    return (Bytes)((byte & look_up(table->bit_of, below.bits)) != 0);
}

static inline Triple ones_at(const uint8_t *cells)
{
    return triple_of((Bytes)(load_bytes(cells - 1) == 1), (Bytes)(load_bytes(cells) == 1),
                     (Bytes)(load_bytes(cells + 1) == 1));
}

static void step_by_table(const Rule *rule, const Block *block)
{
    const VectorTable table = vector_table(rule);
    const uint8_t states = (uint8_t)rule_states(rule);
    const size_t stride = block->stride, next_stride = block->next_stride;
    for (size_t x = 0; x < block->width; x += sizeof(Bytes)) {
        const uint8_t *cells = block->cells + x;
        uint8_t *next = block->next + x;
        Bytes within = lanes_within(block->width - x);
        Triple above = ones_at(cells - stride), own = ones_at(cells);
        for (size_t rows = block->height; rows; rows--, cells += stride, next += next_stride) {
            Triple below = ones_at(cells + stride);
            Bytes now = load_bytes(cells);
            Bytes lives = lives_by_table(&table, above, own, below) & (Bytes)(now <= 1);
            store_cells(next, within, live_or_age(now, lives, states));
            above = own;
            own = below;
        }
    }
}

static inline Bytes rare_at(const uint8_t *cells)
{
    return (load_bytes(cells - 1) + UP_TO_RARE) | (load_bytes(cells) + UP_TO_RARE) |
           (load_bytes(cells + 1) + UP_TO_RARE);
}

static inline Triple odd_at(const uint8_t *cells)
{
    Bytes west = load_bytes(cells - 1) & 1, middle = load_bytes(cells) & 1;
    Bytes east = load_bytes(cells + 1) & 1;
    return (Triple){-west, -middle, -east, 2 * (2 * west + middle) + east};
}

static inline Bytes boundary_at(const uint8_t *cells)
{
    return (Bytes)((load_bytes(cells - 1) == BOUNDARY_STATE) |
                   (load_bytes(cells) == BOUNDARY_STATE) |
                   (load_bytes(cells + 1) == BOUNDARY_STATE));
}

/*
 * Corrects, one by one, the cells of a vector's column that a rare state may decide: those that
 * have one, lie beside a boundary, or were just born.
 */
static void step_rare_marks(const Rule *rule, const Block *block, size_t x)
{
    const size_t stride = block->stride;
    const Bytes within = lanes_within(block->width - x);
    for (size_t y = 0; y < block->height; y++) {
        const uint8_t *cells = block->cells + y * stride + x;
        uint8_t *next = block->next + y * block->next_stride + x;
        Bytes now = load_bytes(cells);
        Bytes doubtful = within & (((now + UP_TO_RARE) & RARE_BITS) | boundary_at(cells - stride) |
                                   boundary_at(cells) | boundary_at(cells + stride) |
                                   (load_bytes(next) & ~now & 1));
        if (is_clear(doubtful))
            continue;
        for (size_t lane = 0; lane < sizeof doubtful; lane++)
            if (doubtful[lane])
                next[lane] = marks_next(rule, cells + lane, (ptrdiff_t)stride);
    }
}

static inline Bytes count_odd(Triple triple)
{
    return triple.west + triple.middle + triple.east;
}

static inline Bytes lives_by_count(Bytes table, Triple above, Triple own, Triple below)
{
    Bytes outcomes = look_up(table, count_odd(above) + count_odd(own) + count_odd(below));
    return (Bytes)((outcomes & (own.middle + 1)) != 0);
}

/* As odd_at(), but each cell is 0 or 1, so that they can be added. */
static inline Triple odd_bits_at(const uint8_t *cells)
{
    return (Triple){.west = load_bytes(cells - 1) & 1,
                    .middle = load_bytes(cells) & 1,
                    .east = load_bytes(cells + 1) & 1};
}

/* Nearly all cells need only their own state and the plain rule. The others are done again. */
__attribute__((always_inline)) static inline void
step_usual_marks(const Rule *rule, const CountTable *counts, bool by_count, const Block *block)
{
    const VectorTable table = vector_table(rule);
    const Bytes count_table = repeat_table(counts->lives);
    Triple (*const triple_at)(const uint8_t *) = by_count ? odd_bits_at : odd_at;
    const Bytes usual = repeat_table(marks_usual_next);
    const size_t stride = block->stride, next_stride = block->next_stride;
    for (size_t x = 0; x < block->width; x += sizeof(Bytes)) {
        const uint8_t *cells = block->cells + x;
        uint8_t *next = block->next + x;
        Bytes within = lanes_within(block->width - x);
        Bytes rare = rare_at(cells - stride) | rare_at(cells);
        Triple above = triple_at(cells - stride), own = triple_at(cells);
        for (size_t rows = block->height; rows; rows--, cells += stride, next += next_stride) {
            Triple below = triple_at(cells + stride);
            rare |= rare_at(cells + stride);
            Bytes lives = by_count ? lives_by_count(count_table, above, own, below)
                                   : lives_by_table(&table, above, own, below);
            Bytes index = (load_bytes(cells) & (MARKS_LIVES - 1)) | (lives & MARKS_LIVES);
            store_cells(next, within, look_up(usual, index));
            above = own;
            own = below;
        }
        if (!is_clear(rare & RARE_BITS & within))
            step_rare_marks(rule, block, x);
    }
}

/* The loop is compiled twice, since counting takes far fewer operations than the whole table. */
static void step_by_marks(const Rule *rule, const CountTable *counts, const Block *block)
{
    if (counts->is_totalistic)
        step_usual_marks(rule, counts, true, block);
    else
        step_usual_marks(rule, counts, false, block);
}

/* Two vectors go down the tree together, as each step of one has to wait for its last. */
static inline void walk_byte_tree(const ByteTree *tree, const uint8_t *const cells[2],
                                  ptrdiff_t stride, Bytes nodes[2])
{
    nodes[0] = nodes[1] = (Bytes){0};
    for (const ByteTreeLevel *level = tree->levels; level < tree->levels + tree->count; level++) {
        ptrdiff_t input = level->dy * stride + level->dx;
        Bytes entries[] = {nodes[0] + load_bytes(cells[0] + input),
                           nodes[1] + load_bytes(cells[1] + input)};
        nodes[0] = nodes[1] = (Bytes){0};
        for (size_t part = 0; part < level->parts; part++) {
            Bytes table = repeat_table(level->next + part * BYTE_TREE_PART);
            for (size_t i = 0; i < 2; i++) {
                nodes[i] |= look_up_or_0(table, entries[i]);
                entries[i] -= BYTE_TREE_PART;
            }
        }
    }
}

static inline void step_by_byte_tree(const ByteTree *tree, const Block *block)
{
    const Block area = *block; /* No store to a cell can alias a copy. */
    for (size_t x = 0; x < area.width; x += sizeof(Bytes)) {
        Bytes within = lanes_within(area.width - x);
        for (size_t y = 0; y < area.height; y += 2) {
            size_t second = MIN(y + 1, area.height - 1);
            const uint8_t *cells[] = {area.cells + y * area.stride + x,
                                      area.cells + second * area.stride + x};
            Bytes states[2];
            walk_byte_tree(tree, cells, (ptrdiff_t)area.stride, states);
            store_cells(area.next + y * area.next_stride + x, within, states[0]);
            store_cells(area.next + second * area.next_stride + x, within, states[1]);
        }
    }
}

/*
 * Treats the square's middle rows as one long row, which fills a few vectors. The cells at each
 * row's two ends come out wrong, and are not used.
 */
static inline void step_square(const ByteTree *tree, const uint8_t *cells, size_t margin,
                               uint8_t *next)
{
    size_t first = margin * SQUARE_SIDE,
           last = (SQUARE_SIDE - margin) * SQUARE_SIDE - sizeof(Bytes);
    for (size_t at = first; at <= last; at += 2 * sizeof(Bytes)) {
        size_t second = MIN(at + sizeof(Bytes), last);
        Bytes states[2];
        walk_byte_tree(tree, (const uint8_t *[]){cells + at, cells + second}, SQUARE_SIDE, states);
        memcpy(next + at, &states[0], sizeof(Bytes));
        memcpy(next + second, &states[1], sizeof(Bytes));
    }
}

enum { SUMS_PER_VECTOR = sizeof(uint32_t), LANES = sizeof(Sums) / sizeof(uint32_t) };

static inline Sums load_sums(const uint32_t *entries)
{
    Sums sums;
    memcpy(&sums, entries, sizeof sums);
    return sums;
}

static inline void store_sums(uint32_t *entries, Sums sums)
{
    memcpy(entries, &sums, sizeof sums);
}

/* Each byte gains those before it in its group of LANES. */
static inline Bytes sum_within_groups(Bytes bytes)
{
    typedef uint64_t Words __attribute__((vector_size(sizeof(Bytes))));
    if (LANES == sizeof(uint32_t))
        return (Bytes)((Sums)bytes * 0x01010101);
    Words words = (Words)bytes;
    words += words << 8;
    words += words << 16;
    return (Bytes)(words + (words << 32));
}

/* Makes the next row of a table from `count` cells, of which the first lies before the margin. */
static inline void sum_row(const uint8_t *cells, size_t count, const uint32_t *above, uint32_t *row)
{
    Sums before = {0};
    for (size_t x = 0; x < count; x += sizeof(Bytes)) {
        Bytes alive = (Bytes)(load_bytes(cells + x) == 1) & 1;
        if (is_clear(alive)) {
            for (size_t i = 0; i < sizeof(Bytes); i += LANES)
                store_sums(row + x + i, load_sums(above + x + i) + before);
            continue;
        }
        uint8_t groups[sizeof(Bytes)];
        alive = sum_within_groups(alive);
        memcpy(groups, &alive, sizeof groups);
        for (size_t i = 0; i < sizeof groups; i += LANES) {
            store_sums(row + x + i, load_sums(above + x + i) + before + widen(groups + i));
            before += groups[i + LANES - 1];
        }
    }
}

static inline Sums band_count(const uint32_t *entries, const SumBand *band)
{
    return load_sums(entries + band->plus[0]) + load_sums(entries + band->plus[1]) -
           load_sums(entries + band->minus[0]) - load_sums(entries + band->minus[1]);
}

/* Counts from `least` to `most`, shifted so that one signed comparison finds them. */
typedef struct {
    uint32_t shift;
    int32_t end;
} CountRange;

/* Each count of the interval is `more` higher in the sums. */
static inline CountRange count_range(CountInterval interval, uint32_t more)
{
    return (CountRange){(uint32_t)INT32_MIN - interval.least - more,
                        INT32_MIN + (int32_t)(interval.most - interval.least + 1)};
}

static inline CountRange first_count_range(const CountList *list, uint32_t more)
{
    return list->length ? count_range(list->intervals[0], more) : (CountRange){0, INT32_MIN};
}

static inline Sums lies_in(Sums counts, CountRange counted)
{
    typedef int32_t Signed __attribute__((vector_size(sizeof(Sums))));
    return (Sums)((Signed)(counts + counted.shift) < counted.end);
}

/* Adds the intervals after the first, which most rules do not have. */
static inline void add_later_intervals(const CountList *list, uint32_t more, const Sums *counts,
                                       Sums *found)
{
    for (size_t later = 1; later < list->length; later++)
        for (size_t i = 0; i < SUMS_PER_VECTOR; i++)
            found[i] |= lies_in(counts[i], count_range(list->intervals[later], more));
}

/*
 * `entries` are those for the row's first cell. Counts include the middle cell. It must be inlined,
 * so that its constants are made once a block and not once a row.
 */
__attribute__((always_inline)) static inline void
decide_row(const LargerThanLife *rule, bool has_lists, uint8_t states, const RangeSums *sums,
           const uint32_t *entries, const uint8_t *cells, size_t width, uint8_t *next)
{
    const unsigned self = !rule->counts_self;
    const CountRange birth = first_count_range(&rule->birth, 0);
    const CountRange survival = first_count_range(&rule->survival, self);
    const SumBand first = sums->bands[0], *end = sums->bands + sums->band_count;
    for (size_t x = 0; x < width; x += sizeof(Bytes)) {
        Sums counts[SUMS_PER_VECTOR], born[SUMS_PER_VECTOR], survives[SUMS_PER_VECTOR];
        for (size_t i = 0; i < SUMS_PER_VECTOR; i++)
            counts[i] = band_count(entries + x + i * LANES, &first);
        for (const SumBand *band = sums->bands + 1; band < end; band++)
            for (size_t i = 0; i < SUMS_PER_VECTOR; i++)
                counts[i] += band_count(entries + x + i * LANES, band);
        for (size_t i = 0; i < SUMS_PER_VECTOR; i++) {
            born[i] = lies_in(counts[i], birth);
            survives[i] = lies_in(counts[i], survival);
        }
        if (has_lists) {
            add_later_intervals(&rule->birth, 0, counts, born);
            add_later_intervals(&rule->survival, self, counts, survives);
        }
        Bytes now = load_bytes(cells + x);
        Bytes lives = (narrow(born) & (Bytes)(now == 0)) | (narrow(survives) & (Bytes)(now == 1));
        store_cells(next + x, lanes_within(width - x), live_or_age(now, lives, states));
    }
}

__attribute__((always_inline)) static inline Status
sum_and_decide(Job *job, const Rule *rule, bool has_lists, RangeSums *sums, const Block *block)
{
    const LargerThanLife larger = rule->larger; /* No store to a cell can alias a copy. */
    const Block area = *block;
    const uint8_t states = (uint8_t)rule_states(rule);
    size_t span = 2 * (size_t)larger.range, stride = sums->stride;
    size_t summed = ((area.width + span) / sizeof(Bytes) + 1) * sizeof(Bytes);
    const uint8_t *cells = area.cells - span / 2 * (area.stride + 1) - 1;
    for (size_t row = 0; row < area.height + span; row++, cells += area.stride) {
        for (size_t i = 0; i < sums->table_count; i++) {
            uint32_t *above = sums->tables[i].sums + row * stride + SUM_FIRST_COLUMN - 1;
            sum_row(cells, summed, above - sums->tables[i].slope, above + stride);
        }
        if (row < span)
            continue;
        size_t y = row - span;
        decide_row(&larger, has_lists, states, sums, sums->entries + y * stride,
                   area.cells + y * area.stride, area.width, area.next + y * area.next_stride);
        TRY(job_poll(job, area.width * sums->band_count / 4));
    }
    return STATUS_OK;
}

/* The loop is compiled twice, so that a rule of single intervals does not pay for lists. */
static Status step_by_sums(Job *job, const Rule *rule, RangeSums *sums, const Block *block)
{
    if (MAX(rule->larger.birth.length, rule->larger.survival.length) > 1)
        return sum_and_decide(job, rule, true, sums, block);
    return sum_and_decide(job, rule, false, sums, block);
}
