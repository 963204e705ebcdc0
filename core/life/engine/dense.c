/*
 * The dense engine advances a board in passes of several generations. In a pass, each thread takes
 * some rows through all of those generations, in place. That is called a sweep.
 *
 * A sweep cuts its rows into bands, and each band into strips of about 2,000 cells. One such block
 * at a time is copied out with a margin on every side, advanced while it sits in the cache, and
 * copied back. The margin wears away by a cell a generation, which bounds the depth of a pass. A
 * bounded board that is one strip wide needs none at its sides.
 *
 * A block's margins must be old cells, yet the blocks above it and to its west are already new. So
 * the sweep keeps the old rows above its band and the old columns west of its strip. It also keeps
 * the rows just outside it, which lets other sweeps work on the same board at the same time.
 */
#include "core/life/engine/dense.h"

#include "core/life/cells/cells.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Rows are cut at byte boundaries.");

/* The extra cells at one end of a strip's row, which are copied from the strip beside it. */
typedef uint32_t Margin;

enum {
    PASS_DEPTH_MAX = 16,
    MARGIN_CELLS = 8 * sizeof(Margin),
    STRIP_WORDS_MAX = 32,
    LONE_STRIP_WORDS_MAX = 47, /* A board that is little wider than a strip is not cut. */
    BAND_ROWS_MIN = 64,
    BAND_DEPTHS = 16, /* A band is this many margins high, so that margins add little work. */
    BLOCK_ROWS_MAX = (BAND_DEPTHS + 2) * PASS_DEPTH_MAX,
    ROW_COPY_COST = 6,
    WORDS_PER_COPY_COST = 2,
};

_Static_assert((int)PASS_DEPTH_MAX <= MARGIN_CELLS, "A margin must outlast a pass.");

/* What all sweeps of a board share. */
typedef struct {
    const Kernel *kernel;
    BitGrid *board; /* Neither side is 0. */
    bool wraps;
    unsigned depth; /* Generations in this pass. It may fall once sweeps exist, but not rise. */
} BoardPass;

/* Rows from `top` up to `bottom`. On a torus they may lie off the board. */
typedef struct {
    ptrdiff_t top, bottom;
} RowSpan;

typedef struct {
    const BoardPass *pass;
    RowSpan rows, band;
    size_t x;     /* The first cell of the next block. */
    BitGrid kept; /* Old rows: the pass's depth above the band, then as many below the sweep. */
    Margin west[BLOCK_ROWS_MAX];    /* For each row of the block, the old cells before x. */
    Margin wrapped[BLOCK_ROWS_MAX]; /* And those that follow the board's last column. */
    size_t words, stride; /* Of a strip's row. The words between those two counts stay dead. */
    size_t margin_bytes, own_bytes;
    uint64_t *buffers[2];
    _Alignas(JOB_ALIGNMENT) uint64_t storage[]; /* The buffers, then the kept rows. */
} Sweep;

static ptrdiff_t band_rows_max(const BoardPass *pass)
{
    return MAX(BAND_DEPTHS * (ptrdiff_t)pass->depth, BAND_ROWS_MIN);
}

static Status sweep_create(Job *job, const BoardPass *pass, Sweep **sweep)
{
    size_t words = pass->board->stride + pass->wraps;
    bool is_cut = words > LONE_STRIP_WORDS_MAX;
    words = is_cut ? STRIP_WORDS_MAX : words;
    size_t stride = (words / STRIP_UNIT + 1) * STRIP_UNIT;
    size_t band_rows = MIN(pass->board->height, (size_t)band_rows_max(pass));
    size_t rows = STRIP_ROWS_BEFORE + band_rows + 2 * (size_t)pass->depth + STRIP_ROWS_AFTER;
    BitGrid kept = {NULL, pass->board->width, 2 * (size_t)pass->depth, pass->board->stride};
    size_t all_words = 2 * rows * stride + kept.height * kept.stride;
    Sweep *made = *sweep = job_alloc(job, 1, sizeof *made + all_words * sizeof(uint64_t));
    if (!made)
        return STATUS_NO_MEMORY;
    memset(made->storage, 0, 2 * rows * stride * sizeof(uint64_t));
    made->pass = pass;
    made->words = words;
    made->stride = stride;
    made->margin_bytes = is_cut || pass->wraps ? sizeof(Margin) : 0;
    made->own_bytes = words * sizeof(uint64_t) - 2 * made->margin_bytes;
    made->buffers[0] = made->storage + STRIP_ROWS_BEFORE * stride;
    made->buffers[1] = made->buffers[0] + rows * stride;
    made->kept = kept;
    made->kept.words = made->storage + 2 * rows * stride;
    return STATUS_OK;
}

