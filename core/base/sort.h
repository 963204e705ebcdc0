/* A stable sort that polls and charges its memory to the job, neither of which qsort can do. */
#pragma once

#include "core/base/job.h"

/* Whether *a belongs strictly before *b. */
typedef bool Precedes(const void *a, const void *b);

/* After a failure, the array may have lost items. */
MUST_CHECK Status sort(Job *job, void *items, size_t count, size_t size, Precedes *precedes);
