/*
 * Notes taken during one walk over a tree, so that a shared node is worked out once. Its size
 * follows the nodes visited, not the store. A zeroed Memo is empty.
 */
#pragma once

#include "core/base/number.h"
#include "core/life/cells/tree.h"

typedef struct MemoEntry MemoEntry;

typedef struct {
    MemoEntry *entries;
    size_t size, count;
} Memo;

/* A node that is not empty may have one note for each variant of the question. */
bool memo_find(const Memo *memo, NodeId node, unsigned variant, Wide *value);
MUST_CHECK Status memo_add(Job *job, Memo *memo, NodeId node, unsigned variant, Wide value);
void memo_free(Job *job, Memo *memo);
