/*
 * Memoises a recursion over shared nodes, so that each is worked out once. Its size follows the
 * nodes visited, not the store that they are in. A zeroed Memo is empty.
 */
#pragma once

#include "core/base/job.h"
#include "core/base/number.h"

typedef struct MemoEntry MemoEntry;

typedef struct {
    MemoEntry *entries;
    size_t size, count;
} Memo;

/* A key is never 0. It may have one value for each variant of the question. */
bool memo_find(const Memo *memo, uint32_t key, unsigned variant, Wide *value);
MUST_CHECK Status memo_add(Job *job, Memo *memo, uint32_t key, unsigned variant, Wide value);
void memo_free(Job *job, Memo *memo);
