#include "core/life/kernel/block_rule.h"

#include "core/life/kernel/range_sums.h"

enum { LEAST_TILE_LEVEL = 6, RANGES_A_TILE = 4 };

/* In sixteenths of a unit of work. The first is for a cell, and the others for a row's vector. */
enum { SIXTEENTHS = 16, TREE_INPUT = 6, GENERATIONS_VECTOR = 64, LARGER_VECTOR = 160 };
enum { BYTE_TREE_LEVEL = 10, BYTE_TREE_LOOK_UP = 6, VECTOR_CELLS = 32 };

static const BlockKernels *kernels_for(SimdLevel simd)
{
#if defined(__x86_64__)
    if (simd >= SIMD_AVX2)
        return &block_kernels_avx2;
#endif
    (void)simd;
    return &block_kernels_128;
}

Status block_rule_need_tree(Job *job, BlockRule *rule)
{
    if (rule->tree)
        return STATUS_OK;
    if (rule->automaton.family != AUTOMATON_TREE)
        TRY(rule_tree_of_builtin(job, &rule->automaton, &rule->own_tree));
    rule->tree = rule->own_tree ? rule->own_tree : rule->automaton.tree;
    if (rule->kernels->byte_tree)
        byte_tree_init(&rule->byte_tree, rule->tree);
    return STATUS_OK;
}

Status block_rule_init(Job *job, const Automaton *automaton, BlockRule *rule)
{
    *rule = (BlockRule){
        .automaton = *automaton,
        .kernels = kernels_for(job->simd),
        .range = 1,
        .tile_level = LEAST_TILE_LEVEL,
    };
    if (automaton->family == AUTOMATON_GENERATIONS)
        return STATUS_OK;
    if (automaton->family == AUTOMATON_LARGER_THAN_LIFE) {
        rule->range = automaton->larger.range;
        rule->tile_level++;
        /* Each block sums a margin too, which should be small beside it. */
        while (rule->tile_level < MOST_TILE_LEVEL &&
               1U << rule->tile_level < RANGES_A_TILE * rule->range)
            rule->tile_level++;
        return range_sums_create(job, &automaton->larger, 1U << rule->tile_level, &rule->sums);
    }
    return block_rule_need_tree(job, rule);
}

void block_rule_free(Job *job, BlockRule *rule)
{
    rule_tree_free(job, rule->own_tree);
    range_sums_free(job, rule->sums);
}

static uint64_t tree_row_work(const BlockRule *rule, size_t width)
{
    return width * TREE_INPUT * (rule->tree->has_corners ? INPUTS : INPUTS - 4);
}

static uint64_t vectors_in(size_t width)
{
    return (width + VECTOR_CELLS - 1) / VECTOR_CELLS;
}

static uint64_t byte_tree_row_work(const BlockRule *rule, size_t width)
{
    const ByteTree *tree = &rule->byte_tree;
    uint64_t vector = tree->count * BYTE_TREE_LEVEL + tree->parts * BYTE_TREE_LOOK_UP;
    return tree->count ? vectors_in(width) * vector : UINT64_MAX;
}

uint64_t block_rule_work(const BlockRule *rule, size_t width, size_t height)
{
    size_t span = 2 * (size_t)rule->range;
    if (rule->automaton.family == AUTOMATON_LARGER_THAN_LIFE)
        return (height + span) * vectors_in(width + span) * LARGER_VECTOR / SIXTEENTHS;
    if (rule->automaton.family == AUTOMATON_GENERATIONS)
        return height * vectors_in(width) * GENERATIONS_VECTOR / SIXTEENTHS;
    return height * MIN(tree_row_work(rule, width), byte_tree_row_work(rule, width)) / SIXTEENTHS;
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

Status block_rule_step(Job *job, const BlockRule *rule, const Block *block)
{
    if (rule->automaton.family == AUTOMATON_LARGER_THAN_LIFE)
        return rule->kernels->larger(job, &rule->automaton, rule->sums, block);
    if (rule->automaton.family == AUTOMATON_GENERATIONS)
        rule->kernels->generations(&rule->automaton, block);
    else if (byte_tree_row_work(rule, block->width) < tree_row_work(rule, block->width))
        rule->kernels->byte_tree(&rule->byte_tree, block);
    else if (rule->tree->has_corners)
        step_by_tree(rule->tree->next, true, *block);
    else
        step_by_tree(rule->tree->next, false, *block);
    return STATUS_OK;
}
