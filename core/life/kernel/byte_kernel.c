#include "core/life/kernel/byte_kernel.h"

#include "core/life/rule/marks.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_LEVEL_MIN = 6, RANGES_PER_TILE = 4 };

/* Work in sixteenths of a unit. A tree's input is for one cell, and the others are for a vector. */
enum { SIXTEENTHS = 16, TREE_INPUT = 6, TABLE_VECTOR = 64, MARKS_VECTOR = 112, SUMS_VECTOR = 160 };
enum { BYTE_TREE_LEVEL = 10, BYTE_TREE_LOOK_UP = 6, VECTOR_CELLS = 32 };

/* The nodes that ask for one input, by their rows in the RuleTree. */
typedef struct {
    size_t count;
    uint32_t rows[256 / 2];
} InputNodes;

/* Also lists the nodes of the next level in `below`, if any. Returns false if they are too many. */
static bool fill_level(ByteTreeLevel *level, const RuleTree *tree, const InputNodes *nodes,
                       InputNodes *below)
{
    size_t states = tree->states, entries = nodes->count * states;
    level->parts = (unsigned)(entries + BYTE_TREE_PART - 1) / BYTE_TREE_PART;
    for (size_t i = 0; i < entries; i++) {
        uint32_t entry = tree->next[nodes->rows[i / states] + i % states];
        if (!below) {
            level->next[i] = (uint8_t)entry;
            continue;
        }
        size_t place = 0;
        while (place < below->count && below->rows[place] != entry)
            place++;
        if ((place + 1) * states > sizeof level->next)
            return false;
        below->rows[place] = entry;
        below->count = MAX(below->count, place + 1);
        level->next[i] = (uint8_t)(place * states);
    }
    return true;
}

static void byte_tree_init(ByteTree *bytes, const RuleTree *tree)
{
    static const int8_t places[INPUTS][2] = {
        [INPUT_NW] = {-1, -1}, [INPUT_N] = {0, -1},  [INPUT_NE] = {1, -1}, [INPUT_W] = {-1, 0},
        [INPUT_E] = {1, 0},    [INPUT_SW] = {-1, 1}, [INPUT_S] = {0, 1},   [INPUT_SE] = {1, 1},
    };
    memset(bytes, 0, sizeof *bytes);
    InputNodes nodes = {.count = 1};
    for (unsigned input = 0; input < INPUTS; input++) {
        if (!tree->has_corners && input != INPUT_SELF && input < INPUT_N)
            continue;
        ByteTreeLevel *level = &bytes->levels[bytes->count++];
        InputNodes below = {0};
        if (!fill_level(level, tree, &nodes, input + 1 < INPUTS ? &below : NULL)) {
            bytes->count = 0;
            return;
        }
        level->dx = places[input][0];
        level->dy = places[input][1];
        bytes->parts += level->parts;
        nodes = below;
    }
}

static int half_width(const LargerThanLife *larger, int dy)
{
    return (int)larger_half_width(larger, (unsigned)abs(dy));
}

/* The entry for the cell that lies (dx, dy) from the middle of a neighbourhood. */
static size_t entry_at(const RangeSums *sums, const SumTable *table, int range, int dx, int dy)
{
    return (size_t)(table->sums - sums->entries) + (size_t)(1 + range + dy) * sums->stride +
           (size_t)(SUM_FIRST_COLUMN + range + dx);
}

/* The rows from `first` to `last`, whose ends lie on the lines of the given tables. */
static void add_band(RangeSums *sums, const LargerThanLife *larger, int first, int last,
                     const SumTable *left, const SumTable *right)
{
    int range = (int)larger->range;
    int top = half_width(larger, first), bottom = half_width(larger, last);
    sums->bands[sums->band_count++] = (SumBand){
        .plus = {entry_at(sums, right, range, bottom, last),
                 entry_at(sums, left, range, -top - 1 - left->slope, first - 1)},
        .minus = {entry_at(sums, right, range, top - right->slope, first - 1),
                  entry_at(sums, left, range, -bottom - 1, last)},
    };
}

static void list_bands(RangeSums *sums, const LargerThanLife *larger)
{
    int range = (int)larger->range;
    SumTable *tables = sums->tables;
    if (larger->shape == RANGE_DIAMOND) {
        tables[0].slope = -1;
        tables[1].slope = 1;
        add_band(sums, larger, -range, 0, &tables[0], &tables[1]);
        add_band(sums, larger, 1, range, &tables[1], &tables[0]);
        return;
    }
    for (int first = -range, dy = first; dy <= range; dy++)
        if (dy == range || half_width(larger, dy + 1) != half_width(larger, dy)) {
            add_band(sums, larger, first, dy, tables, tables);
            first = dy + 1;
        }
}

