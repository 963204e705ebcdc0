/*
 * A breadth-first search (BFS) in progress. A level is a minute, and the frontier is the cells that
 * rotted in the last one.
 *
 * The frontier has two forms, and moves between them as it widens and narrows. In a corridor it is
 * a queue of cells (bfs.c, which also chooses the form). In the open it is a plane of bits
 * (bfs_blocks.c).
 */
#pragma once

#include "core/oranges/search/search.h"
#include "core/oranges/search/strip_grid.h"

typedef struct BfsBlocks BfsBlocks;

typedef struct {
    StripGrid strips;
    uint64_t minute, until;
    CellAddress *queue; /* The frontier is queue[head..tail). */
    size_t head, tail, capacity;
    Spread *spread; /* The search fills in those of its arrays that exist. */
    size_t timeline_capacity;
    BfsBlocks *blocks; /* NULL until the frontier first leaves the queue. */
} Bfs;

static inline size_t bfs_width(const Bfs *bfs)
{
    return bfs->tail - bfs->head;
}

static inline bool bfs_is_running(const Bfs *bfs)
{
    return bfs_width(bfs) > 0 && bfs->minute < bfs->until;
}

/* Makes room for `count` more cells at the queue's tail. It may move the frontier to the start. */
MUST_CHECK Status bfs_reserve_cells(Job *job, Bfs *bfs, size_t count);
/* Makes room in the timeline, if there is one, for `count` more minutes. */
MUST_CHECK Status bfs_reserve_minutes(Job *job, Bfs *bfs, size_t count);
/* Sorts by source a frontier that has come from the blocks, if `nearest` is tracked. */
MUST_CHECK Status bfs_sort_by_source(Job *job, Bfs *bfs);

/*
 * The grid must be of squares, and at least as high as a block. With `nearest` it must be as wide
 * as one too, or else the planes of the sources' indices would be mostly padding.
 */
bool bfs_can_use_blocks(const Bfs *bfs);

/*
 * Takes the frontier from the queue, runs rounds in blocks for as long as that is quicker than the
 * queue, which may be not at all, and puts the frontier back.
 */
MUST_CHECK Status bfs_blocks_from_queue(Job *job, Bfs *bfs);
/* Runs blocks from minute 0, when the rotten cells are too many to queue. */
MUST_CHECK Status bfs_blocks_from_grid(Job *job, Bfs *bfs, const BitGrid *rotten);

/* Writes what the blocks still hold of `times` and `nearest` into the spread. */
MUST_CHECK Status bfs_blocks_finish(Job *job, const Bfs *bfs);
void bfs_blocks_free(Job *job, Bfs *bfs);