/* The rows within reach of a span, short of a bounded board's edges. */
static RowSpan widen(const BoardPass *pass, RowSpan span, ptrdiff_t reach)
{
    RowSpan wide = {span.top - reach, span.bottom + reach};
    if (pass->wraps)
        return wide;
    return (RowSpan){MAX(wide.top, 0), MIN(wide.bottom, (ptrdiff_t)pass->board->height)};
}

/* Finds a row whose cells, from the next block eastward, are still those of the pass's start. */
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
    sweep->band = (RowSpan){top, top + left / bands};
    sweep->x = 0;
}

/* Copies up to `most` bytes of a row. A narrow board's rows are copied without a call. */
static inline void copy_bytes(void *to, const void *from, size_t available, size_t most)
{
    enum { WORD = sizeof(uint64_t), TWO_WORDS = 2 * WORD };
    size_t size = MIN(available, most);
    if (size == WORD) {
        memcpy(to, from, WORD);
    } else if (size >= TWO_WORDS && size <= 2 * TWO_WORDS) {
        memcpy(to, from, TWO_WORDS);
        memcpy((char *)to + size - TWO_WORDS, (const char *)from + size - TWO_WORDS, TWO_WORDS);
    } else {
        memcpy(to, from, size);
    }
}

static Status keep_rows(Job *job, Sweep *sweep, RowSpan span)
{
    enum { WORDS_PER_POLL = 1 << 15 };
    const BitGrid *board = sweep->pass->board;
    ptrdiff_t height = (ptrdiff_t)board->height;
    for (ptrdiff_t y = span.top; y < span.bottom; y++) {
        const uint64_t *row = bitgrid_row(board, floor_mod(y, height));
        for (size_t done = 0; done < board->stride; done += WORDS_PER_POLL) {
            size_t count = MIN(board->stride - done, (size_t)WORDS_PER_POLL);
            memcpy(old_row(sweep, y) + done, row + done, count * sizeof *row);
            TRY(job_poll(job, count));
        }
    }
    return STATUS_OK;
}

