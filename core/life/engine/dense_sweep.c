#include "core/life/engine/dense_sweep.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Rows are cut at byte boundaries.");

/* The cells of a strip's row, on each side of those that it owns. */
typedef uint32_t Margin;

enum {
    MARGIN_CELLS = 8 * sizeof(Margin),
    STRIP_CELLS = 8 * sizeof(StripRow),
    OWN_BYTES = sizeof(StripRow) - 2 * sizeof(Margin),
    OWN_CELLS = 8 * OWN_BYTES,
    BAND_ROWS_MIN = 64,
    BAND_DEPTHS = 16, /* A band is this many times as high as a margin, which wastes little. */
    BLOCK_ROWS_MAX = (BAND_DEPTHS + 2) * PASS_DEPTH_MAX,
    ROW_COPY_COST = 10,
};

_Static_assert((int)PASS_DEPTH_MAX <= MARGIN_CELLS, "A margin must outlast a pass.");

/* Rows from `top` up to `bottom`. On a torus they may lie off the board. */
typedef struct {
    ptrdiff_t top, bottom;
} Span;

struct Sweep {
    const Pass *pass;
    Span rows, band;
    size_t x;     /* The first cell of the next block. */
    BitGrid kept; /* Old rows: the pass's depth above the band, then as many below the sweep. */
    Margin west[BLOCK_ROWS_MAX];    /* For each row of the block, the old cells before x. */
    Margin wrapped[BLOCK_ROWS_MAX]; /* And those that follow the board's last column. */
    StripRow *buffers[2];
    StripRow storage[];
};

static ptrdiff_t band_rows_max(const Pass *pass)
{
    return MAX(BAND_DEPTHS * (ptrdiff_t)pass->depth, BAND_ROWS_MIN);
}

Status sweep_create(Job *job, const Pass *pass, Sweep **sweep)
{
    size_t band_rows = MIN(pass->board->height, (size_t)band_rows_max(pass));
    size_t rows = STRIP_ROWS_BEFORE + band_rows + 2 * (size_t)pass->depth + STRIP_ROWS_AFTER;
    Sweep *made = job_alloc_zeroed(job, 1, sizeof *made + 2 * rows * sizeof(StripRow));
    if (!made)
        return STATUS_NO_MEMORY;
    made->pass = pass;
    made->buffers[0] = made->storage + STRIP_ROWS_BEFORE;
    made->buffers[1] = made->buffers[0] + rows;
    Status status = bitgrid_init(job, &made->kept, pass->board->width, 2 * (size_t)pass->depth);
    if (status == STATUS_OK)
        *sweep = made;
    else
        job_free(job, made);
    return status;
}

void sweep_free(Job *job, Sweep *sweep)
{
    if (sweep)
        bitgrid_free(job, &sweep->kept);
    job_free(job, sweep);
}

/* The rows within reach of a span, short of a bounded board's edges. */
static Span widen(const Pass *pass, Span span, ptrdiff_t reach)
{
    Span wide = {span.top - reach, span.bottom + reach};
    if (pass->wraps)
        return wide;
    return (Span){MAX(wide.top, 0), MIN(wide.bottom, (ptrdiff_t)pass->board->height)};
}

/* Where a row's old cells are, from the next block eastward. */
static uint64_t *old_row(const Sweep *sweep, ptrdiff_t y)
{
    ptrdiff_t depth = sweep->pass->depth;
    if (y < sweep->band.top)
        return bitgrid_row(&sweep->kept, depth + y - sweep->band.top);
    if (y >= sweep->rows.bottom)
        return bitgrid_row(&sweep->kept, depth + y - sweep->rows.bottom);
    return bitgrid_row(sweep->pass->board, y);
}

