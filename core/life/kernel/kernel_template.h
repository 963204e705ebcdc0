/*
 * The bit kernel's loops, written once for any vector width. The file that includes this
 * defines, first:
 *
 *   Vector                      one or more uint64_t lanes that take C's bit operators
 *   lanes_before(before, own)   own's lanes moved up by one, with before's last lane in front
 *   lanes_after(own, after)     own's lanes moved down by one, with after's first lane behind
 *   is_clear(vector)            whether every bit is 0
 *   load_leaf_rows(rows)        16-bit rows, one in each lane
 *   store_leaf_rows(rows, v)    the low 16 bits of each lane
 *   TERNARY(table, a, b, c)     if the CPU has a gate of three inputs
 *
 * and then lists step_leaves, step_tile, step_small_tile and step_strip in its KernelLoops.
 */
#pragma once

#include "core/life/kernel/kernel_circuits.h"

/*
 * Leaves and tiles are columns: a lane is a whole row, and the next lane is the row below. Dead
 * cells are taken to lie around a column. It is folded if the high halves of its lanes hold further
 * rows, which go on from the last of the low halves.
 */
typedef struct {
    Vector *vectors;
    size_t count;
    bool folded;
} Column;

INLINE Row column_row(Vector cells)
{
    return (Row){cells << 1, cells, cells >> 1};
}

INLINE Vector before_column(Column column, Vector last)
{
    return column.folded ? last << 32 : broadcast(0);
}

INLINE Vector after_column(Column column, Vector first)
{
    return column.folded ? first >> 32 : broadcast(0);
}

/* It sums down before it sums across, since that moves fewer vectors between lanes. */
INLINE void step_column_by_count(CircuitKind kind, uint32_t terms, Column column)
{
    Vector *cells = column.vectors;
    Vector own = cells[0], end = after_column(column, own);
    Vector before = before_column(column, cells[column.count - 1]);
    for (size_t start = 0; start < column.count; start += group_size(kind)) {
        RowSums group[GROUP];
        Vector next[GROUP];
        UNROLLED
        for (size_t i = 0; i < group_size(kind); i++) {
            Vector after = start + i + 1 < column.count ? cells[start + i + 1] : end;
            Row down = {lanes_before(before, own), own, lanes_after(own, after)};
            RowSum sum = row_sum(down);
            group[i] = (RowSums){{sum.ones + sum.ones, sum.twos + sum.twos},
                                 sum,
                                 {sum.ones >> 1, sum.twos >> 1},
                                 side_sum(down),
                                 own};
            before = own;
            own = after;
        }
        next_by_count(kind, terms, group, next);
        UNROLLED
        for (size_t i = 0; i < group_size(kind); i++)
            cells[start + i] = next[i];
    }
}

INLINE void step_column_by_diagram(CircuitKind kind, const Diagram *diagram, Slots *slots,
                                   Column column)
{
    Vector *cells = column.vectors;
    Vector before = before_column(column, cells[column.count - 1]);
    Vector end = after_column(column, cells[0]);
    unsigned used = diagram->inputs_used;
    size_t batch = MIN(column.count, (size_t)BATCH);
    for (size_t start = 0; start < column.count; start += batch) {
        UNROLLED_BY(2)
        for (size_t i = 0; i < batch; i++) {
            Vector own = cells[start + i];
            Vector after = start + i + 1 < column.count ? cells[start + i + 1] : end;
            set_inputs(kind, used, slots, i, column_row(lanes_before(before, own)), column_row(own),
                       column_row(lanes_after(own, after)));
            before = own;
        }
        Vector next[BATCH];
        run_diagram(diagram, slots, batch, next);
        UNROLLED
        for (size_t i = 0; i < batch; i++)
            cells[start + i] = next[i];
    }
}

INLINE void advance_column(const Circuit *circuit, Column column, unsigned generations)
{
    Slots slots;
    switch (circuit->kind) {
    case CIRCUIT_CONWAY:
        while (generations--)
            step_column_by_count(CIRCUIT_CONWAY, 0, column);
        break;
    case CIRCUIT_TOTALISTIC:
        while (generations--)
            step_column_by_count(CIRCUIT_TOTALISTIC, circuit->terms, column);
        break;
    case CIRCUIT_ISOTROPIC:
        while (generations--)
            step_column_by_diagram(CIRCUIT_ISOTROPIC, &circuit->diagram, &slots, column);
        break;
    case CIRCUIT_TABLE:
        while (generations--)
            step_column_by_diagram(CIRCUIT_TABLE, &circuit->diagram, &slots, column);
        break;
    }
}