/* Takes on the rows from `top` up to `bottom`. All of a pass's sweeps start before any runs. */
static Status sweep_start(Job *job, Sweep *sweep, size_t top, size_t bottom)
{
    sweep->rows = (RowSpan){(ptrdiff_t)top, (ptrdiff_t)bottom};
    enter_band(sweep, sweep->rows.top);
    RowSpan reach = widen(sweep->pass, sweep->rows, sweep->pass->depth);
    TRY(keep_rows(job, sweep, (RowSpan){reach.top, sweep->rows.top}));
    return keep_rows(job, sweep, (RowSpan){sweep->rows.bottom, reach.bottom});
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

/* Where the board's last column ends, in a row of the next block. */
static size_t east_edge(const Sweep *sweep)
{
    return 8 * sweep->margin_bytes + sweep->pass->board->width - sweep->x;
}

/* Puts the cells of a torus that follow its last column, and clears the rest of their words. */
static void end_row(uint64_t *row, size_t edge, Margin wrapped)
{
    row[edge / 64] = (row[edge / 64] & ~(UINT64_MAX << edge % 64)) | (uint64_t)wrapped << edge % 64;
    if (edge % 64 > MARGIN_CELLS)
        row[edge / 64 + 1] = wrapped >> (64 - edge % 64);
}

static void load_block(Sweep *sweep, RowSpan block)
{
    const BoardPass *pass = sweep->pass;
    size_t start = sweep->x / 8, available = pass->board->stride * sizeof(uint64_t) - start;
    size_t edge = east_edge(sweep), count = (size_t)(block.bottom - block.top);
    size_t margin = sweep->margin_bytes, own = sweep->own_bytes;
    uint64_t *to = sweep->buffers[0];
    for (size_t i = 0; i < count; i++, to += sweep->stride) {
        const uint64_t *row = old_row(sweep, block.top + (ptrdiff_t)i);
        copy_bytes((char *)to + margin, (const char *)row + start, available, own + margin);
        if (!margin)
            continue;
        if (start == 0) {
            sweep->west[i] = sweep->wrapped[i] = 0;
            if (pass->wraps)
                read_ends(row, pass->board->width, &sweep->wrapped[i], &sweep->west[i]);
        }
        memcpy(to, &sweep->west[i], sizeof(Margin));
        if (available > own)
            memcpy(&sweep->west[i], (const char *)row + start + own - margin, sizeof(Margin));
        if (edge < 64 * sweep->words)
            end_row(to, edge, sweep->wrapped[i]);
    }
}

static void store_rows(const Sweep *sweep, const uint64_t *rows, size_t count, BitGrid *to,
                       size_t y)
{
    size_t start = sweep->x / 8, stride = to->stride, available = stride * sizeof(uint64_t) - start;
    uint64_t last_word_cells = UINT64_MAX >> (64 * stride - to->width);
    uint64_t *row = bitgrid_row(to, y);
    for (size_t i = 0; i < count; i++, row += stride, rows += sweep->stride) {
        copy_bytes((char *)row + start, (const char *)rows + sweep->margin_bytes, available,
                   sweep->own_bytes);
        if (available <= sweep->own_bytes)
            row[stride - 1] &= last_word_cells;
    }
}

/* The shape of the next block. It fills in `mask`, which starts zeroed. One dead cell past the last
 * is advanced too. */
static Strip block_strip(const Sweep *sweep, uint64_t *mask)
{
    bool wraps = sweep->pass->wraps;
    size_t first = wraps || sweep->x ? 0 : 8 * sweep->margin_bytes;
    size_t end = MIN(east_edge(sweep) + (wraps ? MARGIN_CELLS : 0), 64 * sweep->words);
    bitgrid_set_run(&(BitGrid){mask, end, 1, sweep->stride}, first, 0, end - first);
    return (Strip){sweep->stride, MIN(end / 64 + 1, sweep->words), mask};
}

static bool rows_are_empty(const Strip *strip, const uint64_t *rows, size_t count)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < count && !cells; i++)
        for (size_t x = 0; x < strip->words; x++)
            cells |= rows[i * strip->stride + x] & strip->mask[x];
    return !cells;
}

