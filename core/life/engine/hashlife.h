/* HashLife: the infinite plane, at a cost that follows what has not been seen before. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/engine/engine.h"

/*
 * A store in which a run leaves old generations and memoised results. A collection keeps the root,
 * which may change between calls. Any other id in the store may become invalid.
 */
typedef struct {
    Tree *tree;
    const NodeId *root;
    size_t kept; /* Nodes that the last collection left. */
} Cache;

Cache cache_of(Tree *tree, const NodeId *root);
/* Collects garbage if much has gathered. Calling it between short runs keeps the store small. */
MUST_CHECK Status cache_tidy(Job *job, Cache *cache);
/* Collects all but the root's cells. */
MUST_CHECK Status cache_clear(Job *job, Cache *cache);

/* All that HashLife knows of a rule, which must not have B0. It never looks inside a leaf. */
typedef struct {
    const void *kernel;
    /* The centre of each square, after at most half a leaf's side of generations. */
    void (*step)(const void *kernel, const LeafSquare *squares, size_t count, unsigned generations,
                 Leaf *centres);
    unsigned work; /* Of each such generation. */
    /* It may be NULL. See leaf.h for the order of a patch's leaves. */
    void (*step_patch)(const void *kernel, const Leaf *const *patch, unsigned generations,
                       Leaf *centre);
    unsigned patch_work;
} LeafRule;

/* Who owns the cache's root, and is given the new one after a step. */
typedef struct {
    void *owner;
    Status (*set_root)(Job *job, void *owner, NodeId root, unsigned level);
    const unsigned *level; /* Of the square of cells that the root stands for. */
    unsigned level_offset; /* How much higher the store counts its levels. Only walls need it. */
} Universe;

/* For cells that are a tree in the cache's store. */
Universe universe_of(Cells *cells);

typedef struct HashLife HashLife;

/* Borrows the cache, the universe's owner and the rule's kernel. */
MUST_CHECK Status hashlife_create(Job *job, Universe universe, Cache *cache, LeafRule rule,
                                  HashLife **life);
void hashlife_free(Job *job, HashLife *life);

/* Advances the cells, or leaves them as they were. Refuses to carry one beyond COORDINATE_MAX. */
MUST_CHECK Status hashlife_step(Job *job, HashLife *life, TreeStep *step);