/* For blocks with a side of at most `side`. The caller frees the sums, also on failure. */
static Status range_sums_create(Job *job, const LargerThanLife *larger, size_t side,
                                RangeSums **sums)
{
    size_t span = 2 * (size_t)larger->range, rows = 1 + side + span;
    RangeSums *made = *sums = job_alloc_zeroed(job, 1, sizeof *made + (span + 1) * sizeof(SumBand));
    if (!made)
        return STATUS_NO_MEMORY;
    made->stride = (SUM_FIRST_COLUMN + side + span + 2 * (size_t)BLOCK_SLACK) / 8 * 8;
    made->table_count = larger->shape == RANGE_DIAMOND ? 2 : 1;
    made->entries =
        job_alloc_zeroed(job, made->table_count * rows, made->stride * sizeof(uint32_t));
    if (!made->entries)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < made->table_count; i++)
        made->tables[i].sums = made->entries + i * rows * made->stride;
    list_bands(made, larger);
    return STATUS_OK;
}

static const ByteLoops *loops_for(SimdLevel simd)
{
#if defined(__x86_64__)
    if (simd >= SIMD_AVX2)
        return &byte_loops_avx2;
#endif
    (void)simd;
    return &byte_loops_128;
}

Status byte_kernel_need_tree(Job *job, ByteKernel *kernel)
{
    if (kernel->tree || kernel->method == STEP_BY_MARKS)
        return STATUS_OK;
    TRY(rule_build_tree(job, &kernel->rule, &kernel->built_tree));
    kernel->tree = kernel->built_tree ? kernel->built_tree : kernel->rule.tree;
    if (kernel->loops->by_byte_tree)
        byte_tree_init(&kernel->byte_tree, kernel->tree);
    return STATUS_OK;
}

static CountTable count_table_of(const Rule *rule)
{
    uint8_t dies[sizeof(CountTable){0}.lives] = {0};
    CountTable table = {.is_totalistic = true};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        int count = __builtin_popcount(neighborhood);
        uint8_t *outcome = rule_next(rule, neighborhood) ? table.lives : dies;
        outcome[count] |= neighborhood & NEIGHBOR_SELF ? 2 : 1;
        table.is_totalistic &= !(table.lives[count] & dies[count]);
    }
    return table;
}

static Status prepare_sums(Job *job, ByteKernel *kernel)
{
    /* Each block sums a margin too, which should be small beside it. */
    kernel->tile_level++;
    while (kernel->tile_level < BLOCK_LEVEL_MAX &&
           1U << kernel->tile_level < RANGES_PER_TILE * kernel->range)
        kernel->tile_level++;
    return range_sums_create(job, &kernel->rule.larger, 1U << kernel->tile_level, &kernel->sums);
}

Status byte_kernel_create(Job *job, const Rule *rule, ByteKernel **kernel)
{
    ByteKernel *made = *kernel = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (ByteKernel){
        .rule = *rule,
        .method = rule_step_method(rule),
        .range = rule_range(rule),
        .tile_level = TILE_LEVEL_MIN,
        .loops = loops_for(job->simd),
    };
    Status status = STATUS_OK;
    if (made->method == STEP_BY_SUMS)
        status = prepare_sums(job, made);
    else if (made->method == STEP_BY_TREE)
        status = byte_kernel_need_tree(job, made);
    else if (made->method == STEP_BY_MARKS)
        made->counts = count_table_of(rule);
    if (status != STATUS_OK) {
        byte_kernel_free(job, made);
        *kernel = NULL;
    }
    return status;
}

void byte_kernel_free(Job *job, ByteKernel *kernel)
{
    if (!kernel)
        return;
    rule_tree_free(job, kernel->built_tree);
    if (kernel->sums)
        job_free(job, kernel->sums->entries);
    job_free(job, kernel->sums);
    job_free(job, kernel);
}

static unsigned tree_inputs(const RuleTree *tree)
{
    return tree->has_corners ? INPUTS : INPUTS - 4;
}

static uint64_t tree_row_work(const ByteKernel *kernel, size_t width)
{
    return width * TREE_INPUT * tree_inputs(kernel->tree);
}

