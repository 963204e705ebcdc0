/* The byte kernel: any rule made ready to run on this CPU, for cells that take a byte each. */
#pragma once

#include "core/life/cells/tree.h"
#include "core/life/rule/rule_tree.h"

enum { BLOCK_SLACK = 32, BLOCK_LEVEL_MAX = 10 };

/*
 * A rectangle of cells to advance. The cells within the rule's range lie around it. Vectors may
 * read BLOCK_SLACK bytes on either side of those, whatever they hold, and rewrite as many after a
 * row of `next`.
 */
typedef struct {
    const uint8_t *cells;
    size_t stride;
    uint8_t *next;
    size_t next_stride;
    size_t width, height;
} Block;

/*
 * A decision tree so small that the rows for each input fit 256 bytes. A vector unit looks up a
 * byte among 16 for all its lanes at once, so it can walk such a tree for many cells together.
 */
enum { BYTE_TREE_PART = 16 };

typedef struct {
    int8_t dx, dy; /* Where the input lies. */
    unsigned parts;
    uint8_t next[256]; /* As in a RuleTree, but each input's rows are counted from 0. */
} ByteTreeLevel;

typedef struct {
    unsigned count; /* 0 if the tree is too large. */
    unsigned parts; /* Of all levels. */
    ByteTreeLevel levels[INPUTS];
} ByteTree;

/*
 * Counting a neighbourhood of Larger than Life by its outline.
 *
 * With running sums along each row, a row of the neighbourhood is the sum at its right end less
 * that before its left. Those ends lie on straight lines: upright ones for a square, diagonal ones
 * for a diamond. So the running sums are summed once more, down such lines, and a whole line is
 * then its last entry less the one before its first. A square takes four entries, a diamond eight,
 * and a circle four for each band of rows that have one width.
 *
 * Only differences are used, so sums may wrap around, and may start from whatever a table held.
 */

/* The four entries that count a band, as offsets from that of a neighbourhood's top-left. */
typedef struct {
    size_t plus[2], minus[2];
} SumBand;

typedef struct {
    uint32_t *sums; /* Its row 0 lies above the margin. */
    int slope;      /* Columns to the right, for each row down. */
} SumTable;

/* In each row of a table, this column stands for the first cell of the margin. */
enum { SUM_FIRST_COLUMN = 9 };

typedef struct {
    uint32_t *entries; /* Of all the tables. */
    size_t stride;
    SumTable tables[2];
    size_t table_count;
    size_t band_count;
    SumBand bands[];
} RangeSums;

/* The side of a square of four leaves. A byte before and after its rows can be read. */
enum { SQUARE_SIDE = 8 };

/* A rule that heeds only a cell and how many live in its 3x3 square, as every B/S rule does. */
typedef struct {
    bool is_totalistic;
    uint8_t
        lives[16]; /* For each count: bit 0 if a dead cell is born, bit 1 if a live one stays. */
} CountTable;

/* The inner loops, for one vector width. */
typedef struct {
    void (*by_table)(const Rule *rule, const Block *block);
    void (*by_marks)(const Rule *rule, const CountTable *counts, const Block *block);
    Status (*by_sums)(Job *job, const Rule *rule, RangeSums *sums, const Block *block);
    /* These two may be NULL. A square's cells are advanced but for a margin of 1 or 2. */
    void (*by_byte_tree)(const ByteTree *tree, const Block *block);
    void (*square)(const ByteTree *tree, const uint8_t *cells, size_t margin, uint8_t *next);
} ByteLoops;

extern const ByteLoops byte_loops_128, byte_loops_avx2;

typedef struct {
    Rule rule;
    StepMethod method;
    unsigned range;
    unsigned tile_level; /* No block may have a side of more than 2 to this power. */
    const ByteLoops *loops;
    const RuleTree *tree; /* NULL until it is needed. */
    RuleTree *built_tree;
    ByteTree byte_tree; /* The same tree, if the loops can use it. */
    RangeSums *sums;
    CountTable counts; /* Of a rule with marks. */
} ByteKernel;

MUST_CHECK Status byte_kernel_create(Job *job, const Rule *rule, ByteKernel **kernel);
void byte_kernel_free(Job *job, ByteKernel *kernel);

/* Advances a block by one generation. */
MUST_CHECK Status byte_kernel_step(Job *job, const ByteKernel *kernel, const Block *block);
/* About what that takes, in the units of job_poll(). */
uint64_t byte_kernel_work(const ByteKernel *kernel, size_t width, size_t height);

/*
 * Leaves are advanced by the rule's tree, so this must come before the next two calls. A rule with
 * marks has no tree, and its leaves are advanced only in patches.
 */
MUST_CHECK Status byte_kernel_need_tree(Job *job, ByteKernel *kernel);
/* The centre of a square of four leaves, after 0 to 2 generations. */
Leaf byte_kernel_step_leaves(const ByteKernel *kernel, const Leaf *const quadrants[QUADRANTS],
                             unsigned generations);
/* About what each of those generations takes. */
unsigned byte_kernel_leaf_work(const ByteKernel *kernel);

/* About what a generation of a patch takes, or 0 if the rule does not run in patches. */
unsigned byte_kernel_patch_work(const ByteKernel *kernel);
/* The centre of a patch, after as many generations as a quarter of its side, or fewer. */
void byte_kernel_step_patch(const ByteKernel *kernel, const Leaf *const *patch,
                            unsigned generations, Leaf *centre);
