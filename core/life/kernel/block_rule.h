/* An automaton made ready to advance a block of cells, a byte each, by one generation. */
#pragma once

#include "core/life/rule/byte_tree.h"

enum { BLOCK_SLACK = 32, MOST_TILE_LEVEL = 10 };

/*
 * The cells within the automaton's range of the block lie around it. Vectors may read BLOCK_SLACK
 * bytes on either side of those, whatever they hold, and rewrite as many after a row of `next`.
 */
typedef struct {
    const uint8_t *cells;
    size_t stride;
    uint8_t *next;
    size_t next_stride;
    size_t width, height;
} Block;

typedef struct RangeSums RangeSums;

/* Of four leaves. A byte on either side of a square can be read. */
enum { SQUARE_SIDE = 8 };

typedef struct {
    void (*generations)(const Automaton *automaton, const Block *block);
    Status (*larger)(Job *job, const Automaton *automaton, RangeSums *sums, const Block *block);
    /* These two may be NULL. A square's cells are advanced but for a margin of 1 or 2. */
    void (*byte_tree)(const ByteTree *tree, const Block *block);
    void (*square)(const ByteTree *tree, const uint8_t *cells, size_t margin, uint8_t *next);
} BlockKernels;

extern const BlockKernels block_kernels_128, block_kernels_avx2;

typedef struct {
    Automaton automaton;
    const BlockKernels *kernels;
    unsigned range;
    unsigned tile_level;  /* No block has a side of more than 2 to this power. */
    const RuleTree *tree; /* Once it has been asked for. */
    RuleTree *own_tree;
    ByteTree byte_tree; /* The same, if the kernels can use it. */
    RangeSums *sums;
} BlockRule;

/* It must be freed, also on failure. */
MUST_CHECK Status block_rule_init(Job *job, const Automaton *automaton, BlockRule *rule);
void block_rule_free(Job *job, BlockRule *rule);
/* Any automaton of range 1 has a tree. */
MUST_CHECK Status block_rule_need_tree(Job *job, BlockRule *rule);

/* About what a step of this many cells takes, in the units of job_poll(). */
uint64_t block_rule_work(const BlockRule *rule, size_t width, size_t height);
MUST_CHECK Status block_rule_step(Job *job, const BlockRule *rule, const Block *block);