/* Returns the work done. */
static uint64_t advance_block(Sweep *sweep)
{
    const BoardPass *pass = sweep->pass;
    RowSpan band = sweep->band, block = widen(pass, band, pass->depth);
    size_t count = (size_t)(block.bottom - block.top), stride = sweep->stride;
    uint64_t *now = sweep->buffers[0], *next = sweep->buffers[1];
    load_block(sweep, block);
    if (band.bottom < sweep->rows.bottom)
        store_rows(sweep, now + (band.bottom - pass->depth - block.top) * stride, pass->depth,
                   &sweep->kept, 0);
    uint64_t mask[LONE_STRIP_WORDS_MAX + 1] = {0};
    Strip strip = block_strip(sweep, mask);
    uint64_t copy_cost = count * (ROW_COPY_COST + strip.words / WORDS_PER_COPY_COST);
    if (!pass->kernel->has_b0 && rows_are_empty(&strip, now, count))
        return copy_cost;

    for (unsigned left = pass->depth; left--;) {
        RowSpan needed = widen(pass, band, left);
        size_t skipped = (size_t)(needed.top - block.top) * stride;
        /* Dead cells lie below a bounded board. The rows before a buffer are always clear. */
        memset(now + count * stride, 0, stride * sizeof *now);
        kernel_step_strip(pass->kernel, &strip, now + skipped, needed.bottom - needed.top,
                          next + skipped);
        uint64_t *spent = now;
        now = next;
        next = spent;
    }
    store_rows(sweep, now + (band.top - block.top) * stride, band.bottom - band.top, pass->board,
               band.top);
    return 2 * copy_cost + count * pass->depth * pass->kernel->cost *
                               MAX(strip.words, (size_t)STRIP_UNIT) * 64 / KERNEL_COST_CELLS;
}

static bool sweep_is_done(const Sweep *sweep)
{
    return sweep->x >= sweep->pass->board->width;
}

/* Goes on until it is done or has done this much work, and returns how much it did. */
static uint64_t sweep_run(Sweep *sweep, uint64_t work_limit)
{
    uint64_t work = 0;
    while (work < work_limit && !sweep_is_done(sweep)) {
        work += advance_block(sweep);
        sweep->x += 8 * sweep->own_bytes;
        if (sweep->x >= sweep->pass->board->width && sweep->band.bottom < sweep->rows.bottom)
            enter_band(sweep, sweep->band.bottom);
    }
    return work;
}

/* Passes, and the search for a cycle */

enum {
    SWEEPS_MAX = 64,
    KEPT_WORDS_MAX = 1 << 16, /* A very wide board gets shallow passes, and so keeps fewer rows. */
    THREAD_WORK_MIN = 100000, /* Less than this does not repay a handoff. */
    ROUND_WORK = 8000000,    /* Shared out between two polls, and perhaps all left to one thread. */
    DEPTH_COST_MAX = 100000, /* A block cannot poll, and its work grows as its depth squared. */
    LONG_RUN = 2048,         /* Generations from which it pays to watch for a cycle. */
};

typedef struct {
    BoardPass pass;
    Sweep *sweeps[SWEEPS_MAX];
    uint64_t work[SWEEPS_MAX]; /* What each sweep did in the last round. */
    size_t sweep_count;        /* How many exist. */
    uint64_t round_work;       /* How much each sweep does between two polls. */
    BitGrid checkpoint;        /* An earlier state, to which a cycle would return. */
} Dense;

static unsigned best_depth(const Kernel *kernel, const BitGrid *board, Topology topology)
{
    size_t depth = MIN((size_t)PASS_DEPTH_MAX, KEPT_WORDS_MAX / board->stride);
    while (depth * depth * kernel->cost > DEPTH_COST_MAX)
        depth /= 2;
    /* A low torus would spend its time on margins. */
    if (topology == TOPOLOGY_TORUS)
        depth = MIN(depth, 4 + board->height / 4);
    return (unsigned)MAX(depth, 1U);
}

static size_t best_sweep_count(const Job *job, const BoardPass *pass)
{
    const BitGrid *board = pass->board;
    uint64_t work =
        bitgrid_word_count(board) / (KERNEL_COST_CELLS / 64) * pass->depth * pass->kernel->cost;
    size_t worthwhile = MIN(work / THREAD_WORK_MIN, board->height / (2 * (size_t)pass->depth));
    if (worthwhile < 2)
        return 1;
    size_t threads = job_threads(job);
    return MIN(MIN(worthwhile, threads), (size_t)SWEEPS_MAX);
}

static void run_sweep(void *argument, size_t index)
{
    Dense *dense = argument;
    dense->work[index] = sweep_run(dense->sweeps[index], dense->round_work);
}