/* A lane holds the same row of all four leaves, which makes a folded column of 32 rows. */
static Leaf step_leaves(const Circuit *circuit, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    enum { COUNT = BIT_LEAF_SIDE / LANES, HALF = BIT_LEAF_SIDE / 2 };
    Vector cells[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        cells[i] = load_leaf_rows(quadrants[NW]->rows + i * LANES) |
                   load_leaf_rows(quadrants[NE]->rows + i * LANES) << 16 |
                   load_leaf_rows(quadrants[SW]->rows + i * LANES) << 32 |
                   load_leaf_rows(quadrants[SE]->rows + i * LANES) << 48;
    advance_column(circuit, (Column){cells, COUNT, .folded = true}, generations);
    Leaf centre;
    for (size_t i = 0; i < COUNT / 2; i++) {
        store_leaf_rows(centre.rows + i * LANES, cells[COUNT / 2 + i] >> HALF);
        store_leaf_rows(centre.rows + HALF + i * LANES, cells[i] >> (32 + HALF));
    }
    return centre;
}

/* Heights in vectors. A tile with its margins is a window. */
enum { MARGIN = TILE_MARGIN / LANES, SIDE = TILE_SIDE / LANES, WINDOW = SIDE + 2 * MARGIN };

/* Rows of the middle one of three tiles, with their margins filled from either side. */
INLINE Vector load_tile_rows(const TileCells *const three[3], size_t y)
{
    return load(three[0]->rows + y) >> TILE_SIDE | load(three[1]->rows + y) |
           load(three[2]->rows + y) << TILE_SIDE;
}

/* Vectors of a window, from the first up to the end. */
typedef struct {
    size_t first, end;
} Stretch;

/* Adds a margin at both ends, and then as much as makes the length a multiple of `unit`. */
INLINE Stretch widen(Stretch stretch, size_t margin, size_t unit)
{
    size_t length = (stretch.end - stretch.first + 2 * margin + unit - 1) / unit * unit;
    size_t first = MIN(stretch.first - margin, WINDOW - length);
    return (Stretch){first, first + length};
}

/* The margin wears away, so the later generations need less of it. */
INLINE void advance_stretch(CircuitKind kind, uint32_t terms, Vector cells[WINDOW], Stretch due,
                            unsigned later, unsigned generations)
{
    for (unsigned left = later + generations; left > later; left--) {
        Stretch needed = widen(due, (left + LANES - 1) / LANES, group_size(kind));
        step_column_by_count(kind, terms,
                             (Column){cells + needed.first, needed.end - needed.first, false});
    }
}

/* `later` generations are still to follow these. A diagram is run on a length that is constant. */
INLINE void advance_window(const Circuit *circuit, Vector cells[WINDOW], Stretch due,
                           unsigned later, unsigned generations)
{
    Stretch half = widen(due, MARGIN, WINDOW / 2);
    if (circuit->kind == CIRCUIT_CONWAY)
        advance_stretch(CIRCUIT_CONWAY, 0, cells, due, later, generations);
    else if (circuit->kind == CIRCUIT_TOTALISTIC)
        advance_stretch(CIRCUIT_TOTALISTIC, circuit->terms, cells, due, later, generations);
    else if (half.end - half.first < WINDOW)
        advance_column(circuit, (Column){cells + half.first, WINDOW / 2, false}, generations);
    else
        advance_column(circuit, (Column){cells, WINDOW, false}, generations);
}

INLINE uint64_t union_of_lanes(Vector vector)
{
    uint64_t lanes[LANES], all = 0;
    store(lanes, vector);
    for (size_t i = 0; i < LANES; i++)
        all |= lanes[i];
    return all;
}

static TileChange step_tile(const Circuit *circuit, const TileStep *step, TileCells *next)
{
    const TileCells *const *around = step->around;
    Vector cells[WINDOW];
    for (size_t i = 0; i < MARGIN; i++) {
        cells[i] = load_tile_rows(around, TILE_SIDE - TILE_MARGIN + i * LANES);
        cells[MARGIN + SIDE + i] = load_tile_rows(around + 6, i * LANES);
    }
    for (size_t i = 0; i < SIDE; i++)
        cells[MARGIN + i] = load_tile_rows(around + 3, i * LANES);

    Stretch due = {MARGIN + (size_t)__builtin_ctzll(step->due) / LANES,
                   MARGIN + (size_t)(63 - __builtin_clzll(step->due)) / LANES + 1};
    unsigned at_once = step->room ? 1 : step->generations;
    for (unsigned left = step->generations; left; left -= at_once) {
        advance_window(circuit, cells, due, left - at_once, at_once);
        for (size_t i = 0; step->room && i < WINDOW; i++)
            cells[i] &= load(step->room->rows + i * LANES);
    }

    const uint64_t *old = around[AROUND_SELF]->rows;
    for (size_t i = 0; i < SIDE; i++)
        store(next->rows + i * LANES, load(old + i * LANES));
    Vector top = {0}, all = {0}, bottom = {0};
    uint64_t rows_changed = 0;
    for (size_t i = due.first - MARGIN; i < due.end - MARGIN; i++) {
        Vector rows = cells[MARGIN + i] & TILE_COLUMNS;
        Vector changed = rows ^ load(old + i * LANES);
        store(next->rows + i * LANES, rows);
        all |= changed;
        top |= changed & -(uint64_t)(i < MARGIN);
        bottom |= changed & -(uint64_t)(i >= SIDE - MARGIN);
        rows_changed |= (uint64_t)!is_clear(changed) << i * LANES;
    }
    return (TileChange){union_of_lanes(top), union_of_lanes(all), union_of_lanes(bottom),
                        rows_changed * ((1U << LANES) - 1)};
}

#define IN_BOTH_HALVES(bits) ((uint64_t)(bits) << 32 | (bits))
#define SMALL_LOW_ROW UINT64_C(0x0FFFFFF0)
#define SMALL_HIGH_ROW (SMALL_LOW_ROW << 32)

/* As load_tile_rows(). The masks keep each half of a word out of the other. */
INLINE Vector load_small_tile_rows(const SmallTileCells *const three[3], size_t word)
{
    return (load(three[0]->words + word) >> SMALL_TILE_SIDE & IN_BOTH_HALVES(0xFU)) |
           load(three[1]->words + word) |
           (load(three[2]->words + word) << SMALL_TILE_SIDE & IN_BOTH_HALVES(0xF0000000U));
}

INLINE uint32_t union_of_halves(uint64_t word)
{
    return (uint32_t)(word | word >> 32);
}

/* A small tile with its margins is a folded column, which stays in registers. */
static SmallTileStep step_small_tile(const Circuit *circuit,
                                     const SmallTileCells *const around[AROUND],
                                     SmallTileCells *next)
{
    enum { WORDS = SMALL_TILE_WORDS, COUNT = WORDS / LANES };
#define FOUR(word) word, word, word, word
    static const uint64_t inside[WORDS] = {FOUR(SMALL_HIGH_ROW), FOUR(IN_BOTH_HALVES(0x0FFFFFF0U)),
                                           FOUR(IN_BOTH_HALVES(0x0FFFFFF0U)), FOUR(SMALL_LOW_ROW)};
    /* The first four rows inside are low halves, and the last four are high ones. */
    static const uint64_t ends[WORDS] = {FOUR(0), FOUR(SMALL_LOW_ROW), FOUR(SMALL_HIGH_ROW)};

    Vector cells[COUNT];
    UNROLLED_BY(16)
    for (size_t word = 0; word < WORDS; word += LANES) {
        Vector rows = load_small_tile_rows(around + 3, word);
        if (word < SMALL_TILE_MARGIN)
            rows |= load_small_tile_rows(around, word + WORDS / 2) >> 32;
        if (word + LANES > WORDS - SMALL_TILE_MARGIN)
            rows |= load_small_tile_rows(around + 6, word - WORDS / 2) << 32;
        cells[word / LANES] = rows;
    }

    advance_column(circuit, (Column){cells, COUNT, .folded = true}, SMALL_TILE_MARGIN);

    Vector all = {0}, at_ends = {0};
    UNROLLED_BY(16)
    for (size_t word = 0; word < WORDS; word += LANES) {
        Vector rows = cells[word / LANES] & load(inside + word);
        Vector changed = rows ^ load(around[AROUND_SELF]->words + word);
        store(next->words + word, rows);
        all |= changed;
        at_ends |= changed & load(ends + word);
    }
    uint32_t population = 0;
    UNROLLED_BY(16)
    for (size_t word = 0; word < WORDS; word++)
        population += (uint32_t)__builtin_popcountll(next->words[word]);
    uint64_t top_and_bottom = union_of_lanes(at_ends);
    return (SmallTileStep){(uint32_t)top_and_bottom, union_of_halves(union_of_lanes(all)),
                           (uint32_t)(top_and_bottom >> 32), population};
}

/* In a strip, a vector's lanes lie side by side. It is walked down, a vector's width at a time. */
INLINE Row strip_row(const uint64_t *words)
{
    Vector cells = load(words);
    return (Row){(cells + cells) | load(words - 1) >> 63, cells,
                 cells >> 1 | load(words + 1) << 63};
}

INLINE void step_strip_by_count(CircuitKind kind, uint32_t terms, const uint64_t *words,
                                size_t stride, size_t count, Vector mask, uint64_t *next)
{
    /* With so many rows in a turn of the loop, the sums need not move from register to register. */
    const size_t turn = kind == CIRCUIT_CONWAY ? 4 : GROUP;
    Row row = strip_row(words);
    RowSum above = row_sum(strip_row(words - stride)), own = row_sum(row), sides = side_sum(row);
    Vector self = row.self;
    for (size_t y = 0; y < count; y += turn) {
        UNROLLED
        for (size_t done = 0; done < turn; done += group_size(kind)) {
            RowSums group[GROUP];
            Vector cells[GROUP];
            UNROLLED
            for (size_t i = 0; i < group_size(kind); i++) {
                words += stride;
                row = strip_row(words);
                group[i] = (RowSums){above, own, row_sum(row), sides, self};
                above = own;
                own = group[i].below;
                sides = side_sum(row);
                self = row.self;
            }
            next_by_count(kind, terms, group, cells);
            UNROLLED
            for (size_t i = 0; i < group_size(kind); i++, next += stride)
                store(next, cells[i] & mask);
        }
    }
}

INLINE void step_strip_by_diagram(CircuitKind kind, const Diagram *diagram, Slots *slots,
                                  const uint64_t *words, size_t stride, size_t count, Vector mask,
                                  uint64_t *next)
{
    unsigned used = diagram->inputs_used;
    Row above = strip_row(words - stride), own = strip_row(words);
    for (size_t y = 0; y < count; y += BATCH) {
        UNROLLED_BY(2)
        for (size_t i = 0; i < BATCH; i++) {
            Row below = strip_row(words + (y + i + 1) * stride);
            set_inputs(kind, used, slots, i, above, own, below);
            above = own;
            own = below;
        }
        Vector batch[BATCH];
        run_diagram(diagram, slots, BATCH, batch);
        UNROLLED
        for (size_t i = 0; i < BATCH; i++)
            store(next + (y + i) * stride, batch[i] & mask);
    }
}

INLINE void step_strip_column(const Circuit *circuit, Slots *slots, const uint64_t *from,
                              size_t stride, size_t count, Vector mask, uint64_t *to)
{
    switch (circuit->kind) {
    case CIRCUIT_CONWAY:
        /* Its circuit is so short that one more gate shows. */
        if (is_clear(~mask))
            step_strip_by_count(CIRCUIT_CONWAY, 0, from, stride, count, broadcast(UINT64_MAX), to);
        else
            step_strip_by_count(CIRCUIT_CONWAY, 0, from, stride, count, mask, to);
        break;
    case CIRCUIT_TOTALISTIC:
        step_strip_by_count(CIRCUIT_TOTALISTIC, circuit->terms, from, stride, count, mask, to);
        break;
    case CIRCUIT_ISOTROPIC:
        step_strip_by_diagram(CIRCUIT_ISOTROPIC, &circuit->diagram, slots, from, stride, count,
                              mask, to);
        break;
    case CIRCUIT_TABLE:
        step_strip_by_diagram(CIRCUIT_TABLE, &circuit->diagram, slots, from, stride, count, mask,
                              to);
        break;
    }
}

static void step_strip(const Circuit *circuit, const Strip *strip, const uint64_t *rows,
                       size_t count, uint64_t *next)
{
    enum { ROWS_AT_ONCE = 48 }; /* They stay in the nearest cache from one column to the next. */
    Slots slots;
    size_t stride = strip->stride;
    for (size_t y = 0; y < count; y += ROWS_AT_ONCE)
        for (size_t x = 0; x < strip->words; x += LANES)
            step_strip_column(circuit, &slots, rows + y * stride + x, stride,
                              MIN(count - y, (size_t)ROWS_AT_ONCE), load(strip->mask + x),
                              next + y * stride + x);
}
