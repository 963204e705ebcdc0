/* Finds which of many boxes overlap an area, without trying them all. */
#pragma once

#include "core/base/job.h"

/* Its edges belong to it. */
typedef struct {
    Wide left, top, right, bottom;
} WideBox;

typedef struct {
    WideBox box;
    size_t id; /* The caller's. */
} IndexedBox;

typedef struct {
    IndexedBox *boxes; /* Borrowed. */
    size_t count;
    WideBox *bounds; /* Of each branch of the tree. */
} BoxIndex;

/* Reorders the boxes. Free the index after a failure too. */
MUST_CHECK Status box_index_init(Job *job, BoxIndex *index, IndexedBox *boxes, size_t count);
void box_index_free(Job *job, BoxIndex *index);

typedef Status BoxVisitor(void *context, size_t id);
MUST_CHECK Status box_index_visit(Job *job, const BoxIndex *index, WideBox area, BoxVisitor *visit,
                                  void *context);