static Status run_pass(Job *job, Dense *dense)
{
    size_t count = best_sweep_count(job, &dense->pass), height = dense->pass.board->height;
    for (; dense->sweep_count < count; dense->sweep_count++)
        TRY(sweep_create(job, &dense->pass, &dense->sweeps[dense->sweep_count]));
    for (size_t i = 0; i < count; i++)
        TRY(sweep_start(job, dense->sweeps[i], height * i / count, height * (i + 1) / count));

    dense->round_work = count > 1 ? ROUND_WORK / count : JOB_POLL_INTERVAL;
    for (bool done = false; !done;) {
        job_parallel_for(job, count, run_sweep, dense);
        done = true;
        for (size_t i = 0; i < count; i++) {
            done = done && sweep_is_done(dense->sweeps[i]);
            TRY(job_poll(job, dense->work[i]));
        }
    }
    progress_count_generations(&job->progress, dense->pass.depth);
    return STATUS_OK;
}

static Status compare_boards(Job *job, const BitGrid *a, const BitGrid *b, bool *equal)
{
    enum { WORDS_PER_POLL = 1 << 12 };
    size_t total = bitgrid_word_count(a);
    *equal = true;
    for (size_t done = 0; done < total && *equal; done += WORDS_PER_POLL) {
        size_t count = MIN(total - done, (size_t)WORDS_PER_POLL);
        *equal = memcmp(a->words + done, b->words + done, count * sizeof *a->words) == 0;
        TRY(job_poll(job, count));
    }
    return STATUS_OK;
}

/*
 * Runs passes until a cycle shows or too few generations are left to gain by one. This is Brent's
 * method: each state is compared with a checkpoint, which is renewed after ever longer legs.
 */
static Status skip_cycles(Job *job, Dense *dense, uint64_t *generations)
{
    unsigned depth = dense->pass.depth;
    for (uint64_t leg = depth; *generations >= LONG_RUN; leg *= 2) {
        bitgrid_free(job, &dense->checkpoint);
        Status status = bitgrid_copy(job, dense->pass.board, &dense->checkpoint);
        if (status != STATUS_OK)
            return status == STATUS_NO_MEMORY ? STATUS_OK : status;
        for (uint64_t since = depth; since <= leg && *generations >= depth; since += depth) {
            bool returned = false;
            TRY(run_pass(job, dense));
            TRY(compare_boards(job, dense->pass.board, &dense->checkpoint, &returned));
            *generations -= depth;
            if (returned) {
                *generations %= since;
                return STATUS_OK;
            }
        }
    }
    return STATUS_OK;
}

static Status run_passes(Job *job, Dense *dense, uint64_t generations)
{
    TRY(skip_cycles(job, dense, &generations));
    for (; generations; generations -= dense->pass.depth) {
        dense->pass.depth = (unsigned)MIN(generations, dense->pass.depth);
        TRY(run_pass(job, dense));
    }
    return STATUS_OK;
}

Status dense_advance(Job *job, const Kernel *kernel, BitGrid *board, Topology topology,
                     uint64_t generations)
{
    if (board->width == 0 || board->height == 0)
        return STATUS_OK;
    Dense dense = {
        .pass = {kernel, board, topology == TOPOLOGY_TORUS, best_depth(kernel, board, topology)}};
    Status status = run_passes(job, &dense, generations);
    for (size_t i = 0; i < dense.sweep_count; i++)
        job_free(job, dense.sweeps[i]);
    bitgrid_free(job, &dense.checkpoint);
    return status;
}

/*
 * Edges that are joined with a twist or a shift, or as a sphere's
 *
 * The board is given a halo of one cell. Before each generation the halo is filled from the cells
 * that it is joined to, and then all of it takes one step as a bounded board.
 */

enum { LINK_WORK = 100, LINKS_PER_POLL = 1 << 14 };

/* A cell of the halo and the one that it shows, each as the number of its bit. */
typedef struct {
    size_t halo, source;
} Link;

