/* The inside of HashLife: its recursion and the stages of a result, which StreamLife shares. */
#pragma once

#include "core/life/cells/tree_store.h"
#include "core/life/engine/hashlife.h"

enum {
    BATCH_MAX = 128,
    /* The first phase takes a node's own children, and the five squares between them. */
    BETWEENS = 5,
    FIRST_PHASE = QUADRANTS + BETWEENS,
};

struct HashLife {
    Universe universe;
    LeafRule rule;
    Cache *cache;
    Tree *tree;           /* The cache's. */
    unsigned collections; /* In this step, since the store last grew. */

    /*
     * The ids that the recursion is using. A collection keeps them all. Each
     * level has room for 2 * FIRST_PHASE batches.
     */
    NodeId *stack, *top;
    unsigned stack_levels;
    size_t batch;

    uint64_t work, work_limit;
    bool out_of_work;

    /* Scratch, good until the next call. */
    Quad quads[FIRST_PHASE * BATCH_MAX];
    Leaf leaves[BATCH_MAX];
    NodeId results[BATCH_MAX];
};

/* Fails for lack of memory also if one step has had to forget so much that it may never end. */
MUST_CHECK Status hashlife_find_room(Job *job, HashLife *life, size_t needed);

/* Makes room for so many more nodes. It may collect garbage, as may every call here that takes a
 * job. */
MUST_CHECK static inline Status hashlife_make_room(Job *job, HashLife *life, size_t needed)
{
    return tree_room(life->tree) >= needed ? STATUS_OK : hashlife_find_room(job, life, needed);
}

/* Running out of work unwinds the recursion as a stop would. */
MUST_CHECK static inline Status hashlife_spend(Job *job, HashLife *life, uint64_t work)
{
    life->out_of_work = life->work >= life->work_limit;
    life->work += work;
    return life->out_of_work ? STATUS_STOPPED : job_poll(job, work);
}

/* Puts empty nodes on the stack. The caller takes them off by setting the top to the first. */
static inline NodeId *hashlife_push(HashLife *life, size_t count)
{
    NodeId *first = memset(life->top, 0, count * sizeof *first);
    life->top += count;
    return first;
}

static inline uint64_t hashlife_full_step(const HashLife *life, unsigned level)
{
    return UINT64_C(1) << (level - life->universe.level_offset - 2);
}

/* How many of a node's generations its first phase takes. */
static inline uint64_t hashlife_first_phase(const HashLife *life, unsigned level,
                                            uint64_t generations)
{
    uint64_t most = hashlife_full_step(life, level - 1);
    return generations > most ? most : 0;
}

/*
 * The stages, each for `count` nodes of `level`. The first gives nine squares for each: whole, or
 * else their centres. The second makes four squares of their results, and the third one of theirs.
 * Those two may write over what they read.
 */
MUST_CHECK Status hashlife_split(Job *job, HashLife *life, unsigned level, const NodeId *nodes,
                                 size_t count, bool whole, NodeId *squares);
MUST_CHECK Status hashlife_regroup(Job *job, HashLife *life, unsigned level, const NodeId *results,
                                   size_t count, NodeId *squares);
MUST_CHECK Status hashlife_join(Job *job, HashLife *life, unsigned level, const NodeId *results,
                                size_t count, NodeId *centres);

/* A way to work out the results of up to `batch` nodes, which it leaves in life->results. */
typedef struct {
    Status (*compute)(Job *job, void *context, unsigned level, const NodeId *nodes, size_t count,
                      uint64_t generations);
    void *context;
    size_t batch;
} Algorithm;

/* Each replaces squares that lie on the stack with their results, and memoises those. */
MUST_CHECK Status hashlife_advance(Job *job, HashLife *life, unsigned level, NodeId *squares,
                                   size_t count, uint64_t generations);
MUST_CHECK Status hashlife_advance_by(Job *job, HashLife *life, Algorithm algorithm, unsigned level,
                                      NodeId *squares, size_t count, uint64_t generations);

/* Puts a node that lies on the stack at the centre of one of the top level. */
MUST_CHECK Status hashlife_surround(Job *job, HashLife *life, unsigned level, unsigned top_level,
                                    NodeId *root);

/* Surrounds the root, and replaces it with its result. */
typedef Status RootStep(Job *job, void *context, unsigned level, unsigned top_level, NodeId *root,
                        uint64_t generations);
/* As hashlife_step(). */
MUST_CHECK Status hashlife_step_by(Job *job, HashLife *life, RootStep *root_step, void *context,
                                   TreeStep *step);