/* Moves to the band that starts here. The rows that are left are shared evenly. */
static void enter_band(Sweep *sweep, ptrdiff_t top)
{
    ptrdiff_t left = sweep->rows.bottom - top, most = band_rows_max(sweep->pass);
    ptrdiff_t bands = (left + most - 1) / most;
    sweep->band = (Span){top, top + left / bands};
    sweep->x = 0;
}

static Status keep_rows(Job *job, Sweep *sweep, Span span)
{
    enum { WORDS_A_POLL = 1 << 15 };
    const BitGrid *board = sweep->pass->board;
    ptrdiff_t height = (ptrdiff_t)board->height;
    for (ptrdiff_t y = span.top; y < span.bottom; y++) {
        const uint64_t *row = bitgrid_row(board, (y % height + height) % height);
        for (size_t done = 0; done < board->stride; done += WORDS_A_POLL) {
            size_t count = MIN(board->stride - done, (size_t)WORDS_A_POLL);
            memcpy(old_row(sweep, y) + done, row + done, count * sizeof *row);
            TRY(job_poll(job, count));
        }
    }
    return STATUS_OK;
}

Status sweep_start(Job *job, Sweep *sweep, size_t top, size_t bottom)
{
    sweep->rows = (Span){(ptrdiff_t)top, (ptrdiff_t)bottom};
    enter_band(sweep, sweep->rows.top);
    Span reach = widen(sweep->pass, sweep->rows, sweep->pass->depth);
    TRY(keep_rows(job, sweep, (Span){reach.top, sweep->rows.top}));
    return keep_rows(job, sweep, (Span){sweep->rows.bottom, reach.bottom});
}

/* The first and last cells of a torus's row, repeated if the row is shorter than a margin. */
static void read_ends(const uint64_t *row, size_t width, Margin *first, Margin *last)
{
    if (width >= MARGIN_CELLS) {
        size_t x = width - MARGIN_CELLS;
        uint64_t bytes = 0;
        memcpy(&bytes, (const char *)row + x / 8, sizeof(Margin));
        bytes |= (uint64_t)((const uint8_t *)row)[(width - 1) / 8] << MARGIN_CELLS;
        *first = (Margin)row[0];
        *last = (Margin)(bytes >> x % 8);
        return;
    }
    *first = (Margin)row[0];
    *last = (Margin)row[0] << (MARGIN_CELLS - width);
    for (size_t filled = width; filled < MARGIN_CELLS; filled *= 2) {
        *first |= *first << filled;
        *last |= *last >> filled;
    }
}

static void add_cells(StripRow *row, size_t x, uint64_t cells)
{
    row->words[x / 64] |= cells << x % 64;
    if (x % 64 && x / 64 + 1 < STRIP_WORDS)
        row->words[x / 64 + 1] |= cells >> (64 - x % 64);
}

/* Where the board's last column ends, in a row of the next block. */
static size_t east_edge(const Sweep *sweep)
{
    return MARGIN_CELLS + sweep->pass->board->width - sweep->x;
}

/* Copies up to `most` bytes of a row. The common case has a constant size, and so needs no call. */
static inline void copy_bytes(void *to, const void *from, size_t available, size_t most)
{
    if (available >= most)
        memcpy(to, from, most);
    else
        memcpy(to, from, available);
}

static void load_block(Sweep *sweep, Span block)
{
    const Pass *pass = sweep->pass;
    size_t start = sweep->x / 8, available = pass->board->stride * sizeof(uint64_t) - start;
    size_t edge = east_edge(sweep), count = (size_t)(block.bottom - block.top);
    for (size_t i = 0; i < count; i++) {
        const uint64_t *row = old_row(sweep, block.top + (ptrdiff_t)i);
        if (start == 0) {
            sweep->west[i] = 0;
            if (pass->wraps)
                read_ends(row, pass->board->width, &sweep->wrapped[i], &sweep->west[i]);
        }
        StripRow *to = &sweep->buffers[0][i];
        *to = (StripRow){{sweep->west[i]}};
        copy_bytes((char *)to + sizeof(Margin), (const char *)row + start, available,
                   OWN_BYTES + sizeof(Margin));
        if (available > OWN_BYTES)
            memcpy(&sweep->west[i], (const char *)row + start + OWN_BYTES - sizeof(Margin),
                   sizeof(Margin));
    }
    for (size_t i = 0; pass->wraps && edge < STRIP_CELLS && i < count; i++)
        add_cells(&sweep->buffers[0][i], edge, sweep->wrapped[i]);
}