typedef struct {
    const Kernel *kernel;
    BitGrid board;      /* With the halo. */
    BitGrid checkpoint; /* An earlier state, to which a cycle would return. */
    Link *links;
    size_t count;
} HaloBoard;

static Status link_halo(Job *job, HaloBoard *padded, const Surface *surface)
{
    size_t width = padded->board.width, height = padded->board.height;
    size_t row_bits = 64 * padded->board.stride;
    padded->links = job_alloc(job, 2 * (width + height), sizeof *padded->links);
    if (!padded->links)
        return STATUS_NO_MEMORY;
    Surface within = *surface;
    within.grid.x = within.grid.y = 1;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : width - 1) {
            Point source;
            surface_source(&within, (Point){(int64_t)x, (int64_t)y}, &source);
            padded->links[padded->count++] =
                (Link){y * row_bits + x, (size_t)source.y * row_bits + (size_t)source.x};
            TRY(job_poll(job, LINK_WORK));
        }
    }
    return STATUS_OK;
}

static Status fill_halo(Job *job, HaloBoard *padded)
{
    uint64_t *words = padded->board.words;
    for (size_t done = 0; done < padded->count; done += LINKS_PER_POLL) {
        size_t end = MIN(padded->count, done + LINKS_PER_POLL);
        for (size_t i = done; i < end; i++) {
            Link link = padded->links[i];
            uint64_t differs = (words[link.source / 64] >> link.source % 64 ^
                                words[link.halo / 64] >> link.halo % 64);
            words[link.halo / 64] ^= (differs & 1) << link.halo % 64;
        }
        TRY(job_poll(job, 2 * (end - done)));
    }
    return STATUS_OK;
}

/* Brent's search for a cycle: the checkpoint is renewed at each power of two. */
static Status run_generations(Job *job, HaloBoard *padded, uint64_t generations)
{
    enum { FIRST_CHECKPOINT = 64 };
    uint64_t checkpoint_age = 0;
    TRY(fill_halo(job, padded));
    for (uint64_t age = 1; age <= generations; age++) {
        TRY(dense_advance(job, padded->kernel, &padded->board, TOPOLOGY_BOUNDED, 1));
        TRY(fill_halo(job, padded));
        if (checkpoint_age && bitgrid_equals(&padded->board, &padded->checkpoint))
            generations = age + (generations - age) % (age - checkpoint_age);
        if (age >= FIRST_CHECKPOINT && !(age & (age - 1))) {
            bitgrid_free(job, &padded->checkpoint);
            TRY(bitgrid_copy(job, &padded->board, &padded->checkpoint));
            checkpoint_age = age;
        }
    }
    return STATUS_OK;
}

static Status run_with_halo(Job *job, HaloBoard *padded, const Surface *surface,
                            const BitGrid *board, uint64_t generations, BitGrid *result)
{
    Rect inner = {1, 1, surface->grid.width, surface->grid.height};
    Cells start = cells_of_board(*board, (Point){1, 1});
    TRY(cells_to_board(job, &start, (Rect){0, 0, inner.width + 2, inner.height + 2},
                       &padded->board));
    TRY(link_halo(job, padded, surface));
    TRY(run_generations(job, padded, generations));
    Cells end = cells_of_board(padded->board, (Point){0, 0});
    return cells_to_board(job, &end, inner, result);
}

Status dense_advance_on(Job *job, const Kernel *kernel, BitGrid *board, const Surface *surface,
                        uint64_t generations)
{
    if (surface_is_plain(surface))
        return dense_advance(job, kernel, board, surface->topology, generations);
    HaloBoard padded = {.kernel = kernel};
    BitGrid result = {0};
    Status status = run_with_halo(job, &padded, surface, board, generations, &result);
    bitgrid_free(job, &padded.board);
    bitgrid_free(job, &padded.checkpoint);
    job_free(job, padded.links);
    TRY(status);
    bitgrid_free(job, board);
    *board = result;
    return STATUS_OK;
}