static uint64_t vectors_in(size_t width)
{
    return (width + VECTOR_CELLS - 1) / VECTOR_CELLS;
}

static uint64_t byte_tree_row_work(const ByteKernel *kernel, size_t width)
{
    const ByteTree *tree = &kernel->byte_tree;
    uint64_t vector = tree->count * BYTE_TREE_LEVEL + tree->parts * BYTE_TREE_LOOK_UP;
    return tree->count ? vectors_in(width) * vector : UINT64_MAX;
}

uint64_t byte_kernel_work(const ByteKernel *kernel, size_t width, size_t height)
{
    size_t span = 2 * (size_t)kernel->range;
    if (kernel->method == STEP_BY_SUMS)
        return (height + span) * vectors_in(width + span) * SUMS_VECTOR / SIXTEENTHS;
    if (kernel->method == STEP_BY_TABLE)
        return height * vectors_in(width) * TABLE_VECTOR / SIXTEENTHS;
    if (kernel->method == STEP_BY_MARKS)
        return height * vectors_in(width) * MARKS_VECTOR / SIXTEENTHS;
    return height * MIN(tree_row_work(kernel, width), byte_tree_row_work(kernel, width)) /
           SIXTEENTHS;
}

static inline void step_by_tree(const uint32_t *tree, bool has_corners, Block block)
{
    for (size_t y = 0; y < block.height; y++) {
        const uint8_t *cells = block.cells + y * block.stride;
        uint8_t *restrict next = block.next + y * block.next_stride;
        for (size_t x = 0; x < block.width; x++)
            next[x] = rule_tree_next(tree, has_corners, cells + x, (ptrdiff_t)block.stride);
    }
}

Status byte_kernel_step(Job *job, const ByteKernel *kernel, const Block *block)
{
    if (kernel->method == STEP_BY_SUMS)
        return kernel->loops->by_sums(job, &kernel->rule, kernel->sums, block);
    if (kernel->method == STEP_BY_TABLE)
        kernel->loops->by_table(&kernel->rule, block);
    else if (kernel->method == STEP_BY_MARKS)
        kernel->loops->by_marks(&kernel->rule, &kernel->counts, block);
    else if (byte_tree_row_work(kernel, block->width) < tree_row_work(kernel, block->width))
        kernel->loops->by_byte_tree(&kernel->byte_tree, block);
    else if (kernel->tree->has_corners)
        step_by_tree(kernel->tree->next, true, *block);
    else
        step_by_tree(kernel->tree->next, false, *block);
    return STATUS_OK;
}

static inline void step_square_by_tree(const uint32_t *tree, bool has_corners, const uint8_t *cells,
                                       size_t margin, uint8_t *next)
{
    for (size_t y = margin; y < SQUARE_SIDE - margin; y++)
        for (size_t x = margin; x < SQUARE_SIDE - margin; x++)
            next[y * SQUARE_SIDE + x] =
                rule_tree_next(tree, has_corners, cells + y * SQUARE_SIDE + x, SQUARE_SIDE);
}

/* Advances the cells that lie `margin` or more from the square's edges. */
static inline void step_square(const ByteKernel *kernel, const uint8_t *cells, size_t margin,
                               uint8_t *next)
{
    if (kernel->byte_tree.count)
        kernel->loops->square(&kernel->byte_tree, cells, margin, next);
    else if (kernel->tree->has_corners)
        step_square_by_tree(kernel->tree->next, true, cells, margin, next);
    else
        step_square_by_tree(kernel->tree->next, false, cells, margin, next);
}

Leaf byte_kernel_step_leaves(const ByteKernel *kernel, const Leaf *const quadrants[QUADRANTS],
                             unsigned generations)
{
    enum { SIDE = SQUARE_SIDE, HALF = SIDE / 2, AREA = SIDE * SIDE };
    /* Two squares, which take turns as now and next, with slack around them. */
    uint8_t scratch[2 * (AREA + BLOCK_SLACK)] = {0};
    uint8_t *squares[] = {scratch + BLOCK_SLACK, scratch + BLOCK_SLACK + AREA};
    for (size_t quadrant = 0; quadrant < QUADRANTS; quadrant++)
        for (size_t y = 0; y < HALF; y++)
            memcpy(squares[0] + (quadrant / 2 * HALF + y) * SIDE + quadrant % 2 * HALF,
                   (const uint8_t *)quadrants[quadrant] + y * HALF, HALF);
    if (generations == 2) {
        step_square(kernel, squares[0], 1, squares[1]);
        step_square(kernel, squares[1], 2, squares[0]);
    } else if (generations == 1) {
        step_square(kernel, squares[0], 2, squares[1]);
    }
    Leaf centre = {0};
    for (size_t y = 0; y < HALF; y++)
        memcpy((uint8_t *)&centre + y * HALF,
               squares[generations % 2] + (HALF / 2 + y) * SIDE + HALF / 2, HALF);
    return centre;
}

