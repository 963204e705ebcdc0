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
 *   bands_to_rows(bands, rows)  a band for each lane becomes four vectors, with a row of each
 *   rows_to_bands(rows, bands)  the reverse
 *   TERNARY(table, a, b, c)     if the CPU has a gate of three inputs
 *
 * and then lists step_squares, step_tiles, step_small_tiles and step_strip in its KernelLoops.
 */
#pragma once

#include "core/life/kernel/kernel_circuits.h"

/*
 * A lone square of four leaves is a folded column. A lane's low half is a row of the upper leaves,
 * its high half is that row of the lower ones, and the next lane holds the rows below those.
 */
enum { COLUMN = BIT_LEAF_SIDE / LANES }; /* In vectors. */

INLINE Row column_row(Vector cells)
{
    return (Row){cells << 1, cells, cells >> 1};
}

/* It sums down before it sums across, since that moves fewer vectors between lanes. */
INLINE RowSums column_sums(Row down)
{
    RowSum sum = row_sum(down);
    return (RowSums){{sum.ones + sum.ones, sum.twos + sum.twos},
                     sum,
                     {sum.ones >> 1, sum.twos >> 1},
                     side_sum(down),
                     down.self};
}

INLINE void step_column_by_count(CircuitKind kind, uint32_t terms, Vector *cells)
{
    Vector own = cells[0], end = own >> 32;
    Vector before = cells[COLUMN - 1] << 32;
    for (size_t start = 0; start < COLUMN; start += group_size(kind)) {
        RowSums group[GROUP];
        Vector next[GROUP];
        UNROLLED
        for (size_t i = 0; i < group_size(kind); i++) {
            Vector after = start + i + 1 < COLUMN ? cells[start + i + 1] : end;
            group[i] = column_sums((Row){lanes_before(before, own), own, lanes_after(own, after)});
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
                                   Vector *cells)
{
    Vector before = cells[COLUMN - 1] << 32;
    Vector end = cells[0] >> 32;
    unsigned used = diagram->inputs_used;
    size_t batch = MIN((size_t)COLUMN, (size_t)BATCH);
    for (size_t start = 0; start < COLUMN; start += batch) {
        UNROLLED_BY(2)
        for (size_t i = 0; i < batch; i++) {
            Vector own = cells[start + i];
            Vector after = start + i + 1 < COLUMN ? cells[start + i + 1] : end;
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

INLINE void advance_column(const Circuit *circuit, Vector *column, unsigned generations)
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

static Leaf step_leaves(const Circuit *circuit, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    enum { HALF = BIT_LEAF_SIDE / 2 };
    Vector cells[COLUMN];
    for (size_t i = 0; i < COLUMN; i++)
        cells[i] = load_leaf_rows(quadrants[NW]->rows + i * LANES) |
                   load_leaf_rows(quadrants[NE]->rows + i * LANES) << 16 |
                   load_leaf_rows(quadrants[SW]->rows + i * LANES) << 32 |
                   load_leaf_rows(quadrants[SE]->rows + i * LANES) << 48;
    advance_column(circuit, cells, generations);
    Leaf centre;
    for (size_t i = 0; i < COLUMN / 2; i++) {
        store_leaf_rows(centre.rows + i * LANES, cells[COLUMN / 2 + i] >> HALF);
        store_leaf_rows(centre.rows + HALF + i * LANES, cells[i] >> (32 + HALF));
    }
    return centre;
}

/*
 * Small tiles take each generation together, so that no tile waits for its own last one. That also
 * lets the rows above and below come straight from memory, by loads that are one row off. What such
 * a load finds outside the window, or a shift brings from the row beside, only reaches the margin.
 */
enum { SMALL_ROWS = 2 * LANES, SMALL_VECTORS = SMALL_WINDOW_SIDE / SMALL_ROWS };

INLINE Vector load_small_rows(const uint32_t *rows)
{
    Vector vector;
    memcpy(&vector, rows, sizeof vector);
    return vector;
}

INLINE Row small_rows_down(const uint32_t *rows)
{
    return (Row){load_small_rows(rows - 1), load_small_rows(rows), load_small_rows(rows + 1)};
}

INLINE void step_small_rows_by_count(CircuitKind kind, uint32_t terms, const uint32_t *rows,
                                     size_t count, Vector *next)
{
    UNROLLED
    for (size_t start = 0; start < count; start += group_size(kind)) {
        RowSums group[GROUP];
        UNROLLED
        for (size_t i = 0; i < group_size(kind); i++)
            group[i] = column_sums(small_rows_down(rows + (start + i) * SMALL_ROWS));
        next_by_count(kind, terms, group, next + start);
    }
}

INLINE void step_small_rows_by_diagram(CircuitKind kind, const Diagram *diagram, Slots *slots,
                                       const uint32_t *rows, size_t count, Vector *next)
{
    size_t batch = count > BATCH ? count / 2 : count;
    for (size_t start = 0; start < count; start += batch) {
        UNROLLED_BY(2)
        for (size_t i = 0; i < batch; i++) {
            Row down = small_rows_down(rows + (start + i) * SMALL_ROWS);
            set_inputs(kind, diagram->inputs_used, slots, i, column_row(down.west),
                       column_row(down.self), column_row(down.east));
        }
        run_diagram(diagram, slots, batch, next + start);
    }
}

/* One generation of at least `height` rows. */
INLINE void step_small_rows(CircuitKind kind, const Circuit *circuit, Slots *slots,
                            const uint32_t *rows, size_t height, Vector next[SMALL_VECTORS])
{
    size_t count = (height + SMALL_ROWS - 1) / SMALL_ROWS;
    if (kind == CIRCUIT_CONWAY || kind == CIRCUIT_TOTALISTIC)
        step_small_rows_by_count(kind, circuit->terms, rows, count, next);
    else
        step_small_rows_by_diagram(kind, &circuit->diagram, slots, rows, count, next);
}

/* Fills `count` rows of the first window, from row `y` of the middle one of three tiles. */
INLINE void gather_small_rows(SmallTileCells *const three[3], size_t y, size_t count,
                              uint32_t *restrict window, uint32_t *restrict differences)
{
    const uint32_t *west = three[0]->rows + y, *own = three[1]->rows + y,
                   *east = three[2]->rows + y;
    UNROLLED_BY(1)
    for (size_t i = 0; i < count; i++) {
        uint32_t row = west[i] >> SMALL_TILE_SIDE | own[i] | east[i] << SMALL_TILE_SIDE;
        differences[i] = row ^ window[i];
        window[i] = row;
    }
}

INLINE void gather_small_window(SmallTileCells *tile)
{
    enum { TOP = SMALL_TILE_MARGIN, BOTTOM = TOP + SMALL_TILE_SIDE };
    uint32_t *window = small_tile_window(tile, 0), *differences = tile->differences;
    gather_small_rows(tile->around, SMALL_TILE_SIDE - TOP, TOP, window, differences);
    gather_small_rows(tile->around + 3, 0, SMALL_TILE_SIDE, window + TOP, differences + TOP);
    gather_small_rows(tile->around + 6, 0, TOP, window + BOTTOM, differences + BOTTOM);
}

/* Replaces the window after this one, and adds what that changes to the differences. */
INLINE void advance_small_window(CircuitKind kind, const Circuit *circuit, Slots *slots,
                                 SmallTileCells *tile, size_t age)
{
    uint32_t *window = small_tile_window(tile, age), *differences = tile->differences;
    Vector next[SMALL_VECTORS];
    step_small_rows(kind, circuit, slots, window, SMALL_WINDOW_SIDE, next);
    UNROLLED_BY(16)
    for (size_t i = 0; i < SMALL_VECTORS; i++) {
        uint32_t *kept = window + SMALL_WINDOW_SIDE + i * SMALL_ROWS;
        Vector differ = load_small_rows(differences + i * SMALL_ROWS);
        differ |= next[i] ^ load_small_rows(kept);
        memcpy(differences + i * SMALL_ROWS, &differ, sizeof differ);
        memcpy(kept, &next[i], sizeof *next);
    }
}

INLINE void sum_up_news(SmallTileCells *tile)
{
    const uint32_t *rows = tile->differences + SMALL_TILE_MARGIN;
    uint32_t all = 0;
    UNROLLED_BY(1)
    for (size_t y = 0; y < SMALL_TILE_SIDE; y++)
        all |= rows[y];
    tile->news[0] = rows[0];
    tile->news[1] = all;
    tile->news[2] = rows[SMALL_TILE_SIDE - 1];
}

INLINE void finish_small_tile(CircuitKind kind, const Circuit *circuit, Slots *slots,
                              SmallTileCells *tile)
{
    const uint32_t *last = small_tile_window(tile, SMALL_TILE_MARGIN - 1) + SMALL_TILE_MARGIN;
    Vector next[SMALL_VECTORS], changed = {0};
    step_small_rows(kind, circuit, slots, last, SMALL_TILE_SIDE, next);
    UNROLLED_BY(16)
    for (size_t y = 0; y < SMALL_TILE_SIDE; y += SMALL_ROWS) {
        /* The tile may end within the widest vector. */
        size_t size = MIN((size_t)SMALL_ROWS, SMALL_TILE_SIDE - y) * sizeof *tile->rows;
        Vector rows = next[y / SMALL_ROWS] & SMALL_TILE_COLUMNS * UINT64_C(0x100000001), old = rows;
        memcpy(&old, tile->rows + y, size);
        memcpy(tile->rows + y, &rows, size);
        changed |= rows ^ old;
    }
    tile->has_changed = !is_clear(changed);
}

INLINE void count_small_tile(SmallTileCells *tile)
{
    uint32_t population = 0;
    UNROLLED_BY(16)
    for (size_t y = 0; y < SMALL_TILE_SIDE; y += 2) {
        uint64_t pair;
        memcpy(&pair, tile->rows + y, sizeof pair);
        population += (uint32_t)__builtin_popcountll(pair);
    }
    tile->population = population;
}

INLINE void step_small_tiles_by(CircuitKind kind, const Circuit *circuit, Slots *slots,
                                SmallTileCells *const *tiles, size_t count, SmallTileStage stage)
{
    if (stage == SMALL_TILES_BEGIN) {
        for (size_t i = 0; i < count; i++)
            gather_small_window(tiles[i]);
        UNROLLED_BY(1)
        for (size_t age = 0; age < SMALL_TILE_MARGIN - 1; age++)
            for (size_t i = 0; i < count; i++)
                advance_small_window(kind, circuit, slots, tiles[i], age);
        for (size_t i = 0; i < count; i++)
            sum_up_news(tiles[i]);
        return;
    }
    /* One tile is counted in plain registers while the vectors are busy with the next. */
    for (size_t i = 0; i <= count; i++) {
        if (i < count)
            finish_small_tile(kind, circuit, slots, tiles[i]);
        if (i > 0)
            count_small_tile(tiles[i - 1]);
    }
}

static void step_small_tiles(const Circuit *circuit, SmallTileCells *const *tiles, size_t count,
                             SmallTileStage stage)
{
    Slots slots;
    switch (circuit->kind) {
    case CIRCUIT_CONWAY:
        step_small_tiles_by(CIRCUIT_CONWAY, circuit, &slots, tiles, count, stage);
        break;
    case CIRCUIT_TOTALISTIC:
        step_small_tiles_by(CIRCUIT_TOTALISTIC, circuit, &slots, tiles, count, stage);
        break;
    case CIRCUIT_ISOTROPIC:
        step_small_tiles_by(CIRCUIT_ISOTROPIC, circuit, &slots, tiles, count, stage);
        break;
    case CIRCUIT_TABLE:
        step_small_tiles_by(CIRCUIT_TABLE, circuit, &slots, tiles, count, stage);
        break;
    }
}

/*
 * A walk goes down some rows, a vector's width at a time. In a strip the lanes lie side by side.
 * Otherwise each lane is a pattern of its own, and no bit moves from one to another.
 */
typedef enum { LANES_JOINED, LANES_APART } LaneLayout;

INLINE Row load_row(LaneLayout lanes, const uint64_t *words)
{
    Vector cells = load(words);
    if (lanes == LANES_APART)
        return (Row){cells + cells, cells, cells >> 1};
    return (Row){(cells + cells) | load(words - 1) >> 63, cells,
                 cells >> 1 | load(words + 1) << 63};
}

/* Each row is read before the one above is written, so lanes that are apart can go in place. */
typedef struct {
    LaneLayout lanes;
    const uint64_t *from;
    uint64_t *to;
    size_t stride, count;
    Vector mask;
} Walk;

INLINE void walk_by_count(CircuitKind kind, uint32_t terms, Walk walk)
{
    /* With so many rows in a turn of the loop, the sums need not move from register to register. */
    const size_t turn = kind == CIRCUIT_CONWAY && walk.lanes == LANES_JOINED ? 4 : GROUP;
    Row row = load_row(walk.lanes, walk.from);
    RowSum above = row_sum(load_row(walk.lanes, walk.from - walk.stride));
    RowSum own = row_sum(row), sides = side_sum(row);
    Vector self = row.self;
    for (size_t y = 0; y < walk.count; y += turn) {
        UNROLLED
        for (size_t done = 0; done < turn; done += GROUP) {
            RowSums group[GROUP];
            Vector cells[GROUP];
            UNROLLED
            for (size_t i = 0; i < GROUP; i++) {
                walk.from += walk.stride;
                row = load_row(walk.lanes, walk.from);
                group[i] = (RowSums){above, own, row_sum(row), sides, self};
                above = own;
                own = group[i].below;
                sides = side_sum(row);
                self = row.self;
            }
            next_two_rows(kind, terms, group, cells);
            UNROLLED
            for (size_t i = 0; i < GROUP; i++, walk.to += walk.stride)
                store(walk.to, cells[i] & walk.mask);
        }
    }
}

INLINE void walk_by_diagram(CircuitKind kind, const Diagram *diagram, Slots *slots, Walk walk)
{
    unsigned used = diagram->inputs_used;
    Row above = load_row(walk.lanes, walk.from - walk.stride),
        own = load_row(walk.lanes, walk.from);
    for (size_t y = 0; y < walk.count; y += BATCH) {
        UNROLLED_BY(2)
        for (size_t i = 0; i < BATCH; i++) {
            Row below = load_row(walk.lanes, walk.from + (y + i + 1) * walk.stride);
            set_inputs(kind, used, slots, i, above, own, below);
            above = own;
            own = below;
        }
        Vector batch[BATCH];
        run_diagram(diagram, slots, BATCH, batch);
        UNROLLED
        for (size_t i = 0; i < BATCH; i++)
            store(walk.to + (y + i) * walk.stride, batch[i] & walk.mask);
    }
}

/* One generation. It may run on for up to BATCH rows. */
INLINE void walk_rows(const Circuit *circuit, Slots *slots, Walk walk)
{
    switch (circuit->kind) {
    case CIRCUIT_CONWAY:
        /* Its circuit is so short that one more gate shows. */
        if (is_clear(~walk.mask)) {
            walk.mask = broadcast(UINT64_MAX);
            walk_by_count(CIRCUIT_CONWAY, 0, walk);
        } else {
            walk_by_count(CIRCUIT_CONWAY, 0, walk);
        }
        break;
    case CIRCUIT_TOTALISTIC:
        walk_by_count(CIRCUIT_TOTALISTIC, circuit->terms, walk);
        break;
    case CIRCUIT_ISOTROPIC:
        walk_by_diagram(CIRCUIT_ISOTROPIC, &circuit->diagram, slots, walk);
        break;
    case CIRCUIT_TABLE:
        walk_by_diagram(CIRCUIT_TABLE, &circuit->diagram, slots, walk);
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
            walk_rows(circuit, &slots,
                      (Walk){LANES_JOINED, rows + y * stride + x, next + y * stride + x, stride,
                             MIN(count - y, (size_t)ROWS_AT_ONCE), load(strip->mask + x)});
}

/*
 * Advances the rows from `top` up to `bottom`, whose count is even, and may write over those around
 * them. Those are a margin that wears away, so the later generations need less of it.
 */
static void advance_lanes(const Circuit *circuit, const Vector *from, Vector *to, size_t top,
                          size_t bottom, unsigned generations)
{
    Slots slots;
    for (size_t later = generations; later--; from = to)
        walk_rows(circuit, &slots,
                  (Walk){LANES_APART, (const uint64_t *)(from + top - later),
                         (uint64_t *)(to + top - later), LANES, bottom - top + 2 * later,
                         broadcast(UINT64_MAX)});
}

/*
 * Squares of four leaves go through the kernel in groups, with one in each half of each lane. The
 * noise that crosses between the halves stays in the margins, which wear away.
 */
enum { SQUARES_AT_ONCE = 2 * LANES, SQUARE_SIDE = 2 * BIT_LEAF_SIDE, LEAF_WORDS = 4 };
#define LOW_QUARTERS UINT64_C(0x0000FFFF0000FFFF)

/* Trades the bits of `low` under the mask for those of `high` that lie `shift` above them. */
INLINE void trade_bits(Vector *high, Vector *low, unsigned shift, uint64_t mask)
{
    Vector differences = (*high >> shift ^ *low) & mask;
    *low ^= differences;
    *high ^= differences << shift;
}

/* The rows of each square's two leaves from `west`. A word of a leaf holds four of its rows. */
INLINE void load_leaf_pairs(const LeafSquare *squares, size_t count, unsigned west, Vector *rows)
{
    Vector words[4][LEAF_WORDS]; /* Of each quarter of the lanes. */
    UNROLLED
    for (size_t quarter = 0; quarter < 4; quarter++) {
        Band leaves[LANES];
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++) {
            const LeafSquare *square = &squares[MIN(quarter / 2 * LANES + lane, count - 1)];
            Band leaf;
            memcpy(&leaf, square->quadrants[west + quarter % 2], sizeof leaf);
            leaves[lane] = leaf;
        }
        bands_to_rows(leaves, words[quarter]);
    }
    UNROLLED
    for (size_t word = 0; word < LEAF_WORDS; word++, rows += 4) {
        Vector a = words[0][word], b = words[1][word], c = words[2][word], d = words[3][word];
        trade_bits(&a, &b, 16, LOW_QUARTERS);
        trade_bits(&c, &d, 16, LOW_QUARTERS);
        trade_bits(&a, &c, 32, UINT32_MAX);
        trade_bits(&b, &d, 32, UINT32_MAX);
        rows[0] = a;
        rows[1] = b;
        rows[2] = c;
        rows[3] = d;
    }
}

/* The middle columns of two rows, as a leaf packs them. */
INLINE Vector pack_two_rows(const Vector *rows)
{
    return (rows[0] >> BIT_LEAF_SIDE / 2 & LOW_QUARTERS) |
           (rows[1] << BIT_LEAF_SIDE / 2 & ~LOW_QUARTERS);
}

INLINE void store_centres(const Vector *rows, size_t count, Leaf *centres)
{
    Vector words[2][LEAF_WORDS]; /* Of each half of the lanes. */
    UNROLLED
    for (size_t word = 0; word < LEAF_WORDS; word++, rows += 4) {
        words[0][word] = pack_two_rows(rows);
        words[1][word] = pack_two_rows(rows + 2);
        trade_bits(&words[0][word], &words[1][word], 32, UINT32_MAX);
    }
    Band leaves[SQUARES_AT_ONCE];
    rows_to_bands(words[0], leaves);
    rows_to_bands(words[1], leaves + LANES);
    UNROLLED_BY(16)
    for (size_t i = SQUARES_AT_ONCE; i--;)
        memcpy(&centres[MIN(i, count - 1)], &leaves[i], sizeof *centres);
}

static void step_squares(const Circuit *circuit, const LeafSquare *squares, size_t count,
                         unsigned generations, Leaf *centres)
{
    enum { TOP = BIT_LEAF_SIDE / 2, BOTTOM = TOP + BIT_LEAF_SIDE };
    Vector rows[SQUARE_SIDE + BATCH];
    UNROLLED
    for (size_t y = 0; y < BATCH; y++)
        rows[SQUARE_SIDE + y] = broadcast(0);
    /* A group that is less than half full would be slower than its squares one by one. */
    size_t done = 0;
    for (; done + SQUARES_AT_ONCE / 2 <= count; done += SQUARES_AT_ONCE) {
        size_t size = MIN(count - done, (size_t)SQUARES_AT_ONCE);
        load_leaf_pairs(squares + done, size, NW, rows);
        load_leaf_pairs(squares + done, size, SW, rows + BIT_LEAF_SIDE);
        advance_lanes(circuit, rows, rows, TOP, BOTTOM, generations);
        store_centres(rows + TOP, size, centres + done);
    }
    for (; done < count; done++)
        centres[done] = step_leaves(circuit, squares[done].quadrants, generations);
}

/*
 * Tiles go through the kernel in groups, one in each lane. A lane holds a window: the bands of its
 * tile that may change, with a margin on every side. The windows of a group are equally high.
 */
enum { WINDOW_ROWS_MAX = TILE_HEIGHT + 2 * TILE_MARGIN };

typedef struct {
    unsigned now;
    Tile *tiles[LANES];  /* A lane that has no tile of its own repeats the last. */
    size_t bands;        /* Between the margins. */
    size_t first[LANES]; /* The first of those in each tile. */
    Vector old[WINDOW_ROWS_MAX + BATCH], new[WINDOW_ROWS_MAX + BATCH];
} TileGroup;

/* A band of the middle one of three tiles, with its margins filled from either side. */
INLINE void load_band(Tile *const three[3], unsigned now, size_t band, Band *to)
{
    *to = three[0]->cells[now].bands[band] >> TILE_WIDTH | three[1]->cells[now].bands[band] |
          three[2]->cells[now].bands[band] << TILE_WIDTH;
}

/* One band of each window, counted from the top margin. It may lie in a tile above or below. */
INLINE void load_margin(TileGroup *group, size_t index)
{
    Band bands[LANES];
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t band = TILE_BANDS - 1 + group->first[lane] + index;
        load_band(group->tiles[lane]->around + band / TILE_BANDS * 3, group->now, band % TILE_BANDS,
                  &bands[lane]);
    }
    bands_to_rows(bands, group->old + index * TILE_MARGIN);
}

INLINE void load_windows(TileGroup *group)
{
    size_t count = group->bands;
    load_margin(group, 0);
    load_margin(group, count + 1);
    for (size_t i = 0; i < count; i++) {
        Band bands[LANES];
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++)
            load_band(group->tiles[lane]->around + 3, group->now, group->first[lane] + i,
                      &bands[lane]);
        bands_to_rows(bands, group->old + (1 + i) * TILE_MARGIN);
    }
    /* A walk may read on past the last row. */
    size_t height = (count + 2) * TILE_MARGIN;
    UNROLLED
    for (size_t y = 0; y < BATCH; y++)
        group->old[height + y] = group->new[height - 1 + y] = broadcast(0);
}

static void advance_between_walls(const Circuit *circuit, TileGroup *group, Box walls,
                                  unsigned generations)
{
    size_t height = (group->bands + 2) * TILE_MARGIN;
    uint64_t columns[LANES] = {0}, top[LANES] = {0}, bottom[LANES] = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        Point corner = group->tiles[lane]->corner;
        Box window = box_of((Rect){corner.x - TILE_MARGIN,
                                   corner.y + ((int64_t)group->first[lane] - 1) * TILE_MARGIN, 64,
                                   (int64_t)height});
        Box room = box_intersection(window, walls);
        if (box_is_empty(room))
            continue;
        columns[lane] =
            UINT64_MAX << (room.left - window.left) & UINT64_MAX >> (window.right - room.right);
        top[lane] = (uint64_t)(room.top - window.top);
        bottom[lane] = (uint64_t)(room.bottom - window.top);
    }
    const Vector *from = group->old;
    for (size_t later = generations; later--; from = group->new) {
        size_t first = TILE_MARGIN - later, end = height - first;
        advance_lanes(circuit, from, group->new, first, end, 1);
        for (size_t y = first; y < end; y++) {
            Vector is_outside = ((y - load(top)) | (load(bottom) - y)) >> 63;
            group->new[y] &= load(columns) & (is_outside - 1);
        }
    }
}

/* Appends a bit to each lane, which is set if that lane has a change. Its top bit is clear. */
INLINE Vector note_change(Vector bits, Vector changed)
{
    return (bits + bits) | -changed >> 63;
}

INLINE void store_windows(TileGroup *group)
{
    const uint64_t west_columns = TILE_COLUMNS & ~(TILE_COLUMNS << TILE_MARGIN);
    const uint64_t east_columns = TILE_COLUMNS & ~(TILE_COLUMNS >> TILE_MARGIN);
    Band *next[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        next[lane] = group->tiles[lane]->cells[!group->now].bands + group->first[lane];
    Vector west = {0}, any = {0}, east = {0};
    for (size_t i = group->bands; i--;) {
        Vector rows[TILE_MARGIN], changed = {0};
        UNROLLED
        for (size_t y = 0; y < TILE_MARGIN; y++) {
            rows[y] = group->new[(1 + i) * TILE_MARGIN + y];
            changed |= rows[y] ^ group->old[(1 + i) * TILE_MARGIN + y];
        }
        west = note_change(west, changed & west_columns);
        any = note_change(any, changed & TILE_COLUMNS);
        east = note_change(east, changed & east_columns);
        Band bands[LANES];
        rows_to_bands(rows, bands);
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++)
            next[lane][i] = bands[lane] & TILE_COLUMNS;
    }
    uint64_t changes[LANES];
    store(changes, west << 16 * CHANGE_WEST | any << 16 * CHANGE_ANY | east << 16 * CHANGE_EAST);
    for (size_t lane = 0; lane < LANES; lane++)
        group->tiles[lane]->change = (TileChange)(changes[lane] << group->first[lane]);
}

static void step_tiles(const Circuit *circuit, TileBatch batch)
{
    for (size_t done = 0; done < batch.count; done += LANES) {
        TileGroup group;
        group.now = batch.now;
        group.bands = 0;
        for (size_t lane = 0; lane < LANES; lane++) {
            const Tile *tile = group.tiles[lane] = batch.tiles[MIN(done + lane, batch.count - 1)];
            group.first[lane] = (size_t)__builtin_ctz(tile->due[batch.now]);
            group.bands = MAX(group.bands, band_span(tile->due[batch.now]));
        }
        for (size_t lane = 0; lane < LANES; lane++)
            group.first[lane] = MIN(group.first[lane], TILE_BANDS - group.bands);
        load_windows(&group);
        if (batch.walls)
            advance_between_walls(circuit, &group, *batch.walls, batch.generations);
        else
            advance_lanes(circuit, group.old, group.new, TILE_MARGIN,
                          (group.bands + 1) * TILE_MARGIN, batch.generations);
        store_windows(&group);
    }
}