static void store_rows(const Sweep *sweep, const StripRow *rows, size_t count, BitGrid *to,
                       size_t y)
{
    size_t start = sweep->x / 8, stride = to->stride, available = stride * sizeof(uint64_t) - start;
    uint64_t last_word_cells = UINT64_MAX >> (64 * stride - to->width);
    uint64_t *row = bitgrid_row(to, y);
    for (size_t i = 0; i < count; i++, row += stride) {
        copy_bytes((char *)row + start, (const char *)&rows[i] + sizeof(Margin), available,
                   OWN_BYTES);
        if (available <= OWN_BYTES)
            row[stride - 1] &= last_word_cells;
    }
}

/* The cells of the next block that may live. */
static StripRow block_mask(const Sweep *sweep)
{
    bool wraps = sweep->pass->wraps;
    size_t first = wraps || sweep->x ? 0 : MARGIN_CELLS;
    size_t end = MIN(east_edge(sweep) + (wraps ? MARGIN_CELLS : 0), (size_t)STRIP_CELLS);
    StripRow mask = {0};
    bitgrid_set_run(&(BitGrid){mask.words, STRIP_CELLS, 1, STRIP_WORDS}, first, 0, end - first);
    return mask;
}

static bool rows_are_empty(const StripRow *rows, size_t count)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < count && !cells; i++)
        for (size_t x = 0; x < STRIP_WORDS; x++)
            cells |= rows[i].words[x];
    return !cells;
}

/* Returns the work done. */
static uint64_t advance_block(Sweep *sweep)
{
    const Pass *pass = sweep->pass;
    Span band = sweep->band, block = widen(pass, band, pass->depth);
    size_t count = (size_t)(block.bottom - block.top);
    StripRow *now = sweep->buffers[0], *next = sweep->buffers[1];
    load_block(sweep, block);
    if (band.bottom < sweep->rows.bottom)
        store_rows(sweep, now + (band.bottom - pass->depth - block.top), pass->depth, &sweep->kept,
                   0);
    if (!pass->kernel->has_b0 && rows_are_empty(now, count))
        return count * ROW_COPY_COST;

    StripRow mask = block_mask(sweep);
    for (unsigned left = pass->depth; left--;) {
        Span needed = widen(pass, band, left);
        ptrdiff_t skipped = needed.top - block.top;
        /* Dead cells lie below a bounded board. The rows before a buffer are always clear. */
        now[count] = (StripRow){0};
        kernel_step_strip(pass->kernel, now + skipped, needed.bottom - needed.top, &mask,
                          next + skipped);
        StripRow *spent = now;
        now = next;
        next = spent;
    }
    store_rows(sweep, now + (band.top - block.top), band.bottom - band.top, pass->board, band.top);
    return count *
           (2 * ROW_COPY_COST + pass->depth * pass->kernel->cost * STRIP_CELLS / KERNEL_COST_CELLS);
}

uint64_t sweep_run(Sweep *sweep, uint64_t work_limit)
{
    uint64_t work = 0;
    while (work < work_limit && !sweep_is_done(sweep)) {
        work += advance_block(sweep);
        sweep->x += OWN_CELLS;
        if (sweep->x >= sweep->pass->board->width && sweep->band.bottom < sweep->rows.bottom)
            enter_band(sweep, sweep->band.bottom);
    }
    return work;
}

bool sweep_is_done(const Sweep *sweep)
{
    return sweep->x >= sweep->pass->board->width;
}