unsigned byte_kernel_leaf_work(const ByteKernel *kernel)
{
    enum { WORK_PER_INPUT = 9 };
    if (kernel->method == STEP_BY_MARKS)
        return 0;
    const ByteTree *bytes = &kernel->byte_tree;
    return bytes->count ? bytes->parts : WORK_PER_INPUT * tree_inputs(kernel->tree);
}

enum { PATCH_SIDE = PATCH_LEAVES * BYTE_LEAF_SIDE };

unsigned byte_kernel_patch_work(const ByteKernel *kernel)
{
    if (kernel->method != STEP_BY_MARKS)
        return 0;
    return (unsigned)byte_kernel_work(kernel, PATCH_SIDE, PATCH_SIDE / 2);
}

/* Whether a leaf has a cell that may change or change others: one that is alive, or rare. */
static bool is_restless(const Leaf *leaf)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t halves[2];
    memcpy(halves, leaf->states, sizeof halves);
    uint64_t raised = (halves[0] + UP_TO_RARE * each) | (halves[1] + UP_TO_RARE * each);
    return raised & (RARE_BITS | 1) * each;
}

/* Lays out the cells. Returns a bit for each row of leaves that has a restless one. */
static unsigned unpack_patch(const Leaf *const *patch, uint8_t *cells)
{
    unsigned restless = 0;
    for (size_t row = 0; row < PATCH_LEAVES; row++)
        for (size_t column = 0; column < PATCH_LEAVES; column++, patch++) {
            Leaf leaf = **patch;
            for (size_t y = 0; y < BYTE_LEAF_SIDE; y++)
                memcpy(cells + (row * BYTE_LEAF_SIDE + y) * PATCH_SIDE + column * BYTE_LEAF_SIDE,
                       leaf.states[y], BYTE_LEAF_SIDE);
            restless |= (unsigned)is_restless(&leaf) << row;
        }
    return restless;
}

/* A generation advances only the rows that the centre still needs and that a change can reach. */
void byte_kernel_step_patch(const ByteKernel *kernel, const Leaf *const *patch,
                            unsigned generations, Leaf *centre)
{
    enum { SIDE = PATCH_SIDE, AREA = SIDE * SIDE, LEAF = BYTE_LEAF_SIDE };
    /* Two squares, which take turns as now and next, with slack after them. */
    uint8_t scratch[2 * AREA + BLOCK_SLACK], *squares[] = {scratch, scratch + AREA};
    unsigned restless = unpack_patch(patch, squares[0]);
    memcpy(squares[1], squares[0], AREA);
    memset(squares[1] + AREA, 0, BLOCK_SLACK);
    for (int done = 0; done < (int)generations && restless; done++) {
        int margin = SIDE / 4 - ((int)generations - 1 - done);
        int top = MAX(margin, LEAF * __builtin_ctz(restless) - done - 1);
        int end = MIN(SIDE - margin, LEAF * (32 - __builtin_clz(restless)) + done + 1);
        int first = top * SIDE + margin;
        Block block = {.cells = squares[done % 2] + first,
                       .stride = SIDE,
                       .next = squares[!(done % 2)] + first,
                       .next_stride = SIDE,
                       .width = (size_t)(SIDE - 2 * margin),
                       .height = (size_t)(end - top)};
        if (top < end)
            kernel->loops->by_marks(&kernel->rule, &kernel->counts, &block);
    }
    const uint8_t *corner = squares[generations % 2] + (size_t)SIDE / 4 * (SIDE + 1);
    for (size_t i = 0; i < PATCH_LEAVES * PATCH_LEAVES / QUADRANTS; i++) {
        /* The bits of a leaf's index are those of its column and its row by turns. */
        size_t column = (i & 1) | (i >> 1 & 2), row = (i >> 1 & 1) | (i >> 2 & 2);
        centre[i] = (Leaf){{0}};
        for (size_t y = 0; y < LEAF; y++)
            memcpy(centre[i].states[y], corner + (row * LEAF + y) * SIDE + column * LEAF, LEAF);
    }
}
