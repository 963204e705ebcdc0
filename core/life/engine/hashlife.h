/* HashLife: the infinite plane, at a cost that follows what has not been seen before. */
#pragma once

#include "core/life/cells/cells.h"

typedef struct HashLife HashLife;

/* The cells and their rule, which must not have B0. HashLife itself never looks inside a leaf. */
typedef struct {
    void *cells;
    Tree *tree;
    const NodeId *root;
    const unsigned *level;
    unsigned level_offset; /* How many levels a leaf's cells are smaller than the tree's leaves. */
    Status (*set_root)(Job *job, void *cells, NodeId root, unsigned level);

    const void *rule;
    /* The centre of a square of four leaves, after at most half a leaf's side of generations. */
    Leaf (*step_leaves)(const void *rule, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations);
    unsigned leaf_work; /* Of each such generation. */
} Universe;

/*
 * Borrows the cells and the rule. The cells' store becomes the cache: they may get a new root
 * between calls, but any other id in it may be collected.
 */
MUST_CHECK Status hashlife_create(Job *job, Universe universe, HashLife **life);
void hashlife_free(Job *job, HashLife *life);

typedef enum {
    STEP_DONE,
    STEP_OUT_OF_WORK, /* What it learnt is kept, so the same step would go on from there. */
    STEP_OUT_OF_ROOM, /* What it learnt is dropped. A shorter step may fit. */
} StepEnd;

/* The caller gives the first two members, and the step the others. Work is as in job_poll(). */
typedef struct {
    uint64_t generations; /* From 1 to 2^60. */
    uint64_t work_limit;
    StepEnd end;
    uint64_t work;
} TreeStep;

/* Advances the cells, or leaves them as they were. Refuses to carry one beyond COORDINATE_MAX. */
MUST_CHECK Status hashlife_step(Job *job, HashLife *life, TreeStep *step);

/* Collects garbage if much has gathered. Calling it between short runs keeps the store small. */
MUST_CHECK Status hashlife_tidy(Job *job, HashLife *life);
/* Collects all but the cells. */
MUST_CHECK Status hashlife_forget(Job *job, HashLife *life);
