/* Keeps room in a store that serves as HashLife's cache, by growing it or by collecting garbage. */
#pragma once

#include "core/life/cells/tree_store.h"

typedef struct {
    Tree *tree;
    size_t kept;          /* Nodes that the last collection left. */
    unsigned collections; /* In this step, since the store last grew. */
} Cache;

/* The nodes in use. */
typedef struct {
    const NodeId *ids;
    size_t count;
} Roots;

/*
 * Makes room for `needed` more nodes. The roots keep their results. Gives STATUS_NO_MEMORY if there
 * is no room, and also if one step has had to forget so much that it may never end.
 */
MUST_CHECK Status cache_make_room(Job *job, Cache *cache, Roots roots, size_t needed);
/* Collects garbage if much has gathered. */
MUST_CHECK Status cache_tidy(Job *job, Cache *cache, Roots roots);
/* Keeps nothing but the roots' cells. */
MUST_CHECK Status cache_clear(Job *job, Cache *cache, Roots roots);
